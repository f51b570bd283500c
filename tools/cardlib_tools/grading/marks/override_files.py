"""Reading overrides.csv."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardlib_tools.files import CourseError
from cardlib_tools.grading.notes import Note, listed, note
from cardlib_tools.grading.people.names import did_you_mean
from cardlib_tools.grading.people.students import Student, find_student
from cardlib_tools.grading.store.folder import OVERRIDE_COLUMNS
from cardlib_tools.grading.tables import Row, Table, heading, read_number, read_table

TOTAL = "total"


class Adjustment(NamedTuple):
    amount: float
    percent: bool


@dataclass(frozen=True)
class OverrideLine:
    path: Path
    where: str  # the file and the line, for a message
    student: Student
    exercise: str
    change: float | Adjustment | None  # a mark to set, an amount to add, or only a comment
    is_under_points: bool
    comment: str

    @property
    def keys(self) -> list[str]:
        """Texts that identify this line in a later run, however it is saved. They are stored."""
        change = list(self.change) if isinstance(self.change, Adjustment) else self.change
        said = [self.exercise, change, self.is_under_points, self.comment]
        return [json.dumps([key, *said]) for key in self.student.keys]


def read_override_file(
    path: Path,
    students: Sequence[Student],
    known: Collection[str],
    encoding: str | None,
    notes: list[Note],
) -> list[OverrideLine]:
    """The lines of one file. `known` are the exercises' ids. An unused column adds to `notes`."""
    table = read_table(path, lambda row: {"student", "exercise"} <= {*map(heading, row)}, encoding)
    columns, lines = _columns(table, notes), []
    for row in table.rows:
        where = f"{path}, line {row.line}"
        who, exercise, points, comment, adjust = (row.get(columns[c]) for c in OVERRIDE_COLUMNS)
        _refuse_split_number(table, row, columns, where)
        exercise = _exercise_id(exercise, known, where)
        student, change = find_student(who, students, where), _change(points, adjust, where)
        lines.append(OverrideLine(path, where, student, exercise, change, bool(points), comment))
    return lines


def _columns(table: Table, notes: list[Note]) -> dict[str, int | None]:
    """The place of each of the OVERRIDE_COLUMNS, or None where the file lacks it."""
    found = {
        name: sorted({*table.columns(name, name + "s", name.rstrip("s"), name + "ment")})
        for name in OVERRIDE_COLUMNS
    }
    usage = f"Its headings are {','.join(OVERRIDE_COLUMNS)}, each at most once."
    has_numbers = found["points"] or found["adjust"]
    is_repeated = any(len(places) > 1 for places in found.values())
    if table.header is None or is_repeated or not (has_numbers or found["comment"]):
        raise CourseError(f"{table.path} does not have the headings of overrides. {usage}")
    table.refuse_surplus_cells()
    unknown = [
        repr(title)
        for column, title in enumerate(table.headings)
        if [column] not in found.values() and any(row.get(column) for row in table.rows)
    ]
    if unknown and not has_numbers:
        raise CourseError(f"{table.path}: the heading {listed(unknown)} is unknown. {usage}")
    if unknown:
        notes.append(note("overrides-columns", path=table.path, names=unknown, usage=usage))
    return {name: places[0] if places else None for name, places in found.items()}


def _refuse_split_number(
    table: Table, row: Row, columns: dict[str, int | None], where: str
) -> None:
    """Raise if a number with a decimal comma may have been read as two cells."""
    for column in (columns["points"], columns["adjust"]) if table.delimiter == "," else ():
        text = "" if column is None else f"{row.get(column)},{row.get(column + 1)}"
        if re.fullmatch(r"[+-]?\d+,\d+%?", text) and text in row.raw:
            raise CourseError(
                f"{where}: {text} is ambiguous: it may be one number or two cells. "
                f"Write {text.replace(',', '.')}, or put the second cell in quotes."
            )


def _exercise_id(text: str, known: Collection[str], where: str) -> str:
    id = text if text in known else text.lower() or TOTAL  # a spreadsheet may add a capital
    if id != TOTAL and id not in known:
        raise CourseError(f"{where}: there is no exercise {id!r}.{did_you_mean(id, known)}")
    return id


def _change(points: str, adjust: str, where: str) -> float | Adjustment | None:
    """A mark to set or, if it has a sign or is under `adjust`, an amount to add."""
    if points and adjust:
        raise CourseError(
            f"{where} has both points and the adjustment {adjust!r}. Give each a line of its own, "
            "and put quotes round a comment that has a comma."
        )
    if not (text := re.sub("[−–]", "-", unicodedata.normalize("NFKC", points or adjust))):
        return None
    sign = text[0] if text[0] in "+-" else ""
    value, percent = read_number(text.removeprefix(sign).removesuffix("%")), text.endswith("%")
    if value is None or (percent and not sign):
        raise CourseError(f"{where}: {text!r} is not a number such as 1.5, +1, -2.5 or -10%.")
    return Adjustment(-value if sign == "-" else value, percent) if sign or adjust else value
