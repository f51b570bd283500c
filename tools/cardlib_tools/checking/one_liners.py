"""Checks of one line, for a multiple choice and for a number.

The check files of a source call `.check`. The open one has `...` for the right value.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cardlib_tools.checking.kinds import expect_prediction, require_number
from cardlib_tools.checking.recognising import Mistakes
from cardlib_tools.judge.checks import BrokenCheck
from cardlib_tools.model.failure import ANSWER, CheckFailed, Failure
from cardlib_tools.model.values import plain, same, show
from cardlib_tools.model.verdict import Mistake

_NOT_A_CHOICE = Mistake("not-a-choice", "The answer is not one of the choices.")


@dataclass(frozen=True)
class ChoiceAnswer:
    right: Any
    among: list[Any]
    mistakes: Mistakes | None

    def __repr__(self) -> str:
        return f"Before grading, students learn only whether they chose one of {show(self.among)}."

    def check(self, answer: Any, dealt: Any) -> None:
        if not (chosen := self._matching(answer)):
            choices = ", ".join(f"`{show(choice)}`" for choice in self.among)
            message = f"`{ANSWER}` is `{show(answer)}`, but it should be one of {choices}."
            raise CheckFailed(Failure(message, _NOT_A_CHOICE))
        if self.right is ...:
            return
        if not (right := self._matching(_value(self.right, dealt))):
            raise BrokenCheck("The right choice is not among the choices.")
        expect_prediction(chosen[0], right[0], mistakes=self.mistakes)

    def _matching(self, value: Any) -> list[Any]:
        exact = [choice for choice in self.among if same(value, choice)]
        return exact or [choice for choice in self.among if _label(choice) == _label(value)]


@dataclass(frozen=True)
class NumberAnswer:
    right: Any
    within: float
    mistakes: Mistakes | None

    def __repr__(self) -> str:
        return "Before grading, students learn only whether they gave a number."

    def check(self, answer: Any, dealt: Any) -> None:
        require_number(plain(answer))
        if self.right is not ...:
            within = self.within * (1 + 1e-9)  # in floats, 0.31 is over 0.01 away from 0.3
            right = _value(self.right, dealt)
            expect_prediction(answer, right, within=within, mistakes=self.mistakes)


def choice_answer(
    right: Any, *, among: Iterable[Any], mistakes: Mistakes | None = None
) -> ChoiceAnswer:
    """In a source: the answer is one of `among`, and a hidden check asks for `right`.

    `among` is a list, or letters such as "ABCD". `right` may be a function of what was dealt.
    """
    return ChoiceAnswer(right, list(among), mistakes)


def number_answer(
    right: Any, *, within: float = 0, mistakes: Mistakes | None = None
) -> NumberAnswer:
    """In a source: the answer is a number, and a hidden check asks for `right`, give or take.

    `right` may be a function of what was dealt.
    """
    return NumberAnswer(right, within, mistakes)


def _value(right: Any, dealt: Any) -> Any:
    return right(dealt) if callable(right) else right


def _label(value: Any) -> str:
    """A choice as text, so that 'B', 'b' and '(b)' are the same."""
    return unicodedata.normalize("NFKC", str(value)).casefold().strip(" ()[]").rstrip(".")
