"""Links in a copy of the course that has only some of its files."""

import json
import posixpath
import re
from collections.abc import Collection
from urllib.parse import unquote

from cardlib_tools.rewriting.solutions import as_file
from cardlib_tools.updates.editions import LINK, NOT_IN_COPY


def without_dead_links(path: str, data: bytes, files: Collection[str]) -> bytes:
    """A link to something that is not handed out becomes plain text."""

    def mend(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(link[2])))
        exists = target in files or any(name.startswith(target + "/") for name in files)
        return link[0] if exists else f"{link[1]} {NOT_IN_COPY}"

    def mended(text: str) -> str:
        pieces = re.split(r"(```.*?```|`[^`\n]*\]\([^`\n]*`)", text, flags=re.DOTALL)
        return "".join(p if i % 2 else LINK.sub(mend, p) for i, p in enumerate(pieces))

    if path.endswith(".md"):
        return mended(data.decode("utf-8")).encode()
    if not path.endswith(".ipynb"):
        return data
    content, changed = json.loads(data), False
    for cell in content["cells"]:
        if cell["cell_type"] != "markdown":
            continue
        old = "".join(cell["source"])
        if (new := mended(old)) != old:
            cell["source"], changed = new.splitlines(keepends=True), True
    return as_file(content) if changed else data
