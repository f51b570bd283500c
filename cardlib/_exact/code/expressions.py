"""Cutting expressions into steps, so that every value on the way has a variable of its own."""

import ast
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

from cardlib._exact.code import comprehensions, helpers
from cardlib._exact.code.flowchart import Flowchart, Step, assignment, load
from cardlib._exact.code.order import Uses
from cardlib._exact.code.questions import as_question
from cardlib._exact.code.scope import UNKNOWN, Scope
from cardlib._exact.code.source import Definition, Unreadable, too_intricate
from cardlib._internal.reach import is_users_own
from cardlib.shuffles import fisher_yates

Expression = TypeVar("Expression", bound=ast.expr)


class Expressions:
    """`value(node)` adds the steps that must come first, and returns what is left to work out."""

    def __init__(
        self, chart: Flowchart, scope: Scope, uses: Uses, inner: dict[Definition, CodeType]
    ) -> None:
        self.chart, self.scope, self.uses, self._inner = chart, scope, uses, inner
        self.names_can_change = False  # in the middle of an expression, as := does

    def value(self, node: ast.expr) -> ast.expr:
        if (result := comprehensions.as_loop(node, self)) is not None:
            return result
        if question := as_question(node, self.scope):
            function, inputs = question
            ask = helpers.ask_about if len(inputs) == 1 else helpers.ask_about_any
            return self.chart.call(ask, self.chart.constant(function), *self.values(inputs))
        match node:
            case ast.Name(name, context):
                return self.scope.variable(name, context)
            case ast.Lambda():
                return self.closure(node)
            case ast.NamedExpr(target, value):
                kept = self.chart.keep(self.value(value))
                self.assign(target, kept)
                return kept
            case ast.Dict(keys, entries) if all(keys):
                parts = self.values(
                    [part for pair in zip(keys, entries, strict=True) for part in pair if part]
                )
                return ast.Dict(list(parts[::2]), parts[1::2])
            case ast.BoolOp():
                return self._and_or(node)
            case ast.IfExp():
                return self._either(node)
            case ast.Compare() if self.scope.compares_identity(node):
                return self._is(node)
            case ast.Call() if _is_plain_class(kind := self.scope.meaning(node.func)):
                return self._make(kind, node)
            case ast.Call() if self._may_call_users_code(node):
                call = self._with_new_operands(node)
                return self._call(call.func, call.args, call.keywords)
            case ast.Attribute(_, name) if name.startswith("__"):  # Python may rename it
                raise Unreadable(too_intricate(node))
            case ast.GeneratorExp() | ast.Yield() | ast.YieldFrom() | ast.Await():
                raise Unreadable(too_intricate(node))
        return self._with_new_operands(node)

    def values(self, nodes: list[ast.expr]) -> list[ast.expr]:
        """From left to right. A value is kept in a variable if a later one takes steps."""
        values, ends = [], []
        for node in nodes:
            values.append(self.value(node))
            ends.append(len(self.chart.steps))
        for at in reversed(range(len(nodes))):
            if ends[at] < ends[-1] and not self._stays_the_same(values[at]):
                name = self.chart.new_name()
                self.chart.steps.insert(ends[at], Step("do", assignment(name, values[at])))
                values[at] = load(name)
        return values

    def assign(self, target: ast.expr, value: ast.expr) -> None:
        """Add the steps of `target = value`, where the value needs no more of its own."""
        steps_before = len(self.chart.steps)
        place = self.value(target)
        if isinstance(target, ast.Tuple | ast.List):
            if len(self.chart.steps) > steps_before:
                raise Unreadable(too_intricate(target))
            names = [part for part in target.elts if isinstance(part, ast.Name)]
            if names == target.elts and not all(are_read := list(map(self.uses.is_read, names))):
                value = self.chart.call(helpers.unpacked, value, *map(ast.Constant, are_read))
        self.chart.add("do", ast.Assign([place], value))

    def closure(self, node: Definition) -> ast.expr:
        if node not in self._inner or any(node.args.kw_defaults):
            raise Unreadable(too_intricate(node))
        code = self._inner[node]
        cells = [self.scope.names.get(name, "") for name in code.co_freevars]
        if not self.chart.cells.issuperset(cells):  # one belongs to a comprehension
            raise Unreadable(too_intricate(node))
        defaults = ast.Tuple(self.values(node.args.defaults), ast.Load())
        known = map(self.chart.constant, (code, self.chart.globals))
        return self.chart.call(helpers.closure, *known, defaults, *map(load, cells))

    def _stays_the_same(self, value: ast.expr) -> bool:
        match value:
            case ast.Name(name) if "#" in name:
                return not self.names_can_change
            case ast.Name(name):
                return name not in self.scope.outside.assigned_globals
            case ast.Attribute(owner, "append" | "extend" | "add" as name):
                is_fixed = name not in self.scope.outside.assigned_attributes
                return is_fixed and self._stays_the_same(owner)
        return isinstance(value, ast.Constant)

    def _with_new_operands(self, node: Expression) -> Expression:
        steps_before = len(self.chart.steps)
        new_operands = iter(self.values(list(_operands(node))))
        if len(self.chart.steps) > steps_before and not _goes_left_to_right(node):
            raise Unreadable(too_intricate(node))
        return cast(Expression, _rebuilt(node, new_operands))

    def _and_or(self, node: ast.BoolOp) -> ast.expr:
        result, end = self.chart.new_name(), Step("label")
        for operand in node.values[:-1]:
            so_far = self.chart.keep(self.value(operand), result)
            is_and = isinstance(node.op, ast.And)
            self.chart.add("test", so_far if is_and else ast.UnaryOp(ast.Not(), so_far), end)
        self.chart.keep(self.value(node.values[-1]), result)
        self.chart.steps.append(end)
        return load(result)

    def _either(self, node: ast.IfExp) -> ast.expr:
        result, otherwise, end = self.chart.new_name(), Step("label"), Step("label")
        self.chart.add("test", self.value(node.test), otherwise)
        self.chart.keep(self.value(node.body), result)
        self.chart.add("jump", otherwise=end)
        self.chart.steps.append(otherwise)
        self.chart.keep(self.value(node.orelse), result)
        self.chart.steps.append(end)
        return load(result)

    def _is(self, node: ast.Compare) -> ast.expr:
        if len(node.ops) > 1:
            raise Unreadable(too_intricate(node))
        same = self.chart.call(helpers.is_same, *self.values([node.left, *node.comparators]))
        return same if isinstance(node.ops[0], ast.Is) else ast.UnaryOp(ast.Not(), same)

    def _may_call_users_code(self, node: ast.Call) -> bool:
        """To say no is always safe: the call then runs in one piece."""
        meaning = self.scope.meaning(node.func)
        if meaning is not UNKNOWN:
            is_users = isinstance(meaning, FunctionType) and is_users_own(meaning)
            return is_users or meaning is fisher_yates
        if isinstance(node.func, ast.Attribute):
            return (
                node.func.attr
                in self.scope.outside.methods | self.scope.outside.assigned_attributes
            )
        return True

    def _make(self, kind: type, node: ast.Call) -> ast.expr:
        """Make the object first, so that __init__ can be stepped through like any method."""
        call, chart = self._with_new_operands(node), self.chart
        new = chart.keep(chart.call(object.__new__, chart.constant(kind)))
        self._call(
            ast.Attribute(call.func, "__init__", ast.Load()), [new, *call.args], call.keywords
        )
        return new

    def _call(
        self, function: ast.expr, arguments: list[ast.expr], named: list[ast.keyword]
    ) -> ast.expr:
        parts = ast.Call(self.chart.constant(_parts_of_call), [function, *arguments], named)
        self.chart.steps.append(step := Step("call", parts, result=self.chart.new_name()))
        return load(step.result)


def _is_plain_class(kind: Any) -> bool:
    is_made_as_usual = getattr(kind, "__new__", None) is object.__new__
    return type(kind) is type and is_users_own(kind) and is_made_as_usual


def _parts_of_call(function: Any, /, *arguments: Any, **keywords: Any) -> tuple[Any, ...]:
    return function, arguments, keywords


def _goes_left_to_right(node: ast.AST) -> bool:
    """`a < b < c` may never work out c, and `{**a, b: c}` lists its keys first."""
    if isinstance(node, ast.Compare):
        return all(isinstance(each, ast.Constant | ast.Name) for each in node.comparators[1:])
    return not isinstance(node, ast.Dict)


def _operands(node: ast.AST) -> Iterator[ast.expr]:
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.keyword):
            yield part.value
        elif isinstance(part, ast.expr):
            yield part


def _rebuilt(node: Any, operands: Iterator[ast.expr]) -> Any:
    """A copy of the node, with these in place of its own operands."""

    def replaced(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(replaced, part))
        if isinstance(part, ast.keyword):
            return ast.keyword(part.arg, next(operands))
        return next(operands) if isinstance(part, ast.expr) else part

    return type(node)(**{name: replaced(part) for name, part in ast.iter_fields(node)})
