"""Reading a source, exercises/hidden/NAME.ipynb, into its questions.

A quiz that has been sat must always grade. So a new refusal goes into `strict`, and not here.
"""

import ast
import re
from dataclasses import dataclass, field

from cardlib_tools.authoring.sources.headings import read_headings, stray_headings
from cardlib_tools.authoring.sources.parts import (
    TESTS,
    Part,
    PartKind,
    SourceError,
    joined,
    parse,
    parts_of,
)
from cardlib_tools.courses.notebook import Cell, defined_in
from cardlib_tools.files import CourseError

_WRITTEN = re.compile(r"""(?m)^[^#\n]*\bwritten_answer\(\s*["'](\w+)["']""")
_UNMARKED_TEST = re.compile(r"(?m)^def test\w*\(answer\b|^(written|choice|number)_answer\(")


@dataclass
class Section:
    """A question's cells. With no points, it holds cells that the questions below it share."""

    points: float = 0
    parts: list[Part] = field(default_factory=list)

    @property
    def cells(self) -> list[Cell]:
        return list(dict.fromkeys(part.cell for part in self.parts))

    def having(self, *kinds: PartKind) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def of_cell(self, cell: Cell, *kinds: PartKind) -> list[Part]:
        return [part for part in self.having(*kinds) if part.cell == cell]

    @property
    def answer_cell(self) -> Cell:
        return self.having(PartKind.SOLUTION)[0].cell

    @property
    def answer_parts(self) -> list[Part]:
        return self.of_cell(self.answer_cell, PartKind.PUBLIC, PartKind.SOLUTION)

    @property
    def solution(self) -> str:
        return joined(self.answer_parts).strip("\n")

    @property
    def is_personal(self) -> bool:
        return any("deal" in defined_in(part.text) for part in self.having(PartKind.TESTS))

    @property
    def written_id(self) -> str:
        """The id that `written_answer` gives to an answer that a person marks, or else ''."""
        found = _WRITTEN.search("\n".join(part.text for part in self.having(*TESTS)))
        if self.points and not found and not self.answer_cell.is_code:
            raise SourceError(
                self.answer_cell,
                "a written answer needs a code cell after it, with # BEGIN HIDDEN TESTS and "
                'written_answer("an_id", rubric={"A sentence.": 1}).',
            )
        return found[1] if found else ""

    @property
    def id(self) -> str:
        return self.written_id or _answers_name(self)


def read_sections(cells: list[Cell]) -> list[Section]:
    """The questions in order, each after any cells that it shares. The first is always shared."""
    parts = [part for cell in cells for part in parts_of(cell)]
    headings = read_headings(parts)
    strays = list(stray_headings(headings))
    if errors := [error for heading, error in strays if heading.says_points]:
        raise errors[0]
    totals = [h for h in headings if h not in [stray for stray, _ in strays]]
    starts = {heading.cell: 0.0 for heading in totals}
    starts |= {heading.cell: heading.points for heading in headings if heading.starts_question}
    sections = [Section()]
    for part in parts:
        if part.cell in starts:
            sections.append(Section(starts.pop(part.cell)))
        _require_a_place(part, sections[-1])
        sections[-1].parts.append(part)
    ids: set[str] = set()
    for question in questions_among(sections):
        if question.id in ids:
            problem = f"an earlier answer is called {question.id} too."
            raise SourceError(question.answer_cell, problem)
        ids.add(question.id)
    if not ids:
        raise CourseError("it has no question, such as a heading '## 1. Cut (2 points)'.")
    return sections


def questions_among(sections: list[Section]) -> list[Section]:
    return [section for section in sections if section.points]


def _require_a_place(part: Part, section: Section) -> None:
    if part.kind in (PartKind.STARTER, PartKind.WRONG) and not section.points:
        raise SourceError(part.cell, "this answer is under no question. Move it below its own.")
    if part.kind == PartKind.PUBLIC and _UNMARKED_TEST.search(part.text):
        raise SourceError(
            part.cell,
            "students would see this. Put # BEGIN TESTS or # BEGIN HIDDEN TESTS above it.",
        )


def _answers_name(question: Section) -> str:
    """The last name that is defined with the help of the solution's lines."""
    lines: list[str] = []
    secret: set[int] = set()
    for part in question.answer_parts:
        if part.kind == PartKind.SOLUTION:
            secret |= set(range(len(lines) + 1, len(lines) + len(part.lines) + 1))
        lines += part.lines
    for statement in reversed(parse("\n".join(lines), question.answer_cell)):
        names = defined_in(lines[statement.lineno - 1])
        if names and not secret.isdisjoint(_line_numbers(statement)):
            return names.pop()
    raise SourceError(
        question.answer_cell,
        "the solution defines nothing. Write `def name(…):` or `name = …`. If a person marks it, "
        'add written_answer("an_id", rubric={"A sentence.": 1}) under # BEGIN HIDDEN TESTS.',
    )


def _line_numbers(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or 0) + 1)
