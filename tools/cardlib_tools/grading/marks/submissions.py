"""Which of a student's attempts count, worked out from the attempts and their cached verdicts."""

from collections.abc import Callable, Collection, Container, Iterable
from dataclasses import dataclass, field, replace

from cardlib_tools.courses.written_answers import Writing
from cardlib_tools.files import sha256
from cardlib_tools.grading.downloads.attempts import Attempt, Kind
from cardlib_tools.grading.downloads.lms import Origin
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.people.students import Student
from cardlib_tools.grading.store.facts import Result
from cardlib_tools.model.verdict import NOT_STARTED

_MOST_VERSIONS = 5
Results = Callable[[str, str], Result | None]  # by an attempt's key and a notebook


@dataclass(frozen=True)
class Version:
    """One version of one notebook."""

    attempt: Attempt
    result: Result
    first_origin: Origin  # when these very bytes first came, which is what decides lateness
    rivals: tuple["Version", ...] = ()  # versions that may be later, as the download shows no order

    def writing(self, exercise: str) -> Writing:
        return self.result.writings.get(exercise) or Writing(self.result.answers.get(exercise, ""))

    def other_writings(self, exercise: str) -> list[Writing]:
        others = [rival.writing(exercise) for rival in self.rivals]
        return [other for other in others if other.text and other != self.writing(exercise)]

    def answer_ids(self, exercise: str, student: Student) -> list[str]:
        """The ids that a hand mark of this answer may be filed under. A new mark takes the first.

        Each is a hash with an "a" in front, since a spreadsheet would turn 12e34 into a number.
        """
        writing, text = self.writing(exercise), self.result.answers.get(exercise, "").strip()
        texts = [text or writing.all_added or writing.elsewhere]
        if writing.pictures:  # release 1.1 named such an answer by its text alone
            texts.insert(0, ascii([*texts, writing.pictures]))
        dealt_to = self.result.verdicts[exercise].student
        return [
            "a" + sha256(ascii([key, exercise, dealt_to, text]).encode())[:15]
            for key in dict.fromkeys([self.attempt.origin.key, *student.keys])
            for text in texts
        ]


@dataclass
class Submission:
    """All that one student has handed in."""

    student: Student
    work: dict[str, Version] = field(default_factory=dict)  # by notebook
    origin: Origin | None = None  # of the latest file, for when none counts
    unreadable: str = ""  # the cause, if some file is
    warnings: list[Note] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)  # for the instructor alone
    skipped: list[tuple[str, str]] = field(default_factory=list)  # a path, and why
    is_pending: bool = False  # it has versions that were never run
    error: str = ""  # of the grader

    def with_hidden_cases(self) -> "Submission":
        shown = {n: replace(w, result=w.result.with_hidden_cases()) for n, w in self.work.items()}
        return replace(self, work=shown)


def versions(attempts: Iterable[Attempt], notebook: str) -> list[Attempt]:
    """The attempts at this notebook, latest first. A file that is in two downloads counts once."""
    found = [attempt for attempt in attempts if notebook in attempt.notebooks]
    found.sort(key=lambda a: (a.origin.has_offset, a.origin.system, a.source, a.path))
    distinct = {(a.digest, a.origin.time[:19], a.origin.serial): a for a in found}
    return sorted(distinct.values(), key=lambda a: (a.origin.order, a.path, a.digest), reverse=True)


def versions_to_run(attempts: Iterable[Attempt], notebook: str) -> list[Attempt]:
    return versions(attempts, notebook)[:_MOST_VERSIONS]


def read_submission(
    student: Student,
    attempts: list[Attempt],
    assigned: Collection[str],
    results: Results,
    marked: Container[str] = (),
) -> Submission:
    """Pick the version of each notebook that counts. `marked` are the ids of marked answers."""
    origins = [attempt.origin for attempt in attempts]
    latest = max(origins, key=lambda o: (bool(o.system), o.order, o.feedback_name), default=None)
    found = Submission(student, origin=latest)
    for name in assigned:
        to_run = versions_to_run(attempts, name)
        ran = [
            Version(attempt, result, _first_origin(attempt, attempts))
            for attempt in to_run
            if (result := results(attempt.key, name))
        ]
        if ran:
            _add_counting_version(found, name, ran, marked)
        elif to_run:
            found.is_pending = True
        too_many = versions(attempts, name)[_MOST_VERSIONS:]
        why = f"more than {_MOST_VERSIONS} versions of {name}"
        found.skipped += [(attempt.path, why) for attempt in too_many]
    _note_other_files(found, attempts, assigned)
    return found


def _first_origin(attempt: Attempt, attempts: list[Attempt]) -> Origin:
    """The origin of the earliest attempt that has the same bytes as this one."""
    origin = attempt.origin
    same = [other.origin for other in attempts if other.digest == attempt.digest]
    earlier = [other for other in same if other.is_ordered and other.system == origin.system]
    return min([origin, *earlier], key=lambda each: each.order)


def _add_counting_version(
    found: Submission, name: str, works: list[Version], marked: Container[str]
) -> None:
    """Of the versions that were worked on, keep the latest, or the best if the order is unknown."""
    if any(work.attempt.has_copy and not work.result.untouched for work in works):
        works = [work for work in works if work.attempt.has_copy]
    ordered = all(work.attempt.origin.is_ordered for work in works)

    def rank(work: Version) -> tuple[object, ...]:
        verdicts = work.result.verdicts
        return (
            not work.result.untouched,
            work.attempt.origin.order if ordered else (),
            work.result.has_error,  # its score is not known, so the row must say so
            work.result.score,
            sum(verdict.status != NOT_STARTED for verdict in verdicts.values()),
            any(
                id in marked
                for exercise in verdicts
                for id in work.answer_ids(exercise, found.student)
            ),
            work.attempt.has_copy,
        )

    chosen = max(works, key=rank)
    others = [work for work in works if work is not chosen]
    rivals = () if ordered else tuple(others)
    found.work[name] = chosen = replace(
        chosen, result=chosen.result.with_marks_withheld(), rivals=rivals
    )
    found.warnings += chosen.result.warnings
    attempts = [work.attempt for work in (chosen, *others)]
    if others:
        paths = [attempt.path for attempt in attempts]
        if len({attempt.source for attempt in attempts}) > 1:
            paths = [attempt.path_with_download for attempt in attempts]
        facts = {"count": len(works), "notebook": name, "path": paths[0], "names": paths[1:]}
        found.warnings.append(note("versions", **facts))
    by_name = [each for each in attempts if not each.origin.id and not each.origin.is_ordered]
    if len({each.source for each in by_name}) > 1:
        found.notes += about([attempt.place for attempt in by_name], "same-name")
    differing = [id for id in chosen.result.writings if chosen.other_writings(id)]
    found.warnings += about(differing, "other-words")


def _note_other_files(
    found: Submission, attempts: list[Attempt], assigned: Collection[str]
) -> None:
    """Record the files that were unreadable or skipped, and the reason for having no work."""
    for attempt in sorted(attempts, key=lambda attempt: (attempt.path, attempt.cause)):
        if attempt.kind == Kind.UNREADABLE:
            found.unreadable = found.unreadable or attempt.cause
            warning = note("unreadable", path=attempt.path, cause=attempt.cause)
            if warning not in found.warnings:
                found.warnings.append(warning)
        elif (why := _why_skipped(attempt, assigned)) and (attempt.path, why) not in found.skipped:
            found.skipped.append((attempt.path, why))
    if found.unreadable or found.work or found.is_pending:
        return
    kinds = {attempt.kind for attempt in attempts}
    if Kind.NOTEBOOK in kinds:
        found.warnings.append(note("not-assigned"))
    elif Kind.OTHER_FILE in kinds:
        found.unreadable = "no notebook among the files"


def _why_skipped(attempt: Attempt, assigned: Collection[str]) -> str:
    match attempt.kind:
        case Kind.CLUTTER:
            return "ignored, as the system's own"
        case Kind.OTHER_FILE:
            return "not a notebook"
        case Kind.NOTEBOOK if not attempt.notebooks:
            return "none of the course's exercises"
        case Kind.NOTEBOOK if not any(name in assigned for name in attempt.notebooks):
            return f"{attempt.notebooks[0]} is not assigned"
    return ""
