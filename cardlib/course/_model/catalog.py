"""The list of a course's exercises, read from its check files without running them."""

import ast
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError

_FIRST_COLUMNS = ("student", "total", "possible", "status")  # of grades.csv; then come the ids
STARTERS = "starters.json"  # beside the checks, because a student writes over the blank notebook


@dataclass(frozen=True)
class Exercise:
    id: str
    notebook: str  # such as '03_shuffling'
    points: float
    name: str  # what the answer is called in the notebook
    file: Path = Path()  # of its checks
    starters: tuple[str, ...] = ()  # for a repair, the answer cell as it is handed out


Catalog = dict[str, list[Exercise]]  # by notebook


def read_catalog(course: Course, notebooks: Iterable[str] | None = None) -> Catalog:
    """The exercises of these notebooks, or of all. A notebook without any is left out."""
    files = {path.stem[5:]: path for path in sorted(course.checks.glob("test_*.py"))}
    wanted = set(files if notebooks is None else notebooks)
    catalog = {name: read_exercises(path) for name, path in files.items() if name in wanted}
    seen: dict[str, str] = {}
    for exercise in flat(catalog):
        if seen.setdefault(exercise.id, exercise.notebook) != exercise.notebook:
            raise CourseError(
                f"The checks of {seen[exercise.id]} and {exercise.notebook} both have an "
                f"exercise {exercise.id!r}. Give one of them another id."
            )
    return {name: exercises for name, exercises in catalog.items() if exercises}


def assigned(course: Course, chapters: str | None) -> Catalog:
    """The exercises that --chapters picks."""
    catalog = read_catalog(course, None if chapters is None else course.pick(chapters))
    if not catalog:
        where = f"chapter {chapters} of " if chapters else ""
        raise CourseError(f"There are no exercises in {where}the course at {course.root}.")
    return catalog


def flat(catalog: Catalog) -> list[Exercise]:
    return [exercise for exercises in catalog.values() for exercise in exercises]


def recorded_starters(checks: Path) -> dict[str, str]:
    try:
        return dict(json.loads((checks / STARTERS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}  # `cardlib verify` writes it again


def read_exercises(path: Path, graded: bool = True) -> list[Exercise]:
    """The small tasks inside a chapter are not `graded`, and need no points."""
    try:
        tree = ast.parse(path.read_bytes(), path.name)
    except SyntaxError as error:
        raise CourseError(f"{path}, line {error.lineno}: {error.msg}") from None
    calls = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", getattr(node.func, "attr", "")) == "exercise"
    ]
    found: dict[str, dict[str, Any]] = {}
    for call in sorted(calls, key=lambda call: call.lineno):
        try:
            id = ast.literal_eval(call.args[0])
            given = {
                word.arg: ast.literal_eval(word.value)
                for word in call.keywords
                if word.arg in ("points", "name")
            }
            found.setdefault(id, {"name": id}).update(given)
        except (ValueError, IndexError, TypeError):
            raise CourseError(
                f"{path}, line {call.lineno}: write the id, points and name out in full, "
                'as in @exercise("cut", points=2).'
            ) from None
    starters = recorded_starters(path.parent)
    for id, given in found.items():
        if not isinstance(id, str) or not re.fullmatch(r"\w+", id) or id in _FIRST_COLUMNS:
            raise CourseError(
                f"{path}: {id!r} cannot be an id. Use letters, digits and _, "
                f"and none of {', '.join(_FIRST_COLUMNS)}."
            )
        if not graded:
            given["points"] = 0
        elif not isinstance(given.get("points"), int | float) or given["points"] <= 0:
            raise CourseError(f"{path}: the exercise {id!r} needs points=, a number above 0.")
        given["starters"] = (starters[id],) if id in starters else ()
    notebook = path.stem.removeprefix("test_")
    return [Exercise(id, notebook, file=path, **given) for id, given in found.items()]
