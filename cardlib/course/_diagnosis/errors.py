"""Turning an exception into words, with the student's lines and none of ours."""

import linecache
import re
import traceback

from cardlib import _limits
from cardlib.course._model import mistakes
from cardlib.course._model.failure import ANSWER, Wrong
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import Mistake, Trouble

_STOPS: dict[type[BaseException], Trouble] = {
    _limits.OutOfTime: mistakes.OUT_OF_TIME,
    _limits.OutOfMemory: mistakes.OUT_OF_MEMORY,
    MemoryError: mistakes.OUT_OF_MEMORY,
    _limits.TooMuchOutput: Trouble("printed too much output, so it was stopped.", mistakes.ENDLESS),
    _limits.AskedForInput: Trouble(
        "called `input()`, and nobody is there to type.",
        Mistake("input", "The code calls `input()`. Use the function's parameters instead."),
    ),
}
_USUAL_CAUSES: list[tuple[type[BaseException], str, str, str]] = [
    (UnboundLocalError, "", "unset", "A variable is used before it has a value."),
    (NameError, "", *mistakes.UNDEFINED),
    (
        IndexError,
        "",
        "index",
        "A position is past the end. A list of n items has positions 0 to n - 1.",
    ),
    (KeyError, "", "key", "A dictionary is asked for a key that it does not have."),
    (RecursionError, "", "recursion", "The function calls itself without end."),
    (ZeroDivisionError, "", "by-zero", "Something is divided by zero."),
    (SystemExit, "", "exit", "The code calls `exit()`. Use `return` to leave a function."),
    (
        ValueError,
        "empty range",
        "no-range",
        "A random number is asked for from a range with nothing in it.",
    ),
    (
        TypeError,
        "unhashable",
        "unhashable",
        "A list cannot be a key, or go in a set. Turn it into a tuple.",
    ),
    (
        ValueError,
        "truth value",
        "array",
        "An array is used as one True or False. Join tests with `&`.",
    ),
    (
        AttributeError,
        "'Hand' object",
        "hand",
        "A `Hand` is a tuple. To change it, make `list(hand)`.",
    ),
    (
        Exception,
        "NoneType",
        "none",
        "A value is `None`. Was it the result of a function with no `return`?",
    ),
    (Exception, "ellipsis", *mistakes.LEFT_BLANK),
]
_PARAMETERS = re.compile(r"positional argument|unexpected keyword|keyword-only argument")


def explain(error: BaseException, namespace: Namespace, printed: bool) -> Wrong:
    """Why a check failed."""
    if isinstance(error, Wrong):
        return error
    subject, text = getattr(error, "case", f"`{ANSWER}`"), _text(error)
    if students_lines(error, namespace) or type(error) in _STOPS:
        what, mistake = trouble(error, namespace)
        return Wrong(f"{subject} {what}", mistake)
    if isinstance(error, TypeError) and _PARAMETERS.search(text):
        advice = "The parameters were changed. Keep the `def` line that the question gives."
        return Wrong(f"{subject} could not be called: {text}", Mistake("parameters", advice))
    mistake = None
    if re.search(r"assert None\b|NoneType", text):
        mistake = mistakes.PRINTS if printed else mistakes.RETURNS_NONE
    if isinstance(error, AssertionError) or not isinstance(error, Exception):
        return Wrong(text or "A check failed.", mistake)
    return Wrong(
        f"{subject} gave something that the check could not use: {type(error).__name__}: {text}",
        mistake
        or Mistake("kind", "The result is not the kind of value that the question asks for."),
    )


def trouble(error: BaseException, namespace: Namespace) -> Trouble:
    """The end of a sentence about some code that raised this, and the usual cause."""
    if type(error) in _STOPS:  # the line at which a loop is stopped differs from run to run
        return _STOPS[type(error)]
    name, text = type(error).__name__, _text(error)
    if isinstance(error, SyntaxError):
        line = f": `{error.text.strip()[:200]}`" if error.text else ""
        cause = Mistake("syntax", "The cell has a syntax error, so none of it runs.")
        return Trouble(f"has a {name} ({error.msg}) in line {error.lineno}{line}", cause)
    causes = (row[2:] for row in _USUAL_CAUSES if isinstance(error, row[0]) and row[1] in text)
    what = f"stopped with {name}{': ' + text if text else '.'}{students_lines(error, namespace)}"
    return Trouble(what, Mistake(*next(causes, (name, f"The code raises {name}."))))


def students_lines(error: BaseException, namespace: Namespace) -> str:
    """The last few lines of the traceback that are in the notebook."""
    lines = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            code = frame.f_code
            where = "" if code.co_name.startswith("<") else f" in {code.co_name}"
            source = linecache.getline(code.co_filename, number or 0).strip()[:200]
            lines.append(f"\nLine {number}{where}: `{source}`")
    return "".join(list(dict.fromkeys(lines))[-3:])


def _text(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        return ""
    return re.sub(r" at 0x\w+(?=>)", "", text if len(text) <= 600 else text[:600] + " …")
