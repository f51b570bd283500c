"""Deciding which cells to run, and at which point to judge each answer."""

from dataclasses import dataclass, field, replace
from typing import Any

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.notebook import Cell, Notebook
from cardlib_tools.model.mistakes import RUNAWAYS
from cardlib_tools.model.stops import StopReason
from cardlib_tools.model.verdict import PASSED, Verdict


@dataclass
class Job:
    """One notebook to run. A step is a cell to run or an exercise to judge."""

    notebook: Notebook
    exercises: list[Exercise]
    steps: list[Cell | Exercise]
    # What is known so far, by step. A fresh process carries on from here.
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    stops: dict[int, StopReason] = field(default_factory=dict)
    stop_before: dict[int, int] = field(default_factory=dict)  # a statement that ran away
    statement: int = 0  # of the cell that is running
    settled: bool = False  # every mark is final, and only words can change
    done: bool = False
    diagnosing: bool = True

    def undiagnosed(self) -> list[int]:
        if not self.diagnosing:
            return []
        return sorted(index for index, verdict in self.verdicts.items() if verdict.undiagnosed)

    def needs_judging(self, index: int) -> bool:
        if self.settled:
            return index in self.undiagnosed()
        passed = [self.steps[i] for i, verdict in self.verdicts.items() if verdict.status == PASSED]
        return index not in self.verdicts and self.steps[index] not in passed

    def note(self, event: dict[str, Any]) -> None:
        """Take in one event of the run. A student's code may have written it."""
        if "settled" in event:
            self.settled = True
            return
        index = range(len(self.steps)).index(event["step"])
        step = self.steps[index]
        if isinstance(step, Exercise):
            if "verdict" in event:
                verdict = Verdict.from_json(event["verdict"])
                self._note_verdict(index, replace(verdict, exercise=step.id))
        elif "stop" in event:
            reason = StopReason.from_json(event["stop"])
            if reason.mistake in RUNAWAYS:
                self.stop_before[index] = self.statement
            if not self.settled:
                self.stops.setdefault(index, reason)
        else:
            self.statement = int(event.get("statement", 0))

    def give_up_diagnosis(self, index: int) -> None:
        self.verdicts[index] = replace(self.verdicts[index], undiagnosed=False)

    def _note_verdict(self, index: int, verdict: Verdict) -> None:
        if not self.settled:
            self.verdicts[index] = verdict
            return
        self.give_up_diagnosis(index)
        mark = self.verdicts[index]
        if (verdict.status, verdict.credit) == (mark.status, mark.credit):
            self.verdicts[index] = replace(verdict, student=mark.student, undiagnosed=False)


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
