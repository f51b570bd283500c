"""Reading the points that a question's text states."""

import re

_POINTS = r"(?P<number>\d+(?:[.,]\d+)?)[^\S\n]*(?P<unit>(?i:points?|marks?|pts?)|分)"
_LINE_END = r"[^\w\n]*$"
AT_END_OF_HEADING = re.compile(rf"(?P<level>#+) .*?{_POINTS}{_LINE_END}")
WITHIN_HEADING = re.compile(rf"(?P<level>#+) .*?[(\[（]{_POINTS}[)\]）]")
# In a heading, in a line of emphasis or in brackets, and not just anywhere in a question's text.
_AT_END_OF_LINE = re.compile(rf"(?:[#*_].*?|.*[(\[（]){_POINTS}{_LINE_END}")


def stated_points(text: str) -> list[float]:
    """Return the points stated in some Markdown, at most one number for each line."""
    found = (_AT_END_OF_LINE.match(line) or WITHIN_HEADING.match(line) for line in text.split("\n"))
    return [read_points(match) for match in found if match]


def read_points(match: re.Match[str]) -> float:
    return float(match["number"].replace(",", "."))
