"""Reading the files that `cardlib grade` is given, and refusing bad ones. Nothing here writes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from cardlib_tools.courses.catalog import Catalog, assigned, flat, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.archives import ZipSettings
from cardlib_tools.grading.downloads.attempts import Attempt, read_attempts, source_of
from cardlib_tools.grading.downloads.layouts import Download, read_download
from cardlib_tools.grading.grader import with_private_parts
from cardlib_tools.grading.marks.deadlines import Deadline
from cardlib_tools.grading.marks.questions import Question, questions_of
from cardlib_tools.grading.marks.settings import Settings, read_settings
from cardlib_tools.grading.notes import Note, about, listed
from cardlib_tools.grading.reports.gradebook import Gradebook, read_gradebook
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.tables import read_table
from cardlib_tools.limits import Limits


@dataclass(frozen=True)
class Request:
    """The command's arguments."""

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
    """What those arguments name, once it has been read."""

    request: Request
    assigned: Catalog
    catalog: Catalog  # every notebook, to recognise those that are not assigned
    settings: Settings
    questions: list[Question]
    download: Download
    gradebook: Gradebook | None
    roster_text: str | None
    notes: list[Note]

    def read_attempts(self) -> Iterator[tuple[str, Attempt, bytes]]:
        """Each attempt in the download, with the place of its file or zip, and its notebook."""
        source, limits = source_of(self.request.submissions), self.request.zip_limits
        for entry, origin in self.download.claims:
            template = Attempt(origin, source, entry.path)
            for attempt, data in read_attempts(template, entry, self.catalog, limits):
                yield template.place, attempt, data


def read_inputs(request: Request) -> Inputs:
    course, encoding = request.course, request.encoding or GradedFolder(request.out).encoding()
    zip_limits = replace(request.zip_limits, encoding=encoding)
    request = replace(request, encoding=encoding, zip_limits=zip_limits)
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
    return Inputs(request, work, catalog, settings, questions, download, book, roster_text, notes)


def _settings(request: Request, work: Catalog, catalog: Catalog) -> Settings:
    """The settings, with only this assignment's deadlines. --due is one that costs no points."""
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
