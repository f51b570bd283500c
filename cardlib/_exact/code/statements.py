"""Turning a function's statements into the steps of a flowchart."""

import ast
from contextlib import suppress
from inspect import CO_COROUTINE, CO_GENERATOR
from types import CodeType, FunctionType
from typing import Any

from cardlib._exact.code.comprehensions import cursor_over, each_item
from cardlib._exact.code.expressions import Expressions
from cardlib._exact.code.flowchart import Flowchart, Order, Step, load
from cardlib._exact.code.order import Uses
from cardlib._exact.code.rewriting import rewritten
from cardlib._exact.code.scope import Scope
from cardlib._exact.code.source import Definition, Unreadable, definition_of, find_definition
from cardlib._exact.states.outside import Outside
from cardlib._internal.reach import codes_within


def flowchart_of(function: FunctionType, outside: Outside) -> Flowchart:
    """The function as steps. It raises Unreadable for one with `try` or `yield`, for instance."""
    code = function.__code__
    if code.co_flags & (CO_GENERATOR | CO_COROUTINE):
        raise Unreadable("it has a `yield`. Return a list instead")
    if "__class__" in code.co_freevars:
        raise Unreadable("it uses `super()`. Move its loop to another method")
    tree = definition_of(code)
    chart = Flowchart(code, function.__globals__)
    for name in dict.fromkeys([*_own_names(code, tree), *code.co_freevars]):
        chart.variables[name] = chart.new_name(name)
    scope = Scope(function, chart, outside)
    tree = rewritten(tree, scope)
    inner = _inner_functions(code, tree)
    shared = {name for each in [code, *inner.values()] for name in each.co_freevars}
    chart.cells = {new for name, new in chart.variables.items() if name in shared}
    uses = Uses(tree, scope, shared)
    for name, new in chart.variables.items():
        if (order := uses.of_variable(name)) is not Order.MATTERS:
            chart.orders[new] = order

    expressions = Expressions(chart, scope, uses, inner)
    expressions.names_can_change = any(isinstance(n, ast.NamedExpr) for n in ast.walk(tree))
    statements = Statements(expressions)
    statements.add([ast.Return(tree.body)] if isinstance(tree, ast.Lambda) else tree.body)
    chart.add("return", ast.Constant(None))
    chart.finish(statements.declarations)
    return chart


def _inner_functions(code: CodeType, tree: Definition) -> dict[Definition, CodeType]:
    found = {}
    for each in list(codes_within(code))[1:]:
        with suppress(Unreadable):  # a comprehension has code too
            found[find_definition(each, tree)] = each
    return found


def _own_names(code: CodeType, tree: Definition) -> list[str]:
    """The function's variables. From Python 3.12, `code` lists its comprehensions' with them."""
    nodes = list(ast.walk(tree))
    clauses = [node for node in nodes if isinstance(node, ast.comprehension)]
    in_clauses = {part for clause in clauses for part in ast.walk(clause.target)}
    bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
    bound |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    bound |= {
        node.id
        for node in nodes
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node not in in_clauses
    }
    return [name for name in (*code.co_varnames, *code.co_cellvars) if name in bound]


class Statements:
    def __init__(self, code: Expressions) -> None:
        self._code, self._chart = code, code.chart
        self._loops: list[tuple[Step, Step]] = []  # where `continue` and `break` go
        self.declarations: list[ast.stmt] = []

    def add(self, body: list[ast.stmt]) -> None:
        for statement in body:
            self._add(statement)

    def _add(self, statement: ast.stmt) -> None:
        chart, value = self._chart, self._code.value
        match statement:
            case ast.Expr(ast.Call(function, parts, [])) if self._only_prints(function, parts):
                chart.add("do", ast.Pass())  # nobody would see it, and it would turn up cards
            case ast.Expr(expression):
                chart.add("do", ast.Expr(value(expression)))
            case ast.Assign(targets, expression):
                self._assign(targets, value(expression))
            case ast.AnnAssign(target, _, ast.expr() as expression):
                self._assign([target], value(expression))
            case ast.AugAssign():
                self._update(statement)
            case ast.Delete([ast.Subscript() as target]):
                chart.add("do", ast.Delete([value(target)]))
            case ast.FunctionDef(name, decorator_list=[]):
                self._assign([ast.Name(name, ast.Store())], self._code.closure(statement))
            case ast.Return(expression):
                chart.add("return", value(expression or ast.Constant(None)))
            case ast.If():
                self._if(statement)
            case ast.While() | ast.For():
                self._loop(statement)
            case ast.Continue():
                chart.add("jump", otherwise=self._loops[-1][0])
            case ast.Break():
                chart.add("jump", otherwise=self._loops[-1][1])
            case ast.Assert(test):
                chart.add("do", ast.Assert(value(test)))
            case ast.Raise(error):
                chart.add("do", ast.Raise(error and value(error)))
            case ast.Global(names):
                self.declarations.append(ast.Global(names))
            case ast.Pass() | ast.Nonlocal():
                chart.add("do", ast.Pass())
            case _:
                keyword = ast.unparse(statement).split()[0].rstrip(":")
                raise Unreadable(f"it has `{keyword}` on line {statement.lineno}. Move that out")

    def _only_prints(self, function: ast.expr, parts: list[ast.expr]) -> bool:
        scope = self._code.scope
        unpacks = any(
            isinstance(part, ast.Starred) for part in parts
        )  # that may use up a generator
        return (
            scope.means(function, print)
            and not unpacks
            and not any(map(scope.may_have_effects, parts))
        )

    def _assign(self, targets: list[ast.expr], value: ast.expr) -> None:
        """The value comes first, and then each target in turn, which may take steps too."""
        if len(targets) > 1 or not isinstance(targets[0], ast.Name):
            value = self._chart.keep(value)
        for target in targets:
            self._code.assign(target, value)

    def _update(self, statement: ast.AugAssign) -> None:
        """In `x += y`, Python reads x before it works out y."""
        chart, target = self._chart, self._code.value(statement.target)
        if isinstance(target, ast.Name) and "#" in target.id and not self._code.names_can_change:
            chart.add("do", ast.AugAssign(target, statement.op, self._code.value(statement.value)))
            return
        parts = dict(ast.iter_fields(target))
        for name in ("value", "slice"):
            if name in parts and not self._is_cell(target):
                parts[name] = chart.keep(parts[name])
        place: Any = type(target)
        old = chart.keep(place(**parts | {"ctx": ast.Load()}))
        change = self._code.value(statement.value)
        chart.add("do", ast.AugAssign(ast.Name(old.id, ast.Store()), statement.op, change))
        chart.add("do", ast.Assign([place(**parts)], load(old.id)))

    def _is_cell(self, target: ast.expr) -> bool:
        return isinstance(target, ast.Attribute) and target.attr == "cell_contents"

    def _if(self, statement: ast.If) -> None:
        otherwise, end = Step("label"), Step("label")
        self._chart.add("test", self._code.value(statement.test), otherwise)
        self.add(statement.body)
        self._chart.add("jump", otherwise=end)
        self._chart.steps.append(otherwise)
        self.add(statement.orelse)
        self._chart.steps.append(end)

    def _loop(self, statement: ast.While | ast.For) -> None:
        chart, finished, end = self._chart, Step("label"), Step("label")
        if isinstance(statement, ast.For):
            cursor = cursor_over(statement.iter, self._code)
            with each_item(statement.target, cursor, finished, self._code) as top:
                self._body(statement.body, top, end)
        else:
            chart.steps.append(top := Step("label"))
            chart.add("test", self._code.value(statement.test), finished)
            self._body(statement.body, top, end)
            chart.add("jump", otherwise=top)
            for step in chart.steps[chart.steps.index(top) :]:
                step.is_in_a_while = True
            chart.steps.append(finished)
        self.add(statement.orelse)
        chart.steps.append(end)

    def _body(self, body: list[ast.stmt], top: Step, end: Step) -> None:
        self._loops.append((top, end))
        self.add(body)
        self._loops.pop()
