"""Run chapters and save their outputs: python tools/refresh.py [NOTEBOOK ...]"""

import os
import re
import sys
import time
from itertools import groupby
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cardlib.course.stills import keep_stills

CHAPTERS = Path(__file__).resolve().parent.parent / "notebooks"


def as_on_screen(outputs: list[nbformat.NotebookNode]) -> list[nbformat.NotebookNode]:
    """Join printed text, and keep only the last state of a progress bar.

    nbclient's own `coalesce_streams` would also move text from between two pictures.
    """
    joined = []
    for stream, group in groupby(outputs, lambda output: output.get("name")):
        first, *rest = group
        if stream:
            first.text = re.sub(r".*\r", "", "".join(part.text for part in [first, *rest]))
        joined += [first] if stream else [first, *rest]
    return joined


def refresh(path: Path) -> None:
    notebook = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)  # type: ignore[no-untyped-call]
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.execute(cwd=str(path.parent))
    keep_stills(notebook)
    # Nothing about this machine is kept: not its Python, nor the paths in a traceback.
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = as_on_screen(cell.outputs)
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]
    text = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    # Jupyter starts its kernel by the bare name "python", which must be this one.
    os.environ["PATH"] = str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]
    for path in [Path(name) for name in sys.argv[1:]] or sorted(CHAPTERS.glob("*.ipynb")):
        started = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
