"""Finding the collections whose order makes no difference.

Ten dice in a list can fall in 60 million ways. If the list is only added up, 3,003 are left.
"""

import ast
from collections import Counter

from cardlib import blackjack
from cardlib._exact.code.flowchart import Order
from cardlib._exact.code.scope import Scope

_IGNORE_ORDER = (sum, len, sorted, max, min, any, all, blackjack.total, blackjack.is_soft)
_KEEP_ORDER = (list, tuple, set, frozenset)

Assumed = tuple[tuple[str, Order], ...]  # of the variables that are still being worked out


class Uses:
    """How one function uses the value of each of its expressions."""

    def __init__(self, tree: ast.AST, scope: Scope, shared: set[str]) -> None:
        self._tree, self._scope, self._shared = tree, scope, shared
        self._parents = {
            part: node for node in ast.walk(tree) for part in ast.iter_child_nodes(node)
        }

    def of_variable(self, name: str, assumed: Assumed = ()) -> Order:
        """The most that any use of the variable needs."""
        if name in self._shared or name not in self._scope.names:
            return Order.MATTERS
        if name in dict(assumed):
            return dict(assumed)[name]
        reads = [
            node
            for node in self._parents
            if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)
        ]
        # A use may lead back to the variable, as in hand = hand + [card], so try each answer.
        for guess in Order.IGNORED, Order.MATTERS_IN_A_LIST:
            if all(self.of(node, (*assumed, (name, guess))) <= guess for node in reads):
                return guess
        return Order.MATTERS

    def of(self, node: ast.AST, assumed: Assumed = ()) -> Order:
        """Does the order of this expression's value matter, where it stands?"""
        parent, means = self._parents[node], self._scope.means
        match parent:
            case ast.Call(ast.Attribute(_, "choice" | "sample" as name), [first, *_], []):
                if first is node and self._scope.outside.is_only_rngs(name):
                    return Order.IGNORED
            case ast.Call(function, [_], []) if function is not node:
                if means(function, *_IGNORE_ORDER):
                    return Order.IGNORED
                if means(function, *_KEEP_ORDER):
                    return self._of_list(parent, assumed)
                if means(function, Counter) and self.of(parent, assumed) < Order.MATTERS:
                    return Order.IGNORED
            case ast.Compare(_, [ast.In() | ast.NotIn()], [right]) if right is node:
                return Order.IGNORED
            case ast.Attribute(_, name) if self._is_called(parent):
                if name in ("append", "extend", "add", "remove", "count", "get"):
                    return Order.IGNORED
                if name in ("keys", "values", "items"):
                    return self._of_list(self._parents[parent], assumed)
            case ast.Subscript(whole) if whole is node:
                return Order.MATTERS_IN_A_LIST
            case ast.BinOp(_, ast.Add()):
                return self._of_list(parent, assumed)
            case ast.Assign([ast.Name(name)]):
                return self.of_variable(name, assumed)
            case ast.comprehension(_, source) if source is node:
                if self._treats_items_alike(self._parents[parent]):
                    return self._of_list(self._parents[parent], assumed)
        return Order.MATTERS

    def name_given_to(self, node: ast.AST) -> str:
        """The variable that this expression is put in, or "" if there is none."""
        match self._parents[node]:
            case ast.Assign([ast.Name(name)]):
                return name
        return ""

    def is_read(self, target: ast.Name) -> bool:
        """Is this variable, as in `rank, suit = card`, mentioned anywhere else?"""
        if target.id not in self._scope.names or target.id in self._shared:
            return True
        clause = self._parents[self._parents[target]]
        scope = self._parents[clause] if isinstance(clause, ast.comprehension) else self._tree
        return any(
            isinstance(node, ast.Name) and node.id == target.id and node is not target
            for node in ast.walk(scope)
        )

    def _of_list(self, node: ast.AST, assumed: Assumed) -> Order:
        return Order.IGNORED if self.of(node, assumed) is Order.IGNORED else Order.MATTERS

    def _is_called(self, node: ast.AST) -> bool:
        return getattr(self._parents[node], "func", None) is node

    def _treats_items_alike(self, node: ast.AST) -> bool:
        """Would the comprehension give the same items, whichever it took first?"""
        if not isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            return False
        # A sum of floats is rounded differently in another order.
        has_floats = any(
            isinstance(each, ast.Div) or isinstance(getattr(each, "value", None), float)
            for each in ast.walk(node.elt)
        )
        return not has_floats and not self._scope.turns_may_have_effects(node)
