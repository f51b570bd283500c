"""The whole of `cardlib grade`, from first to last. Bad input is refused before any code runs."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from cardlib.course._classroom import adjustments, answer_files, deadlines, download, pages, running
from cardlib.course._classroom.adjustments import Overrides
from cardlib.course._classroom.archives import ZipLimits
from cardlib.course._classroom.deadlines import Deadline
from cardlib.course._classroom.dealt_ids import flag_ids
from cardlib.course._classroom.gradebook import Gradebook, read_gradebook
from cardlib.course._classroom.marking.questions import questions_of, write_questions
from cardlib.course._classroom.marking.verdicts import about_marks, answer_ids, with_marks
from cardlib.course._classroom.marks import Standing, Summary, summarise
from cardlib.course._classroom.out import Out, page_names
from cardlib.course._classroom.people import ROSTER, Student, find_student, listed
from cardlib.course._classroom.register import Register, register
from cardlib.course._classroom.settings import Settings, read_settings
from cardlib.course._classroom.submission import Grader, to_grade
from cardlib.course._model.catalog import Catalog, assigned, flat, read_catalog
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError, write
from cardlib.course._model.limits import Limits
from cardlib.course._runner.supervisor import Supervisor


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
    due: datetime | None = None
    only: list[str] = field(default_factory=list)
    drop: list[str] = field(default_factory=list)
    layout: str | None = None
    dry_run: bool = False
    jobs: int | None = None
    sandbox: bool = True
    limits: Limits = Limits()
    zip_limits: ZipLimits = ZipLimits()

    @property
    def inputs(self) -> list[Path]:
        return [p for p in (self.settings, *self.overrides, self.roster, self.gradebook) if p]


def grade(request: Request) -> bool:
    """Grade the class. False means that the grader itself failed for somebody."""
    course, out = request.course, Out(request.out, request.submissions, request.inputs)
    if course.root.is_relative_to(request.submissions.resolve()):
        raise CourseError(
            f"The checks in {course.checks} lie inside the submissions, so they may be a "
            "student's. Name your own course with --course."
        )
    work = to_grade(course, assigned(course, request.chapters))
    every = read_catalog(course)
    catalog = every | work
    known = {exercise.id for exercise in flat(catalog)}
    settings = _settings(request, out, work, known)
    weighted = settings.weighted(work)
    questions = questions_of(course, work, weighted)
    export = request.gradebook
    book = read_gradebook(export, request.column, request.scale) if export else None

    found = download.read_download(request.submissions, catalog, request.zip_limits, request.layout)
    arrived = found.students
    print(f"Layout: {found.layout}. Found {_count(len(arrived))} in {request.submissions}.")
    stored, earlier_work = _stored(out, request, work)
    another = bool(earlier_work) and work.keys().isdisjoint(earlier_work)
    class_list = register(arrived, [] if another else stored, request.roster)
    notes = [*found.notes, *_unread_times(arrived), *class_list.notes]
    overrides, more = adjustments.read_overrides(
        _override_files(request, out, another, notes), class_list.students, known
    )
    students, fresh = _whom_to_grade(class_list, request, notes)
    if book and not any(s.system == book.system or (s.other_ids and s.files) for s in students):
        raise CourseError(
            f"{request.gradebook} is from {book.system}, but the submissions are not a "
            f"{book.system} download, so they have no ids to match it by."
        )
    due, about_extensions = deadlines.by_student(settings.deadlines, class_list.students)
    by_hand = {} if another else out.sheets.by_answer()
    notes += more + about_extensions
    if request.dry_run:
        undated = [s for s in arrived if not any(origin.time for _, origin in s.files)]
        _print_dry_run(students, notes + _undated(undated * bool(settings.deadlines), request))
        return True

    notes += _make_room(out, work, earlier_work, another)
    runner, protection = _runner(request, work, len(fresh))
    print(f"Grading with the checks in {course.checks}.\n{protection}", flush=True)
    fingerprint = running.fingerprint(course, runner, every)
    source, answers = str(request.submissions.resolve()), set[str]()
    grader = Grader(catalog, work, runner, request.zip_limits, fingerprint, source, out.records)
    names = page_names(student.label for student in students if not student.dropped)

    def one(student: Student) -> Summary:
        record = out.records.load(class_list.earlier.get(student.key, student.key))
        if record is None or student.key in fresh:
            record = grader.grade(student, record, again=bool(request.only))
        record.student, theirs = student, overrides.get(student.label, Overrides())
        out.records.save(record)
        answers.update(answer_ids(record))
        record = with_marks(record.showing(settings.hidden_cases), by_hand)
        mark = summarise(record, weighted, theirs, due[student.label])
        if student.key in fresh and any(not kept.digest for kept in record.work.values()):
            mark.notes.append(
                "This is an earlier version's result. Give the file to grade it anew."
            )
        if not student.dropped:
            page = pages.feedback_page(record, mark, weighted, theirs)
            write(out.feedback / names[mark.label], page)
            write(out.answers_of(names[mark.label]), answer_files.students_file(record, work))
        return mark

    marks = running.in_parallel(one, students, runner, request.jobs)
    marks = [mark for mark in marks if not mark.student.dropped]
    for key in {student.key for student in stored} - {student.key for student in students}:
        out.records.delete(key)  # it lives on under a new key, or was only a line of a roster
    notes += _nobody_did(marks, work) + flag_ids(marks)
    notes += _undated([mark.student for mark in marks if mark.undated], request)
    notes += about_marks(by_hand, answers) + _fill_gradebook(book, marks, out, request.scale)
    write_questions(out.folder, questions)
    write(out.given_code, answer_files.given_file(work))
    notes += out.write_zip(marks, names)
    out.drop_old_pages(names.values())
    shown = notes if runner.sandbox else [protection, *notes]
    report = pages.class_report(marks, names, weighted, shown, found.skipped)
    write(out.folder / "report.html", report)
    changes = out.changes(marks, class_list.old_labels)
    notes += out.write_sheets(marks, weighted, names)
    _print_outcome(marks, notes, changes, out)
    return all(mark.standing != Standing.ERROR for mark in marks)


def _settings(request: Request, out: Out, work: Catalog, known: set[str]) -> Settings:
    """With only this assignment's deadlines. --due is a deadline that costs nothing."""
    if request.settings and not request.settings.is_file():
        raise CourseError(f"There is no file {request.settings}.")
    path = request.settings or out.settings
    settings = read_settings(path, request.course, known) if path.is_file() else Settings()
    theirs = {name: settings.deadlines[name] for name in work if name in settings.deadlines}
    if request.due and theirs:
        raise CourseError(f"{path} has a deadline for {listed([*theirs])}, so leave out --due.")
    flagged = dict.fromkeys(work, Deadline(request.due, {})) if request.due else {}
    return replace(settings, deadlines=theirs | flagged)


def _make_room(out: Out, work: Catalog, earlier_work: list[str], another: bool) -> list[str]:
    notes = []
    if another:
        notes.append(
            f"{out.folder} held another assignment, {listed(earlier_work)}. Its results and "
            f"overrides were moved to {out.put_aside(earlier_work)}, which works as an --out."
        )
    elif earlier_work and set(earlier_work) != work.keys():
        notes.append(f"The last run was of {listed(earlier_work)}. Its overrides still apply.")
    for path in out.records.damaged():
        notes.append(
            f"{path} was damaged. If a student has lost their row, grade their work again."
        )
        path.replace(path.with_suffix(".damaged"))
    out.prepare()
    return notes


def _fill_gradebook(
    book: Gradebook | None, marks: list[Summary], out: Out, scale: bool
) -> list[str]:
    path = out.folder / "gradebook.csv"
    if book is None:
        stale = "gradebook.csv is from an earlier run. Give --gradebook to fill it again."
        return [stale] * path.exists()
    notes = book.fill(marks, scale)
    write(path, book.table.as_bytes())
    return notes


def _stored(out: Out, request: Request, work: Catalog) -> tuple[list[Student], list[str]]:
    """The students who have been graded into this folder, and for which notebooks."""
    students, notebooks = [], set()
    for record in out.records:
        students.append(record.student)
        notebooks.update([] if record.student.dropped else record.assigned)
    if request.only and notebooks and notebooks != work.keys():
        raise CourseError(
            f"{out.folder} holds grades for {', '.join(sorted(notebooks))}. "
            "To regrade one student, give the same --chapters as before."
        )
    return students, sorted(notebooks)


def _override_files(request: Request, out: Out, another: bool, notes: list[str]) -> list[Path]:
    """The folder's own overrides are the default, unless they are another assignment's."""
    own = [out.overrides] * (out.overrides.is_file() and not another)
    given = [p for p in request.overrides if own or p.resolve() != out.overrides.resolve()]
    passed_over = own and given and out.overrides.resolve() not in map(Path.resolve, given)
    if passed_over and out.overrides.read_bytes().strip().splitlines()[1:]:
        notes.append(f"{out.overrides} was not used. Name it too, with another --overrides.")
    return given or own


def _unread_times(students: list[Student]) -> list[str]:
    origins = [(s.name, origin) for s in students for _, origin in s.files]
    unread = dict.fromkeys(f"{o.unread_time!r} of {name}" for name, o in origins if o.unread_time)
    return [
        f"These dates could not be read, so they show neither lateness nor which attempt is "
        f"the latest: {listed(list(unread))}."
    ] * bool(unread)


def _undated(students: list[Student], request: Request) -> list[str]:
    what, names = "--due" if request.due else "The deadline", [s.shown for s in students]
    note = f"{what} has no effect on {listed(names)}: the download shows no time."
    return [note + " A penalty for them belongs in overrides.csv." * (not request.due)] * bool(
        names
    )


def _whom_to_grade(
    class_list: Register, request: Request, notes: list[str]
) -> tuple[list[Student], set[str]]:
    """Everyone who gets a record, and the keys of those whose work is looked at in this run."""
    students = class_list.students
    for flag, names in (("--student", request.only), ("--drop", request.drop)):
        for who in names:
            find_student(who, students, flag).dropped = flag == "--drop"
    chosen = [find_student(who, students, "--student") for who in request.only] or students
    fresh = {student.key for student in chosen if not student.dropped}
    known = fresh | class_list.earlier.keys()
    students = [s for s in students if s.key in known or s.dropped or not s.files]
    if all(student.dropped for student in students):
        raise CourseError("Every student has been dropped. --student NAME brings one back.")
    if left := len(class_list.students) - len(students):
        notes.append(f"Not graded yet, and so without a row: {left}. Run again without --student.")
    if dropped := [student.shown for student in students if student.dropped]:
        notes.append(f"Dropped: {listed(dropped)}. --student NAME brings one back.")
    if kept := [s.shown for s in students if not (s.files or s.dropped or s.system == ROSTER)]:
        notes.append(f"Kept from earlier runs: {listed(kept)}. --drop NAME leaves one out.")
    return students, fresh


def _runner(request: Request, work: Catalog, students: int) -> tuple[Supervisor, str]:
    if not request.sandbox:
        return Supervisor(request.limits), running.UNPROTECTED
    private = [request.submissions, request.out, *request.inputs]
    runner, protection = running.sandboxed(request.course, request.limits, private)
    if runner.sandbox and students > 5:
        running.compile_ahead(work)
    return runner, protection


def _nobody_did(marks: list[Summary], work: Catalog) -> list[str]:
    names = [name for name in work if not any(work[name][0].id in mark.points for mark in marks)]
    hint = "If that was not assigned, name what was with --chapters."
    return [f"Nobody handed in {', '.join(names)}. {hint}"] if names else []


def _count(students: int) -> str:
    return f"{students} student{'s' * (students != 1)}"


def _print_dry_run(students: list[Student], notes: list[str]) -> None:
    for student in students:
        id = f", id {student.id}" * (student.id not in student.shown)
        print(f"{student.shown}{id}{': no file in this download' * (not student.files)}")
        for entry, origin in student.files:
            print(f"    {entry.path}  {origin.time}".rstrip())
    print(*notes, "Nothing was run, and nothing was written.", sep="\n")


def _print_outcome(marks: list[Summary], notes: list[str], changes: list[str], out: Out) -> None:
    print(f"{_count(len(marks))}: {pages.status_counts(marks)}.")
    about_students = [f"{mark.student.shown}: {note}" for mark in marks for note in mark.notes]
    for line in [*notes, *about_students, *changes]:
        print(line)
    if warned := [mark.student.shown for mark in marks if mark.warnings]:
        print(f"The report has more to look at for {listed(warned)}.")
    if any(mark.standing == Standing.UNMARKED for mark in marks):
        print(f'To mark, run: cardlib mark "{out.folder}". Then run this command again.')
    print(f"Wrote {out.folder / 'grades.csv'}. Open {out.folder / 'report.html'} in a browser.")
