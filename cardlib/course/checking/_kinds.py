"""Checks for a predicted number, a student's own test, and a strategy."""

import ast
import inspect
import math
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from types import FunctionType
from typing import Any

from cardlib._limits import Stopped
from cardlib.course._diagnosis.code import written
from cardlib.course._diagnosis.errors import trouble
from cardlib.course._model.failure import ANSWER, Case, Wrong
from cardlib.course._model.values import plain, same, show
from cardlib.course._model.verdict import Mistake
from cardlib.course.checking._calls import require_function
from cardlib.course.checking._recognising import Mistakes, recognised

_NOT_A_NUMBER = Mistake(
    "not-a-number", "The answer is not a number. Write it without quotes, commas or brackets."
)
_PERCENTAGE = Mistake("percentage", "That is a percentage. Give a number from 0 to 1.")
_ROUNDED = Mistake(
    "rounded", "That is close, but not exact. Write a fraction, such as `Fraction(1, 3)`."
)
_OPPOSITE = Mistake("opposite", "That is the chance that it does not happen.")
_UPSIDE_DOWN = Mistake("upside-down", "The fraction is upside down. The total goes underneath.")
_PRINTS = Mistake(
    "test-prints", "The test prints what it finds. Use `assert`, so that a wrong version stops it."
)
_CANNOT_FAIL = Mistake("no-assert", "The test cannot fail. It needs an `assert`.")
_NEVER_CALLS = Mistake(
    "never-calls", "The test never calls the function that it is given, so it tests something else."
)
_TOO_WEAK = Mistake(
    "too-weak", "The test is too weak. Its cases are all ones that a wrong version gets right too."
)
_TOO_STRICT = Mistake(
    "too-strict", "The test fails on correct code. It expects something that the rules do not say."
)


def expect_prediction(
    answer: Any, right: Any, *, within: float = 0, mistakes: Mistakes | None = None
) -> None:
    """The answer must be this value, give or take `within`. The feedback never shows it."""

    def close(got: Any, wanted: Any) -> bool:
        numbers = isinstance(got, Real) and isinstance(wanted, Real)
        return same(got, wanted) or (numbers and abs(got - wanted) <= within)

    answer = plain(answer)
    if close(answer, right):
        return
    if isinstance(right, Real) and not isinstance(answer, Real):
        raise Wrong(f"`{ANSWER}` should be a number, but it is `{show(answer)}`.", _NOT_A_NUMBER)
    wrong = Wrong(f"`{ANSWER}` is `{show(answer)}`, and that is not the right value.")
    if isinstance(right, Real) and 0 < (chance := float(right)) < 1:
        rounded = isinstance(answer, float) or Fraction(answer).denominator % 10**3 == 0
        rounded |= Fraction(float(answer)) == answer if math.isfinite(answer) else False
        usual = {
            _PERCENTAGE: close(answer / 100, right)
            or math.isclose(answer, 100 * chance, rel_tol=0.01),
            _OPPOSITE: close(1 - answer, right),
            _UPSIDE_DOWN: close(answer, 1 / chance),
            _ROUNDED: not within and rounded and math.isclose(answer, right, rel_tol=0.01),
        }
        wrong.mistake = next((mistake for mistake in usual if usual[mistake]), None)
    raise recognised(wrong, mistakes, answer, close)


def expect_test(answer: Any, *, right: Iterable[Any], wrong: Mapping[str, Any]) -> None:
    """answer(version) must accept every right version, and reject every wrong one.

    A test rejects a version by failing an `assert` or by returning False. Each key of `wrong`
    completes "a version that …". Each wrong version that is caught earns its share.
    """
    require_function(answer)
    used: list[object] = []
    case = Case(answer, (), f"`{ANSWER}`, given one of our right versions,")
    for version in right:
        objection, error = _objection(case, _nameless(version, answer, used), crash_counts=False)
        if objection:
            told = f"Your test rejects one of our right versions: it {objection}"
            guess = "The test fails on correct code. Print what it compares, types included."
            raise Wrong(told, _TOO_STRICT, vague=True, case=case, guesses=[guess]) from error
    case = Case(answer, (), f"`{ANSWER}`, given one of our wrong versions,")
    missed = [bug for bug in wrong if not _objection(case, _nameless(wrong[bug], answer, used))[0]]
    caught = len(wrong) - len(missed)
    if not caught:
        told = f"Your test accepts all of our wrong versions, even one that {missed[0]}."
        mistake = _TOO_WEAK if _can_fail(answer) else _PRINTS if case.printed else _CANNOT_FAIL
        mistake = mistake if used else _NEVER_CALLS
        vague, guesses = mistake is _TOO_WEAK, [_CANNOT_FAIL.text, _PRINTS.text]
        raise Wrong(told, mistake, vague=vague, case=case, guesses=guesses)
    if missed:
        told = f"Your test catches {caught} of our {len(wrong)} wrong versions."
        mistake = Mistake.of(f"The test misses a version that {missed[0]}.")
        raise Wrong(told, mistake, caught / len(wrong), case=case)


def _objection(
    case: Case, version: Any, crash_counts: bool = True
) -> tuple[str, BaseException | None]:
    """How the test rejected this version, or nothing if it did not."""
    try:
        verdict = plain(case.run(version))
    except (Wrong, Stopped, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # pytest.raises fails with no Exception
        if isinstance(error, Exception) and not (crash_counts or isinstance(error, AssertionError)):
            raise
        return trouble(error, getattr(case.answer, "__globals__", {})).what, error
    return "returned `False`." if verdict is False else "", None


def _can_fail(test: Any) -> bool:
    functions = written(test, getattr(test, "__globals__", {}))
    nodes = [node for function in functions for node in ast.walk(function.tree)]
    return not nodes or any(isinstance(n, ast.Assert | ast.Raise | ast.Return) for n in nodes)


def _nameless(version: Any, test: Any, used: list[object]) -> Any:
    """A test should judge a version by what it does. Errors call it what the student calls it."""
    if not isinstance(version, FunctionType):
        used.append(version)
        return version

    def function_to_test(*arguments: Any, **keywords: Any) -> Any:
        used[:] = [version]
        try:
            return version(*arguments, **keywords)
        except TypeError as error:
            error.args = (re.sub(r"^[\w.<>]+(?=\(\) )", name, str(error)),)
            raise

    parameters = inspect.signature(test).parameters if inspect.isfunction(test) else ()
    name = function_to_test.__name__ = next(iter(parameters), "function_to_test")
    function_to_test.__qualname__ = name
    return function_to_test


def expect_worth(
    worth: Fraction | float,
    *,
    goal: Fraction | float,
    baseline: Fraction | float | None = None,
    unit: str = "per game",
    advice: str = "",
    mistakes: Mistakes | None = None,
) -> None:
    """A strategy's exact worth must reach the goal. From `baseline` up, it earns a share."""
    if worth >= goal or same(worth, goal):
        return
    share = 0 if baseline is None else (worth - baseline) / (goal - baseline)
    digits = next(n for n in range(4, 20) if f"{float(worth):.{n}f}" != f"{float(goal):.{n}f}")
    told = (
        f"Your strategy is worth {float(worth):.{digits}f} {unit}. "
        f"Full points need {float(goal):.{digits}f}. {advice}"
    )
    credit = max(0, math.floor(share * 10) / 10)
    raise recognised(Wrong(told.strip(), credit=credit), mistakes, worth)
