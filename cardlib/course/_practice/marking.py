"""Whether an answer to a practice question is right, and which classic mistakes give it."""

from dataclasses import dataclass
from typing import cast

from cardlib.course._practice.typed_numbers import TypedNumber, read_number
from cardlib.course.forms import ChanceQuestion, Number, NumberQuestion, PracticeQuestion


@dataclass(frozen=True)
class Attempt:
    given: str | int | None  # None if the student asked to be shown
    is_right: bool = False
    mistakes: tuple[str, ...] = ()


def mark_pick(question: PracticeQuestion, picked: str | int) -> Attempt:
    """Mark a choice, or the number of a line."""
    mistakes = tuple(text for text, value in question.mistakes.items() if value == picked)
    return Attempt(picked, picked == question.answer, mistakes)


def mark_typed(question: NumberQuestion, text: str) -> Attempt:
    """Mark a typed number. Raise a ValueError if it does not show whether the student is right."""
    is_chance = isinstance(question, ChanceQuestion)
    is_whole = isinstance(question.answer, int) and not is_chance
    typed = read_number(text, is_whole)
    if is_whole or (typed.last_place == 1 and (is_chance or typed.value == 0)):
        typed = TypedNumber(typed.value)  # a count, a plain 0 or a chance of 1 is meant exactly
    if typed.equals(question.answer):
        return Attempt(text, is_right=True)
    fits = typed.could_mean if _is_precise(typed, is_chance) else typed.equals
    mistakes = tuple(
        words for words, value in question.mistakes.items() if fits(cast(Number, value))
    )
    if fits(question.answer) and not mistakes:
        return Attempt(text, is_right=True)
    if typed.could_mean(question.answer):
        reason = "could also come from a common mistake" if mistakes else "is too rough to tell"
        raise ValueError(f"{text} {reason}. Give more digits, or a fraction.")
    if is_chance and not 0 <= typed.value <= 1 and not mistakes:
        raise ValueError(f"A chance is from 0 to 1, and {text} is not. For a percentage, add %.")
    return Attempt(text, mistakes=mistakes)


def _is_precise(typed: TypedNumber, is_chance: bool) -> bool:
    """Return whether it has enough digits to stand for another number, as 0.23 does for 3/13."""
    if is_chance:
        return typed.digits >= 2 and typed.value != 1
    return typed.digits >= (3 if typed.value.denominator == 1 else 2)
