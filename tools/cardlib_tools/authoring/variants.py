"""Proving personal questions on many students' variants, and seeing how far copying would get."""

from dataclasses import dataclass, field, replace

from cardlib_tools import display
from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.notebook import Cell, read_notebook
from cardlib_tools.model.verdict import PASSED
from cardlib_tools.rewriting.solutions import filled
from cardlib_tools.runner.hidden import as_hidden, run_with_hidden
from cardlib_tools.runner.plan import Job, plan
from cardlib_tools.runner.supervisor import Supervisor

STUDENTS = [f"student{number}" for number in range(1, 41)]
_NEIGHBOURS = 5  # each one's answer is tried on this many others' variants


@dataclass
class Variants:
    """What became of one personal question."""

    failures: list[str] = field(default_factory=list)
    pairs: int = 0
    shared: int = 0  # pairs in which one student's answer passes the other's checks

    def __str__(self) -> str:
        return (
            f"right on {len(STUDENTS) - len(self.failures)} of {len(STUDENTS)} variants; one "
            f"student's answer passes for another in {self.shared} of {self.pairs} pairs"
        )


def try_variants(blank: bytes, right: dict[Exercise, str]) -> dict[str, Variants]:
    personal = [exercise for exercise in right if exercise.personal]
    found = {exercise.id: Variants() for exercise in personal}
    if not personal:
        return found
    notebooks = [read_notebook(filled(blank, right, student)) for student in STUDENTS]
    outcomes = run_with_hidden(Supervisor(), [plan(notebook, personal) for notebook in notebooks])
    for student, outcome in zip(STUDENTS, outcomes, strict=True):
        for exercise in personal:
            verdict = outcome.hidden_failures.get(exercise.id, outcome.final.verdicts[exercise.id])
            if verdict.status != PASSED:
                told = display.as_text(verdict, exercise.points)
                found[exercise.id].failures.append(f"With the id {student!r}: {told}")
    copies = [_copied(plan(notebook, personal), n) for n, notebook in enumerate(notebooks)]
    Supervisor().run(copies)
    for job in copies:
        tried = [(v.exercise, v.student, v.status == PASSED) for v in job.verdicts.values()]
        for id, student in {(id, student) for id, student, _ in tried}:
            found[id].pairs += 1
            found[id].shared += (id, student, False) not in tried
    return found


def _copied(job: Job, place: int) -> Job:
    """One student's cells, judged on the variants of the next few."""
    others, steps = (STUDENTS * 2)[place + 1 :][:_NEIGHBOURS], list[Cell | Exercise]()
    for step in job.steps:
        if isinstance(step, Cell):
            steps.append(step)
        else:
            steps += [replace(step, student=other) for other in others]
            steps += [as_hidden(step, other) for other in others if step.hidden_file]
    return replace(job, steps=steps, diagnosing=False)
