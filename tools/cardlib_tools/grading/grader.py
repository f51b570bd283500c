"""Running those of a student's attempts whose verdicts are missing or out of date."""

import hashlib
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from cardlib_tools import host
from cardlib_tools.courses.catalog import STARTERS, Catalog, Exercise
from cardlib_tools.courses.course import Course, package_files
from cardlib_tools.courses.hidden import hidden_code, with_hidden
from cardlib_tools.courses.notebook import Cell, Notebook, read_notebook
from cardlib_tools.courses.written_answers import read_writing
from cardlib_tools.files import walk
from cardlib_tools.grading.downloads.attempts import Attempt
from cardlib_tools.grading.marks.submissions import versions_to_run
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.store.facts import Result
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.model.mistakes import NO_ID, NOT_HERE
from cardlib_tools.model.personal import TERM, QuizRecord
from cardlib_tools.model.verdict import PASSED, UNMARKED, NotebookResult
from cardlib_tools.rewriting.starters import with_starters
from cardlib_tools.runner.conclude import dealt_otherwise
from cardlib_tools.runner.hidden import HiddenResult, run_with_hidden
from cardlib_tools.runner.plan import Job, plan
from cardlib_tools.runner.quiz_record import quiz_record
from cardlib_tools.runner.supervisor import Supervisor

_LONGEST_ANSWER = 50_000
Runs = list[tuple[Attempt, str]]  # attempts, each with the notebook to run it as


def with_private_parts(course: Course, assigned: Catalog) -> Catalog:
    """The exercises, with their starters and hidden checks."""
    return with_hidden(course, with_starters(course, assigned))


@dataclass(frozen=True)
class Grader:
    assigned: Catalog
    supervisor: Supervisor
    store: Store
    fingerprints: dict[str, str]  # by notebook
    records: dict[str, QuizRecord]

    @staticmethod
    def of(assigned: Catalog, supervisor: Supervisor, store: Store) -> "Grader":
        records = {name: quiz_record(exercises) for name, exercises in assigned.items()}
        prints = {n: _fingerprint(found, records[n], supervisor) for n, found in assigned.items()}
        return Grader(assigned, supervisor, store, prints, records)

    def runs_needed(self, attempts: list[Attempt], again: bool = False) -> Runs:
        """The attempts whose results are missing or out of date, or with `again`, all of them."""

        def is_stale(attempt: Attempt, name: str) -> bool:
            kept = None if again else self.store.result(attempt.key, name)
            return not kept or kept.has_error or kept.fingerprint != self.fingerprints[name]

        return [
            (attempt, name)
            for name in self.assigned
            for attempt in versions_to_run(attempts, name)
            if attempt.has_copy and is_stale(attempt, name)
        ]

    def run(self, runs: Runs) -> None:
        """Run one student's attempts in one sandbox, and cache the results."""
        jobs = []
        for attempt, name in runs:
            if (data := self.store.copy(attempt)) is None:
                raise FileNotFoundError(f"The copy of {attempt.path} is lost. Grade its download.")
            jobs.append(plan(read_notebook(data), self.assigned[name]))
        outcomes = run_with_hidden(self.supervisor, jobs)
        for (attempt, name), job, outcome in zip(runs, jobs, outcomes, strict=True):
            result = _result(job, outcome, self.fingerprints[name])
            changes = _quiz_changes(job.notebook, self.records[name], name)
            self.store.save_result(attempt.key, name, replace(result, changes=changes))


def _fingerprint(exercises: list[Exercise], record: QuizRecord, supervisor: Supervisor) -> str:
    """A hash of all that a notebook's verdicts depend on, besides the student's file."""
    placeless = [replace(e, file=Path(), hidden_file=None) for e in exercises]
    machine = supervisor.limits, bool(supervisor.sandbox), sys.version
    setting = (placeless, *machine, _hash_of_our_code())
    digest = hashlib.sha256(repr((setting, record)).encode())
    own = {path for e in exercises for path in (e.file, e.hidden_file) if path}
    beside = [*walk(exercises[0].file.parent), *hidden_code(exercises)]
    for path in sorted(_files_used_by(own, beside)):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _files_used_by(checks: set[Path], beside: Iterable[Path]) -> set[Path]:
    """These checks, the modules that they name in turn, and any data beside them."""
    others = {path for path in beside if path.name not in (STARTERS, TERM)}  # an Exercise has those
    used = checks | {p for p in others if p.suffix != ".py" or p.stem in ("conftest", "__init__")}
    unread = list(used)
    for path in unread:
        source = path.read_bytes()
        named = {other for other in others - used if other.stem.encode() in source}
        used |= named
        unread += named
    return used


@cache
def _hash_of_our_code() -> str:
    return hashlib.sha256(b"".join(package_files().values())).hexdigest()


def _result(job: Job, outcome: HiddenResult, fingerprint: str) -> Result:
    notebook, exercises, final = job.notebook, job.exercises, outcome.final
    warnings = _machine_warnings(job, outcome.open)
    warnings += about(dealt_otherwise(job, final), "other-deal")
    without_id = [id for id, verdict in final.verdicts.items() if verdict.mistake == NO_ID]
    warnings += about(without_id, "no-id", notebook=exercises[0].notebook)
    # Within one major version, the exercises keep their ids, points and questions.
    ours = host.current.version
    if notebook.version.partition(".")[0] not in ("", ours.partition(".")[0]):
        warnings.append(note("old-course", theirs=notebook.version, ours=ours))
    return Result(
        fingerprint,
        final.verdicts,
        final.notes,
        score=sum(final.verdicts[e.id].credit * e.points for e in exercises),
        answers={e.id: notebook.answer_text(e)[:_LONGEST_ANSWER] for e in exercises},
        writings={e.id: read_writing(notebook, e, exercises) for e in exercises if e.written},
        warnings=warnings,
        open={e.id: outcome.open.verdicts[e.id] for e in exercises if e.hidden_file},
        hidden_failures=outcome.hidden_failures,
    )


def _machine_warnings(job: Job, result: NotebookResult) -> list[Note]:
    """Notes on signs that points were lost because this computer is not the student's."""
    lost = [id for id, v in result.verdicts.items() if v.status not in (PASSED, UNMARKED)]
    if not lost or result.untouched:
        return []
    mistakes = [reason.mistake for reason in job.stops.values()]
    mistakes += [verdict.mistake for verdict in result.verdicts.values()]
    name, warnings = job.exercises[0].notebook, []
    if NOT_HERE in mistakes:
        warnings.append(note("not-here", notebook=name, names=lost))
    stopped = [step for at, step in enumerate(job.steps) if at in job.stops]
    has_syntax_error = any(isinstance(cell, Cell) and not cell.parses for cell in stopped)
    if job.notebook.python > sys.version_info[:2] and has_syntax_error:
        theirs, ours = (".".join(map(str, v)) for v in (job.notebook.python, sys.version_info[:2]))
        warnings.append(note("newer-python", notebook=name, theirs=theirs, ours=ours))
    return warnings + about(
        [id for id in lost if id in job.notebook.saved.passed], "saved-as-passed"
    )


def _quiz_changes(copy: Notebook, now: QuizRecord, name: str) -> list[Note]:
    """A note for each change to the quiz. Its `ids` are the questions whose marks are withheld."""
    then = copy.record
    if not then or (copy.name != name and then.deals.keys().isdisjoint(now.deals)):
        return []  # it has no record, or that of another notebook which this one was pasted into
    gone = [id for id in then.deals if id not in now.deals]
    new = [id for id in now.deals if id not in then.deals]
    both = [id for id in now.deals if id in then.deals]
    notes = []
    if gone and new:
        notes.append(note("quiz-renamed", notebook=name, ids=new, old=gone))
    elif gone or new:
        notes.append(note("quiz-removed" if gone else "quiz-added", notebook=name, ids=gone or new))
    if swapped := now.swapped_since(then):
        notes.append(note("quiz-swapped", notebook=name, ids=swapped))
    known = [id for id in both if QuizRecord.UNKNOWN not in (then.deals[id], now.deals[id])]
    if redealt := [id for id in known if then.deals[id] != now.deals[id]]:
        notes.append(note("quiz-deal", notebook=name, ids=redealt))
    personal = [id for id in both if then.deals[id] and now.deals[id]]
    if personal and then.term != now.term:
        which = "quiz-term" if then.term else "quiz-first-term"
        notes.append(note(which, notebook=name, ids=personal, old=then.term, new=now.term))
    return notes
