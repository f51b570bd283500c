"""Stores the questions in the graded folder, so that a marker needs no copy of the course."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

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
    # Each line's fraction of the points under release 1.1, whose marks do not record it.
    first_shares: dict[str, float] = field(default_factory=dict)

    def points_for(self, lines: Iterable[str]) -> float:
        """Return the total of these rubric lines, from 0 to the question's points."""
        return self.clamp(sum(self.rubric.get(line, 0) for line in lines))

    def penalty_for(self, lines: Iterable[str]) -> float:
        """Return the points that the negative lines among these take off."""
        return -sum(min(self.rubric.get(line, 0), 0) for line in lines)

    def only_penalties(self, lines: Iterable[str]) -> bool:
        return all(self.rubric.get(line, 0) < 0 for line in lines)

    def clamp(self, points: float) -> float:
        return min(max(points, 0), self.points)

    def first_share(self, lines: Iterable[str]) -> float:
        """Return the fraction of the points that these lines gave under release 1.1."""
        if not self.first_shares:
            return self.points_for(lines) / self.points
        return min(max(sum(self.first_shares.get(line, 0) for line in lines), 0), 1)


def questions_of(course: Course, work: Catalog, weighted: Catalog) -> list[Question]:
    """Return the questions, written ones first, with each rubric scaled to its weighted points."""
    questions, notebooks = [], {name: _blank_notebook(course, name) for name in work}
    for e, worth in zip(flat(work), (e.points for e in flat(weighted)), strict=True):
        lines = {
            " ".join(line.split()): p * worth / e.points for line, p in rubric(course, e).items()
        }
        text = "\n\n".join(cell.source for cell in notebooks[e.notebook].question(e))
        notes = marking_notes(course, e)
        questions.append(Question(e.id, e.notebook, worth, e.written, text, lines, notes))
    return sorted(questions, key=lambda question: not question.written)


def write_questions(out: Path, questions: list[Question]) -> None:
    write(out / _FILE, json.dumps([asdict(question) for question in questions]))
    if not (out / NOTEBOOK).exists():
        source = "from cardlib.course import mark\n\nmark()  # Shift+Enter opens the panel"
        write(out / NOTEBOOK, one_cell_notebook("code", source))


def read_questions(out: Path) -> list[Question]:
    try:
        stored = json.loads((out / _FILE).read_bytes())
        for data in stored:
            shares = {line: p / (data["points"] or 1) for line, p in data["rubric"].items()}
            data.setdefault("first_shares", shares)  # release 1.1 did not store them
        return [Question(**data) for data in stored]
    except (OSError, ValueError, TypeError, KeyError):
        raise CourseError(
            f"{out.resolve()} holds nothing to mark. Run cardlib grade with that folder as --out."
        ) from None


def version_of_questions(out: Path) -> tuple[int, int]:
    """Return a value that changes each time `grade` writes the questions."""
    try:
        stat = (out / _FILE).stat()
    except OSError:
        return 0, 0
    return stat.st_mtime_ns, stat.st_ino


def with_first_shares(questions: list[Question], out: Path) -> list[Question]:
    """Return the questions with the `first_shares` that are stored in the folder."""
    try:
        shares = {question.id: question.first_shares for question in read_questions(out)}
    except CourseError:
        return questions
    return [replace(q, first_shares=shares.get(q.id, {})) for q in questions]


def _blank_notebook(course: Course, name: str) -> Notebook:
    try:
        return read_notebook((course.exercises / f"{name}.ipynb").read_bytes())
    except (OSError, Unreadable):
        return Notebook([], "", "")  # grading needs only the checks
