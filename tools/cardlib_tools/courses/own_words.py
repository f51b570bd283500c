"""Finding out whether some words of feedback were written by an exercise's author."""

import ast
import math
import re
from contextlib import suppress

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.courses.hidden import hidden_code

_GAP = "\0"  # stands for a part of a string that is filled in when the check runs


def is_authors_wording(words: str, exercise: Exercise) -> bool:
    """Return whether the words are in a string of the exercise's checks or their helper modules."""
    helpers = [p for p in exercise.file.parent.glob("*.py") if not p.name.startswith("test_")]
    templates: set[str] = set()
    for path in [exercise.file, *helpers, *hidden_code([exercise])]:
        with suppress(SyntaxError):  # a helper that no check imports may be broken
            templates.update(map(_template, ast.walk(ast.parse(path.read_bytes()))))
    words = " ".join(words.lower().split())
    # A gap matches anything, so most of the words must match outside the gaps.
    return any(
        _count_matched(words, template[start:]) > len(words) / 2
        for template in templates
        for start in range(len(template))
    )


def _template(node: ast.AST) -> str:
    """Return the lower-case text of a string expression, with a gap for each computed part."""
    match node:
        case ast.Constant(str(text)):
            return re.sub(r"\{\S*?\}|%[sdr]", _GAP, re.sub(r"\s+", " ", text.lower()))
        case ast.JoinedStr(parts):
            return "".join(map(_template, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _template(left) + _template(right)
    return _GAP


def _count_matched(words: str, template: str) -> float:
    """Count the characters that match outside gaps, or -inf if the template starts otherwise."""
    literal, gap, rest = template.partition(_GAP)
    if literal.startswith(words):
        return len(words)
    if not gap or not words.startswith(literal):
        return -math.inf
    gap_ends = range(len(literal), len(words) + 1)
    return len(literal) + max(_count_matched(words[end:], rest.lstrip(_GAP)) for end in gap_ends)
