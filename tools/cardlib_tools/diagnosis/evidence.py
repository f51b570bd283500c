"""Describing a failing run: the line at which it went wrong, and the values there."""

import ast
import difflib
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import Any

from cardlib_tools.diagnosis import rerun
from cardlib_tools.diagnosis.errors import failing_place
from cardlib_tools.diagnosis.functions import names_within
from cardlib_tools.diagnosis.rerun import UNKNOWN, evaluate, quote_line, values_before
from cardlib_tools.display import counted
from cardlib_tools.model.values import Namespace, is_row, same, show
from cardlib_tools.tracing import Event, Trace, Variables, statements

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


def describe_error(trace: Trace, namespace: Namespace) -> list[str]:
    error = trace.error
    if not error or not (place := failing_place(error, namespace)):
        return []
    frame, statement, node = place
    if isinstance(error, UnboundLocalError) and (sentences := _describe_unset_name(trace, error)):
        return sentences
    if isinstance(error, NameError):
        return _describe_unknown_name(error, frame)
    variables = rerun.read_variables(frame.f_locals)
    for part in ast.walk(statement):
        if isinstance(part, ast.comprehension) and not frame.f_code.co_name.startswith("<"):
            for name in names_within(part.target):
                variables.pop(name, None)
    sentences = _describe_values_in(node or rerun.header_expression(statement), variables)
    values = rerun.values_of(variables)
    match node:
        case ast.Subscript(row, index) | ast.Call(ast.Attribute(row, "pop"), [index]):
            items, position = evaluate(row, values), evaluate(index, values)
            is_index = isinstance(error, IndexError) and type(position) is int
            if is_index and isinstance(items, list | tuple | str):
                size = counted(len(items), "item")
                sentences.append(
                    f"It asks for position {position}, but `{ast.unparse(row)}` has {size}."
                )
    if isinstance(error, TypeError | AttributeError):
        names = names_within(node or rerun.header_expression(statement))
        sentences += _describe_assignment(trace.lines(), names, str(error))
    return sentences


def unset_name(error: UnboundLocalError) -> str:
    return str(error).partition("'")[2].partition("'")[0]  # Python keeps it nowhere else


def _describe_unset_name(trace: Trace, error: UnboundLocalError) -> list[str]:
    """Name the lines that would have given the variable its first value."""
    name, lines = unset_name(error), trace.lines()
    last = lines[-1]
    others = {number for _, _, number in last.code.co_lines()} - {last.number}
    line_numbers = sorted(
        {
            line.lineno
            for line in statements(last.code).values()
            if isinstance(line, ast.Assign) and line.lineno in others and name in stored_names(line)
        }
    )
    if not line_numbers or any(name in event.before for event in lines):
        return []
    where = " or ".join(f"line {number}" for number in line_numbers)
    return [f"`{name}` gets a value in {where}, but the run had not been through there."]


def _describe_unknown_name(error: NameError, frame: FrameType) -> list[str]:
    own = [name for name in frame.f_locals if name.isidentifier()]
    known = {name.lower(): name for name in [*frame.f_builtins, *frame.f_globals, *own]}
    if error.name and not isinstance(error, UnboundLocalError):
        close = difflib.get_close_matches(error.name.lower(), known, n=1, cutoff=0.9)
        if close:
            return [f"There is a name that is spelled almost the same: `{known[close[0]]}`."]
    names = ", ".join(f"`{name}`" for name in own)
    return [f"The function's own names that have a value there: {names}."] if names else []


def _describe_assignment(lines: list[Event], names: list[str], error_text: str) -> list[str]:
    """Describe the assignment that changed a variable's type, or gave it the type in the error."""
    own = [event for event in lines if event.code is lines[-1].code]
    for name in names:
        changes = [event for event in own if name in event.changed]
        if not changes or not isinstance(changes[-1].statement, ast.Assign):
            continue
        line = quote_line(changes[-1])
        old, new = changes[-1].before.get(name), changes[-1].changed[name]
        if old and type(old.value) is not type(new.value):
            return [f"{line} changed `{name}` from `{old.text}` to `{new.text}`."]
        kind = "builtin_function_or_method" if "built-in" in new.text else type(new.value).__name__
        if f"'{kind}' object" in error_text or f"of type '{kind}'" in error_text:
            return [f"{line} made `{name}` into `{new.text}`."]
    return []


def describe_runaway(trace: Trace) -> list[str]:
    """Describe the loop or the recursion that was still running when the trace ended."""
    lines = trace.lines()
    if lines[-1].depth > _MANY_TURNS:
        return _describe_recursion(trace)
    late = lines[len(lines) // 2 :]
    loops = {e.statement: e for e in late if isinstance(e.statement, ast.While | ast.For)}
    for loop, last in loops.items():
        turns = [event for event in late if event.statement is loop]
        if len(turns) < _MANY_TURNS or any(turn.entered is False for turn in turns):
            continue
        sentences = [f"{quote_line(last)} was still going round after {len(turns):,} turns."]
        if isinstance(loop, ast.While):
            template = "In those turns, `{}` never changes: it stays `{}`."
            sentences += _describe_unchanged(names_within(loop.test), turns, template)
        if len(sentences) == 1:
            sentences += describe_values(last)
        return sentences
    return []


def _describe_recursion(trace: Trace) -> list[str]:
    calls = [(i, event) for i, event in enumerate(trace.events) if event.kind == "call"]
    index, last = max(calls, key=lambda call: call[1].depth)
    caller = [e for e in trace.events[:index] if e.kind == "line" and e.depth == last.depth - 1][-1]
    waiting = {event.depth: event for i, event in calls if i <= index and event.code is last.code}
    deep = [event for depth, event in waiting.items() if depth > last.depth // 2]
    sentences = [f"{quote_line(caller)} was still making new calls, {last.depth} deep."]
    unchanged = _describe_unchanged(
        list(last.before), deep, "In the deeper calls, `{}` never changes: it stays `{}`."
    )
    given = ", ".join(f"`{name} = {variable.text}`" for name, variable in last.before.items())
    if given and len(unchanged) < len(last.before):
        sentences.append(f"The last call was given {given}.")
    return sentences + unchanged


def _describe_unchanged(names: list[str], events: list[Event], sentence: str) -> list[str]:
    sentences = []
    for name in dict.fromkeys(names):
        values = [values_before(event).get(name, UNKNOWN) for event in events]
        if values[0] is not UNKNOWN and all(value == values[0] for value in values):
            sentences.append(sentence.format(name, show(values[0])))
    return sentences


def describe_wrong_type(got: Any, wanted: Any) -> list[str]:
    yours, right = _KINDS.get(type(got)), _KINDS.get(type(wanted))
    is_accepted = is_row(got) and (is_row(wanted) or isinstance(wanted, set))
    if type(wanted) is bool and type(got) is int and got in (0, 1):
        return []  # these count as False and True
    if yours and right and yours != right and not is_accepted:
        return [f"Yours is {yours}, but it should be {right}."]
    return []


def describe_changed_input(trace: Trace) -> list[str]:
    given = trace.events[0].before
    for event in outermost_lines(trace):
        rebinds = isinstance(event.statement, ast.Assign | ast.For)
        for name in given:
            if name in event.changed:
                if rebinds and name in stored_names(event.statement):
                    return []
                return [f"{quote_line(event)} makes `{name}` into `{event.changed[name].text}`."]
    return []


def stored_names(statement: Any) -> set[str]:
    targets = getattr(statement, "targets", None) or [statement.target]
    return {name for target in targets for name in names_within(target, ast.Store)}


def describe_result(trace: Trace, wanted: Any) -> list[str]:
    """Describe the line that gave a wrong result, and the test that led to it."""
    lines = outermost_lines(trace)
    last = lines[-1]
    if no_return := find_point_of_no_return(trace, wanted):
        index, sentence = no_return
        return [sentence, *_describe_last_branch(lines[:index])]
    if not isinstance(last.statement, ast.Return) or not last.statement.value:
        return []
    index = _index_of_result_line(lines)
    sentences = [f"{quote_line(lines[index])} gave that result.", *describe_values(lines[index])]
    if any(isinstance(node, ast.IfExp) for node in ast.walk(lines[index].statement)):
        return sentences  # the line holds its own test
    return sentences + (describe_tie(trace) or _describe_last_branch(lines[:index]))


def _index_of_result_line(lines: list[Event]) -> int:
    """Return the index of the `return`, or of the nested line that last set what it returns."""
    ending = lines[-1].statement
    name = getattr(ending.value, "id", None)
    changes = [index for index, event in enumerate(lines) if name in event.changed]
    last = lines[changes[-1]].statement if changes else None
    if isinstance(last, ast.Assign) and last.col_offset > ending.col_offset:
        return changes[-1]
    return len(lines) - 1


def outermost_lines(trace: Trace) -> list[Event]:
    """Return the lines run by the answer itself, without those of the calls that it makes."""
    return [event for event in trace.lines() if event.depth == 0]


def describe_tie(trace: Trace) -> list[str]:
    """Describe the last `if` that compared two equal values with `<`, `>`, `<=` or `>=`."""
    for event in reversed(outermost_lines(trace)):
        if not isinstance(event.statement, ast.If) or event.entered is None:
            continue
        for sides in _ordered_pairs(event.statement.test):
            one, two = (evaluate(side, values_before(event)) for side in sides)
            if one is not UNKNOWN and one == two:
                left, right = map(ast.unparse, sides)
                outcome = "true" if event.entered else "false"
                tie = f"`{left}` and `{right}` were both `{show(one)}`"
                return [f"{quote_line(event)} was {outcome} when {tie}."]
    return []


def _ordered_pairs(test: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    for node in ast.walk(test):
        if not isinstance(node, ast.Compare):
            continue
        for op, sides in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            is_fixed = any(isinstance(side, ast.Constant) for side in sides)
            if isinstance(op, _ORDERINGS) and not is_fixed:
                yield sides


def describe_values(event: Event) -> list[str]:
    return _describe_values_in(rerun.header_expression(event.statement), event.before)


def _describe_values_in(node: ast.AST, variables: Variables) -> list[str]:
    text = rerun.format_values(node, variables)
    return [f"The values there: {text}."] if text else []


def _describe_last_branch(earlier: list[Event]) -> list[str]:
    """Describe the `if` that led to the next line, or the loop that had just ended.

    An `if` from an earlier turn of a loop is left out, as nothing shows that it went wrong.
    """
    choices = [event for event in earlier if event.entered is not None]
    if not choices:
        return []
    last = choices[-1]
    line = quote_line(last)
    if isinstance(last.statement, ast.If):
        outcome = "true" if last.entered else "false"
        sentence = f"{line} was the last test before that, and it was {outcome}."
        return [sentence, *describe_values(last)]
    if last.entered:
        return []
    turns = sum(bool(event.entered) for event in choices if event.statement is last.statement)
    if not turns:
        return [f"{line} ended before its first turn.", *describe_values(last)]
    return [f"{line} had ended, after {counted(turns, 'turn')} in all."]


def find_point_of_no_return(trace: Trace, wanted: Any) -> tuple[int, str] | None:
    """Return the index and a description of the line after which a list cannot become right.

    That is known only for a returned list that only grows, or only shrinks.
    """
    lines = outermost_lines(trace)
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
    moves = [(index, old, new) for (_, old), (index, new) in pairwise(history)]
    for verb, leads_to in [("adding", is_subsequence), ("removing", _is_supersequence)]:
        if not all(leads_to(old, new) for _, old, new in moves):
            continue
        for index, old, new in moves:
            if leads_to(old, wanted) and not leads_to(new, wanted):
                change = f"{quote_line(lines[index])} makes `{name}` into `{show(new)}`."
                return index, f"{change} From then on, {verb} items cannot make it right."
    return None


def _is_supersequence(whole: Any, part: Any) -> bool:
    return is_subsequence(part, whole)


def is_subsequence(part: Any, whole: Any) -> bool:
    rest: Iterator[Any] = iter(whole)
    return all(any(same(item, other) for other in rest) for item in part)
