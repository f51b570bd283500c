"""Two ways of making a list, rewritten so that it can be added up as it is made."""

import ast
from copy import deepcopy
from typing import Any

from cardlib._exact.code.flowchart import load
from cardlib._exact.code.scope import UNKNOWN, Scope
from cardlib._exact.code.source import Definition


def rewritten(tree: Definition, scope: Scope) -> Definition:
    """A function that does the same. The tree that was given is left as it is."""
    if not any(_is_choices(node, scope) or _is_named_list(node) for node in ast.walk(tree)):
        return tree
    return _Rewriter(scope).visit(deepcopy(tree))  # type: ignore[no-any-return]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def visit_Call(self, node: ast.Call) -> Any:
        """`rng.choices(faces, k=10)` becomes `[rng.choices(faces)[0] for _ in range(10)]`."""
        self.generic_visit(node)
        if not _is_choices(node, self._scope):
            return node
        (count,) = [each.value for each in node.keywords if each.arg == "k"]
        node.keywords = [each for each in node.keywords if each.arg != "k"]
        turns = ast.Call(load("range"), [count], [])
        clause = ast.comprehension(ast.Name("a turn", ast.Store()), turns, [], 0)
        return ast.ListComp(ast.Subscript(node, ast.Constant(0), ast.Load()), [clause])

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        """`dice = [...]` and then `return sum(dice)` become `return sum([...])`."""
        self.generic_visit(node)
        match node.body[-2:]:
            case [
                ast.Assign([ast.Name(name)], ast.ListComp() as items),
                ast.Return(ast.expr() as result),
            ]:
                if self._uses_only(result, name) and self._scope.is_private(name):
                    node.body[-2:] = [ast.Return(_Substitute(name, items).visit(result))]
        return node

    def _uses_only(self, result: ast.expr, name: str) -> bool:
        """Does it read this variable just once, whatever happens, and no other?"""
        match result:
            case ast.Name():
                return result.id == name
            case ast.Compare(left, [_], [right]) | ast.BinOp(left, _, right):
                if self._scope.is_constant(left):
                    return self._uses_only(right, name)
                return self._scope.is_constant(right) and self._uses_only(left, name)
            case ast.UnaryOp(_, operand):
                return self._uses_only(operand, name)
            case ast.Call(ast.Attribute(items, "count" | "index"), [item], []):
                return self._scope.is_constant(item) and self._uses_only(items, name)
            case ast.Call(function, [items], []):
                return self._scope.meaning(function) is not UNKNOWN and self._uses_only(items, name)
        return False


class _Substitute(ast.NodeTransformer):
    def __init__(self, name: str, value: ast.expr) -> None:
        self._name, self._value = name, value

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._value if node.id == self._name else node


def _is_named_list(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.ListComp)


def _is_choices(node: ast.AST, scope: Scope) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Name(), "choices"), _, keywords):
            parts = [*node.args, *(each.value for each in keywords)]
            return (
                any(each.arg == "k" for each in keywords)
                and scope.outside.is_only_rngs("choices")
                and scope.means(load("range"), range)
                and not any(map(scope.may_have_effects, parts))
            )
    return False
