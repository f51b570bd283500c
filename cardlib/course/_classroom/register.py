"""Who gets a row: those in this download, those graded before, and those on the roster."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from cardlib.course._classroom import roster
from cardlib.course._classroom.people import ROSTER, Student, label, same_name, words


@dataclass
class Register:
    students: list[Student]
    earlier: dict[str, str]  # from a student's key to that of their stored record
    notes: list[str] = field(default_factory=list)
    old_labels: dict[str, str] = field(default_factory=dict)  # by key, as in the last run


def register(found: list[Student], stored: list[Student], roster_file: Path | None) -> Register:
    before = {student.key: student for student in stored}
    result = Register([], {})
    known = {student.key: before.pop(student.key) for student in found if student.key in before}
    new = [student for student in found if student.key not in known]
    for student in found:
        old = known.get(student.key) or _same_person(student, new, list(before.values()))
        if old and student.key not in known:
            del before[old.key]
            result.notes.append(f"{student.name} was taken to be {old.label}, who has a row.")
        if old:
            named = student if student.system or old.system == ROSTER else old
            student = replace(
                named,
                files=student.files,
                real_name=student.real_name or old.real_name or old.name * (old.system == ROSTER),
                other_ids=[*dict.fromkeys([*student.other_ids, *old.other_ids])],
                dropped=old.dropped,
            )
            result.earlier[student.key] = old.key
        result.students.append(student)
    result.earlier |= {key: key for key in before}
    result.students += [student for student in before.values() if student.system != ROSTER]
    absent = [student for student in before.values() if student.system == ROSTER]
    if roster_file:
        people, notes = roster.read_roster(roster_file, result.students)
        listed, more = roster.match(result.students, people)
        absent = [replace(s, dropped=s.key in before and before[s.key].dropped) for s in listed]
        result.notes += notes + more
    elif absent:  # somebody who was missing may have handed in since, under an id
        people = [roster.Enrolled(s.name, tuple(s.other_ids)) for s in absent]
        newcomers = [s for s in result.students if s.key not in result.earlier]
        still = {(s.name, s.id) for s in roster.match(newcomers, people)[0]}
        absent = [student for student in absent if (student.name, student.id) in still]
    result.students += absent
    labels = {student.key: student.label for student in stored}
    result.old_labels = {key: labels[old] for key, old in result.earlier.items()}
    label(result.students)
    return result


def _same_person(student: Student, new: list[Student], stored: list[Student]) -> Student | None:
    """Late work often comes by mail, without the id that the LMS's download had."""
    if not stored or sum(same_name(student.name, other.name) for other in new) > 1:
        return None
    # Two ids from an LMS are two people, whatever their names.
    possible = [s for s in stored if not student.system or s.system in ("", ROSTER)]
    mine = words(student.name)
    found = [s for s in possible if mine in map(words, (s.name, s.real_name, s.id, s.label))] or [
        s
        for s in possible
        if "Canvas" in (s.system, student.system)
        if same_name(student.name, s.name)  # Canvas joins the words, last name first
    ]
    return found[0] if len(found) == 1 else None
