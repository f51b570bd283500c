"""Hidden checks. They get a second run of the notebook, of which only the credit is kept.

So the run that a student's feedback comes from has never met a hidden case, and cannot leak one.
"""

from dataclasses import dataclass, replace

from cardlib.course._model.catalog import Exercise
from cardlib.course._model.hidden import authors_sentences, hidden_code
from cardlib.course._model.verdict import ERROR, FAILED, PASSED, Mistake, Verdict, Verdicts
from cardlib.course._runner.plan import Job
from cardlib.course._runner.supervisor import Supervisor


@dataclass
class Outcome:
    open: Verdicts  # what the student's own hand_in found
    final: Verdicts
    unveiled: dict[str, Verdict]  # the failures of hidden checks, in full


def run_with_hidden(runner: Supervisor, jobs: list[Job]) -> list[Outcome]:
    results = runner.run(jobs)
    seconds = [_second_run(job, result) for job, result in zip(jobs, results, strict=True)]
    due = [job for job, places in seconds if places]
    files = sorted({path for job in due for path in hidden_code(job.exercises)})
    replace(runner, sandbox=runner.sandbox and runner.sandbox.showing(files)).run(due)
    outcomes = []
    for result, (job, places) in zip(results, seconds, strict=True):
        found = {exercise: job.verdicts[index] for exercise, index in places.items()}
        veiled = {e.id: _veiled(e, result.verdicts[e.id], verdict) for e, verdict in found.items()}
        failures = {e.id: verdict for e, verdict in found.items() if verdict.status != PASSED}
        final = Verdicts(result.verdicts | veiled, result.notes)
        outcomes.append(Outcome(result, final, failures))
    return outcomes


def as_hidden(exercise: Exercise, student: str) -> Exercise:
    """The exercise as the judge needs it for its hidden checks."""
    assert exercise.hidden_file
    return replace(exercise, file=exercise.hidden_file, open_file=exercise.file, student=student)


def _second_run(job: Job, result: Verdicts) -> tuple[Job, dict[Exercise, int]]:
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
    settled = {index: v for index, v in job.verdicts.items() if index not in places.values()}
    settled = {index: v for index, v in settled.items() if index < len(steps)}
    return Job(job.notebook, job.exercises, steps, settled, {}, dict(job.stop_before)), places


def _veiled(exercise: Exercise, shown: Verdict, hidden: Verdict) -> Verdict:
    """The student's code may have written `hidden`, so no text passes that is not the author's."""
    credit = min(shown.credit, 1 - exercise.at_stake * (1 - hidden.credit))
    final = replace(shown, credit=credit, provisional=False)
    if hidden.status == ERROR:
        told = "A hidden check could not be run, which is not your fault."
        return replace(final, status=ERROR, message=told, credit=0)
    if hidden.status == PASSED or (shown.status != PASSED and credit == shown.credit):
        return final
    allowed = authors_sentences(exercise.hidden_file or exercise.file)
    named = hidden.mistake and hidden.mistake.text in allowed and Mistake.of(hidden.mistake.text)
    told = " ".join(["It fails a hidden check.", *[hidden.note] * (hidden.note in allowed)])
    if shown.status != PASSED:
        return replace(final, note=told)
    return replace(final, status=FAILED, message=told, mistake=named or None)
