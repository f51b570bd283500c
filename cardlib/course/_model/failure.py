"""What a check raises when the answer is not right."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardlib.course._model.values import show
from cardlib.course._model.verdict import Mistake

ANSWER = "‹answer›"  # in a message, this stands for the answer's name, which only the judge knows
_Outcome: Any = sys.modules["pytest"].fail.Exception if "pytest" in sys.modules else BaseException


class Wrong(_Outcome):  # type: ignore[misc]
    """Not an Exception, so that a student's `except Exception` does not swallow it."""

    def __init__(self, message: str, mistake: Mistake | None = None, credit: float = 0) -> None:
        super().__init__(f"{message} {mistake.text if mistake else ''}".strip())
        self.message, self.mistake, self.credit = message, mistake, credit


@dataclass(frozen=True)
class Case:
    """One call of the answer. Whatever that call raises carries it, as `.case`."""

    answer: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        name = getattr(self.answer, "__name__", "<")
        return f"`{ANSWER if name[0] == '<' else name}({', '.join(map(show, self.arguments))})`"
