"""Finding what the inputs on which an answer fails have in common."""

import dis
import inspect
from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from cardlib_tools.diagnosis.survey import Observation, Survey
from cardlib_tools.model.values import is_row, show

_ENOUGH_CASES = 2  # passing, and failing; an edge case needs only one failure


class InputKind(NamedTuple):
    clause: str  # completes "it fails only when …"
    is_edge: bool = False


def only_failing_kind(survey: Survey) -> InputKind | None:
    cases = [case for case in survey.cases if case.call.case.answer is survey.answer]
    failing = [case for case in cases if case.error]
    if not failing or len(cases) - len(failing) < _ENOUGH_CASES:
        return None
    names = _parameters(survey.answer)
    shared = list(_input_kinds(failing[0], names))
    for case in cases:
        if shared:
            kinds = set(_input_kinds(case, names))
            shared = [kind for kind in shared if (kind in kinds) == bool(case.error)]
    has_enough = len({str(case.call.case) for case in failing[:20]}) >= _ENOUGH_CASES
    return next((kind for kind in shared if kind.is_edge or has_enough), None)


def ignored_parameter(survey: Survey) -> str | None:
    """Return a parameter that is never read, though changing only it makes a case fail."""
    if not inspect.isfunction(survey.answer) or hasattr(survey.answer, "__wrapped__"):
        return None
    code = survey.answer.__code__
    used = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "FAST" in step.opname:
            used.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    cases = [case for case in survey.cases if case.call.case.answer is survey.answer]
    for index, name in enumerate(code.co_varnames[: code.co_argcount]):
        if name not in used:
            passing = {_case_without_argument(index, case) for case in cases if not case.error}
            if any(_case_without_argument(index, case) in passing for case in cases if case.error):
                return name
    return None


def _case_without_argument(index: int, case: Observation) -> tuple[str, ...]:
    """Return the other arguments and the result, as text."""
    arguments = case.call.case.arguments
    return tuple(map(show, [*arguments[:index], *arguments[index + 1 :], case.call.value]))


def _parameters(answer: Any) -> list[str]:
    try:
        return list(inspect.signature(answer).parameters)
    except (TypeError, ValueError):
        return []


def _input_kinds(case: Observation, names: list[str]) -> Iterator[InputKind]:
    given = dict(zip(names, case.call.case.arguments, strict=False))
    rows = {name: list(value) for name, value in given.items() if is_row(value)}
    for name, value in given.items():
        subject = "the list" if type(value) is list and len(given) == 1 else f"`{name}`"
        if rows.get(name) == [] or (type(value) is str and not value):
            yield InputKind(f"{subject} is empty", is_edge=True)
        elif type(value) is int and value == 0:
            yield InputKind(f"`{name}` is 0", is_edge=True)
        elif type(value) is int and value < 0:
            yield InputKind(f"`{name}` is negative")
        elif row := rows.get(name):
            if len(row) == 1:
                yield InputKind(f"{subject} has one item")
            elif len(set(map(repr, row))) < len(row):
                yield InputKind(f"{subject} holds some item more than once")
    for name, other in permutations(given, 2):
        value, row = given[name], rows.get(other)
        if not row or type(value) not in (int, str):
            continue
        if all(type(item) is type(value) for item in row):
            if value in row:
                yield InputKind(f"`{name}` is equal to an item of `{other}`")
            elif value > max(row):
                yield InputKind(f"`{name}` is greater than every item of `{other}`")
            elif value < min(row):
                yield InputKind(f"`{name}` is less than every item of `{other}`")
        elif all(map(is_row, row)) and not any(value in item for item in row):
            yield InputKind(f"`{name}` is nowhere in `{other}`", is_edge=True)
