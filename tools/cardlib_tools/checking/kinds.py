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

from cardlib_tools.checking.calls import require_function
from cardlib_tools.checking.recognising import Mistakes, recognised
from cardlib_tools.diagnosis.errors import stop_reason
from cardlib_tools.diagnosis.functions import student_functions
from cardlib_tools.limits import Stopped
from cardlib_tools.model.failure import ANSWER, CallResult, Case, CheckFailed, Failure
from cardlib_tools.model.mistakes import USES_NONE
from cardlib_tools.model.values import plain, same, show
from cardlib_tools.model.verdict import Mistake

_NOT_A_NUMBER = Mistake("not-a-number", "The answer is not a number.")
_PUNCTUATED = Mistake(
    "not-a-number", "The answer is not a number. Write it without quotes, commas or brackets."
)
_WHOLE_TABLE = Mistake(
    "whole-table",
    "The answer is a whole table of values, and the question asks for one number. "
    "Look it up in the table, or work it out from it.",
)
_UNCALLED = Mistake(
    "not-a-number", "The answer is not a number but a function. Calling it takes round brackets."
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
    if isinstance(right, Real):
        require_number(answer)
    mistake = None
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
        mistake = next((mistake for mistake in usual if usual[mistake]), None)
    failure = Failure(f"`{ANSWER}` is `{show(answer)}`, and that is not the right value.", mistake)
    raise CheckFailed(recognised(failure, mistakes, answer, close))


def require_number(answer: Any) -> None:
    if not isinstance(answer, Real):
        message = f"`{ANSWER}` should be a number, but it is `{show(answer)}`."
        raise CheckFailed(Failure(message, _why_no_number(answer)))


def _why_no_number(answer: Any) -> Mistake:
    if isinstance(answer, Mapping):
        return _WHOLE_TABLE
    if callable(answer):
        return _UNCALLED
    if answer is None:
        return USES_NONE
    # `1,000` makes a tuple of two, and `[3]` a list of one.
    is_short = type(answer) in (list, set) and len(answer) == 1
    if is_short or type(answer) in (str, tuple):
        return _PUNCTUATED
    return _NOT_A_NUMBER


def expect_test(answer: Any, *, right: Iterable[Any], wrong: Mapping[str, Any]) -> None:
    """answer(version) must accept every right version, and reject every wrong one.

    A test rejects a version by failing an `assert` or by returning False. Each key of `wrong`
    completes "a version that …". Each wrong version that is caught earns its share.
    """
    require_function(answer)
    used: list[object] = []
    case = Case(answer, (), f"`{ANSWER}`, given one of our right versions,")
    for version in right:
        result = case.run(_nameless(version, answer, used))
        if isinstance(result.error, Exception) and not isinstance(result.error, AssertionError):
            raise result.error
        if _rejects(result):
            raise CheckFailed(_too_strict(result))
    case = Case(answer, (), f"`{ANSWER}`, given one of our wrong versions,")
    missed = []
    for bug, version in wrong.items():
        result = case.run(_nameless(version, answer, used))
        if not _rejects(result):
            missed.append(bug)
    caught = len(wrong) - len(missed)
    if not caught:
        raise CheckFailed(_catches_nothing(result, missed[0], bool(used)))
    if missed:
        message = f"Your test catches {caught} of our {len(wrong)} wrong versions."
        mistake = Mistake.of(f"The test misses a version that {missed[0]}.")
        raise CheckFailed(Failure(message, mistake, caught / len(wrong), call=result))


def _rejects(result: CallResult) -> bool:
    """Any error counts, as pytest.raises fails with no Exception. A stop of ours does not."""
    if isinstance(result.error, CheckFailed | Stopped | SystemExit):
        raise result.error
    return result.error is not None or result.value is False


def _too_strict(result: CallResult) -> Failure:
    subject = "Your test rejects one of our right versions: it"
    if result.error:
        namespace = getattr(result.case.answer, "__globals__", {})
        message = stop_reason(result.error, namespace).describe(subject)
    else:
        message = f"{subject} returned `False`."
    candidate = "The test fails on correct code. Print what it compares, types included."
    return Failure(message, _TOO_STRICT, vague=True, call=result, candidates=(candidate,))


def _catches_nothing(result: CallResult, bug: str, was_called: bool) -> Failure:
    if not was_called:
        mistake = _NEVER_CALLS
    elif _can_fail(result.case.answer):
        mistake = _TOO_WEAK
    else:
        mistake = _PRINTS if result.printed else _CANNOT_FAIL
    return Failure(
        f"Your test accepts all of our wrong versions, even one that {bug}.",
        mistake,
        vague=mistake == _TOO_WEAK,
        call=result,
        candidates=(_CANNOT_FAIL.text, _PRINTS.text),
    )


def _can_fail(test: Any) -> bool:
    functions = student_functions(test, getattr(test, "__globals__", {}))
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
    raise CheckFailed(recognised(Failure(told.strip(), credit=credit), mistakes, worth))
