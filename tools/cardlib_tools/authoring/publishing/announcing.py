"""Making a release say which of its questions have hidden checks, where the author has not."""

import json

from cardlib_tools import host
from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.courses.written_answers import ANNOUNCEMENT
from cardlib_tools.rewriting.solutions import as_file


def in_notebook(data: bytes, exercises: list[Exercise]) -> bytes:
    notebook, content = read_notebook(data), json.loads(data)
    for exercise in exercises:
        question = notebook.question(exercise)
        if question and not any("hidden check" in cell.source.lower() for cell in question):
            text = f"{question[-1].source.rstrip()}\n\n*{ANNOUNCEMENT}*"
            content["cells"][question[-1].number - 1]["source"] = text.splitlines(keepends=True)
    return as_file(content)


def in_checks(source: bytes, exercises: list[Exercise]) -> bytes:
    """So that the check cell calls its points provisional, and the release cannot grade."""
    lines = [f'checking.exercise("{e.id}", hidden=True)\n' for e in exercises if not e.hidden]
    head = f"\n\nfrom {host.current.module} import checking\n\n"
    return source + "".join([head, *lines] if lines else []).encode()
