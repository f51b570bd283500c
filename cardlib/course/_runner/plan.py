"""Deciding which cells to run, and at which point to judge each answer."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from cardlib.course._judge.blank import renamed
from cardlib.course._model import personal
from cardlib.course._model.catalog import Exercise
from cardlib.course._model.mistakes import RENAMED, UNDEFINED
from cardlib.course._model.notebook import Cell, Notebook
from cardlib.course._model.verdict import (
    ERROR,
    FAILED,
    NOT_STARTED,
    UNMARKED,
    Mistake,
    Trouble,
    Verdict,
    Verdicts,
)

_NOT_CODE = Mistake("not-code", "The answer cell is no longer a Code cell.")


@dataclass
class Job:
    """One notebook to run. A step is a cell to run or an exercise to judge."""

    notebook: Notebook
    exercises: list[Exercise]
    steps: list[Cell | Exercise]
    # What is known so far, by step. A fresh process carries on from here.
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    troubles: dict[int, Trouble] = field(default_factory=dict)
    stop_before: dict[int, int] = field(default_factory=dict)  # a statement that ran away
    done: bool = False
    diagnosing: bool = True

    def note(self, event: dict[str, Any]) -> None:
        """Keep the trouble of a cell, or the verdict on an answer."""
        index = range(len(self.steps)).index(event["step"])
        step = self.steps[index]
        if "trouble" in event and isinstance(step, Cell):
            self.troubles.setdefault(index, Trouble.read(event["trouble"]))
        elif "verdict" in event and isinstance(step, Exercise):
            self.verdicts[index] = replace(Verdict.read(event["verdict"]), exercise=step.id)


def plan(notebook: Notebook, exercises: list[Exercise], only: str | None = None) -> Job:
    """Judge each answer at its last check cell.

    Without a check cell below it, an answer is judged at its own cell and, if it does not pass
    there, again just before the next exercise.
    """
    code = [cell for cell in notebook.cells if cell.is_code]
    answers = {
        exercise: notebook.answer_cells(exercise) for exercise in exercises if not exercise.written
    }
    starts = [cells[0].number for cells in answers.values() if cells]
    after: dict[int, list[Exercise]] = {}
    for exercise, cells in answers.items():
        checks = [cell.number for cell in code if exercise.id in cell.checks]
        if checks and (not cells or cells[0].number <= checks[-1]):
            places = {checks[-1]}
        elif cells:
            own = ([cell for cell in cells if cell.tagged] or cells)[-1].number
            following = min((start for start in starts if start > own), default=10**9)
            places = {own, max(cell.number for cell in code if cell.number < following)}
        else:
            places = {code[-1].number if code else 0}
        for place in places if only in (None, exercise.id) else ():
            after.setdefault(place, []).append(exercise)
    steps: list[Cell | Exercise] = [*after.get(0, [])]
    for cell in code:
        if cell.number <= max(after, default=0) and not cell.only_calls_us:
            steps.append(cell)
        steps += after.get(cell.number, [])
    return Job(notebook, exercises, steps)


def conclude(job: Job) -> Verdicts:
    """Put together the verdicts and what is known about the cells."""
    troubles = {
        step.number: (step, job.troubles[index])
        for index, step in enumerate(job.steps)
        if isinstance(step, Cell) and index in job.troubles
    }
    result = Verdicts(
        notes=[f"{_label(cell, job.notebook)} {why.what}" for cell, why in troubles.values()]
    )
    for exercise in job.exercises:
        tries = [job.verdicts[i] for i in sorted(job.verdicts) if job.steps[i] == exercise]
        if exercise.written:
            result.verdicts[exercise.id] = _written(exercise, job.notebook)
        elif tries:
            best = max(reversed(tries), key=lambda verdict: verdict.credit)
            result.verdicts[exercise.id] = _in_context(best, exercise, job, troubles)
    return result


def dealt_otherwise(job: Job, result: Verdicts) -> list[str]:
    """The personal questions whose saved variant is not the one that was judged."""
    if "(deal " not in job.notebook.saved:
        return []
    return [
        e.id
        for e in job.exercises
        if (verdict := result.verdicts[e.id]).student and verdict.status != NOT_STARTED
        if personal.receipt(e.term, e.id, verdict.student) not in job.notebook.saved
    ]


def _written(exercise: Exercise, notebook: Notebook) -> Verdict:
    if words := len(notebook.answer_text(exercise).split()):
        told = f"A person marks this answer. It has {words} word{'s' * (words > 1)}."
        return Verdict(exercise.id, UNMARKED, told)
    return Verdict(exercise.id, NOT_STARTED, "Nothing is written in the answer cell.")


def _in_context(
    verdict: Verdict, exercise: Exercise, job: Job, troubles: dict[int, tuple[Cell, Trouble]]
) -> Verdict:
    id, name = exercise.id, exercise.name
    cells = job.notebook.answer_cells(exercise)
    if len(cells) > 1:
        note = f"{len(cells)} cells define `{name}`. The last one above its check cell counts."
        verdict = replace(verdict, note=note)
    if verdict.status == ERROR:
        return verdict
    judged_at = max(index for index, step in enumerate(job.steps) if step == exercise)
    above = [step for step in job.steps[:judged_at] if isinstance(step, Cell)]
    for cell in reversed(cells):
        if cell in above and cell.number in troubles:
            why = troubles[cell.number][1]
            if verdict.status == NOT_STARTED or verdict.mistake == RENAMED:
                told = f"The answer cell {why.what}"
                return Verdict(id, FAILED, told, why.mistake, student=verdict.student)
            return replace(verdict, note=f"The answer cell itself {why.what}")
    if not any(name in cell.defines for cell in cells) and verdict.status == NOT_STARTED:
        return _missing(exercise, cells, job)
    if verdict.mistake == UNDEFINED:
        for cell in reversed(above):
            if cell.number in troubles:
                note = (
                    f"This may be why. {_label(cell, job.notebook)} {troubles[cell.number][1].what}"
                )
                return replace(verdict, note=note)
    if verdict.status == NOT_STARTED:
        return replace(verdict, message=f"`{name}` is still as it was handed out.")
    return verdict


def _missing(exercise: Exercise, cells: list[Cell], job: Job) -> Verdict:
    id, name = exercise.id, exercise.name
    for cell in job.notebook.cells:
        if not cell.is_code and name in cell.defines:
            message = f"{_label(cell, job.notebook)} holds `{name}`, but is text and cannot run."
            return Verdict(id, FAILED, message, _NOT_CODE)
    others = {other.name for other in job.exercises}
    if cells and (found := sorted(cells[0].defines - others)) and cells[0].tagged:
        return renamed(exercise, found[0])
    message = f"No cell defines `{name}`. Its answer cell was deleted, emptied or renamed."
    return Verdict(id, NOT_STARTED, message)


def _label(cell: Cell, notebook: Notebook) -> str:
    """Jupyter shows no number for a cell, so this names its first line and its heading."""
    first = cell.source.strip().partition("\n")[0][:40].replace("`", "'")
    texts = [above.source for above in notebook.cells[: cell.number] if not above.is_code]
    headings = re.findall(r"(?m)^#+ +(.{1,60})", "\n".join(texts))
    return f"The cell that starts `{first}`" + "".join(f", under “{h}”," for h in headings[-1:])
