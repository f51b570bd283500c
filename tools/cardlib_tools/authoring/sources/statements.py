"""The statements that a section of a source has for its open tests, and for its hidden ones."""

import ast
from collections.abc import Iterable, Iterator
from typing import TypeGuard

from cardlib_tools import host
from cardlib_tools.authoring.sources.parts import TESTS, Part, PartKind, SourceError
from cardlib_tools.authoring.sources.questions import Section
from cardlib_tools.authoring.sources.students_notebook import OUR_CALLS
from cardlib_tools.courses.notebook import is_python

ONE_LINERS = {
    "choice_answer": "That is not the right choice.",
    "number_answer": "That is not the right value.",
}
_SCOPES = ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
Import = ast.Import | ast.ImportFrom


def statements_for(section: Section, kind: PartKind) -> list[ast.stmt]:
    """Hidden tests get the open tests' helpers too. A one-liner gives a test to both."""
    found: list[ast.stmt] = []
    for part in sorted(section.having(*TESTS), key=lambda part: part.kind == PartKind.HIDDEN):
        for statement in _without_our_calls(part, section):
            match statement:
                case ast.Expr(ast.Call(ast.Name(name)) as call) if name in ONE_LINERS:
                    found.append(_test_from(name, call, kind))
                case ast.Expr(ast.Call(ast.Name("written_answer"))):
                    found += [statement] if kind == PartKind.HIDDEN else []  # it has the rubric
                case _ if part.kind == kind:
                    found.append(statement)
                case _ if kind == PartKind.HIDDEN and not is_test(statement):
                    found.append(statement)
    return found


def _without_our_calls(part: Part, section: Section) -> list[ast.stmt]:
    statements = part.statements()
    if section.points and any(isinstance(statement, ast.Assert) for statement in statements):
        raise SourceError(part.cell, "put each assert in a function, `def test(answer):`.")
    return [line for line in statements if not OUR_CALLS.fullmatch(ast.unparse(line))]


def _test_from(name: str, call: ast.Call, kind: PartKind) -> ast.stmt:
    """The open test is told only the choices, and never the right value."""
    if kind == PartKind.HIDDEN:
        body = f"{ONE_LINERS[name]!r}; {ast.unparse(call)}"
    else:
        choices = [ast.unparse(word) for word in call.keywords if word.arg == "among"]
        body = f"{name}({', '.join(['...', *choices])})"
    return ast.parse(f"def test(answer, dealt): {body}.check(answer, dealt)").body[0]


def is_test(statement: ast.stmt) -> TypeGuard[ast.FunctionDef]:
    return isinstance(statement, ast.FunctionDef) and statement.name.startswith("test")


def imports_in(section: Section) -> list[Import]:
    """The imports of its given code and its answer cell, one for each name."""
    texts = [part.text for part in section.having(PartKind.PUBLIC) if part.cell.is_code]
    if section.points and section.answer_cell.is_code:
        texts.append(section.solution)
    found: list[Import] = []
    for statement in (line for text in filter(is_python, texts) for line in ast.parse(text).body):
        match statement:
            case ast.Import(names):
                found += [ast.Import([alias]) for alias in names]
            case ast.ImportFrom(module, names) if module not in (host.current.module, "__future__"):
                found += [ast.ImportFrom(module, [alias], statement.level) for alias in names]
    return found


def names_used(nodes: Iterable[ast.AST]) -> set[str]:
    return {name.id for node in nodes for name in ast.walk(node) if isinstance(name, ast.Name)}


def names_bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these statements bind in their own scope."""
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias(name, other_name):
                yield other_name or name.partition(".")[0]
            case _ if not isinstance(node, _SCOPES):
                yield from names_bound(ast.iter_child_nodes(node))
