"""What the front page says of each chapter: its title, and the question that it opens with."""

import json
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

_PARTS = Path(__file__).with_name("extension") / "lib" / "parts.json"  # the course panel's own


def outline(files: Mapping[str, bytes]) -> list[dict[str, Any]]:
    """The parts that have a chapter among these files, and then every other notebook."""
    paths = sorted(PurePosixPath(name) for name in files if name.endswith(".ipynb"))
    # Exercises are listed only if they have no chapter.
    by_name = {path.stem: path for path in paths if path.parent.name == "exercises"}
    by_name |= {path.stem: path for path in paths if path.parent.name == "notebooks"}
    parts = {}
    for part in json.loads(_PARTS.read_bytes()):
        if found := [by_name.pop(name) for name in part["chapters"] if name in by_name]:
            parts[part["title"]] = found
    if by_name:
        parts["More notebooks" if parts else "Notebooks"] = [by_name[n] for n in sorted(by_name)]
    return [
        {"title": title, "chapters": [_chapter(path, files[str(path)]) for path in found]}
        for title, found in parts.items()
    ]


def _chapter(path: PurePosixPath, data: bytes) -> dict[str, str]:
    cells = json.loads(data)["cells"]
    opening = next(("".join(c["source"]) for c in cells if c["cell_type"] == "markdown"), "")
    title = re.search(r"^# +(.+)", opening, re.MULTILINE)
    question = re.search(r"^\*\*([^*]+\?)\*\*", opening, re.MULTILINE)
    return {
        "page": str(path.with_suffix("")),
        "title": title[1] if title else path.stem,
        "question": question[1] if question else "",
    }
