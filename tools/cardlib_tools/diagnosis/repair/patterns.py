"""Rewriting syntax trees by example: "A // B -> A / B".

A single capital stands for any expression. As an attribute, `.M` stands for any attribute.
`F(A, *R)` is a call whose other arguments, keywords too, may be anything.
"""

import ast
import copy
from collections.abc import Iterator
from functools import cache
from typing import Any

Bound = dict[str, Any]


@cache
def _parsed(source: str) -> list[ast.AST]:
    """Parse an expression or some statements. A final `;` makes an expression a statement."""
    body = ast.parse(source).body
    if len(body) == 1 and isinstance(body[0], ast.Expr) and not source.endswith(";"):
        return [body[0].value]
    return list(body)


def build(source: str, **bound: Any) -> Any:
    """Parse the source, and replace each capital letter with the tree given for it."""
    trees = [_substitute(tree, bound) for tree in _parsed(source)]
    return trees[0] if len(trees) == 1 else trees


def kind(rule: str) -> type:
    """Return the class of the nodes that a rule applies to."""
    (pattern,) = _parsed(rule.partition(" -> ")[0])
    return ast.expr if _is_placeholder(pattern) else type(pattern)


def rewritten(rule: str, node: ast.AST) -> Iterator[Any]:
    """Yield the rule's rewrites of a matching node. `|` between double spaces separates them."""
    pattern, _, results = rule.partition(" -> ")
    bound: Bound = {}
    if _matches(_parsed(pattern)[0], node, bound):
        yield from (build(result, **bound) for result in results.split("  |  "))


def edited(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _is_placeholder(pattern: Any) -> bool:
    name = pattern.id if isinstance(pattern, ast.Name) else pattern
    return isinstance(name, str) and len(name) == 1 and name.isupper()


def _takes_rest(pattern: Any) -> bool:
    return isinstance(pattern, ast.Call) and any(isinstance(a, ast.Starred) for a in pattern.args)


def _matches(pattern: Any, node: Any, bound: Bound) -> bool:
    if _is_placeholder(pattern) and isinstance(node, ast.expr | str):
        first = bound.setdefault(getattr(pattern, "id", pattern), node)
        return first is node or ast.unparse(first) == ast.unparse(node)  # type: ignore[arg-type]
    if type(pattern) is not type(node):
        return False
    if _takes_rest(pattern):
        first = len(pattern.args) - 1
        bound["R"] = node.args[first:], node.keywords
        return _matches([pattern.func, *pattern.args[:-1]], [node.func, *node.args[:first]], bound)
    if isinstance(pattern, list):
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(_matches(p, n, bound) for p, n in pairs)
    if isinstance(pattern, ast.AST):
        names = [name for name in pattern._fields if name != "ctx"]
        return all(
            _matches(getattr(pattern, name), getattr(node, name, None), bound) for name in names
        )
    return bool(pattern == node)


def _substitute(template: Any, bound: Bound) -> Any:
    if _is_placeholder(template):
        value = bound[getattr(template, "id", template)]
        return edited(value, ctx=template.ctx) if hasattr(value, "ctx") else value
    if isinstance(template, list):
        return [_substitute(item, bound) for item in template]
    if not isinstance(template, ast.AST):
        return template
    if _takes_rest(template):
        call: Any = template
        tree = _substitute(edited(call, args=call.args[:-1]), bound)
        arguments, keywords = bound["R"]
        return edited(tree, args=tree.args + arguments, keywords=keywords + tree.keywords)
    return edited(template, **{k: _substitute(v, bound) for k, v in ast.iter_fields(template)})
