"""Recovering the blank form of an exercise notebook that its author may have answered."""

import json
import re
from dataclasses import dataclass

from cardlib_tools.courses.catalog import Exercise, blank_key, recorded_starters
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import PROMPT, Cell, read_notebook
from cardlib_tools.files import sha256
from cardlib_tools.model.personal import STUDENT_ID
from cardlib_tools.rewriting.solutions import as_file, with_id
from cardlib_tools.updates.updating import Record

_NO_CODE = re.compile(r'(?s)#[^\n]*|""".*?"""|(?:def|class) [^\n]*?:\s|\w+ = |\.\.\.|\s')
_TYPED_ID = re.compile(rf"""(?m)^{STUDENT_ID} *= *(?!""|''|\.\.\.|None)\S""")


@dataclass(frozen=True)
class Blank:
    data: bytes
    cleared: list[str]  # the ids whose answer cells were put back, and perhaps STUDENT_ID
    unknown: list[str]  # those that may hold an answer, and have no known blank


def holds_code(source: str) -> bool:
    return bool(_NO_CODE.sub("", source))


def is_filled(cell: Cell) -> bool:
    return holds_code(cell.source) if cell.is_code else not PROMPT.fullmatch(cell.source)


def blank_notebook(course: Course, exercises: list[Exercise]) -> bytes:
    return find_blank(course, exercises).data


def find_blank(course: Course, exercises: list[Exercise], was_answered: bool = False) -> Blank:
    """Return the notebook with its answers cleared, if it has a typed id or a check's output, or
    if `was_answered`. Otherwise a changed answer cell is taken as a new starter, and stays.
    """
    data = (course.exercises / f"{exercises[0].notebook}.ipynb").read_bytes()
    notebook, content = read_notebook(data), json.loads(data)
    installed = _installed_blanks(course, exercises, data)
    recorded = recorded_starters(course.checks)
    has_id = any(cell.is_code and _TYPED_ID.search(cell.source) for cell in notebook.cells)
    shows_verdicts = any(cell.outputs for cell in notebook.cells if cell.checks)
    if not (was_answered or has_id or installed or shows_verdicts):
        return Blank(data, [], [])
    cleared, unknown = [], []
    for exercise in exercises:
        known = installed.get(exercise.id) or recorded.get(blank_key(exercise.id))
        known = known or recorded.get(exercise.id)
        cells = notebook.answer_cells(exercise)
        changed = [c for c in cells if c.source != known and (known or is_filled(c))]
        changed = [cell for cell in changed if cell.tagged or is_filled(cell)]
        if changed and (not known or len(cells) > 1):
            unknown.append(exercise.id)
        elif changed and known:
            content["cells"][changed[0].number - 1]["source"] = known.splitlines(keepends=True)
            content["cells"][changed[0].number - 1].pop("attachments", None)
            cleared.append(exercise.id)
    for raw in content["cells"]:
        if "outputs" in raw:
            raw.update(outputs=[], execution_count=None)
    if has_id:
        cleared.append(STUDENT_ID)
    return Blank(as_file(with_id(content, "")), cleared, unknown)


def _installed_blanks(course: Course, exercises: list[Exercise], data: bytes) -> dict[str, str]:
    """Return the original answer cells by id, if this is an edited init copy of our notebook.

    A solutions file of its own shows that an author has taken the notebook over.
    """
    name = exercises[0].notebook
    path = f"exercises/{name}.ipynb"
    original = Course.installed().root / path
    edited = Record.read(course.root).files.get(path) not in (None, sha256(data))
    if not edited or course.has_own_solutions(name) or not original.is_file():
        return {}
    ours = read_notebook(original.read_bytes())
    return {e.id: cell.source for e in exercises for cell in ours.answer_cells(e)}
