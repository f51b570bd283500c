"""The check cell and the deal cell, inside a student's running notebook."""

import ast
import inspect
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardlib_tools import display, host
from cardlib_tools.courses.catalog import Exercise, notebook_of, read_exercises
from cardlib_tools.courses.notebook import defined_in
from cardlib_tools.courses.output_records import check_record, deal_record, record_from
from cardlib_tools.diagnosis.errors import stop_reason
from cardlib_tools.files import CourseError
from cardlib_tools.judge.blank import without_id
from cardlib_tools.judge.judge import Judge
from cardlib_tools.model import personal
from cardlib_tools.model.mistakes import NO_ID
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Verdict
from cardlib_tools.student import history
from cardlib_tools.student.showing import (
    Shown,
    box,
    courses,
    sent_with_the_cell,
    show,
    without_tracebacks,
)

_UNSEEN = "This cell cannot see your answer. Save, and the last cell says whether the file has it."
_UNTIL_IT_PASSES = "When yours passes its check, run this cell again to use it."
latest: dict[str, Verdict] = {}  # what each check cell said when it last ran


def check(id: str | None, namespace: Namespace, folder: Path) -> None:
    with without_tracebacks("This cannot be checked"):
        exercise, names = find_exercise(id, folder, "check")
        if exercise.written:
            record = check_record(exercise, Verdict(exercise.id, UNMARKED))
            return box(UNMARKED, f"✎ {exercise.id}: a person marks this answer", [_UNSEEN], record)
        verdict = latest[exercise.id] = _verdict(exercise, Judge(namespace, names))
        record, points = check_record(exercise, verdict), exercise.points
        if verdict.status == NOT_STARTED and exercise.name not in namespace:
            # After a restart there is nothing to check, so the course panel keeps what it knew.
            record = record_from(sent_with_the_cell("cardlib_record"), exercise) or record
        shown = Shown(display.as_text(verdict, points), display.as_html(verdict, points))
        return show(shown, record)


def yours_or_ours(id: str, namespace: Namespace, folder: Path) -> object:
    with without_tracebacks("There is no version to use"):
        task, names = find_exercise(id, folder, "yours_or_ours")
        if task.points or folder.name == "exercises":
            raise CourseError("`yours_or_ours` works only in a chapter, for its own tasks.")
        judge = Judge(namespace, names, diagnosing=False)
        verdict = _verdict(task, judge)
        version = judge.version_to_use(task, verdict)
        if verdict.status == PASSED:
            box(PASSED, f"✓ {task.name}: using your version", [])
        else:
            box(NOT_STARTED, f"○ {task.name}: using our version", [_UNTIL_IT_PASSES])
        return version
    return None


def deal_me(id: str | None, namespace: Namespace, folder: Path) -> object:
    with without_tracebacks("This cannot be dealt"):
        exercise, _ = find_exercise(id, folder, "deal_me")
        return show_deal(exercise, namespace)
    return None


def show_deal(exercise: Exercise, namespace: Namespace) -> object:
    if not exercise.personal:
        raise CourseError(f"`{exercise.id}` is the same question for everybody.")
    judge = Judge(namespace)
    if not (student := judge.student(exercise)):
        box(NOT_STARTED, "Your question is not dealt yet", [NO_ID.text])
        return None
    print(f"Dealt to {student}")
    dealt = judge.dealt(exercise)
    record = deal_record(exercise, personal.receipt(exercise.term, exercise.id, student))
    show(host.current.as_source(dealt) if inspect.isfunction(dealt) else dealt, record)
    return dealt


def _verdict(exercise: Exercise, judge: Judge) -> Verdict:
    """An answer from before a cell broke is still in the kernel, but it is no longer the answer."""
    run, namespace = answer_run(exercise.name), judge.namespace
    if not run or not run.error:
        return judge.verdict(exercise)
    if exercise.personal and not judge.student(exercise):
        return without_id(exercise)
    reason = stop_reason(run.error, namespace)
    if not _got_past(exercise.name, run.source, run.error, namespace):
        return Verdict(exercise.id, FAILED, reason.describe("The answer cell"), reason.mistake)
    verdict = judge.verdict(exercise)
    return replace(verdict, note=reason.describe("The answer cell itself"))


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
        for path in sorted(paths, key=lambda path: course.precedence(notebook_of(path))):
            exercises = read_exercises(path, graded=path.parent == course.checks)
            for exercise in (exercise for exercise in exercises if exercise.id == id):
                return exercise, [other.name for other in exercises]
    course = courses(folder)[0]
    checks = course.turns if folder.name == "notebooks" else course.checks
    raise CourseError(f"There is no exercise called `{id}` in {checks}. Tell your instructor.")
