"""Looking for one small change to the student's code that makes the whole check pass.

The search is bounded by counts, never by a clock, so that a regrade says the same.
"""

import ast
import cProfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from cardlib._limits import Stopped
from cardlib.course._diagnosis import patterns
from cardlib.course._diagnosis.code import Written, lent
from cardlib.course._diagnosis.patterns import build, edited
from cardlib.course._diagnosis.reshaping import APPLIES_TO
from cardlib.course._diagnosis.slips import Slip
from cardlib.course._model.verdict import Mistake

GIVEN_BUG = Mistake("given-bug", "The code that you were given still needs one small change.")
_MOST_CHANGES = 900
_MOST_STEPS = 600_000  # a step is about a microsecond's work
_STEPS_FOR_A_CALL = 20  # with what the check does round it
_STEPS_FOR_A_CHECK = 1500
Parents = dict[ast.AST, tuple[ast.AST, str]]


class OutOfSteps(Stopped):
    """A change has made a loop endless."""


class _Meter:
    def __init__(self) -> None:
        self.steps = self.turns = self.longest = 0
        self.most_turns = _MOST_STEPS

    def call(self, is_answer: bool) -> None:
        self.steps += _STEPS_FOR_A_CALL if is_answer else 1
        self.turns *= not is_answer
        self.turn()

    @contextmanager
    def counting_calls(self) -> Iterator[None]:
        """A check's own code has no meter in it, and may be the costly part."""
        with cProfile.Profile(subcalls=False, builtins=False) as profile:
            yield
        self.steps += sum(function.callcount for function in profile.getstats())

    def turn(self) -> None:
        self.steps += 1
        self.turns += 1
        if self.turns > self.longest:
            self.longest = self.turns
        if self.turns > self.most_turns or self.steps > 2 * _MOST_STEPS:
            raise OutOfSteps


def find_slip(
    functions: list[Written],
    passes_cases: Callable[[], bool],
    passes_check: Callable[[], bool],
    given_lines: Collection[str],
    slips: list[Slip],
) -> tuple[Mistake, str] | None:
    """A slip and its line. `passes_cases` is a quick test that most changes fail."""
    meter, in_given_code = _Meter(), False

    def mends(changed: Written, tree: ast.FunctionDef) -> bool:
        try:
            with _metered(changed, tree, changed is functions[0]):
                if not passes_cases():
                    return False
                meter.steps += _STEPS_FOR_A_CHECK
                with meter.counting_calls():
                    return passes_check()
        except (SyntaxError, ValueError, TypeError):  # such as a `break` outside any loop
            return False

    with lent(functions[0].function.__globals__, _meter=meter), _all_metered(functions):
        if mends(functions[0], functions[0].tree):
            return None  # it passes at a second try, so a change would prove nothing
        meter.most_turns = max(3000, 5 * meter.longest)
        for slip, function, number, tree in islice(_changes(functions, slips), _MOST_CHANGES):
            if meter.steps > _MOST_STEPS:
                break
            is_given = function.line(number) in given_lines
            if not (is_given and in_given_code) and mends(function, tree()):
                if not is_given:
                    return slip, f"Line {number}: `{function.line(number)[:200]}`"
                in_given_code = True  # finding the planted bug is the student's job
    return (GIVEN_BUG, "") if in_given_code else None


def _changes(
    functions: list[Written], slips: list[Slip]
) -> Iterator[tuple[Mistake, Written, int, Any]]:
    parents: Parents = {}
    nodes: dict[type, list[tuple[Written, Any]]] = defaultdict(list)
    for function in functions:
        for node in _in_reading_order(function.tree, parents):
            nodes[type(node)].append((function, node))
    for slip, rules in slips:
        for rule in rules:
            kinds = (patterns.kind(rule),) if isinstance(rule, str) else APPLIES_TO[rule]
            for function, node in (found for kind in kinds for found in nodes[kind]):
                is_text = isinstance(rule, str)
                for change in patterns.rewritten(rule, node) if is_text else rule(node, function):  # type: ignore[arg-type,operator]
                    new, blamed = change if isinstance(change, tuple) else (change, node)
                    yield slip, function, blamed.lineno, partial(_replaced, node, new, parents)


def _in_reading_order(node: ast.AST, parents: Parents) -> Iterator[ast.AST]:
    yield node
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in ("decorator_list", "returns", "ctx"):
                parents[child] = node, name
                yield from _in_reading_order(child, parents)


def _replaced(old: Any, new: Any, parents: Parents) -> Any:
    """The whole function with this change. All that does not change is shared, not copied."""
    while old in parents:
        parent, name = parents[old]
        if isinstance(items := getattr(parent, name), list):
            at = items.index(old)
            new = [*items[:at], *(new if isinstance(new, list) else [new]), *items[at + 1 :]]
        old, new = parent, edited(parent, **{name: new})
    return new


def _with_meter(block: Any, tick: ast.stmt | None) -> Any:
    """Each turn of a loop, and each call, first tells the meter."""
    parts = {
        name: [_with_meter(line, _TURN if isinstance(line, _REPEATS) else None) for line in lines]
        for name in ("body", "orelse", "handlers")
        if (lines := getattr(block, name, None))
    }
    if tick:
        parts["body"].insert(0, tick)
    return edited(block, **parts) if parts else block


_TURN, _REPEATS = build("_meter.turn();"), (ast.For, ast.While, ast.FunctionDef)


def _metered(function: Written, tree: ast.FunctionDef, is_answer: bool) -> Any:
    return function.changed_to(_with_meter(tree, build(f"_meter.call({is_answer});")))


@contextmanager
def _all_metered(functions: list[Written], is_answer: bool = True) -> Iterator[None]:
    if not functions:
        yield
        return
    first, *rest = functions
    with _metered(first, first.tree, is_answer), _all_metered(rest, False):
        yield
