"""Could a fair shuffle have given this count by luck? Nothing here is an approximation."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import log, log1p

import numpy as np
from numpy.typing import ArrayLike, NDArray

# An audit looks at fewer than 9,000 counts and 4 averages, each of which can be too high or too
# low. So a fair shuffle fails in 2 * (9,000 * 5e-14 + 4 * 1e-11) < one in a billion audits.
COUNT_TAIL = 5e-14
AVERAGE_TAIL = 1e-11


@lru_cache(maxsize=8)
def binomial_tails(trials: int, chance: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each count from 0 to trials: the chance of at most that many, and of at least."""
    counts = np.arange(trials + 1, dtype=np.float64)
    log_factorial = np.log(np.maximum(counts, 1)).cumsum()
    log_ways = log_factorial[-1] - log_factorial - log_factorial[::-1]
    each = np.exp(log_ways + counts * log(chance) + (trials - counts) * log1p(-chance))
    # Each tail is summed from its own small end. One minus the other would round to nothing.
    return each.cumsum(), each[::-1].cumsum()[::-1]


def plausible_counts(trials: int, chance: float) -> range:
    """The counts that luck can explain, for an event with this chance in each trial."""
    plausible = np.flatnonzero(np.minimum(*binomial_tails(trials, chance)) >= COUNT_TAIL)
    return range(int(plausible[0]), int(plausible[-1]) + 1)


def surprising_counts(counts: ArrayLike, trials: int, chance: float) -> NDArray[np.bool_]:
    plausible, seen = plausible_counts(trials, chance), np.asarray(counts)
    return (seen < plausible.start) | (seen >= plausible.stop)


def surprising_average(average: float, trials: int, ways: Sequence[int]) -> bool:
    """ways[k] is how many of the equally likely orders have the value k.

    This is Chernoff's bound. Every tilt gives a true limit on the tail, and we take the best.
    """
    total = sum(ways)
    values = np.array([value for value, count in enumerate(ways) if count], dtype=np.float64)
    log_chances = np.array([log(count) - log(total) for count in ways if count])
    sizes = np.geomspace(1e-5, 20, 150)
    tilts = np.concatenate([sizes, -sizes])
    bounds = np.logaddexp.reduce(log_chances + np.outer(tilts, values - average), axis=1)
    return bool(trials * bounds.min() < log(AVERAGE_TAIL))


def missable_chances(trials: int, fair: float) -> tuple[float, float]:
    """An event whose true chance is outside these two is caught 99 times in 100, or more."""
    plausible = plausible_counts(trials, fair)

    def caught(chance: float) -> bool:
        at_most, at_least = binomial_tails(trials, chance)
        return bool(
            at_most[: plausible.start][-1:].sum() + at_least[plausible.stop :][:1].sum() > 0.99
        )

    return _edge(caught, fair, 0.0), _edge(caught, fair, 1.0)


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Halve the gap again and again, to find where `holds` begins to be true."""
    for _ in range(18):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if holds(middle) else (middle, outside)
    return outside
