"""The calls that a check makes of an answer, and the failure that it reports."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardlib_tools import patching
from cardlib_tools.limits import OutOfMemory, OutOfTime, Output
from cardlib_tools.model.values import plain, show
from cardlib_tools.model.verdict import Mistake, Step

ANSWER = "‹answer›"  # in a message, this stands for the answer's name, which only the judge knows
FATAL = OutOfTime, OutOfMemory, KeyboardInterrupt  # these end all our work, not just one call
_FailureBase: Any = (
    sys.modules["pytest"].fail.Exception if "pytest" in sys.modules else BaseException
)


class Case(NamedTuple):
    """An answer and the arguments to call it with."""

    answer: Callable[..., Any]
    arguments: tuple[Any, ...]
    label: str = ""  # shown in place of the call, if the arguments are secret
    from_expect: bool = False  # if so, a Survey can try the other cases too

    def __str__(self) -> str:
        if self.label:
            return self.label
        name = getattr(self.answer, "__name__", "<")
        return f"`{ANSWER if name[0] == '<' else name}({', '.join(map(show, self.arguments))})`"

    def run(self, *copies: Any) -> "CallResult":
        """Call the answer with `copies` of the arguments, which it may change."""
        output, value, error = Output(), None, None
        try:
            value = patching.call_printing_to(output, lambda: plain(self.answer(*copies)))
        except BaseException as raised:
            error = raised
        result = CallResult(self, value, error, output.start)
        if log := _log.get():
            log.last = result
        if isinstance(error, FATAL):
            raise error
        if output.size:
            sys.stdout.write(output.start)
        return result


class CallResult(NamedTuple):
    case: Case
    value: Any
    error: BaseException | None
    printed: str


class CallLog:
    """Holds the latest call of the answer, so that the judge knows which call an error is from."""

    last: CallResult | None = None


_log: ContextVar[CallLog | None] = ContextVar("log", default=None)


@contextmanager
def logging_calls() -> Iterator[CallLog]:
    token = _log.set(log := CallLog())
    try:
        yield log
    finally:
        _log.reset(token)


@dataclass(frozen=True)
class Failure:
    message: str
    mistake: Mistake | None = None  # set only if there is evidence for it
    credit: float = 0
    vague: bool = False  # the mistake is true, but a repair would say more
    call: CallResult | None = None
    line: str = ""  # of the student's code, where the mistake is
    candidates: tuple[str, ...] = ()  # mistakes that fit this failure, and are not proved
    wanted: Any = None  # what the call should have returned
    evidence: tuple[str, ...] = ()  # sentences on what its run shows
    steps: tuple[Step, ...] = ()
    recogniser_errors: tuple[str, ...] = ()


class CheckFailed(_FailureBase):  # type: ignore[misc]
    """Raised to fail a check. It is no Exception, so a student's `except Exception` misses it."""

    def __init__(self, failure: Failure) -> None:
        mistake = failure.mistake.text if failure.mistake else ""
        super().__init__(f"{failure.message} {mistake}".strip())
        self.failure = failure


def attempt(work: Callable[[], object]) -> BaseException | None:
    """Call `work`, and return the exception that it raises, or None. FATAL ones propagate."""
    try:
        work()
    except FATAL:
        raise
    except BaseException as error:
        return error
    return None
