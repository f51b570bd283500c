"""A check on the short cuts: the untouched function, run for a moment with a real generator."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import log
from random import Random
from typing import Any

_MOST_RUNS, _MOST_DRAWS = 200, 4000
_MOST_SURPRISE = 25  # luck alone gives more less than once in 10**10 times, for each outcome


class _OutOfDraws(BaseException):
    """Not an Exception, so that the function's own `except` does not catch it."""


class _Rationed(Random):
    draws = 0

    def getrandbits(self, k: int, /) -> int:
        self._count()
        return super().getrandbits(k)

    def random(self) -> float:
        self._count()
        return super().random()

    def _count(self) -> None:
        self.draws += 1
        if self.draws > _MOST_DRAWS:
            raise _OutOfDraws


def real_runs(experiment: Callable[[Random], Hashable]) -> Counter[Any]:
    """How often each outcome came up."""
    rng = _Rationed(0)
    seen: Counter[Any] = Counter()
    with suppress(_OutOfDraws):
        for _ in range(_MOST_RUNS):
            seen[experiment(rng)] += 1
    return seen


def agree(chances: Mapping[Any, Fraction], seen: Counter[Any]) -> bool:
    """Could these chances well have given what was seen?"""
    if not seen.keys() <= chances.keys():
        return False
    runs = seen.total()
    likely = [outcome for outcome, chance in chances.items() if chance * 10 > 1]
    return all(
        _surprise(seen[outcome], runs, chances[outcome]) <= _MOST_SURPRISE
        for outcome in [*seen, *likely]
    )


def _surprise(count: int, runs: int, chance: Fraction) -> float:
    """By Chernoff's bound, a count so far out has a chance of at most exp(-surprise)."""
    sides = [(count, chance), (runs - count, 1 - chance)]
    return sum(
        times * (log(times / runs) - log(p.numerator) + log(p.denominator))
        for times, p in sides
        if times
    )
