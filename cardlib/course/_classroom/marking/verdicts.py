"""What the markers' marks do to a student's verdicts."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from cardlib.course._classroom.marking.sheets import Mark, answer_id, in_conflict, standing
from cardlib.course._classroom.people import listed
from cardlib.course._classroom.records import Record, Work
from cardlib.course._model.verdict import FAILED, PASSED, UNMARKED, Verdict

Marks = Mapping[str, list[Mark]]  # by answer


def with_marks(record: Record, marks: Marks) -> Record:
    """A copy to add up and to show. The stored record keeps the judge's own verdicts."""

    def marked(work: Work) -> Work:
        verdicts = {
            id: _marked(verdict, marks.get(answer_id(record, work, id), []))
            for id, verdict in work.result.verdicts.items()
        }
        return replace(work, result=replace(work.result, verdicts=verdicts))

    return replace(record, work={name: marked(work) for name, work in record.work.items()})


def answer_ids(record: Record) -> list[str]:
    return [answer_id(record, w, id) for w in record.work.values() for id in w.result.verdicts]


def about_marks(marks: Marks, current: Collection[str]) -> list[str]:
    """The conflicts, and the marks whose answer is no longer the one that counts."""
    notes, stale = [], []
    for answer, given in marks.items():
        what = f"{given[0].exercise} of {given[0].student}"
        if answer not in current:
            stale.append(what)
        elif in_conflict(given):
            signatures = [mark.signature for mark in given if mark.points is not None]
            notes.append(f"The markers disagree on {what}: {listed(signatures)}.")
    changed = (
        f"These marks are for answers that have since changed, and do not count: {listed(stale)}."
    )
    return notes + [changed] * bool(stale)


def _marked(verdict: Verdict, marks: list[Mark]) -> Verdict:
    if in_conflict(marks):
        return Verdict(verdict.exercise, UNMARKED, "The markers have yet to agree on this answer.")
    marks = standing(marks)
    scored = [mark for mark in marks if mark.points is not None]
    said = [f"• {line}" for mark in scored[:1] for line in mark.rubric]
    said += dict.fromkeys(f"From your marker: {mark.comment}" for mark in marks if mark.comment)
    verdict = replace(verdict, note="\n".join(filter(None, [verdict.note, *said])))
    if not scored:
        return verdict
    message, credit = verdict.message * (verdict.status != UNMARKED), scored[0].share
    status = PASSED if credit == 1 else FAILED
    return replace(verdict, status=status, credit=credit, message=message, by_hand=True)
