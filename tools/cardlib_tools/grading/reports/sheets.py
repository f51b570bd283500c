"""Writing the files that cover the whole class: the two CSV files, and feedback.zip."""

from collections.abc import Iterator, Sequence

from cardlib_tools.courses.catalog import Catalog, flat
from cardlib_tools.display import number
from cardlib_tools.files import write, zipped
from cardlib_tools.grading.marks.rows import GradeRow
from cardlib_tools.grading.notes import Note, about
from cardlib_tools.grading.people.students import ROSTER
from cardlib_tools.grading.reports import pages
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.tables import as_csv


def students_csv(rows: Sequence[GradeRow], page_names: dict[str, str]) -> bytes:
    lines = [["student", "id", "handed in", "late", "feedback", "warnings", "name"]]
    for row in rows:
        late = "late" if row.lateness.is_late else ""
        warnings = " ".join(map(str, row.warnings + row.notes))
        page, name = page_names[row.label], row.student.real_name or row.student.name
        lines.append([row.label, row.student.id, row.lateness.time, late, page, warnings, name])
    return as_csv(lines)


def grades_csv(rows: Sequence[GradeRow], assigned: Catalog) -> bytes:
    ids = [exercise.id for exercise in flat(assigned)]
    lines = [["student", "total", "possible", "status", *ids]]
    for row in rows:
        points = [number(row.points[id]) if id in row.points else "" for id in ids]
        lines.append([row.label, row.shown_total, number(row.possible), row.status, *points])
    return as_csv(lines)


def write_feedback_zip(
    out: GradedFolder, rows: Sequence[GradeRow], page_names: dict[str, str]
) -> list[Note]:
    """Zip the feedback under the LMS's own file names. The note names those who get none."""
    left_out = []

    def files() -> Iterator[tuple[str, bytes]]:
        for row in rows:
            if row.student.system == ROSTER:
                continue  # they handed in nothing
            name = page_names[row.label]
            page = out.notebook_of(name) if pages.returns_as_notebook(row) else out.feedback / name
            if not (returned := pages.files_for_lms(row, page.read_bytes(), name)):
                left_out.append(row.student.shown)
            yield from returned.items()

    write(out.path / "feedback.zip", zipped(files()))
    return about(left_out, "zip-gaps")
