"""What a check found. In all of its texts, `backticks` mark code."""

import zlib
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, NamedTuple


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_STARTED = "not started"
    ERROR = "grader error"  # the fault of the check or of cardlib, never of the student
    UNMARKED = "needs marking"  # a written answer, which only a person can judge


PASSED, FAILED, NOT_STARTED, ERROR, UNMARKED = Status


class Mistake(NamedTuple):
    id: str  # what code compares, and the class report counts
    text: str

    @staticmethod
    def of(sentence: str) -> "Mistake":
        """An author's sentence gets an id of its own."""
        return Mistake(f"check-{zlib.crc32(sentence.encode('utf-8', 'replace')):08x}", sentence)

    @staticmethod
    def read(given: Any) -> "Mistake | None":
        """From its id and text, or from a sentence alone."""
        if given and isinstance(given, str):
            return Mistake.of(given)
        return Mistake(*map(_text, given)) if given else None


class Trouble(NamedTuple):
    """Why some code did not run to its end."""

    what: str  # completes "The cell …"
    mistake: Mistake | None = None

    @staticmethod
    def read(given: Any) -> "Trouble":
        return Trouble(_text(given[0]), Mistake.read(given[1]))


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
    student: str = ""  # the id that a personal question was dealt to
    provisional: bool = False  # hidden checks are still to come
    by_hand: bool = False  # a marker gave the credit
    # These two are for `cardlib verify` alone.
    passed_over: str = ""  # what fitted the first failure, before the other cases were heard
    faults: str = ""  # recognisers that raised

    @staticmethod
    def read(given: dict[str, Any]) -> "Verdict":
        """From what dataclasses.asdict wrote. A student's code may have written it instead."""
        names = [f.name for f in fields(Verdict) if f.type is str]
        texts: dict[str, Any] = {name: _text(given.get(name, "")) for name in names}
        return Verdict(
            status=Status(given["status"]),
            mistake=Mistake.read(given["mistake"]),
            credit=max(0.0, min(float(given["credit"]), 1.0)),
            provisional=bool(given.get("provisional")),
            **texts,
        )


@dataclass
class Verdicts:
    """The verdicts for one notebook, and what went wrong in its cells."""

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def untouched(self) -> bool:
        return all(verdict.status == NOT_STARTED for verdict in self.verdicts.values())


def _text(value: object) -> str:
    return str(value)[:3000].encode("utf-8", "replace").decode()
