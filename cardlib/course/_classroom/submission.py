"""Grading one student: find the notebooks among their files, run them, and pick what counts."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardlib import __version__
from cardlib.course._classroom import archives
from cardlib.course._classroom.archives import NOTEBOOK_MB, Entry, ZipLimits
from cardlib.course._classroom.lms import Origin
from cardlib.course._classroom.people import Student
from cardlib.course._classroom.records import Record, Records, Work
from cardlib.course._model.catalog import Catalog
from cardlib.course._model.course import Course
from cardlib.course._model.display import MARKS
from cardlib.course._model.files import CourseError, sha256
from cardlib.course._model.hidden import with_hidden
from cardlib.course._model.mistakes import NOT_HERE
from cardlib.course._model.notebook import Cell, Notebook, Unreadable, is_python, read_notebook
from cardlib.course._model.starters import with_starters
from cardlib.course._model.verdict import ERROR, PASSED, UNMARKED, Verdicts
from cardlib.course._runner.hidden import Outcome, run_with_hidden
from cardlib.course._runner.plan import Job, dealt_otherwise, plan
from cardlib.course._runner.supervisor import Supervisor

_MOST_VERSIONS = 5
_DEEPEST_ZIP = 2
_LONGEST_ANSWER = 50_000
_RULE = (
    "The latest counts, or the best if the download shows no order; an untouched one never does."
)


def to_grade(course: Course, assigned: Catalog) -> Catalog:
    """The exercises, with all that only an instructor's course knows of them."""
    return with_hidden(course, with_starters(course, assigned))


@dataclass(frozen=True)
class _Version:
    path: str
    origin: Origin
    source: str
    digest: str
    data: bytes
    notebook: Notebook


@dataclass(frozen=True)
class Grader:
    course: Catalog  # every notebook, to recognise those that are not assigned
    assigned: Catalog  # with the course's own points, so that settings never change the choice
    runner: Supervisor
    zip_limits: ZipLimits
    fingerprint: str  # of the checks, cardlib and the limits
    source: str  # the path of this download
    records: Records

    def grade(self, student: Student, earlier: Record | None, again: bool) -> Record:
        """Add the student's files to their record. Run what is new or, if `again`, all of it."""
        record = replace(earlier or Record(student, []), student=student, assigned=[*self.assigned])
        record.fault = ""
        if student.files:
            record.unreadable, record.warnings, record.skipped = [], [], []
            latest = max((origin for _, origin in student.files), key=lambda origin: origin.order)
            record.origin = latest if latest.system or not record.origin else record.origin
        try:
            self._run(self._find_versions(student, record), record, again)
        except CourseError:
            raise  # such as a full disk, which is no one student's trouble
        except Exception as error:  # one student's row says so, and the class goes on
            record.fault = f"{type(error).__name__}: {error}"
        return record

    def _find_versions(self, student: Student, record: Record) -> dict[str, list[_Version]]:
        versions: dict[str, list[_Version]] = {name: [] for name in self.assigned}
        notebooks = others = 0
        for top, origin in student.files:
            for entry in self._unpacked(top, record):
                if not entry.is_notebook():
                    record.skipped.append(f"{entry.path}: not a notebook")
                    others += 1
                    continue
                notebooks += 1
                try:
                    notebook = read_notebook(data := entry.read(NOTEBOOK_MB))
                except Unreadable as error:
                    _unreadable(entry, error, record)
                    continue
                names = notebook.which(self.course)
                digest = sha256(repr(origin.order).encode() + data)
                version = _Version(entry.path, origin, self.source, digest, data, notebook)
                for name in versions.keys() & names:
                    versions[name].append(version)
                if not versions.keys() & names:
                    why = (
                        f"{names[0]} is not assigned" if names else "none of the course's exercises"
                    )
                    record.skipped.append(f"{entry.path}: {why}")
        if others and not notebooks and not record.unreadable:
            record.unreadable.append("no notebook among the files")
        elif notebooks and not any(versions.values()) and not record.unreadable:
            record.warnings.append(
                "A notebook was handed in, but not an assigned one from exercises/. "
                "It may be the chapter, which has the same name."
            )
        return versions

    def _unpacked(self, entry: Entry, record: Record, depth: int = 0) -> Iterator[Entry]:
        if entry.clutter:
            if (line := f"{entry.clutter}: ignored, as the system's own") not in record.skipped:
                record.skipped.append(line)
        elif entry.is_zip:
            limits = self.zip_limits.for_one_student()
            for _ in range(depth):
                limits = limits.for_one_student()  # so that zips in zips cannot multiply
            try:
                if depth == _DEEPEST_ZIP:
                    raise Unreadable("zips inside zips inside zips")
                inside = archives.in_zip(entry.read(limits.zip_mb), limits, entry.parts)
                if depth == 0 and sum(item.is_zip for item in inside) > 20:
                    raise Unreadable("a zip of more than 20 zips")
            except Unreadable as error:
                return _unreadable(entry, error, record)
            for item in inside:
                yield from self._unpacked(item, record, depth + 1)
        elif entry.opener:
            yield entry
        return None

    def _run(self, versions: dict[str, list[_Version]], record: Record, again: bool) -> None:
        jobs = {
            name: [(version, plan(version.notebook, self.assigned[name])) for version in found]
            for name in versions
            if (found := self._to_run(name, versions[name], record, again))
        }
        every = [job for found in jobs.values() for _, job in found]
        results = iter(run_with_hidden(self.runner, every))
        for name, tried in jobs.items():
            self._choose(name, [(version, job, next(results)) for version, job in tried], record)
        digests = (version.digest for found in versions.values() for version in found)
        record.seen = sorted({*record.seen, *digests})

    def _to_run(
        self, name: str, found: list[_Version], record: Record, again: bool
    ) -> list[_Version]:
        """The versions that could count. None are needed while the stored result stands."""
        found.sort(key=lambda version: (version.origin.order, version.path), reverse=True)
        record.skipped += [
            f"{version.path}: more than {_MOST_VERSIONS} versions of {name}"
            for version in found[_MOST_VERSIONS:]
        ]
        del found[_MOST_VERSIONS:]
        if (kept := record.work.get(name)) is None:
            return found
        new = [version for version in found if version.digest not in record.seen]
        failed = any(verdict.status == ERROR for verdict in kept.result.verdicts.values())
        stands = kept.fingerprint == self.fingerprint and not (again or new or failed)
        if same := [version for version in found if version.digest == kept.digest]:
            kept.file, kept.origin = same[0].path, same[0].origin  # it may have been renamed
            return [] if stands else found
        if found and kept.source == self.source:
            return found  # the instructor has replaced or removed that file
        record.skipped += [f"{v.path}: {kept.file} counts instead" for v in found if v not in new]
        if stands or not (data := kept.digest and self.records.copy(kept.digest)):
            return new
        return [
            *new,
            _Version(kept.file, kept.origin, kept.source, kept.digest, data, read_notebook(data)),
        ]

    def _choose(
        self, name: str, tried: list[tuple[_Version, Job, Outcome]], record: Record
    ) -> None:
        exercises = self.assigned[name]
        ordered = all(any(version.origin.order) for version, _, _ in tried)

        def rank(attempt: tuple[_Version, Job, Outcome]) -> tuple[object, ...]:
            version, result = attempt[0], attempt[2].final
            score = sum(result.verdicts[e.id].credit * e.points for e in exercises)
            order = version.origin.order if ordered else ()
            return not result.untouched, order, version.source == self.source, score

        chosen, job, outcome = max(tried, key=rank)
        kept, result = record.work.get(name), outcome.final
        if kept and not kept.digest and result.untouched and not kept.result.untouched:
            return  # we have no copy of that work, but a blank must not replace it
        warnings = _not_our_machine(job, outcome.open)
        if otherwise := dealt_otherwise(job, result):
            warnings.append(
                f"The saved notebook shows another deal than was graded for "
                f"{', '.join(otherwise)}. The student id or the term's word has changed since."
            )
        if others := [version.path for version, _, _ in tried if version is not chosen]:
            warnings.append(
                f"There are {len(tried)} versions of {name}. {chosen.path} was graded, "
                f"and not {', '.join(others)}. {_RULE}"
            )
        # Within one major version, the exercises keep their ids, points and questions.
        if chosen.notebook.version.partition(".")[0] not in ("", __version__.partition(".")[0]):
            warnings.append(
                f"{chosen.path} is from version {chosen.notebook.version} of the course, "
                f"and was graded with the checks of version {__version__}."
            )
        answers = {e.id: chosen.notebook.answer_text(e)[:_LONGEST_ANSWER] for e in exercises}
        first = {e.id: outcome.open.verdicts[e.id] for e in exercises if e.hidden_file}
        self.records.keep_copy(chosen.digest, chosen.data)
        kept_as = chosen.source, chosen.digest, self.fingerprint
        record.work[name] = Work(
            chosen.path, result, answers, chosen.origin, *kept_as, warnings, first, outcome.unveiled
        )


def _not_our_machine(job: Job, result: Verdicts) -> list[str]:
    """Signs that points were lost only because the grader's computer is not the student's."""
    lost = [
        id for id, verdict in result.verdicts.items() if verdict.status not in (PASSED, UNMARKED)
    ]
    if not lost or result.untouched:
        return []
    mistakes = [why.mistake for why in job.troubles.values()]
    mistakes += [verdict.mistake for verdict in result.verdicts.values()]
    causes, warnings = {mistake.id for mistake in mistakes if mistake}, []
    name, theirs, ours = job.exercises[0].notebook, job.notebook.python, sys.version_info[:2]
    if NOT_HERE.id in causes:
        warnings.append(
            f"{name} needs a file, a folder or a package that the grader lacks. "
            f"That may have cost the points of {', '.join(lost)}."
        )
    if theirs > ours and not all(_parses(job.steps[index]) for index in job.troubles):
        warnings.append(
            f"{name} was written with Python {'.'.join(map(str, theirs))}, and has a syntax error "
            f"in the grader's older Python {ours[0]}.{ours[1]}. It may be right in the newer one."
        )
    if passed := [id for id in lost if f"{MARKS[PASSED]} {id}:" in job.notebook.saved]:
        warnings.append(f"Saved as passed, but not passing here: {', '.join(passed)}.")
    return warnings


def _parses(step: object) -> bool:
    source = step.source if isinstance(step, Cell) else ""
    return is_python(re.sub(r"(?m)^([ \t]*)(?:\w+ *= *)?[%!].*", r"\1pass", source))  # no magics


def _unreadable(entry: Entry, error: Unreadable, record: Record) -> None:
    record.unreadable.append(str(error))
    record.warnings.append(f"{entry.path} could not be read: {error}.")
    record.skipped.append(f"{entry.path}: {error}")
