"""Grading one student: find the notebooks among their files, run them, and pick what counts."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardlib import __version__
from cardlib.course._classroom import archives
from cardlib.course._classroom.archives import NOTEBOOK_MB, Entry, ZipLimits
from cardlib.course._classroom.download import Student
from cardlib.course._classroom.lms import Origin
from cardlib.course._classroom.records import Record, Work
from cardlib.course._model.catalog import Catalog
from cardlib.course._model.files import sha256
from cardlib.course._model.notebook import Notebook, Unreadable, read_notebook
from cardlib.course._model.verdict import ERROR, Verdicts
from cardlib.course._runner.plan import plan
from cardlib.course._runner.supervisor import Supervisor

_MOST_VERSIONS = 5
_DEEPEST_ZIP = 2
_RULE = (
    "The latest counts, or the best if the download shows no order; an untouched one never does."
)


@dataclass(frozen=True)
class _Version:
    path: str
    origin: Origin
    notebook: Notebook


@dataclass(frozen=True)
class Grader:
    course: Catalog  # every notebook, to recognise those that are not assigned
    assigned: Catalog  # with the course's own points, so that settings never change the choice
    runner: Supervisor
    zip_limits: ZipLimits
    fingerprint: str  # of the checks, cardlib and the limits

    def grade(self, student: Student, earlier: Record | None) -> Record:
        """Run the student's notebooks, unless the earlier record is of the very same input."""
        record = Record(
            student.key, student.name, student.label, student.id, student.system, [*self.assigned]
        )
        try:
            versions = self._find_versions(student, record)
            inputs = repr((self.fingerprint, versions, record.skipped)).encode("utf-8", "replace")
            record.inputs = sha256(inputs)
            if earlier and earlier.inputs == record.inputs and not _has_error(earlier):
                earlier.label = student.label
                return earlier
            counted = self._run(versions, record)
        except Exception as error:  # one student's row says so, and the class goes on
            record.fault, counted = f"{type(error).__name__}: {error}", []
        origins = counted or [origin for _, origin in student.files]
        if origins:
            latest = max(origins, key=lambda origin: origin.order)
            record.time, record.feedback_name = latest.time, latest.feedback_name
            record.late = any(origin.late for origin in origins)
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
                    notebook = read_notebook(entry.read(NOTEBOOK_MB))
                except Unreadable as error:
                    _unreadable(entry, error, record)
                    continue
                names = notebook.which(self.course)
                for name in versions.keys() & names:
                    versions[name].append(_Version(entry.path, origin, notebook))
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

    def _run(self, versions: dict[str, list[_Version]], record: Record) -> list[Origin]:
        record.versions = max(map(len, versions.values()))
        for name, found in versions.items():
            found.sort(key=lambda version: (version.origin.order, version.path), reverse=True)
            record.skipped += [
                f"{version.path}: more than {_MOST_VERSIONS} versions of {name}"
                for version in found[_MOST_VERSIONS:]
            ]
            del found[_MOST_VERSIONS:]
        jobs = [plan(v.notebook, self.assigned[name]) for name in versions for v in versions[name]]
        results = iter(self.runner.run(jobs))
        return [
            self._choose(name, [(version, next(results)) for version in found], record)
            for name, found in versions.items()
            if found
        ]

    def _choose(self, name: str, tried: list[tuple[_Version, Verdicts]], record: Record) -> Origin:
        exercises = self.assigned[name]

        def rank(attempt: tuple[_Version, Verdicts]) -> tuple[bool, tuple[str, int], float]:
            version, result = attempt
            score = sum(result.verdicts[e.id].credit * e.points for e in exercises)
            return not result.untouched, version.origin.order, score

        chosen, result = max(tried, key=rank)
        if others := [version.path for version, _ in tried if version is not chosen]:
            record.warnings.append(
                f"There are {len(tried)} versions of {name}. {chosen.path} was graded, "
                f"and not {', '.join(others)}. {_RULE}"
            )
        if chosen.notebook.version not in ("", __version__):
            record.warnings.append(
                f"{chosen.path} is from version {chosen.notebook.version} of the course, "
                f"and was graded with the checks of version {__version__}."
            )
        answers = {
            e.id: "\n\n".join(cell.source for cell in chosen.notebook.answer_cells(e))[:5000]
            for e in exercises
        }
        record.work[name] = Work(chosen.path, result, answers)
        return chosen.origin


def _unreadable(entry: Entry, error: Unreadable, record: Record) -> None:
    record.unreadable.append(str(error))
    record.warnings.append(f"{entry.path} could not be read: {error}.")
    record.skipped.append(f"{entry.path}: {error}")


def _has_error(record: Record) -> bool:
    verdicts = [v for work in record.work.values() for v in work.result.verdicts.values()]
    return bool(record.fault) or any(verdict.status == ERROR for verdict in verdicts)
