"""One marker at work: which answer is in front of them, and what each of their moves does."""

import math
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardlib_tools import display
from cardlib_tools.files import CourseError, sha256
from cardlib_tools.grading.marks.hand_marks import (
    Mark,
    MarkFiles,
    Marks,
    in_conflict,
    marks_in_force,
    marks_of,
)
from cardlib_tools.grading.marks.questions import read_questions, version_of_questions
from cardlib_tools.grading.reports.safe_markdown import as_html
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.tables import read_number
from cardlib_tools.marking.papers import Paper, read_papers
from cardlib_tools.model.verdict import PASSED


class Desk:
    """An edit names its answer, so that it can never land on another."""

    def __init__(self, out: Path) -> None:
        self._out, self._sheets = out, MarkFiles(out, GradedFolder(out).encoding())
        self._read_questions()
        self._marker, self._names = "", False
        self.choose(next(iter(self._questions)))

    def sign_in(self, name: str) -> None:
        self._marker = self._sheets.marker(name)
        self.choose(self._question.id)

    def choose(self, question: str) -> None:
        if question not in self._questions:
            raise CourseError(f"This folder no longer holds {question}. Run the cell again.")
        self._question = self._questions[question]
        papers = read_papers(self._out, self._question, self._marks())
        sizes = Counter(paper.group for paper in papers)
        # Each marker has another order, so two who start together seldom meet.
        papers.sort(key=lambda paper: sha256((self._marker + paper.id).encode()))
        papers.sort(key=lambda p: (p.verdict.status == PASSED, -sizes[p.group], p.group))
        self._papers, self._place = papers, -1
        self.next_to_do()
        self._place = max(self._place, 0)

    def refresh(self) -> None:
        """Take in a run of `grade`. New answers go last, so that no step leads somewhere else."""
        if self._version == version_of_questions(self._out):
            return
        order = {paper.id: place for place, paper in enumerate(self._papers)}
        current = self._papers[self._place].id if self._papers else None
        self._read_questions()
        self.choose(self._question.id)
        self._papers.sort(key=lambda paper: order.get(paper.id, len(order)))
        self._place = next((at for at, p in enumerate(self._papers) if p.id == current), 0)

    def show_names(self, shown: bool) -> None:
        self._names = shown

    def move(self, step: int) -> None:
        self._place = max(0, min(self._place + step, len(self._papers) - 1))

    def next_to_do(self) -> None:
        marks, count = self._marks(), len(self._papers)
        later = ((self._place + step) % count for step in range(1, count + 1))
        to_do = (at for at in later if not _is_done(marks_of(self._papers[at].ids, marks)))
        self._place = next(to_do, self._place)

    def toggle(self, answer: str, line: str) -> None:
        mine = self._mine(answer)
        chosen = {*mine.rubric} ^ {line}
        lines = tuple(each for each in self._question.rubric if each in chosen)
        self._save(mine, self._question.points_for(lines) if lines else None, lines)

    def give(self, answer: str, points: str) -> None:
        mine, value = self._mine(answer), read_number(points)
        if points.strip() and (value is None or value > round(mine.of, 2)):
            most = display.number(mine.of)
            raise CourseError(f"{points!r} was not saved. Give a number from 0 to {most}.")
        lines = mine.rubric if value else ()
        merits = tuple(line for line, worth in self._question.rubric.items() if worth > 0)
        if value and math.isclose(value, self._question.points_for(merits), abs_tol=0.005):
            lines = merits
        self._save(mine, value, lines)

    def comment(self, answer: str, text: str) -> None:
        self._sheets.save([replace(self._mine(answer), comment=text.strip(), with_group=False)])

    def overrule(self, answer: str) -> None:
        mine, given = self._scored(answer), marks_of(self._paper(answer).ids, self._marks())
        differing = [m for m in given if m.points is not None and m.marker != mine.marker]
        self._sheets.save([replace(mine, overrules=tuple(m.signature for m in differing))])

    def give_to_group(self, answer: str) -> None:
        mine = replace(self._scored(answer), with_group=True)
        copies = [
            replace(mine, student=paper.student, answer=self._mine(paper.id).answer, overrules=())
            for paper in self._rest_of_group(self._paper(answer), mine, self._marks())
        ]
        self._sheets.save([mine, *copies])

    def view(self) -> dict[str, Any]:
        """All that the browser is told."""
        self.refresh()
        marks, question = self._marks(), self._question
        here = [marks_of(paper.ids, marks) for paper in self._papers]
        comments = Counter(mark.comment for given in here for mark in given if mark.comment)
        return {
            "marker": self._marker,
            "names": self._names,
            "questions": [[q.id, q.written] for q in self._questions.values()],
            "question": {
                "id": question.id,
                "points": question.points,
                "written": question.written,
                "rubric": list(question.rubric.items()),
                "asked": as_html("\n\n---\n\n".join(filter(None, [question.text, question.notes]))),
            },
            "count": len(self._papers),
            "done": sum(map(_is_done, here)),
            "conflicts": sum(map(in_conflict, here)),
            "overruled": sum(bool(self._overrulers(given)) for given in here),
            "comments": [text for text, _ in comments.most_common(8)],
            "paper": self._paper_view(marks) if self._papers else None,
        }

    def _paper_view(self, marks: Marks) -> dict[str, Any]:
        paper, question = self._papers[self._place], self._question
        mine, given = self._mine(paper.id, signed=False), marks_of(paper.ids, marks)
        points = "" if mine.points is None else display.number(mine.points)
        by_lines = display.number(question.points_for(mine.rubric))
        view = {
            "id": paper.id,
            "place": self._place + 1,
            "student": paper.student if self._names else "",
            "text": paper.text,
            "deals": paper.deals,
            "points": points,
            "line_points": by_lines if mine.rubric and by_lines != points else "",
            "rubric": mine.rubric,
            "comment": mine.comment,
            "others": [_summary(mark, given) for mark in given if mark.marker != self._marker],
            "conflict": in_conflict(given),
            "overrulers": self._overrulers(given),
        }
        if question.written:
            return view | {"html": paper.as_html(), "group": "", "alike": 0, "verdict": ""}
        group = [other for other in self._papers if other.group == paper.group]
        return view | {
            "group": f"{group.index(paper) + 1} of {len(group)} in the group “{paper.group_title}”",
            "alike": len(self._rest_of_group(paper, mine, marks)) if paper.verdict.mistake else 0,
            "verdict": display.as_text(paper.verdict, question.points, final=True),
        }

    def _rest_of_group(self, paper: Paper, mine: Mark, marks: Marks) -> list[Paper]:
        """Those with its mistake that have no mark, or only another that I gave the group."""

        def takes_mine(mark: Mark) -> bool:
            differs = (mark.share, mark.comment) != (mine.share, mine.comment)
            return mark.marker == mine.marker and mark.with_group and differs

        group = [other for other in self._papers if other.group == paper.group and other != paper]
        return [other for other in group if all(map(takes_mine, marks_of(other.ids, marks)))]

    def _overrulers(self, given: list[Mark]) -> list[str]:
        lost = [
            m.signature
            for m in given
            if m.marker == self._marker and m not in marks_in_force(given)
        ]
        return [mark.marker for mark in given if any(each in mark.overrules for each in lost)]

    def _read_questions(self) -> None:
        self._version = version_of_questions(self._out)
        self._questions = {question.id: question for question in read_questions(self._out)}

    def _marks(self) -> Marks:
        return self._sheets.by_answer(self._questions.values())

    def _save(self, mine: Mark, points: float | None, lines: tuple[str, ...]) -> None:
        line_points = self._question.points_for(lines) if lines else None
        changed = replace(mine, points=points, rubric=lines, line_points=line_points)
        self._sheets.save([replace(changed, overrules=(), with_group=False)])

    def _paper(self, answer: str) -> Paper:
        for paper in self._papers:
            if paper.id == answer:
                return paper
        raise CourseError("That was not saved, because the question or the answer had changed.")

    def _mine(self, answer: str, signed: bool = True) -> Mark:
        """This marker's mark, on today's scale and rubric, or else an empty one."""
        marker = self._sheets.marker(self._marker) if signed else self._marker
        question, paper = self._question, self._paper(answer)
        given = marks_of(paper.ids, self._marks())
        for mark in given:
            if mark.marker == marker:
                points = None if mark.points is None else mark.share * question.points
                line_points = question.points_for(mark.rubric) if mark.rubric else None
                return replace(mark, of=question.points, points=points, line_points=line_points)
        filed_as = given[0].answer if given else paper.id
        return Mark(marker, paper.student, question.id, filed_as, question.points)

    def _scored(self, answer: str) -> Mark:
        if (mine := self._mine(answer)).points is None:
            raise CourseError("Give this answer its points first.")
        return mine


def _summary(mark: Mark, given: list[Mark]) -> str:
    text = f"{mark.marker} commented"
    if mark.points is not None:
        text = f"{mark.marker} gave {display.number(mark.share * mark.of)}"
    if mark not in marks_in_force(given):
        text += " (overruled)"
    return f"{text}: {mark.comment}" if mark.comment else text


def _is_done(marks: list[Mark]) -> bool:
    return any(mark.points is not None for mark in marks) and not in_conflict(marks)
