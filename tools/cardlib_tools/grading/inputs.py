"""Everything that `cardlib grade` reads, and refuses if it is bad. Nothing here writes."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from cardlib_tools.courses.catalog import Catalog, assigned, flat, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.archives import ZipSettings
from cardlib_tools.grading.downloads.attempts import Attempt, merge_attempts, source_of
from cardlib_tools.grading.downloads.layouts import Download, read_download
from cardlib_tools.grading.grader import with_private_parts
from cardlib_tools.grading.marks.class_list import ClassList, make_class_list
from cardlib_tools.grading.marks.deadlines import ClassDeadlines, Deadline
from cardlib_tools.grading.marks.hand_marks import MarkFiles, Marks
from cardlib_tools.grading.marks.overrides import Overrides, read_overrides
from cardlib_tools.grading.marks.questions import Question, questions_of, with_first_shares
from cardlib_tools.grading.marks.settings import Settings, read_settings
from cardlib_tools.grading.notes import Note, about, listed, note
from cardlib_tools.grading.people.students import ROSTER, Student, find_student
from cardlib_tools.grading.reports.gradebook import Gradebook, read_gradebook
from cardlib_tools.grading.store.facts import Facts
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.grading.tables import read_table
from cardlib_tools.limits import Limits


@dataclass(frozen=True)
class Request:
    submissions: Path
    out: Path
    course: Course
    chapters: str | None = None
    settings: Path | None = None
    overrides: list[Path] = field(default_factory=list)
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    scale: bool = False
    encoding: str | None = None
    due: datetime | None = None
    only: list[str] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)
    layout: str | None = None
    dry_run: bool = False
    jobs: int | None = None
    sandbox: bool = True
    limits: Limits = Limits()
    zip_limits: ZipSettings = ZipSettings()

    @property
    def files(self) -> list[Path]:
        return [p for p in (self.settings, *self.overrides, self.roster, self.gradebook) if p]


@dataclass(frozen=True)
class Inputs:
    """What the command was given."""

    request: Request
    assigned: Catalog
    catalog: Catalog  # every notebook, to recognise those that are not assigned
    settings: Settings
    questions: list[Question]
    download: Download
    gradebook: Gradebook | None
    roster_text: str | None
    notes: list[Note]

    def unopened(self) -> list[Attempt]:
        """The download's files, which say whose they are before any is read."""
        source = source_of(self.request.submissions)
        return [Attempt(origin, source, entry.path) for entry, origin in self.download.claims]


@dataclass(frozen=True)
class Situation:
    """The inputs, held against what the graded folder knows."""

    facts: Facts
    class_list: ClassList
    chosen: list[Student]  # whose work may be run now
    overrides: dict[str, Overrides]  # by label
    questions: list[Question]
    marks: Marks
    clock: ClassDeadlines
    notes: list[Note]
    roster_notes: list[Note]


def read_inputs(request: Request) -> Inputs:
    course = request.course
    GradedFolder(request.out).refuse_to_overwrite(request.submissions, request.files)
    if course.home.is_relative_to(request.submissions.resolve()):
        raise CourseError(
            f"The checks in {Course(course.home).checks} lie inside the submissions, so they may "
            "be a student's. Name your own course with --course."
        )
    work = with_private_parts(course, assigned(course, request.chapters))
    catalog = read_catalog(course) | work
    settings = _settings(request, work, catalog)
    questions = questions_of(course, work, settings.weighted(work))
    book = roster_text = None
    if request.gradebook:
        book = read_gradebook(request.gradebook, request.column, request.scale, request.encoding)
    if request.roster:
        roster_text = read_table(request.roster, any, request.encoding).text
    download = read_download(request.submissions, catalog, request.zip_limits, request.layout)
    unread = [f"{o.unread_time!r} of {o.name}" for _, o in download.claims if o.unread_time]
    notes = download.notes + about(list(dict.fromkeys(unread)), "unread-times")
    notes += book.table.notes if book else []
    return Inputs(request, work, catalog, settings, questions, download, book, roster_text, notes)


def _settings(request: Request, work: Catalog, catalog: Catalog) -> Settings:
    """With only this assignment's deadlines. --due is a deadline that costs nothing."""
    if request.settings and not request.settings.is_file():
        raise CourseError(f"There is no file {request.settings}.")
    path, settings = request.settings or GradedFolder(request.out).settings, Settings()
    if path.is_file():
        settings = read_settings(path, request.course, [exercise.id for exercise in flat(catalog)])
    theirs = {name: settings.deadlines[name] for name in work if name in settings.deadlines}
    if request.due and theirs:
        raise CourseError(f"{path} has a deadline for {listed([*theirs])}, so leave out --due.")
    if request.due:
        theirs = dict.fromkeys(work, Deadline(request.due, {}, is_flag=True))
    return replace(settings, deadlines=theirs)


def situation(
    inputs: Inputs, home: Path | None, arriving: list[Attempt] | None = None
) -> Situation:
    """`home` holds this assignment's facts, if it has any. `arriving` are not yet among them."""
    request, store = inputs.request, Store(home) if home else None
    facts = store.facts() if store else Facts()
    roster_file = store.roster if store and store.roster.exists() else None
    if arriving is not None:
        places = {attempt.place for attempt in arriving}
        facts = replace(facts, attempts=merge_attempts(facts.attempts, places, arriving))
        roster_file = request.roster or roster_file
    if request.only and facts.assigned not in ([], list(inputs.assigned)):
        raise CourseError(_OTHER_CHAPTERS.format(request.out, ", ".join(facts.assigned)))
    class_list = make_class_list(facts, roster_file, request.encoding)
    students = class_list.students
    chosen = _apply_drops(students, request)
    # A key that fits no row now may fit one later.
    keys = {key for student in students if not student.dropped for key in student.keys}
    dropped = {*facts.dropped} - keys | {s.key for s in students if s.dropped}
    facts = replace(facts, dropped=sorted(dropped), times=facts.times | _times(inputs, students))

    files, notes = _override_files(request, home)
    known = {exercise.id for exercise in flat(inputs.catalog)}
    overrides, about_overrides = read_overrides(files, students, known, request.encoding)
    questions = with_first_shares(inputs.questions, home) if home else inputs.questions
    sheets = MarkFiles(home, request.encoding) if home else None
    marks = sheets.by_answer(questions) if sheets else {}
    clock = ClassDeadlines.of(inputs.settings.deadlines, students, facts)
    notes += [
        *class_list.notes,
        *about_overrides,
        *clock.notes,
    ]
    notes += about([student.shown for student in students if student.dropped], "dropped")
    notes += about([student.shown for student in _not_in_download(inputs, students)], "kept")
    roster_notes = class_list.roster_notes if request.roster else []
    return Situation(
        facts, class_list, chosen, overrides, questions, marks, clock, notes, roster_notes
    )


_OTHER_CHAPTERS = (
    "{} holds grades for {}. To regrade one student, give the same --chapters as before."
)


def _apply_drops(students: list[Student], request: Request) -> list[Student]:
    """Return those whose work may be run."""
    named = [find_student(who, students, "--student") for who in request.only]
    for student in named:
        student.dropped = False
    for who in request.drop:
        find_student(who, students, "--drop").dropped = True
    if all(student.dropped for student in students):
        raise CourseError("Every student has been dropped. --student NAME brings one back.")
    return [student for student in named or students if not student.dropped]


def _times(inputs: Inputs, students: list[Student]) -> dict[str, str]:
    if not (book := inputs.gradebook):
        return {}
    present = [student for student in students if student.system != ROSTER]
    if not any(student.system == book.system or student.other_ids for student in present):
        raise CourseError(
            f"{book.table.path} is from {book.system}, but the submissions are not a "
            f"{book.system} download, so they have no ids to match it by."
        )
    return book.submission_times(students)


def _override_files(request: Request, home: Path | None) -> tuple[list[Path], list[Note]]:
    """OUT/overrides.csv stands for this assignment's own, wherever those are waiting."""
    usual = GradedFolder(request.out).overrides.resolve()
    own = [GradedFolder(home).overrides] if home and GradedFolder(home).overrides.is_file() else []
    if not request.overrides:
        return own, []
    files = [file for p in request.overrides for file in (own if p.resolve() == usual else [p])]
    unused = [path for path in own if path not in files and path.read_bytes().split()[1:]]
    return files, [note("overrides-unused", path=path) for path in unused]


def _not_in_download(inputs: Inputs, students: list[Student]) -> list[Student]:
    arrived = {origin.key for _, origin in inputs.download.claims}
    return [
        s for s in students if arrived.isdisjoint(s.keys) and not s.dropped and s.system != ROSTER
    ]
