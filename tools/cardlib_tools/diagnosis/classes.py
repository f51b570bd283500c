"""Finding mistakes such as a missing `self.` by reading the source of a student's class."""

import ast
import builtins
import linecache
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import NamedTuple

from cardlib_tools.diagnosis.functions import names_within
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import Mistake

_NO_SELF = Mistake(
    "no-self",
    "An attribute or a method is named without `self.` before it. That makes it another variable.",
)
_NO_SELF_PARAMETER = Mistake("no-self-parameter", "A method's first parameter must be `self`.")
_MISSPELT_INIT = Mistake(
    "misspelt-init", "This method should be called `__init__`, with two underscores on each side."
)
_MISPLACED_METHOD = Mistake(
    "misplaced-method",
    "This `def` is not one of the class's methods. Start it 4 spaces further in than `class`.",
)


class Slip(NamedTuple):
    mistake: Mistake
    line_number: int
    source: str


class _ClassSource(NamedTuple):
    tree: ast.ClassDef
    cell: ast.Module
    lines: list[str]


def slips_in_class(answer: object, namespace: Namespace) -> list[Slip]:
    """Return the mistakes in a class's source, the most certain first. No code is run."""
    if not isinstance(answer, type) or not (source := _source_of(answer)):
        return []
    found = [*_misplaced_methods(source), *_wrong_def_lines(answer, source.tree)]
    found += _names_without_self(answer, source.tree, namespace)
    return [Slip(mistake, number, source.lines[number - 1].strip()) for mistake, number in found]


def _source_of(cls: type) -> _ClassSource | None:
    """Find a class through one of its methods, since `inspect` cannot find a cell's classes."""
    methods = [member for member in vars(cls).values() if isinstance(member, FunctionType)]
    for code in (method.__code__ for method in methods):
        lines = linecache.getlines(code.co_filename)
        with suppress(SyntaxError):
            cell = ast.parse("".join(lines))
            for tree in _classes(cell):
                holds_method = tree.lineno <= code.co_firstlineno <= (tree.end_lineno or 0)
                if holds_method and tree.name == cls.__name__:
                    return _ClassSource(tree, cell, lines)
    return None


def _classes(cell: ast.Module) -> list[ast.ClassDef]:
    return [node for node in ast.walk(cell) if isinstance(node, ast.ClassDef)]


def _methods(tree: ast.ClassDef) -> list[ast.FunctionDef]:
    return [statement for statement in tree.body if isinstance(statement, ast.FunctionDef)]


def _parameters(function: ast.AST) -> list[str]:
    return [node.arg for node in ast.walk(function) if isinstance(node, ast.arg)]


def _misplaced_methods(source: _ClassSource) -> Iterator[tuple[Mistake, int]]:
    """Yield the functions that take `self`, but are outside any class and never used."""
    methods = [method for tree in _classes(source.cell) for method in _methods(tree)]
    named = names_within(source.cell)
    for node in ast.walk(source.cell):
        if not isinstance(node, ast.FunctionDef) or node in methods or node.name in named:
            continue
        if _parameters(node.args)[:1] == ["self"]:
            yield _MISPLACED_METHOD, node.lineno


def _wrong_def_lines(cls: type, tree: ast.ClassDef) -> Iterator[tuple[Mistake, int]]:
    for method in _methods(tree):
        is_like_init = method.name.strip("_").lower() in ("init", "int", "innit", "inti")
        if is_like_init and "__init__" not in vars(cls):
            yield _MISSPELT_INIT, method.lineno
        has_no_parameter = not _parameters(method.args) and not method.decorator_list
        if has_no_parameter or "self" in set(names_within(method)) - set(_parameters(method)):
            yield _NO_SELF_PARAMETER, method.lineno


def _names_without_self(
    cls: type, tree: ast.ClassDef, namespace: Namespace
) -> Iterator[tuple[Mistake, int]]:
    trees = [source.tree for base in cls.__mro__ if (source := _source_of(base))]
    uses = [use for each in trees for use in _uses_of_self(each)]
    defined = {use.attr for use in uses if isinstance(use.ctx, ast.Store)} | set(dir(cls))
    attributes = {use.attr for use in uses} | defined
    for method in _methods(tree):
        allowed = set(_parameters(method)) | _copied_to_self(tree)
        allowed |= _working_variables(method) & defined
        stored = names_within(method, ast.Store)
        for node in ast.walk(method):
            if isinstance(node, ast.Name) and node.id in attributes - allowed:
                value = namespace.get(node.id, getattr(builtins, node.id, None))
                if node.id in stored or not (callable(value) or isinstance(value, ModuleType)):
                    yield _NO_SELF, node.lineno


def _uses_of_self(tree: ast.AST) -> Iterator[ast.Attribute]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name("self")):
                yield node


def _copied_to_self(tree: ast.ClassDef) -> set[str]:
    """Return names such as `suits` in `self.suits = list(suits)`, where a global is meant."""
    copied = set()
    parameters = _parameters(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], value):
                if name in names_within(value) and name not in parameters:
                    copied.add(name)
    return copied


def _working_variables(method: ast.FunctionDef) -> set[str]:
    """Return the local variables that a method both initialises and reads."""
    updated = []  # `chips += 1` and `chips = chips + 1` need a value already
    for node in ast.walk(method):
        match node:
            case ast.AugAssign(target):
                updated.append(target)
            case ast.Assign([ast.Name(name) as target], value) if name in names_within(value):
                updated.append(target)
    names = [node for node in ast.walk(method) if isinstance(node, ast.Name)]
    fresh = {name.id for name in names if isinstance(name.ctx, ast.Store) and name not in updated}
    return fresh & set(names_within(method, ast.Load))
