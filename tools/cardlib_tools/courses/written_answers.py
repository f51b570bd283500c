"""A written answer: its words and pictures, and any added text that may be part of it."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from urllib.parse import unquote

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.code_answers import as_markdown
from cardlib_tools.courses.notebook import PROMPT, Cell, Notebook
from cardlib_tools.updates.editions import NOT_IN_COPY

ANNOUNCEMENT = "This question also has hidden checks, which run at grading."
_LONGEST_TEXT, _LONGEST_OPENING = 50_000, 200
_PICTURE = re.compile(
    r"""!\[[^\]\n]*\]\(\s*((?:data|attachment):[^)"]*?)\s*(?:"[^"\n]*")?\)"""
    r"""|<img\b[^>]*?\bsrc=["']((?:data|attachment):[^"']*)["'][^>]*>"""
)


@dataclass(frozen=True)
class Writing:
    """A written answer as Markdown, in which each picture is an attachment."""

    text: str
    elsewhere: str = ""  # text added outside the answer cells, for this question
    pictures: dict[str, str] = field(default_factory=dict)  # data URLs, by name
    all_added: str = ""  # the same for all questions; hand marks are filed under a hash of it

    def opening(self) -> str:
        words = " ".join(_PICTURE.sub("[a picture]", self.text or self.elsewhere).split())
        return words if len(words) <= _LONGEST_OPENING else f"{words[:_LONGEST_OPENING]}…"


def read_writing(notebook: Notebook, exercise: Exercise, exercises: list[Exercise]) -> Writing:
    pictures: dict[str, str] = {}

    def with_pictures(text: str, cell: Cell) -> str:
        def store_picture(picture: re.Match[str]) -> str:
            url = picture[1] or picture[2]
            name = f"picture-{len(pictures) + 1}"
            pictures[name] = cell.attachments.get(unquote(url.removeprefix("attachment:")), url)
            return f"![](attachment:{name})"

        return _PICTURE.sub(store_picture, text)

    own = [
        as_markdown(cell, pictures)
        if exercise.code and cell.is_code
        else with_pictures(cell.source, cell)
        for cell in notebook.written_cells(exercise)
    ]
    answers = {cell.number for other in exercises for cell in notebook.answer_cells(other)}
    others = [cell for cell in notebook.cells if cell.number not in answers]
    added = {cell.number: with_pictures(_added_text(cell, exercise), cell) for cell in others}
    excluded = _cells_of_other_questions(notebook, exercise, exercises)
    elsewhere = [text for number, text in added.items() if number not in excluded]
    return Writing(_joined(own), _joined(elsewhere), pictures, _joined(added.values()))


def _joined(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))[:_LONGEST_TEXT]


def _cells_of_other_questions(
    notebook: Notebook, exercise: Exercise, exercises: list[Exercise]
) -> set[int]:
    """Return the numbers of the cells that clearly belong to another written question."""
    own = _cells_under(notebook, exercise)
    if not own:  # its check cell is gone, so its words could be anywhere
        return set()
    written = [other for other in exercises if other.written]
    return {number for other in written for number in _cells_under(notebook, other)} - own


def _cells_under(notebook: Notebook, exercise: Exercise) -> set[int]:
    """Return the cell numbers from a question's text to the cells added below its check cell."""

    def is_handed_out(cell: Cell) -> bool:
        lines = [line for line in cell.source.splitlines() if not PROMPT.fullmatch(line)]
        return any(_digest(line) in exercise.given_lines for line in lines)

    numbers: set[int] = set()
    for check in [cell for cell in notebook.cells if exercise.id in cell.checks]:
        earlier, later = notebook.cells[: check.number - 1], notebook.cells[check.number :]
        above = list(takewhile(lambda cell: not cell.is_boundary, reversed(earlier)))
        # Without the question's text, nothing shows where the previous question ends.
        starts = [cell for cell in above if is_handed_out(cell) and not cell.tagged] or above
        first = min(cell.number for cell in [*starts, check])
        below = list(takewhile(lambda cell: not (cell.tagged or is_handed_out(cell)), later))
        numbers.update(range(first, check.number + len(below) + 1))
    return numbers


def line_digests(cells: Iterable[Cell]) -> list[str]:
    """Return a hash of each line, by which the lines that a student adds can be told later."""
    return sorted({_digest(line) for cell in cells for line in cell.source.splitlines()})


def wording_hash(question: Iterable[Cell], name: str) -> str:
    """Hash a question's text, without its heading's number and points or its answer's name."""
    text = re.sub(rf"\b{re.escape(name)}\b", "", "\n".join(cell.source for cell in question))
    lines = [line for line in text.splitlines() if re.search(r"\w", _without_release_edits(line))]
    return _digest("\n".join([line for line in lines if not line.startswith("#")] or lines))


def _added_text(cell: Cell, exercise: Exercise) -> str:
    if not exercise.given_lines:
        return ""
    lines = cell.source.splitlines()
    if cell.is_code and cell.parses:
        lines = [line.strip().lstrip("#") for line in lines if line.lstrip().startswith("#")]
    new = [line for line in lines if _digest(line) not in exercise.given_lines]
    return "\n".join(
        line for line in new if not PROMPT.fullmatch(_without_release_edits(line))
    ).strip()


def _digest(line: str) -> str:
    letters = re.sub(r"\W", "", _without_release_edits(line))
    return f"{zlib.crc32(letters.encode('utf-8', 'replace')):08x}"


def _without_release_edits(line: str) -> str:
    """Remove the link targets and notices that a release adds to a line or changes in it."""
    line = re.sub(r"(?<!!)\[([^\]]+)\]\([^)]*\)", r"\1", line)
    return line.replace(ANNOUNCEMENT, "").replace(NOT_IN_COPY, "")
