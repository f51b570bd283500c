"""Running a student's function in a panel, where its errors and endless loops are shown."""

from collections.abc import Callable
from traceback import extract_tb
from typing import TypeVar

from cardlib_tools import limits

T = TypeVar("T")

SECONDS, _MEMORY_MB = 3, 500
_STOPS = {
    limits.OutOfTime: "ran for too long, so it was stopped. Does a loop never end?",
    limits.OutOfMemory: "used too much memory, so it was stopped. Does a list grow without end?",
    limits.AskedForInput: "called input(), but a panel gives it everything as arguments.",
}


class GuestError(ValueError):
    """The student's function failed. The message names the function, and the line if it can."""


def require_function(function: object, name: str) -> None:
    if not callable(function):
        raise TypeError(
            f"{name} must be a function, but got {function!r}. "
            f"Give its name with no brackets, as in {name}=mine."
        )


def name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "Your function"


def run_guest(function: object, work: Callable[[], T], seconds: float = SECONDS) -> T:
    """Do work that calls the function. Whatever goes wrong in it becomes a GuestError."""
    try:
        return limits.run_limited(work, limits.Allowance(seconds, _MEMORY_MB))
    except limits.Stopped as stop:
        raise GuestError(f"{name_of(function)} {_STOPS[type(stop)]}") from None
    except GuestError:
        raise
    except (Exception, SystemExit) as error:
        file = getattr(getattr(function, "__code__", None), "co_filename", None)
        lines = [frame.line for frame in extract_tb(error.__traceback__) if frame.filename == file]
        where = f" The line was: {lines[-1]}" if lines and lines[-1] else ""
        said = f"{type(error).__name__}: {error}".rstrip(":. ")
        raise GuestError(f"{name_of(function)} raised {said}.{where}") from None
