"""Reading a notebook as students really save it, and finding the exercises in it.

Editors strip tags, ids and metadata, so the cells' own text is what counts. We read the JSON
ourselves because nbformat refuses or rewrites files that we want to grade as they are.
"""

import ast
import json
import re
import warnings
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cardlib_tools import host
from cardlib_tools.courses.catalog import Catalog, Exercise
from cardlib_tools.courses.output_records import SavedOutputs, read_outputs
from cardlib_tools.files import CourseError
from cardlib_tools.model.personal import QuizRecord

_CHECK = re.compile(r"""^[ \t]*(?:[\w.]+\.)?check\(\s*["'](\w+)["']\s*\)""", re.MULTILINE)
_HAND_IN = re.compile(r"""^[ \t]*(?:[\w.]+\.)?hand_in\(\s*["'](.+?)["']\s*\)""", re.MULTILINE)
_DEAL = re.compile(r"""\bdeal_me\(\s*["'](\w+)["']\s*\)""")
PLACEHOLDER = "*Write your answer here.*"
PROMPT = re.compile(r"(?i)\W*((write )?your answer( here)?)?\W*")
_DEFINITION = re.compile(r"^(?:def|class)\s+(\w+)|^(\w+)[ \t]*(?::[^=\n]+)?=(?!=)", re.MULTILINE)


class Unreadable(CourseError):
    """Raised for a file that is not a notebook. The message says why, in a few words."""


@dataclass(frozen=True)
class Cell:
    number: int  # counted from 1, over all cells
    is_code: bool
    source: str
    tags: tuple[str, ...]
    count: int = 0  # the n of In [n] when it was saved
    attachments: dict[str, str] = field(default_factory=dict, compare=False)  # as data URLs
    id: str = field(default="", compare=False)
    outputs: list[Any] = field(default_factory=list, compare=False)  # as they were saved

    @property
    def tagged(self) -> bool:
        return "answer" in self.tags

    @property
    def was_run(self) -> bool:
        return bool(self.count)

    @cached_property
    def checks(self) -> list[str]:
        return _CHECK.findall(self.source) if self.is_code else []

    @cached_property
    def deals(self) -> list[str]:
        return _DEAL.findall(self.source) if self.is_code else []

    @cached_property
    def defines(self) -> set[str]:
        return defined_in(self.source)

    @cached_property
    def parses(self) -> bool:
        """Whether the cell is valid Python, apart from IPython's magics."""
        return is_python(without_magics(self.source))

    @property
    def is_boundary(self) -> bool:
        """Whether this is the setup cell or a check cell. No answer extends above one."""
        return bool(self.checks) or f"from {host.current.module} import" in self.source

    @property
    def only_calls_us(self) -> bool:
        """Whether the cell holds only comments and calls of `check` or `hand_in`."""
        rest = _HAND_IN.sub("", _CHECK.sub("", self.source))
        return all(line.strip()[:1] in ("", "#") for line in rest.splitlines())


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    name: str  # these two are from the metadata, and may be empty
    version: str
    python: tuple[int, ...] = ()  # such as (3, 12): what it was last run with
    saved: SavedOutputs = field(default_factory=SavedOutputs)
    record: QuizRecord | None = None

    def which(self, catalog: Catalog) -> list[str]:
        """Return the course's notebooks that this one answers; several may be pasted together."""
        code = [cell for cell in self.cells if cell.is_code]
        checked = {id for cell in code for id in cell.checks}
        named = {self.name, *(name for cell in code for name in _HAND_IN.findall(cell.source))}
        found = [
            name
            for name, exercises in catalog.items()
            if name in named or any(exercise.id in checked for exercise in exercises)
        ]
        if found or checked:
            return found
        defined = {name for cell in code for name in cell.defines}
        return [
            name
            for name, exercises in catalog.items()
            if 2 * sum(exercise.name in defined for exercise in exercises) >= len(exercises)
        ]

    def answer_cells(self, exercise: Exercise) -> list[Cell]:
        """Return the cells that define the answer, or else the one where it should have been."""
        if exercise.written:
            return self._written_answer_cells(exercise)
        code = [cell for cell in self.cells if cell.is_code]
        if defining := [cell for cell in code if exercise.name in cell.defines]:
            return defining
        above: list[Cell] = []
        for cell in code:
            if exercise.id in cell.checks:
                return ([cell for cell in above if cell.tagged] or above)[-1:]
            above = [] if cell.is_boundary else [*above, cell]
        return []

    def answer_text(self, exercise: Exercise) -> str:
        """Return the text of the answer cells, without the prompt of a written answer."""
        cells = self.written_cells(exercise) if exercise.written else self.answer_cells(exercise)
        return "\n\n".join(cell.source for cell in cells)

    def written_cells(self, exercise: Exercise) -> list[Cell]:
        """Return the cells of a written answer that hold more than the prompt."""
        given = [starter.split() for starter in exercise.starters]
        return [
            cell
            for cell in self.answer_cells(exercise)
            if cell.source.split() not in given and not PROMPT.fullmatch(cell.source)
        ]

    def question(self, exercise: Exercise) -> list[Cell]:
        """Return the Markdown cells from the question's heading down to its answer."""
        first = next((cell.number for cell in self.answer_cells(exercise)), 1)
        found: list[Cell] = []
        for cell in reversed(self.cells[: first - 1]):
            if cell.checks or (found and found[0].source.startswith("#")):
                break
            if not cell.is_code:
                found.insert(0, cell)
        return found

    def _written_answer_cells(self, exercise: Exercise) -> list[Cell]:
        """Return the cells from the answer cell to the check cell; in doubt, more of them."""
        above: list[Cell] = []
        for cell in self.cells:
            if exercise.id in cell.checks and above:
                tagged = [index for index, other in enumerate(above) if other.tagged]
                after_heading = [
                    index + 1 for index, c in enumerate(above[:-1]) if c.source[:1] == "#"
                ]
                return above[min(tagged or after_heading, default=0) :]
            above = [] if cell.is_boundary else [*above, cell]
        return [cell for cell in self.cells if cell.tagged and not cell.is_code]


def defined_in(source: str) -> set[str]:
    return {function or variable for function, variable in _DEFINITION.findall(source)}


def without_magics(source: str) -> str:
    return re.sub(r"(?m)^([ \t]*)(?:\w+ *= *)?[%!].*", r"\1pass", source)


def is_python(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def read_notebook(data: bytes) -> Notebook:
    content = _read_json(data)
    try:
        cells = content["cells"] if "cells" in content else content["worksheets"][0]["cells"]
        metadata = (content.get("metadata") or {}).get("cardlib")
        metadata = metadata if isinstance(metadata, dict) else {}
        language = (content.get("metadata") or {}).get("language_info")
        python = str(language.get("version")) if isinstance(language, dict) else ""
        parsed = [_read_cell(number, cell) for number, cell in enumerate(cells, start=1)]
        check_and_deal_cells = [cell for cell in parsed if cell.checks or cell.deals]
        return Notebook(
            parsed,
            str(metadata.get("notebook", "")),
            str(metadata.get("version", ""))[:40],
            tuple(map(int, re.findall(r"\d{1,3}", python)[:2])),
            read_outputs(cell.outputs for cell in check_and_deal_cells),
            QuizRecord.from_json(metadata),
        )
    except (KeyError, IndexError, TypeError, AttributeError):
        raise Unreadable("JSON, but not a notebook") from None


def read_course_notebook(path: str, data: bytes) -> Notebook:
    """Read one of a course's own notebooks. An error names its path."""
    try:
        return read_notebook(data)
    except Unreadable as error:
        raise CourseError(f"{path} cannot be read: {error}.") from None


def _read_cell(number: int, cell: dict[str, Any]) -> Cell:
    source = "".join(cell.get("source") or cell.get("input") or "")
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    tags = (cell.get("metadata") or {}).get("tags") or []
    return Cell(
        number,
        cell["cell_type"] == "code",
        source,
        tuple(map(str, tags)),
        count if isinstance(count := cell.get("execution_count"), int) else 0,
        _read_attachments(cell.get("attachments")),
        str(cell.get("id", "")),
        outputs if isinstance(outputs := cell.get("outputs"), list) else [],
    )


def _read_attachments(attachments: Any) -> dict[str, str]:
    found: dict[str, str] = {}
    if isinstance(attachments, dict):
        for name, forms in attachments.items():
            if isinstance(forms, dict) and forms:
                kind, data = next(iter(forms.items()))
                found[name] = f"data:{kind};base64,{''.join(map(str, data))}"
    return found


def _read_json(data: bytes) -> Any:
    text = data.decode(json.detect_encoding(data), "replace").strip("\ufeff\0\x1a \t\r\n")
    if not text or not data.strip(b"\0"):
        raise Unreadable("empty file")
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text.startswith("<"):
            cause = "a web page, not a notebook"
        elif text.startswith("%PDF"):
            cause = "a PDF, not a notebook"
        elif "\n<<<<<<< " in text:
            cause = "git conflict marks in the file"
        elif text.startswith("{"):
            cause = f"damaged or cut short, invalid JSON at line {getattr(error, 'lineno', 1)}"
        else:
            cause = "not JSON, so not a notebook"
        raise Unreadable(cause) from None
