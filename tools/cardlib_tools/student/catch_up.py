"""The cell at a chapter's stopping place, which runs the first part again in a new kernel."""

from pathlib import Path
from typing import Any

from cardlib_tools.courses.notebook import Cell, read_course_notebook
from cardlib_tools.files import CourseError
from cardlib_tools.model.values import Namespace
from cardlib_tools.model.verdict import FAILED, PASSED
from cardlib_tools.student.history import running_shell
from cardlib_tools.student.showing import box, without_tracebacks

_BY_HAND = "Choose Run, and then Run All Above Selected Cell, to do the same by hand."


def catch_up(name: str, namespace: Namespace, folder: Path) -> None:
    with without_tracebacks("The first part could not be run"):
        shell = running_shell()
        if shell is None:
            raise CourseError("`catch_up` works only in a notebook.")
        first_part = _cells_above(folder / f"{str(name).removesuffix('.ipynb')}.ipynb")
        outcomes = [_run_quietly(cell, shell) for cell in _still_to_run(first_part, namespace)]
        if problems := [problem for problem in outcomes if problem]:
            advice = "The other cells ran. Mend what stopped, or go on and see if you need it."
            return box(FAILED, "✗ Not all of the first part ran", [*problems, advice])
        return box(PASSED, "✓ Ready for the second part", [])


def _cells_above(path: Path) -> list[Cell]:
    """Return the saved code cells above the stopping place, without checks and meant errors."""
    if not path.is_file():
        raise CourseError(f"There is no `{path.name}` here. Was it renamed? {_BY_HAND}")
    cells: list[Cell] = []
    for cell in read_course_notebook(path.name, path.read_bytes()).cells:
        if cell.is_code and "catch_up(" in cell.source:
            return cells
        if cell.is_code and not {"your-turn-check", "raises-exception"} & set(cell.tags):
            cells.append(cell)
    raise CourseError(f"The saved `{path.name}` has no stopping place. {_BY_HAND}")


def _still_to_run(cells: list[Cell], namespace: Namespace) -> list[Cell]:
    """Return no cells if the lesson has been run, and never an answer that the kernel has."""
    missing = [cell for cell in cells if not cell.defines <= namespace.keys()]
    if all("your-turn" in cell.tags for cell in missing):
        return []
    return [cell for cell in cells if cell in missing or "your-turn" not in cell.tags]


def _run_quietly(cell: Cell, shell: Any) -> str | None:
    """Run a cell without showing its output. Return a sentence if it stops with an error."""
    from IPython.utils.capture import capture_output

    try:
        source = shell.transform_cell(cell.source)
        # Cached, so that feedback and `chance.exact` can read the functions' source.
        code = compile(source, shell.compile.cache(source), "exec")
        with capture_output():
            exec(code, shell.user_ns)
    except Exception as error:
        start = cell.source.strip().partition("\n")[0]
        return f"The cell that starts with `{start}` stopped with `{type(error).__name__}`."
    return None
