"""Filling in a Canvas gradebook export or a Moodle grading worksheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cardlib.course._classroom.marks import Summary
from cardlib.course._classroom.people import Student, agree, same_name
from cardlib.course._classroom.roster import GROUP
from cardlib.course._classroom.tables import Row, Table, heading, read_number, read_table
from cardlib.course._model.display import number
from cardlib.course._model.files import CourseError

# Moodle translates "Participant 123", but always ends it with the id.
_PARTICIPANT = re.compile(r"[^\d,;\t]*[^\d\s,;] ?(\d+)")
_STALE = (
    "Moodle skips a row whose grade was changed after the worksheet was downloaded. To import "
    "again, download a new worksheet, or allow the update of records modified more recently."
)


@dataclass
class Gradebook:
    table: Table
    system: str
    column: int
    rows: dict[str, Row]  # by the LMS's id
    maximum: str
    names: list[int]  # the columns that hold a student's name

    def fill(self, marks: Sequence[Summary], scale: bool) -> list[str]:
        """Put in the totals, and return notes for the report."""
        notes, most, possible = [], read_number(self.maximum), marks[0].possible
        factor = most / possible if scale and most and possible else 1
        if most and not scale and abs(most - possible) > 0.005:
            notes.append(
                f"The gradebook's column is out of {number(most)}, but the exercises are out of "
                f"{number(possible)}. Change it in {self.system}, or grade again with --scale."
            )
        group = self._group_column([mark.student for mark in marks])
        graded = [(m, self._rows_of(m.student, group, notes)) for m in marks if m.has_grade]
        claims = Counter(row.line for _, rows in graded for row in rows)
        left = [(mark, mark.status) for mark in marks if not mark.has_grade]
        for mark, rows in graded:
            for row in rows:
                if claims[row.line] > 1:
                    left.append((mark, f"line {row.line} fits another submission too"))
                elif row.get(self.column).upper() == "EX":
                    left.append((mark, "excused"))
                else:
                    grade = number(mark.total * factor)
                    comma = "," in self.maximum
                    self.table.put(row, self.column, grade.replace(".", ",") if comma else grade)
        notes += [
            f"The gradebook was left as it was for {m.student.shown}: {why}." for m, why in left
        ]
        return notes + [_STALE] * (self.system == "Moodle")

    def _group_column(self, students: list[Student]) -> int | None:
        """A worksheet for group work names each member's group, under a translated heading."""
        names = {heading(s.name) for s in students if s.system == self.system == "Moodle"} - {""}
        others = range(max(self.names, default=0) + 1, self.column)
        for column in [*self.table.columns(*GROUP), *others]:
            if any(heading(row.get(column)) in names for row in self.rows.values()):
                return column
        return None

    def _rows_of(self, student: Student, group: int | None, notes: list[str]) -> list[Row]:
        """The row whose id agrees and whose name does not contradict it, or a group's rows."""
        ours, name = student.system == self.system, student.real_name or student.name
        if ours and group is not None:  # the id is the group's, and says nothing about a row
            rows = [r for r in self.rows.values() if heading(r.get(group)) == heading(student.name)]
            return rows or self._none(notes, f"no member of the group {student.shown}")
        ids = [student.id] if ours else [student.id, *student.other_ids]
        rows = [self.rows[id] for id in dict.fromkeys(ids) if id in self.rows]
        if not rows:
            return self._none(notes, f"no row with the {self.system} id of {student.shown}")
        if ours and (not self.names or same_name(student.name, re.sub(r"\d", "", rows[0].get(0)))):
            return rows  # there is no name, or it is only 'Participant'
        if fitting := [
            row for row in rows if agree(student.name if ours else name, self._name(row))
        ]:
            return fitting[:1]
        other = f"{self._name(rows[0])} under the id of {student.shown}"
        anothers = any(same_name(student.name, self._name(row)) for row in self.rows.values())
        if ours and self.system == "Canvas" and not anothers:
            # A Canvas id is for life, and a group's file has the id of one member.
            notes.append(f"The gradebook has {other}, taken for a group or a new name. Check it.")
            return rows
        return self._none(notes, f"{other}, so that row was left as it was")

    def _name(self, row: Row) -> str:
        return ", ".join(map(row.get, self.names))

    @staticmethod
    def _none(notes: list[str], what: str) -> list[Row]:
        notes.append(f"The gradebook has {what}.")
        return []


def read_gradebook(path: Path, column: str | None, scale: bool) -> Gradebook:
    table = read_table(path, lambda cells: sum(map(bool, cells)) >= 2)
    names = table.columns("Student")[:1] or table.columns("LastName", "FirstName")
    if names and (id := table.column("ID")) is not None:
        book = _canvas(table, id, names, column)
    else:
        book = _moodle(table, column)
    table.refuse_surplus_cells()
    if scale and not read_number(book.maximum):
        raise CourseError(f"--scale needs the column's maximum, and {path} does not show it.")
    return book


def _canvas(table: Table, id: int, names: list[int], wanted: str | None) -> Gradebook:
    headings = table.headings
    assignments = [text for text in headings if re.search(r"\(\d+\)$", text)]
    column = _choose(table, wanted, assignments, assignments)
    possible = [row for row in table.rows if heading(row.get(0)) == "pointspossible"]
    rows = [(row.get(id).removesuffix(".0"), row) for row in table.rows if row.get(id)]
    most = possible[0].get(column) if possible else ""
    return Gradebook(table, "Canvas", column, _by_id(table, rows), most, names)


def _moodle(table: Table, wanted: str | None) -> Gradebook:
    id = table.column("Identifier") or 0
    rows = [(m[1], row) for row in table.rows if (m := _PARTICIPANT.fullmatch(row.get(id)))]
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
    # The name follows the identifier, unless marking is blind.
    after = [id + 1] * (id + 1 not in (column, *table.columns("Status", *GROUP)))
    names = table.columns("Full name") or after
    return Gradebook(table, "Moodle", column, _by_id(table, rows), rows[0][1].get(most), names)


def _by_id(table: Table, rows: list[tuple[str, Row]]) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for id, row in rows:
        if (first := found.setdefault(id, row)) is not row:
            raise CourseError(f"{table.path}: lines {first.line} and {row.line} have the id {id}.")
    return found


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
