"""Checks for a predicted number, a student's own test, and a strategy."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from types import FunctionType
from typing import Any

from cardlib._limits import Stopped
from cardlib.course._diagnosis.errors import trouble
from cardlib.course._model.failure import ANSWER, Wrong
from cardlib.course._model.values import plain, same, show
from cardlib.course._model.verdict import Mistake
from cardlib.course.checking._basics import fail
from cardlib.course.checking._calls import Mistakes, named, printed_so_far, require_function


def expect_prediction(
    answer: Any, right: Any, *, within: float = 0, mistakes: Mistakes | None = None
) -> None:
    """The answer must be this value, give or take `within`. The feedback never shows it."""

    def close(got: Any, wanted: Any) -> bool:
        numbers = isinstance(got, Real) and isinstance(wanted, Real)
        return same(got, wanted) or (numbers and abs(got - wanted) <= within)

    answer, name = plain(answer), ANSWER
    if close(answer, right):
        return
    if isinstance(right, Real) and not isinstance(answer, Real):
        fail(
            f"`{name}` should be a number, but it is `{show(answer)}`.",
            "The answer is not a number. Write it without quotes, commas or brackets.",
        )
    mistake = named(mistakes, answer, close)
    if not mistake and isinstance(right, Real) and 0 < float(right) < 1:
        if close(answer / 100, right):
            mistake = Mistake("percentage", "That is a percentage. Give a number from 0 to 1.")
        elif not within and isinstance(answer, float) and math.isclose(answer, right, rel_tol=0.01):
            mistake = Mistake(
                "rounded",
                "That is close, but not exact. Write a fraction, such as `Fraction(1, 3)`.",
            )
    raise Wrong(f"`{name}` is `{show(answer)}`, and that is not the right value.", mistake)


def expect_test(answer: Any, *, right: Iterable[Any], wrong: Mapping[str, Any]) -> None:
    """answer(version) must accept every right version, and reject every wrong one.

    A test rejects a version by failing an `assert` or by returning False. Each key of `wrong`
    completes "a version that …". Each wrong version that is caught earns its share.
    """
    require_function(answer)
    for version in right:
        if objection := _objection(answer, version, "right"):
            fail(
                f"Your test rejects one of our right versions: it {objection}",
                "The test fails on correct code. Print what it compares, types included.",
            )
    missed = [bug for bug in wrong if not _objection(answer, wrong[bug], "wrong")]
    caught = len(wrong) - len(missed)
    if not caught:
        prints = "The test prints what it finds. Use `assert`, so that a wrong version stops it."
        fail(
            f"Your test accepts all of our wrong versions, even one that {missed[0]}.",
            prints if printed_so_far() else "The test cannot fail. It needs an `assert`.",
        )
    if missed:
        fail(
            f"Your test catches {caught} of our {len(wrong)} wrong versions.",
            f"The test misses a version that {missed[0]}.",
            credit=caught / len(wrong),
        )


def _objection(test: Any, version: Any, kind: str) -> str:
    """How the test rejected this version, or nothing if it did not."""
    try:
        verdict = plain(test(_nameless(version)))
    except BaseException as error:
        crashed = (
            kind == "right"
            and isinstance(error, Exception)
            and not isinstance(error, AssertionError)
        )
        if crashed or isinstance(error, Wrong | Stopped | KeyboardInterrupt | SystemExit):
            vars(error)["case"] = f"`{ANSWER}`, given one of our {kind} versions,"
            raise
        return trouble(error, getattr(test, "__globals__", {})).what
    return "returned `False`." if verdict is False else ""


def _nameless(version: Any) -> Any:
    """A test should judge a version by what it does, and not by what it is called."""
    if not isinstance(version, FunctionType):
        return version

    def function_to_test(*arguments: Any, **keywords: Any) -> Any:
        return version(*arguments, **keywords)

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
    raise Wrong(
        f"Your strategy is worth {float(worth):.{digits}f} {unit}. "
        f"Full points need {float(goal):.{digits}f}. {advice}".strip(),
        named(mistakes, worth),
        credit=max(0, math.floor(share * 10) / 10),
    )
