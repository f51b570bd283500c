"""Did each student answer the personal questions that were dealt to them?"""

from collections.abc import Sequence

from cardlib.course._classroom.marks import Summary
from cardlib.course._classroom.people import Student, listed
from cardlib.course._classroom.roster import id_forms
from cardlib.course._model.personal import plain_id


def is_own(typed: str, student: Student) -> bool:
    known = (student.id, *student.other_ids, student.name, student.real_name)
    return bool(id_forms([typed]) & id_forms(map(plain_id, known)))


def flag_ids(marks: Sequence[Summary]) -> list[str]:
    """Add to each student's notes, and return those about the class. No mark changes."""
    users: dict[str, list[Summary]] = {}
    for mark in marks:
        for typed in mark.typed_ids:
            users.setdefault(typed, []).append(mark)
    owners = {typed: [m.student for m in marks if is_own(typed, m.student)] for typed in users}
    can_tell = any(owners.values())  # an LMS's own ids are often ones that no student knows
    for typed, those in users.items():
        for mark in those:
            if can_tell and mark.student not in owners[typed]:
                whose = listed([student.shown for student in owners[typed]])
                why = f"belongs to {whose}" if whose else "is not one that is known for them"
                mark.notes.append(f"The student id {typed!r} {why}.")
            if others := [other.student.shown for other in those if other is not mark]:
                mark.notes.append(f"The student id {typed!r} was also used by {listed(others)}.")
    unknown = (
        "No student id that was typed is in the download or the roster, so none is confirmed as "
        "the student's own. Give a --roster with those ids."
    )
    return [unknown] * (bool(users) and not can_tell)
