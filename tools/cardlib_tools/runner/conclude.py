"""From what a job's run found, to the verdicts of its notebook."""

import difflib
import re
from dataclasses import replace

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.notebook import Cell, Notebook
from cardlib_tools.courses.written_answers import read_writing
from cardlib_tools.judge.blank import renamed, without_id
from cardlib_tools.model import personal
from cardlib_tools.model.mistakes import MISPLACED, NO_ID, RENAMED, UNDEFINED
from cardlib_tools.model.stops import StopReason
from cardlib_tools.model.verdict import Mistake, NotebookResult, Status, Verdict
from cardlib_tools.runner.plan import Job

_UNTOUCHED = "`{}` is still as it was handed out."
_COMMENT_OR_STRING = re.compile(r"""#.*|".*?"|'.*?'""")
_NOT_CODE = Mistake("not-code", "The answer cell is no longer a Code cell.")


def conclude(job: Job) -> NotebookResult:
    """Put together the verdicts and what is known about the cells."""
    stops = {
        step: job.stops[index]
        for index, step in enumerate(job.steps)
        if isinstance(step, Cell) and index in job.stops
    }
    result = NotebookResult()
    for exercise in job.exercises:
        tries = [job.verdicts[i] for i in sorted(job.verdicts) if job.steps[i] == exercise]
        if exercise.written:
            result.verdicts[exercise.id] = _written(exercise, job)
        elif tries:
            best = max(reversed(tries), key=lambda verdict: verdict.credit)
            result.verdicts[exercise.id] = _in_context(best, exercise, job, stops)
    # Without an id, those cells stop only because nothing was dealt.
    undealt = {id for id, verdict in result.verdicts.items() if verdict.mistake == NO_ID}
    excused = {c for e in job.exercises if e.id in undealt for c in job.notebook.answer_cells(e)}
    starters = {starter for exercise in job.exercises for starter in exercise.starters}
    for cell, reason in stops.items():
        if cell not in excused and cell.source not in starters:  # a bug to repair may be a crash
            result.notes.append(reason.describe(_label(cell, job.notebook)))
    return result


def dealt_otherwise(job: Job, result: NotebookResult) -> list[str]:
    """The personal questions whose saved variant is not the one that was judged."""
    if not job.notebook.saved.receipts:
        return []
    return [
        e.id
        for e in job.exercises
        if (verdict := result.verdicts[e.id]).student and verdict.status != Status.NOT_STARTED
        if personal.receipt(e.term, e.id, verdict.student) not in job.notebook.saved.receipts
    ]


def _written(exercise: Exercise, job: Job) -> Verdict:
    writing = read_writing(job.notebook, exercise, job.exercises)
    if writing.text and exercise.code:
        told = "A person marks this code. No output is saved: if it has any, run it and save."
        if any(cell.outputs for cell in job.notebook.written_cells(exercise)):
            told = "A person marks this code, with its saved output."
        return Verdict(exercise.id, Status.UNMARKED, told)
    if writing.text:
        told = f"A person marks this answer: “{writing.opening()}”"
        return Verdict(exercise.id, Status.UNMARKED, told)
    if writing.elsewhere:
        told = (
            "The answer cell is blank, so a marker is shown what was added elsewhere: "
            f"“{writing.opening()}” The answer belongs in the cell just above "
            f'`check("{exercise.id}")`.'
        )
        return Verdict(exercise.id, Status.UNMARKED, told, MISPLACED)
    return Verdict(exercise.id, Status.NOT_STARTED, "Nothing is written in the answer cell.")


def _in_context(
    verdict: Verdict, exercise: Exercise, job: Job, stops: dict[Cell, StopReason]
) -> Verdict:
    id, name = exercise.id, exercise.name
    cells = job.notebook.answer_cells(exercise)
    if len(cells) > 1:
        note = f"{len(cells)} cells define `{name}`. The last one above its check cell counts."
        verdict = replace(verdict, note=note)
    if verdict.status == Status.ERROR:
        return verdict
    if verdict.status != Status.PASSED and len(cells) == 1 and cells[0].source in exercise.starters:
        return Verdict(id, Status.NOT_STARTED, _UNTOUCHED.format(name), student=verdict.student)
    cells = [cell for cell in cells if _looks_like_answer(cell, name)]
    judged_at = max(index for index, step in enumerate(job.steps) if step == exercise)
    above = [step for step in job.steps[:judged_at] if isinstance(step, Cell)]
    for cell in reversed(cells):
        if cell in above and (reason := stops.get(cell)):
            if exercise.personal and not verdict.student:  # nothing was dealt, so it had to stop
                return without_id(exercise)
            if verdict.status == Status.NOT_STARTED or verdict.mistake == RENAMED:
                told = reason.describe("The answer cell")
                return Verdict(id, Status.FAILED, told, reason.mistake, student=verdict.student)
            return replace(verdict, note=reason.describe("The answer cell itself"))
    if not any(name in cell.defines for cell in cells) and verdict.status == Status.NOT_STARTED:
        return _missing(exercise, cells, job)
    if verdict.mistake == UNDEFINED:
        for cell in reversed(above):
            if cell in stops:
                note = f"This may be why. {stops[cell].describe(_label(cell, job.notebook))}"
                return replace(verdict, note=note)
    if verdict.status == Status.NOT_STARTED:
        return replace(verdict, message=_UNTOUCHED.format(name))
    return verdict


def _looks_like_answer(cell: Cell, name: str) -> bool:
    """Return whether a cell is an attempt at the answer, and does not just stand in its place."""
    if cell.tagged or not cell.parses or difflib.get_close_matches(name, cell.defines):
        return True
    code = _COMMENT_OR_STRING.sub("", cell.source)
    return name in re.findall(r"\w+", code)


def _missing(exercise: Exercise, cells: list[Cell], job: Job) -> Verdict:
    id, name = exercise.id, exercise.name
    for cell in job.notebook.cells:
        if not cell.is_code and name in cell.defines:
            message = f"{_label(cell, job.notebook)} holds `{name}`, but is text and cannot run."
            return Verdict(id, Status.FAILED, message, _NOT_CODE)
    others = {other.name for other in job.exercises}
    if cells and (found := sorted(cells[0].defines - others)) and cells[0].tagged:
        if similar := difflib.get_close_matches(name, found, n=1):
            return renamed(exercise, similar[0])
        message = (
            f"No cell defines `{name}`. Its answer cell defines `{found[0]}`. "
            f"If that is your answer, call it `{name}`."
        )
        return Verdict(id, Status.NOT_STARTED, message)
    message = f"No cell defines `{name}`. Its answer cell was deleted, emptied or renamed."
    return Verdict(id, Status.NOT_STARTED, message)


def _label(cell: Cell, notebook: Notebook) -> str:
    """Jupyter shows no number for a cell, so this names its first line and its heading."""
    first = cell.source.strip().partition("\n")[0][:40].replace("`", "'")
    texts = [above.source for above in notebook.cells[: cell.number] if not above.is_code]
    headings = re.findall(r"(?m)^#+ +(.{1,60})", "\n".join(texts))
    if headings:
        return f"The cell that starts `{first}`, under “{headings[-1]}”,"
    return f"The cell that starts `{first}`"
