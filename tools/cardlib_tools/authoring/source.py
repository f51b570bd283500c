"""Reading a quiz's one source, exercises/hidden/NAME.ipynb, into its questions."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from cardlib_tools.model.files import CourseError
from cardlib_tools.model.notebook import Cell, defined_in

_MARKER = re.compile(r"(?i)[#=*<!\s-]*(BEGIN|END) +([A-Z ]*[A-Z])(?:: *(.*?))?[=*>\s-]*")
_POINTS = re.compile(r"(?m)^#+ .*?(\d+(?:\.\d+)?) points?\W*$")
_WRITTEN = re.compile(r"""\bwritten_answer\(\s*["'](\w+)["']""")


class PartKind(Enum):
    PUBLIC = ""
    SOLUTION = "SOLUTION"
    TESTS = "TESTS"
    HIDDEN = "HIDDEN TESTS"
    WRONG = "WRONG ANSWER"


class SourceError(CourseError):
    def __init__(self, cell: Cell, problem: str) -> None:
        first = cell.source.strip().partition("\n")[0][:40]
        super().__init__(f"cell {cell.number}, which starts {first!r}: {problem}")


@dataclass
class Part:
    """A stretch of one cell, between markers."""

    cell: Cell
    kind: PartKind
    lines: list[str] = field(default_factory=list)
    indent: str = ""  # of its marker
    words: str = ""  # that a wrong answer must be told

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n")


@dataclass
class SourceQuestion:
    """The cells from a heading with points to the next. Those before the first have no points."""

    points: float = 0
    cells: list[Cell] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)

    def having(self, *kinds: PartKind) -> list[Part]:
        return [part for part in self.parts if part.kind in kinds]

    def of_cell(self, cell: Cell, *kinds: PartKind) -> list[Part]:
        return [part for part in self.having(*kinds) if part.cell == cell]

    @property
    def answer_cell(self) -> Cell:
        cells = list(dict.fromkeys(part.cell for part in self.having(PartKind.SOLUTION)))
        if not cells:
            raise SourceError(self.cells[0], "this question has no BEGIN SOLUTION.")
        if cells[1:]:
            raise SourceError(
                cells[1],
                "a question has one answer cell, and this is a second. To start a new question, "
                "give it a heading that ends in its points, such as '## 2. Cut (3 points)'.",
            )
        return cells[0]

    @property
    def solution(self) -> str:
        parts = self.of_cell(self.answer_cell, PartKind.PUBLIC, PartKind.SOLUTION)
        return "\n".join(line for part in parts for line in part.lines).strip("\n")

    @property
    def id(self) -> str:
        """What the answer is called or, for a written one, what its `written_answer` says."""
        cell = self.answer_cell
        if not cell.is_code:
            if ids := _WRITTEN.findall("\n".join(p.text for p in self.having(*TESTS))):
                return str(ids[0])
            raise SourceError(
                cell,
                "a written answer needs a code cell after it, with # BEGIN HIDDEN TESTS and "
                'written_answer("an_id", rubric={"A sentence.": 1}).',
            )
        return _answers_name(self)


TESTS = PartKind.TESTS, PartKind.HIDDEN


def has_markers(cells: list[Cell]) -> bool:
    return any(_marker(line) for cell in cells for line in cell.source.splitlines())


def read_questions(cells: list[Cell]) -> list[SourceQuestion]:
    """The first holds the cells that all the others share."""
    questions = [SourceQuestion()]
    for cell in cells:
        if not cell.is_code and (headings := _POINTS.findall(cell.source)):
            if headings[1:]:
                raise SourceError(cell, "two questions start here. Give each a cell of its own.")
            if not float(headings[0]):
                raise SourceError(cell, "a question needs more than 0 points.")
            questions.append(SourceQuestion(float(headings[0])))
        questions[-1].cells.append(cell)
        questions[-1].parts += _parts(cell)
    if strays := questions[0].having(PartKind.SOLUTION, PartKind.WRONG):
        raise SourceError(
            strays[0].cell,
            "this answer is under no question. A question starts with a heading that ends in its "
            "points, such as '## 1. Cut (2 points)'.",
        )
    if not questions[1:]:
        raise CourseError("it has no question, such as a heading '## 1. Cut (2 points)'.")
    return questions


def parsed(part: Part) -> ast.Module:
    return _parse(part.text, part.cell)


def _parse(source: str, cell: Cell) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise SourceError(cell, f"{error.msg}, in {(error.text or '').strip()!r}.") from None


def _marker(line: str) -> re.Match[str] | None:
    """A line that may be meant as one. A typo in a marker must not let a solution out."""
    match = _MARKER.fullmatch(line)
    is_meant = match and (match[1].isupper() or re.search("(?i)solution|tests|wrong", match[2]))
    return match if is_meant else None


def _parts(cell: Cell) -> Iterator[Part]:
    part = Part(cell, PartKind.PUBLIC)
    for line in cell.source.split("\n"):
        if not (marker := _marker(line)):
            part.lines.append(line)
            continue
        kind = _kind(marker[2], cell)
        if marker[1].upper() == "END":
            if part.kind != kind:
                raise SourceError(cell, f"END {kind.value} has no BEGIN {kind.value} above it.")
            following = Part(cell, PartKind.PUBLIC)
        elif part.kind == PartKind.SOLUTION:
            break
        else:
            indent = line[: len(line) - len(line.lstrip())]
            following = Part(cell, kind, indent=indent, words=marker[3] or "")
            if kind == PartKind.WRONG and not following.words:
                raise SourceError(cell, "write BEGIN WRONG ANSWER: and words of its feedback.")
        yield part
        part = following
    if part.kind == PartKind.SOLUTION:
        raise SourceError(cell, "BEGIN SOLUTION has no END SOLUTION.")
    yield part


def _kind(name: str, cell: Cell) -> PartKind:
    try:
        return PartKind(" ".join(name.upper().split()))
    except ValueError:
        known = ", ".join(kind.value for kind in PartKind if kind.value)
        raise SourceError(cell, f"{name!r} is not a marker. The markers are {known}.") from None


def _answers_name(question: SourceQuestion) -> str:
    """The last name that is defined with the help of the solution's lines."""
    cell, secret, number = question.answer_cell, set(), 0
    for part in question.of_cell(cell, PartKind.PUBLIC, PartKind.SOLUTION):
        if part.kind == PartKind.SOLUTION:
            secret |= set(range(number + 1, number + len(part.lines) + 1))
        number += len(part.lines)
    lines = [
        line for p in question.of_cell(cell, PartKind.PUBLIC, PartKind.SOLUTION) for line in p.lines
    ]
    for statement in reversed(_parse("\n".join(lines), cell).body):
        names = defined_in(lines[statement.lineno - 1])
        if names and secret & set(range(statement.lineno, (statement.end_lineno or 0) + 1)):
            return names.pop()
    raise SourceError(cell, "the solution defines nothing. Write `def name(…):` or `name = …`.")
