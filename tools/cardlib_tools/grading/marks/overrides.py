"""overrides.csv: marks and comments that the instructor gives single students."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cardlib_tools.files import CourseError
from cardlib_tools.grading.notes import Note, listed, note
from cardlib_tools.grading.people.students import Student, did_you_mean, find_student
from cardlib_tools.grading.tables import Row, Table, heading, read_number, read_table

OVERRIDE_COLUMNS = ("student", "exercise", "points", "comment", "adjust")
TOTAL = "total"


class Adjustment(NamedTuple):
    amount: float
    percent: bool


@dataclass
class Overrides:
    """One student's, by exercise id. TOTAL stands for the whole submission."""

    points: dict[str, float] = field(default_factory=dict)
    adjustments: dict[str, list[Adjustment]] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)

    def changes(self, id: str) -> bool:
        return id in self.points or id in self.adjustments

    def apply(self, id: str, earned: float) -> float:
        """First the mark is set. Then each adjustment is added, a percentage being of that mark."""
        mark = self.points.get(id, earned)
        steps = self.adjustments.get(id, [])
        return round(mark + sum(s.amount * (mark / 100 if s.percent else 1) for s in steps), 2)


def read_overrides(
    paths: Sequence[Path],
    students: Sequence[Student],
    known: Collection[str],
    encoding: str | None = None,
) -> tuple[dict[str, Overrides], list[Note]]:
    """The overrides by each student's label, and notes. A mark that a later file sets wins."""
    found: dict[str, Overrides] = {}
    notes: list[Note] = []
    adjusted: dict[object, str] = {}
    for path in {path.resolve(): path for path in paths}.values():
        table = read_table(
            path, lambda cells: {"student", "exercise"} <= set(map(heading, cells)), encoding
        )
        notes += table.notes
        columns, set_here = _columns(table, notes), set()
        for row in table.rows:
            where = f"{path}, line {row.line}"
            who, exercise, points, comment, adjust = map(row.get, columns)
            _refuse_split_number(table, row, columns, where)
            exercise, label = (
                _exercise(exercise, known, where),
                find_student(who, students, where).label,
            )
            mine, change = found.setdefault(label, Overrides()), _change(points, adjust, where)
            if isinstance(change, Adjustment):
                if (
                    first := adjusted.setdefault((label, exercise, change, comment), where)
                ) != where:
                    raise CourseError(
                        f"{where} repeats {first}. To count both, give them different comments."
                    )
                mine.adjustments.setdefault(exercise, []).append(change)
            elif change is not None:
                if mine.points.get(exercise, change) != change:
                    if (label, exercise) in set_here:
                        raise CourseError(
                            f"{where}: an earlier line gives {who} other points for this."
                        )
                    notes.append(
                        note("overrides-replaced", where=where, exercise=exercise, name=label)
                    )
                mine.points[exercise] = change
                set_here.add((label, exercise))
            if comment and comment not in mine.comments.setdefault(exercise, []):
                mine.comments[exercise].append(comment)
    return found, notes


def _columns(table: Table, notes: list[Note]) -> list[int | None]:
    found = [
        sorted({*table.columns(name, name + "s", name.rstrip("s"), name + "ment")})
        for name in OVERRIDE_COLUMNS
    ]
    usage = f"Its headings are {','.join(OVERRIDE_COLUMNS)}, each at most once."
    if table.header is None or not any(found[2:]) or any(places[1:] for places in found):
        raise CourseError(f"{table.path} does not have the headings of overrides. {usage}")
    table.refuse_surplus_cells()
    unknown = [
        repr(title)
        for column, title in enumerate(table.headings)
        if [column] not in found and any(row.get(column) for row in table.rows)
    ]
    if unknown and not found[2] and not found[4]:
        raise CourseError(f"{table.path}: the heading {listed(unknown)} is unknown. {usage}")
    if unknown:
        notes.append(note("overrides-columns", path=table.path, names=unknown, usage=usage))
    return [places[0] if places else None for places in found]


def _refuse_split_number(table: Table, row: Row, columns: list[int | None], where: str) -> None:
    for column in (columns[2], columns[4]) if table.delimiter == "," else ():
        text = "" if column is None else f"{row.get(column)},{row.get(column + 1)}"
        if re.fullmatch(r"[+-]?\d+,\d+%?", text) and text in row.raw:
            raise CourseError(
                f"{where}: {text} is ambiguous: it may be one number or two cells. "
                f"Write {text.replace(',', '.')}, or put the second cell in quotes."
            )


def _exercise(text: str, known: Collection[str], where: str) -> str:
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
