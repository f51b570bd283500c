"""Markdown as HTML in which nothing can run or be fetched. Formulas become MathML."""

import re
from collections.abc import Mapping
from html import escape, unescape
from xml.etree import ElementTree

import mistune
from latex2mathml.converter import convert_to_element

# In an <img>, a browser lets an SVG run no script and fetch nothing.
_PICTURE = re.compile(r"data:image/(png|jpe?g|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=\s]+")
_LAYOUT_ATTRIBUTES = {"display", "mathvariant", "stretchy", "fence", "linethickness", "columnalign"}


class _Renderer(mistune.HTMLRenderer):
    def __init__(self, pictures: Mapping[str, str]) -> None:
        super().__init__(escape=True)
        self._pictures = pictures

    def image(self, text: str, url: str, title: str | None = None) -> str:
        source = self._pictures.get(url.removeprefix("attachment:"), "")
        if _PICTURE.fullmatch(source):
            return f'<img alt="A picture in the answer" style="max-width:100%" src="{source}">'
        return f"[a picture that cannot be shown: {escape(url[:100])}]"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return f"{text} ({escape(url[:200])})"

    def inline_math(self, text: str) -> str:
        return _formula(text, "inline")

    def block_math(self, text: str) -> str:
        return _formula(text, "block")


def as_html(text: str, pictures: Mapping[str, str] | None = None) -> str:
    """Tags in the text are shown as text. `pictures` are data URLs, by attachment name."""
    render = mistune.create_markdown(renderer=_Renderer(pictures or {}), plugins=["table", "math"])
    try:
        return str(render(text))
    except RecursionError:
        return f"<pre>{escape(text)}</pre>"


def _formula(latex: str, display: str) -> str:
    try:
        math = convert_to_element(latex.strip("$"), display=display)
    except Exception:  # the library has many kinds of error, and a student may write anything
        return f"<code>${escape(latex)}$</code>"
    for element in math.iter():
        element.attrib = {k: v for k, v in element.attrib.items() if k in _LAYOUT_ATTRIBUTES}
        element.text = element.text and unescape(element.text)  # it writes its signs as entities
    return ElementTree.tostring(math, encoding="unicode")
