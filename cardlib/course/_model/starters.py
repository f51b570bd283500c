"""The code that a repair starts from. It is read from the blank notebook."""

import json
import re
from dataclasses import replace

from cardlib.course._model.catalog import Catalog, Exercise, flat, recorded_starters
from cardlib.course._model.course import Course
from cardlib.course._model.notebook import Unreadable, read_notebook
from cardlib.course._model.solutions import blank_notebook

_NO_CODE = re.compile(r'(?s)#[^\n]*|""".*?"""|(?:def|class) [^\n]*?:\s|\w+ = |\.\.\.|\s')


def with_starters(course: Course, catalog: Catalog) -> Catalog:
    """For an instructor's course, where the exercise notebooks are as they are handed out."""
    given = _given_code(course, catalog)

    def amended(e: Exercise) -> Exercise:
        return replace(e, starters=(given[e.id], *e.starters)) if given.get(e.id) else e

    return {name: list(map(amended, exercises)) for name, exercises in catalog.items()}


def starters_file(course: Course, catalog: Catalog, only: bool = False) -> bytes:
    """What starters.json should hold, for the whole course or `only` for these exercises."""
    starters = ({} if only else recorded_starters(course.checks)) | _given_code(course, catalog)
    kept = {id: source for id, source in starters.items() if source}
    return (json.dumps(kept, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()


def _given_code(course: Course, catalog: Catalog) -> dict[str, str]:
    try:
        blanks = {n: read_notebook(blank_notebook(course, found)) for n, found in catalog.items()}
    except (OSError, Unreadable):
        return {}  # grading needs only the checks
    cells = {
        e.id: cell.source for e in flat(catalog) for cell in blanks[e.notebook].answer_cells(e)
    }
    return {id: source if _NO_CODE.sub("", source) else "" for id, source in cells.items()}
