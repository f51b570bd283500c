"""`check()` and `deal_me()` in a quiz's source. They try the question that their cell is in."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardlib_tools.authoring.sources.building import built_from, read_strictly, sources, translated
from cardlib_tools.authoring.verify import review_question
from cardlib_tools.courses.catalog import Exercise, count_tests, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.hidden import with_hidden
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.files import CourseError
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import FAILED, PASSED
from cardlib_tools.rewriting.starters import with_starters
from cardlib_tools.student import history, live
from cardlib_tools.student.showing import box, without_tracebacks

_SAVE = "Save the notebook (Ctrl+S, or ⌘S on a Mac), and run this cell again."


def check(folder: Path) -> None:
    with without_tracebacks("This question cannot be checked"):
        with _current_question(folder) as (course, exercise, exercises):
            problems, feedback = review_question(course, exercise, exercises)
            opened, hidden = (
                count_tests(f)[exercise.id] for f in (exercise.file, exercise.hidden_file)
            )
        # No points are shown, since a kernel cannot see a heading that was edited and not saved.
        if problems:
            box(FAILED, f"✗ {exercise.id}: the answers and the checks disagree", problems)
        elif exercise.written:
            box(PASSED, f"✓ {exercise.id}: a person marks this answer", [])
        else:
            counts = f"{opened} open, {hidden} hidden"
            box(PASSED, f"✓ {exercise.id}: the solution passes its tests ({counts})", feedback)


def deal_me(namespace: Namespace, folder: Path) -> object:
    with without_tracebacks("This cannot be dealt"), _current_question(folder) as (_, exercise, _):
        return live.show_deal(exercise, namespace)
    return None


@contextmanager
def _current_question(folder: Path) -> Iterator[tuple[Course, Exercise, list[Exercise]]]:
    course = Course.around(folder)
    path = _open_source(course)
    data, number = _as_it_was_run(path)
    read_strictly(path, data)
    translation = translated(course, path, data)
    if number not in translation.ids:
        raise CourseError(
            f"This cell is under no question. Start one with a heading and points. {_SAVE}"
        )
    with built_from(course, {path.stem: translation}, {}) as copy:
        catalog = with_starters(copy, read_catalog(copy, [path.stem]))
        (exercises,) = with_hidden(copy, catalog).values()
        (exercise,) = (each for each in exercises if each.id == translation.ids[number])
        yield copy, exercise, exercises


def _open_source(course: Course) -> Path:
    """The one that holds the most of what this kernel has run."""

    def evidence(path: Path) -> tuple[int, float]:
        cells = read_notebook(path.read_bytes()).cells
        held = {cell.source.strip() for cell in cells} | {cell.id for cell in cells}
        runs = history.latest()
        count = sum(run.source.strip() in held for run in runs)
        return count + sum(run.cell_id in held for run in runs), path.stat().st_mtime

    if not (paths := sources(course).values()):
        raise CourseError(f"There is no quiz in {course.hidden}. {_SAVE}")
    return max(paths, key=evidence)


def _as_it_was_run(path: Path) -> tuple[bytes, int]:
    """The saved file with any edits that were run since, and the running cell's number."""
    data = path.read_bytes()
    cells, content = read_notebook(data).cells, json.loads(data)
    numbers = {cell.id: cell.number for cell in cells}
    for run in history.latest():
        if run.cell_id in numbers and run.time > path.stat().st_mtime:
            content["cells"][numbers[run.cell_id] - 1]["source"] = run.source
    for run in reversed(history.runs):
        if run.cell_id:
            if run.cell_id not in numbers:
                break
            return json.dumps(content).encode(), numbers[run.cell_id]
        # Not every editor says which cell it runs, and many cells say only `check()`.
        same = [cell.number for cell in cells if cell.source.strip() == run.source.strip()]
        if len(same) == 1:
            return data, same[0]
    raise CourseError(f"The saved file does not have this cell yet. {_SAVE}")
