"""Personal questions: each student's variant is seeded from their id and the term's word."""

import json
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from cardlib_tools.files import sha256
from cardlib_tools.model.verdict import clean_text

STUDENT_ID = "student_id"  # the variable that a student sets
TERM = "term.txt"  # beside the checks


@dataclass(frozen=True)
class QuizRecord:
    """The state of a quiz when it was released, kept in the released notebook's metadata."""

    UNKNOWN: ClassVar[str] = "?"  # for a deal that raised an error

    deals: dict[str, str]  # for each id, a hash of how it is dealt, or '' if it is not personal
    term: str
    wordings: dict[str, str] = field(compare=False)  # for each id, a hash of its question's text

    def swapped_since(self, then: "QuizRecord") -> list[str]:
        """Return the ids whose question text belonged to another id in the earlier record."""
        return [
            id
            for id, wording in self.wordings.items()
            if id in then.deals and wording != then.wordings.get(id)
            if wording in then.wordings.values()
        ]

    def to_json(self) -> dict[str, Any]:
        return {"questions": self.deals, "term": self.term, "wordings": self.wordings}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "QuizRecord | None":
        """Read a record, or return None. Texts are cut short, as a student can edit them."""
        if not (deals := _clean_table(data.get("questions"))):
            return None
        wordings = _clean_table(data.get("wordings"))
        return QuizRecord(deals, clean_text(data.get("term", "")), wordings)


def _clean_table(table: object) -> dict[str, str]:
    items = table.items() if isinstance(table, dict) else ()
    return {clean_text(key): clean_text(value) for key, value in items}


def plain_id(typed: object) -> str:
    """Normalise a student id's case, spaces and wide letters. Return '' if it is not an id."""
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
    """Return six digits that identify a variant, to show later which one the student saw."""
    return f"{seed(term, exercise, student) % 10**6:06}"
