"""Reads and writes OUT/marks/. Each marker has a CSV, so no two people write to one file."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cardlib_tools.display import number
from cardlib_tools.files import CourseError, write
from cardlib_tools.grading.marks.questions import Question
from cardlib_tools.grading.tables import as_csv, heading, read_number, read_table

_COLUMNS = ("student", "exercise", "points", "of", "rubric", "comment", "overrules", "answer")
_NEWER_COLUMNS = ("lines", "group", "shared", "typed")  # older files lack some or all
_SIGNATURE = re.compile(r"(.+) gave ([\d.]+)")


class Signature(NamedTuple):
    """A marker and the points that they gave. `str` formats it for the column `overrules`."""

    marker: str
    points: float

    def __str__(self) -> str:
        return f"{self.marker} gave {number(self.points)}"


@dataclass(frozen=True)
class Mark:
    """One marker's points and comment for one answer."""

    marker: str
    student: str  # only for people who read the file; marks are looked up by `answer`
    exercise: str
    answer: str
    of: float  # the exercise's points when it was marked, so that a new weight scales the mark
    points: float | None = None
    rubric: tuple[str, ...] = ()
    comment: str = ""
    overrules: tuple[Signature, ...] = ()
    line_points: float | None = None  # the total of its rubric lines when it was marked
    typed: float | None = None  # the points that the marker typed, before penalty lines
    group_comment: str | None = None  # the group's comment, if the points are the group's
    rubric_share: float | None = None  # the fraction that its lines give today; never stored

    @property
    def share(self) -> float:
        """The fraction of the exercise's points that this mark gives."""
        if self.rubric_share is not None:
            return self.rubric_share
        return (self.points or 0) / (self.of or 1)

    @property
    def signature(self) -> Signature:
        return Signature(self.marker, round(self.points or 0, 2))

    def with_current_rubric(self, question: Question) -> "Mark":
        """Return the mark rescored by today's rubric, unless its points were typed."""
        if not self.rubric or self.points is None or not question.points:
            return self
        old_total = self.line_points
        if old_total is None:
            old_total = question.first_share(self.rubric) * self.of
        is_by_lines = math.isclose(self.points, old_total, abs_tol=0.011)
        if not is_by_lines or any(line not in question.rubric for line in self.rubric):
            return self
        return replace(self, rubric_share=question.points_for(self.rubric) / question.points)


Marks = Mapping[str, list[Mark]]  # by answer


def marks_of(answer_ids: Iterable[str], marks: Marks) -> list[Mark]:
    """Return the marks under the first of these ids that has any."""
    return next((marks[id] for id in answer_ids if id in marks), [])


def marks_in_force(marks: list[Mark]) -> list[Mark]:
    """Return an answer's marks that are not overruled, or all if that would leave no points."""
    overruled = {signature for mark in marks for signature in mark.overrules}
    left = [mark for mark in marks if mark.signature not in overruled or mark.points is None]
    return left if any(mark.points is not None for mark in left) else marks


def in_conflict(marks: list[Mark]) -> bool:
    """Return whether the marks in force give different points."""
    return len({round(m.share, 4) for m in marks_in_force(marks) if m.points is not None}) > 1


class MarkFiles:
    def __init__(self, out: Path, encoding: str | None = None) -> None:
        self.folder, self._encoding = out / "marks", encoding

    def by_answer(self, questions: Iterable[Question]) -> dict[str, list[Mark]]:
        by_id = {question.id: question for question in questions}
        found: dict[str, list[Mark]] = {}
        for path in self._paths():
            for mark in self._read(path).values():
                if mark.exercise in by_id:
                    mark = mark.with_current_rubric(by_id[mark.exercise])
                found.setdefault(mark.answer, []).append(mark)
        return found

    def marker(self, typed: str) -> str:
        """Check a name, and return it as its file spells it: Ann.csv may be the same as ann.csv."""
        if not re.fullmatch(r"\w[\w .'’-]{0,39}", name := " ".join(typed.split())):
            raise CourseError("Type your name first: up to 40 letters, digits, spaces and . ' -")
        return next((p.stem for p in self._paths() if p.stem.casefold() == name.casefold()), name)

    def save(self, marks: list[Mark]) -> None:
        """Write one marker's marks, replacing their earlier marks for the same answers."""
        path = self.folder / f"{marks[0].marker}.csv"
        earlier = self._read(path) if path.exists() else {}
        merged = (earlier | {mark.answer: mark for mark in marks}).values()
        rows = [_as_row(mark) for mark in merged if mark.points is not None or mark.comment]
        write(path, as_csv([_COLUMNS + _NEWER_COLUMNS, *rows]))

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob("[!.~]*.csv"))  # not an editor's lock files

    def _read(self, path: Path) -> dict[str, Mark]:
        return _parse(path, path.read_bytes(), self._encoding)


def _as_row(mark: Mark) -> list[str]:
    return [
        mark.student,
        mark.exercise,
        "" if mark.points is None else number(mark.points),
        number(mark.of),
        " | ".join(line.replace("|", r"\|") for line in mark.rubric),
        mark.comment,
        " | ".join(map(str, mark.overrules)),
        mark.answer,
        "" if mark.line_points is None else number(mark.line_points),
        "" if mark.group_comment is None else "yes",
        mark.group_comment or "",
        "" if mark.typed is None else number(mark.typed),
    ]


@lru_cache(maxsize=16)  # each key in the panel asks for every marker's file
def _parse(path: Path, _content: bytes, encoding: str | None) -> dict[str, Mark]:
    table = read_table(path, lambda cells: set(_COLUMNS) <= set(map(heading, cells)), encoding)
    headings = [text for text in map(heading, table.headings) if text not in ("", *_NEWER_COLUMNS)]
    if sorted(headings) != sorted(_COLUMNS):
        raise CourseError(
            f"{path} is not a marker's file. Its headings must be {','.join(_COLUMNS)}. "
            "Marks of your own making go into overrides.csv."
        )
    table.refuse_surplus_cells()
    marks: dict[str, Mark] = {}
    columns = {name: table.column(name) for name in _COLUMNS + _NEWER_COLUMNS}
    for row in table.rows:
        cell = {name: row.get(column) for name, column in columns.items()}
        points, of = read_number(cell["points"]), read_number(cell["of"])
        where = f"{path}, line {row.line}"
        if of is None or (cell["points"] and (points is None or points > of)):
            raise CourseError(
                f"{where}: {cell['points']!r} of {cell['of']!r} is not a possible mark."
            )
        if not cell["answer"] or cell["answer"] in marks:
            raise CourseError(f"{where}: each line needs an answer of its own, from the panel.")
        signatures = filter(None, map(_SIGNATURE.fullmatch, _split_cell(cell["overrules"])))
        # `shared` is the group's comment. In release 1.2 that was always the whole comment.
        group_comment = cell["comment" if columns["shared"] is None else "shared"]
        marks[cell["answer"]] = Mark(
            marker=path.stem,
            student=cell["student"],
            exercise=cell["exercise"],
            answer=cell["answer"],
            of=of,
            points=points,
            rubric=_split_cell(cell["rubric"]),
            comment=cell["comment"],
            overrules=tuple(Signature(s[1], read_number(s[2]) or 0) for s in signatures),
            line_points=read_number(cell["lines"]),
            typed=read_number(cell["typed"]),
            group_comment=group_comment if cell["group"] else None,
        )
    return marks


def _split_cell(cell: str) -> tuple[str, ...]:
    """Split a cell at each |. One with a backslash before it is part of the text."""
    parts = (part.strip().replace(r"\|", "|") for part in re.split(r"(?<!\\)\|", cell))
    return tuple(filter(None, parts))
