"""What a check raises when the answer is not right."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cardlib._limits import Output
from cardlib.course._model.values import show
from cardlib.course._model.verdict import Mistake

ANSWER = "‹answer›"  # in a message, this stands for the answer's name, which only the judge knows
_Outcome: Any = sys.modules["pytest"].fail.Exception if "pytest" in sys.modules else BaseException


@dataclass
class Case:
    """One call of the answer."""

    answer: Callable[..., Any]
    arguments: tuple[Any, ...]
    label: str = ""  # stands in for the call, where the arguments are secret
    printed: str = ""

    def __str__(self) -> str:
        name = getattr(self.answer, "__name__", "<")
        call = f"`{ANSWER if name[0] == '<' else name}({', '.join(map(show, self.arguments))})`"
        return self.label or call

    def run(self, *given: Any) -> Any:
        """Whatever the call raises carries this case, as `.case`."""
        outer = sys.stdout
        inner = sys.stdout = Output()
        try:
            return self.answer(*given)
        except BaseException as error:
            vars(error).setdefault("case", self)
            raise
        finally:
            sys.stdout, self.printed = outer, inner.start
            if inner.size:
                outer.write(inner.start)


@dataclass(eq=False)
class Wrong(_Outcome):  # type: ignore[misc]
    """Not an Exception, so that a student's `except Exception` does not swallow it."""

    message: str
    mistake: Mistake | None = None  # only what this failure has shown
    credit: float = 0
    vague: bool = False  # the mistake is true, but a repair would say more
    case: Case | None = None
    differs: tuple[Any, Any] | None = None  # what it gave, and what it should have
    line: str = ""  # of the student's code, where the mistake is
    guesses: list[str] = field(default_factory=list)  # fit this failure, and are not proved
    faults: list[str] = field(default_factory=list)  # recognisers that raised

    def __post_init__(self) -> None:
        super().__init__(f"{self.message} {self.mistake.text if self.mistake else ''}".strip())
