"""Showing a box under a cell, and finding the course that the cell belongs to."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardlib_tools import display
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.model.verdict import ERROR, NOT_STARTED, Status
from cardlib_tools.student.history import running_shell


@dataclass(frozen=True, repr=False)
class Shown:
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def show(value: object, metadata: dict[str, Any] | None = None) -> None:
    if "IPython" in sys.modules:
        sys.modules["IPython"].display.display(value, metadata=metadata)
    else:
        print(value)


def box(
    status: Status, title: str, lines: list[str], metadata: dict[str, Any] | None = None
) -> None:
    show(Shown("\n".join([title, *lines]), display.box(status, title, lines)), metadata)


@contextmanager
def without_tracebacks(title: str) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        box(ERROR, title, [str(error)])
    except KeyboardInterrupt:
        box(NOT_STARTED, "You stopped this before it had finished", ["Run the cell again."])


def sent_with_the_cell(key: str) -> str | None:
    """Return what our extension sent with the running cell, or None if it sent nothing."""
    try:
        request = running_shell().kernel.get_parent()
        return str(request["metadata"][key])
    except (KeyError, AttributeError):
        return None


def courses(started_in: Path) -> list[Course]:
    """A cell may have changed the folder since the notebook started."""
    return [Course.around(Path.cwd()), Course.around(started_in), Course.installed()]
