"""`cardlib grade`: read, run, write. Bad input is refused before anything is changed.

download → attempts (kept) → verdicts (cached) → rows (worked out afresh) → pages and sheets
"""

from pathlib import Path

from cardlib_tools import display
from cardlib_tools.courses.course import Course
from cardlib_tools.files import write
from cardlib_tools.grading import workers
from cardlib_tools.grading.grader import Grader
from cardlib_tools.grading.inputs import Inputs, Request, read_inputs
from cardlib_tools.grading.marks.rows import Standing
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.outputs import write_outputs
from cardlib_tools.grading.people.students import ROSTER
from cardlib_tools.grading.situation import Situation, work_out_situation
from cardlib_tools.grading.store import switching
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.runner.supervisor import Supervisor


def grade(request: Request) -> bool:
    """Grade the class. Return False if the grader itself failed for somebody."""
    inputs, out = read_inputs(request), GradedFolder(request.out)
    found = display.counted(len(inputs.download.students), "student")
    print(f"Layout: {inputs.download.layout}. Found {found} in {request.submissions}.")
    if request.dry_run:
        _print_dry_run(inputs, work_out_situation(inputs))
        return True
    with out.locked() as notes:
        switching.undo_unfinished(out.path)
        now = work_out_situation(inputs)  # the last step that can refuse the input
        if now.home != out.path:
            notes += switching.switch(out.path, now.home)
        _save(inputs, now, out)
        errors, protection = _run(inputs, now, Store(out.path))
        rows = write_outputs(inputs, now, errors, notes, protection)
    return all(row.standing != Standing.ERROR for row in rows)


def _save(inputs: Inputs, now: Situation, out: GradedFolder) -> None:
    """Add this run's notebooks, roster and facts to the graded folder."""
    store = Store(out.path)
    out.prepare(inputs.request.encoding)
    # The download is read a second time, so that its notebooks need not stay in memory.
    for _, attempt, data in inputs.read_attempts():
        if data:
            store.keep_copy(attempt, data)
    if inputs.roster_text is not None:
        write(store.roster, inputs.roster_text)
    store.save_facts(now.facts)


def _run(inputs: Inputs, now: Situation, store: Store) -> tuple[dict[str, str], list[Note]]:
    """Bring the verdicts up to date. Return the grader's own errors by key, and any warning."""
    request = inputs.request
    supervisor, protection = Supervisor(request.limits), workers.UNPROTECTED
    if request.sandbox:
        private = [request.submissions, request.out, *request.files]
        private += {Path(attempt.source) for attempt in now.facts.attempts if attempt.source}
        supervisor, protection = workers.sandboxed(request.course, request.limits, private)
    print(f"Grading with the checks in {Course(request.course.home).checks}.")
    print(protection, flush=True)
    grader, to_run = Grader.of(inputs.assigned, supervisor, store), {}
    for student in now.chosen:
        if runs := grader.runs_needed(now.class_list.attempts_of(student), bool(request.only)):
            to_run[student.key] = runs
    errors = workers.run_all(grader, to_run, request.jobs)
    return errors, [] if supervisor.sandbox else [note("unprotected", text=protection)]


def _print_dry_run(inputs: Inputs, now: Situation) -> None:
    files: dict[str, list[str]] = {}
    for entry, origin in inputs.download.claims:
        files.setdefault(origin.key, []).append(f"    {entry.path}  {origin.time}".rstrip())
    undated = []
    for student in now.class_list.students:
        title = student.shown
        if student.id not in title:
            title += f", id {student.id}"
        lines = [line for key in student.keys for line in files.get(key, [])]
        print(title if lines else f"{title}: no file in this download", *lines, sep="\n")
        origins = [attempt.origin for attempt in now.class_list.attempts_of(student)]
        if student.system != ROSTER and not any(origin.time for origin in origins):
            undated.append((student, origins[0]))
    notes = [*inputs.notes, *now.notes, *now.deadlines.about_undated(undated)]
    print(*notes, "Nothing was run, and nothing was written.", sep="\n")
