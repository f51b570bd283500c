"""The student's own functions as syntax trees, and running them with a tree changed."""

import ast
import inspect
import linecache
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from types import CodeType, FunctionType, UnionType

from cardlib_tools import patching
from cardlib_tools.model.values import Namespace, names_in

# Code that uses these is never mutated, because a mutation could damage files.
_OUTSIDE_WORLD = {"open", "os", "shutil", "subprocess", "pathlib", "Path", "exec", "eval", "socket"}


@dataclass(frozen=True)
class StudentFunction:
    """A function that the student wrote at the top level of a cell."""

    function: FunctionType
    tree: ast.FunctionDef
    cell: ast.Module
    lines: list[str]

    def line(self, number: int) -> str:
        return self.lines[number - 1].strip()

    def changed_to(self, tree: ast.FunctionDef) -> AbstractContextManager[None]:
        """Swap the code in place, so that whatever calls the function calls the new tree."""
        filename = self.function.__code__.co_filename
        module = compile(ast.Module([tree], []), filename, "exec", dont_inherit=True)
        new = [c for c in module.co_consts if isinstance(c, CodeType) and c.co_name == tree.name]
        return patching.replaced(self.function, __code__=new[-1])

    def setup_lines(self) -> list[ast.Assign]:
        """Return the top-level assignments in its cell that set a global which it uses."""
        used = names_within(self.tree)
        assignments = [line for line in self.cell.body if isinstance(line, ast.Assign)]
        return [line for line in assignments if getattr(line.targets[0], "id", "") in used]


def names_within(node: ast.AST, context: type | UnionType = ast.expr_context) -> list[str]:
    """Return the distinct names in a tree. A context such as ast.Store keeps only those uses."""
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    return list(dict.fromkeys(name.id for name in names if isinstance(name.ctx, context)))


def student_functions(answer: object, namespace: Namespace) -> list[StudentFunction]:
    """Return the answer and the student's functions that it uses, or [] if any is unsafe."""
    found, queue, seen = [], [answer], set()
    for value in queue:
        function = inspect.unwrap(value) if inspect.isroutine(value) else None
        if not isinstance(function, FunctionType) or function.__globals__ is not namespace:
            continue
        code = function.__code__
        if _OUTSIDE_WORLD & set(names_in(code)):
            return []
        if function not in seen and not code.co_freevars:
            seen.add(function)
            queue += [namespace.get(name) for name in names_in(code)]
            lines = linecache.getlines(code.co_filename)
            with suppress(SyntaxError):
                cell = ast.parse("".join(lines))
                found += [
                    StudentFunction(function, tree, cell, lines)
                    for tree in cell.body
                    if isinstance(tree, ast.FunctionDef) and tree.name == code.co_name
                    if _first_line(tree) == code.co_firstlineno
                ]
    return found


def _first_line(tree: ast.FunctionDef) -> int:
    return tree.decorator_list[0].lineno if tree.decorator_list else tree.lineno
