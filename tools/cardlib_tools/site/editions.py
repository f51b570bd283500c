"""Stamping each notebook with its edition, so that a site can tell a student of a correction."""

import json
from collections.abc import Mapping

from cardlib_tools.rewriting.solutions import as_file
from cardlib_tools.updates.editions import edition


def with_editions(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        name: _stamped(data) if name.endswith(".ipynb") else data for name, data in files.items()
    }


def _stamped(data: bytes) -> bytes:
    notebook = json.loads(data)
    notebook.setdefault("metadata", {})["cardlib_edition"] = edition(data)
    return as_file(notebook)
