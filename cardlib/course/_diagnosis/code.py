"""The student's own functions as syntax trees, and running them with a tree changed."""

import ast
import copy
import inspect
import linecache
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from cardlib.course._model.values import Namespace, names_in

# Changed code must not be let loose on anything but values.
_OUTSIDE_WORLD = {"open", "os", "shutil", "subprocess", "pathlib", "Path", "exec", "eval", "socket"}


@dataclass(frozen=True)
class Written:
    """A function that the student wrote at the top level of a cell."""

    function: FunctionType
    tree: ast.FunctionDef
    cell: ast.Module
    lines: list[str]

    def line(self, number: int) -> str:
        return self.lines[number - 1].strip()

    @contextmanager
    def changed_to(self, tree: ast.FunctionDef) -> Iterator[None]:
        """Swap the code in place, so that whatever calls the function calls the new tree."""
        old, namespace = self.function.__code__, self.function.__globals__
        module = compile(ast.Module([tree], []), old.co_filename, "exec", dont_inherit=True)
        new = [c for c in module.co_consts if isinstance(c, CodeType) and c.co_name == tree.name]
        used = [namespace[name] for name in names_in(old) if name in namespace]
        kept = [(value, copy.copy(value)) for value in used if type(value) in (list, dict, set)]
        caches = [v for v in (namespace.get(tree.name), *used) if hasattr(v, "cache_clear")]
        try:
            self.function.__code__ = new[-1]
            _forget(caches)
            yield
        finally:
            self.function.__code__ = old
            _forget(caches)
            for value, before in kept:
                value.clear()
                (value.extend if type(value) is list else value.update)(before)


def _forget(caches: list[Any]) -> None:
    for cached in caches:
        cached.cache_clear()


def written(answer: object, namespace: Namespace) -> list[Written]:
    """The answer, and then the student's functions that it names."""
    found, waiting, seen = [], [answer], set()
    for value in waiting:
        function = inspect.unwrap(value) if inspect.isroutine(value) else None
        if not isinstance(function, FunctionType) or function.__globals__ is not namespace:
            continue
        code = function.__code__
        if _OUTSIDE_WORLD & set(names_in(code)):
            return []
        if function not in seen and not code.co_freevars:
            seen.add(function)
            waiting += [namespace.get(name) for name in names_in(code)]
            lines = linecache.getlines(code.co_filename)
            with suppress(SyntaxError):
                cell = ast.parse("".join(lines))
                found += [
                    Written(function, tree, cell, lines)
                    for tree in cell.body
                    if isinstance(tree, ast.FunctionDef) and tree.name == code.co_name
                    if min(n.lineno for n in [tree, *tree.decorator_list]) == code.co_firstlineno  # type: ignore[attr-defined]
                ]
    return found


@contextmanager
def lent(namespace: Namespace, **names: object) -> Iterator[None]:
    """Give changed code some names of ours for a while."""
    try:
        namespace.update(names)
        yield
    finally:
        for name in names:
            namespace.pop(name, None)
