"""The check cell, inside a student's running notebook."""

import ast
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardlib.course._diagnosis.errors import trouble
from cardlib.course._judge.judge import Judge
from cardlib.course._model import display
from cardlib.course._model.catalog import Exercise, read_exercises
from cardlib.course._model.files import CourseError
from cardlib.course._model.notebook import defined_in
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import FAILED, UNMARKED, Verdict
from cardlib.course._student import history
from cardlib.course._student.showing import Shown, box, courses, show, without_tracebacks

_UNSEEN = "This cell cannot see your text. Save, and the last cell says whether the file has it."
latest: dict[str, Verdict] = {}  # what each check cell said when it last ran


def check(id: str, namespace: Namespace, folder: Path) -> None:
    with without_tracebacks("This cannot be checked"):
        exercise, names = find_exercise(id, folder, "check")
        if exercise.written:
            return box(UNMARKED, f"✎ {id}: a person marks this answer", [_UNSEEN])
        verdict = latest[id] = _verdict(exercise, namespace, names)
        points = exercise.points
        return show(Shown(display.as_text(verdict, points), display.as_html(verdict, points)))


def _verdict(exercise: Exercise, namespace: Namespace, names: list[str]) -> Verdict:
    """An answer from before a cell broke is still in the kernel, but it is no longer the answer."""
    run = answer_run(exercise.name)
    if not run or not run.error:
        return Judge(namespace, names).verdict(exercise)
    why = trouble(run.error, namespace)
    if not _got_past(exercise.name, run.source, run.error, namespace):
        return Verdict(exercise.id, FAILED, f"The answer cell {why.what}", why.mistake)
    verdict = Judge(namespace, names).verdict(exercise)
    return replace(verdict, note=f"The answer cell itself {why.what}")


def answer_run(name: str) -> history.Run | None:
    """The latest run of a cell that defines this name, or that did before it broke."""
    cells = {run.cell_id for run in history.runs if run.cell_id and name in defined_in(run.source)}
    for run in reversed(history.runs):
        if name in defined_in(run.source) or (run.error and run.cell_id in cells):
            return run
    return None


def _got_past(name: str, source: str, error: BaseException, namespace: Namespace) -> bool:
    """Had the cell given this name its value before it stopped?"""
    stops = [n for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is namespace]
    with suppress(SyntaxError, IndexError):
        finished = [part for part in ast.parse(source).body if (part.end_lineno or 0) < stops[0]]
        return any(name in defined_in(ast.unparse(part)) for part in finished)
    return False


def find_exercise(id: object, folder: Path, caller: str) -> tuple[Exercise, list[str]]:
    """The exercise, and the names of its notebook's answers."""
    if not isinstance(id, str):
        raise CourseError(f'{caller} needs the name of an exercise in quotes: `{caller}("cut")`.')
    for course in courses(folder):
        paths = [*sorted(course.checks.glob("test_*.py")), *sorted(course.turns.glob("*.py"))]
        paths = [path for path in paths if id.encode() in path.read_bytes()]
        for path in sorted(paths, key=lambda path: course.is_optional(path.stem[5:])):
            exercises = read_exercises(path, graded=path.parent == course.checks)
            for exercise in (exercise for exercise in exercises if exercise.id == id):
                return exercise, [other.name for other in exercises]
    raise CourseError(f"There is no exercise called `{id}` in {courses(folder)[0].checks}.")
