"""One marker at work: which answer is in front of them, and what each of their moves does."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import mistune

from cardlib.course._classroom.marking.questions import Question, read_questions
from cardlib.course._classroom.marking.sheets import Mark, Sheets, answer_id, in_conflict, standing
from cardlib.course._classroom.records import Records
from cardlib.course._classroom.tables import read_number
from cardlib.course._model import display
from cardlib.course._model.files import CourseError, sha256
from cardlib.course._model.verdict import NOT_STARTED, PASSED, Verdict

# Only the instructor's own words become HTML, and any tags in them are shown as text.
_as_html = mistune.create_markdown(escape=True, plugins=["table"])


@dataclass(frozen=True)
class Paper:
    """One student's answer to one question."""

    id: str
    student: str
    text: str
    verdict: Verdict

    @property
    def group(self) -> str:
        if self.verdict.mistake:
            return self.verdict.mistake.text
        return "Passed" if self.verdict.status == PASSED else "No named mistake"


class Desk:
    """An edit names the answer that was on the screen, since a key may outrun the redraw."""

    def __init__(self, out: Path) -> None:
        self._sheets, self._records = Sheets(out), Records(out / ".results")
        self._questions = {question.id: question for question in read_questions(out)}
        self._marker, self._names = "", False
        self.choose(next(iter(self._questions)))

    def sign_in(self, name: str) -> None:
        self._marker = self._sheets.marker(name)
        self.choose(self._question.id)

    def choose(self, question: str) -> None:
        self._question = self._questions[question]
        papers = self._read_papers(self._question)
        sizes = Counter(paper.group for paper in papers)
        # Each marker has another order, so two who start together seldom meet.
        papers.sort(key=lambda paper: sha256((self._marker + paper.id).encode()))
        papers.sort(key=lambda p: (p.verdict.status == PASSED, -sizes[p.group], p.group))
        self._papers, self._place = papers, -1
        self.next_to_do()
        self._place = max(self._place, 0)

    def show_names(self, shown: bool) -> None:
        self._names = shown

    def move(self, step: int) -> None:
        self._place = max(0, min(self._place + step, len(self._papers) - 1))

    def next_to_do(self) -> None:
        marks, count = self._sheets.by_answer(), len(self._papers)
        later = ((self._place + step) % count for step in range(1, count + 1))
        to_do = (place for place in later if not _is_done(marks.get(self._papers[place].id, [])))
        self._place = next(to_do, self._place)

    def toggle(self, answer: str, line: str) -> None:
        mine, rubric = self._mine(answer), self._question.rubric
        lines = tuple(each for each in rubric if (each in mine.rubric) != (each == line))
        points = min(max(sum(rubric[each] for each in lines), 0), mine.of) if lines else None
        self._sheets.save([replace(mine, rubric=lines, points=points, overrules=())])

    def give(self, answer: str, points: str) -> None:
        mine, value = self._mine(answer), read_number(points)
        if points.strip() and (value is None or value > mine.of):
            most = display.number(mine.of)
            raise CourseError(f"{points!r} was not saved. Give a number from 0 to {most}.")
        rubric = mine.rubric if value else ()
        self._sheets.save([replace(mine, points=value, rubric=rubric, overrules=())])

    def comment(self, answer: str, text: str) -> None:
        self._sheets.save([replace(self._mine(answer), comment=text.strip())])

    def overrule(self, answer: str) -> None:
        mine, others = self._scored(answer), self._sheets.by_answer().get(answer, [])
        differing = [m for m in others if m.points is not None and m.marker != mine.marker]
        self._sheets.save([replace(mine, overrules=tuple(m.signature for m in differing))])

    def give_to_group(self, answer: str) -> None:
        """The same points and comment for each unmarked answer with the same mistake."""
        mine, marks, group = (
            self._scored(answer),
            self._sheets.by_answer(),
            self._paper(answer).group,
        )
        rest = [p for p in self._papers if p.group == group and p.id not in marks]
        copies = [replace(mine, student=p.student, answer=p.id, overrules=()) for p in rest]
        self._sheets.save([mine, *copies])

    def view(self) -> dict[str, Any]:
        """All that the browser is told."""
        marks = self._sheets.by_answer()
        here = [marks.get(paper.id, []) for paper in self._papers]
        comments = Counter(mark.comment for given in here for mark in given if mark.comment)
        return {
            "marker": self._marker,
            "names": self._names,
            "questions": [[q.id, q.written] for q in self._questions.values()],
            "question": self._question_view(),
            "count": len(self._papers),
            "done": sum(map(_is_done, here)),
            "conflicts": sum(map(in_conflict, here)),
            "comments": [text for text, _ in comments.most_common(8)],
            "paper": self._paper_view(marks) if self._papers else None,
        }

    def _question_view(self) -> dict[str, Any]:
        question = self._question
        asked = _as_html("\n\n---\n\n".join(filter(None, [question.text, question.notes])))
        return asdict(question) | {"rubric": list(question.rubric.items()), "asked": asked}

    def _paper_view(self, marks: dict[str, list[Mark]]) -> dict[str, Any]:
        paper, worth = self._papers[self._place], self._question.points
        mine, given = self._mine(paper.id, signed=False), marks.get(paper.id, [])
        group = [other for other in self._papers if other.group == paper.group]
        is_code = not self._question.written
        return {
            "id": paper.id,
            "place": self._place + 1,
            "student": paper.student if self._names else "",
            "text": paper.text,
            "group": f"{group.index(paper) + 1} of {len(group)} in the group “{paper.group}”"
            * is_code,
            "alike": sum(p.id not in marks for p in group if p != paper)
            * bool(paper.verdict.mistake),
            "verdict": display.as_text(paper.verdict, worth) * is_code,
            "points": "" if mine.points is None else display.number(mine.points),
            "rubric": mine.rubric,
            "comment": mine.comment,
            "others": [_summary(mark, given) for mark in given if mark.marker != self._marker],
            "conflict": in_conflict(given),
        }

    def _read_papers(self, question: Question) -> list[Paper]:
        return [
            Paper(
                answer_id(record, work, question.id),
                record.student.shown,
                work.answers.get(question.id, ""),
                verdict,
            )
            for record in self._records
            if not record.student.dropped and (work := record.work.get(question.notebook))
            if (verdict := work.result.verdicts.get(question.id)) and verdict.status != NOT_STARTED
        ]

    def _paper(self, answer: str) -> Paper:
        for paper in self._papers:
            if paper.id == answer:
                return paper
        raise CourseError("That was not saved, because the question had changed.")

    def _mine(self, answer: str, signed: bool = True) -> Mark:
        """This marker's mark, on today's scale, or else an empty one."""
        marker = self._sheets.marker(self._marker) if signed else self._marker
        worth, student = self._question.points, self._paper(answer).student
        for mark in self._sheets.by_answer().get(answer, []):
            if mark.marker == marker:
                return replace(mark, of=worth, points=mark.points and mark.share * worth)
        return Mark(marker, student, self._question.id, answer, worth)

    def _scored(self, answer: str) -> Mark:
        if (mine := self._mine(answer)).points is None:
            raise CourseError("Give this answer its points first.")
        return mine


def _summary(mark: Mark, given: list[Mark]) -> str:
    did = f"{mark.marker} commented" if mark.points is None else mark.signature
    overruled = " (overruled)" * (mark not in standing(given))
    return did + overruled + f": {mark.comment}" * bool(mark.comment)


def _is_done(marks: list[Mark]) -> bool:
    return any(mark.points is not None for mark in marks) and not in_conflict(marks)
