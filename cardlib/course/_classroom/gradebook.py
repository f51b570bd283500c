"""Filling in a Canvas gradebook export or a Moodle grading worksheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlib.course._classroom.marks import Summary
from cardlib.course._classroom.roster import same_name
from cardlib.course._classroom.tables import Row, Table, heading, read_number, read_table
from cardlib.course._model.display import number
from cardlib.course._model.files import CourseError

# Moodle translates "Participant 123", but always ends it with the id.
_PARTICIPANT = re.compile(r"[^\d,;\t]*[^\d\s,;] ?(\d+)")


@dataclass
class Gradebook:
    table: Table
    system: str
    column: int
    rows: dict[str, Row]  # by the LMS's id
    maximum: str

    def fill(self, marks: Sequence[Summary], scale: bool) -> list[str]:
        """Put in the totals, and return notes for the report."""
        notes, most, possible = [], read_number(self.maximum), marks[0].possible
        factor = most / possible if scale and most and possible else 1
        if most and not scale and abs(most - possible) > 0.005:
            notes.append(
                f"The gradebook's column is out of {number(most)}, but the exercises are out of "
                f"{number(possible)}. Change it in {self.system}, or grade again with --scale."
            )
        for mark in marks:
            row = self._row_of(mark)
            if not mark.has_grade:
                notes.append(f"The gradebook was left as it was for {mark.label}: {mark.status}.")
            elif row is None:
                notes.append(f"The gradebook has no row with the {self.system} id of {mark.label}.")
            elif row.get(self.column).upper() == "EX":
                notes.append(f"The gradebook was left as it was for {mark.label}: excused.")
            else:
                grade = number(mark.total * factor)
                comma = "," in self.maximum
                self.table.put(row, self.column, grade.replace(".", ",") if comma else grade)
        return notes

    def _row_of(self, mark: Summary) -> Row | None:
        row = self.rows.get(mark.id)
        if row and mark.system == "roster":  # its ids may not be the LMS's, so the name must agree
            name = mark.label.removesuffix(f" ({mark.id})")
            return row if any(same_name(name, cell) for cell in row.cells) else None
        return row if mark.system == self.system else None


def read_gradebook(path: Path, column: str | None, scale: bool) -> Gradebook:
    table = read_table(path, lambda cells: sum(map(bool, cells)) >= 2)
    if table.column("Student") is not None and (id := table.column("ID")) is not None:
        book = _canvas(table, id, column)
    else:
        book = _moodle(table, column)
    if scale and not read_number(book.maximum):
        raise CourseError(f"--scale needs the column's maximum, and {path} does not show it.")
    return book


def _canvas(table: Table, id: int, wanted: str | None) -> Gradebook:
    headings = table.headings
    assignments = [text for text in headings if re.search(r"\(\d+\)$", text)]
    column = _choose(table, wanted, assignments, assignments)
    possible = [row for row in table.rows if heading(row.get(0)) == "pointspossible"]
    rows = {row.get(id).removesuffix(".0"): row for row in table.rows if row.get(id)}
    return Gradebook(table, "Canvas", column, rows, possible[0].get(column) if possible else "")


def _moodle(table: Table, wanted: str | None) -> Gradebook:
    id = table.column("Identifier") or 0
    rows = {m[1]: row for row in table.rows if (m := _PARTICIPANT.fullmatch(row.get(id)))}
    if not table.header or not rows:
        raise CourseError(
            f"{table.path} is neither a Canvas gradebook export, with the columns Student and ID, "
            "nor a Moodle grading worksheet, whose rows start with 'Participant 123'."
        )
    headings = table.headings
    column = _choose(
        table, wanted, [text for text in headings if heading(text) == "grade"], headings
    )
    most = table.column("Maximum grade") or column + 1  # it follows the grade, in any language
    return Gradebook(table, "Moodle", column, rows, next(iter(rows.values())).get(most))


def _choose(table: Table, wanted: str | None, likely: list[str], choices: list[str]) -> int:
    headings = table.headings
    if wanted is not None:
        titles = {text: re.sub(r"\s*\(\d+\)$", "", text) for text in headings}
        likely = [text for text in headings if text == wanted.strip()] or [
            text for text in headings if heading(titles[text]) == heading(wanted)
        ]
    if len(likely) != 1:
        listed = ", ".join(map(repr, filter(None, choices))) or "none; make the assignment first"
        raise CourseError(
            f"Which column of {table.path} takes the grades? Name one with --column. "
            f"The choices are: {listed}."
        )
    return headings.index(likely[0])
