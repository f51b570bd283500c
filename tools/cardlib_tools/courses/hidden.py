"""exercises/hidden/: the checks that run only at grading, with rubrics and marking notes."""

import ast
import re
from dataclasses import replace
from pathlib import Path

from cardlib_tools.courses.catalog import Catalog, Exercise, declarations, flat
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.updates.updating import RECORD


def hidden_folder(course: Course, notebook: str) -> Path:
    """Return the folder of hidden checks. A copy made by init uses ours for unedited checks."""
    name, ours = f"test_{notebook}.py", Course.installed()
    if (course.root / RECORD).exists() and not (course.hidden / name).exists():
        mine, original = course.checks / name, ours.checks / name
        if mine.is_file() and original.is_file() and mine.read_bytes() == original.read_bytes():
            return ours.hidden
    return course.hidden


def hidden_ids(course: Course, notebook: str) -> list[str]:
    path = course.hidden / f"test_{notebook}.py"
    found = declarations(path, one_worth=True) if path.is_file() else {}
    return [id for id, options in found.items() if not options.get("written")]


def with_hidden(course: Course, catalog: Catalog) -> Catalog:
    """Attach the hidden checks to their exercises. Raise if any would never run."""
    notebook_of = {exercise.id: exercise.notebook for exercise in flat(catalog)}
    for path in sorted(course.hidden.glob("test_*.py")):
        holds_checks = (course.checks / path.name).exists()
        holds_solutions = (course.checks / f"test_{path.name}").exists()
        if holds_checks and holds_solutions:
            raise CourseError(
                f"{path} may be the solutions of {path.stem} or the hidden checks of "
                f"{path.stem.removeprefix('test_')}. Give one of those notebooks another name."
            )
        if holds_checks or holds_solutions:
            continue
        if id := min(declarations(path).keys() & notebook_of, default=""):
            raise CourseError(f"{path} checks {id}, so name it test_{notebook_of[id]}.py.")
    return {name: _with_hidden(course, name, exercises) for name, exercises in catalog.items()}


def _with_hidden(course: Course, notebook: str, exercises: list[Exercise]) -> list[Exercise]:
    path = hidden_folder(course, notebook) / f"test_{notebook}.py"
    found = declarations(path, one_worth=True) if path.is_file() else {}
    if unknown := found.keys() - {exercise.id for exercise in exercises}:
        id = min(unknown)
        raise CourseError(f"{path} checks {id!r}, but {exercises[0].file} has no such exercise.")

    def with_hidden_file(exercise: Exercise) -> Exercise:
        options = found.get(exercise.id)
        if options is None and exercise.hidden:
            raise CourseError(
                f"{exercise.id} has hidden checks, but they are not in {path}. Use your own "
                "course, not a release of it. If it has none any more, remove its hidden=True."
            )
        if options is not None and options.get("written", False) != exercise.written:
            raise CourseError(f"{path}: {exercise.id} cannot be both written and checked by code.")
        if options is None or exercise.written:
            return exercise
        at_stake = options.get("points", exercise.points)
        if not isinstance(at_stake, int | float) or not 0 < at_stake <= exercise.points:
            raise CourseError(f"{path}: points= of {exercise.id} must be up to {exercise.points}.")
        return replace(exercise, hidden=True, hidden_file=path, at_stake=at_stake / exercise.points)

    return list(map(with_hidden_file, exercises))


def hidden_code(exercises: list[Exercise]) -> list[Path]:
    """Return the exercises' hidden test files and helper modules, without solutions or notes."""
    tests = {e.hidden_file: e.file.parent for e in exercises if e.hidden_file}
    helpers = {
        path
        for test, checks in tests.items()
        for path in test.parent.glob("*.py")
        if not path.name.startswith("test_") and not (checks / f"test_{path.name}").exists()
    }
    return sorted({*tests, *helpers})


def rubric(course: Course, exercise: Exercise) -> dict[str, float]:
    """Return a written answer's rubric as points by line. A hidden one overrides an open one."""
    private = hidden_folder(course, exercise.notebook) / exercise.file.name
    for path in filter(Path.is_file, (private, exercise.file)):
        if (lines := declarations(path).get(exercise.id, {}).get("rubric")) is None:
            continue
        if not isinstance(lines, dict) or not all(
            type(line) is str and type(points) in (int, float) for line, points in lines.items()
        ):
            raise CourseError(f'{path}: write the rubric of {exercise.id} as {{"A sentence.": 1}}.')
        return lines
    return {}


def marking_notes(course: Course, exercise: Exercise) -> str:
    """Return the part of hidden/NOTEBOOK.md under the heading '## ID'."""
    path = hidden_folder(course, exercise.notebook) / f"{exercise.notebook}.md"
    text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    part = re.search(rf"(?ms)^## +`?{exercise.id}`? *$(.*?)(?=^## |\Z)", text)
    return part[1].strip() if part else ""


def mistakes_in(check_file: Path) -> list[str]:
    """Return the literal sentences in a file's `mistakes` tables and calls of `fail`."""
    found: list[ast.expr | None] = []
    for node in ast.walk(ast.parse(check_file.read_bytes())):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.keyword(str(name), value):
                if name.lower().endswith(("mistake", "mistakes")):
                    found += value.keys if isinstance(value, ast.Dict) else [value]
            case ast.Call(ast.Name("fail"), [_, mistake]):
                found.append(mistake)
    sentences = [node.value for node in found if isinstance(node, ast.Constant)]
    return [sentence for sentence in dict.fromkeys(sentences) if sentence and type(sentence) is str]


def authors_sentences(hidden_file: Path) -> set[str]:
    """Return all that a hidden check may tell a student: its mistakes and tests' docstrings."""
    nodes = ast.walk(ast.parse(hidden_file.read_bytes()))
    tests = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.name.startswith("test")]
    docstrings = (" ".join((ast.get_docstring(test) or "").split()) for test in tests)
    return {*mistakes_in(hidden_file), *docstrings} - {""}
