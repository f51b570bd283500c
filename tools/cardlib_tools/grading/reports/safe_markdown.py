"""Converts Markdown to HTML in which nothing can run or be fetched. Formulas become MathML."""

import re
from collections.abc import Mapping
from html import escape, unescape
from xml.etree import ElementTree

import mistune
from latex2mathml.converter import convert_to_element

# In an <img>, a browser lets an SVG run no script and fetch nothing.
_PICTURE = re.compile(r"data:image/(png|jpe?g|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=\s]+")
_LAYOUT_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "linethickness", "width"),
}
# Chromium ignores MathML's `columnalign`, and moves a formula only for the -webkit- values.
_COLUMN_STYLES = {
    side: f"text-align:{side};text-align:-webkit-{side};padding-{side}:0"
    for side in ("left", "right")
}
_BODY = r"(?:(?!\n\s*\n)(?:\\.|[^\\])){1,5000}?"  # a blank line ends a formula, as in JupyterLab
_FORMULA_OR_CODE = re.compile(
    rf"""
    \$\$(?P<block>{_BODY})\$\$ | \\\\\[(?P<bracketed>{_BODY})\\\\\]
    | (?P<environment>\\begin\{{(?P<name>[a-zA-Z]+\*?)\}}{_BODY}\\end\{{(?P=name)\}})
    | \$(?P<inline>(?:(?!\n\s*\n)(?:\\.|[^\\$]))+)\$(?!\d) | \\\\\((?P<parenthesised>{_BODY})\\\\\)
    | (?P<lookalike>@@\d+@@)
    | ^[ ]*(?P<fence>```+(?=[^`\n]*$)|~~~+).*?(?:^[ ]*(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`+)[^`\n][^\n]*?(?<!`)(?P=ticks)(?!`) | \\.
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PLACEHOLDER = re.compile(r"@@\d+@@")
# The environments that latex2mathml lacks or would number, each with one that looks the same.
_SUBSTITUTES = {
    "align|aligned|flalign|alignat|alignedat": (r"\\begin{align*}", r"\\end{align*}"),
    "eqnarray": (r"\\begin{array}{rcl}", r"\\end{array}"),
    "gather|gathered|multline": (r"\\begin{array}{c}", r"\\end{array}"),
}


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


def as_html(text: str, pictures: Mapping[str, str] | None = None) -> str:
    """Return the HTML, with the text's own tags escaped. `pictures` maps names to data URLs."""
    sources: dict[str, str] = {}
    formulas: dict[str, str] = {}

    def set_aside(match: re.Match[str]) -> str:
        """Swap a formula for a placeholder, so that Markdown does not read its lines and signs."""
        block = match["block"] or match["bracketed"] or match["environment"]
        latex = block or match["inline"] or match["parenthesised"]
        if not latex and not match["lookalike"]:
            return match[0]
        placeholder = f"@@{len(sources)}@@"
        sources[placeholder] = escape(match[0])
        if latex:
            formulas[placeholder] = _mathml(latex, "block" if block else "inline")
        return placeholder

    def put_back(match: re.Match[str]) -> str:
        """Draw a formula, but inside code or a tag restore only its escaped source."""
        return formulas.get(match[0]) or _PLACEHOLDER.sub(lambda m: sources.get(m[0], ""), match[0])

    render = mistune.create_markdown(renderer=_Renderer(pictures or {}), plugins=["table"])
    try:
        html = str(render(_FORMULA_OR_CODE.sub(set_aside, text)))
    except RecursionError:
        return f"<pre>{escape(text)}</pre>"
    return re.sub(rf"(?s)<code.*?</code>|<[^>]*>|{_PLACEHOLDER.pattern}", put_back, html)


def _mathml(latex: str, display: str) -> str:
    """Return the formula as MathML, or "" if it cannot be converted."""
    for names, (begin, end) in _SUBSTITUTES.items():
        latex = re.sub(rf"\\begin\{{({names})\*?\}}((?<=at\}}|t\*\}})\{{\d+\}})?", begin, latex)
        latex = re.sub(rf"\\end\{{({names})\*?\}}", end, latex)
    try:
        math = convert_to_element(latex, display=display)
    except Exception:  # the library has many kinds of error, and a student may write anything
        return ""
    for element in math.iter():
        style = _COLUMN_STYLES.get(element.get("columnalign", ""))
        element.attrib = {k: v for k, v in element.attrib.items() if k in _LAYOUT_ATTRIBUTES}
        if style:
            element.set("style", style)
        element.text = element.text and unescape(element.text)  # it writes its signs as entities
    return ElementTree.tostring(math, encoding="unicode")
