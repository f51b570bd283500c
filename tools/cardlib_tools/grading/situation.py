"""Putting the command's inputs together with what the graded folder knows. Nothing here writes."""

from dataclasses import dataclass, replace
from pathlib import Path

from cardlib_tools.courses.catalog import flat
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.attempts import Attempt, merge_attempts
from cardlib_tools.grading.inputs import Inputs, Request
from cardlib_tools.grading.marks.class_list import ClassList, make_class_list
from cardlib_tools.grading.marks.deadlines import ClassDeadlines
from cardlib_tools.grading.marks.hand_marks import MarkFiles, Marks
from cardlib_tools.grading.marks.override_files import OverrideLine, read_override_file
from cardlib_tools.grading.marks.overrides import Overrides, collect_overrides, remember_lines
from cardlib_tools.grading.marks.questions import Question, with_first_shares
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.people.students import ROSTER, Student, find_student
from cardlib_tools.grading.store.facts import Facts, upload_key
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.grading.store.switching import find_assignment


@dataclass(frozen=True)
class Situation:
    """All that a run knows before it runs any student's code."""

    home: Path | None  # where this assignment's files were before the run; None if it is new
    facts: Facts  # with this run's added
    class_list: ClassList
    chosen: list[Student]  # whose work may be run now
    overrides: dict[str, Overrides]  # by label
    questions: list[Question]
    marks: Marks
    deadlines: ClassDeadlines
    notes: list[Note]


def work_out_situation(inputs: Inputs) -> Situation:
    """Add the download to the stored facts, and read the roster, overrides and marks with them."""
    request, assigned = inputs.request, list(inputs.assigned)
    home, notes = find_assignment(request.out, assigned)
    facts, roster_file, questions, marks = Facts(), request.roster, inputs.questions, {}
    if home:
        store = Store(home)
        facts, notes = store.facts(), notes + store.old.notes
        if not roster_file and store.roster.exists():
            roster_file = store.roster
        questions = with_first_shares(questions, home)
        marks = MarkFiles(home, request.encoding).by_answer(questions)
    if facts.assigned not in ([], assigned):
        if request.only:
            raise CourseError(
                f"{request.out} holds grades for {', '.join(facts.assigned)}. "
                "To regrade one student, give the same --chapters as before."
            )
        notes += about(facts.assigned, "other-chapters")

    arrived: dict[str, list[Attempt]] = {}
    for place, attempt, _ in inputs.read_attempts():
        arrived.setdefault(place, []).append(attempt)
    facts = replace(facts, attempts=merge_attempts(facts.attempts, arrived))
    class_list = make_class_list(facts, roster_file, request.encoding)
    students = class_list.students
    notes += class_list.notes + (class_list.roster_notes if request.roster else [])
    chosen = _apply_drops(students, request)
    facts = _with_drops(facts, students)
    facts = _with_worksheet(facts, inputs, students, arrived)

    lines, remembered = _read_overrides(inputs, home, facts, students, notes)
    overrides = collect_overrides(lines, remembered, assigned, notes)
    deadlines = ClassDeadlines.of(inputs.settings.deadlines, students, facts)
    notes += deadlines.notes
    notes += about([student.shown for student in students if student.dropped], "dropped")
    notes += about([student.shown for student in _not_in_download(inputs, students)], "kept")
    ever_assigned = sorted({*facts.ever_assigned, *assigned})
    facts = replace(facts, assigned=assigned, ever_assigned=ever_assigned, overrides=remembered)
    return Situation(home, facts, class_list, chosen, overrides, questions, marks, deadlines, notes)


def _apply_drops(students: list[Student], request: Request) -> list[Student]:
    """Apply --student and --drop, and return the students whose work may be run."""
    named = [find_student(who, students, "--student") for who in request.only]
    for student in named:
        student.dropped = False
    for who in request.drop:
        find_student(who, students, "--drop").dropped = True
    if all(student.dropped for student in students):
        raise CourseError("Every student has been dropped. --student NAME brings one back.")
    return [student for student in named or students if not student.dropped]


def _with_drops(facts: Facts, students: list[Student]) -> Facts:
    present = {key for student in students if not student.dropped for key in student.keys}
    still_dropped = set(facts.dropped) - present  # a key that fits no row now may fit one later
    dropped = {student.key for student in students if student.dropped}
    return replace(facts, dropped=sorted(still_dropped | dropped))


def _with_worksheet(
    facts: Facts, inputs: Inputs, students: list[Student], arrived: dict[str, list[Attempt]]
) -> Facts:
    """The facts, with the times and extensions that a Moodle worksheet shows."""
    if not (book := inputs.gradebook):
        return facts
    present = [student for student in students if student.system != ROSTER]
    if not any(student.system == book.system or student.other_ids for student in present):
        raise CourseError(
            f"{book.table.path} is from {book.system}, but the submissions are not a "
            f"{book.system} download, so they have no ids to match it by."
        )
    times = book.submission_times(students)
    due_dates = [deadline.due for deadline in inputs.settings.deadlines.values()]
    extensions = facts.extensions | book.extensions(students, due_dates)
    uploads: dict[str, list[Attempt]] = {}
    for attempts in arrived.values():
        for attempt in attempts:
            uploads.setdefault(attempt.origin.key, []).append(attempt)
    upload_times = {upload_key(uploads[key]): times[key] for key in times if key in uploads}
    return replace(facts, times=facts.times | times | upload_times, extensions=extensions)


def _read_overrides(
    inputs: Inputs, home: Path | None, facts: Facts, students: list[Student], notes: list[Note]
) -> tuple[list[OverrideLine], dict[str, list[str]]]:
    """The lines of the override files, and what to remember of them. It adds to `notes`."""
    request, known = inputs.request, {exercise.id for exercise in flat(inputs.catalog)}
    usual = GradedFolder(request.out).overrides
    # This assignment's own overrides.csv may be waiting in an earlier-… folder.
    own = GradedFolder(home).overrides if home else None
    given = {path.resolve(): path for path in request.overrides or [usual]}
    lines, remembered = list[OverrideLine](), dict[str, list[str]]()
    for resolved, path in given.items():
        chapters = list(inputs.assigned)
        if resolved == usual.resolve():
            if not own or not own.is_file():
                continue
            path, chapters = own, facts.assigned or chapters  # written beside the last run's grades
        found = read_override_file(path, students, known, request.encoding, notes)
        remembered |= remember_lines(found, facts.overrides, chapters)
        lines += found
    if usual.resolve() not in given:
        remembered = facts.overrides | remembered
        if own and own.is_file() and len(own.read_bytes().split()) > 1:
            notes.append(note("overrides-unused", path=usual))
    return lines, remembered


def _not_in_download(inputs: Inputs, students: list[Student]) -> list[Student]:
    arrived = {origin.key for _, origin in inputs.download.claims}
    handed_in = [each for each in students if not each.dropped and each.system != ROSTER]
    return [student for student in handed_in if arrived.isdisjoint(student.keys)]
