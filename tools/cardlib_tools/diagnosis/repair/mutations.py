"""The mutations that are easier to write as functions than as patterns.

Each takes a node and the student's function, and is tried on every node of the classes that its
first parameter is annotated with. It yields replacements for the node, each either alone or paired
with the node whose line is to blame.
"""

import ast
import copy
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, get_args, get_type_hints

from cardlib_tools import host
from cardlib_tools.diagnosis.functions import StudentFunction, names_within
from cardlib_tools.diagnosis.repair.patterns import build, edited

Changes = Iterator[Any]
Mutation = Callable[[Any, StudentFunction], Changes]
Line = ast.If | ast.Assign | ast.AugAssign | ast.Expr
Loop = ast.For | ast.While
Block = ast.FunctionDef | ast.For | ast.While | ast.If

_PASS = build("pass")


def kinds(mutation: Mutation) -> tuple[type, ...]:
    """Return the classes of the nodes that a mutation applies to."""
    node, *_ = get_type_hints(mutation).values()
    return get_args(node) or (node,)


def _parameters(code: StudentFunction) -> list[str]:
    return [parameter.arg for parameter in code.tree.args.args]


def _variables(code: StudentFunction) -> list[str]:
    stored = names_within(code.tree, ast.Store | ast.Del)
    return list(dict.fromkeys([*_parameters(code), *stored]))


def _is_stored(node: Any) -> bool:
    return isinstance(node.ctx, ast.Store | ast.Del)


def _name(id: str) -> Any:
    return edited(build("name"), id=id)


def _constant(value: object) -> Any:
    return edited(build("0"), value=value)


def _splice_body(block: Any, start: int, stop: int, *new: Any) -> Any:
    return edited(block, body=[*block.body[:start], *new, *block.body[stop:]] or [_PASS])


def _without_last_return(block: Any) -> Iterator[tuple[Any, Any]]:
    for part in ("orelse", "body"):
        *before, last = getattr(block, part, None) or [None]
        if isinstance(last, ast.Return):
            yield edited(block, **{part: [*before, _PASS]}), last
        elif isinstance(last, ast.If | Loop):
            for inner, found in _without_last_return(last):
                yield edited(block, **{part: [*before, inner]}), found


def _branches(line: Any) -> Iterator[ast.If]:
    if isinstance(line, ast.If):
        yield line
        if len(line.orelse) == 1:
            yield from _branches(line.orelse[0])


def return_after_loop(loop: Loop, code: StudentFunction) -> Changes:
    # A `return` alone under an `if` or an `elif` is how a search is meant to end.
    searches = [branch.body[0] for line in loop.body for branch in _branches(line)]
    for rest, found in _without_last_return(loop):
        if found in searches:
            continue
        yield [rest, found], found
        yield rest, found


def start_before_loop(loop: Loop, code: StudentFunction) -> Changes:
    for i, line in enumerate(loop.body):
        if isinstance(line, ast.Assign):
            yield [line, _splice_body(loop, i, i + 1)], line


def start_inside_loop(block: Block, code: StudentFunction) -> Changes:
    for j, loop in enumerate(block.body):
        for line in block.body[:j]:
            if isinstance(loop, Loop) and isinstance(line, ast.Assign):
                yield _splice_body(block, j, j + 1, _splice_body(loop, 0, 0, line)), line


def fresh_for_each_turn(loop: Loop, code: StudentFunction) -> Changes:
    for i, line in enumerate(loop.body):
        match line:
            case ast.Assign([ast.Name(id)], value):
                pass
            case ast.AugAssign(ast.Name(id), op, added):
                value = edited(build("A + B", A=_name(id), B=added), op=op)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(id), "append"), [added])):
                value = build("[*A, B]", A=_name(id), B=added)
            case _:
                continue
        rest = copy.deepcopy(loop.body[i + 1 :])
        uses = [n for s in rest for n in ast.walk(s) if isinstance(n, ast.Name) and n.id == id]
        for use in uses:
            use.id = "_fresh"
        if uses:
            yield _splice_body(loop, i, len(loop.body), build("_fresh = A", A=value), *rest), line


def start_inside_function(function: ast.FunctionDef, code: StudentFunction) -> Changes:
    body = [line for line in function.body if not isinstance(line, ast.Global)]
    for line in code.setup_lines():
        yield edited(function, body=[line, *body]), line
    for name, default in zip(function.args.args[::-1], function.args.defaults[::-1], strict=False):
        yield _splice_body(function, 0, 0, build("A = B", A=_name(name.arg), B=default))


def loop_over_copy(loop: ast.For, code: StudentFunction) -> Changes:
    if isinstance(loop.iter, ast.Name):
        yield edited(loop, iter=build("list(A)", A=loop.iter))


def swap_at_once(block: Block, code: StudentFunction) -> Changes:
    for i, (one, two) in enumerate(pairwise(block.body)):
        if isinstance(one, ast.Assign) and isinstance(two, ast.Assign):
            parts = {"A": one.targets[0], "B": two.targets[0], "C": one.value, "D": two.value}
            yield _splice_body(block, i, i + 2, build("A, B = C, D", **parts)), one


def keep_the_result(line: ast.Expr, code: StudentFunction) -> Changes:
    if isinstance(line.value, ast.BinOp | ast.Subscript):
        target = getattr(line.value, "left", None) or getattr(line.value, "value", None)
        yield build("A = B", A=target, B=line.value)


def return_at_the_end(function: ast.FunctionDef, code: StudentFunction) -> Changes:
    if not isinstance(last := function.body[-1], ast.Return):
        for value in ["False", "True", "0", "[]", *_variables(code)]:
            result = _name(value) if value in _variables(code) else build(value)
            ending = build("return A", A=result)
            yield edited(function, body=[*function.body, ending]), last


def copy_of_name(line: ast.Assign, code: StudentFunction) -> Changes:
    if isinstance(line.value, ast.Name):
        yield edited(line, value=build("list(A)", A=line.value))


def assign_in_place(line: ast.Assign, code: StudentFunction) -> Changes:
    if getattr(line.targets[0], "id", "") in _parameters(code):
        yield build("A[:] = B", A=line.targets[0], B=line.value)


def compare_each(test: ast.BoolOp | ast.Compare, code: StudentFunction) -> Changes:
    match test:
        case ast.BoolOp(_, [ast.Compare(_, [_]) as first, *rest]):
            rest = [
                v if isinstance(v, ast.Compare) else edited(first, comparators=[v]) for v in rest
            ]
            yield edited(test, values=[first, *rest])
        case ast.BoolOp(_, [*rest, ast.Compare() as last]):
            yield edited(test, values=[*(edited(last, left=value) for value in rest), last])
        case ast.Compare(_, [_], [ast.BoolOp(_, values) as choice]):
            yield edited(choice, values=[edited(test, comparators=[value]) for value in values])


def update_the_best(branch: ast.If, code: StudentFunction) -> Changes:
    match branch.test:
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
            for best, new in [(left, right), (right, left)]:
                if isinstance(best, ast.Name) and best.id not in _parameters(code):
                    yield _splice_body(branch, 0, 0, build("A = B", A=best, B=new))


def regroup_sums(outer: ast.BinOp, code: StudentFunction) -> Changes:
    if isinstance(inner := outer.right, ast.BinOp):
        yield edited(inner, left=edited(outer, right=inner.left))
    if isinstance(inner := outer.left, ast.BinOp):
        yield edited(inner, right=edited(outer, left=inner.right))


def regroup_masks(test: ast.Compare, code: StudentFunction) -> Changes:
    match test:
        case ast.Compare(
            _, [one, two], [ast.BinOp(a, ast.BitAnd() | ast.BitOr(), b) as mask, last]
        ):
            left = edited(test, ops=[one], comparators=[a])
            yield edited(mask, left=left, right=edited(test, left=b, ops=[two], comparators=[last]))


def power(node: ast.BinOp, code: StudentFunction) -> Changes:
    if isinstance(node.op, ast.BitXor):  # the exponent is capped, as a huge one would hang
        yield build("A ** min(B, 64)", A=node.left, B=node.right)
        if isinstance(product := node.left, ast.BinOp):
            yield edited(product, right=build("A ** min(B, 64)", A=product.right, B=node.right))


def call_it(node: ast.Attribute | ast.Name, code: StudentFunction) -> Changes:
    if not _is_stored(node) and getattr(node, "id", None) in (None, *_parameters(code)):
        yield build("A()", A=node)


def drop_brackets(call: ast.Call, code: StudentFunction) -> Changes:
    if not isinstance(call.func, ast.Attribute) or call.args or call.keywords:
        return
    # Without its brackets, a line such as `row.sort()` would merely do nothing.
    alone = [line.value for line in ast.walk(code.tree) if isinstance(line, ast.Expr)]
    if call not in alone:
        yield call.func


def repeat_while(branch: ast.If, code: StudentFunction) -> Changes:
    if not branch.orelse and not isinstance(branch.body[-1], ast.Break | ast.Continue | ast.Return):
        yield edited(build("while A: pass", A=branch.test), body=branch.body)


def chained_boundary(test: ast.Compare, code: StudentFunction) -> Changes:
    other = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
    if len(test.ops) > 1:
        for i, op in enumerate(test.ops):
            new_op = other.get(type(op), type(op))()
            yield edited(test, ops=[*test.ops[:i], new_op, *test.ops[i + 1 :]])


def shift_position(node: ast.Subscript | ast.Slice, code: StudentFunction) -> Changes:
    for shift in ("A + 1", "A - 1"):
        if isinstance(node, ast.Slice):
            ends = {"lower": node.lower or build("0"), "upper": node.upper}
            moved = {end: build(shift, A=value) for end, value in ends.items() if value}
            yield from (edited(node, **{end: value}) for end, value in moved.items())
            yield edited(node, **moved)
        elif not isinstance(node.slice, ast.Slice | ast.Tuple):
            yield edited(node, slice=build(shift, A=node.slice))


def slices_from_the_front(function: ast.FunctionDef, code: StudentFunction) -> Changes:
    """Turn every `-n` in a slice into `len(x) - n` at once, as a slice is often used twice."""
    changed, blamed = copy.deepcopy(function), []
    for node in [node for node in ast.walk(changed) if isinstance(node, ast.Subscript)]:
        for end in ("lower", "upper"):
            match getattr(node.slice, end, None):
                case ast.UnaryOp(ast.USub(), count) if not isinstance(count, ast.Constant):
                    setattr(node.slice, end, build("len(A) - B", A=node.value, B=count))
                    blamed.append(count)
    if blamed:
        yield changed, min(blamed, key=lambda node: node.lineno)


def plain_symbols(function: ast.FunctionDef, code: StudentFunction) -> Changes:
    changed, blamed = copy.deepcopy(function), []
    for node in ast.walk(changed):
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            node.value = text.replace("\N{VARIATION SELECTOR-16}", "")
            if node.value != text:
                blamed.append(node)
    if blamed:
        yield changed, min(blamed, key=lambda node: node.lineno)


def count_down(loop: ast.For, code: StudentFunction) -> Changes:
    shrinks = any(
        isinstance(node, ast.Delete) or getattr(node, "attr", "") in ("pop", "remove")
        for node in ast.walk(loop)
    )
    if shrinks and ast.unparse(loop.iter).startswith("range("):
        yield edited(loop, iter=build("A[::-1]", A=loop.iter))


def other_connective(test: ast.BoolOp, code: StudentFunction) -> Changes:
    yield edited(test, op=ast.And() if isinstance(test.op, ast.Or) else ast.Or())


def add_to_it(line: ast.Assign, code: StudentFunction) -> Changes:
    if isinstance(line.targets[0], ast.Name | ast.Subscript):
        for form in ("A = A + B", "A.append(B);"):
            yield build(form, A=line.targets[0], B=line.value)


def swap_operands(
    node: ast.BinOp | ast.Call | ast.Tuple | ast.List | ast.IfExp | ast.If, code: StudentFunction
) -> Changes:
    if isinstance(node, ast.BinOp):
        if not isinstance(node.op, ast.Pow | ast.LShift | ast.Mult):
            yield edited(node, left=node.right, right=node.left)
    elif isinstance(node, ast.IfExp | ast.If):
        if node.orelse:
            yield edited(node, body=node.orelse, orelse=node.body)
    else:
        part = "args" if isinstance(node, ast.Call) else "elts"
        items = getattr(node, part)
        if len(items) >= 5:
            return
        for i in range(len(items) - 1):
            yield edited(node, **{part: [*items[:i], items[i + 1], items[i], *items[i + 2 :]]})


def other_part(node: ast.Attribute | ast.Name | ast.Subscript, code: StudentFunction) -> Changes:
    parts = list(host.current.confused_attributes)
    if _is_stored(node):
        return
    if isinstance(node, ast.Attribute):
        views = ["keys", "values", "items"]
        others = views if node.attr in views else parts if node.attr in parts else []
        yield from (edited(node, attr=other) for other in others if other != node.attr)
        yield node.value
    if isinstance(node, ast.Subscript):
        yield node.value
    if getattr(node, "id", None) in (None, *_variables(code)):
        for form in (*(f"A.{part}" for part in parts), "A.values()", "A.items()"):
            yield build(form, A=node)


def other_text(node: ast.Constant, code: StudentFunction) -> Changes:
    if isinstance(text := node.value, str) and len(text) < 20:
        meant = {"True": True, "False": False}.get(text, int(text) if text.isdecimal() else text)
        choices = dict.fromkeys([meant, text.lower(), text.upper(), text.strip()])
        yield from (_constant(choice) for choice in choices if choice != text)


def length_for_number(node: ast.Constant, code: StudentFunction) -> Changes:
    if type(node.value) is int and node.value > 2:
        yield from (build("len(A)", A=_name(name)) for name in _parameters(code))


def other_number(node: ast.Constant, code: StudentFunction) -> Changes:
    if type(number := node.value) is int:
        used = [n.value for n in ast.walk(code.tree) if isinstance(n, ast.Constant)]
        choices = [number + 1, number - 1, number + 2, number - 2, *used]
        small = [choice for choice in choices if type(choice) is int and abs(choice) < 10**6]
        yield from (_constant(choice) for choice in dict.fromkeys(small) if choice != number)


def indent_or_not(block: Block, code: StudentFunction) -> Changes:
    for i, inner in enumerate(block.body):
        if isinstance(inner, ast.If | Loop):
            last, size = inner.body[-1], len(inner.body)
            yield _splice_body(block, i, i + 1, _splice_body(inner, size - 1, size), last), last
            if i + 1 < len(block.body):
                after = block.body[i + 1]
                yield _splice_body(block, i, i + 2, _splice_body(inner, size, size, after)), after


def split_branches(branch: ast.If, code: StudentFunction) -> Changes:
    if branch.orelse:
        yield [edited(branch, orelse=[]), *branch.orelse], branch.orelse[0]


def join_branches(block: Block, code: StudentFunction) -> Changes:
    for i, (branch, after) in enumerate(pairwise(block.body)):
        if isinstance(branch, ast.If) and not branch.orelse:
            yield _splice_body(block, i, i + 2, edited(branch, orelse=[after])), after


def stop_when_found(branch: ast.If, code: StudentFunction) -> Changes:
    yield edited(branch, body=[*branch.body, build("break")])


def other_variable(node: ast.Name, code: StudentFunction) -> Changes:
    variables, outside = _variables(code), code.function.__globals__.get(node.id, len)
    is_variable = (
        node.id in variables or type(outside).__name__ != "module" and not callable(outside)
    )
    if is_variable and not _is_stored(node):
        yield from (edited(node, id=other) for other in variables if other != node.id)


def sort_first(line: ast.Assign | ast.For, code: StudentFunction) -> Changes:
    part = "iter" if isinstance(line, ast.For) else "value"
    for form in ("sorted(A)", "sorted(A)[::-1]", "list(A)[::-1]"):
        yield edited(line, **{part: build(form, A=getattr(line, part))})


def convert(node: ast.Return | ast.Compare | ast.Call, code: StudentFunction) -> Changes:
    forms = ["str(A)", "int(A)", "list(A)", "tuple(A)", "len(A)"]
    match node:
        case ast.Call(ast.Name("str" | "int" | "round" | "len" | "tuple" | "set"), [inside, *_]):
            yield inside
        case ast.Return(ast.expr() as value):
            yield from (edited(node, value=build(form, A=value)) for form in forms)
        case ast.Compare(left, [_], [right]):
            for form in forms:
                yield edited(node, left=build(form, A=left))
                yield edited(node, comparators=[build(form, A=right)])


def swap_lines(block: Block, code: StudentFunction) -> Changes:
    for i, (one, two) in enumerate(pairwise(block.body)):
        yield _splice_body(block, i, i + 2, two, one), one


def leave_out(
    node: Line | ast.BoolOp | ast.BinOp | ast.comprehension, code: StudentFunction
) -> Changes:
    if isinstance(node, ast.BoolOp):
        for value in node.values:
            rest = [other for other in node.values if other is not value]
            yield edited(node, values=rest) if len(rest) > 1 else rest[0]
    elif isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    elif isinstance(node, ast.comprehension):
        if node.ifs:
            yield edited(node, ifs=[]), node.ifs[0]
    else:
        yield getattr(node, "orelse", None) or _PASS
