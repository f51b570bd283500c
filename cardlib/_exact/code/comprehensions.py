"""Writing a comprehension out as the loop that it is."""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from statistics import fmean, mean, median
from typing import TYPE_CHECKING

from cardlib._exact.code import cursors, helpers
from cardlib._exact.code.flowchart import Order, Step, load
from cardlib._exact.states.holders import MISSING
from cardlib.cards import Hand

if TYPE_CHECKING:
    from cardlib._exact.code.expressions import Expressions

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
_FOLDS = (sum, max, min, any, all)
_READ_TO_THE_END = (
    list, tuple, sorted, frozenset, dict, Counter, Hand, math.prod, mean, fmean, median,
)  # fmt: skip


def as_loop(node: ast.expr, code: Expressions) -> ast.expr | None:
    """Add the loop and return its result, or None if this is no comprehension."""
    match node:
        case ast.ListComp():
            return _collect(node, node.elt, list, code)
        case ast.SetComp():
            return _collect(node, node.elt, set, code)
        case ast.DictComp(key, value):
            pairs = _collect(node, ast.Tuple([key, value], ast.Load()), list, code)
            return code.chart.call(dict, pairs)
        case ast.Compare(wanted, [ast.In() | ast.NotIn() as test], [items]):
            is_in = _search(items, "contains", wanted, code)
            return ast.UnaryOp(ast.Not(), is_in) if is_in and type(test) is ast.NotIn else is_in
        case ast.Call(
            ast.Attribute(ast.ListComp() as items, "count" | "index" as method), [wanted], []
        ):
            return _search(items, method, wanted, code)
        case ast.Call(_, [ast.GeneratorExp() | ast.ListComp() as items, *_]):
            return _given_to_a_function(node, items, code)
    return None


def _search(items: ast.expr, method: str, wanted: ast.expr, code: Expressions) -> ast.expr | None:
    """Compare each item as it is made, so that only whether it is the wanted one matters."""
    if not isinstance(items, ast.ListComp | ast.SetComp) or not code.scope.is_constant(wanted):
        return None
    if method == "index" and code.scope.turns_may_have_effects(items):
        return None  # the turns after the wanted item matter too
    # Work it out here, since a variable of the comprehension might have the same name.
    is_wanted = ast.Compare(items.elt, [ast.Eq()], [code.chart.keep(code.value(wanted))])
    if method != "index":
        return _fold(items, is_wanted, sum if method == "count" else any, code)
    chart, end = code.chart, Step("label")
    answers = chart.keep(chart.call(list))
    with _loops(items, code):
        answer = chart.keep(chart.call(bool, code.value(is_wanted)))
        chart.add("do", ast.Expr(chart.call(list.append, answers, answer)))
        chart.add("test", ast.UnaryOp(ast.Not(), answer), end)
    chart.steps.append(end)
    return chart.call(list.index, answers, ast.Constant(True))


def _given_to_a_function(
    call: ast.Call, items: ast.GeneratorExp | ast.ListComp, code: Expressions
) -> ast.expr | None:
    """As in sum(… for …). A generator can be written out only if we know how it will be read."""
    function, rest, means = call.func, call.args[1:], code.scope.means
    others = [*rest, *(keyword.value for keyword in call.keywords)]
    if not others and means(function, *_FOLDS):
        return _fold(items, items.elt, code.scope.meaning(function), code)
    if isinstance(items, ast.ListComp) or not all(type(each) is ast.Constant for each in others):
        return None
    is_join = isinstance(function, ast.Attribute) and isinstance(function.value, ast.Constant)
    if means(function, next):
        argument = _first(items, code)
    elif means(function, set):
        argument = _collect(items, items.elt, set, code)
    elif is_join or means(function, *_FOLDS, *_READ_TO_THE_END):
        argument = _collect(items, items.elt, list, code)
    else:
        return None
    named = [ast.keyword(each.arg, code.value(each.value)) for each in call.keywords]
    return ast.Call(code.value(function), [argument, *code.values(rest)], named)


@contextmanager
def each_item(target: ast.expr, cursor: ast.expr, end: Step, code: Expressions) -> Iterator[Step]:
    """Add a loop round the steps that are added within. It gives the label at the loop's top."""
    chart, top = code.chart, Step("label")
    chart.steps.append(top)
    name = code.scope.names.get(target.id, "") if isinstance(target, ast.Name) else ""
    is_direct = name and name not in chart.cells
    item = name if is_direct else chart.new_name()
    chart.steps.append(Step("next", chart.call(next, cursor, chart.constant(MISSING)), end, item))
    if not is_direct:
        code.assign(target, load(item))
    yield top
    chart.add("jump", otherwise=top)
    chart.steps.append(end)


def cursor_over(items: ast.expr, code: Expressions) -> ast.expr:
    helper: Callable[..., object]
    match items:
        case ast.Call(function, arguments, keywords) if code.scope.means(function, enumerate):
            helper, parts = (
                cursors.numbered,
                [*arguments, *(each.value for each in keywords[:1])],
            )
        case ast.Call(function, arguments, []) if code.scope.means(function, zip):
            helper, parts = cursors.zipped, arguments
        case ast.Call(function, [_] as arguments, []) if code.scope.means(function, reversed):
            helper, parts = cursors.backwards, arguments
        case ast.Call(function, [] | [_] as arguments, []) if code.scope.means(function, count):
            helper, parts = cursors.counting, arguments
        case ast.Call(ast.Attribute(table, "items" | "values" as view), [], []):
            helper, parts = cursors.over_table, [table, ast.Constant(view)]
        case _:
            helper, parts = cursors.over, [items]
    return code.chart.keep(code.chart.call(helper, *code.values(parts)))


@contextmanager
def _loops(node: Comprehension, code: Expressions) -> Iterator[None]:
    """Add each `for` and `if` of a comprehension. Its variables last only as long as it does."""
    outer_names = code.scope.names
    with ExitStack() as loops:
        for clause in node.generators:
            cursor = cursor_over(clause.iter, code)
            own = [each.id for each in ast.walk(clause.target) if isinstance(each, ast.Name)]
            code.scope.names = code.scope.names | {name: code.chart.new_name(name) for name in own}
            top = loops.enter_context(each_item(clause.target, cursor, Step("label"), code))
            for condition in clause.ifs:
                code.chart.add("test", code.value(condition), top)
        yield
    code.scope.names = outer_names


def _collect(node: Comprehension, item: ast.expr, kind: type, code: Expressions) -> ast.expr:
    items = code.chart.keep(
        code.chart.call(kind), code.chart.new_name(code.uses.name_given_to(node))
    )
    if not isinstance(node, ast.DictComp) and code.uses.of(node) is Order.IGNORED:
        code.chart.orders[items.id] = Order.IGNORED
    with _loops(node, code):
        add = ast.Attribute(load(items.id), "add" if kind is set else "append", ast.Load())
        code.chart.add("do", ast.Expr(ast.Call(add, [code.value(item)], [])))
    return items


def _fold(
    node: Comprehension, item: ast.expr, function: Callable[..., object], code: Expressions
) -> ast.expr:
    chart, end = code.chart, Step("label")
    so_far = chart.keep(ast.Tuple([], ast.Load()))
    with _loops(node, code):
        value = code.value(item)
        chart.keep(chart.call(helpers.fold, chart.constant(function), so_far, value), so_far.id)
        if isinstance(node, ast.GeneratorExp) and function in (any, all):  # these stop early
            goes_on = chart.constant((function is all,))
            chart.add("test", ast.Compare(so_far, [ast.Eq()], [goes_on]), end)
    chart.steps.append(end)
    return chart.call(function, so_far)


def _first(node: ast.GeneratorExp, code: Expressions) -> ast.expr:
    """An iterator over the first item alone, if there is one."""
    chart, end = code.chart, Step("label")
    found = chart.keep(ast.Tuple([], ast.Load()))
    with _loops(node, code):
        chart.keep(ast.Tuple([code.value(node.elt)], ast.Load()), found.id)
        chart.add("jump", otherwise=end)
    chart.steps.append(end)
    return chart.call(iter, found)
