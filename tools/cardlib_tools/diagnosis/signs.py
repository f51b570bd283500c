"""Mistakes that a failing run shows by itself, so they are named even if there are others too."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from cardlib_tools.diagnosis.evidence import (
    is_within,
    of_tie,
    own_lines,
    spoiling,
    stored_names,
    unset_name,
    values_there,
)
from cardlib_tools.diagnosis.functions import names_within
from cardlib_tools.diagnosis.watching import (
    evaluated,
    header,
    listed,
    quoted,
    values_before,
)
from cardlib_tools.model import mistakes
from cardlib_tools.model.values import is_row, same, show
from cardlib_tools.model.verdict import Mistake
from cardlib_tools.tracing import Event, Trace, statements

_IN_PLACE = {"sort", "reverse", "append", "extend", "insert", "remove", "clear"}
_FALLS_OFF = Mistake(
    "returns-none",
    "The function returns `None`, as it gets past this line to its end and meets no `return`. "
    "Every way through it must end in `return something`.",
)
_LIST_OR_TUPLE = Mistake(
    "list-or-tuple",
    "This test compares a list with a tuple. They are never equal, even with the same items.",
)
_NEVER_TRUE = Mistake(
    "never-true", "This test was false every time, in every case tried, so its block never ran."
)
_NO_TURNS = Mistake("no-turns", "This loop did not run even once, in any case tried.")
_ONE_TURN = Mistake(
    "one-turn",
    "This loop never got to a second turn, in any case tried: the function returns in the first.",
)
_OVERWRITES = Mistake(
    "overwrites-input", "This line replaces what the function was given, before anything reads it."
)
_SHRINKS = Mistake(
    "shrinks-under-range",
    "The list gets shorter inside this loop, but its `range` was worked out before the first turn.",
)
_REMOVES_FIRST = Mistake(
    "removes-first", "`remove` takes out the first item that is equal, wherever the others are."
)
_LOOP_SETS_NOTHING = Mistake(
    "empty-loop", "This loop had no items, so the variable that it should set never got a value."
)
_RETURNS_EARLY = Mistake(
    "returns-early", "This `return` ends the function, so the line after it can never run."
)
_SET_HAS_NO_ORDER = Mistake("set-order", "A set does not keep its items in the order they came in.")
_SORTS = Mistake(
    "sorts", "This line sorts the items, but the right result keeps them in their first order."
)


class Sign(NamedTuple):
    mistake: Mistake
    event: Event
    evidence: tuple[str, ...] = ()


def in_run(trace: Trace, met_none: bool, wanted: Any) -> Iterator[Sign]:
    """The surest first."""
    lines = trace.lines()
    if met_none:
        yield from _method_gives_none(lines)
    yield from _overwritten_input(lines)
    yield from _list_against_tuple(lines)
    yield from _without_effect(lines[:-1] if trace.error else lines)
    own = own_lines(trace)
    if isinstance(trace.error, UnboundLocalError):
        yield from _empty_loop(own, trace.error)
    if spoiled := spoiling(trace, wanted):
        yield from _removes_first(own[spoiled[0]], spoiled[1])
    elif isinstance(trace.error, IndexError):
        yield from _changed_while_looping(lines, past_the_end=True)
    elif not trace.error and not _has_same_items(trace.value, wanted):
        yield from _changed_while_looping(lines, past_the_end=False)
    if trace.error:
        return
    yield from _dead_code(own[-1])
    yield from _lost_order(own, trace.value, wanted)
    if met_none and trace.value is None:
        call = _last_call(trace)
        if isinstance(call[-1].statement, ast.Return):
            if not call[-1].statement.value:
                yield Sign(mistakes.RETURNS_NONE, call[-1])
        elif not re.search(r"[:;]\s*return\b", call[-1].source):  # it may share a line
            yield Sign(_FALLS_OFF, call[-1], (*of_tie(trace), *_ending(call)))


def _last_call(trace: Trace) -> list[Event]:
    """The lines of the call that made the result, which `return helper(x)` only hands on."""
    lines, depth = trace.lines(), 0
    while True:
        own = [event for event in lines if event.depth == depth]
        match own[-1].statement:
            case ast.Return(ast.Call(ast.Name(name))):
                pass
            case _:
                return own
        later = lines[max(at for at, event in enumerate(lines) if event.depth == depth) + 1 :]
        inner = [event for event in later if event.depth == depth + 1]
        if not inner or inner[-1].code.co_name != name:
            return own
        lines, depth = later, depth + 1


def _has_same_items(got: Any, wanted: Any) -> bool:
    return is_row(got) and is_row(wanted) and sorted(map(show, got)) == sorted(map(show, wanted))


def _empty_loop(lines: list[Event], error: UnboundLocalError) -> Iterator[Sign]:
    missing = unset_name(error)
    for event in lines:
        loop = event.statement
        if not isinstance(loop, ast.For) or any(e.entered for e in lines if e.statement is loop):
            continue
        if missing in names_within(loop, ast.Store):
            yield Sign(_LOOP_SETS_NOTHING, event)


def _removes_first(event: Event, told: str) -> Iterator[Sign]:
    match event.statement:
        case ast.Expr(ast.Call(ast.Attribute(owner, "remove"), [item])):
            row, value = (evaluated(node, values_before(event)) for node in (owner, item))
            if type(row) is list and row.count(value) > 1:
                yield Sign(_REMOVES_FIRST, event, (told,))


def _dead_code(last: Event) -> Iterator[Sign]:
    if isinstance(last.statement, ast.Return):
        for block in statements(last.code).values():
            for one, two in pairwise(getattr(block, "body", [])):
                is_idle = isinstance(two, ast.Pass | ast.Return | ast.Break | ast.Continue)
                is_text = isinstance(two, ast.Expr) and isinstance(two.value, ast.Constant)
                if one is last.statement and not (is_idle or is_text):
                    yield Sign(_RETURNS_EARLY, last)


def _ending(lines: list[Event]) -> list[str]:
    """Why the last line led to no `return`."""
    last = lines[-1]
    if last.entered is not False:
        return []
    if not isinstance(last.statement, ast.For):
        return [f"The test in line {last.number} was false.", *values_there(last)]
    if any(event.entered for event in lines if event.statement is last.statement):
        told = [f"The loop in line {last.number} ran out of items before any `return` was reached."]
        return told + _missed_return(lines)
    return [f"The loop in line {last.number} had no items, so nothing inside it ran."]


def _missed_return(lines: list[Event]) -> list[str]:
    for event in reversed(lines):
        match event.statement:
            case ast.If(body=[*_, ast.Return()]) if event.entered is False:
                return list(_the_last_time(event))
    return []


def _lost_order(lines: list[Event], got: Any, wanted: Any) -> Iterator[Sign]:
    """The right items, which should have stayed in the order of an argument."""
    if not _has_same_items(got, wanted) or same(got, wanted):
        return
    rows = [value for value in values_before(lines[0]).values() if is_row(value)]
    if not any(is_within(wanted, row) for row in rows) or any(is_within(got, r) for r in rows):
        return
    for event in lines:
        for node in ast.walk(header(event.statement)):
            match node:
                case ast.Call(ast.Name("list" | "tuple"), [ast.Call(ast.Name("set"), [_])]):
                    yield Sign(_SET_HAS_NO_ORDER, event)
                case ast.Call(ast.Name("sorted") | ast.Attribute(attr="sort"), keywords=[]):
                    yield Sign(_SORTS, event)


def _method_gives_none(lines: list[Event]) -> Iterator[Sign]:
    for event in lines:
        statement = event.statement
        unused = statement.value if isinstance(statement, ast.Expr) else None
        for node in ast.walk(header(statement)):
            match node:
                case ast.Call(ast.Attribute(owner, method)) if node is not unused:
                    if method in _IN_PLACE and type(evaluated(owner, values_before(event))) is list:
                        told = f"`{method}` gives `None`."
                        yield Sign(mistakes.METHOD_GIVES_NONE, event, (told,))


def _overwritten_input(lines: list[Event]) -> Iterator[Sign]:
    unread = set(lines[0].before)
    for event in [event for event in lines if event.depth == 0 and event.statement]:
        is_loop = isinstance(event.statement, ast.For)
        code = header(event.statement) if is_loop else event.statement
        unread -= set(names_within(code, ast.Load))
        if isinstance(event.statement, ast.AugAssign):
            unread -= stored_names(event.statement)
        if not (is_loop or isinstance(event.statement, ast.Assign)):
            continue
        if unread & stored_names(event.statement) & set(event.changed):
            yield Sign(_OVERWRITES, event)


def _list_against_tuple(lines: list[Event]) -> Iterator[Sign]:
    """Unless another test asks the same of the other kind, as `x == [] or x == ()` does."""
    unlike, alike = [], set()
    for event in {event.statement: event for event in lines}.values():
        for node in ast.walk(header(event.statement)):
            match node:
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                    one, two = (evaluated(side, values_before(event)) for side in (left, right))
                    if {type(one), type(two)} == {list, tuple} and list(one) == list(two):
                        told = f"`{ast.unparse(left)}` is `{show(one)}` in line {event.number}."
                        unlike.append((ast.unparse(left), Sign(_LIST_OR_TUPLE, event, (told,))))
                    elif is_row(one) and one == two:
                        alike.add(ast.unparse(left))
    return (sign for left, sign in unlike if left not in alike)


def _without_effect(lines: list[Event]) -> Iterator[Sign]:
    for event in {event.statement: event for event in lines}.values():
        match event.statement:
            case ast.Expr(ast.Attribute(attr=method)) if method in _IN_PLACE:
                yield Sign(mistakes.NOT_CALLED, event)
            case ast.Expr(ast.BinOp() | ast.Compare() | ast.Call(ast.Name("sorted" | "reversed"))):
                if not event.changed:
                    yield Sign(mistakes.THROWN_AWAY, event)


def _changed_while_looping(lines: list[Event], past_the_end: bool) -> Iterator[Sign]:
    """The list must lose an item during one turn, and the loop must then come round again."""
    turns: dict[tuple[Any, int], Event] = {}
    for at, event in enumerate(lines):
        if not isinstance(loop := event.statement, ast.For):
            continue
        earlier = turns.get((loop, event.depth))
        turns[loop, event.depth] = event
        if not (earlier and earlier.entered):
            continue
        for name in names_within(loop.iter):
            old, new = (values_before(turn).get(name) for turn in (earlier, event))
            if type(old) is not list or type(new) is not list or len(new) >= len(old):
                continue
            inside = [e for e in lines[:at] if e.depth == event.depth and name in e.changed]
            if not inside:
                continue
            told = (f"{quoted(inside[-1])} makes `{name}` into `{show(new)}`, inside the loop.",)
            in_place = not isinstance(inside[-1].statement, ast.Assign)
            if isinstance(loop.iter, ast.Name) and in_place and not past_the_end:
                yield Sign(mistakes.CHANGED_WHILE_LOOPING, event, told)
            stopped_inside = event.entered and lines[-1].statement in ast.walk(loop)
            if past_the_end and stopped_inside and ast.unparse(loop.iter).startswith("range("):
                yield Sign(_SHRINKS, event, told)


def in_all_runs(trace: Trace, others: list[Trace]) -> Iterator[Sign]:
    """Code in the failing run that does its job in no run at all."""
    if len(others) < 3 or any(other.error for other in [trace, *others]):
        return
    code = trace.events[0].code
    runs = [[event for event in other.lines() if event.code is code] for other in [trace, *others]]
    for statement, event in {event.statement: event for event in runs[0]}.items():
        visits = [[e.entered for e in run if e.statement is statement] for run in runs]
        outcomes = [entered for visit in visits for entered in visit]
        if None in outcomes or len(outcomes) < 3:
            continue
        if isinstance(statement, ast.If):
            if True not in outcomes and max(map(len, visits)) > 1:
                yield Sign(_NEVER_TRUE, event, _the_last_time(event))
        elif True not in outcomes:
            yield Sign(_NO_TURNS, event, _the_last_time(event))
        elif (
            max(map(len, visits)) == 1
            and event.entered
            and statement.lineno < runs[0][-1].number <= statement.end_lineno
        ):
            yield Sign(_ONE_TURN, event)


def _the_last_time(event: Event) -> tuple[str, ...]:
    there = listed(header(event.statement), values_before(event))
    return (f"The last time that line {event.number} ran: {there}.",) if there else ()
