"""Hidden checks. They get a second run of the notebook, of which only the credit is kept.

So the run that a student's feedback comes from has never met a hidden case, and cannot leak one.
"""

from dataclasses import dataclass, replace

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.hidden import authors_sentences, hidden_code
from cardlib_tools.model.verdict import ERROR, FAILED, PASSED, Mistake, NotebookResult, Verdict
from cardlib_tools.runner.plan import Job
from cardlib_tools.runner.supervisor import Supervisor


@dataclass
class HiddenResult:
    open: NotebookResult  # what the student's own hand_in found
    final: NotebookResult
    hidden_failures: dict[str, Verdict]  # in full


def run_with_hidden(runner: Supervisor, jobs: list[Job]) -> list[HiddenResult]:
    results = runner.run(jobs)
    seconds = [_second_run(job, result) for job, result in zip(jobs, results, strict=True)]
    due = [job for job, places in seconds if places]
    files = sorted({path for job in due for path in hidden_code(job.exercises)})
    replace(runner, sandbox=runner.sandbox and runner.sandbox.showing(files)).run(due)
    outcomes = []
    for result, (job, places) in zip(results, seconds, strict=True):
        found = {exercise: job.verdicts[index] for exercise, index in places.items()}
        redacted = {
            e.id: _redacted(e, result.verdicts[e.id], verdict) for e, verdict in found.items()
        }
        failures = {e.id: verdict for e, verdict in found.items() if verdict.status != PASSED}
        final = NotebookResult(result.verdicts | redacted, result.notes)
        outcomes.append(HiddenResult(result, final, failures))
    return outcomes


def as_hidden(exercise: Exercise, student: str) -> Exercise:
    """The exercise as the judge needs it for its hidden checks."""
    assert exercise.hidden_file
    return replace(exercise, file=exercise.hidden_file, open_file=exercise.file, student=student)


def _second_run(job: Job, result: NotebookResult) -> tuple[Job, dict[Exercise, int]]:
    """The same cells, with hidden checks at the steps where the open ones gave points."""
    places = {
        step: index
        for index, step in enumerate(job.steps)
        if isinstance(step, Exercise) and step.hidden_file and index in job.verdicts
        if 0 < job.verdicts[index].credit == result.verdicts[step.id].credit
    }
    steps = job.steps[: max(places.values(), default=0) + 1]
    for exercise, index in places.items():
        steps[index] = as_hidden(exercise, job.verdicts[index].student)
    settled = {
        index: replace(verdict, undiagnosed=False)
        for index, verdict in job.verdicts.items()
        if index < len(steps) and index not in places.values()
    }
    second = Job(job.notebook, job.exercises, steps, settled, stop_before=dict(job.stop_before))
    return second, places


def _redacted(exercise: Exercise, shown: Verdict, hidden: Verdict) -> Verdict:
    """The student's code may have written `hidden`, so no text passes that is not the author's."""
    credit = min(shown.credit, 1 - exercise.at_stake * (1 - hidden.credit))
    final = replace(shown, credit=credit, provisional=False)
    if hidden.status == ERROR:
        told = "A hidden check could not be run, which is not your fault."
        return replace(final, status=ERROR, message=told, credit=0)
    if hidden.status == PASSED or (shown.status != PASSED and credit == shown.credit):
        return final
    allowed = authors_sentences(exercise.hidden_file or exercise.file)
    named = next((m for m in map(Mistake.of, allowed) if m == hidden.mistake), None)
    told = "It fails a hidden check."
    if hidden.note in allowed:
        told += f" {hidden.note}"
    if shown.status != PASSED:
        return replace(final, note=told)
    return replace(final, status=FAILED, message=told, mistake=named)
