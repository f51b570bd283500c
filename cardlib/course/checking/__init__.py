"""What an exercise's checks are written with. docs/writing-exercises.md shows each in use."""

from typing import TYPE_CHECKING, Any

from cardlib.course.checking._cards import expect_fair_shuffle, piles
from cardlib.course.checking._chance import Chances, chances, expect_chances
from cardlib.course.checking._games import Playing, expect_sound_game, passes_playtest
from cardlib.course.checking._widgets import Screen
from cardlib_tools.checking.basics import exercise, fail, function_from, written_answer
from cardlib_tools.checking.calls import call, expect
from cardlib_tools.checking.kinds import expect_prediction, expect_test, expect_worth
from cardlib_tools.checking.one_liners import choice_answer, number_answer
from cardlib_tools.checking.standing_in import stand_ins, typed
from cardlib_tools.model.values import same, sealed, show

__all__ = [
    "Chances",
    "Playing",
    "Screen",
    "answer",
    "call",
    "chances",
    "choice_answer",
    "dealt",
    "exercise",
    "expect",
    "expect_chances",
    "expect_fair_shuffle",
    "expect_prediction",
    "expect_sound_game",
    "expect_test",
    "expect_worth",
    "fail",
    "function_from",
    "number_answer",
    "passes_playtest",
    "piles",
    "same",
    "sealed",
    "show",
    "stand_ins",
    "typed",
    "written_answer",
]
if TYPE_CHECKING:
    answer: Any
    dealt: Any


def __getattr__(name: str) -> Any:
    """`answer` and `dealt` are pytest fixtures, and most checks never need pytest."""
    if name not in ("answer", "dealt"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cardlib_tools.judge.pytest_adapter import fixtures
    from cardlib_tools.runner.steps import judge_saved

    return fixtures(judge_saved)[name]
