"""Grading randomness: exactly where every path can be followed, with fixed seeds elsewhere."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from cardlib_tools.checking.basics import fail
from cardlib_tools.checking.calls import call
from cardlib_tools.checking.recognising import Mistakes, recognised
from cardlib_tools.model.failure import Case, CheckFailed, Failure
from cardlib_tools.model.values import frozen, show

_MOST_CHOICES = 20_000  # beyond this, sampling is quicker than following every path
_TRIALS = 10_000
# By Chernoff's bound, a right answer's count strays this far less than once in 200 million.
_SURPRISE = 20
_NOT_FROM_RNG = "The code uses the `random` module. Use only what it is given, such as `rng`."


@dataclass(frozen=True)
class Chances:
    """How likely each result of an answer is. Lists are keyed as tuples."""

    table: dict[Any, Fraction]
    trials: int  # 0 when the table is exact
    case: str

    def matches(self, wanted: Mapping[Any, Any]) -> bool:
        return not self._differences(wanted)

    def of(self, feature: Callable[[Any], Any]) -> "Chances":
        """The chances of feature(result), such as of the top card alone."""
        table: dict[Any, Fraction] = {}
        for result, chance in self.table.items():
            key = frozen(feature(result))
            table[key] = table.get(key, Fraction(0)) + chance
        return Chances(table, self.trials, self.case)

    def _differences(self, wanted: Mapping[Any, Any]) -> list[Any]:
        """The results whose chance is wrong: first the impossible, then the missing."""
        wrong = [
            result
            for result in {**self.table, **wanted}
            if self._differs(self.table.get(result, Fraction(0)), wanted.get(result, 0))
        ]
        return sorted(wrong, key=lambda result: (bool(wanted.get(result)), result in self.table))

    def _differs(self, got: Fraction, wanted: Any) -> bool:
        if not self.trials or wanted in (0, 1):
            return got != wanted and not math.isclose(got, wanted, rel_tol=1e-12)
        pairs = [(float(got), float(wanted)), (1 - float(got), 1 - float(wanted))]
        return self.trials * sum(p * math.log(p / q) for p, q in pairs if p) > _SURPRISE


def chances(
    answer: Callable[..., Any], *arguments: Any, in_place: bool = False, trials: int = _TRIALS
) -> Chances:
    """The chances of each result of answer(*arguments, rng), which is called as `call` calls it."""
    from cardlib.fairness._paths import CannotFollow, follow

    def experiment(rng: Random) -> Any:
        return frozen(call(answer, *arguments, rng, in_place=in_place))

    case = Case(answer, (*arguments, Random(0)))
    _require_rng(experiment, case)
    try:
        # Floats are sampled, so that `rng.random() < 0.333` is near enough for a third.
        return Chances(follow(experiment, _MOST_CHOICES, floats=False), 0, str(case))
    except CannotFollow:
        return sampled(experiment, trials, case)


def expect_chances(
    found: Chances,
    wanted: Mapping[Any, Any],
    *,
    what: str = "the result",
    mistakes: Mistakes | None = None,
) -> None:
    """Each result must have the wanted chance. A mistake is a table, or a function of `found`."""
    if failure := first_difference(found, wanted, what, mistakes):
        raise CheckFailed(failure)


def first_difference(
    found: Chances, wanted: Mapping[Any, Any], what: str, mistakes: Mistakes | None
) -> Failure | None:
    if not (differences := found._differences(wanted)):
        return None
    result = differences[0]
    got = found.table.get(result, Fraction(0))
    should = f"have chance {wanted[result]}" if wanted.get(result) else "never come up"
    if not got:
        does = "never comes up"
    elif found.trials:
        does = f"came up {got * found.trials} times in {found.trials}"
    else:
        does = f"has chance {got}"
    shown = show(list(result) if type(result) is tuple else result)
    told = f"With {found.case}, {what} `{shown}` should {should}, but with yours it {does}."
    return recognised(Failure(told), mistakes, found, Chances.matches)


def _require_rng(experiment: Callable[[Random], Any], case: Case) -> None:
    shared = random.getstate()
    differs = any(experiment(Random(seed)) != experiment(Random(seed)) for seed in range(12))
    if random.getstate() != shared:
        fail(f"{case} used the `random` module's own generator.", _NOT_FROM_RNG)
    if differs:
        fail(
            f"{case} gave two different results for two generators with the same seed.",
            "The result depends on something besides `rng`, such as a new `Random()`.",
        )


def sampled(experiment: Callable[[Random], Any], trials: int, case: Case) -> Chances:
    rng = Random(52)
    counts = Counter(experiment(rng) for _ in range(trials))
    return Chances(
        {key: Fraction(count, trials) for key, count in counts.items()}, trials, str(case)
    )
