"""Cutting a source's cell into parts, at the markers that are spelt as the manual has them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from cardlib_tools.courses.notebook import Cell
from cardlib_tools.files import CourseError

MARKER = re.compile(
    r"(?i)[#=*<!\s-]*(BEGIN|END) +(SOLUTION|STARTER|TESTS|HIDDEN +TESTS|WRONG +ANSWER)"
    r"(?:: *(.*?))?[=*>\s-]*"
)


class PartKind(Enum):
    PUBLIC = ""
    SOLUTION = "SOLUTION"
    STARTER = "STARTER"
    TESTS = "TESTS"
    HIDDEN = "HIDDEN TESTS"
    WRONG = "WRONG ANSWER"


TESTS = PartKind.TESTS, PartKind.HIDDEN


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

    def statements(self) -> list[ast.stmt]:
        return parse(self.text, self.cell)


def joined(parts: list[Part]) -> str:
    return "\n".join(line for part in parts for line in part.lines)


def parse(source: str, cell: Cell) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError as error:
        raise SourceError(cell, f"{error.msg}, in {(error.text or '').strip()!r}.") from None


def marker_kind(marker: re.Match[str]) -> PartKind:
    return PartKind(" ".join(marker[2].upper().split()))


def parts_of(cell: Cell) -> Iterator[Part]:
    part = Part(cell, PartKind.PUBLIC)
    for line in cell.source.split("\n"):
        if not (marker := MARKER.fullmatch(line)):
            part.lines.append(line)
            continue
        kind = marker_kind(marker)
        if marker[1].upper() == "END":
            if part.kind != kind:
                raise SourceError(cell, f"END {kind.value} has no BEGIN {kind.value} above it.")
            following = Part(cell, PartKind.PUBLIC)
        elif part.kind == PartKind.SOLUTION:
            break
        else:
            if not cell.is_code and kind != PartKind.SOLUTION:
                raise SourceError(cell, f"BEGIN {kind.value} belongs in a code cell.")
            indent = line[: len(line) - len(line.lstrip())]
            following = Part(cell, kind, indent=indent, words=marker[3] or "")
            if kind == PartKind.WRONG and not following.words:
                raise SourceError(cell, "write BEGIN WRONG ANSWER: and words of its feedback.")
        yield part
        part = following
    if part.kind == PartKind.SOLUTION:
        raise SourceError(cell, "BEGIN SOLUTION has no END SOLUTION.")
    yield part
