"""Looking for a repair: one small mutation of the student's code that passes the whole check.

The search is bounded by counts, never by a clock, so that a regrade says the same.
"""

import ast
import cProfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from cardlib_tools import patching
from cardlib_tools.diagnosis.functions import StudentFunction
from cardlib_tools.diagnosis.repair import patterns
from cardlib_tools.diagnosis.repair.mutations import kinds
from cardlib_tools.diagnosis.repair.patterns import build, edited
from cardlib_tools.diagnosis.repair.rules import LUCK_PRONE, Rule
from cardlib_tools.diagnosis.snapshot import Snapshot
from cardlib_tools.limits import Stopped
from cardlib_tools.model.verdict import Mistake

GIVEN_BUG = Mistake("given-bug", "The code that you were given still needs one small change.")
_MOST_MUTATIONS = 900
_MOST_STEPS = 600_000  # a step is about a microsecond's work
_STEPS_FOR_A_CALL = 20  # includes the check's own work for that call
_STEPS_FOR_A_CHECK = 1500
_TURN = build("_meter.turn();")
_REPEATS = ast.For, ast.While, ast.FunctionDef
Parents = dict[ast.AST, tuple[ast.AST, str]]


class Repair(NamedTuple):
    mistake: Mistake
    line: str  # empty if finding the line is the exercise


class OutOfSteps(Stopped):
    """A mutation has made a loop endless."""


class _Meter:
    def __init__(self) -> None:
        self.steps = self.turns = self.most_turns_seen = self.answer_calls = 0
        self.turn_limit = _MOST_STEPS

    def call(self, is_answer: bool) -> None:
        self.steps += _STEPS_FOR_A_CALL if is_answer else 1
        if is_answer:
            self.turns = 0
            self.answer_calls += 1
        self.turn()

    @contextmanager
    def counting_calls(self) -> Iterator[None]:
        """Count each function call as a step, since a check's own code is not metered."""
        with cProfile.Profile(subcalls=False, builtins=False) as profile:
            yield
        self.steps += sum(function.callcount for function in profile.getstats())

    def turn(self) -> None:
        self.steps += 1
        self.turns += 1
        if self.turns > self.most_turns_seen:
            self.most_turns_seen = self.turns
        if self.turns > self.turn_limit or self.steps > 2 * _MOST_STEPS:
            raise OutOfSteps


def find_repair(
    functions: list[StudentFunction],
    snapshot: Snapshot,
    passes_cases: Callable[[], bool],
    passes_check: Callable[[], bool],
    given_lines: Collection[str],
    rules: list[Rule],
    is_unreached_return: Callable[[StudentFunction, int], bool],
    min_calls: int,
) -> Repair | None:
    """Return the first mutation that passes `passes_cases`, which is quick, and `passes_check`.

    A luck-prone mutation counts only if the check calls the answer at least `min_calls` times.
    """
    meter, found_given_bug = _Meter(), False
    namespace = functions[0].function.__globals__

    def passes_with(mutated: StudentFunction, mutated_tree: ast.FunctionDef) -> bool:
        with snapshot.restored(), ExitStack() as undo:
            undo.enter_context(patching.replaced_items(namespace, {"_meter": meter}))
            try:
                for function in functions:
                    tree = mutated_tree if function is mutated else function.tree
                    tick = build(f"_meter.call({function is functions[0]});")
                    undo.enter_context(function.changed_to(_with_meter(tree, tick)))
                if not passes_cases():
                    return False
            except (SyntaxError, ValueError, TypeError):  # such as a `break` outside any loop
                return False
            meter.steps += _STEPS_FOR_A_CHECK
            meter.answer_calls = 0
            with meter.counting_calls():
                return passes_check()

    if passes_with(functions[0], functions[0].tree):
        return None  # it passes at a second try, so a mutation would prove nothing
    meter.turn_limit = max(3000, 5 * meter.most_turns_seen)
    for mistake, function, number, tree in islice(_mutated(functions, rules), _MOST_MUTATIONS):
        if meter.steps > _MOST_STEPS:
            break
        if is_unreached_return(function, number):
            continue
        is_given = function.line(number) in given_lines
        if not (is_given and found_given_bug) and passes_with(function, tree()):
            if mistake.id in LUCK_PRONE and meter.answer_calls < min_calls:
                continue
            if not is_given:
                return Repair(mistake, f"Line {number}: `{function.line(number)[:200]}`")
            found_given_bug = True  # finding the planted bug is the student's job
    return Repair(GIVEN_BUG, "") if found_given_bug else None


def _mutated(
    functions: list[StudentFunction], rules: list[Rule]
) -> Iterator[tuple[Mistake, StudentFunction, int, Callable[[], Any]]]:
    """Yield each mutation's mistake, function, line to blame, and a callable that builds it."""
    parents: Parents = {}
    nodes: dict[type, list[tuple[StudentFunction, Any]]] = defaultdict(list)
    for function in functions:
        for node in _in_reading_order(function.tree, parents):
            nodes[type(node)].append((function, node))
    for mistake, mutations in rules:
        for mutation in mutations:
            classes = [patterns.kind(mutation)] if isinstance(mutation, str) else kinds(mutation)
            for function, node in (found for kind in classes for found in nodes[kind]):
                if isinstance(mutation, str):
                    changes = patterns.rewritten(mutation, node)
                else:
                    changes = mutation(node, function)
                for change in changes:
                    new, blamed = change if isinstance(change, tuple) else (change, node)
                    yield mistake, function, blamed.lineno, partial(_tree_with, node, new, parents)


def _in_reading_order(node: ast.AST, parents: Parents) -> Iterator[ast.AST]:
    yield node
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in ("decorator_list", "returns", "ctx"):
                parents[child] = node, name
                yield from _in_reading_order(child, parents)


def _tree_with(old: Any, new: Any, parents: Parents) -> Any:
    """Return the function's tree with one node replaced. Unchanged nodes are shared."""
    while old in parents:
        parent, name = parents[old]
        if isinstance(items := getattr(parent, name), list):
            index = items.index(old)
            new = [*items[:index], *(new if isinstance(new, list) else [new]), *items[index + 1 :]]
        old, new = parent, edited(parent, **{name: new})
    return new


def _with_meter(block: Any, tick: ast.stmt | None) -> Any:
    """Return the block with a call of the meter at the start of each loop and function body."""
    parts = {
        name: [_with_meter(line, _TURN if isinstance(line, _REPEATS) else None) for line in lines]
        for name in ("body", "orelse", "handlers")
        if (lines := getattr(block, name, None))
    }
    if tick:
        parts["body"].insert(0, tick)
    return edited(block, **parts) if parts else block
