"""The marking panel's logic: which answer a marker sees, and how their edits change its mark."""

import math
import re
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
    """One marker's session. Each edit takes an answer's id, so it cannot change another answer."""

    def __init__(self, out: Path) -> None:
        self._out, self._files = out, MarkFiles(out, GradedFolder(out).encoding())
        self._read_questions()
        self._marker, self._shows_names = "", False
        self._end = ""  # "first", "last" or "no-other" after a step that found no answer
        self._before_typing: Mark | None = None
        self.choose(next(iter(self._questions)))

    def sign_in(self, name: str) -> None:
        self._marker = self._files.marker(name)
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
        self._papers, self._end = papers, ""
        self._place = next(iter(self._places_to_mark()), 0)

    def refresh(self) -> None:
        """Reload if `grade` has run again. New answers go last, so the others keep their order."""
        if self._version == version_of_questions(self._out):
            return
        order = {paper.id: place for place, paper in enumerate(self._papers)}
        current = self._papers[self._place].id if self._papers else None
        end = self._end
        self._read_questions()
        self.choose(self._question.id)
        self._end = end
        self._papers.sort(key=lambda paper: order.get(paper.id, len(order)))
        self._place = next((at for at, p in enumerate(self._papers) if p.id == current), 0)

    def show_names(self, shown: bool) -> None:
        self._shows_names = shown

    def move(self, count: int) -> None:
        """Go this many answers forward or back, stopping at the first or the last."""
        self._place, self._end = max(0, min(self._place + count, len(self._papers) - 1)), ""

    def step(self, direction: int) -> None:
        """Go one answer forward (1) or back (-1). Past either end, show no answer."""
        if (self._end, direction) in (("first", 1), ("last", -1), ("no-other", -1)):
            self._end = ""
        elif 0 <= self._place + direction < len(self._papers):
            self.move(direction)
        else:
            self._end = "last" if direction > 0 else "first"

    def next_to_do(self) -> None:
        """Go to the next answer that needs a mark. If there is no other, show no answer."""
        places = [at for at in self._places_to_mark() if at != self._place or self._end]
        self._place = next((at for at in places if at > self._place), [*places, self._place][0])
        self._end = "" if places else "no-other"

    def toggle(self, answer: str, line: str) -> None:
        """Turn a rubric line on or off. A penalty adjusts typed points; others replace them."""
        mine, question = self._my_mark(answer), self._question
        chosen = {*mine.rubric} ^ {line}
        lines = tuple(each for each in question.rubric if each in chosen)
        typed = self._typed_points(mine)
        if typed is not None and question.only_penalties([line]):
            self._save(mine, question.clamp(typed - question.penalty_for(lines)), lines, typed)
        else:
            self._save(mine, question.points_for(lines) if lines else None, lines)

    def give(self, answer: str, points: str) -> None:
        """Save these points, or remove the points if the text is blank."""
        self._give(self._my_mark(answer), points)

    def type_points(self, answer: str, text: str, is_first_key: bool) -> None:
        """Save points as they are typed. Text that is no possible mark restores the earlier one."""
        mine, before = self._my_mark(answer), self._before_typing
        if is_first_key or not before or before.answer != mine.answer:
            before = self._before_typing = mine
        try:
            self._give(before, re.sub(r"(?<=\d),$", "", text))
        except CourseError:
            self._files.save([before])

    def comment(self, answer: str, text: str) -> None:
        self._files.save([replace(self._my_mark(answer), comment=text.strip())])

    def overrule(self, answer: str) -> None:
        """Make this marker's points count in place of the other markers'."""
        mine, given = (
            self._my_mark_with_points(answer),
            marks_of(self._paper(answer).ids, self._marks()),
        )
        differing = [m for m in given if m.points is not None and m.marker != mine.marker]
        self._files.save([replace(mine, overrules=tuple(m.signature for m in differing))])

    def give_to_group(self, answer: str) -> None:
        """Copy this mark to the answers with the same mistake, keeping their own comments."""
        mine = self._my_mark_with_points(answer)
        mine = replace(mine, group_comment=mine.comment)
        marks = [mine]
        for paper in self._group_to_update(self._paper(answer), mine, self._marks()):
            old = self._my_mark(paper.id)
            comment = _with_group_comment(old, mine.comment)
            marks.append(
                replace(mine, student=old.student, answer=old.answer, comment=comment, overrules=())
            )
        self._files.save(marks)

    def view(self) -> dict[str, Any]:
        """Return everything that the panel shows, as JSON data."""
        self.refresh()
        marks, question = self._marks(), self._question
        per_paper = [marks_of(paper.ids, marks) for paper in self._papers]
        comments = Counter(mark.comment for given in per_paper for mark in given if mark.comment)
        return {
            "marker": self._marker,
            "names": self._shows_names,
            "questions": [[q.id, q.written] for q in self._questions.values()],
            "question": {
                "id": question.id,
                "points": question.points,
                "written": question.written,
                "rubric": list(question.rubric.items()),
                "asked": as_html("\n\n---\n\n".join(filter(None, [question.text, question.notes]))),
            },
            "count": len(self._papers),
            "done": sum(map(_is_done, per_paper)),
            "conflicts": sum(map(in_conflict, per_paper)),
            "overruled": sum(bool(self._overrulers(given)) for given in per_paper),
            "comments": [text for text, _ in comments.most_common(8)],
            "end": self._end if self._papers else "no-answers",
            "paper": self._paper_view(marks) if self._papers and not self._end else None,
        }

    def _paper_view(self, marks: Marks) -> dict[str, Any]:
        paper, question = self._papers[self._place], self._question
        mine, given = self._my_mark(paper.id, needs_name=False), marks_of(paper.ids, marks)
        points = "" if mine.points is None else display.number(mine.points)
        by_lines = display.number(question.points_for(mine.rubric))
        differs = by_lines != points and not question.only_penalties(mine.rubric)
        view = {
            "id": paper.id,
            "place": self._place + 1,
            "student": paper.student if self._shows_names else "",
            "text": paper.text,
            "deals": paper.deals,
            "points": points,
            "line_points": by_lines if differs else "",
            "rubric": mine.rubric,
            "comment": mine.comment,
            "others": [_summary(mark, given) for mark in given if mark.marker != self._marker],
            "conflict": in_conflict(given),
            "overrulers": self._overrulers(given),
        }
        if question.written:
            return view | {"html": paper.as_html(), "group": "", "alike": 0, "verdict": ""}
        group = [other for other in self._papers if other.group == paper.group]
        alike = self._group_to_update(paper, mine, marks) if paper.verdict.mistake else []
        return view | {
            "group": f"{group.index(paper) + 1} of {len(group)} in the group “{paper.group_title}”",
            "alike": len(alike),
            "verdict": display.as_text(paper.verdict, question.points, final=True),
        }

    def _places_to_mark(self) -> list[int]:
        marks = self._marks()
        return [at for at, p in enumerate(self._papers) if not _is_done(marks_of(p.ids, marks))]

    def _group_to_update(self, paper: Paper, mine: Mark, marks: Marks) -> list[Paper]:
        """Return the others in its group that have no points, or this marker's older group mark."""

        def may_replace(mark: Mark) -> bool:
            is_my_group_mark = mark.marker == mine.marker and mark.group_comment is not None
            differs = (mark.share, mark.group_comment) != (mine.share, mine.comment)
            return mark.points is None or (is_my_group_mark and differs)

        group = [other for other in self._papers if other.group == paper.group and other != paper]
        return [other for other in group if all(map(may_replace, marks_of(other.ids, marks)))]

    def _overrulers(self, given: list[Mark]) -> list[str]:
        """Return the names of the markers who have overruled this one."""
        in_force = marks_in_force(given)
        overruled = {m.signature for m in given if m.marker == self._marker and m not in in_force}
        return [mark.marker for mark in given if overruled.intersection(mark.overrules)]

    def _read_questions(self) -> None:
        self._version = version_of_questions(self._out)
        self._questions = {question.id: question for question in read_questions(self._out)}

    def _marks(self) -> Marks:
        return self._files.by_answer(self._questions.values())

    def _typed_points(self, mark: Mark) -> float | None:
        """Return a mark's typed points before penalties, or None if its lines gave the points."""
        if mark.points is None:
            return None
        question, penalty = self._question, self._question.penalty_for(mark.rubric)
        if mark.typed is not None and _is_close(question.clamp(mark.typed - penalty), mark.points):
            return mark.typed
        is_by_lines = mark.rubric and _is_close(question.points_for(mark.rubric), mark.points)
        return None if is_by_lines else mark.points + penalty

    def _give(self, mine: Mark, text: str) -> None:
        question, points = self._question, read_number(text)
        if text.strip() and (points is None or points > round(mine.of, 2)):
            most = display.number(mine.of)
            raise CourseError(f"{text!r} was not saved. Give a number from 0 to {most}.")
        lines = mine.rubric if points else ()
        merits = tuple(line for line, worth in question.rubric.items() if worth > 0)
        if points and math.isclose(points, question.points_for(merits), abs_tol=0.005):
            lines = merits
        self._save(mine, points, lines, points and points + question.penalty_for(lines))

    def _save(
        self, mine: Mark, points: float | None, lines: tuple[str, ...], typed: float | None = None
    ) -> None:
        line_points = self._question.points_for(lines) if lines else None
        changed = replace(mine, points=points, rubric=lines, line_points=line_points, typed=typed)
        self._files.save([replace(changed, overrules=(), group_comment=None)])

    def _paper(self, answer: str) -> Paper:
        for paper in self._papers:
            if paper.id == answer:
                return paper
        raise CourseError("That was not saved, because the question or the answer had changed.")

    def _my_mark(self, answer: str, needs_name: bool = True) -> Mark:
        """Return this marker's mark, on today's scale and rubric, or else an empty one."""
        marker = self._files.marker(self._marker) if needs_name else self._marker
        question, paper = self._question, self._paper(answer)
        given = marks_of(paper.ids, self._marks())
        for mark in given:
            if mark.marker == marker:
                points = None if mark.points is None else mark.share * question.points
                line_points = question.points_for(mark.rubric) if mark.rubric else None
                typed = mark.typed and mark.typed * question.points / (mark.of or 1)
                scaled = replace(mark, of=question.points, points=points, typed=typed)
                return replace(scaled, line_points=line_points)
        stored_id = given[0].answer if given else paper.id
        return Mark(marker, paper.student, question.id, stored_id, question.points)

    def _my_mark_with_points(self, answer: str) -> Mark:
        if (mine := self._my_mark(answer)).points is None:
            raise CourseError("Give this answer its points first.")
        return mine


def _with_group_comment(mark: Mark, new: str) -> str:
    """Return a mark's comment with the group's part updated, and its own part kept."""
    old = mark.group_comment or ""
    if mark.comment.replace(old, "", 1).strip() in new:
        return new
    return (mark.comment.replace(old, new, 1) if old else f"{new} {mark.comment}").strip()


def _is_close(a: float, b: float) -> bool:
    return math.isclose(a, b, abs_tol=0.011)  # the files keep two decimals


def _summary(mark: Mark, given: list[Mark]) -> str:
    text = f"{mark.marker} commented"
    if mark.points is not None:
        text = f"{mark.marker} gave {display.number(mark.share * mark.of)}"
    if mark not in marks_in_force(given):
        text += " (overruled)"
    return f"{text}: {mark.comment}" if mark.comment else text


def _is_done(marks: list[Mark]) -> bool:
    return any(mark.points is not None for mark in marks) and not in_conflict(marks)
