"""Showing a box under a cell, and finding the course that the cell belongs to."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cardlib.course._model import display
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError
from cardlib.course._model.verdict import ERROR, NOT_STARTED, Status


@dataclass(frozen=True, repr=False)
class Shown:
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def show(value: object) -> None:
    if "IPython" in sys.modules:
        sys.modules["IPython"].display.display(value)
    else:
        print(value)


def box(status: Status, title: str, lines: list[str]) -> None:
    show(Shown("\n".join([title, *lines]), display.box(status, title, lines)))


@contextmanager
def without_tracebacks(title: str) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        box(ERROR, title, [str(error)])
    except KeyboardInterrupt:
        box(NOT_STARTED, "You stopped this before it had finished", ["Run the cell again."])


def courses(started_in: Path) -> list[Course]:
    """A cell may have changed the folder since the notebook started."""
    return [Course.around(Path.cwd()), Course.around(started_in), Course.installed()]
