"""The check cell and the hand-in cell, inside a student's running notebook."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from cardlib.course._judge.judge import Judge
from cardlib.course._model import display
from cardlib.course._model.catalog import Exercise, flat, read_catalog, read_exercises
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError
from cardlib.course._model.notebook import Notebook, Unreadable, defined_in, read_notebook
from cardlib.course._model.values import Namespace
from cardlib.course._model.verdict import ERROR, NOT_STARTED, PASSED, Status, Verdict, Verdicts
from cardlib.course._runner.plan import Job, plan
from cardlib.course._runner.steps import run_here

_SAVE = "Save the notebook (Ctrl+S, or ⌘S on a Mac) and run this cell again."
_latest: dict[str, Verdict] = {}  # what each check cell said when it last ran


@dataclass(frozen=True, repr=False)
class _Shown:
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def check(id: str, namespace: Namespace) -> None:
    try:
        if not isinstance(id, str):
            raise CourseError('check needs the name of an exercise in quotes: `check("cut")`.')
        exercises = _beside(id)
    except CourseError as error:
        return _show(_box(ERROR, "This cannot be checked", [str(error)]))
    exercise = next(exercise for exercise in exercises if exercise.id == id)
    verdict = _latest[id] = Judge(namespace, [other.name for other in exercises]).verdict(exercise)
    points = exercise.points
    return _show(_Shown(display.as_text(verdict, points), display.as_html(verdict, points)))


def hand_in(name: str, namespace: Namespace) -> None:
    try:
        exercises = _find_notebook(name)
        path, notebook = _saved_file(name, exercises, namespace)
    except CourseError as error:
        return _show(_box(ERROR, "This notebook cannot be graded", [str(error)]))
    result = _run_afresh(plan(notebook, exercises))
    warnings = [text for e in exercises if (text := _difference(e, result, notebook, namespace))]
    earned = sum(result.verdicts[e.id].credit * e.points for e in exercises)
    possible = sum(exercise.points for exercise in exercises)
    lines = ["\n".join(display.heading(result.verdicts[e.id], e.points) for e in exercises)]
    lines += result.notes
    lines.append(
        f"To hand in, send the file `{path.name}` in the way that your instructor asks. "
        "To download it from JupyterLab, choose File, then Download."
    )
    title = f"The saved file earns {display.score(earned, possible)}"
    if warnings:
        _show(_box(ERROR, "Do not hand in yet: the saved file is different", [*warnings, _SAVE]))
    return _show(_box(PASSED if earned == possible else NOT_STARTED, title, lines))


def _run_afresh(job: Job) -> Verdicts:
    try:
        from cardlib.course._runner.supervisor import Supervisor
    except ImportError:  # a browser has no psutil, and no processes for it to watch
        return run_here(job)
    return Supervisor().run([job])[0]


def _difference(exercise: Exercise, result: Verdicts, saved: Notebook, namespace: Namespace) -> str:
    """How this answer in the saved file differs from the one in the kernel."""
    name, verdict = exercise.name, result.verdicts[exercise.id]
    history = [source for source in namespace.get("In", []) if name in defined_in(source)]
    is_saved = not history or any(_lines(history[-1]) <= _lines(c.source) for c in saved.cells)
    if not is_saved:
        return f"The `{name}` that you last ran is not the one in the saved file."
    live = _latest.get(exercise.id)
    if live and live.credit > verdict.credit:
        return (
            f"`{name}` did better at its check cell than it does in the saved file. Is something "
            "that it needs unsaved, deleted, or further down the notebook?\n"
            + "\n".join(display.details(verdict))
        )
    return ""


def _lines(source: str) -> set[str]:
    """The history holds magics in translation, so lines that were magics are left out."""
    return {line.strip() for line in source.splitlines() if "get_ipython()" not in line} - {""}


def _saved_file(
    name: str, exercises: list[Exercise], namespace: Namespace
) -> tuple[Path, Notebook]:
    """The file behind this kernel: the one that the editor names, or else the newest like it."""
    told = [namespace.get(key) for key in ("__vsc_ipynb_file__", "__session__")]
    told.append(os.environ.get("JPY_SESSION_NAME"))
    named = [Path(Path(str(path)).name) for path in told if path]
    nearby = [*Path().glob("*.ipynb"), *Path("exercises").glob("*.ipynb")]
    nearby.sort(key=lambda path: -path.stat().st_mtime)
    for path in filter(Path.is_file, [*named, *nearby]):
        try:
            notebook = read_notebook(path.read_bytes())
        except Unreadable as error:
            if path in named or path.stem == name:
                raise CourseError(f"`{path}` cannot be read ({error}). {_SAVE}") from None
            continue
        if notebook.which({name: exercises}):
            return path, notebook
    raise CourseError(f"There is no saved copy of this notebook in {Path.cwd()}. {_SAVE}")


def _courses() -> list[Course]:
    return [Course.around(Path.cwd()), Course.installed()]


def _beside(id: str) -> list[Exercise]:
    """The exercises in the file that has this one. Files that do not mention it are not parsed."""
    for path in (path for course in _courses() for path in sorted(course.checks.glob("test_*.py"))):
        exercises = read_exercises(path) if id.encode() in path.read_bytes() else []
        if any(exercise.id == id for exercise in exercises):
            return exercises
    raise CourseError(f"There is no exercise called `{id}` in {_courses()[0].checks}.")


def _find_notebook(name: str) -> list[Exercise]:
    for course in _courses():
        if exercises := flat(read_catalog(course, [name])):
            return exercises
    raise CourseError(f"This course has no exercise notebook called `{name}`.")


def _box(status: Status, title: str, lines: list[str]) -> _Shown:
    return _Shown("\n".join([title, *lines]), display.box(status, title, lines))


def _show(shown: _Shown) -> None:
    if "IPython" in sys.modules:
        sys.modules["IPython"].display.display(shown)
    else:
        print(shown)
