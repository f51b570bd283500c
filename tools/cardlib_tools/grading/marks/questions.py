"""What grading leaves in its folder, so that a marker needs no copy of the course."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardlib_tools.courses.catalog import Catalog, flat
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.hidden import marking_notes, rubric
from cardlib_tools.courses.notebook import Notebook, Unreadable, read_notebook
from cardlib_tools.files import CourseError, write
from cardlib_tools.rewriting.solutions import one_cell_notebook

NOTEBOOK = "marking.ipynb"
_FILE = ".results/questions.json"


@dataclass(frozen=True)
class Question:
    id: str
    notebook: str
    points: float
    written: bool
    text: str
    rubric: dict[str, float]
    notes: str
    # Each line's share of the points when release 1.1 last graded, whose marks do not say.
    first_shares: dict[str, float] = field(default_factory=dict)

    def points_for(self, lines: Iterable[str]) -> float:
        return min(max(sum(self.rubric.get(line, 0) for line in lines), 0), self.points)

    def first_share(self, lines: Iterable[str]) -> float:
        if not self.first_shares:
            return self.points_for(lines) / self.points
        return min(max(sum(self.first_shares.get(line, 0) for line in lines), 0), 1)


def questions_of(course: Course, work: Catalog, weighted: Catalog) -> list[Question]:
    """Written ones come first. A rubric is scaled with its exercise."""
    questions, notebooks = [], {name: _handed_out(course, name) for name in work}
    for e, worth in zip(flat(work), (e.points for e in flat(weighted)), strict=True):
        lines = {
            " ".join(line.split()): p * worth / e.points for line, p in rubric(course, e).items()
        }
        text = "\n\n".join(cell.source for cell in notebooks[e.notebook].question(e))
        notes = marking_notes(course, e)
        questions.append(Question(e.id, e.notebook, worth, e.written, text, lines, notes))
    return sorted(questions, key=lambda question: not question.written)


def write_questions(out: Path, questions: list[Question]) -> None:
    write(out / _FILE, json.dumps([_to_json(question) for question in questions]))
    if not (out / NOTEBOOK).exists():
        source = "from cardlib.course import mark\n\nmark()  # Shift+Enter opens the panel"
        write(out / NOTEBOOK, one_cell_notebook("code", source))


def read_questions(out: Path) -> list[Question]:
    try:
        return list(map(_from_json, json.loads((out / _FILE).read_bytes())))
    except (OSError, ValueError, TypeError, KeyError):
        raise CourseError(
            f"{out.resolve()} holds nothing to mark. Run cardlib grade with that folder as --out."
        ) from None


def version_of_questions(out: Path) -> tuple[int, int]:
    """It changes with each run of `grade`, which writes the file anew."""
    try:
        stat = (out / _FILE).stat()
    except OSError:
        return 0, 0
    return stat.st_mtime_ns, stat.st_ino


def with_first_shares(questions: list[Question], out: Path) -> list[Question]:
    """With what the folder knows of each one's first rubric."""
    try:
        shares = {question.id: question.first_shares for question in read_questions(out)}
    except CourseError:
        return questions
    return [replace(q, first_shares=shares.get(q.id, {})) for q in questions]


def _to_json(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "notebook": question.notebook,
        "points": question.points,
        "written": question.written,
        "text": question.text,
        "rubric": question.rubric,
        "notes": question.notes,
        "first_shares": question.first_shares,
    }


def _from_json(data: dict[str, Any]) -> Question:
    shares = {line: points / (data["points"] or 1) for line, points in data["rubric"].items()}
    return Question(
        id=data["id"],
        notebook=data["notebook"],
        points=data["points"],
        written=data["written"],
        text=data["text"],
        rubric=data["rubric"],
        notes=data["notes"],
        first_shares=data.get("first_shares", shares),
    )


def _handed_out(course: Course, name: str) -> Notebook:
    try:
        return read_notebook((course.exercises / f"{name}.ipynb").read_bytes())
    except (OSError, Unreadable):
        return Notebook([], "", "")  # grading needs only the checks
