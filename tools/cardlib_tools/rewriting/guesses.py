"""Keeping the answer to a "Guess first" off the page until the reader asks for it.

The repository's chapters hold every output, for nbval to compare. Cell tags say what the copies
that people read must hold back. A notebook without these tags comes back equal.
"""

import json
from copy import deepcopy
from itertools import groupby, pairwise
from typing import Any

from cardlib_tools.rewriting.solutions import as_file, new_cell

Json = dict[str, Any]

GUESS = "guess"  # a code cell whose output gives the answer away
EXPLANATION = "guess-explanation"  # a Markdown cell that does; it may hold no heading
CHECK = "your-turn-check"  # a check cell, whose saved verdict is not the reader's

_OPEN = "<details>\n<summary><b>{}</b></summary>\n\n"
_OPEN_ON_PAPER = '<details class="guess">\n<summary><b>{}</b></summary>'  # see site.css
_CLOSE = "\n\n</details>"


def for_student(notebook: Json) -> Json:
    """Return a copy with the outputs of guesses cleared and their explanations folded.

    Doing this twice changes nothing more, because `init` also copies from a release.
    """
    notebook = deepcopy(notebook)
    cells: list[Json] = [{}, *notebook.get("cells", [])]
    for before, cell in pairwise(cells):
        if _is_tagged(cell, "code", GUESS) or _is_tagged(cell, "code", CHECK):
            _clear_outputs(cell)
        elif _is_tagged(cell, "markdown", EXPLANATION):
            first = "Guess and run the cell" if _is_tagged(before, "code", GUESS) else "Guess"
            label = _OPEN.format(f"{first}, then click here for the explanation")
            cell["source"] = (label + "".join(cell["source"]) + _CLOSE).splitlines(keepends=True)
            cell["metadata"]["tags"].remove(EXPLANATION)
    return notebook


def files_for_student(files: dict[str, bytes]) -> dict[str, bytes]:
    """Apply `for_student` to the notebooks among these files. Unchanged ones keep their bytes."""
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
    """Return a copy for MyST-NB, in which one fold holds a guess's output and explanation."""
    notebook = deepcopy(notebook)
    cells: list[Json] = []
    for is_answer, group in groupby(notebook.get("cells", []), _reveals_answer):
        run = list(group)
        cells += _folded(run) if is_answer else run
    for cell in cells:
        if _is_tagged(cell, "code", CHECK):
            _clear_outputs(cell)
    return {**notebook, "cells": cells} if cells else notebook


def _folded(answer: list[Json]) -> list[Json]:
    """Wrap cells in <details>. MyST-NB lets that open in one cell and close in another."""
    first, question = answer[0], []
    if first["cell_type"] == "code":  # its code is part of the question
        question = [_with_derived_id(first, "code", deepcopy(first))]
        _clear_outputs(question[0])
        first["metadata"]["tags"].append("remove-input")
    explained = any(cell["cell_type"] == "markdown" for cell in answer)
    if not explained and not any(cell.get("outputs") for cell in answer):
        return question + answer[1:]  # a student's copy has nothing left to hide
    label = "Guess, then show the answer" if explained else "Show the result"
    opening = _with_derived_id(first, "open", new_cell("markdown", _OPEN_ON_PAPER.format(label)))
    closing = _with_derived_id(first, "end", new_cell("markdown", _CLOSE.strip()))
    return [*question, opening, *answer, closing]


def _with_derived_id(cell: Json, name: str, new: Json) -> Json:
    """Give a new cell an id of its own, if this notebook's cells have ids."""
    return {**new, "id": f"{cell['id'][:58]}-{name}"} if "id" in cell else new


def _reveals_answer(cell: Json) -> bool:
    return _is_tagged(cell, "code", GUESS) or _is_tagged(cell, "markdown", EXPLANATION)


def _is_tagged(cell: Json, kind: str, tag: str) -> bool:
    return cell.get("cell_type") == kind and tag in cell.get("metadata", {}).get("tags", [])


def _clear_outputs(cell: Json) -> None:
    cell["outputs"], cell["execution_count"] = [], None
