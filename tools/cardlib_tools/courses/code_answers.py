"""Showing a marker a code cell and its saved output, as Markdown."""

import re
from base64 import b64encode
from collections.abc import Iterator
from html import unescape
from textwrap import indent
from typing import Any
from urllib.parse import unquote

from cardlib_tools.courses.notebook import Cell

_LONGEST_OUTPUT = 5000  # characters, so that a long printout leaves room for the pictures below it
_INLINE_PICTURE = re.compile(r'<img\b[^>]*?\bsrc="data:(image/[\w+]+)(;base64)?,([^"]*)"')


def as_markdown(cell: Cell, pictures: dict[str, str]) -> str:
    """Return the cell and its output as Markdown, and add its images to `pictures` by name."""
    blocks = []
    for output in (output for output in cell.outputs if isinstance(output, dict)):
        urls = list(_pictures_in(output.get("data")))
        for url in urls:
            name = f"picture-{len(pictures) + 1}"
            pictures[name] = url
            blocks.append(f"![](attachment:{name})")
        if not urls and (text := _text_of(output).rstrip()):
            cut = "\n…" if len(text) > _LONGEST_OUTPUT else ""
            blocks.append(_as_code(text[:_LONGEST_OUTPUT] + cut))
    title = "*Its output, as it was saved:*" if blocks else "*It was saved with no output.*"
    return "\n\n".join([_as_code(cell.source), title, *blocks])


def _as_code(text: str) -> str:
    """Return an indented code block. A fenced one could be closed by the text itself."""
    return indent(text, "    ")


def _pictures_in(data: Any) -> Iterator[str]:
    match data:
        case {"image/png": png}:
            yield f"data:image/png;base64,{_joined(png)}"
        case {"image/jpeg": jpeg}:
            yield f"data:image/jpeg;base64,{_joined(jpeg)}"
        case {"image/svg+xml": svg}:
            yield f"data:image/svg+xml;base64,{_in_base64(_joined(svg))}"
        case {"text/html": html}:
            for kind, is_base64, content in _INLINE_PICTURE.findall(_joined(html)):
                content = content if is_base64 else _in_base64(unquote(unescape(content)))
                yield f"data:{kind};base64,{content}"


def _text_of(output: dict[str, Any]) -> str:
    match output:
        case {"text": text} | {"data": {"text/plain": text}}:
            return _joined(text)
        case {"ename": kind, "evalue": message}:
            return f"{kind}: {message}"
    return ""


def _joined(lines: Any) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines)


def _in_base64(text: str) -> str:
    return b64encode(text.encode("utf-8", "replace")).decode()
