"""Personal questions: from a student's id and the term's word, the seed of their own variant."""

import json
import unicodedata
from pathlib import Path

from cardlib_tools.model.files import sha256

STUDENT_ID = "student_id"  # the variable that a student sets
TERM = "term.txt"  # beside the checks


def plain_id(typed: object) -> str:
    """The id without case, spaces or wide letters. Empty if it is none."""
    if type(typed) not in (str, int):
        return ""
    return "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split()).strip(".")[:80]


def read_term(checks: Path) -> str:
    try:
        data = (checks / TERM).read_bytes()
    except FileNotFoundError:
        return ""
    return " ".join(data.decode(json.detect_encoding(data), "replace").split())


def seed(term: str, exercise: str, student: str) -> int:
    return int(sha256(json.dumps([term, exercise, student]).encode()), 16)


def receipt(term: str, exercise: str, student: str) -> str:
    """Saved with a variant, so that a saved notebook tells which one the student saw."""
    return f"{seed(term, exercise, student) % 10**6:06}"
