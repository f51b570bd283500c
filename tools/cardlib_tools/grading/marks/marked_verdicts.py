"""Applies the markers' marks to a student's verdicts."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from cardlib_tools.display import number
from cardlib_tools.grading.marks.hand_marks import (
    Mark,
    Marks,
    in_conflict,
    marks_in_force,
    marks_of,
)
from cardlib_tools.grading.marks.questions import Question
from cardlib_tools.grading.marks.submissions import Submission, Version
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.model.verdict import FAILED, PASSED, UNMARKED, Verdict


def with_hand_marks(found: Submission, marks: Marks, questions: Iterable[Question]) -> Submission:
    """Return a copy of the submission with the marks applied. Stored verdicts do not change."""
    by_id = {question.id: question for question in questions}

    def marked(work: Version) -> Version:
        verdicts = {
            id: _with_marks(verdict, marks_of(work.answer_ids(id, found.student), marks), by_id[id])
            for id, verdict in work.result.verdicts.items()
            if id in by_id
        }
        return replace(work, result=work.result.with_verdicts(verdicts))

    return replace(found, work={name: marked(work) for name, work in found.work.items()})


def answer_ids(found: Submission) -> list[str]:
    """Return every id under which a mark of this submission may be stored."""
    return [
        id
        for work in found.work.values()
        for exercise in work.result.verdicts
        for id in work.answer_ids(exercise, found.student)
    ]


def about_marks(
    marks: Marks, current: Collection[str], questions: Iterable[Question]
) -> list[Note]:
    """Return notes on conflicts, and on marks whose answer or rubric line has changed."""
    rubrics = {question.id: question.rubric for question in questions}
    notes, stale, reworded = [], [], []
    for answer, given in marks.items():
        exercise, student = given[0].exercise, given[0].student
        if exercise not in rubrics:
            continue
        if answer not in current:
            stale.append(f"{exercise} of {student}")
        elif in_conflict(given):
            names = [str(mark.signature) for mark in given if mark.points is not None]
            notes.append(note("markers-disagree", exercise=exercise, student=student, names=names))
        elif any(
            line not in rubrics[exercise] for mark in marks_in_force(given) for line in mark.rubric
        ):
            reworded.append(f"{exercise} of {student}")
    return notes + about(stale, "marks-stale") + about(reworded, "rubric-reworded")


def _with_marks(verdict: Verdict, marks: list[Mark], question: Question) -> Verdict:
    if in_conflict(marks):
        return Verdict(verdict.exercise, UNMARKED, "The markers have yet to agree on this answer.")
    marks = marks_in_force(marks)
    scored = next((mark for mark in marks if mark.points is not None), None)
    feedback = [verdict.note, *(_rubric_feedback(scored, question) if scored else [])]
    feedback += dict.fromkeys(f"From your marker: {mark.comment}" for mark in marks if mark.comment)
    verdict = replace(verdict, note="\n".join(filter(None, feedback)))
    if not scored:
        return verdict
    return replace(
        verdict,
        status=PASSED if scored.share == 1 else FAILED,
        credit=scored.share,
        message="" if verdict.status == UNMARKED else verdict.message,
        by_hand=True,
    )


def _rubric_feedback(mark: Mark, question: Question) -> list[str]:
    """Return the rubric lines that the student met and missed, as text for their feedback."""
    rubric = question.rubric
    if mark.share and question.only_penalties(mark.rubric):  # typed points: no line was missed
        return [f"• {line} ({number(rubric[line])})" for line in mark.rubric]
    if any(line not in rubric for line in mark.rubric):
        return [f"• {line}" for line in mark.rubric]
    lines = []
    for line, points in rubric.items():
        if line in mark.rubric:
            lines.append(f"• {line} ({'+' if points > 0 else ''}{number(points)})")
        elif points > 0:
            lines.append(f"• Missed: {line} (0 of {number(points)})")
    by_lines, given = number(question.points_for(mark.rubric)), number(mark.share * question.points)
    if by_lines != given:
        lines.append(f"These lines add up to {by_lines}, and your marker gave {given}.")
    return lines
