"""The same class and the same checks, set up for nbgrader.

Each check cell becomes an nbgrader test cell. It calls the exercise's test functions directly,
so that nbgrader is not charged for a pytest session.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import cardlib.course  # noqa: F401  it tells the tools what they run
from cardlib_tools.courses.catalog import Catalog, Exercise, read_exercises
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.files import write

_CONFIG = """
c = get_config()
c.CourseDirectory.course_id = "cards"
c.ClearSolutions.enforce_metadata = False
"""


def command(step: str) -> list[str]:
    return [str(Path(sys.executable).with_name("nbgrader")), step, "course"]


def prepare(
    folder: Path, course: Course, work: Catalog, students: dict[str, dict[str, bytes]]
) -> None:
    """Everything that comes before grading, none of which is timed."""
    write(folder / "nbgrader_config.py", _CONFIG)
    for name, exercises in work.items():
        blank = (course.exercises / f"{name}.ipynb").read_bytes()
        write(folder / "source/course" / f"{name}.ipynb", _converted(blank, exercises))
        for student, notebooks in students.items():
            path = folder / "submitted" / student / "course" / f"{name}.ipynb"
            write(path, _converted(notebooks[name], exercises))
    subprocess.run(command("generate_assignment"), cwd=folder, check=True, capture_output=True)


def passed(folder: Path) -> set[tuple[str, str]]:
    query = """
        select student_id, base_cell.name from grade
        join base_cell on base_cell.id = grade.cell_id
        join submitted_notebook on submitted_notebook.id = grade.notebook_id
        join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id
        where auto_score > 0
    """
    with closing(sqlite3.connect(folder / "gradebook.db")) as database:
        return set(database.execute(query))


def _converted(data: bytes, exercises: list[Exercise]) -> str:
    content, by_id = json.loads(data), {exercise.id: exercise for exercise in exercises}
    places = [str(Path(__file__).resolve().parent)]
    for cell, raw in zip(read_notebook(data).cells, content["cells"], strict=True):
        if cell.checks:
            e = by_id[cell.checks[0]]
            raw["source"] = (
                f"import sys; sys.path += {places}; import grading_peer\n"
                f"grading_peer.run_tests({str(e.file)!r}, {e.id!r}, globals())"
            )
            raw["metadata"]["nbgrader"] = {
                "grade": True,
                "grade_id": e.id,
                "points": e.points,
                "locked": True,
                "solution": False,
                "task": False,
                "schema_version": 3,
            }
        elif cell.is_code and cell.only_calls_us:
            raw["source"] = ""  # the hand-in cell, which cardlib does not run either
    return json.dumps(content)


def run_tests(file: str, id: str, namespace: dict[str, Any]) -> None:
    """Runs in nbgrader's kernel, with cardlib's limits, so an endless loop costs both the same."""
    from cardlib_tools.judge.judge import Judge

    exercise = next(e for e in read_exercises(Path(file)) if e.id == id)
    verdict = Judge(namespace, diagnosing=False).verdict(exercise)
    assert verdict.credit == 1, verdict.message
