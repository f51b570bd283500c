"""Proving personal questions on many students' variants, and seeing how far copying would get."""

from dataclasses import dataclass, field, replace

from cardlib.course._model import display
from cardlib.course._model.catalog import Exercise
from cardlib.course._model.notebook import read_notebook
from cardlib.course._model.solutions import filled
from cardlib.course._model.verdict import PASSED
from cardlib.course._runner.hidden import run_with_hidden
from cardlib.course._runner.plan import Job, plan
from cardlib.course._runner.supervisor import Supervisor

STUDENTS = [f"student{number}" for number in range(1, 41)]
_NEIGHBOURS = 10  # each one's answer is tried on this many others' variants


@dataclass
class Variants:
    """What became of one personal question."""

    failures: list[str] = field(default_factory=list)
    pairs: int = 0
    shared: int = 0  # pairs in which one student's answer passes the other's open checks

    def __str__(self) -> str:
        return (
            f"right on {len(STUDENTS) - len(self.failures)} of {len(STUDENTS)} variants; one "
            f"student's answer passes for another in {self.shared} of {self.pairs} pairs "
            f"({self.shared / self.pairs:.0%})"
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
            verdict = outcome.unveiled.get(exercise.id, outcome.final.verdicts[exercise.id])
            if verdict.status != PASSED:
                told = display.as_text(verdict, exercise.points)
                found[exercise.id].failures.append(f"With the id {student!r}: {told}")
    copies = [_copied(plan(notebook, personal), n) for n, notebook in enumerate(notebooks)]
    Supervisor().run(copies)
    for verdict in (verdict for job in copies for verdict in job.verdicts.values()):
        found[verdict.exercise].pairs += 1
        found[verdict.exercise].shared += verdict.status == PASSED
    return found


def _copied(job: Job, place: int) -> Job:
    """One student's cells, judged on the variants of the next few."""
    others = (STUDENTS * 2)[place + 1 :][:_NEIGHBOURS]
    steps = [
        copy
        for step in job.steps
        for copy in (
            [replace(step, student=s) for s in others] if isinstance(step, Exercise) else [step]
        )
    ]
    return replace(job, steps=steps, diagnosing=False)
