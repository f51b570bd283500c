"""`cardlib grade`: read, run, write. Bad input is refused before anything is changed.

download → attempts (kept) → verdicts (cached) → rows (pure) → pages and sheets
"""

from dataclasses import replace
from pathlib import Path

from cardlib_tools import display
from cardlib_tools.courses.course import Course
from cardlib_tools.files import write
from cardlib_tools.grading import workers
from cardlib_tools.grading.downloads.attempts import Attempt, merge_attempts, read_attempts
from cardlib_tools.grading.grader import Grader
from cardlib_tools.grading.inputs import Inputs, Request, Situation, read_inputs, situation
from cardlib_tools.grading.marks.rows import Standing
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.outputs import write_outputs
from cardlib_tools.grading.people.students import ROSTER
from cardlib_tools.grading.store import switching
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.runner.supervisor import Supervisor


def grade(request: Request) -> bool:
    """Grade the class. False means that the grader itself failed for somebody."""
    inputs, out = read_inputs(request), GradedFolder(request.out)
    found = display.counted(len(inputs.download.students), "student")
    print(f"Layout: {inputs.download.layout}. Found {found} in {request.submissions}.")
    if request.dry_run:
        home = switching.find_home(out.path, list(inputs.assigned))
        _print_dry_run(inputs, situation(inputs, home.path, inputs.unopened()))
        return True
    if not out.path.exists():
        situation(inputs, out.path, inputs.unopened())  # so that bad input leaves no folder
    with out.locked():
        notes = _add_facts(inputs, out)
        now = situation(inputs, out.path)
        errors, protection = _run(inputs, now, Store(out.path))
        rows = write_outputs(inputs, now, out, errors, notes, protection)
    return all(row.standing != Standing.ERROR for row in rows)


def _add_facts(inputs: Inputs, out: GradedFolder) -> list[Note]:
    request, names = inputs.request, list(inputs.assigned)
    switching.undo_unfinished(out.path)
    home = switching.find_home(out.path, names)
    unopened = inputs.unopened()
    before = situation(inputs, home.path, unopened)  # the last refusal is here
    notes = [*home.notes, *before.roster_notes]
    if home.path != out.path:
        notes += switching.switch(out.path, home.path)
    store = Store(out.path)
    facts = store.facts()
    notes += store.old.notes
    if facts.assigned != names:
        notes += about(facts.assigned, "other-chapters")
    out.prepare()
    arrived: list[Attempt] = []
    for (entry, _), bare in zip(inputs.download.claims, unopened, strict=True):
        for attempt, data in read_attempts(bare, entry, inputs.catalog, request.zip_limits):
            arrived.append(attempt)
            if data:
                store.keep_copy(attempt, data)
    if inputs.roster_text is not None:
        write(store.roster, inputs.roster_text)
    facts = replace(
        before.facts,
        attempts=merge_attempts(facts.attempts, {bare.place for bare in unopened}, arrived),
        assigned=names,
        ever_assigned=sorted({*facts.ever_assigned, *names}),
    )
    store.save_facts(facts)
    return notes


def _run(inputs: Inputs, now: Situation, store: Store) -> tuple[dict[str, str], list[Note]]:
    """Bring the verdicts up to date. Return the grader's own errors by key, and any warning."""
    request = inputs.request
    supervisor, protection = Supervisor(request.limits), workers.UNPROTECTED
    if request.sandbox:
        private = [request.submissions, request.out, *request.files]
        private += {Path(attempt.source) for attempt in now.facts.attempts if attempt.source}
        supervisor, protection = workers.sandboxed(request.course, request.limits, private)
    print(
        f"Grading with the checks in {Course(request.course.home).checks}.\n{protection}",
        flush=True,
    )
    grader = Grader.of(inputs.assigned, supervisor, store)
    due = {s.key: grader.due(now.class_list.attempts_of(s), bool(request.only)) for s in now.chosen}
    errors = workers.run_all(
        grader, {key: found for key, found in due.items() if found}, request.jobs
    )
    return errors, [] if supervisor.sandbox else [note("unprotected", text=protection)]


def _print_dry_run(inputs: Inputs, now: Situation) -> None:
    arrived = {student.key: student.files for student in inputs.download.students}
    for student in now.class_list.students:
        files = [file for key in student.keys for file in arrived.get(key, [])]
        title = (
            student.shown if student.id in student.shown else f"{student.shown}, id {student.id}"
        )
        print(title if files else f"{title}: no file in this download")
        for entry, origin in files:
            print(f"    {entry.path}  {origin.time}".rstrip())
    origins = [
        (student, [attempt.origin for attempt in now.class_list.attempts_of(student)])
        for student in now.class_list.students
        if student.system != ROSTER
    ]
    undated = [(s, found[0]) for s, found in origins if not any(o.time for o in found)]
    notes = [*inputs.notes, *now.roster_notes, *now.notes, *now.clock.about_undated(undated)]
    print(*notes, "Nothing was run, and nothing was written.", sep="\n")
