"""Who gets a row, worked out from every attempt and the roster. Their order does not matter."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardlib_tools.grading.downloads.attempts import Attempt
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people import roster
from cardlib_tools.grading.people.students import Student, label, same_name, words
from cardlib_tools.grading.store.facts import Facts


@dataclass
class ClassList:
    students: list[Student]
    attempts: dict[str, list[Attempt]]  # by the key of their own origin
    notes: list[Note] = field(default_factory=list)
    roster_notes: list[Note] = field(default_factory=list)

    def attempts_of(self, student: Student) -> list[Attempt]:
        return [attempt for key in student.keys for attempt in self.attempts.get(key, [])]


def make_class_list(
    facts: Facts, roster_file: Path | None, encoding: str | None = None
) -> ClassList:
    by_key: dict[str, list[Attempt]] = defaultdict(list)
    for attempt in facts.attempts:
        by_key[attempt.origin.key].append(attempt)
    result = ClassList([_student(by_key[key], facts) for key in sorted(by_key)], dict(by_key))
    people: list[roster.Enrolled] = []
    if roster_file:
        people, result.roster_notes = roster.read_roster(roster_file, result.students, encoding)
    _join_work_by_mail(result, people)
    if roster_file:
        absent, notes = roster.match(result.students, people)
        result.roster_notes += notes
    else:
        newcomers = [s for s in result.students if facts.known.keys().isdisjoint(s.keys)]
        absent, _ = roster.match(newcomers, facts.absentees)
    result.students += absent
    for student in result.students:
        student.dropped = not set(facts.dropped).isdisjoint(student.keys)
    label(result.students)
    return result


def _student(attempts: list[Attempt], facts: Facts) -> Student:
    origins = sorted((a.origin for a in attempts), key=lambda origin: (origin.order, origin.name))
    latest = origins[-1]
    student = Student(latest.name, latest.id, latest.system)
    student.real_name = max(origin.real_name for origin in origins)
    student.other_ids = sorted({origin.other_id for origin in origins} - {""})
    if known := facts.known.get(student.key):
        student.real_name = student.real_name or known.real_name
        student.other_ids = list(dict.fromkeys([*student.other_ids, *known.other_ids]))
        student.aliases.append(known.first_key)
    return student


def _join_work_by_mail(result: ClassList, people: list[roster.Enrolled]) -> None:
    """Late work often comes with a name alone, and that spelt another way."""
    # Two ids from an LMS are two people, whatever their names.
    with_ids = [student for student in result.students if student.system]
    named = [replace(student, aliases=[]) for student in with_ids]
    roster.match(named, people)  # it gives these copies their real names
    kept: list[Student] = []
    for student in [student for student in result.students if not student.system]:
        fitting = [with_ids[at] for at in _fitting(student, named)]
        fitting = fitting or [s for s in kept if words(s.name) == words(student.name)]
        if len(fitting) == 1 and not _side_by_side(result, student, fitting[0]):
            fitting[0].aliases += student.keys
            result.notes.append(note("joined", name=student.name, other=fitting[0].name))
        else:
            kept.append(student)
    result.students = [*with_ids, *kept]


def _fitting(student: Student, others: list[Student]) -> list[int]:
    def names(other: Student) -> list[str]:
        return [other.name, other.real_name, other.id, f"{other.name} ({other.id})"]

    mine = words(student.name)
    exact = [at for at, other in enumerate(others) if mine and mine in map(words, names(other))]
    return exact or [
        at
        for at, other in enumerate(others)
        # Canvas joins the words, last name first.
        if other.system == "Canvas" and same_name(student.name, other.name)
    ]


def _side_by_side(result: ClassList, one: Student, other: Student) -> bool:
    """Two names without ids in one download are two people, however alike."""
    mine = {attempt.source for attempt in result.attempts_of(one)}
    return any(a.source in mine and not a.origin.system for a in result.attempts_of(other))
