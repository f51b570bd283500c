"""Marking a test, and failing it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from textwrap import dedent
from typing import Any, NoReturn

from cardlib_tools import patching
from cardlib_tools.judge.checks import mark
from cardlib_tools.model.failure import CheckFailed, Failure
from cardlib_tools.model.verdict import Mistake


def exercise(
    id: str = "",
    /,
    *,
    points: float | None = None,
    name: str | None = None,
    forbid: Sequence[str] = (),
    starter: str | None = None,
    slow: float | None = None,
    hidden: bool = False,
    deal: Callable[[Random], object] | None = None,
) -> Any:
    """Mark a test as a check of this exercise. Later tests of it need only the id.

    In a quiz's source, leave out the id: a test belongs to the question that it is under.

    name:    what the answer is called in the notebook, if not the id
    forbid:  dotted names of the functions that the answer may not call
    starter: the fingerprint of a repair's given code, if that is not in the blank notebook
    slow:    multiplies the time limit
    hidden:  there are more checks in exercises/hidden/, and grading needs them
    deal:    makes a student's own variant from an rng; tests get that as `dealt`
    """
    forbid = [forbid] if isinstance(forbid, str) else forbid
    options = {"points": points, "name": name, "forbid": forbid, "starter": starter, "slow": slow}
    return mark(id, {key: value for key, value in (options | {"deal": deal}).items() if value})


def written_answer(
    id: str,
    /,
    *,
    points: float | None = None,
    rubric: Mapping[str, float] | None = None,
    code: bool = False,
) -> None:
    """Declare an answer that a person marks. The call is read from the file, and does nothing.

    With `code`, the answer is a code cell, and the marker sees its saved output too.
    """


def function_from(source: str) -> Callable[..., Any]:
    """The one function that this text defines. Dealt to a student, it is shown as its code."""
    source = dedent(source).strip() + "\n"
    file = f"dealt {hash(source):x}"
    patching.remember_source(file, source)
    names: dict[str, Any] = {"__name__": "dealt"}
    exec(compile(source, file, "exec"), names)
    functions: list[Callable[..., Any]] = list(filter(callable, names.values()))
    return functions[-1]


def fail(message: str, mistake: str = "", *, credit: float = 0) -> NoReturn:
    """End the check. The message is about this case; the mistake is a fixed sentence."""
    named = Mistake.of(mistake) if mistake else None
    raise CheckFailed(Failure(message, named, max(0, min(credit, 0.99))))
