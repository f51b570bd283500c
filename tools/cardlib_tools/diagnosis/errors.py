"""Turning an exception into a message that quotes only the student's lines."""

import ast
import linecache
import re
import traceback
from dataclasses import replace
from itertools import islice
from types import FrameType
from typing import Any

from cardlib_tools import limits
from cardlib_tools.diagnosis.error_mistakes import usual_mistake
from cardlib_tools.model import mistakes, stops
from cardlib_tools.model.failure import ANSWER, CallResult, CheckFailed, Failure
from cardlib_tools.model.stops import StopReason
from cardlib_tools.model.values import Namespace, show
from cardlib_tools.model.verdict import Mistake

_STOPS: dict[type[BaseException], StopReason] = {
    limits.OutOfTime: stops.OUT_OF_TIME,
    limits.OutOfMemory: stops.OUT_OF_MEMORY,
    MemoryError: stops.OUT_OF_MEMORY,
    limits.TooMuchOutput: stops.TOO_MUCH_OUTPUT,
    limits.AskedForInput: stops.ASKED_FOR_INPUT,
}
_PARAMETERS = re.compile(r"positional argument|unexpected keyword|keyword-only argument")
_CHANGED_PARAMETERS = Mistake(
    "parameters", "The parameters were changed. Keep the `def` line that the question gives."
)
_NOT_IN_SET = Mistake("not-in-set", "`remove` is asked for an item that the set does not have.")
_LOOP_OVER_NUMBER = Mistake(
    "loop-over-number", "`len` gives one number, but a `for` loop needs a list or a `range`."
)
_ADDS_ITEM = Mistake(
    "adds-item", "`+=` on a list needs another list on its right, but this is a single item."
)
_EMOJI_SELECTOR = "\N{VARIATION SELECTOR-16}"


class ComparedNone(AssertionError):
    """A check's own `assert` failed, with None on its left."""


def explain(
    error: BaseException, namespace: Namespace, call: CallResult | None, printed: bool = False
) -> Failure:
    """Turn a check's error into a Failure. `call` is the check's last call of the answer."""
    if isinstance(error, CheckFailed):
        failure = error.failure
        if call and _gave_emoji(failure, call):
            return replace(failure, mistake=mistakes.EMOJI, vague=False)
        return failure
    if call and call.error is not error:
        call = None
    subject = str(call.case) if call else f"`{ANSWER}`"
    kind, text = type(error).__name__, _error_text(error)
    if _student_traceback(error, namespace) or type(error) in _STOPS:
        reason = stop_reason(error, namespace)
        # A repair would not say more than that a name is unknown, or that the code was stopped.
        vague = type(error) not in (*_STOPS, NameError)
        candidates = (f"The code raises {kind}.",)
        message = reason.describe(subject)
        return Failure(message, reason.mistake, vague=vague, call=call, candidates=candidates)
    if isinstance(error, TypeError) and _PARAMETERS.search(text):
        return Failure(f"{subject} could not be called: {text}", _CHANGED_PARAMETERS)
    is_assertion = isinstance(error, AssertionError) or not isinstance(error, Exception)
    if is_assertion:
        message = text or "A check failed."
    else:
        message = f"{subject} gave something that the check could not use: {kind}: {text}"
    if isinstance(error, ComparedNone) or (not is_assertion and "NoneType" in text):
        return nothing_returned(message, call, printed)
    if is_assertion:
        return Failure(message, call=call)
    return Failure(message, mistakes.OTHER_KIND, vague=True, call=call)


def _gave_emoji(failure: Failure, call: CallResult) -> bool:
    """Return whether the result has an emoji selector that the input and right result lack."""
    expected = f"{call.case} {show(failure.wanted)}"
    return (
        _EMOJI_SELECTOR in failure.message
        and _EMOJI_SELECTOR in show(call.value)
        and _EMOJI_SELECTOR not in expected
    )


def nothing_returned(message: str, call: CallResult | None, printed: bool) -> Failure:
    if printed:
        return Failure(message, mistakes.PRINTS, call=call)
    return Failure(message, mistakes.RETURNS_NONE, vague=True, call=call)


def stop_reason(error: BaseException, namespace: Namespace) -> StopReason:
    if type(error) in _STOPS:  # the line at which a loop is stopped differs from run to run
        return _STOPS[type(error)]
    kind, text = type(error).__name__, _error_text(error)
    if isinstance(error, SyntaxError):
        source = f": `{error.text.strip()[:200]}`" if error.text else ""
        facts = {"text": error.msg, "number": str(error.lineno), "source": source}
        id = "indentation" if isinstance(error, IndentationError) else "syntax"
        return StopReason(id, usual_mistake(kind, error.msg), facts)
    facts = {"kind": kind, "text": text, "lines": _student_traceback(error, namespace)}
    mistake = _mistake_from_failing_code(error, text, namespace) or usual_mistake(kind, text)
    return StopReason("error" if text else "bare-error", mistake, facts)


def _mistake_from_failing_code(
    error: BaseException, text: str, namespace: Namespace
) -> Mistake | None:
    """Return the mistake for an ambiguous error message, judged by the code that raised it."""
    is_number = text == "'int' object is not iterable"
    if not isinstance(error, KeyError | TypeError):
        return None
    match failing_place(error, namespace):
        case _, _, ast.Call(ast.Attribute(attr="remove")) if isinstance(error, KeyError):
            return _NOT_IN_SET
        case _, ast.Expr(ast.Call(ast.Attribute(attr="on_click"), [given])), ast.Call() as call:
            return mistakes.CALLBACK_CALLED if call is given and not call.args else None
        case _, ast.For(iter=ast.Call(ast.Name("len"))), _ if is_number:
            return _LOOP_OVER_NUMBER
        case _, ast.AugAssign(value=ast.Name() | ast.Subscript()), _ if is_number:
            return _ADDS_ITEM
    return None


def failing_place(error: BaseException, namespace: Namespace) -> tuple[FrameType, Any, Any] | None:
    """Return the student's last frame, its statement, and the expression that raised, if known."""
    from cardlib_tools.tracing import statements

    last, entry = None, error.__traceback__
    while entry:
        if entry.tb_frame.f_globals is namespace:
            last = entry
        entry = entry.tb_next
    if not last or not (statement := statements(last.tb_frame.f_code).get(last.tb_lineno)):
        return None
    span = next(islice(last.tb_frame.f_code.co_positions(), last.tb_lasti // 2, None), None)
    for node in ast.walk(statement):
        if isinstance(node, ast.expr) and span == _span(node):
            return last.tb_frame, statement, node
    return last.tb_frame, statement, None


def _span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def _student_traceback(error: BaseException, namespace: Namespace) -> str:
    """Return the last three lines of the traceback that are in the notebook."""
    lines = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            code = frame.f_code
            where = "" if code.co_name.startswith("<") else f" in {code.co_name}"
            source = linecache.getline(code.co_filename, number or 0).strip()[:200]
            lines.append(f"\nLine {number}{where}: `{source}`")
    return "".join(list(dict.fromkeys(lines))[-3:])


def _error_text(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:
        return ""
    return re.sub(r" at 0x\w+(?=>)", "", text if len(text) <= 600 else text[:600] + " …")
