"""The list of a course's exercises, read from its check files without running them."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.model.personal import read_term

_FIRST_COLUMNS = ("student", "total", "possible", "status")  # of grades.csv; then come the ids
_DECLARING_FUNCTIONS = ("exercise", "written_answer")
_LITERALS = ("points", "name", "hidden", "rubric", "code")
STARTERS = "starters.json"  # beside the checks, because a student writes over the blank notebook


@dataclass(frozen=True)
class Exercise:
    id: str
    notebook: str  # such as '03_shuffling'
    points: float
    name: str  # what the answer is called in the notebook
    file: Path = Path()  # of its checks
    starters: tuple[str, ...] = ()  # for a repair, the answer cell as it is handed out
    given_lines: tuple[str, ...] = ()  # for a written answer, digests of the blank notebook
    written: bool = False  # for a person to mark
    code: bool = False  # a written answer is a code cell with its output, and not Markdown
    personal: bool = False
    term: str = ""  # the word that changes every personal question
    hidden: bool = False  # has hidden checks
    # The rest is known only to an instructor's tools.
    hidden_file: Path | None = None
    at_stake: float = 1  # the share of the points that depends on the hidden checks
    open_file: Path | None = None  # set while `file` is the hidden one
    student: str = ""  # judge this student's variant, whatever id the notebook has


Catalog = dict[str, list[Exercise]]  # by notebook


def read_catalog(course: Course, notebooks: Iterable[str] | None = None) -> Catalog:
    """Return the exercises of these notebooks, or of all. One with none is left out."""
    files = {notebook_of(path): path for path in sorted(course.checks.glob("test_*.py"))}
    wanted = set(files if notebooks is None else notebooks)
    catalog = {name: read_exercises(path) for name, path in files.items() if name in wanted}
    seen: dict[str, str] = {}
    # Where ids clash, an optional notebook that was not named is left out.
    for name in sorted(catalog, key=course.precedence):
        if clash := next((e.id for e in catalog[name] if e.id in seen), None):
            if notebooks is not None or not course.is_optional(name):
                raise CourseError(
                    f"The checks of {seen[clash]} and {name} both have an "
                    f"exercise {clash!r}. Give one of them another id."
                )
            catalog[name] = []
        seen |= {exercise.id: name for exercise in catalog[name]}
    return {name: exercises for name, exercises in catalog.items() if exercises}


def assigned(course: Course, chapters: str | None) -> Catalog:
    """Return the exercises that --chapters selects, or raise if there are none."""
    found = read_catalog(course, None if chapters is None else course.pick(chapters))
    catalog = {name: found[name] for name in found if chapters or not course.is_optional(name)}
    if found and not catalog:
        raise CourseError(f"Name what counts, as in --chapters {next(iter(found))}.")
    if not catalog:
        where = f"chapter {chapters} of " if chapters else ""
        raise CourseError(f"There are no exercises in {where}the course at {course.home}.")
    return catalog


def notebook_of(path: Path) -> str:
    """Return the name of the notebook that a file of the course belongs to."""
    is_check = path.suffix == ".py" and path.parent.parent.name != "notebooks"
    return path.stem.removeprefix("test_") if is_check else path.stem


def handed_out(course: Course, chapters: str | None) -> list[str]:
    """Return the notebooks to release. The default includes electives whose ids do not clash."""
    names = course.pick(chapters)
    if chapters is None:
        names += filter(course.is_elective, read_catalog(course))
    return sorted(names)


def flat(catalog: Catalog) -> list[Exercise]:
    return [exercise for exercises in catalog.values() for exercise in exercises]


def lines_key(id: str) -> str:
    """Return the key in starters.json of a written answer's `given_lines`. No id has a space."""
    return f"{id} lines"


def blank_key(id: str) -> str:
    """Return the key in starters.json of an answer cell that is handed out with no code."""
    return f"{id} blank"


def recorded_starters(checks: Path) -> dict[str, str]:
    try:
        return dict(json.loads((checks / STARTERS).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}  # `cardlib verify` writes it again


@lru_cache(maxsize=64)  # a file is asked about once for each of its exercises
def _declaring_calls(source: bytes) -> tuple[tuple[ast.Call, str], ...]:
    return tuple(
        (node, kind)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        if (kind := getattr(node.func, "id", getattr(node.func, "attr", "")))
        in _DECLARING_FUNCTIONS
    )


def declarations(path: Path, one_worth: bool = False) -> dict[str, dict[str, Any]]:
    """Return the options of a check file's `exercise` and `written_answer` calls, by id.

    With `one_worth`, two tests of an exercise may not give it different points.
    """
    try:
        calls = _declaring_calls(path.read_bytes())
    except SyntaxError as error:
        raise CourseError(f"{path}, line {error.lineno}: {error.msg}") from None
    found: dict[str, dict[str, Any]] = {}
    for call, kind in sorted(calls, key=lambda pair: pair[0].lineno):
        try:
            options = found.setdefault(ast.literal_eval(call.args[0]), {})
            keywords = {word.arg: word.value for word in call.keywords}
            literals = {
                key: ast.literal_eval(keywords[key]) for key in _LITERALS if key in keywords
            }
        except (ValueError, IndexError, TypeError):
            raise CourseError(
                f"{path}, line {call.lineno}: write the id, {', '.join(_LITERALS)} out in full, "
                'as in @exercise("cut", points=2).'
            ) from None
        both_have_points = "points" in options and "points" in literals
        if one_worth and both_have_points and options["points"] != literals["points"]:
            raise CourseError(
                f"{path}, line {call.lineno}: an earlier test of this exercise has "
                f"points={options['points']}. Its hidden tests share one points=. Give it once."
            )
        options |= literals
        if "deal" in keywords:
            options["personal"] = True
        if kind == "written_answer":
            options["written"] = True
    return found


def count_tests(path: Path | None) -> Counter[str]:
    """Count a check file's tests for each id."""
    calls = _declaring_calls(path.read_bytes()) if path else ()
    return Counter(ast.literal_eval(call.args[0]) for call, kind in calls if kind == "exercise")


def read_exercises(path: Path, graded: bool = True) -> list[Exercise]:
    """Return a check file's exercises. A chapter's tasks are not `graded`, and need no points."""
    found, starters = declarations(path), recorded_starters(path.parent)
    for id, options in found.items():
        if not isinstance(id, str) or not re.fullmatch(r"\w+", id) or id in _FIRST_COLUMNS:
            raise CourseError(
                f"{path}: {id!r} cannot be an id. Use letters, digits and _, "
                f"and none of {', '.join(_FIRST_COLUMNS)}."
            )
        if not graded:
            options["points"] = 0
        elif not isinstance(options.get("points"), int | float) or options["points"] <= 0:
            raise CourseError(f"{path}: the exercise {id!r} needs points=, a number above 0.")
        options.pop("rubric", None)
        options.setdefault("name", id)
        options["starters"] = (starters[id],) if id in starters else ()
        options["given_lines"] = tuple(starters.get(lines_key(id), "").split())
        options["term"] = read_term(path.parent) if options.get("personal") else ""
    return [Exercise(id, notebook_of(path), file=path, **options) for id, options in found.items()]
