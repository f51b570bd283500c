"""What can be wrong with a student's game."""

import linecache
import re
import sys
from collections.abc import Collection
from traceback import walk_tb
from types import FrameType

from cardlib import Card
from cardlib._internal.error_mistakes import ERROR_MISTAKES
from cardlib_tools import limits

_LIBRARIES = {"cardlib", "cardlib_tools", *sys.stdlib_module_names}
_STOPS = {
    limits.OutOfTime: "ran for too long, so it was stopped. Does a loop never end?",
    limits.OutOfMemory: "used too much memory, so it was stopped. Does a list grow without end?",
    limits.AskedForInput: "called `input()`. A game never asks: `play` is given the move.",
}


class Fault(Exception):
    """The game broke its promises. `Backticks` in the message mark code."""

    def __init__(self, message: str, cards: Collection[Card] = ()) -> None:
        super().__init__(message)
        self.cards = cards  # those that the message is about
        self.error: BaseException | None = None  # what the game raised, if it crashed

    def lines(self) -> list[str]:
        """The message, and then the usual mistake behind its error, if one is known."""
        error = f"{type(self.error).__name__}: {self.error}"
        advice = [text for key, (_, text) in ERROR_MISTAKES.items() if re.search(key, error)]
        return [*str(self).splitlines(), *advice[:1]]


def from_error(call: str, error: BaseException) -> Fault:
    """The fault of a call that raised this error, or was stopped."""
    if isinstance(error, limits.Stopped):
        return Fault(f"`{call}` {_STOPS[type(error)]}{_last_line(error)}")
    said = f"{type(error).__name__}: {str(error)[:300]}".rstrip(":. ")
    fault = Fault(f"`{call}` raised {said}.{_last_line(error)}")
    fault.error = error
    return fault


def _last_line(error: BaseException) -> str:
    """The student's own line that was running, if there was one."""
    steps = [step for step in walk_tb(error.__traceback__) if not _is_library(step[0])]
    if not steps:
        return ""
    # The first module that we call is the student's. A later one may be a check's stand-in.
    theirs = steps[0][0].f_globals
    frame, number = [step for step in steps if step[0].f_globals is theirs][-1]
    code = frame.f_code
    source = linecache.getline(code.co_filename, number).strip()[:200]
    where = "" if code.co_name.startswith("<") else f" in {code.co_name}"
    return f"\nLine {number}{where}" + (f": `{source}`" if source else ".")


def _is_library(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES
