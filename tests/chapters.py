"""Reading the chapters, and running changed copies of them in a real kernel."""

import dis
import os
import re
import sys
from pathlib import Path
from types import CodeType
from unittest.mock import patch

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = sorted((ROOT / "notebooks").glob("*.ipynb"))
OURS = re.compile(r"○ (\w+): using our version\n.*run this cell again to use it\.")
each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in cells(path, "markdown"))


def stated_minutes(path):
    sentence = re.search(r"Allow \d+ minutes[^.]*", prose(path))[0]
    return sum(map(int, re.findall(r"\d+", sentence)))


def tasks(path):
    """Each "Your turn" by its id: the blank cell, and the code of its folded solution."""
    every, found = cells(path), {}
    for place, cell in enumerate(every):
        if tagged(cell, "your-turn"):
            check, solution = every[place + 1 : place + 3]
            assert tagged(check, "your-turn-check") and tagged(solution, "your-turn-solution")
            assert solution.source.startswith("<details>")
            id = re.fullmatch(r'check\("(\w+)"\)', check.source)[1]
            found[id] = cell, re.search(r"```python\n(.*?)\n```", solution.source, re.DOTALL)[1]
    return found


def as_if_solved(output):
    """A saved output, as it reads once the reader's own versions have passed."""
    return OURS.sub(r"✓ \1: using your version", output)


def run(code_cells, folder=ROOT / "notebooks"):
    """Run copies of these cells in a fresh kernel, as Run All does, and return the copies."""
    copies = [nbformat.v4.new_code_cell(cell.source, metadata=cell.metadata) for cell in code_cells]
    client = NotebookClient(nbformat.v4.new_notebook(cells=copies), kernel_name="python3")
    # Jupyter starts its kernel by the bare name "python", which must be this one.
    with patch.dict(
        os.environ, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ):
        return client.execute(cwd=str(folder)).cells


def shown(cell):
    """A cell's outputs as plain text, in their order, with a progress bar in its last state."""
    text = "".join(
        output.get("text") or (output.get("evalue") or output.data["text/plain"]) + "\n"
        for output in cell.outputs
    )
    return re.sub(r".*\r", "", text)


def _steps(code):
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _steps(inner)


def names(cell):
    """The global names that a cell sets, and those that it borrows from other cells."""
    steps = list(_steps(compile(cell.source, "cell", "exec")))
    own = {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}
    return own, {step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")} - own
