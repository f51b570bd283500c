"""Who gets a row, worked out from every attempt and the roster. Their order does not matter."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardlib_tools.grading.downloads.attempts import Attempt
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.people import roster
from cardlib_tools.grading.people.names import name_words, same_name
from cardlib_tools.grading.people.students import Student, assign_labels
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
    result = ClassList([_student_from(by_key[key], facts) for key in sorted(by_key)], dict(by_key))
    people: list[roster.Enrolled] = []
    if roster_file:
        people, result.roster_notes = roster.read_roster(roster_file, result.students, encoding)
    _join_work_without_ids(result, people)
    if roster_file:
        absent, notes = roster.match_roster(result.students, people)
        result.roster_notes += notes
    else:
        newcomers = [s for s in result.students if facts.known.keys().isdisjoint(s.keys)]
        absent, _ = roster.match_roster(newcomers, facts.absentees)
    result.students += absent
    for student in result.students:
        student.dropped = not set(facts.dropped).isdisjoint(student.keys)
    assign_labels(result.students)
    return result


def _student_from(attempts: list[Attempt], facts: Facts) -> Student:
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


def _join_work_without_ids(result: ClassList, people: list[roster.Enrolled]) -> None:
    """Add work that has only a name, as by mail, to the row of the one student whom it fits."""
    # Two ids from an LMS are two people, whatever their names.
    rows = [student for student in result.students if student.system]
    named = [replace(student, aliases=[]) for student in rows]
    roster.match_roster(named, people)  # it gives these copies their real names
    without_ids = [student for student in result.students if not student.system]
    for student in sorted(without_ids, key=lambda each: each.name.isascii()):  # accents name a row
        fitting = [rows[at] for at in _fitting(student.name, named, people)]
        if len(fitting) == 1 and not _in_one_download(result, student, fitting[0]):
            fitting[0].aliases += student.keys
            result.notes.append(note("joined", name=student.name, other=fitting[0].name))
        else:
            rows.append(student)
            named.append(student)
    result.students = rows


def _fitting(name: str, others: list[Student], people: list[roster.Enrolled]) -> list[int]:
    """The places of the students whom this name fits. An exact fit hides a looser one."""
    enrolled = sum(same_name(name, person.name) for person in people)
    tests: list[Callable[[Student, str], bool]] = [
        lambda other, text: bool(other.system) and name_words(name) == name_words(text) != (),
        # Canvas joins the words, last name first.
        lambda other, text: other.system == "Canvas" and same_name(name, other.name),
        lambda other, text: name_words(name) == name_words(text) != (),
        # Another order or other accents could be another person, unless the roster has only one.
        lambda other, text: enrolled == 1 and same_name(name, text),
    ]
    for test in tests:
        fits = [any(test(other, text) for text in _names_of(other)) for other in others]
        if any(fits):
            return [at for at, fit in enumerate(fits) if fit]
    return []


def _names_of(student: Student) -> list[str]:
    return [student.name, student.real_name, student.id, f"{student.name} ({student.id})"]


def _in_one_download(result: ClassList, one: Student, other: Student) -> bool:
    """Did both come in one download, without ids? Then they are two people, however alike."""
    sources = {attempt.source for attempt in result.attempts_of(one)}
    return any(a.source in sources and not a.origin.system for a in result.attempts_of(other))
