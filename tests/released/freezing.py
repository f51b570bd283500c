"""What the parts of freeze.py share. They work in the current folder, with the release's code."""

import json
import shutil
import subprocess
import sys
from pathlib import Path


def cardlib(*arguments, **options):
    """Run one command, and return what it printed."""
    command = [sys.executable, "-m", "cardlib.course", *map(str, arguments)]
    return subprocess.check_output(command, text=True, **options)


def save(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    Path(path).write_text(text, encoding="utf-8")


def remove(path):
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def notebook_of(*cells):
    """A notebook of cells that are each given as (kind, source)."""
    unrun = {"code": {"outputs": [], "execution_count": None}, "markdown": {}}
    cells = [
        {"cell_type": kind, "source": source.strip(), "metadata": {}, **unrun[kind]}
        for kind, source in cells
    ]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def filled(blank, student, answers):
    """The notebook at `blank`, with this id and with these answers, which are by exercise."""
    notebook = json.loads(blank.read_bytes())
    for cell, below in zip(notebook["cells"], notebook["cells"][1:], strict=False):
        typed = "".join(cell["source"]).replace('student_id = ""', f'student_id = "{student}"')
        if "answer" in cell["metadata"].get("tags", []):
            typed = answers.get("".join(below["source"]).split('"')[1], typed)
        cell["source"] = typed
    return notebook
