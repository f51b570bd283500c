"""Running a failing case again under a trace, and reading values out of that run."""

import ast
import builtins
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any

from cardlib_tools import tracing
from cardlib_tools.diagnosis.functions import names_within
from cardlib_tools.host import IMMUTABLE
from cardlib_tools.limits import Stopped
from cardlib_tools.model.failure import CallResult, Case
from cardlib_tools.model.values import Namespace, copied, plain, show
from cardlib_tools.tracing import Event, TooLong, Trace, Variable, Variables

UNKNOWN: Any = object()  # stands for a value that could have changed since it was seen
_MOST_LINES = 4000
_MOST_ITEMS = 20_000
_MOST_VALUES = 4
_PURE_FUNCTIONS = {name: getattr(builtins, name) for name in ("len", "min", "max", "abs")}
_PURE_NODES = (
    *(ast.Name, ast.Constant, ast.Subscript, ast.Slice, ast.Tuple, ast.List, ast.Attribute),
    *(ast.BinOp, ast.UnaryOp, ast.Add, ast.Sub, ast.FloorDiv, ast.Mod, ast.USub),
    *(ast.Load, ast.Store),
)


def trace_call(call: CallResult, namespace: Namespace) -> Trace | None:
    """Run a call again and return its trace, or None if it ends differently this time."""
    trace = run_again(call.case, namespace, _MOST_LINES, _read_variable)
    if not trace.lines():
        return None
    if isinstance(trace.error, TooLong):
        return trace
    if isinstance(call.error, Stopped) or type(trace.error) is not type(call.error):
        return None
    if trace.error:
        return trace
    is_random = any(isinstance(argument, Random) for argument in call.case.arguments)
    return trace if not is_random and show(trace.value) == show(call.value) else None


def run_again(case: Case, namespace: Namespace, max_lines: int, look: tracing.Look | None) -> Trace:
    copies = [copied(argument) for argument in case.arguments]
    return tracing.record(lambda: plain(case.answer(*copies)), namespace, max_lines, look)


def _read_variable(value: Any, before: Variable | None) -> Variable:
    if before and before.value is value:
        return before
    if type(value) in (list, tuple, str, set, dict) and len(value) > _MOST_ITEMS:
        raise TooLong
    try:
        if before and _is_unchanged(before.value, value):
            return before
        return Variable(show(value), _copy_value(value))
    except Exception:  # such as an object that is still being built
        return Variable(type(value).__name__, UNKNOWN)


def _is_unchanged(old: Any, new: Any) -> bool:
    """Compare two containers. This runs after every line, so it avoids the slower `show`."""
    if type(old) is not type(new) or type(old) not in (list, tuple, dict):
        return False
    if isinstance(old, dict):
        old, new = [*old, *old.values()], [*new, *new.values()]
    return list(map(type, old)) == list(map(type, new)) and bool(old == new)  # 1.0 is not 1


def _copy_value(value: Any) -> Any:
    kind = type(value)
    if kind in IMMUTABLE or kind is range:
        return value
    if kind in (list, tuple, set, dict):
        parts = [_copy_value(part) for part in (value.items() if kind is dict else value)]
        if not any(part is UNKNOWN for part in parts):
            return kind(parts)
    return UNKNOWN


def values_before(event: Event) -> dict[str, Any]:
    return values_of(event.before)


def values_of(variables: Variables) -> dict[str, Any]:
    return {name: variable.value for name, variable in variables.items()}


def read_variables(names: Mapping[str, Any]) -> Variables:
    variables = {}
    for name, value in names.items():
        with suppress(TooLong):
            variables[name] = _read_variable(value, None)
    return variables


def evaluate(node: Any, values: Mapping[str, Any]) -> Any:
    """Return an expression's value, or UNKNOWN if that could run the student's code."""
    known = _PURE_FUNCTIONS | dict(values)
    if any(known.get(name, UNKNOWN) is UNKNOWN for name in names_within(node)):
        return UNKNOWN
    for part in ast.walk(node):
        if isinstance(part, ast.Call):
            is_count = getattr(part.func, "attr", "") in ("count", "index")
            name = getattr(part.func, "id", "")
            if not (is_count or (name in _PURE_FUNCTIONS and name not in values)):
                return UNKNOWN
        elif not isinstance(part, _PURE_NODES):
            return UNKNOWN
    try:
        return eval(ast.unparse(node), {"__builtins__": {}}, known)
    except Exception:
        return UNKNOWN


def format_values(node: Any, variables: Variables) -> str:
    """List the parts of an expression with their values, as in "`i = 3`, `row[i] = 7`"."""
    values = values_of(variables)
    found: dict[str, str] = {}

    def visit(part: Any) -> None:
        if isinstance(part, ast.Lambda | ast.Constant) or hasattr(part, "generators"):
            return  # these have their own scope, or no names
        if isinstance(part, ast.Name | ast.Subscript | ast.Attribute | ast.Call):
            value = evaluate(part, values)
            if value is not UNKNOWN and not callable(value):
                found[ast.unparse(part)] = show(value)
                if isinstance(part, ast.Subscript):
                    visit(part.slice)
                return
        if isinstance(part, ast.Name) and part.id in variables:
            text = variables[part.id].text  # a value that was not copied, such as a Counter
            if not text.isidentifier() and not text.startswith("<"):  # those tell nothing
                found[part.id] = text
        for child in ast.iter_child_nodes(part):
            visit(child)

    visit(node)
    return ", ".join(f"`{code} = {text}`" for code, text in list(found.items())[:_MOST_VALUES])


def header_expression(statement: Any) -> Any:
    """Return the part of a statement that its first line evaluates, such as an `if`'s test."""
    if isinstance(statement, ast.If | ast.While):
        return statement.test
    if isinstance(statement, ast.For):
        return statement.iter
    if isinstance(statement, ast.Assign):
        return statement.value
    return ast.Pass() if not statement or hasattr(statement, "body") else statement


def quote_line(event: Event) -> str:
    return f"Line {event.number}: `{event.source[:200]}`"
