"""What a run says about the class as a whole: what to do next, and which totals have changed."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from cardlib_tools.grading.marks.rows import GradeRow, Standing
from cardlib_tools.grading.notes import Note, about


def next_steps(rows: Sequence[GradeRow], out: Path) -> list[Note]:
    """The notes that open the report, the most urgent first."""

    def names_with(*standings: Standing) -> list[str]:
        return [row.student.shown for row in rows if row.standing in standings and not row.is_set]

    changes = [change for row in rows for change in row.changes]
    return [
        *about(names_with(Standing.ERROR), "grader-errors"),
        *about(names_with(Standing.WITHHELD), "withheld"),
        *(change for place, change in enumerate(changes) if change not in changes[:place]),
        *about(names_with(Standing.UNMARKED), "unmarked", folder=out),
        *about(names_with(Standing.MISSING, Standing.UNREADABLE), "no-work"),
        *about(names_with(Standing.UNTOUCHED), "untouched"),
        *about([row.student.shown for row in rows if row.warnings or row.notes], "to-look-at"),
    ]


def total_or_status(row: GradeRow) -> str:
    return row.shown_total or row.standing.value


def changed_totals(rows: Sequence[GradeRow], before: Mapping[str, str]) -> list[str]:
    """Lines that compare the totals with those of the last run, which are by student key."""
    if not before:
        return []
    lines = []
    for row in rows:
        old = next((before[key] for key in row.student.keys if key in before), "no row")
        if old != total_or_status(row):
            lines.append(f"  {row.student.shown}: {old} → {total_or_status(row)}")
    return ["Changed since the last run:", *lines] if lines else ["No total has changed."]
