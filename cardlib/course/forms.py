"""What a form of practice question is written with. docs/practice.md shows one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from cardlib import Card

__all__ = ["ChanceQuestion", "ChoiceQuestion", "LineQuestion", "NumberQuestion", "form"]

Number = int | Fraction | float


@dataclass(frozen=True, kw_only=True)
class PracticeQuestion:
    """In each text, `backticks` mark code, and a card such as K♠ is drawn as a card."""

    text: str
    answer: Number | str
    solution: str  # a few sentences
    mistakes: Mapping[str, Number | str] = field(default_factory=dict)  # a sentence: its answer
    cards: Mapping[str, Sequence[Card | None]] = field(default_factory=dict)  # None is face down
    code: str = ""  # shown with the question
    python: str = ""  # shown with the solution; the value of its last line is the answer


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(PracticeQuestion):
    """The student types a number. An `int` must be exact, and any other may be rounded."""

    answer: Number


@dataclass(frozen=True, kw_only=True)
class ChanceQuestion(NumberQuestion):
    """The student types a chance. It needs `python`."""


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(PracticeQuestion):
    """The student picks one of the choices, which are shown in this order."""

    answer: str
    choices: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class LineQuestion(PracticeQuestion):
    """The student picks the faulty line of `code`. The first line is number 1."""

    answer: int


Deal = Callable[[Random], PracticeQuestion]


@dataclass(frozen=True)
class Form:
    deal: Deal
    topic: str
    section: str


def form(topic: str, section: str = "") -> Callable[[Deal], Form]:
    """Mark a function that deals a question from an rng. `section` is a heading in its chapter."""
    return lambda deal: Form(deal, topic, section)
