"""A check on the short cuts: the untouched function, run for a moment with a real generator."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from math import log
from random import Random
from typing import Any

from cardlib._exact import advice
from cardlib._exact.states.outside import Outside
from cardlib.fairness._scripted import CannotFollow, cannot_follow

_DRAWS_PER_RUN = 20  # at least this many are counted for each
_MOST_SURPRISE = 25  # luck alone gives more less than once in 10**10 times, for each outcome


class _OutOfDraws(BaseException):
    """Not an Exception, so that the function's own `except` does not catch it."""


class _Rationed(Random):
    draws_left = 0

    def getrandbits(self, k: int, /) -> int:
        self.draws_left -= 1
        if self.draws_left < 0:
            raise _OutOfDraws
        return Random.getrandbits(self, k)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53


class RealRuns:
    """`seen` holds how often each outcome has come up."""

    def __init__(self, experiment: Callable[[Random], Hashable], outside: Outside) -> None:
        self._experiment, self._outside, self._rng = experiment, outside, _Rationed(0)
        self.seen: Counter[Any] = Counter()
        self.keeps_state = False

    def run(self, draws: int) -> None:
        """Call it again and again, as `simulate` would, until it has drawn this many numbers."""
        self._outside.restore()
        self._rng.draws_left = draws
        try:
            with suppress(_OutOfDraws):
                for _ in range(draws // _DRAWS_PER_RUN):
                    self.seen[self._experiment(self._rng)] += 1
                    self.keeps_state = self.keeps_state or bool(self._outside.changes())
        except Exception as error:
            if not self.keeps_state:
                raise
            self._run_each_afresh(draws)  # a mistake of its own would be raised again
            raise cannot_follow("other-source", advice.keeps_state(error)) from error
        finally:
            self._outside.restore()

    def _run_each_afresh(self, draws: int) -> None:
        self._rng.draws_left = draws
        with suppress(_OutOfDraws):
            for _ in range(draws // _DRAWS_PER_RUN):
                self._outside.restore()
                self._experiment(self._rng)

    def agree_with(self, chances: Mapping[Any, Fraction]) -> bool:
        """Could these chances well have given what was seen?"""
        if not self.seen.keys() <= chances.keys():
            return False
        runs = self.seen.total()
        likely = [outcome for outcome, chance in chances.items() if chance * 10 > 1]
        return all(
            _surprise(self.seen[outcome], runs, chances[outcome]) <= _MOST_SURPRISE
            for outcome in [*self.seen, *likely]
        )

    def disagreement(self) -> CannotFollow:
        words = advice.KEEPS_STATE if self.keeps_state else advice.DISAGREES
        for outcome in self.seen:
            equals: object = type(outcome).__eq__
            if equals is object.__eq__ and id(outcome) not in self._outside.reach.values:
                words = advice.new_object(outcome)
        return cannot_follow("disagrees", words)


def _surprise(count: int, runs: int, chance: Fraction) -> float:
    """By Chernoff's bound, a count so far out has a chance of at most exp(-surprise)."""
    sides = [(count, chance), (runs - count, 1 - chance)]
    return sum(
        times * (log(times / runs) - log(p.numerator) + log(p.denominator))
        for times, p in sides
        if times
    )
