"""Filling in a Canvas gradebook export or a Moodle grading worksheet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardlib_tools.display import number
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.dates import read_time
from cardlib_tools.grading.marks.rows import GradeRow
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people.roster import GROUP
from cardlib_tools.grading.people.students import Student, agree, same_name
from cardlib_tools.grading.tables import Row, Table, heading, read_number, read_table

# Moodle translates "Participant 123", but always ends it with the id.
_PARTICIPANT = re.compile(r"[^\d,;\t]*[^\d\s,;] ?(\d+)")
_NO = {"no", "nein", "non", "não", "nee", "nej", "ei", "nie", "нет", "否", "いいえ"}


@dataclass
class Gradebook:
    table: Table
    system: str
    column: int
    rows: dict[str, Row]  # by the LMS's id
    maximum: str
    names: list[int]  # the columns that hold a student's name

    def fill(self, marks: Sequence[GradeRow], scale: bool) -> list[Note]:
        """Put in the totals, and return notes for the report."""
        notes, most, possible = [], read_number(self.maximum), marks[0].possible
        if self.system == "Moodle" and self.maximum and most is None:  # it lists the scale's words
            return [note("gradebook-scale")]
        factor = most / possible if scale and most and possible else 1
        if most and not scale and abs(most - possible) > 0.005:
            notes.append(
                note("gradebook-maximum", most=most, possible=possible, system=self.system)
            )
        group = self._group_column([mark.student for mark in marks])
        graded = [(m, self._rows_of(m.student, group, notes)) for m in marks if m.has_grade]
        claims = Counter(row.line for _, rows in graded for row in rows)
        for mark in marks:
            if not mark.has_grade:
                notes.append(
                    note("gradebook-no-grade", name=mark.student.shown, status=mark.status)
                )
        for mark, rows in graded:
            name, grade = mark.student.shown, round(mark.total * factor, 2)
            for row in rows:
                if claims[row.line] > 1:
                    notes.append(note("gradebook-shared", name=name, line=row.line))
                elif row.get(self.column).upper() == "EX":
                    notes.append(note("gradebook-excused", name=name))
                elif self._is_locked(row):
                    notes.append(note("gradebook-locked", name=name))
                elif self.system == "Moodle" and most and grade > most:
                    notes.append(note("gradebook-above", name=name, grade=grade, most=most))
                else:
                    text = number(grade).replace(".", ",") if "," in self.maximum else number(grade)
                    self.table.put(row, self.column, text)
        if self.system == "Moodle":
            notes.append(note("gradebook-moodle"))
        return notes

    def submission_times(self, students: Sequence[Student]) -> dict[str, str]:
        """From a Moodle worksheet, by each student's key."""
        if (column := self._time_column) is None:
            return {}
        ours = [student for student in students if student.system == self.system]
        group, times = self._group_column(ours), {}
        for student in ours:
            rows = self._rows_of(student, group, [])
            if time := max((read_time(row.get(column)) for row in rows), default=""):
                times[student.key] = time
        return times

    @cached_property
    def _time_column(self) -> int | None:
        """In any language, it is the first after the grade that holds times."""
        if self.system != "Moodle":
            return None
        if self.table.columns("Last modified (submission)", "Last modified (grade)"):
            return self.table.column("Last modified (submission)")
        later = range(self.column + 1, len(self.table.headings))
        return next(
            (c for c in later if any(read_time(r.get(c)) for r in self.rows.values())), None
        )

    def _is_locked(self, row: Row) -> bool:
        column = self.table.column("Grade can be changed")
        if column is None and self._time_column is not None:
            column = self._time_column - 1  # where it stands in any language
        return row.get(column).casefold() in _NO

    def _group_column(self, students: list[Student]) -> int | None:
        """A worksheet for group work names each member's group, under a translated heading."""
        names = {heading(s.name) for s in students if s.system == self.system == "Moodle"} - {""}
        others = range(max(self.names, default=0) + 1, self.column)
        for column in [*self.table.columns(*GROUP), *others]:
            if any(heading(row.get(column)) in names for row in self.rows.values()):
                return column
        return None

    def _rows_of(self, student: Student, group: int | None, notes: list[Note]) -> list[Row]:
        """The row whose id agrees and whose name does not contradict it, or a group's rows."""
        ours, name = student.system == self.system, student.real_name or student.name
        if ours and group is not None:  # the id is the group's, and says nothing about a row
            rows = [r for r in self.rows.values() if heading(r.get(group)) == heading(student.name)]
            if not rows:
                notes.append(note("gradebook-no-group", name=student.shown))
            return rows
        ids = [student.id] if ours else [student.id, *student.other_ids]
        rows = [self.rows[id] for id in dict.fromkeys(ids) if id in self.rows]
        if not rows:
            notes.append(note("gradebook-no-row", system=self.system, name=student.shown))
            return []
        if ours and (not self.names or same_name(student.name, re.sub(r"\d", "", rows[0].get(0)))):
            return rows  # there is no name, or it is only 'Participant'
        if fitting := [
            row for row in rows if agree(student.name if ours else name, self._name(row))
        ]:
            return fitting[:1]
        facts = {"other": self._name(rows[0]), "name": student.shown}
        anothers = any(same_name(student.name, self._name(row)) for row in self.rows.values())
        if ours and self.system == "Canvas" and not anothers:
            # A Canvas id is for life, and a group's file has the id of one member.
            notes.append(note("gradebook-renamed", **facts))
            return rows
        notes.append(note("gradebook-other", **facts))
        return []

    def _name(self, row: Row) -> str:
        return ", ".join(map(row.get, self.names))


def read_gradebook(
    path: Path, column: str | None, scale: bool, encoding: str | None = None
) -> Gradebook:
    table = read_table(path, lambda cells: sum(map(bool, cells)) >= 2, encoding)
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
    after = [] if id + 1 in (column, *table.columns("Status", *GROUP)) else [id + 1]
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
        names = ", ".join(map(repr, filter(None, choices))) or "none; make the assignment first"
        raise CourseError(
            f"Which column of {table.path} takes the grades? Name one with --column. "
            f"The choices are: {names}."
        )
    return headings.index(likely[0])
