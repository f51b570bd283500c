"""Telling an answer that is missing, renamed or untouched from one that is worth checking."""

import difflib
import dis
import hashlib
import inspect
import linecache
import re
from collections.abc import Callable, Collection
from types import FunctionType
from typing import Any

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.model.mistakes import NO_ID, RENAMED
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import FAILED, NOT_STARTED, Verdict

_RUN_IT = "If you have written your answer, run its cell (Shift+Enter) and then this one."


def why_not_check(
    exercise: Exercise, namespace: Namespace, names: Collection[str]
) -> Verdict | None:
    """A verdict if there is nothing to check. `names` are those of the notebook's answers."""
    name = exercise.name
    if name in namespace and not _is_blank(namespace[name], namespace):
        return None
    if similar := _similar_name(name, namespace, names):
        return renamed(exercise, similar)
    if name not in namespace:
        message = f"Nothing is called `{name}` yet. Run the answer cell first, and keep that name."
        return Verdict(exercise.id, NOT_STARTED, message)
    return Verdict(exercise.id, NOT_STARTED, f"`{name}` is still blank. {_RUN_IT}")


def renamed(exercise: Exercise, found: str) -> Verdict:
    told = f"The check looks for `{exercise.name}`, but your answer seems to be called `{found}`."
    return Verdict(exercise.id, FAILED, told, RENAMED)


def without_id(exercise: Exercise) -> Verdict:
    return Verdict(exercise.id, FAILED, "This question is dealt to each student.", NO_ID)


def untouched(exercise: Exercise, failure: str) -> Verdict:
    told = f"`{exercise.name}` is still the code that you were given. {_RUN_IT}\n{failure}"
    return Verdict(exercise.id, NOT_STARTED, told)


def is_starter(answer: object, exercise: Exercise, fingerprint: str | None) -> bool:
    """Is the answer's cell as it was handed out, or its function the one that starter= names?"""
    try:
        function: Any = first_function(answer)
        cell = "".join(linecache.getlines(function.__code__.co_filename))
        if cell and _fingerprint(cell) in map(_fingerprint, exercise.starters):
            return True
        return bool(fingerprint) and _fingerprint(inspect.getsource(function)) == fingerprint
    except (OSError, SyntaxError, TypeError, AttributeError):
        return False


def first_function(answer: Any) -> FunctionType | None:
    """The answer if it is a function, or else the first method of its class."""
    members = vars(answer).values() if isinstance(answer, type) else [answer]
    found = (inspect.unwrap(member) for member in members if callable(member))
    return next((function for function in found if isinstance(function, FunctionType)), None)


def _fingerprint(source: str) -> str:
    """A short hash of some code, without its comments and empty lines."""
    lines = [line.rstrip() for line in re.sub(r"#.*", "", source).splitlines() if line.strip()]
    return hashlib.sha256("\n".join(lines).encode("utf-8", "replace")).hexdigest()[:8]


def _is_blank(value: object, namespace: Namespace) -> bool:
    """Is it `...`, or a function, class, list or dict that holds nothing but `...`?"""
    if isinstance(value, FunctionType):
        # Bytecode changes with each Python, so it is compared with that of known blanks.
        return _steps(value) <= {("NOP", ""), *_steps(lambda: None), *_steps(lambda: ...)}
    if isinstance(value, type):
        members = [v for k, v in vars(value).items() if k[:2] != "__" or _is_theirs(v, namespace)]
        only_inherits = not members and value.__bases__ != (object,)
        return not only_inherits and all(_is_blank(member, namespace) for member in members)
    if isinstance(value, list | tuple | dict) and value:
        return all(item is ... for item in (value.values() if isinstance(value, dict) else value))
    return value is ...


def _steps(function: Callable[..., object]) -> set[tuple[str, str]]:
    return {(step.opname, step.argrepr) for step in dis.get_instructions(function)}


def _is_theirs(value: object, namespace: Namespace) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is namespace


def _similar_name(name: str, namespace: Namespace, names: Collection[str]) -> str:
    written = {
        key.lower(): key
        for key, value in namespace.items()
        if key not in names and key != name and not key.startswith("_")
        if _is_theirs(value, namespace) or type(value).__name__ in ("int", "float", "Fraction")
        if not _is_blank(value, namespace)
    }
    # Beside a blank answer, a similar name is more often a helper, so it must be very close.
    cutoff = 0.9 if name in namespace else 0.8
    close = difflib.get_close_matches(name.lower(), written, n=1, cutoff=cutoff)
    return written[close[0]] if close else ""
