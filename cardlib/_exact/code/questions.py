"""Reading an expression as one question about a card.

`card.rank` alone has thirteen answers, but `card.rank == Rank.ACE` has only two.
"""

import ast
from collections.abc import Callable
from enum import Enum
from typing import Any

from cardlib._exact.code.flowchart import load
from cardlib._exact.code.scope import Scope


def as_question(node: ast.expr, scope: Scope) -> tuple[Callable[..., Any], list[ast.expr]] | None:
    """The expression as a function, with the inputs to give it. None if it asks nothing."""
    if not isinstance(node, ast.Compare | ast.Call | ast.Subscript):
        return None
    inputs: list[ast.expr] = []
    known: dict[str, Any] = {}
    body = _outline(node, scope, inputs, known)
    if not any(map(_may_look_at_a_card, ast.walk(body))):
        return None
    # The inputs are worked out before the rest, which must make no difference.
    if any(map(scope.may_have_effects, inputs[1:])) or _is_one_look(body):
        return None
    parameters = [ast.arg(f"input{number}") for number in range(len(inputs))]
    function = ast.Lambda(ast.arguments([], parameters, None, [], [], None, []), body)
    tree = ast.fix_missing_locations(ast.Expression(function))
    return eval(compile(tree, "<question>", "eval"), known), inputs


def _outline(
    node: ast.expr, scope: Scope, inputs: list[ast.expr], known: dict[str, Any]
) -> ast.expr:
    """A copy of the plain operations at the top of an expression. The rest become inputs."""

    def inner(part: ast.expr) -> ast.expr:
        return _outline(part, scope, inputs, known)

    def as_input(part: ast.expr) -> ast.expr:
        if isinstance(meaning := scope.meaning(part), Enum) or meaning is min or meaning is max:
            known[name := f"known{len(known)}"] = meaning
            return load(name)
        inputs.append(part)
        return load(f"input{len(inputs) - 1}")

    match node:
        case ast.Constant(value):
            return ast.Constant(value)
        case ast.Compare(left, operators, rights) if not scope.compares_identity(node):
            return ast.Compare(inner(left), operators, list(map(inner, rights)))
        case ast.BinOp(left, operator, right):
            return ast.BinOp(inner(left), operator, inner(right))
        case ast.UnaryOp(sign, operand):
            return ast.UnaryOp(sign, inner(operand))
        case ast.Attribute(card, "rank" | "suit" as name):
            return ast.Attribute(as_input(card), name, ast.Load())
        case ast.Attribute(ast.Attribute(_, "rank" | "suit") as part, name):
            return ast.Attribute(inner(part), name, ast.Load())
        case ast.Subscript(whole, index, ast.Load()) if not isinstance(index, ast.Slice):
            return ast.Subscript(as_input(whole), inner(index), ast.Load())
        case ast.Tuple(parts) | ast.List(parts) if _are_plain(parts):
            return type(node)(list(map(inner, parts)), ast.Load())
        case ast.Call(ast.Attribute(table, "get"), parts, []) if _are_plain(parts):
            if "get" not in scope.outside.methods:
                method = ast.Attribute(as_input(table), "get", ast.Load())
                return ast.Call(method, list(map(inner, parts)), [])
        case ast.Call(function, [_, _, *_] as parts, []) if _are_plain(parts):
            if scope.means(function, min, max):
                return ast.Call(as_input(function), list(map(inner, parts)), [])
    return as_input(node)


def _are_plain(parts: list[ast.expr]) -> bool:
    return not any(isinstance(part, ast.Starred) for part in parts)


def _may_look_at_a_card(node: ast.AST) -> bool:
    """As in card.rank, or for other sorts of card: card[0], card % 13 and card in "JQK"."""
    match node:
        case ast.Attribute(_, "rank" | "suit") | ast.Subscript() | ast.Mod() | ast.FloorDiv():
            return True
    return isinstance(node, ast.In | ast.NotIn)


def _is_one_look(body: ast.expr) -> bool:
    """A face-down card can answer `card[0]` by itself."""
    return isinstance(body, ast.Subscript) and isinstance(body.slice, ast.Constant | ast.Name)
