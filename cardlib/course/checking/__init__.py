"""What an exercise's checks are written with. docs/writing-exercises.md shows each in use."""

from typing import TYPE_CHECKING, Any

from cardlib.course._model.values import same, sealed, show
from cardlib.course.checking._basics import exercise, fail, piles
from cardlib.course.checking._calls import call, expect
from cardlib.course.checking._chance import Chances, chances, expect_chances, expect_fair_shuffle
from cardlib.course.checking._kinds import expect_prediction, expect_test, expect_worth

__all__ = [
    "Chances",
    "answer",
    "call",
    "chances",
    "exercise",
    "expect",
    "expect_chances",
    "expect_fair_shuffle",
    "expect_prediction",
    "expect_test",
    "expect_worth",
    "fail",
    "piles",
    "same",
    "sealed",
    "show",
]
if TYPE_CHECKING:
    answer: Any


def __getattr__(name: str) -> Any:
    """`answer` is a pytest fixture, and most checks never need pytest."""
    if name != "answer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cardlib.course._judge.pytest_adapter import answer_fixture
    from cardlib.course._runner.steps import judge_saved

    return answer_fixture(judge_saved)
