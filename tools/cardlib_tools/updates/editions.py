"""Hashing notebooks to compare their versions. This may use only the standard library."""

import json
import re
from collections.abc import Mapping
from typing import Any

from cardlib_tools.files import sha256

LINK = re.compile(r"(?<!!)\[([^\]\n]+)\]\((?![a-z]+:|#)([^)\s#]+)[^)\n]*\)")
NOT_IN_COPY = "(not in this copy)"
_NOT_A_NOTEBOOK = ValueError, KeyError, TypeError, AttributeError
# Metadata that an editor writes when a notebook is opened, run or folded.
_EDITORS_KEYS = {
    *("kernelspec", "language_info", "widgets", "vscode", "execution", "ExecuteTime"),
    *("collapsed", "scrolled", "trusted", "jupyter", "jp-MarkdownHeadingCollapsed"),
}


def content_hash(data: bytes) -> str:
    """Hash what people wrote in a notebook. Running and saving it does not change the hash."""
    try:
        notebook = json.loads(data)
        cells = [
            [cell["cell_type"], text, cell.get("attachments") or {}, _authored_metadata(cell)]
            for cell in notebook["cells"]
            if (text := "".join(cell["source"])).strip()  # running the last cell adds an empty one
        ]
        metadata = _authored_metadata(notebook)
        metadata.get("cardlib", {}).pop("version", None)
    except _NOT_A_NOTEBOOK:
        return sha256(data)
    return sha256(json.dumps([metadata, cells], sort_keys=True).encode())


def edition(data: bytes) -> str:
    """Hash a notebook's text without its link targets, which change from week to week."""
    try:
        texts = ["".join(cell["source"]) for cell in json.loads(data)["cells"]]
    except _NOT_A_NOTEBOOK:
        return sha256(data)[:12]
    unlinked = [LINK.sub(r"\1", text).replace(f" {NOT_IN_COPY}", "") for text in texts]
    return sha256(json.dumps(unlinked).encode())[:12]


def _authored_metadata(part: Mapping[str, Any]) -> dict[str, Any]:
    """Return a notebook's or a cell's metadata, without what an editor adds by itself."""
    metadata = part.get("metadata") or {}
    return {key: value for key, value in metadata.items() if key not in _EDITORS_KEYS}
