"""Making a release say which of its questions have hidden checks, where the author has not."""

import json

from cardlib.course._model.catalog import Exercise
from cardlib.course._model.notebook import read_notebook
from cardlib.course._model.solutions import as_file

_SENTENCE = "This question also has hidden checks, which run at grading."


def in_notebook(data: bytes, exercises: list[Exercise]) -> bytes:
    notebook, content = read_notebook(data), json.loads(data)
    for exercise in exercises:
        question = notebook.question(exercise)
        if question and not any("hidden check" in cell.source.lower() for cell in question):
            text = f"{question[-1].source.rstrip()}\n\n*{_SENTENCE}*"
            content["cells"][question[-1].number - 1]["source"] = text.splitlines(keepends=True)
    return as_file(content)


def in_checks(source: bytes, exercises: list[Exercise]) -> bytes:
    """So that the check cell calls its points provisional, and the release cannot grade."""
    lines = [f'checking.exercise("{e.id}", hidden=True)\n' for e in exercises if not e.hidden]
    head = "\n\nfrom cardlib.course import checking\n\n"
    return source + "".join([head, *lines] if lines else []).encode()
