"""What one run shows: the line at which it went wrong, and the values there. None of it guesses."""

import ast
import difflib
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import Any

from cardlib_tools.diagnosis.errors import failing_place
from cardlib_tools.diagnosis.functions import names_within
from cardlib_tools.diagnosis.watching import (
    UNKNOWN,
    evaluated,
    header,
    listed,
    quoted,
    values_before,
    values_in,
)
from cardlib_tools.display import counted
from cardlib_tools.model.values import Namespace, is_row, same, show
from cardlib_tools.tracing import Event, Trace, statements

_MANY_TURNS = 50
_ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE
_KINDS: dict[type, str] = {
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    dict: "a dictionary",
    str: "text",
    int: "a number",
    float: "a number",
    bool: "`True` or `False`",
}


def of_error(trace: Trace, namespace: Namespace) -> list[str]:
    error = trace.error
    if not error or not (place := failing_place(error, namespace)):
        return []
    frame, statement, node = place
    if isinstance(error, UnboundLocalError) and (told := _of_unset_name(trace, error)):
        return told
    if isinstance(error, NameError):
        return _of_unknown_name(error, frame)
    values = values_in(frame.f_locals)
    for part in ast.walk(statement):
        if isinstance(part, ast.comprehension) and not frame.f_code.co_name.startswith("<"):
            for name in names_within(part.target):
                values.pop(name, None)
    told = _of_values(node or header(statement), values)
    match node:
        case ast.Subscript(row, at) | ast.Call(ast.Attribute(row, "pop"), [at]):
            items, position = evaluated(row, values), evaluated(at, values)
            is_index = isinstance(error, IndexError) and type(position) is int
            if is_index and isinstance(items, list | tuple | str):
                size = counted(len(items), "item")
                told.append(
                    f"It asks for position {position}, but `{ast.unparse(row)}` has {size}."
                )
    if isinstance(error, TypeError | AttributeError):
        told += _of_source(trace.lines(), names_within(node or header(statement)), str(error))
    return told


def unset_name(error: UnboundLocalError) -> str:
    return str(error).partition("'")[2].partition("'")[0]  # Python keeps it nowhere else


def _of_unset_name(trace: Trace, error: UnboundLocalError) -> list[str]:
    """The lines that would have given the variable its first value."""
    name, lines = unset_name(error), trace.lines()
    last = lines[-1]
    others = {number for _, _, number in last.code.co_lines()} - {last.number}
    setting = sorted(
        {
            line.lineno
            for line in statements(last.code).values()
            if isinstance(line, ast.Assign) and line.lineno in others and name in stored_names(line)
        }
    )
    if not setting or any(name in event.before for event in lines):
        return []
    where = " or ".join(f"line {number}" for number in setting)
    return [f"`{name}` gets a value in {where}, but the run had not been through there."]


def _of_unknown_name(error: NameError, frame: FrameType) -> list[str]:
    own = [name for name in frame.f_locals if name.isidentifier()]
    known = {name.lower(): name for name in [*frame.f_builtins, *frame.f_globals, *own]}
    if error.name and not isinstance(error, UnboundLocalError):
        for close in difflib.get_close_matches(error.name.lower(), known, n=1, cutoff=0.9):
            return [f"There is a name that is spelled almost the same: `{known[close]}`."]
    names = ", ".join(f"`{name}`" for name in own)
    return [f"The function's own names that have a value there: {names}."] if names else []


def _of_source(lines: list[Event], names: list[str], complaint: str) -> list[str]:
    """The assignment that gave a variable a new kind of value, or the one that the error names."""
    own = [event for event in lines if event.code is lines[-1].code]
    for name in names:
        changes = [event for event in own if name in event.changed]
        if not changes or not isinstance(changes[-1].statement, ast.Assign):
            continue
        old, new = changes[-1].before.get(name), changes[-1].changed[name]
        if old and type(old.value) is not type(new.value):
            return [f"{quoted(changes[-1])} changed `{name}` from `{old.text}` to `{new.text}`."]
        kind = "builtin_function_or_method" if "built-in" in new.text else type(new.value).__name__
        if f"'{kind}' object" in complaint or f"of type '{kind}'" in complaint:
            return [f"{quoted(changes[-1])} made `{name}` into `{new.text}`."]
    return []


def of_runaway(trace: Trace) -> list[str]:
    """The loop or the call that was still going round when the trace ended."""
    lines = trace.lines()
    if lines[-1].depth > _MANY_TURNS:
        return _of_recursion(trace)
    late = lines[len(lines) // 2 :]
    loops = {e.statement: e for e in late if isinstance(e.statement, ast.While | ast.For)}
    for loop, last in loops.items():
        turns = [event for event in late if event.statement is loop]
        if len(turns) < _MANY_TURNS or any(turn.entered is False for turn in turns):
            continue
        told = [f"{quoted(last)} was still going round after {len(turns):,} turns."]
        if isinstance(loop, ast.While):
            names = names_within(loop.test)
            told += _unchanging(names, turns, "In those turns, `{}` never changes: it stays `{}`.")
        if not told[1:]:
            told += values_there(last)
        return told
    return []


def _of_recursion(trace: Trace) -> list[str]:
    calls = [(i, event) for i, event in enumerate(trace.events) if event.kind == "call"]
    at, last = max(calls, key=lambda call: call[1].depth)
    caller = [e for e in trace.events[:at] if e.kind == "line" and e.depth == last.depth - 1][-1]
    waiting = {event.depth: event for i, event in calls if i <= at and event.code is last.code}
    deep = [event for depth, event in waiting.items() if depth > last.depth // 2]
    told = [f"{quoted(caller)} was still making new calls, {last.depth} deep."]
    stays = _unchanging(
        list(last.before), deep, "In the deeper calls, `{}` never changes: it stays `{}`."
    )
    given = ", ".join(f"`{name} = {variable.text}`" for name, variable in last.before.items())
    if given and len(stays) < len(last.before):
        told.append(f"The last call was given {given}.")
    return told + stays


def _unchanging(names: list[str], events: list[Event], sentence: str) -> list[str]:
    told = []
    for name in dict.fromkeys(names):
        values = [values_before(event).get(name, UNKNOWN) for event in events]
        if values[0] is not UNKNOWN and all(value == values[0] for value in values):
            told.append(sentence.format(name, show(values[0])))
    return told


def of_kind(got: Any, wanted: Any) -> list[str]:
    yours, right = _KINDS.get(type(got)), _KINDS.get(type(wanted))
    will_do = is_row(got) and (is_row(wanted) or isinstance(wanted, set))
    if type(wanted) is bool and type(got) is int and got in (0, 1):
        return []  # these count as False and True
    if yours and right and yours != right and not will_do:
        return [f"Yours is {yours}, but it should be {right}."]
    return []


def of_changed_input(trace: Trace) -> list[str]:
    given = trace.events[0].before
    for event in trace.lines():
        rebinds = isinstance(event.statement, ast.Assign | ast.For)
        for name in given if event.depth == 0 else ():
            if name in event.changed:
                if rebinds and name in stored_names(event.statement):
                    return []
                return [f"{quoted(event)} makes `{name}` into `{event.changed[name].text}`."]
    return []


def stored_names(statement: Any) -> set[str]:
    targets = getattr(statement, "targets", None) or [statement.target]
    return {name for target in targets for name in names_within(target, ast.Store)}


def of_result(trace: Trace, wanted: Any) -> list[str]:
    """Where a wrong result came from, and the test that sent the run there."""
    lines = own_lines(trace)
    last = lines[-1]
    if spoiled := spoiling(trace, wanted):
        at, sentence = spoiled
        return [sentence, *_deciding(lines[:at])]
    if not isinstance(last.statement, ast.Return) or not last.statement.value:
        return []
    at = _source_of_result(lines)
    told = [f"{quoted(lines[at])} gave that result.", *values_there(lines[at])]
    if any(isinstance(node, ast.IfExp) for node in ast.walk(lines[at].statement)):
        return told  # the line holds its own test
    return told + (of_tie(trace) or _deciding(lines[:at]))


def _source_of_result(lines: list[Event]) -> int:
    """`return best` says less than the line in a loop or a branch that last set `best`."""
    ending = lines[-1].statement
    name = getattr(ending.value, "id", None)
    changes = [at for at, event in enumerate(lines) if name in event.changed]
    last = lines[changes[-1]].statement if changes else None
    if isinstance(last, ast.Assign) and last.col_offset > ending.col_offset:
        return changes[-1]
    return len(lines) - 1


def own_lines(trace: Trace) -> list[Event]:
    """Those of the answer's outermost call."""
    return [event for event in trace.lines() if event.depth == 0]


def of_tie(trace: Trace) -> list[str]:
    """A test that asked which of two variable values is greater, when they were equal."""
    for event in reversed(own_lines(trace)):
        if not isinstance(event.statement, ast.If) or event.entered is None:
            continue
        for sides in _ordered_pairs(event.statement.test):
            one, two = (evaluated(side, values_before(event)) for side in sides)
            if one is not UNKNOWN and one == two:
                left, right = map(ast.unparse, sides)
                outcome = "true" if event.entered else "false"
                tie = f"`{left}` and `{right}` were both `{show(one)}`"
                return [f"{quoted(event)} was {outcome} when {tie}."]
    return []


def _ordered_pairs(test: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in ast.walk(test):
        if not isinstance(node, ast.Compare):
            continue
        for op, sides in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            is_fixed = any(isinstance(side, ast.Constant) for side in sides)
            if isinstance(op, _ORDERINGS) and not is_fixed:
                yield sides


def values_there(event: Event) -> list[str]:
    return _of_values(header(event.statement), values_before(event))


def _of_values(node: ast.AST, values: dict[str, Any]) -> list[str]:
    there = listed(node, values)
    return [f"The values there: {there}."] if there else []


def _deciding(earlier: list[Event]) -> list[str]:
    choices = [event for event in earlier if event.entered is not None]
    if not choices:
        return []
    last, told = choices[-1], []
    if not isinstance(last.statement, ast.If) and not last.entered:
        turns = sum(bool(e.entered) for e in choices if e.statement is last.statement)
        if not turns:
            return [f"{quoted(last)} ended before its first turn.", *values_there(last)]
        told = [f"{quoted(last)} had ended, after {counted(turns, 'turn')} in all."]
    if tests := [event for event in choices if isinstance(event.statement, ast.If)]:
        outcome = "true" if tests[-1].entered else "false"
        told.append(f"{quoted(tests[-1])} was the last test before that, and it was {outcome}.")
        told += values_there(tests[-1])
    return told


def spoiling(trace: Trace, wanted: Any) -> tuple[int, str] | None:
    """If a list only grows, or only shrinks, one line spoils it for good."""
    lines = own_lines(trace)
    match lines[-1].statement:
        case ast.Return(ast.Name(name) | ast.Call(ast.Name("list" | "tuple"), [ast.Name(name)])):
            pass
        case _:
            return None
    history = [(i, e.changed[name].value) for i, e in enumerate(lines) if name in e.changed]
    if name in lines[0].before:
        history.insert(0, (-1, lines[0].before[name].value))
    if not is_row(wanted) or len(history) < 2 or not all(is_row(value) for _, value in history):
        return None
    moves = [(at, old, new) for (_, old), (at, new) in pairwise(history)]
    for verb, leads_to in [("adding", is_within), ("removing", _holds)]:
        if not all(leads_to(old, new) for _, old, new in moves):
            continue
        for at, old, new in moves:
            if leads_to(old, wanted) and not leads_to(new, wanted):
                change = f"{quoted(lines[at])} makes `{name}` into `{show(new)}`."
                return at, f"{change} From then on, {verb} items cannot make it right."
    return None


def _holds(whole: Any, part: Any) -> bool:
    return is_within(part, whole)


def is_within(part: Any, whole: Any) -> bool:
    """Does the whole hold these items, in this order?"""
    rest: Iterator[Any] = iter(whole)
    return all(any(same(item, other) for other in rest) for item in part)
