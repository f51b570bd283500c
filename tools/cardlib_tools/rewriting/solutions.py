"""The files in exercises/solutions/, and putting an answer into a blank notebook.

Each answer is the text of an answer cell, under a heading:

    # %% cut right
    # %% cut wrong: words that its feedback must contain
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardlib_tools.courses.catalog import Exercise, flat, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.files import CourseError
from cardlib_tools.model.personal import STUDENT_ID

_HEADING = re.compile(r"(\w+) +(?:right|wrong: *(\S.*))")


@dataclass(frozen=True)
class Solution:
    exercise: str
    source: str
    feedback: str  # what a wrong answer must be told; empty for a right one
    line: int


def read_solutions(course: Course, notebook: str, private: bool = True) -> list[Solution]:
    path, hidden = (folder / f"{notebook}.py" for folder in (course.solutions, course.hidden))
    installed = Course.installed().solutions / path.name  # init copies no solutions
    if hidden.is_file() and not path.is_file() and not private:
        if notebook in course.sources:
            raise CourseError(f"{notebook} is a quiz, and its solutions are private. Leave it out.")
        raise CourseError(f"{hidden} is private. To hand it out, move it to {course.solutions}.")
    found = [p for p in ([path, hidden] if private else [path]) if p.is_file()]
    if not found and not installed.is_file():
        is_quiz = (course.hidden / f"test_{notebook}.py").exists() or course.is_optional(notebook)
        is_quiz |= any(
            e.hidden or e.personal or e.written for e in flat(read_catalog(course, [notebook]))
        )
        missing = course.home / (hidden if is_quiz and private else path).relative_to(course.root)
        raise CourseError(f"This course has no solutions for {notebook}: {missing} is missing.")
    return [solution for path in found or [installed] for solution in _read_file(path)]


def _read_file(path: Path) -> list[Solution]:
    before, *parts = re.split(r"(?m)^# %%", path.read_text(encoding="utf-8-sig"))
    solutions, line = [], before.count("\n") + 1
    for part in parts:
        heading, _, source = part.partition("\n")
        if not (match := _HEADING.fullmatch(heading.strip())):
            raise CourseError(
                f"{path}, line {line}: write '# %% ID right' or '# %% ID wrong: its feedback'."
            )
        solutions.append(Solution(match[1], source.strip("\n").rstrip(), match[2] or "", line))
        line += part.count("\n")
    return solutions


def right_answers(solutions: list[Solution], exercises: list[Exercise]) -> dict[Exercise, str]:
    """Return the first right answer to each exercise. A written one need not have any."""
    first = {s.exercise: s.source for s in reversed(solutions) if not s.feedback}
    for exercise in exercises:
        if exercise.id not in first and not exercise.written:
            raise CourseError(f"solutions/{exercise.notebook}.py lacks '# %% {exercise.id} right'.")
    return {exercise: first[exercise.id] for exercise in exercises if exercise.id in first}


def filled(blank: bytes, answers: Mapping[Exercise, str], student: str = "example") -> bytes:
    """Return the notebook with these answers in its answer cells, and this student id."""
    notebook, content = read_notebook(blank), json.loads(blank)
    for exercise, source in answers.items():
        cells = [cell for cell in notebook.answer_cells(exercise) if cell.tagged]
        if len(cells) != 1:
            raise CourseError(
                f"{exercise.notebook}.ipynb needs one cell with the tag 'answer' that defines "
                f"{exercise.name}, but it has {len(cells)}."
            )
        content["cells"][cells[0].number - 1]["source"] = source.splitlines(keepends=True)
    return as_file(with_id(content, student))


def with_id(content: dict[str, Any], student: str) -> dict[str, Any]:
    for cell in content["cells"]:
        old = "".join(cell["source"])
        new = re.sub(rf"(?m)^({STUDENT_ID} *= *)[^#\n]*[^#\s]", rf'\1"{student}"', old)
        cell["source"] = cell["source"] if new == old else new.splitlines(keepends=True)
    return content


def new_cell(kind: str, source: str, *tags: str) -> dict[str, Any]:
    metadata = {"tags": list(tags)} if tags else {}
    cell = {"cell_type": kind, "metadata": metadata, "source": source.splitlines(keepends=True)}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell


def new_notebook(cells: list[dict[str, Any]], **metadata: object) -> dict[str, Any]:
    # Without a kernel's name, JupyterLab covers the notebook with a dialog.
    metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}


def one_cell_notebook(kind: str, source: str) -> bytes:
    return as_file(new_notebook([new_cell(kind, source)]))


def as_file(content: object) -> bytes:
    """Serialise a notebook as Jupyter saves it."""
    return (json.dumps(content, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()
