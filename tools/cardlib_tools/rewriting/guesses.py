"""Keeping the answer to a "Guess first" off the page until the reader asks for it.

The repository's chapters hold every output, for nbval to compare. Cell tags say what the copies
that people read must hold back. A notebook without these tags comes back equal.
"""

import json
from copy import deepcopy
from itertools import groupby, pairwise
from typing import Any

from cardlib_tools.rewriting.solutions import as_file

Json = dict[str, Any]

GUESS = "guess"  # a code cell whose output gives the answer away
EXPLANATION = "guess-explanation"  # a Markdown cell that does; it may hold no heading
CHECK = "your-turn-check"  # a check cell, whose saved verdict is not the reader's

_OPEN = "<details>\n<summary><b>{}</b></summary>\n\n"
_CLOSE = "\n\n</details>"


def for_student(notebook: Json) -> Json:
    """A copy in which a guess has no output until it is run, and its explanation is folded.

    Doing this twice changes nothing more, because `init` also copies from a release.
    """
    notebook = deepcopy(notebook)
    cells: list[Json] = [{}, *notebook.get("cells", [])]
    for before, cell in pairwise(cells):
        if _is(cell, "code", GUESS) or _is(cell, "code", CHECK):
            _clear(cell)
        elif _is(cell, "markdown", EXPLANATION):
            first = "Guess and run the cell" if _is(before, "code", GUESS) else "Guess"
            label = _OPEN.format(f"{first}, then click here for the explanation")
            cell["source"] = (label + "".join(cell["source"]) + _CLOSE).splitlines(keepends=True)
            cell["metadata"]["tags"].remove(EXPLANATION)
    return notebook


def files_for_student(files: dict[str, bytes]) -> dict[str, bytes]:
    """A course's files by path. One with nothing to hold back stays the same, byte for byte."""
    held_back = {}
    for path, data in files.items():
        try:
            notebook = json.loads(data) if path.endswith(".ipynb") else {}
            if (copy := for_student(notebook)) != notebook:
                held_back[path] = as_file(copy)
        except (ValueError, AttributeError, TypeError):
            continue  # whoever needs to read a broken notebook says what is wrong with it
    return files | held_back


def for_reading(notebook: Json) -> Json:
    """A copy for MyST-NB, in which one fold holds a guess's output and its explanation."""
    notebook = deepcopy(notebook)
    cells: list[Json] = []
    for is_answer, group in groupby(notebook.get("cells", []), _gives_away):
        run = list(group)
        cells += _folded(run) if is_answer else run
    for cell in cells:
        if _is(cell, "code", CHECK):
            _clear(cell)
    return {**notebook, "cells": cells} if cells else notebook


def _folded(answer: list[Json]) -> list[Json]:
    """MyST-NB puts no box round a Markdown cell, so a fold can open in one and close in another."""
    first, question = answer[0], []
    if first["cell_type"] == "code":  # its code is part of the question
        question = [_beside(first, "code", deepcopy(first))]
        _clear(question[0])
        first["metadata"]["tags"].append("remove-input")
    explained = any(cell["cell_type"] == "markdown" for cell in answer)
    if not explained and not any(cell.get("outputs") for cell in answer):
        return question + answer[1:]  # a student's copy has nothing left to hide
    label = "Guess, then show the answer" if explained else "Show the result"
    opening, closing = (
        _beside(first, name, {"cell_type": "markdown", "metadata": {}, "source": [text.strip()]})
        for name, text in [("open", _OPEN.format(label)), ("end", _CLOSE)]
    )
    return [*question, opening, *answer, closing]


def _beside(cell: Json, name: str, new: Json) -> Json:
    """Give a new cell an id of its own, if this notebook's cells have ids."""
    return {**new, "id": f"{cell['id'][:58]}-{name}"} if "id" in cell else new


def _gives_away(cell: Json) -> bool:
    return _is(cell, "code", GUESS) or _is(cell, "markdown", EXPLANATION)


def _is(cell: Json, kind: str, tag: str) -> bool:
    return cell.get("cell_type") == kind and tag in cell.get("metadata", {}).get("tags", [])


def _clear(cell: Json) -> None:
    cell["outputs"], cell["execution_count"] = [], None
