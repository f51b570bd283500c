"""Did each student answer the personal questions that were dealt to them?"""

from collections.abc import Sequence

from cardlib_tools.grading.marks.rows import GradeRow
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people.roster import id_forms
from cardlib_tools.grading.people.students import Student
from cardlib_tools.model.personal import plain_id


def is_own(typed: str, student: Student) -> bool:
    """Is the id that was typed into a notebook one of this student's ids or names?"""
    known = (student.id, *student.other_ids, student.name, student.real_name)
    return bool(id_forms([typed]) & id_forms(map(plain_id, known)))


def flag_ids(rows: Sequence[GradeRow]) -> list[Note]:
    """Add a note to each row whose typed id is doubtful, and return the notes about the class."""
    users: dict[str, list[GradeRow]] = {}
    for row in rows:
        for typed in row.typed_ids:
            users.setdefault(typed, []).append(row)
    owners = {
        typed: [each.student for each in rows if is_own(typed, each.student)] for typed in users
    }
    can_tell = any(owners.values())  # an LMS's own ids are often ones that no student knows
    for typed, sharing in users.items():
        for row in sharing:
            if can_tell and row.student not in owners[typed]:
                whose = [student.shown for student in owners[typed]]
                row.notes.append(
                    note("id-anothers" if whose else "id-unknown", id=typed, names=whose)
                )
            if others := [other.student.shown for other in sharing if other is not row]:
                row.notes.append(note("id-shared", id=typed, names=others))
    return [note("ids-unconfirmed")] if users and not can_tell else []
