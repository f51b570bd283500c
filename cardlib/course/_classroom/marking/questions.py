"""What grading leaves in its folder, so that a marker needs no copy of the course."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError, write
from cardlib.course._model.hidden import marking_notes, rubric
from cardlib.course._model.notebook import Notebook, Unreadable, read_notebook
from cardlib.course._model.solutions import one_cell_notebook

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
    write(out / _FILE, json.dumps([asdict(question) for question in questions]))
    if not (out / NOTEBOOK).exists():
        source = "from cardlib.course import mark\n\nmark()  # Shift+Enter opens the panel"
        cell: dict[str, object] = {
            "cell_type": "code",
            "source": source,
            "outputs": [],
            "execution_count": None,
        }
        write(out / NOTEBOOK, one_cell_notebook(cell))


def read_questions(out: Path) -> list[Question]:
    try:
        return [Question(**question) for question in json.loads((out / _FILE).read_bytes())]
    except (OSError, ValueError, TypeError):
        raise CourseError(
            f"{out.resolve()} holds nothing to mark. Run cardlib grade with that folder as --out."
        ) from None


def _handed_out(course: Course, name: str) -> Notebook:
    try:
        return read_notebook((course.exercises / f"{name}.ipynb").read_bytes())
    except (OSError, Unreadable):
        return Notebook([], "", "")  # grading needs only the checks
