"""Turning an exception into words, with the student's lines and none of ours."""

import linecache
import re
import traceback

from cardlib import _limits
from cardlib.course._diagnosis.causes import usual_cause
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
_PARAMETERS = re.compile(r"positional argument|unexpected keyword|keyword-only argument")


def explain(error: BaseException, namespace: Namespace, printed: bool = False) -> Wrong:
    """Why a check failed, as far as this one failure shows."""
    if isinstance(error, Wrong):
        return error
    case, text = vars(error).get("case"), _text(error)
    subject, kind = case or f"`{ANSWER}`", type(error).__name__
    if students_lines(error, namespace) or type(error) in _STOPS:
        what, mistake = trouble(error, namespace)
        guesses = [f"The code raises {kind}."]
        # A repair would not say more than that a name is unknown, or that the code was stopped.
        vague = type(error) not in (*_STOPS, NameError)
        return Wrong(f"{subject} {what}", mistake, vague=vague, case=case, guesses=guesses)
    if isinstance(error, TypeError) and _PARAMETERS.search(text):
        advice = "The parameters were changed. Keep the `def` line that the question gives."
        return Wrong(f"{subject} could not be called: {text}", Mistake("parameters", advice))
    if isinstance(error, AssertionError) or not isinstance(error, Exception):
        wrong = Wrong(text or "A check failed.")
    else:
        told = f"{subject} gave something that the check could not use: {kind}: {text}"
        advice = "The result is not the kind of value that the question asks for."
        wrong = Wrong(told, Mistake("kind", advice), vague=True)
    if re.search(r"assert None\b|NoneType", text):
        wrong.mistake, wrong.vague = (
            mistakes.PRINTS if printed else mistakes.RETURNS_NONE,
            not printed,
        )
    return wrong


def trouble(error: BaseException, namespace: Namespace) -> Trouble:
    """The end of a sentence about some code that raised this, and the usual cause."""
    if type(error) in _STOPS:  # the line at which a loop is stopped differs from run to run
        return _STOPS[type(error)]
    kind, text = type(error).__name__, _text(error)
    if isinstance(error, SyntaxError):
        line = f": `{error.text.strip()[:200]}`" if error.text else ""
        what = f"has a{'n' * (kind[0] == 'I')} {kind} ({error.msg}) in line {error.lineno}{line}"
        return Trouble(what, usual_cause(kind, error.msg))
    what = f"stopped with {kind}{': ' + text if text else '.'}{students_lines(error, namespace)}"
    return Trouble(what, usual_cause(kind, text))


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
