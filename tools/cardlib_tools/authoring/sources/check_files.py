"""The file of open checks and the file of hidden checks that a source stands for.

Each section becomes a function, so that its names are its own. Its parameters hold what it uses
of the sections above, as in the author's notebook.
"""

import ast
from textwrap import indent

from cardlib_tools import host
from cardlib_tools.authoring.sources.parts import PartKind, SourceError
from cardlib_tools.authoring.sources.questions import Section
from cardlib_tools.authoring.sources.statements import (
    Import,
    imports_in,
    is_test,
    names_bound,
    names_used,
    statements_for,
)

_OURS = "choice_answer, exercise, number_answer, written_answer"


def check_file(sections: list[Section], kind: PartKind) -> bytes:
    top, functions = [f"from {host.current.module}.checking import {_OURS}"], []
    imports: list[Import] = []
    earlier: set[str] = set()
    for number, section in enumerate(sections, start=1):
        imports += imports_in(section)
        statements = statements_for(section, kind)
        marks = _marks(section, statements, kind) if section.points else []
        used = names_used(statements)
        needed = [line for line in imports if (used - earlier).intersection(names_bound([line]))]
        # Python allows `import *` only at the top of a file.
        top += [ast.unparse(line) for line in [*imports, *statements] if _imports_all(line)]
        body = [line for line in [*needed, *statements] if not _imports_all(line)]
        # A name that it sets may start from one that `import *` gave, as in `piles = piles([3])`.
        borrowed = used & earlier.union(names_bound(body) if len(top) > 1 else ())
        if lines := [*map(ast.unparse, body), *marks]:
            functions.append(_as_function(f"_section_{number}", sorted(borrowed), lines))
        earlier.update(names_bound(body))
    return "\n\n\n".join(["\n".join(dict.fromkeys(top)), *functions]).encode() + b"\n"


def _imports_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"


def _as_function(name: str, borrowed: list[str], lines: list[str]) -> str:
    parameters = ", ".join(f"{each}=globals().get({each!r})" for each in borrowed)
    body = indent("\n".join([*lines, "return locals()"]), "    ")
    return f"def {name}({parameters}):\n{body}\n\n\nglobals().update({name}())"


def _marks(question: Section, statements: list[ast.stmt], kind: PartKind) -> list[str]:
    """The lines that declare the question. Its tests are renamed, so that no two share a name."""
    id, is_open = question.id, kind == PartKind.TESTS
    if question.written_id:
        in_code = ", code=True" if question.answer_cell.is_code else ""
        return [f"written_answer({id!r}, points={question.points:g}{in_code})"] if is_open else []
    tests = list(filter(is_test, statements))
    if is_open and not tests:
        raise SourceError(
            question.answer_cell,
            "this question has no open test. Add # BEGIN TESTS and `def test(answer):`.",
        )
    options = _open_options(question) if is_open else []
    marks = []
    for number, test in enumerate(tests, start=1):
        test.name = f"test_{id}_{number}"
        own = [mark for mark in test.decorator_list if _is_exercise_mark(mark)]
        test.decorator_list = [mark for mark in test.decorator_list if mark not in own]
        given = [ast.unparse(word) for mark in own for word in getattr(mark, "keywords", [])]
        if is_open and any(word.startswith("points=") for word in given):
            raise SourceError(question.cells[0], "its points stand here, so leave out points=.")
        arguments = ", ".join([repr(id), *options, *given])
        marks.append(f"{test.name} = exercise({arguments})({test.name})")
    return marks


def _open_options(question: Section) -> list[str]:
    options = [f"points={question.points:g}"]
    if question.is_personal:
        options.append("deal=deal")
    if any(map(is_test, statements_for(question, PartKind.HIDDEN))):
        options.append("hidden=True")
    return options


def _is_exercise_mark(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Call) and getattr(decorator.func, "id", "") == "exercise"
