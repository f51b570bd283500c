"""What the guard looks for: the telling lines of an author's private files.

It reads a source by looser rules than the translation, and shares no code with it. So one
mistake cannot get past both.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

SOLUTION, HIDDEN, WRONG = "a solution", "a hidden test", "a wrong answer"
OPEN, UNMARKED = "open", "unmarked"
_MARKERS = {
    "BEGINSOLUTION": SOLUTION,
    "BEGINHIDDENTESTS": HIDDEN,
    "BEGINWRONGANSWER": WRONG,
    "BEGINTESTS": OPEN,
    "BEGINSTARTER": OPEN,
    **dict.fromkeys(["ENDSOLUTION", "ENDHIDDENTESTS", "ENDWRONGANSWER"], UNMARKED),
    **dict.fromkeys(["ENDTESTS", "ENDSTARTER"], UNMARKED),
}
_LABELS = {"SOLUTION": SOLUTION, "HIDDENTESTS": HIDDEN, "HIDDEN": HIDDEN, "WRONGANSWER": WRONG}
RIGHT_VALUE = re.compile(r"\b(choice|number)_answer\((?!\.\.\.)")
_TOKEN = re.compile(r"""[A-Za-z0-9_]+|[^\s'"`(),:#]""")
_NOT_TELLING = re.compile(r"(def|class|import|from) |@")
_LEAST_TOKENS = 8


def marker_in(line: str) -> str:
    """What the line starts, if it looks like a marker, or else ''."""
    line = unicodedata.normalize("NFKC", line)
    head = re.split("[:(]", line)[0]
    capitals = re.match(r"[\W_A-Z]*(?![a-z])", head)
    shouted = re.sub(r"[^A-Z]", "", capitals[0] if capitals else "")
    for letters in (re.sub(r"[\W\d_]", "", head).upper(), shouted):
        if len(letters) < 25 and not re.match(r"\s*\w.*=|\s*\w+\(", line):  # which is code
            for marker in get_close_matches(letters, _MARKERS, n=1, cutoff=0.86):
                if abs(len(marker) - len(letters)) <= 2:
                    return _MARKERS[marker]
    is_label = re.match(r"\s*[#*]", line) and not re.search(r"[a-z]", head)
    close = get_close_matches(shouted, _LABELS, n=1, cutoff=0.86) if is_label else []
    return _LABELS[close[0]] if close else ""


def tokens(text: str) -> str:
    """The text's words and signs, so that spacing, quotes and brackets make no difference."""
    return f" {' '.join(_TOKEN.findall(text.casefold()))} "


@dataclass
class PrivateLines:
    """What one notebook's students must not see, and what they may."""

    answers: Collection[str] = ()  # what its answers are called
    secrets: dict[str, str] = field(default_factory=dict)  # what each telling line is part of
    allowed: list[str] = field(default_factory=list)  # starters and open tests

    def add(self, lines: Iterable[str], kind: str, above: str = "") -> None:
        """`above` is the line before these, which may name the function that they are in."""
        for line in filter(str.strip, lines):
            self.secrets |= dict.fromkeys(_telling_pieces(line, above, kind), kind)
            if kind == SOLUTION and line.partition("=")[0].rstrip() in self.answers:
                self.secrets[line.partition("  #")[0]] = kind  # a value tells, however short
            above = line

    def add_source(self, cells: list[dict[str, Any]]) -> None:
        for cell in cells:
            stretches = list(_stretches(cell))
            is_answer = any(kind == SOLUTION for kind, _ in stretches)
            above = ""
            for kind, lines in stretches:
                if kind == OPEN or (kind == UNMARKED and is_answer):
                    self.allowed += lines
                elif kind != UNMARKED:
                    self.add(lines, kind, above)
                above = next(filter(str.strip, reversed(lines)), above)

    def telling(self) -> dict[str, tuple[str, str]]:
        """By its tokens, each secret that is not allowed anyway, and what it is part of."""
        allowed = tokens("\n".join(self.allowed))
        found = {tokens(line): (line, kind) for line, kind in self.secrets.items()}
        return {key: secret for key, secret in found.items() if key not in allowed}


def _stretches(cell: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """A source cell's lines, in runs of one kind."""
    text = "".join(cell["source"])
    is_nbgraders = ((cell.get("metadata") or {}).get("nbgrader") or {}).get("solution")
    kind = SOLUTION if is_nbgraders and not any(map(marker_in, text.splitlines())) else UNMARKED
    lines: list[str] = []
    for line in text.splitlines():
        marked = marker_in(line)
        if OPEN in (kind, marked) and re.match(r"(?i)#\W*(begin tests\W+)?hidden\b", line):
            marked = HIDDEN
        if marked:
            yield kind, lines
            kind, lines = marked, []
        else:
            lines.append(line)
    yield kind, lines


def _telling_pieces(line: str, above: str, kind: str) -> Iterator[str]:
    """The pieces of a private line that could hardly stand in a handout by chance."""
    code = re.sub(r"(?<=\S)\s+# .*", "", line).strip()
    if _NOT_TELLING.match(code):
        return
    expression = re.sub(r"^(return\b|for .+? in |[\w, ]+ [-+]?=(?!=))", "", code)
    for piece in re.split(r"(?<=[.。!?]) +(?=[A-Z])|(?<=。)", expression):  # prose has sentences
        # A hint may show a few words of a wrong answer, so its brackets do not count.
        brackets = 0 if kind == WRONG else len(re.findall(r"[(),]", piece))
        if len(tokens(piece).split()) + brackets >= _LEAST_TOKENS:
            yield piece.strip()
    if kind == HIDDEN and re.search(r"\banswer\b.*\w", code):
        yield code
    elif kind == SOLUTION and code.startswith("return") and above.startswith("def "):
        yield f"{above} {code}"
