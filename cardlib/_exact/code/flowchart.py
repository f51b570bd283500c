"""A function as a flowchart: small steps, each of which knows what comes next."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from types import CodeType
from typing import Any, Literal

from cardlib._exact.code.source import Unreadable, too_intricate

Action = Literal["do", "test", "next", "call", "return", "jump", "label"]


class Order(IntEnum):
    """Does anything depend on a collection's order? x[0] tells a list's, but not a dictionary's."""

    IGNORED, MATTERS_IN_A_LIST, MATTERS = range(3)


@dataclass(eq=False, slots=True)
class Step:
    """A "test" goes on to `next` if it is true, and to `otherwise` if not.

    A "next" puts a loop's next item in the variable `result`, or else goes to `otherwise`.
    A "call" gives a function with its arguments, and what that returns goes in `result`.
    """

    action: Action
    tree: Any = None
    otherwise: Any = None
    result: str = ""
    next: Any = None
    code: Any = None
    chart: Any = None
    needed: tuple[str, ...] = ()  # the variables that may yet be read, from here on
    is_in_a_while: bool = False
    always_chooses: bool | None = None  # has it made a random choice each time that it ran?


@dataclass
class Flowchart:
    """The steps of one function. Its variables are renamed, so that none hides a global."""

    function: CodeType
    globals: dict[str, Any]
    steps: list[Step] = field(default_factory=list)
    constants: dict[str, Any] = field(default_factory=dict)  # what the steps need of ours
    variables: dict[str, str] = field(default_factory=dict)  # each one's new name
    cells: set[str] = field(default_factory=set)  # those that an inner function shares
    orders: dict[str, Order] = field(default_factory=dict)  # those whose order may not matter
    _named: int = 0

    def new_name(self, name: str = "") -> str:
        self._named += 1
        return f"{name}#{self._named}"

    def add(self, action: Action, tree: Any = None, otherwise: Step | None = None) -> None:
        self.steps.append(Step(action, tree, otherwise))

    def keep(self, value: ast.expr, name: str = "") -> ast.Name:
        """Add a step that puts the value in a variable, which is a new one unless it is named."""
        name = name or self.new_name()
        self.add("do", assignment(name, value))
        return load(name)

    def constant(self, value: Any) -> ast.Name:
        name = self.new_name("constant")
        self.constants[name] = value
        return load(name)

    def call(self, helper: Callable[..., Any], *arguments: ast.expr) -> ast.Call:
        return ast.Call(self.constant(helper), list(arguments), [])

    def finish(self, declarations: list[ast.stmt]) -> None:
        """Link the steps up, compile them, and find which variables each one needs."""
        for step, following in zip(self.steps, self.steps[1:], strict=False):
            step.next = step.otherwise if step.action == "jump" else following
        start = _past_labels(self.steps[0])
        real = [step for step in self.steps if step.action not in ("jump", "label")]
        for step in real:
            step.next = None if step.action == "return" else _past_labels(step.next)
            step.otherwise = _past_labels(step.otherwise)
            step.chart, step.code = self, _compiled(step, declarations)
        self._find_needs(real)
        self.steps = [start, *(step for step in real if step is not start)]

    def _find_needs(self, steps: list[Step]) -> None:
        """A step needs what it reads, and what later steps need that it does not write."""
        uses = {step: self._reads_and_writes(step) for step in steps}
        needs: dict[Step | None, set[str]] = {step: set() for step in [None, *steps]}
        changed = True
        while changed:
            changed = False
            for step in reversed(steps):
                reads, writes = uses[step]
                now = reads | (needs[step.next] - writes) | needs[step.otherwise]
                changed |= now != needs[step]
                needs[step] = now
        for step in steps:
            step.needed = tuple(sorted(needs[step]))

    def _reads_and_writes(self, step: Step) -> tuple[set[str], set[str]]:
        targets = list(step.tree.targets) if isinstance(step.tree, ast.Assign) else []
        written = []
        while targets:
            match targets.pop():
                case ast.Tuple(parts) | ast.List(parts):
                    targets += parts
                case (ast.Name() as name) | ast.Attribute(ast.Name() as name, "cell_contents"):
                    written.append(name)
        read = [n for n in ast.walk(step.tree) if isinstance(n, ast.Name) and n not in written]
        reads = {name.id for name in read if "#" in name.id and name.id not in self.constants}
        return reads, {step.result, *(name.id for name in written)}


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assignment(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _past_labels(step: Any) -> Any:
    while step is not None and step.action in ("jump", "label"):
        step = step.next
    return step


def _compiled(step: Step, declarations: list[ast.stmt]) -> CodeType:
    try:
        if step.action == "do":
            module = ast.Module([*declarations, step.tree], [])
            return compile(ast.fix_missing_locations(module), "<step>", "exec", dont_inherit=True)
        expression = ast.fix_missing_locations(ast.Expression(step.tree))
        return compile(expression, "<step>", "eval", dont_inherit=True)
    except (SyntaxError, TypeError, ValueError):  # something rare, such as f(*cards, roll(rng))
        raise Unreadable(too_intricate(None)) from None
