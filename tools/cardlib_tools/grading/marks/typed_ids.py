"""Did each student answer the personal questions that were dealt to them?"""

from collections.abc import Sequence

from cardlib_tools.grading.marks.rows import GradeRow
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people.roster import id_forms
from cardlib_tools.grading.people.students import Student
from cardlib_tools.model.personal import plain_id


def is_own(typed: str, student: Student) -> bool:
    known = (student.id, *student.other_ids, student.name, student.real_name)
    return bool(id_forms([typed]) & id_forms(map(plain_id, known)))


def flag_ids(marks: Sequence[GradeRow]) -> list[Note]:
    """Add to each student's notes, and return those about the class. No mark changes."""
    users: dict[str, list[GradeRow]] = {}
    for mark in marks:
        for typed in mark.typed_ids:
            users.setdefault(typed, []).append(mark)
    owners = {typed: [m.student for m in marks if is_own(typed, m.student)] for typed in users}
    can_tell = any(owners.values())  # an LMS's own ids are often ones that no student knows
    for typed, those in users.items():
        for mark in those:
            if can_tell and mark.student not in owners[typed]:
                whose = [student.shown for student in owners[typed]]
                mark.notes.append(
                    note("id-anothers" if whose else "id-unknown", id=typed, names=whose)
                )
            if others := [other.student.shown for other in those if other is not mark]:
                mark.notes.append(note("id-shared", id=typed, names=others))
    return [note("ids-unconfirmed")] if users and not can_tell else []
