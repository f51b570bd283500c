"""From a quiz's one source to the files that an author could have written by hand."""

import ast
import json
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from cardlib_tools import host
from cardlib_tools.authoring.source import (
    TESTS,
    Part,
    PartKind,
    SourceError,
    SourceQuestion,
    parsed,
    read_questions,
)
from cardlib_tools.model.notebook import PLACEHOLDER, Cell, defined_in, is_python, read_notebook
from cardlib_tools.model.personal import STUDENT_ID
from cardlib_tools.model.solutions import as_file, new_cell, with_id

_OUR_CALLS = re.compile(r"(?m)^(check|hand_in)\(.*\).*$")
_DEAL = "deal"


@dataclass
class Translation:
    files: dict[str, bytes]  # by their paths in a course
    ids: dict[int, str] = field(default_factory=dict)  # each cell's question, by its number
    places: dict[int, str] = field(default_factory=dict)  # of each solution, by its line


def translate(name: str, data: bytes) -> Translation:
    shared, *questions = read_questions(read_notebook(data).cells)
    seen: set[str] = set()
    for question in questions:
        if question.id in seen:
            raise SourceError(
                question.answer_cell, f"an earlier answer is called {question.id} too."
            )
        seen.add(question.id)
    for question in [shared, *questions]:
        _refuse_unmarked_tests(question)
    solutions, places = _solutions(questions)
    notes = [f"## {q.id}\n\n{q.solution}\n" for q in questions if not q.answer_cell.is_code]
    files = {
        f"exercises/{name}.ipynb": _students_notebook(name, json.loads(data), shared, questions),
        f"exercises/checks/test_{name}.py": _check_file(shared, questions, PartKind.TESTS),
        f"exercises/hidden/test_{name}.py": _check_file(shared, questions, PartKind.HIDDEN),
        f"exercises/hidden/{name}.md": "\n".join(notes).encode(),
        f"exercises/solutions/{name}.py": solutions.encode(),
    }
    ids = {cell.number: question.id for question in questions for cell in question.cells}
    return Translation(files, ids, places)


def _refuse_unmarked_tests(question: SourceQuestion) -> None:
    for part in question.having(PartKind.PUBLIC):
        if re.search(r"(?m)^def test\w*\(answer\b|^written_answer\(", part.text):
            raise SourceError(
                part.cell,
                "students would see this. Put # BEGIN TESTS or # BEGIN HIDDEN TESTS above it.",
            )
    for part in question.having(*TESTS, PartKind.WRONG):
        if not part.cell.is_code:
            raise SourceError(part.cell, f"{part.kind.value} belong in a code cell.")


def _students_notebook(
    name: str, content: dict[str, Any], shared: SourceQuestion, questions: list[SourceQuestion]
) -> bytes:
    cells = _public_cells(shared, content)
    setup = [f"from {host.current.module} import check, deal_me, hand_in"]
    first_code = next((at for at, c in enumerate(cells) if c["cell_type"] == "code"), len(cells))
    if first_code < len(cells):
        setup.append("".join(cells.pop(first_code)["source"]))
    asks_for_id = any(STUDENT_ID in cell.defines for cell in shared.cells)
    if any(map(_is_personal, questions)) and not asks_for_id:
        setup += ["", f'{STUDENT_ID} = ""  # type your id between the quotes']
    cells.insert(first_code, new_cell("code", "\n".join(setup)))
    for question in questions:
        cells += _public_cells(question, content)
    cells.append(new_cell("code", f'hand_in("{name}")'))
    metadata = {
        "cardlib": {"optional": True},
        "kernelspec": {"name": "python3", "display_name": "Python 3"},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return as_file(with_id(notebook, ""))


def _public_cells(question: SourceQuestion, content: dict[str, Any]) -> list[dict[str, Any]]:
    cells = []
    for cell in question.cells:
        is_answer = bool(question.points) and cell == question.answer_cell
        text = _public_text(question, cell)
        if is_answer and not cell.is_code:
            cells += [new_cell("markdown", text)] if text else []
            cells.append(new_cell("markdown", PLACEHOLDER, "answer"))
        elif is_answer:
            cells.append(new_cell("code", text, "answer"))
        elif text and cell.is_code:
            cells.append(new_cell("code", text))
        elif text:
            pictures = content["cells"][cell.number - 1].get("attachments") or {}
            shown = {key: picture for key, picture in pictures.items() if key in unquote(text)}
            cells.append(new_cell("markdown", text) | ({"attachments": shown} if shown else {}))
        if is_answer:
            cells.append(new_cell("code", f'check("{question.id}")'))
    return cells


def _public_text(question: SourceQuestion, cell: Cell) -> str:
    lines = []
    for part in question.of_cell(cell, PartKind.PUBLIC, PartKind.SOLUTION):
        if part.kind == PartKind.PUBLIC:
            lines += part.lines
        elif cell.is_code:
            lines += _blank(part, question.id)
    text = "\n".join(lines)
    if cell.is_code:
        text = re.sub(rf"(?m)^from {re.escape(host.current.module)} import .*\n?", "", text)
        text = _OUR_CALLS.sub("", text)
        if "deal_me()" in text:
            if not _is_personal(question):
                raise SourceError(
                    cell, "deal_me() needs `def deal(rng)` among its question's tests."
                )
            text = text.replace("deal_me()", f'deal_me("{question.id}")')
    return re.sub(r"\n{4,}", "\n\n\n", text).strip("\n").rstrip()


def _blank(solution: Part, name: str) -> list[str]:
    """Dots in its place, after the line that names the answer if the markers hold that too."""
    code = [line for line in solution.lines if line.strip()]
    indent = re.sub(r"\S.*", "", code[0]) if code else solution.indent
    for statement in [] if indent or not is_python(solution.text) else parsed(solution).body:
        match statement:
            case ast.FunctionDef() | ast.ClassDef() if statement.name == name:
                statement.body, statement.decorator_list = [ast.Expr(ast.Constant(...))], []
                return ast.unparse(statement).splitlines()
            case ast.Assign(targets=[ast.Name(id)]) | ast.AnnAssign(target=ast.Name(id)) if (
                id == name
            ):
                return [f"{name} = ..."]
    return [f"{indent}..."]


def _check_file(shared: SourceQuestion, questions: list[SourceQuestion], kind: PartKind) -> bytes:
    """The author's cells share one namespace, so the setup's imports hold for the tests too."""
    setup = [
        line
        for part in shared.having(PartKind.PUBLIC)
        if part.cell.is_code
        for line in _imports(part)
    ]
    pieces = [*setup, f"from {host.current.module}.checking import exercise, written_answer"]
    pieces += [ast.unparse(parsed(part)) for part in shared.having(PartKind.TESTS, kind)]
    for question in questions:
        pieces += _tests(question, kind)
    return "\n\n".join(pieces).encode() + b"\n"


def _imports(part: Part) -> list[str]:
    statements = ast.parse(part.text).body if is_python(part.text) else []
    return [
        ast.unparse(statement)
        for statement in statements
        if isinstance(statement, ast.Import | ast.ImportFrom)
        if getattr(statement, "module", "") not in (host.current.module, "__future__")
    ]


def _tests(question: SourceQuestion, kind: PartKind) -> list[str]:
    """Its tests of this kind, each marked, and renamed so that questions may reuse a name."""
    id, is_open = question.id, kind == PartKind.TESTS
    statements = [line for part in question.having(kind) for line in _statements(part)]
    if not is_open:  # the helpers beside its open tests
        opened = [line for part in question.having(PartKind.TESTS) for line in _statements(part)]
        statements[:0] = [line for line in opened if not _is_test(line)]
    if not question.answer_cell.is_code:
        declared = [f'written_answer("{id}", points={question.points:g})'] if is_open else []
        return [*map(ast.unparse, statements), *declared]
    tests = [line for line in statements if isinstance(line, ast.FunctionDef) and _is_test(line)]
    if is_open and not tests:
        raise SourceError(
            question.answer_cell,
            "this question has no open test. Add # BEGIN TESTS and `def test(answer):`.",
        )
    options = [f"points={question.points:g}"] if is_open else []
    if is_open and _is_personal(question):
        options.append(f"deal={_DEAL}")
    if is_open and any(
        _is_test(s) for part in question.having(PartKind.HIDDEN) for s in parsed(part).body
    ):
        options.append("hidden=True")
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
    return [*map(ast.unparse, statements), *marks]


def _statements(part: Part) -> list[ast.stmt]:
    statements = parsed(part).body
    if any(isinstance(statement, ast.Assert) for statement in statements):
        raise SourceError(part.cell, "put each assert in a function, `def test(answer):`.")
    return [line for line in statements if not _OUR_CALLS.fullmatch(ast.unparse(line))]


def _is_test(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and statement.name.startswith("test")


def _is_exercise_mark(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Call) and getattr(decorator.func, "id", "") == "exercise"


def _is_personal(question: SourceQuestion) -> bool:
    return any(_DEAL in defined_in(part.text) for part in question.having(PartKind.TESTS))


def _solutions(questions: list[SourceQuestion]) -> tuple[str, dict[int, str]]:
    text, places = "", {}
    for question in questions:
        blocks = [(question.answer_cell, "right", _OUR_CALLS.sub("", question.solution))]
        for part in question.having(PartKind.WRONG):
            blocks.append((part.cell, f"wrong: {part.words}", _OUR_CALLS.sub("", part.text)))
        tests = " and ".join(dict.fromkeys(str(p.cell.number) for p in question.having(*TESTS)))
        for cell, heading, source in blocks:
            places[text.count("\n") + 1] = (
                f"in cell {cell.number}, whose tests are in cell {tests},"
            )
            text += f"# %% {question.id} {heading}\n{source}\n"
    return text, places
