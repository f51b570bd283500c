"""The hand-in cell: it grades the saved file, and comes to one conclusion about it."""

import ast
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path

from cardlib_tools import display
from cardlib_tools.courses.catalog import Exercise, flat, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import Notebook, Unreadable, read_notebook
from cardlib_tools.files import CourseError
from cardlib_tools.model.mistakes import MISPLACED, NO_ID
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import ERROR, NOT_STARTED, PASSED, UNMARKED, NotebookResult
from cardlib_tools.runner.conclude import dealt_otherwise
from cardlib_tools.runner.plan import Job, plan
from cardlib_tools.runner.steps import run_here
from cardlib_tools.student import history, live
from cardlib_tools.student.showing import box, courses, sent_with_the_cell, without_tracebacks

_SAVE = "Save the notebook (Ctrl+S, or ⌘S on a Mac) and run this cell again."
_RESTART = (
    "Save the notebook. Then choose Kernel, and Restart Kernel and Run All Cells. "
    "The check cells will show what your instructor will see."
)
_REDEAL = (
    "Choose Kernel, and Restart Kernel and Run All Cells. See that your answers fit the questions "
    "that are dealt. Then save, and run this cell again."
)
_NEXT_STEPS = {
    "send": "To hand in, send the file {where}, in the way that your instructor asks. "
    "To download it, choose File, then Download.",
    "save-then-send": "These results are for the file {where}. It lacks anything that you have "
    "typed since. To hand in, first save the notebook (Ctrl+S, or ⌘S on a Mac). Then send that "
    "file, in the way that your instructor asks.",
}


@dataclass(frozen=True)
class _Copy:
    path: Path
    notebook: Notebook
    saved_at: float

    @property
    def name(self) -> str:
        """With its folder, because the chapter has the same name."""
        return f"`{self.path.parent.name}/{self.path.name}`"

    def is_at(self, editor_path: str | None) -> bool:
        """Is this the file at that path, which starts at the editor's own root folder?"""
        return bool(editor_path) and self.path.as_posix().endswith(f"/{editor_path}")

    def holds(self, run: history.Run) -> bool:
        return _code(run.source) in {_code(cell.source) for cell in self.notebook.cells}


def hand_in(name: str, namespace: Namespace, folder: Path) -> None:
    with without_tracebacks("This notebook cannot be graded"):
        if not isinstance(name, str):
            raise CourseError(
                'hand_in needs the name of a notebook in quotes: `hand_in("06_odds")`.'
            )
        exercises = _exercises(name, courses(folder))
        # Our extension saves first, and sends the path, or "" if that failed.
        if (just_saved := sent_with_the_cell("cardlib_saved")) == "":
            title = "Do not hand in yet: your work is not saved"
            return box(ERROR, title, [_SAVE], {"cardlib_next_step": "save"})
        copies = _copies(name, exercises, namespace, folder)
        saved, *others = sorted(copies, key=lambda copy: not copy.is_at(just_saved))
        result = _run_afresh(job := plan(saved.notebook, exercises))
        if any(e.personal and not result.verdicts[e.id].student for e in exercises):
            return box(ERROR, "Do not hand in yet: the saved file has no id", [NO_ID.text, _SAVE])
        if stale := dealt_otherwise(job, result):
            told = f"The file does not show what your id is dealt for `{'`, `'.join(stale)}`."
            return box(ERROR, "Do not hand in yet: look at your own questions", [told, _REDEAL])
        if worse := [text for e in exercises if (text := _worse_when_saved(e, result))]:
            title = "Do not hand in yet: the saved file does worse than your checks did"
            return box(ERROR, title, [*worse, _RESTART])
        earned = sum(result.verdicts[e.id].credit * e.points for e in exercises)
        possible = sum(exercise.points for exercise in exercises)
        lines = ["\n".join(display.heading(result.verdicts[e.id], e.points) for e in exercises)]
        lines += [*_still_to_come(exercises, result), *result.notes]
        step = "send" if saved.is_at(just_saved) else "save-then-send"
        lines.append(_NEXT_STEPS[step].format(where=f"{saved.name}, saved {_ago(saved.saved_at)}"))
        lines += [f"{other.name} is another copy, and was not graded." for other in others]
        title = f"The saved file earns {display.score(earned, possible)}"
        if any(exercise.hidden or exercise.written for exercise in exercises):
            title += ", provisionally"
        done = all(
            verdict.status in (PASSED, UNMARKED) and verdict.mistake != MISPLACED
            for verdict in result.verdicts.values()
        )
        status = PASSED if done and step == "send" else NOT_STARTED
        return box(status, title, lines, {"cardlib_next_step": step})


def _still_to_come(exercises: list[Exercise], result: NotebookResult) -> list[str]:
    lines = []
    if hidden := [exercise.id for exercise in exercises if exercise.hidden]:
        lines.append(f"Hidden checks at grading can lower the points of `{'`, `'.join(hidden)}`.")
    lines += [f"`{e.id}`: {result.verdicts[e.id].message}" for e in exercises if e.written]
    if ids := sorted({verdict.student for verdict in result.verdicts.values()} - {""}):
        lines.append(f"Your questions are those of the id `{'` and `'.join(ids)}`. Is that yours?")
    return lines


def _run_afresh(job: Job) -> NotebookResult:
    job.diagnosing = False  # the check cells have done that
    try:
        from cardlib_tools.runner.supervisor import Supervisor
    except ImportError:  # a browser has no psutil, and no processes for it to watch
        return run_here(job)
    return Supervisor().run([job])[0]


def _worse_when_saved(exercise: Exercise, result: NotebookResult) -> str:
    before, verdict = live.latest.get(exercise.id), result.verdicts[exercise.id]
    if not before or before.credit <= verdict.credit:
        return ""
    told = (
        f"`{exercise.name}` did better at its check cell. It has changed since, or something "
        "that it needs is unsaved, deleted, or further down the notebook."
    )
    return "\n".join([told, *display.details(verdict)])


def _code(source: str) -> str:
    """What a cell does, without its comments and spacing."""
    try:
        return ast.dump(ast.parse(source))
    except (SyntaxError, ValueError):
        return re.sub(r"(?m)\s*(#.*)?$", "", source).strip("\n")


def _ago(moment: float) -> str:
    """Not the time of day, because a server's clock may be in another time zone."""
    minutes = int(time.time() - moment) // 60
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if (count := minutes // length) > 0:
            return f"{display.counted(count, unit)} ago"
    return "just now"


def _copies(
    name: str, exercises: list[Exercise], namespace: Namespace, folder: Path
) -> list[_Copy]:
    """The saved copies of this notebook. The first is the one that is open.

    The editor tells its name only when the kernel starts, so what was run here counts for more.
    """
    told = [namespace.get(key) for key in ("__vsc_ipynb_file__", "__session__")]
    named = {Path(str(path)).name for path in [*told, os.environ.get("JPY_SESSION_NAME")] if path}
    found = []
    for path in sorted([*folder.glob("*.ipynb"), *folder.glob("exercises/*.ipynb")]):
        try:
            notebook = read_notebook(path.read_bytes())
        except Unreadable as error:
            if path.name in (named or {f"{name}.ipynb"}):
                raise CourseError(f"`{path.name}` cannot be read ({error}). {_SAVE}") from None
            continue
        if notebook.which({name: exercises}):
            found.append(_Copy(path, notebook, path.stat().st_mtime))
    if not found:
        raise CourseError(f"There is no saved copy of this notebook in {folder}. {_SAVE}")

    def evidence(copy: _Copy) -> tuple[int, bool, float]:
        was_used = any(cell.was_run for cell in copy.notebook.cells)
        held = sum(map(copy.holds, history.latest())) if len(found) > 1 else 0
        return held, was_used and copy.path.name in named, copy.saved_at if was_used else 0

    return sorted(found, key=lambda copy: (evidence(copy), copy.path.name in named), reverse=True)


def _exercises(name: str, places: list[Course]) -> list[Exercise]:
    for course in places:
        if exercises := flat(read_catalog(course, [name])):
            return exercises
    raise CourseError(f"This course has no exercise notebook called `{name}`.")
