"""Finding the syntax tree of a function, whether it was typed in a file or in a cell."""

import __future__

import ast
import dis
import linecache
import warnings
from functools import lru_cache
from types import CodeType

from cardlib._internal.reach import codes_within

Definition = ast.FunctionDef | ast.Lambda


class Unreadable(Exception):
    """The function cannot be cut into steps, so it must run in one piece. The message says why."""


def too_intricate(node: object) -> str:
    line = f"line {node.lineno}" if hasattr(node, "lineno") else "a line"
    return f"{line} is too intricate. Split it into simpler ones"


def definition_of(code: CodeType) -> Definition:
    """The `def` or `lambda` that this code was compiled from."""
    text = "".join(linecache.getlines(code.co_filename))
    flags = code.co_flags & __future__.annotations.compiler_flag
    everything = _statements(text)
    around = tuple(each for each in everything if _is_within(code.co_firstlineno, each))
    # The file may have been edited since. A cell compiles its statements one at a time, and a
    # module all together, so the code must come out the same in one of those two ways.
    if code not in _compiled(around, flags) and code not in _compiled(everything, flags):
        raise Unreadable("its source could not be found. Write it in a cell or a file")
    return find_definition(code, ast.Module(list(around), []))


def find_definition(code: CodeType, tree: ast.AST) -> Definition:
    """The part of the tree that defines this code."""
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, Definition)
        and getattr(node, "name", "<lambda>") == code.co_name
        and _first_line(node) == code.co_firstlineno
    ]
    if len(found) > 1:  # several lambdas on one line: take the innermost that fits
        found = [node for node in found if isinstance(node, ast.Lambda) and _fits(code, node.body)]
    if not found:
        raise Unreadable("it shares a line with another lambda. Write it with def")
    return found[-1]


@lru_cache(maxsize=32)
def _statements(text: str) -> tuple[ast.stmt, ...]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(ast.parse(text).body)
    except SyntaxError:
        return ()


@lru_cache(maxsize=64)
def _compiled(statements: tuple[ast.stmt, ...], flags: int) -> list[CodeType]:
    module, flags = ast.Module(list(statements), []), flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(codes_within(compile(module, "", "exec", flags, dont_inherit=True)))
    except SyntaxError:
        return []


def _first_line(node: ast.stmt | ast.expr) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _is_within(line: int, statement: ast.stmt) -> bool:
    return _first_line(statement) <= line <= (statement.end_lineno or 0)


def _fits(code: CodeType, body: ast.expr) -> bool:
    """Do all of the code's instructions come from within this body?"""
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    places = [
        each.positions
        for each in dis.get_instructions(code)
        if each.positions and each.positions.end_col_offset and "RETURN" not in each.opname
    ]
    return bool(places) and all(
        start <= (at.lineno, at.col_offset) and (at.end_lineno, at.end_col_offset) <= end
        for at in places
    )
