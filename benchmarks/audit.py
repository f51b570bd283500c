"""The time, the power and the false alarms of fairness.audit: python benchmarks/audit.py"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import Any

import numpy as np
from _timing import Report, timed

from cardlib import fairness, shuffles
from cardlib.fairness._faults import from_full_sample

Shuffle = Callable[[list[Any], Random], object]
SEEDS, FAIR_SAMPLES = 10, 1000


def three_times(items: list[Any], rng: Random) -> None:
    for _ in range(3):
        shuffles.swap_with_any(items, rng)


TIMED: dict[str, Shuffle] = {
    **{name: getattr(shuffles, name) for name in shuffles.__all__},
    "swap_with_any three times": three_times,
    "sorting by random keys": lambda items, rng: items.sort(key=lambda _: rng.random()),
    "6 riffles": partial(shuffles.riffle, times=6),
    "20,000 random swaps": partial(shuffles.random_swaps, swaps=20_000),
}
# All are unfair, and have too many paths for a proof, so only a sample can catch them.
SUBTLE: dict[str, Shuffle] = {
    **{f"{n} random swaps": partial(shuffles.random_swaps, swaps=n) for n in (150, 160, 175)},
    **{f"{n} riffles": partial(shuffles.riffle, times=n) for n in (10, 11)},
}


def main() -> None:
    report = Report()
    for name, shuffle in TIMED.items():
        runs = [timed(partial(fairness.audit, shuffle)) for _ in range(3)]
        times = [seconds for seconds, _ in runs]
        line = f"{name:26} {median(times):.1f} s, at most {max(times):.1f}: {runs[0][1].verdict}"
        report.target(line, max(times) < 5)
    for name, shuffle in SUBTLE.items():
        caught = sum(not fairness.audit(shuffle, seed=seed).fair for seed in range(SEEDS))
        line = f"{name:26} caught in {caught} of {SEEDS} audits"
        if name == "150 random swaps":
            report.target(line, caught == SEEDS)
        else:
            print(" " * 6, line, flush=True)
    rng, decks = np.random.default_rng(0), np.tile(np.arange(52, dtype=np.intp), (5000, 1))
    alarms = sum(bool(from_full_sample(rng.permuted(decks, axis=1))) for _ in range(FAIR_SAMPLES))
    report.target(f"{alarms} false alarms in {FAIR_SAMPLES} fair samples of 5,000", alarms == 0)
    report.finish()


if __name__ == "__main__":
    main()
