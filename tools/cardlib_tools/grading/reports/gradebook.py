"""Filling in a Canvas gradebook export or a Moodle grading worksheet."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from cardlib_tools.display import number
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.dates import read_time
from cardlib_tools.grading.marks.rows import GradeRow
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people.names import could_be_one_person, same_name
from cardlib_tools.grading.people.roster import GROUP
from cardlib_tools.grading.people.students import Student
from cardlib_tools.grading.tables import Row, Table, heading, read_number, read_table

# Moodle translates "Participant 123", but always ends it with the id.
_PARTICIPANT = re.compile(r"[^\d,;\t]*[^\d\s,;] ?(\d+)")
_CANVAS_STUDENT_COLUMNS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID"),
    *("Root Account", "Section"),
)
_NO = {"no", "nein", "non", "não", "nee", "nej", "ei", "nie", "нет", "否", "いいえ"}


@dataclass
class Gradebook:
    table: Table
    system: str
    column: int
    rows: dict[str, Row]  # by the LMS's id
    maximum: str
    names: list[int]  # the columns that hold a student's name

    def fill(self, grades: Sequence[GradeRow], scale: bool) -> list[Note]:
        """Put in the totals, and return notes for the report."""
        notes, most, possible = [], read_number(self.maximum), grades[0].possible
        if self.system == "Moodle" and self.maximum and most is None:  # it lists the scale's words
            return [note("gradebook-scale")]
        factor = most / possible if scale and most and possible else 1
        if most and not scale and abs(most - possible) > 0.005:
            notes.append(
                note("gradebook-maximum", most=most, possible=possible, system=self.system)
            )
        group = self._group_column([result.student for result in grades])
        graded = [(m, self._rows_of(m.student, group, notes)) for m in grades if m.has_grade]
        claims = Counter(row.line for _, rows in graded for row in rows)
        for result in grades:
            if not result.has_grade:
                notes.append(
                    note("gradebook-no-grade", name=result.student.shown, status=result.status)
                )
        for result, rows in graded:
            name, grade = result.student.shown, round(result.total * factor, 2)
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

    def as_bytes(self) -> bytes:
        """The file to import. Canvas gets no other assignment's column, which could be stale."""
        if self.system != "Canvas":
            return self.table.as_bytes()
        columns = {*self.table.columns(*_CANVAS_STUDENT_COLUMNS), self.column}
        return self.table.as_bytes(sorted(columns))

    def submission_times(self, students: Sequence[Student]) -> dict[str, str]:
        """When each student last changed their work, by key, if this is a Moodle worksheet."""
        times = self._latest(students, lambda row: [read_time(row.get(self._time_column))])
        return {key: time for key, time in times.items() if time}

    def extensions(self, students: Sequence[Student], due_dates: list[datetime]) -> dict[str, str]:
        """Each student's own later due date in a Moodle worksheet, or '', by key."""
        due_column, usual = self._due_column(due_dates)

        def dates(row: Row) -> list[str]:
            # In any language, the status has a part like "Extension granted until: DATE".
            parts = [part for cell in row.cells[: self.column] for part in cell.split(" - ")]
            granted = [read_time(part) for part in parts if re.match(r"\D*[:：]", part)]
            due = read_time(row.get(due_column))
            return [*granted, due if due > usual else ""]

        return self._latest(students, dates)

    def _latest(
        self, students: Sequence[Student], times: Callable[[Row], list[str]]
    ) -> dict[str, str]:
        """The latest of the times in each Moodle student's rows, by key."""
        ours = [student for student in students if student.system == self.system == "Moodle"]
        group, latest = self._group_column(ours), {}
        for student in ours:
            rows = self._rows_of(student, group, [])
            latest[student.key] = max((time for row in rows for time in times(row)), default="")
        return latest

    def _due_column(self, due_dates: list[datetime]) -> tuple[int | None, str]:
        """The column of due dates, and its commonest one. Moodle adds it once a student's differs.

        Under a translated heading, it is the column of dates that is nearest to our deadline.
        """
        usual = {}
        for column in range(self.column):
            cells = [row.get(column) for row in self.rows.values()]
            if times := sorted(filter(None, map(read_time, cells))):
                usual[column] = statistics.mode(times)
        found = self.table.column("Due date")
        if found is None and due_dates and usual:
            due = max(each.replace(tzinfo=None) for each in due_dates)
            found = min(usual, key=lambda at: abs(datetime.fromisoformat(usual[at][:19]) - due))
        return found, usual.get(found, "") if found is not None else ""

    @cached_property
    def _time_column(self) -> int | None:
        """The column of submission times. In any language, it is the first one after the grade."""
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
        """The column that names each member's group, if this is a worksheet for group work."""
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
        for row in rows:
            if could_be_one_person(student.name if ours else name, self._name(row)):
                return [row]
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
    column = _choose_column(table, wanted, assignments, assignments)
    possible = [row for row in table.rows if heading(row.get(0)) == "pointspossible"]
    rows = [(row.get(id).removesuffix(".0"), row) for row in table.rows if row.get(id)]
    most = possible[0].get(column) if possible else ""
    return Gradebook(table, "Canvas", column, _rows_by_id(table, rows), most, names)


def _moodle(table: Table, wanted: str | None) -> Gradebook:
    id = table.column("Identifier") or 0
    rows = [(m[1], row) for row in table.rows if (m := _PARTICIPANT.fullmatch(row.get(id)))]
    if not table.header or not rows:
        raise CourseError(
            f"{table.path} is neither a Canvas gradebook export, with the columns Student and ID, "
            "nor a Moodle grading worksheet, whose rows start with 'Participant 123'."
        )
    headings = table.headings
    column = _choose_column(
        table, wanted, [text for text in headings if heading(text) == "grade"], headings
    )
    most = table.column("Maximum grade") or column + 1  # it follows the grade, in any language
    # The name follows the identifier, unless marking is blind.
    after = [] if id + 1 in (column, *table.columns("Status", *GROUP)) else [id + 1]
    names = table.columns("Full name") or after
    return Gradebook(table, "Moodle", column, _rows_by_id(table, rows), rows[0][1].get(most), names)


def _rows_by_id(table: Table, rows: list[tuple[str, Row]]) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for id, row in rows:
        if (first := found.setdefault(id, row)) is not row:
            raise CourseError(f"{table.path}: lines {first.line} and {row.line} have the id {id}.")
    return found


def _choose_column(table: Table, wanted: str | None, likely: list[str], choices: list[str]) -> int:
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
