"""`Distribution.total` beside icepool, another library for exact chances."""

import sys
from fractions import Fraction
from functools import partial
from importlib import import_module
from statistics import median
from typing import Any

from _timing import Report, timed

from cardlib.chance import Distribution

icepool: Any = import_module("icepool")
RUNS = 3
BETS = {
    "two outcomes": ({1: 18, -1: 19}, 1000),
    "six outcomes": ({-1: 700, 0: 180, 1: 80, 3: 30, 8: 9, 49: 1}, 100),
}


def icepool_total(weights: dict[int, int], count: int) -> Any:
    return count @ icepool.Die(weights)


def main() -> None:
    sys.setrecursionlimit(3000)  # icepool goes one call deeper for each round
    report = Report()
    for name, (weights, count) in BETS.items():
        our_times, their_times = [], []
        for _ in range(RUNS):
            seconds, ours = timed(partial(Distribution(weights).total, count))
            our_times.append(seconds)
            seconds, theirs = timed(partial(icepool_total, weights, count))
            their_times.append(seconds)
        whole = theirs.denominator()
        assert dict(ours) == {total: Fraction(ways, whole) for total, ways in theirs.items()}
        quick, slow = median(our_times), median(their_times)
        line = f"{name}, total({count}): {quick:.3f} s against {slow:.3f} s, {slow / quick:.1f}x"
        report.target(line, quick <= 1)
    report.finish()


if __name__ == "__main__":
    main()
