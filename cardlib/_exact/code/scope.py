"""What the names in a function mean."""

import ast
from enum import Enum, EnumType
from types import FunctionType, ModuleType
from typing import Any

from cardlib._exact.code.flowchart import Flowchart, load
from cardlib._exact.states.outside import Outside

UNKNOWN = object()
_HARMLESS = (min, max, abs, int, len, range)


class Scope:
    def __init__(self, function: FunctionType, chart: Flowchart, outside: Outside) -> None:
        self._function, self._chart, self.outside = function, chart, outside
        self.names = dict(chart.variables)  # a comprehension adds its own for a while

    def variable(self, name: str, context: ast.expr_context) -> ast.expr:
        """The variable as a step writes it."""
        new = self.names.get(name, name)
        if new in self._chart.cells:
            return ast.Attribute(load(new), "cell_contents", context)
        return ast.Name(new, context)

    def meaning(self, node: ast.expr) -> Any:
        """What a global such as `sum` or `blackjack.total` stands for, if that cannot change."""
        match node:
            case ast.Name(name) if name not in self.names:
                if name not in self.outside.assigned_globals:
                    builtin = self._function.__builtins__.get(name, UNKNOWN)  # type: ignore[attr-defined, unused-ignore]
                    return self._function.__globals__.get(name, builtin)
            case ast.Attribute(owner, name) if name not in self.outside.assigned_attributes:
                whole = self.meaning(owner)
                if isinstance(whole, ModuleType):
                    return vars(whole).get(name, UNKNOWN)
                if isinstance(whole, EnumType):
                    return whole.__members__.get(name, UNKNOWN)
        return UNKNOWN

    def is_constant(self, node: ast.expr) -> bool:
        """As 35, (6, 6) and Rank.ACE are."""
        if isinstance(node, ast.Tuple):
            return all(map(self.is_constant, node.elts))
        return isinstance(node, ast.Constant) or isinstance(self.meaning(node), Enum | int | str)

    def is_private(self, name: str) -> bool:
        """Is it a variable of this function's, which no other function shares?"""
        code = self._function.__code__
        return name in self.names and name not in code.co_cellvars + code.co_freevars

    def means(self, node: ast.expr, *choices: Any) -> bool:
        meaning = self.meaning(node)
        return any(meaning is choice for choice in choices)

    def may_have_effects(self, tree: ast.AST) -> bool:
        """Might evaluating it change something, or make a random choice?"""
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(_, "count" | "get")):
                    pass
                case ast.Call(function, _, []) if self.means(function, *_HARMLESS):
                    pass
                case ast.Call() | ast.NamedExpr():
                    return True
                case ast.Attribute(_, name) if name in self.outside.methods:
                    return True
        return False

    def turns_may_have_effects(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> bool:
        """The same, for what a comprehension does with each item."""
        first, *others = node.generators
        return any(map(self.may_have_effects, [node.elt, *first.ifs, *others]))

    def compares_identity(self, node: ast.Compare) -> bool:
        """Does it use `is` on things that might be cards?"""
        for operator, right in zip(node.ops, node.comparators, strict=True):
            match operator, right:
                case _, ast.Constant(None | True | False):
                    pass
                case _, ast.Attribute(_, name) if name in self.outside.enum_names:
                    pass
                case ast.Is() | ast.IsNot(), _:
                    return True
        return False
