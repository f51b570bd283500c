"""A chapter's "Your turn" tasks: proving them, and handing them out unsolved."""

import json
import re
from dataclasses import replace

from cardlib_tools import display
from cardlib_tools.courses.catalog import (
    STARTERS,
    Exercise,
    declarations,
    notebook_of,
    read_exercises,
    recorded_starters,
)
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import Cell, Notebook, read_course_notebook
from cardlib_tools.files import CourseError, write
from cardlib_tools.model.verdict import PASSED, Verdict
from cardlib_tools.rewriting.blanks import holds_code
from cardlib_tools.rewriting.solutions import as_file
from cardlib_tools.runner.plan import Job
from cardlib_tools.runner.supervisor import Supervisor

STARTERS_PATH = f"notebooks/checks/{STARTERS}"
_FOLDED_CODE = re.compile(r"(?s)<details>.*?```(?:python|py)?\n(.*?)```")
_DOTS = re.compile(r"(?m)^[^#\n]*\.\.\.")


def tasks_of(course: Course, name: str) -> list[Exercise]:
    path = course.turns / f"{name}.py"
    return read_exercises(path, graded=False) if path.is_file() and course.has_chapter(name) else []


def put_starters_back(course: Course, names: list[str], files: dict[str, bytes]) -> list[str]:
    """Unsolve the tasks in these outgoing chapters, and return what there is to say."""
    known, starters, lines = _known_starters(course), {}, []
    for name in (name for name in names if has_tasks(course, name)):
        path, restored = f"notebooks/{name}.ipynb", []
        notebook, content = _read_chapter(course, name), json.loads(files[path])
        if problems := _unchecked(course, name, notebook):
            raise CourseError("\n  ".join([f"Nothing was written. In {path}:", *problems]))
        for task in tasks_of(course, name):
            for cell in notebook.answer_cells(task)[:1]:
                starter = starters[_key(task)] = _starter(cell, task, known)
                if starter != cell.source:
                    restored.append(task.id)
                    content["cells"][cell.number - 1]["source"] = starter.splitlines(keepends=True)
                    for ran in [cell, *(c for c in notebook.cells if task.id in c.checks)]:
                        content["cells"][ran.number - 1].update(outputs=[], execution_count=None)
        if restored:
            files[path] = as_file(content)
            lines.append(
                f"In the copy of {path} that goes out, these have their starters back: "
                f"{', '.join(restored)}. If yours are new starters, run: "
                f"cardlib verify --chapters {name}"
            )
    if starters:
        files[STARTERS_PATH] = as_file(starters)
    return lines


def _starter(cell: Cell, task: Exercise, known: dict[str, str]) -> str:
    if not holds_code(cell.source):
        return cell.source
    if _key(task) not in known and not _DOTS.search(cell.source):
        raise CourseError(
            f"Nothing was written. In notebooks/{task.notebook}.ipynb, cell {cell.number} may hold "
            f"your answer to {task.id}, and no starter is known. Leave it as students should get "
            f"it, and run: cardlib verify --chapters {task.notebook}"
        )
    return known.get(_key(task), cell.source)


def verify_tasks(course: Course, name: str) -> tuple[list[str], list[str]]:
    """Return what is wrong with a chapter's tasks, and what was done about their starters."""
    notebook, tasks = _read_chapter(course, name), tasks_of(course, name)
    checked = {id for cell in notebook.cells for id in cell.checks}
    problems = _unchecked(course, name, notebook) + [
        f"notebooks/checks/{name}.py tests {task.id}, but the chapter has no such task and check."
        for task in tasks
        if task.id not in checked or not notebook.answer_cells(task)
    ]
    if problems:
        return problems, []
    known, starters, notes = _known_starters(course), {}, []
    for task, (as_saved, solved) in _try(notebook, tasks).items():
        if solved and solved.status != PASSED:
            problems.append(f"The solution to {task.id} is told: {display.as_text(solved, 0)}")
        source, old = notebook.answer_cells(task)[0].source, known.get(_key(task), "")
        has_lost_its_dots = _DOTS.search(old) and not _DOTS.search(source)
        if as_saved.status == PASSED and not old:
            problems.append(f"{task.id} passes as it stands. Leave it as students should get it.")
        elif as_saved.status == PASSED or has_lost_its_dots:
            notes.append(f"{task.id} has been answered, so its earlier starter is what goes out.")
        elif source != old:
            starters[_key(task)] = source
    if starters and not problems:
        home = Course(course.home)
        write(home.root / STARTERS_PATH, as_file(recorded_starters(home.turns) | starters))
        ids = ", ".join(task.id for task in tasks if _key(task) in starters)
        notes.append(f"Recorded as starters, which students get as they stand now: {ids}.")
    return problems, notes


def has_tasks(course: Course, name: str) -> bool:
    if not course.has_chapter(name):
        return False
    cells = _read_chapter(course, name).cells
    return bool(tasks_of(course, name)) or any(c.checks or "your-turn" in c.tags for c in cells)


def _unchecked(course: Course, name: str, notebook: Notebook) -> list[str]:
    """The tasks that have no test, and so could not be told from their answers."""
    ids = {task.id for task in tasks_of(course, name)}
    code = [cell for cell in notebook.cells if cell.is_code]
    if any(id not in ids for cell in code for id in cell.checks):  # a check looks in every file
        files = [*course.checks.glob("test_*.py"), *course.turns.glob("*.py")]
        names = course.names()
        ids |= {id for path in files if notebook_of(path) in names for id in declarations(path)}
    problems = [
        f'Cell {cell.number} has check("{id}"), but notebooks/checks/{name}.py has no test of it.'
        for cell in code
        for id in cell.checks
        if id not in ids
    ]
    problems += [
        f'Cell {cell.number} is a "Your turn", but no check("…") follows it.'
        for cell, following in zip(code, [*code[1:], None], strict=True)
        if "your-turn" in cell.tags and not (following and following.checks)
    ]
    return problems


def _try(
    notebook: Notebook, tasks: list[Exercise]
) -> dict[Exercise, tuple[Verdict, Verdict | None]]:
    """Run the chapter. Judge each task as it is saved, and then its folded solution, if any."""
    steps: list[Cell | Exercise] = []
    as_saved: dict[Exercise, int] = {}  # the steps at which each task is judged
    solved: dict[Exercise, int] = {}
    for cell in (cell for cell in notebook.cells if cell.is_code):
        if len(as_saved) == len(tasks):
            break
        if not cell.only_calls_us:
            steps.append(cell)
        for task in (task for task in tasks if task.id in cell.checks and task not in as_saved):
            as_saved[task] = len(steps)
            steps.append(replace(task, points=1))  # a job does not judge one that has passed again
            if solution := _solution(notebook, cell):
                steps.append(replace(cell, source=solution))
                solved[task] = len(steps)
                steps.append(task)
    job = Job(notebook, tasks, steps, diagnosing=False)
    Supervisor().run([job])
    return {
        task: (job.verdicts[step], job.verdicts.get(solved[task]) if task in solved else None)
        for task, step in as_saved.items()
    }


def _solution(notebook: Notebook, check: Cell) -> str:
    """The code that is folded in the text just below a check cell."""
    below = next(iter(notebook.cells[check.number :]), None)
    if below and not below.is_code and (folded := _FOLDED_CODE.search(below.source)):
        return folded[1]
    return ""


def _key(task: Exercise) -> str:
    return f"{task.notebook} {task.id}"


def _known_starters(course: Course) -> dict[str, str]:
    """A folder that an earlier cardlib made has no record of ours, so the installed one serves."""
    return recorded_starters(Course.installed().turns) | recorded_starters(course.turns)


def _read_chapter(course: Course, name: str) -> Notebook:
    path = f"notebooks/{name}.ipynb"
    return read_course_notebook(path, (course.root / path).read_bytes())
