"""The headings that state points, and which of them start a question."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from cardlib_tools.authoring.sources.parts import Part, PartKind, SourceError
from cardlib_tools.courses.notebook import Cell
from cardlib_tools.courses.points import AT_END_OF_HEADING, WITHIN_HEADING, read_points

_EXAMPLE = "a heading that ends in its points, such as '## 2. Cut (3 points)'"


@dataclass
class Heading:
    cell: Cell
    level: int
    points: float
    says_points: bool  # it ends in "points"; any other was plain text to release 1.2
    starts_question: bool = False


def read_headings(parts: list[Part]) -> list[Heading]:
    """Every heading that states points. The last one above an answer cell starts its question."""
    headings: list[Heading] = []
    waiting: list[Heading] = []
    answer_cell = None
    for part in parts:
        if part.kind == PartKind.PUBLIC and not part.cell.is_code:
            found = [h for line in part.lines if (h := _heading(line, part.cell))]
            headings += found
            waiting += found
        elif part.kind == PartKind.SOLUTION and part.cell != answer_cell:
            if not waiting:
                raise SourceError(part.cell, _without_heading(is_second=answer_cell is not None))
            # Preferring "points" keeps the marks of a quiz that was sat under release 1.2.
            start = ([heading for heading in waiting if heading.says_points] or waiting)[-1]
            if not start.points:
                raise SourceError(start.cell, "a question needs more than 0 points.")
            start.starts_question, waiting, answer_cell = True, [], part.cell
    return headings


def _heading(line: str, cell: Cell) -> Heading | None:
    at_end = AT_END_OF_HEADING.match(line)
    if not (match := at_end or WITHIN_HEADING.match(line)):
        return None
    says_points = bool(at_end) and match["unit"].startswith("point")
    return Heading(cell, len(match["level"]), read_points(match), says_points)


def _without_heading(is_second: bool) -> str:
    if is_second:
        return (
            "a question has one answer cell, and this is a second. To start a new question, or a "
            f"part such as (b), give it {_EXAMPLE}."
        )
    return f"this answer is under no question. A question starts with {_EXAMPLE}."


def stray_headings(headings: list[Heading]) -> Iterator[tuple[Heading, SourceError]]:
    """Those that start no question, and do not give the total of the questions under them."""
    for place, heading in enumerate(headings):
        if heading.starts_question:
            continue
        total = _total_under(heading, headings[place + 1 :])
        if not total:
            problem = (
                "this question has no BEGIN SOLUTION of its own, so students would get all that "
                "is under it. If it has parts, give their headings one more #."
            )
        elif not math.isclose(total, heading.points):
            problem = f"this says {heading.points:g} points, but its parts add up to {total:g}."
        else:
            continue
        yield heading, SourceError(heading.cell, problem)


def _total_under(heading: Heading, later: list[Heading]) -> float:
    under = takewhile(lambda other: other.level > heading.level, later)
    return sum(other.points for other in under if other.starts_question)
