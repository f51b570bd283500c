"""The result of checking an answer. In all of its texts, `backticks` mark code."""

import zlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

# One row of a run: its depth of calls, its line number, its code, and what happened.
Step = tuple[int, str, str, str]
_MOST_STEPS = 50
# The fields of a verdict that are plain text, and the key that each is stored under.
_TEXTS = ("exercise", "message", "note", "line", "printed", "student", "dealt", "passed_over")
_TEXT_KEYS = {name: name for name in _TEXTS} | {"recogniser_errors": "faults"}


class Status(StrEnum):
    """The outcome of a check. The values are stored in files, so they never change."""

    PASSED = "passed"
    FAILED = "failed"
    NOT_STARTED = "not started"
    ERROR = "grader error"  # of the check or of the tools, never of the student
    UNMARKED = "needs marking"  # a written answer, which only a person can judge


PASSED, FAILED, NOT_STARTED, ERROR, UNMARKED = Status


@dataclass(frozen=True)
class Mistake:
    """The reason for a failure. Two with one id are the same mistake, however they are worded."""

    id: str
    text: str = field(compare=False)

    @staticmethod
    def of(sentence: str) -> "Mistake":
        """Make a mistake from an author's sentence, with a hash of the sentence as its id."""
        return Mistake(f"check-{zlib.crc32(sentence.encode('utf-8', 'replace')):08x}", sentence)

    def to_json(self) -> list[str]:
        return [self.id, self.text]

    @staticmethod
    def from_json(data: Any) -> "Mistake | None":
        if not data:
            return None
        if isinstance(data, str):  # as 1.0 stored it
            return Mistake.of(clean_text(data))
        id, text = data
        return Mistake(clean_text(id), clean_text(text))


@dataclass(frozen=True)
class Verdict:
    exercise: str
    status: Status
    message: str = ""  # about this case: what went in, what was expected, what came back
    mistake: Mistake | None = None
    credit: float = 0.0  # the share of the points, from 0 to 1
    note: str = ""  # about the notebook's cells
    line: str = ""  # of the student's code, where the mistake is
    printed: str = ""  # by the student's code
    steps: tuple[Step, ...] = ()  # of the failing case
    student: str = ""  # the id that a personal question was dealt to
    dealt: str = ""  # what that id was dealt, for a marker to see
    provisional: bool = False  # hidden checks are still to come
    by_hand: bool = False  # a marker gave the credit
    undiagnosed: bool = False  # a diagnosis could say more
    # These two are for `cardlib verify` alone.
    passed_over: str = ""  # the feedback that fits the first failing case alone
    recogniser_errors: str = ""

    def to_json(self) -> dict[str, Any]:
        """Return the stored form. Graded folders hold these keys, so they never change."""
        return {key: getattr(self, name) for name, key in _TEXT_KEYS.items()} | {
            "status": self.status.value,
            "mistake": self.mistake and self.mistake.to_json(),
            "credit": self.credit,
            "steps": [list(step) for step in self.steps],
            "provisional": self.provisional,
            "undiagnosed": self.undiagnosed,
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Verdict":
        """Read a verdict and clean every field, since a student's code may have written it."""
        texts: Any = {name: clean_text(data.get(key, "")) for name, key in _TEXT_KEYS.items()}
        return Verdict(
            status=Status(data["status"]),
            mistake=Mistake.from_json(data["mistake"]),
            credit=max(0.0, min(float(data["credit"]), 1.0)),
            steps=tuple(
                (int(str(depth)), clean_text(line), clean_text(code), clean_text(effect))
                for depth, line, code, effect in data.get("steps", [])[:_MOST_STEPS]
            ),
            provisional=bool(data.get("provisional")),
            undiagnosed=bool(data.get("undiagnosed")),
            **texts,
        )


@dataclass
class NotebookResult:
    """The verdicts for one notebook, and notes on the cells that did not run to their end."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def untouched(self) -> bool:
        return all(verdict.status == NOT_STARTED for verdict in self.verdicts.values())


def clean_text(value: object) -> str:
    """Convert to text of at most 3,000 characters that can be encoded as UTF-8."""
    return str(value)[:3000].encode("utf-8", "replace").decode()
