"""Finding signs: mistakes that a trace shows directly, even in an answer that has others too."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from cardlib_tools.diagnosis import evidence, rerun
from cardlib_tools.diagnosis.functions import names_within
from cardlib_tools.diagnosis.rerun import evaluate, header_expression, values_before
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


def find_in_run(trace: Trace, met_none: bool, wanted: Any) -> Iterator[Sign]:
    """Yield the signs in one failing run, the most certain first."""
    lines = trace.lines()
    if met_none:
        yield from _method_gives_none(lines)
    yield from _overwritten_input(lines)
    yield from _list_against_tuple(lines)
    yield from _without_effect(lines[:-1] if trace.error else lines)
    outer = evidence.outermost_lines(trace)
    if isinstance(trace.error, UnboundLocalError):
        yield from _empty_loop(outer, trace.error)
    if no_return := evidence.find_point_of_no_return(trace, wanted):
        yield from _removes_first(outer[no_return[0]], no_return[1])
    elif isinstance(trace.error, IndexError):
        yield from _changed_while_looping(lines, past_the_end=True)
    elif not trace.error and not _has_same_items(trace.value, wanted):
        yield from _changed_while_looping(lines, past_the_end=False)
    if trace.error:
        return
    yield from _dead_code(outer[-1])
    yield from _lost_order(outer, trace.value, wanted)
    if met_none and trace.value is None:
        call = _last_call(trace)
        if isinstance(call[-1].statement, ast.Return):
            if not call[-1].statement.value:
                yield Sign(mistakes.RETURNS_NONE, call[-1])
        elif not re.search(r"[:;]\s*return\b", call[-1].source):  # it may share a line
            yield Sign(
                _FALLS_OFF, call[-1], (*evidence.describe_tie(trace), *_describe_ending(call))
            )


def _last_call(trace: Trace) -> list[Event]:
    """Return the lines of the call that made the result, following any `return helper(x)`."""
    lines, depth = trace.lines(), 0
    while True:
        outer = [event for event in lines if event.depth == depth]
        match outer[-1].statement:
            case ast.Return(ast.Call(ast.Name(name))):
                pass
            case _:
                return outer
        later = lines[max(index for index, event in enumerate(lines) if event.depth == depth) + 1 :]
        inner = [event for event in later if event.depth == depth + 1]
        if not inner or inner[-1].code.co_name != name:
            return outer
        lines, depth = later, depth + 1


def _has_same_items(got: Any, wanted: Any) -> bool:
    return is_row(got) and is_row(wanted) and sorted(map(show, got)) == sorted(map(show, wanted))


def _empty_loop(lines: list[Event], error: UnboundLocalError) -> Iterator[Sign]:
    missing = evidence.unset_name(error)
    for event in lines:
        loop = event.statement
        if not isinstance(loop, ast.For) or any(e.entered for e in lines if e.statement is loop):
            continue
        if missing in names_within(loop, ast.Store):
            yield Sign(_LOOP_SETS_NOTHING, event)


def _removes_first(event: Event, sentence: str) -> Iterator[Sign]:
    match event.statement:
        case ast.Expr(ast.Call(ast.Attribute(owner, "remove"), [item])):
            row, value = (evaluate(node, values_before(event)) for node in (owner, item))
            if type(row) is list and row.count(value) > 1:
                yield Sign(_REMOVES_FIRST, event, (sentence,))


def _dead_code(last: Event) -> Iterator[Sign]:
    if isinstance(last.statement, ast.Return):
        for block in statements(last.code).values():
            for one, two in pairwise(getattr(block, "body", [])):
                is_idle = isinstance(two, ast.Pass | ast.Return | ast.Break | ast.Continue)
                is_text = isinstance(two, ast.Expr) and isinstance(two.value, ast.Constant)
                if one is last.statement and not (is_idle or is_text):
                    yield Sign(_RETURNS_EARLY, last)


def _describe_ending(lines: list[Event]) -> list[str]:
    """Say why the function's last line led to no `return`."""
    last = lines[-1]
    if last.entered is not False:
        return []
    if not isinstance(last.statement, ast.For):
        return [f"The test in line {last.number} was false.", *evidence.describe_values(last)]
    if any(event.entered for event in lines if event.statement is last.statement):
        text = f"The loop in line {last.number} ran out of items before any `return` was reached."
        return [text, *_describe_missed_return(lines)]
    return [f"The loop in line {last.number} had no items, so nothing inside it ran."]


def _describe_missed_return(lines: list[Event]) -> list[str]:
    for event in reversed(lines):
        match event.statement:
            case ast.If(body=[*_, ast.Return()]) if event.entered is False:
                return list(_describe_last_visit(event))
    return []


def _lost_order(lines: list[Event], got: Any, wanted: Any) -> Iterator[Sign]:
    """Yield the lines that sort, or use a set, where the items should keep their order."""
    if not _has_same_items(got, wanted) or same(got, wanted):
        return
    rows = [value for value in values_before(lines[0]).values() if is_row(value)]
    keeps_order = any(evidence.is_subsequence(wanted, row) for row in rows)
    if not keeps_order or any(evidence.is_subsequence(got, row) for row in rows):
        return
    for event in lines:
        for node in ast.walk(header_expression(event.statement)):
            match node:
                case ast.Call(ast.Name("list" | "tuple"), [ast.Call(ast.Name("set"), [_])]):
                    yield Sign(_SET_HAS_NO_ORDER, event)
                case ast.Call(ast.Name("sorted") | ast.Attribute(attr="sort"), keywords=[]):
                    yield Sign(_SORTS, event)


def _method_gives_none(lines: list[Event]) -> Iterator[Sign]:
    for event in lines:
        statement = event.statement
        unused = statement.value if isinstance(statement, ast.Expr) else None
        for node in ast.walk(header_expression(statement)):
            match node:
                case ast.Call(ast.Attribute(owner, method)) if node is not unused:
                    if method in _IN_PLACE and type(evaluate(owner, values_before(event))) is list:
                        sentence = f"`{method}` gives `None`."
                        yield Sign(mistakes.METHOD_GIVES_NONE, event, (sentence,))


def _overwritten_input(lines: list[Event]) -> Iterator[Sign]:
    unread = set(lines[0].before)
    for event in [event for event in lines if event.depth == 0 and event.statement]:
        is_loop = isinstance(event.statement, ast.For)
        code = header_expression(event.statement) if is_loop else event.statement
        unread -= set(names_within(code, ast.Load))
        if isinstance(event.statement, ast.AugAssign):
            unread -= evidence.stored_names(event.statement)
        if not (is_loop or isinstance(event.statement, ast.Assign)):
            continue
        if unread & evidence.stored_names(event.statement) & set(event.changed):
            yield Sign(_OVERWRITES, event)


def _list_against_tuple(lines: list[Event]) -> Iterator[Sign]:
    """Yield tests that compare a list with a tuple, unless both are tried: `x == [] or x == ()`."""
    unlike, alike = [], set()
    for event in {event.statement: event for event in lines}.values():
        for node in ast.walk(header_expression(event.statement)):
            match node:
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                    one, two = (evaluate(side, values_before(event)) for side in (left, right))
                    if {type(one), type(two)} == {list, tuple} and list(one) == list(two):
                        sentence = f"`{ast.unparse(left)}` is `{show(one)}` in line {event.number}."
                        unlike.append((ast.unparse(left), Sign(_LIST_OR_TUPLE, event, (sentence,))))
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
    """Yield the loops whose list loses an item in one turn, before another turn begins."""
    turns: dict[tuple[Any, int], Event] = {}
    for index, event in enumerate(lines):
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
            inside = [e for e in lines[:index] if e.depth == event.depth and name in e.changed]
            if not inside:
                continue
            line = rerun.quote_line(inside[-1])
            text = f"{line} makes `{name}` into `{show(new)}`, inside the loop."
            in_place = not isinstance(inside[-1].statement, ast.Assign)
            if isinstance(loop.iter, ast.Name) and in_place and not past_the_end:
                yield Sign(mistakes.CHANGED_WHILE_LOOPING, event, (text,))
            stopped_inside = event.entered and lines[-1].statement in ast.walk(loop)
            if past_the_end and stopped_inside and ast.unparse(loop.iter).startswith("range("):
                yield Sign(_SHRINKS, event, (text,))


def find_in_all_runs(trace: Trace, others: list[Trace]) -> Iterator[Sign]:
    """Yield the blocks that no case enters, and the loops that no case repeats."""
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
                yield Sign(_NEVER_TRUE, event, _describe_last_visit(event))
        elif True not in outcomes:
            yield Sign(_NO_TURNS, event, _describe_last_visit(event))
        elif (
            max(map(len, visits)) == 1
            and event.entered
            and statement.lineno < runs[0][-1].number <= statement.end_lineno
        ):
            yield Sign(_ONE_TURN, event)


def _describe_last_visit(event: Event) -> tuple[str, ...]:
    values = rerun.format_values(header_expression(event.statement), event.before)
    return (f"The last time that line {event.number} ran: {values}.",) if values else ()
