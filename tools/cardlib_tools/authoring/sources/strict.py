"""What `release`, `web` and `verify` refuse in a source. Grading does not ask."""

import ast
import builtins
import json
import re
import symtable
from collections.abc import Iterator

from cardlib_tools.authoring.sources.check_files import check_file
from cardlib_tools.authoring.sources.headings import read_headings, stray_headings
from cardlib_tools.authoring.sources.near_markers import near_markers
from cardlib_tools.authoring.sources.parts import TESTS, Part, PartKind, SourceError
from cardlib_tools.authoring.sources.questions import Section, questions_among, read_sections
from cardlib_tools.authoring.sources.statements import (
    ONE_LINERS,
    is_test,
    names_bound,
    names_used,
    statements_for,
)
from cardlib_tools.courses.notebook import defined_in, is_python, read_notebook
from cardlib_tools.files import CourseError


def problems_in(data: bytes) -> list[CourseError]:
    """Misspelt markers come alone, since much else follows from them."""
    try:
        cells = read_notebook(data).cells
        metadata = [cell.get("metadata") or {} for cell in json.loads(data)["cells"]]
        pairs = zip(cells, metadata, strict=True)
        if misspelt := [error for cell, about in pairs for error in near_markers(cell, about)]:
            return list(misspelt)
        return list(_problems(read_sections(cells)))
    except CourseError as error:
        return [error]


def _problems(sections: list[Section]) -> Iterator[SourceError]:
    parts = [part for section in sections for part in section.parts]
    yield from (error for _, error in stray_headings(read_headings(parts)))
    for question in questions_among(sections):
        yield from _second_answers(question, sections)
        yield from _scratch_checks(question, sections)
        yield from _about_the_starter(question)
        yield from _questions_without_points(question)
    used = names_used(line for part in parts if part.kind in TESTS for line in part.statements())
    for section in sections:
        yield from _tests_that_never_run(section, used)
    for kind in TESTS:
        yield from _undefined_names(sections, kind)


def _second_answers(question: Section, sections: list[Section]) -> Iterator[SourceError]:
    for part in _given_code(sections):
        if part.cell != question.answer_cell and question.id in defined_in(part.text):
            yield SourceError(
                part.cell,
                f"this defines {question.id} too, and students would get it. Delete it, or put "
                "# BEGIN STARTER or # BEGIN WRONG ANSWER: words above it.",
            )


def _scratch_checks(question: Section, sections: list[Section]) -> Iterator[SourceError]:
    """An assert is a test without its marker, and `pick == "B"` gives a value away."""
    is_value = not re.search(rf"(?m)^(def|class) +{question.id}\b", question.solution)
    for part in _given_code(sections):
        for line in ast.parse(part.text).body if is_python(part.text) else []:
            compares = any(isinstance(node, ast.Compare) for node in ast.walk(line))
            shows_value = is_value and isinstance(line, ast.Expr) and compares
            if (isinstance(line, ast.Assert) or shows_value) and question.id in names_used([line]):
                yield SourceError(
                    part.cell,
                    f"students would see this check of {question.id}. Make it a test.",
                )


def _given_code(sections: list[Section]) -> list[Part]:
    public = [part for section in sections for part in section.having(PartKind.PUBLIC)]
    return [part for part in public if part.cell.is_code]


def _about_the_starter(question: Section) -> Iterator[SourceError]:
    for number, starter in enumerate(question.having(PartKind.STARTER), start=1):
        is_whole_cell = starter.cell != question.answer_cell and not question.written_id
        if number > 1:
            yield SourceError(starter.cell, "a question has one starter, and this is a second.")
        elif not question.answer_cell.is_code:
            yield SourceError(starter.cell, "an answer in words takes no starter.")
        elif is_whole_cell and question.id not in defined_in(starter.text):
            yield SourceError(starter.cell, f"the starter must define {question.id}.")


def _questions_without_points(question: Section) -> Iterator[SourceError]:
    """A numbered heading below the answer, with tests of its own, was meant to start a question."""
    last_test = max((part.cell.number for part in question.having(*TESTS)), default=0)
    for cell in question.cells:
        is_between = question.answer_cell.number < cell.number < last_test
        if is_between and not cell.is_code and re.search(r"(?m)^#+ *(\w+ )?\d", cell.source):
            yield SourceError(
                cell,
                f"the tests below this would count for {question.id}. A question needs a heading "
                "that ends in its points, such as '## 2. Cut (3 points)', and a BEGIN SOLUTION.",
            )


def _tests_that_never_run(section: Section, used: set[str]) -> Iterator[SourceError]:
    is_tested = section.points and not section.written_id
    for part in section.having(*TESTS):
        for statement in part.statements():
            is_one_liner = bool(names_used([statement]) & ONE_LINERS.keys())
            if is_one_liner and not isinstance(statement, ast.Expr):
                yield SourceError(part.cell, "write a choice or a number on a line of its own.")
            elif (is_one_liner or is_test(statement)) and not is_tested:
                why = "a person marks this question" if section.points else "it has no question"
                yield SourceError(part.cell, f"this test would never run, as {why}.")
            elif (name := _takes_answer(statement)) and not is_test(statement) and name not in used:
                yield SourceError(part.cell, f"{name} would never run. Call it test_{name}.")
    hidden = section.having(PartKind.HIDDEN)
    if is_tested and hidden and not any(map(is_test, statements_for(section, PartKind.HIDDEN))):
        yield SourceError(
            hidden[0].cell, "there is no hidden test here. Each is a `def test…(answer):`."
        )


def _takes_answer(statement: ast.stmt) -> str:
    """The name of the function that this defines, if its first parameter is `answer`."""
    match statement:
        case ast.FunctionDef(name, ast.arguments(args=[ast.arg("answer"), *_])):
            return name
    return ""


def _undefined_names(sections: list[Section], kind: PartKind) -> Iterator[SourceError]:
    """Tests run in a file of their own, where the other cells' variables do not exist."""
    text = check_file(sections, kind).decode()
    table = symtable.symtable(text, "checks", "exec")
    defined = {*dir(builtins), *names_bound(ast.parse(text).body), "__file__"}
    defined |= {name for section in sections for name in names_bound(statements_for(section, kind))}
    missing = set(_global_names(table)) - defined
    if re.search(r"(?m)import \*$", text):  # then only a name of the other cells is surely missing
        missing &= {name for part in _given_code(sections) for name in defined_in(part.text)}
    for section in sections:
        for name in sorted(missing & names_used(statements_for(section, kind))):
            parts = section.having(*TESTS)
            yield SourceError(
                next(part.cell for part in parts if name in names_used(part.statements())),
                f"the tests use {name}, which they do not have. They see the notebook's imports, "
                "`answer`, `dealt`, and what is defined under # BEGIN TESTS.",
            )


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in table.get_symbols() if symbol.is_global())
    for inner in table.get_children():
        yield from _global_names(inner)
