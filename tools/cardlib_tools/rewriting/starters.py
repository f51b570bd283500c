"""Reading from blank notebooks the starter code and the other lines that are handed out."""

from collections.abc import Mapping
from dataclasses import replace

from cardlib_tools.courses.catalog import Catalog, Exercise, blank_key, lines_key, recorded_starters
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.courses.written_answers import line_digests
from cardlib_tools.rewriting.blanks import blank_notebook, holds_code
from cardlib_tools.rewriting.solutions import as_file


def with_starters(course: Course, catalog: Catalog) -> Catalog:
    """Add to each exercise the starter and given lines of its blank notebook."""
    given = _read_starters(course, catalog)

    def with_starter(exercise: Exercise) -> Exercise:
        starter = given.get(exercise.id)
        starters = (starter, *exercise.starters) if starter else exercise.starters
        lines = {*exercise.given_lines, *given.get(lines_key(exercise.id), "").split()}
        return replace(exercise, starters=starters, given_lines=tuple(sorted(lines)))

    return {name: list(map(with_starter, exercises)) for name, exercises in catalog.items()}


def starters_file(
    course: Course, catalog: Catalog, only: bool = False, blanks: Mapping[str, bytes] | None = None
) -> bytes:
    """Return the content of starters.json, for the whole course or `only` these exercises."""
    starters = {} if only else recorded_starters(course.checks)
    starters |= _read_starters(course, catalog, blanks)
    return as_file({id: source for id, source in starters.items() if source})


def _read_starters(
    course: Course, catalog: Catalog, files: Mapping[str, bytes] | None = None
) -> dict[str, str]:
    try:
        files = files or {name: blank_notebook(course, found) for name, found in catalog.items()}
        blanks = {name: read_notebook(data) for name, data in files.items()}
    except (OSError, ValueError):
        return {}  # grading needs only the checks
    given = {}
    for name, exercises in catalog.items():
        for exercise in exercises:
            for cell in blanks[name].answer_cells(exercise):
                is_starter = exercise.written or holds_code(cell.source)
                given[exercise.id] = cell.source if is_starter else ""
                given[blank_key(exercise.id)] = "" if is_starter else cell.source
            if exercise.written:
                given[lines_key(exercise.id)] = " ".join(line_digests(blanks[name].cells))
    return given
