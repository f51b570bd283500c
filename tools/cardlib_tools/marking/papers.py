"""Reads the answers to one question from a graded folder."""

from dataclasses import dataclass
from pathlib import Path

from cardlib_tools.courses.written_answers import Writing
from cardlib_tools.grading.marks.class_list import make_class_list
from cardlib_tools.grading.marks.hand_marks import Marks
from cardlib_tools.grading.marks.questions import Question
from cardlib_tools.grading.marks.submissions import Version, read_submission
from cardlib_tools.grading.people.students import Student
from cardlib_tools.grading.reports.safe_markdown import as_html
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.model.verdict import NOT_STARTED, PASSED, Verdict


@dataclass(frozen=True)
class Paper:
    """One student's answer to one question."""

    ids: list[str]  # the ids under which its marks may be stored
    student: str
    writing: Writing
    other_versions: list[Writing]
    verdict: Verdict
    deals: list[str]

    @property
    def id(self) -> str:
        return self.ids[0]

    @property
    def text(self) -> str:
        return self.writing.text or self.writing.elsewhere

    @property
    def group(self) -> str:
        return self.verdict.mistake.id if self.verdict.mistake else self.verdict.status.value

    @property
    def group_title(self) -> str:
        if self.verdict.mistake:
            return self.verdict.mistake.text
        return "Passed" if self.verdict.status == PASSED else "No named mistake"

    def as_html(self) -> str:
        writing = self.writing
        parts = [as_html(writing.text, writing.pictures)]
        if not writing.text:
            parts = ["<h5>The answer cell is blank.</h5>"]
        if writing.elsewhere:
            parts.append("<h5>Added elsewhere in the notebook:</h5>")
            parts.append(as_html(writing.elsewhere, writing.pictures))
        for other in self.other_versions:
            parts.append("<h5>In another version, which may be the later one:</h5>")
            parts.append(as_html(other.text, other.pictures))
        return "".join(parts)


def read_papers(out: Path, question: Question, marks: Marks) -> list[Paper]:
    """Return the answer of each student who has started this question."""
    store, papers = Store(out), []
    class_list = make_class_list(store.facts(), store.roster if store.roster.exists() else None)
    for student in class_list.students:
        attempts = class_list.attempts_of(student)
        found = read_submission(student, attempts, [question.notebook], store.result, marks)
        if not student.dropped and (work := found.work.get(question.notebook)):
            verdict = work.result.verdicts.get(question.id)
            if verdict and verdict.status != NOT_STARTED:
                papers.append(_paper(student, work, question, verdict))
    return papers


def _paper(student: Student, work: Version, question: Question, verdict: Verdict) -> Paper:
    # A written answer may be about the cards of any question in its notebook.
    dealt = work.result.verdicts.values() if question.written else [verdict]
    return Paper(
        ids=work.answer_ids(question.id, student),
        student=student.shown,
        writing=work.writing(question.id),
        other_versions=work.other_writings(question.id),
        verdict=verdict,
        deals=[f"Dealt for {each.exercise}: {each.dealt}" for each in dealt if each.dealt],
    )
