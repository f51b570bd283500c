"""`chance.exact` on plain Python, beside icepool on the same questions in its own vocabulary."""

import sys
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from _timing import Report, timed

from cardlib import chance

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
ours: Any = import_module("questions")
icepool: Any = import_module("icepool")
RUNS = 5


def die() -> Any:
    """A new one each time, since a die remembers its sums."""
    return icepool.Die(range(1, 7))


def aces() -> Any:
    return icepool.Deck({0: 48, 1: 4})


def first_ace() -> Any:
    def draw(seen: int, found: bool) -> Any:
        if found:
            return seen, True
        return icepool.Die({(seen + 1, True): 4, (seen + 1, False): 48 - seen})

    return icepool.Die([(0, False)]).map(draw, star=True, repeat=49).marginals[0]


def both_hold_an_ace() -> Any:
    def second_hand(taken: int) -> Any:
        rest = icepool.Deck({0: 43 + taken, 1: 4 - taken})
        return rest.deal(5).sum() > 0 if taken else False

    return aces().deal(5).sum().map(second_hand)


def dealer_busts() -> Any:
    def total(hand: tuple[int, ...]) -> int:
        return sum(hand) + 10 * (1 in hand and sum(hand) <= 11)

    def draw(hand: tuple[int, ...]) -> Any:
        if total(hand) >= 17:
            return hand
        left = Counter({points: 16 if points == 10 else 4 for points in range(1, 11)})
        left.subtract(hand)
        return icepool.Die({tuple(sorted((*hand, card))): left[card] for card in left})

    ends = icepool.Die([()]).map(draw, star=False, repeat=11)
    return ends.map(lambda hand: total(hand) > 21, star=False)


def craps() -> Any:
    pair = 2 @ die()

    def come_out(point: int) -> Any:
        if point in (2, 3, 7, 11, 12):
            return point in (7, 11)
        return pair.reroll(lambda total: total not in (point, 7), depth="inf") == point

    return pair.map(come_out)


def ruin() -> Any:
    bet = icepool.Die({1: 49, -1: 51})
    ends = icepool.Die([10]).map(lambda x: x if x in (0, 20) else x + bet, repeat="inf")
    return ends == 20


def seven_heads() -> Any:
    def toss(run: int) -> Any:
        return run if run == 7 else icepool.Die([run + 1, 0])

    return icepool.Die([0]).map(toss, repeat=100) == 7


def yahtzee() -> Any:
    def roll(kept: int) -> Any:
        return icepool.Pool([6] * kept + [die()] * (5 - kept)).largest_count()

    return icepool.Die([0]).map(roll, repeat=3) == 5


# Each is named after its experiment in tests/questions.py.
THEIRS: dict[str, Callable[[], Any]] = {
    "top_ace": lambda: aces().deal(1).sum(),
    "flush": lambda: icepool.Deck(range(4), times=13).deal(5).largest_count() == 5,
    "full_house": lambda: (
        icepool.Deck(range(13), times=4)
        .deal(5)
        .all_counts()
        .map(lambda counts: counts == (3, 2), star=False)
    ),
    "no_ace": lambda: aces().deal(13).sum() == 0,
    "first_ace": first_ace,
    "both_hold_an_ace": both_hold_an_ace,
    "dealer_busts": dealer_busts,
    "ten_dice": lambda: 10 @ die() == 35,
    "double_six": lambda: 24 @ (2 @ die() == 12) > 0,
    "craps": craps,
    "ruin": ruin,
    "seven_heads": seven_heads,
    "yahtzee": yahtzee,
}


def main() -> None:
    report, ratios = Report(), []
    for name, theirs in THEIRS.items():
        our_times, their_times = [], []
        for _ in range(RUNS):
            seconds, our_answer = timed(lambda: chance.exact(getattr(ours, name)))  # noqa: B023
            our_times.append(seconds)
            seconds, their_answer = timed(theirs)
            their_times.append(seconds)
        assert our_answer.mean == Fraction(their_answer.mean()), name
        slow, quick = median(our_times), median(their_times)
        ratios.append(slow / quick)
        print(f"{name:18}{1000 * slow:8.1f} ms against {1000 * quick:6.2f} ms, {ratios[-1]:6.1f}x")
    report.target(f"the median is {median(ratios):.1f} times icepool's time", median(ratios) <= 10)
    report.finish()


if __name__ == "__main__":
    main()
