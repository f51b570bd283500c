"""Exact probabilities, found by running a function once for every path through its choices."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import prod
from random import Random, getstate  # noqa: TID251
from typing import Any, TypeVar

from cardlib._internal.arguments import function, whole_number
from cardlib._internal.reach import Reach
from cardlib._internal.shuffling import Shuffle, require_reordered, require_shuffle
from cardlib.fairness._other_sources import only_rng
from cardlib.fairness._scripted import CannotFollow, Scripted, cannot_follow

__all__ = [
    "CannotFollow", "Order", "Shuffle",
    "cannot_follow", "exact", "follow", "outcomes", "require_shuffle",
]  # fmt: skip

Order = tuple[int, ...]
T = TypeVar("T", bound=Hashable)

MOST_CHOICES = 1_500_000  # over all paths: two or three seconds of work
_FLOAT_COST = 20  # following a float takes as long as this many plain choices
_PATHS_BEFORE_JUDGING = 200


def outcomes(experiment: Callable[[Random], T]) -> dict[T, Fraction]:
    """The exact probability of each value that experiment(rng) can return.

    >>> outcomes(lambda rng: rng.randrange(2) + rng.randrange(2))
    {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
    """
    with only_rng(Reach(function(experiment, "An experiment", "rng"))):
        return follow(experiment, MOST_CHOICES)


def follow(
    experiment: Callable[[Random], T],
    most_choices: int,
    *,
    floats: bool = True,
    after_each_path: Callable[[int], None] | None = None,
) -> dict[T, Fraction]:
    rng, shared_state = Scripted(floats), getstate()

    def run() -> Any:
        rng.rewind()
        try:
            value = experiment(rng)
        except Exception as error:
            if rng.draws and isinstance(error.__cause__ or error, TypeError | AttributeError):
                rng.refusal = "floats"  # a real float might have been accepted
            raise
        finally:
            if rng.refusal:
                raise cannot_follow(rng.refusal) from None
        return tuple(value) if isinstance(value, list) else value

    tally: Counter[tuple[T, tuple[int, int]]] = Counter()
    paths = choices = 0
    covered = 0.0
    expected: list[int] = []
    while True:
        value = run()
        if rng.options[: len(expected)] != expected:
            raise cannot_follow("other-source")
        # The same answers must give the same result, or chance is coming from somewhere else.
        repeats = 30 if paths == 0 else 1 if paths < 30 else 0
        if any(run() != value for _ in range(repeats)):
            raise cannot_follow("other-source")
        tally[value, rng.chance()] += 1
        paths, covered = paths + 1, covered + 1 / prod(rng.options)
        choices += len(rng.options) + _FLOAT_COST * len(rng.draws)
        if after_each_path:
            after_each_path(choices)
        # The first paths may be the longest, so a few at random must look hopeless too.
        hopeless = (
            paths == _PATHS_BEFORE_JUDGING
            and choices > 3 * most_choices * covered
            and choices * rng.typical_paths(run) > most_choices * paths
        )
        if hopeless or choices > most_choices:
            raise cannot_follow("many-paths")
        if not rng.advance():
            break
        expected = rng.options[: len(rng.script)]
    if getstate() != shared_state:
        raise cannot_follow("other-source")
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (value, (ways, out_of)), count in tally.items():
        chances[value] += Fraction(count * ways, out_of)
    return _in_order(chances)


def _in_order(chances: dict[Any, Fraction]) -> dict[Any, Fraction]:
    try:
        return dict(sorted(chances.items()))
    except TypeError:
        return dict(chances)


def exact(shuffle: Shuffle, size: int) -> dict[Order, Fraction]:
    """The exact probability of each order that shuffle(items, rng) gives list(range(size)).

    Orders that never come up are left out.
    """
    require_shuffle(shuffle)
    fresh = list(range(whole_number(size, "The number of cards")))

    def experiment(rng: Random) -> Order:
        items = fresh.copy()
        require_reordered(fresh, items, shuffle(items, rng))
        return tuple(items)

    return outcomes(experiment)
