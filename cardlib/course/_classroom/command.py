"""The whole of `cardlib grade`, from first to last. Bad input is refused before any code runs."""

import hashlib
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from tqdm import tqdm

from cardlib.course._classroom import adjustments, download, pages
from cardlib.course._classroom.adjustments import Overrides
from cardlib.course._classroom.archives import ZipLimits
from cardlib.course._classroom.gradebook import read_gradebook
from cardlib.course._classroom.marks import Standing, Summary, summarise
from cardlib.course._classroom.out import Out, page_names
from cardlib.course._classroom.people import ROSTER, Student, find_student, listed
from cardlib.course._classroom.register import Register, register
from cardlib.course._classroom.submission import Grader
from cardlib.course._model.catalog import Catalog, assigned, flat, read_catalog
from cardlib.course._model.course import Course, package_files
from cardlib.course._model.files import CourseError, walk, write
from cardlib.course._model.limits import Limits
from cardlib.course._model.notebook import Notebook
from cardlib.course._model.starters import with_starters
from cardlib.course._runner.plan import plan
from cardlib.course._runner.sandbox import NoSandbox, Sandbox
from cardlib.course._runner.supervisor import Supervisor

_SANDBOXED = "Student code runs in a bubblewrap sandbox, with no network and none of your files."
_UNPROTECTED = (
    "There is no sandbox, so student code runs with your rights: it can read and change your "
    "files and use the network."
)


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
    catalog, work = read_catalog(course), with_starters(course, assigned(course, request.chapters))
    known = {exercise.id for exercise in flat(catalog)}
    settings = _given_or_default(request.settings, out.settings)
    weighted = adjustments.with_settings(work, settings, known) if settings else work
    book = request.gradebook and read_gradebook(request.gradebook, request.column, request.scale)

    found = download.read_download(request.submissions, catalog, request.zip_limits, request.layout)
    arrived = found.students
    print(f"Layout: {found.layout}. Found {_count(len(arrived))} in {request.submissions}.")
    stored, earlier_work = _stored(out, request, work)
    another = bool(earlier_work) and work.keys().isdisjoint(earlier_work)
    class_list = register(arrived, [] if another else stored, request.roster)
    notes = [*found.notes, *_about_times(arrived, request.due), *class_list.notes]
    overrides, more = adjustments.read_overrides(
        _override_files(request, out, another, notes), class_list.students, known
    )
    students, fresh = _whom_to_grade(class_list, request, notes)
    if book and not any(s.system == book.system or (s.other_ids and s.files) for s in students):
        raise CourseError(
            f"{request.gradebook} is from {book.system}, but the submissions are not a "
            f"{book.system} download, so they have no ids to match it by."
        )
    notes += more
    if request.dry_run:
        _print_dry_run(students, notes)
        return True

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
    runner, protection = _runner(request, work, len(fresh))
    print(f"Grading with the checks in {course.checks}.\n{protection}", flush=True)
    fingerprint, source = _fingerprint(course, runner, catalog), str(request.submissions.resolve())
    grader = Grader(catalog, work, runner, request.zip_limits, fingerprint, source, out.records)
    names = page_names(student.label for student in students if not student.dropped)

    def one(student: Student) -> Summary:
        record = out.records.load(class_list.earlier.get(student.key, student.key))
        if record is None or student.key in fresh:
            record = grader.grade(student, record, again=bool(request.only))
        record.student, theirs = student, overrides.get(student.label, Overrides())
        out.records.save(record)
        mark = summarise(record, weighted, theirs, request.due)
        if student.key in fresh and any(not kept.digest for kept in record.work.values()):
            mark.notes.append(
                "This is an earlier version's result. Give the file to grade it anew."
            )
        if not student.dropped:
            page = pages.feedback_page(record, mark, weighted, theirs)
            write(out.feedback / names[mark.label], page)
        return mark

    marks = _in_parallel(one, students, runner, request.jobs or _cores())
    marks = [mark for mark in marks if not mark.student.dropped]
    for key in {student.key for student in stored} - {student.key for student in students}:
        out.records.delete(key)  # it lives on under a new key, or was only a line of a roster
    notes += _nobody_did(marks, work)
    if book:
        notes += book.fill(marks, request.scale)
        write(out.folder / "gradebook.csv", book.table.as_bytes())
    elif (out.folder / "gradebook.csv").exists():
        notes.append("gradebook.csv is from an earlier run. Give --gradebook to fill it again.")
    notes += out.write_zip(marks, names)
    out.drop_old_pages(names.values())
    shown = notes if runner.sandbox else [protection, *notes]
    report = pages.class_report(marks, names, weighted, shown, found.skipped)
    write(out.folder / "report.html", report)
    changes = out.changes(marks, class_list.old_labels)
    notes += out.write_sheets(marks, weighted, names)
    _print_outcome(marks, notes, changes, out)
    return all(mark.standing != Standing.ERROR for mark in marks)


def _given_or_default(given: Path | None, default: Path) -> Path | None:
    if given and not given.is_file():
        raise CourseError(f"There is no file {given}.")
    return given or (default if default.is_file() else None)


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


def _about_times(students: list[Student], due: datetime | None) -> list[str]:
    origins = [(s.name, origin) for s in students for _, origin in s.files]
    unread = dict.fromkeys(f"{o.unread_time!r} of {name}" for name, o in origins if o.unread_time)
    undated = [s.name for s in students if not any(origin.time for _, origin in s.files)]
    notes = [
        f"These dates could not be read, so they show neither lateness nor which attempt is "
        f"the latest: {listed(list(unread))}."
    ] * bool(unread)
    if due and undated:
        notes.append(f"--due has no effect on {listed(undated)}: the download shows no time.")
    return notes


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
    """The runner, and a sentence on how far it protects the instructor."""
    if not request.sandbox:
        return Supervisor(request.limits), _UNPROTECTED
    course = request.course
    hidden = [request.submissions, request.out, course.solutions, *request.inputs]
    try:
        sandbox = Sandbox.find(course.checks, hidden)
    except NoSandbox as why:
        return Supervisor(request.limits), f"{_UNPROTECTED} {why}"
    if students > 5:
        # Python cannot save compiled modules in the sandbox, so one run with no cells does it.
        Supervisor().run([plan(Notebook([], "", ""), exercises) for exercises in work.values()])
    return Supervisor(request.limits, sandbox), _SANDBOXED


def _fingerprint(course: Course, runner: Supervisor, catalog: Catalog) -> str:
    starters = [exercise.starters for exercise in flat(with_starters(course, catalog))]
    setting = runner.limits, bool(runner.sandbox), starters, sys.version
    digest = hashlib.sha256(repr(setting).encode())
    for path in [*walk(course.checks), *package_files()]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _in_parallel(
    one: Callable[[Student], Summary], students: list[Student], runner: Supervisor, jobs: int
) -> list[Summary]:
    """Threads are enough: each spends its time waiting for a worker process."""
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(one, student) for student in students]
        with tqdm(total=len(futures), desc="Grading", unit="student") as bar:
            while bar.n < len(futures):
                # Short waits, because Windows cannot interrupt a long one.
                done = wait(futures, timeout=0.2).done
                for future in done:
                    future.result()
                if len(done) > bar.n:
                    bar.update(len(done) - bar.n)
        return [future.result() for future in futures]
    finally:
        runner.cancelled.set()
        pool.shutdown(cancel_futures=True)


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
    about_overrides = [f"{mark.student.shown}: {note}" for mark in marks for note in mark.notes]
    for line in [*notes, *about_overrides, *changes]:
        print(line)
    if warned := [mark.student.shown for mark in marks if mark.warnings]:
        print(f"The report has more to look at for {listed(warned)}.")
    print(f"Wrote {out.folder / 'grades.csv'}. Open {out.folder / 'report.html'} in a browser.")
