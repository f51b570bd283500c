"""The record that a check cell or a deal cell leaves in its output's metadata.

Notebooks store these, so their keys never change.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.model.verdict import PASSED, Verdict

_KEY = "cardlib"


@dataclass
class SavedOutputs:
    """What a notebook's outputs showed when it was saved. No points come from this."""

    passed: set[str] = field(default_factory=set)  # exercise ids
    receipts: set[str] = field(default_factory=set)  # of the deals


def check_record(exercise: Exercise, verdict: Verdict) -> dict[str, Any]:
    record = {
        "format": 1,
        "exercise": exercise.id,
        "status": verdict.status.value,
        "earned": round(verdict.credit * exercise.points, 2),
        "points": exercise.points,
        "provisional": verdict.provisional,
    }
    return {_KEY: record}


def record_from(text: str | None, exercise: Exercise) -> dict[str, Any] | None:
    """Return an earlier check's record from its JSON, if it is about this exercise."""
    record = json.loads(text or "{}")
    return {_KEY: record} if record.get("exercise") == exercise.id else None


def deal_record(exercise: Exercise, receipt: str) -> dict[str, Any]:
    return {_KEY: {"format": 1, "exercise": exercise.id, "deal": receipt}}


def read_outputs(outputs_by_cell: Iterable[list[Any]]) -> SavedOutputs:
    saved = SavedOutputs()
    for outputs in outputs_by_cell:
        for output in outputs:
            match output:
                case {"metadata": {"cardlib": {"deal": str(receipt)}}}:
                    saved.receipts.add(receipt)
                case {"metadata": {"cardlib": {"exercise": str(id), "status": status}}}:
                    if status == PASSED:
                        saved.passed.add(id)
                case _:
                    _read_without_record(str(output)[:20_000], saved)
    return saved


def _read_without_record(text: str, saved: SavedOutputs) -> None:
    """Read the text of an output saved by release 1.0 or 1.1, which has no record."""
    saved.passed.update(re.findall(r"✓ (\w+):", text))
    saved.receipts.update(re.findall(r"\(deal (\d{6})\)", text))
