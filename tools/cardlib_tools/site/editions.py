"""Stamping each notebook with its edition, so that a site can tell a student of a correction."""

import json
from collections.abc import Mapping

from cardlib_tools.authoring.links import without_links
from cardlib_tools.model.files import sha256
from cardlib_tools.model.solutions import as_file


def with_editions(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        name: _stamped(data) if name.endswith(".ipynb") else data for name, data in files.items()
    }


def _stamped(data: bytes) -> bytes:
    """A link that comes alive when the next chapter is published is no correction."""
    notebook = json.loads(data)
    texts = [without_links("".join(cell["source"])) for cell in notebook["cells"]]
    edition = sha256(json.dumps(texts).encode())[:12]
    notebook.setdefault("metadata", {})["cardlib_edition"] = edition
    return as_file(notebook)
