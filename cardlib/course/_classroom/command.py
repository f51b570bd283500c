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

from cardlib.course._classroom import adjustments, download, pages, roster
from cardlib.course._classroom.adjustments import Overrides
from cardlib.course._classroom.archives import ZipLimits
from cardlib.course._classroom.download import Student
from cardlib.course._classroom.gradebook import read_gradebook
from cardlib.course._classroom.marks import Summary, summarise
from cardlib.course._classroom.out import Out, page_names
from cardlib.course._classroom.submission import Grader
from cardlib.course._model.catalog import Catalog, assigned, flat, read_catalog
from cardlib.course._model.course import Course, package_files
from cardlib.course._model.files import CourseError, walk, write
from cardlib.course._model.limits import Limits
from cardlib.course._model.notebook import Notebook
from cardlib.course._model.starters import with_starters
from cardlib.course._model.verdict import ERROR
from cardlib.course._runner.plan import plan
from cardlib.course._runner.sandbox import Sandbox
from cardlib.course._runner.supervisor import Supervisor

_SANDBOXED = "Student code runs in a bubblewrap sandbox, with no network and none of your files."
_UNPROTECTED = (
    "There is no sandbox, so student code runs with your rights: it can read and change your "
    "files and use the network. The sandbox needs Linux and a working bubblewrap."
)


@dataclass(frozen=True)
class Request:
    submissions: Path
    out: Path
    course: Course
    chapters: str | None = None
    settings: Path | None = None
    overrides: Path | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    scale: bool = False
    due: datetime | None = None
    only: list[str] = field(default_factory=list)
    jobs: int | None = None
    sandbox: bool = True
    limits: Limits = Limits()
    zip_limits: ZipLimits = ZipLimits()

    @property
    def inputs(self) -> list[Path]:
        return [p for p in (self.settings, self.overrides, self.roster, self.gradebook) if p]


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

    found = download.read_download(request.submissions, catalog, request.zip_limits)
    students, fresh, notes = _whom_to_grade(found.students, request, out, work)
    if book and not any(student.system == book.system for student in students):
        raise CourseError(
            f"{request.gradebook} is from {book.system}, but the submissions are not a "
            f"{book.system} download, so they have no ids to match it by."
        )
    ids = {student.label: student.id for student in students}
    path = _given_or_default(request.overrides, out.overrides)
    overrides = adjustments.read_overrides(path, ids, known) if path else {}

    out.prepare()
    runner = _runner(request, work, len(fresh))
    print(f"Grading with the checks in {course.checks}.")
    print(_SANDBOXED if runner.sandbox else _UNPROTECTED, flush=True)
    grader = Grader(catalog, work, runner, request.zip_limits, _fingerprint(course, runner, work))
    names = page_names(ids)

    def one(student: Student) -> Summary:
        record = out.records.load(student.key)
        if record is None or student.label in fresh:
            record = grader.grade(student, None if request.only else record)
            out.records.save(record)
        record.label, theirs = student.label, overrides.get(student.label, Overrides())
        mark = summarise(record, weighted, theirs, request.due)
        write(out.feedback / names[mark.label], pages.feedback_page(record, mark, weighted, theirs))
        return mark

    marks = _in_parallel(one, students, runner, request.jobs or _cores())
    notes = [*_perhaps_several(marks), *notes, *_nobody_did(marks, work)]
    if book:
        notes += book.fill(marks, request.scale)
        write(out.folder / "gradebook.csv", book.table.as_bytes())
    elif (out.folder / "gradebook.csv").exists():
        notes.append("gradebook.csv is from an earlier run. Give --gradebook to fill it again.")
    out.write_zip(marks, names)
    out.drop_old_pages(names.values())
    for key in {record.key for record in out.records} - {student.key for student in students}:
        out.records.delete(key)
    shown = notes if runner.sandbox else [_UNPROTECTED, *notes]
    write(
        out.folder / "report.html", pages.class_report(marks, names, weighted, shown, found.notes)
    )
    notes += out.write_sheets(marks, weighted, names)
    _print_outcome(marks, notes, out)
    return all(mark.status != ERROR for mark in marks)


def _given_or_default(given: Path | None, default: Path) -> Path | None:
    if given and not given.is_file():
        raise CourseError(f"There is no file {given}.")
    return given or (default if default.is_file() else None)


def _whom_to_grade(
    students: list[Student], request: Request, out: Out, work: Catalog
) -> tuple[list[Student], set[str], list[str]]:
    """Everyone who gets a row, the labels of those to look at in this run, and notes."""
    stored, absent, notes = {}, [], []
    for record in out.records if request.only else ():
        if record.assigned != list(work):
            raise CourseError(
                f"{out.folder} holds grades for {', '.join(record.assigned)}. "
                "To regrade one student, give the same --chapters as before."
            )
        if record.system == "roster":
            absent.append(roster.Enrolled(record.name, (record.id,) if record.id else ()))
        else:
            stored[record.key] = Student(record.name, record.id, record.system)
    here = {student.key for student in students}
    new = [student for student in students if student.key not in stored]
    students = students + [student for key, student in stored.items() if key not in here]
    if request.roster:
        notes += roster.add_absent(students, roster.read_roster(request.roster))
    else:
        roster.add_absent(new, absent)  # somebody who was missing may have handed in since
        students += [student for student in new if student.system == "roster"]
    students.sort(key=lambda student: (student.name.casefold(), student.key))
    download.label(students)
    if not request.only:
        return students, {student.label for student in students}, notes
    ids = {s.label: s.id for s in students if s.key in here or s.system == "roster"}
    fresh = {adjustments.find_student(who, ids, "--student") for who in request.only}
    kept = [s for s in students if s.label in fresh or s.key in stored or not s.files]
    if left := len(students) - len(kept):
        notes.append(f"Not graded yet, and so without a row: {left}. Run again without --student.")
    return kept, fresh, notes


def _runner(request: Request, work: Catalog, students: int) -> Supervisor:
    checks = request.course.checks
    hidden = [request.submissions, request.out, request.course.solutions, *request.inputs]
    sandbox = Sandbox.find(checks, hidden) if request.sandbox else None
    if sandbox and students > 5:
        # Python cannot save compiled modules in the sandbox, so one run with no cells does it.
        Supervisor().run([plan(Notebook([], "", ""), exercises) for exercises in work.values()])
    return Supervisor(request.limits, sandbox)


def _fingerprint(course: Course, runner: Supervisor, work: Catalog) -> str:
    digest = hashlib.sha256(repr((runner.limits, bool(runner.sandbox), work, sys.version)).encode())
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


def _perhaps_several(marks: list[Summary]) -> list[str]:
    """A layout that we misread shows as few students, with many versions each."""
    handed_in = sum(mark.system != "roster" for mark in marks)
    return [
        f"{mark.label} was read as one student, with {mark.versions} versions of a notebook. "
        "If that is several students, grade that folder or zip itself, or give each a folder."
        for mark in marks
        if mark.versions > min(handed_in, 5)
    ]


def _nobody_did(marks: list[Summary], work: Catalog) -> list[str]:
    names = [name for name in work if not any(work[name][0].id in mark.points for mark in marks)]
    hint = "If that was not assigned, name what was with --chapters."
    return [f"Nobody handed in {', '.join(names)}. {hint}"] if names else []


def _print_outcome(marks: list[Summary], notes: list[str], out: Out) -> None:
    print(f"{len(marks)} student{'s' * (len(marks) != 1)}: {pages.status_counts(marks)}.")
    for note in notes[:10]:
        print(note)
    if warned := sum(bool(mark.warnings) for mark in marks) + len(notes[10:]):
        print(f"The report has {warned} more to look at.")
    print(f"Wrote {out.folder / 'grades.csv'}. Open {out.folder / 'report.html'} in a browser.")
