"""settings.toml: what each exercise is worth, the deadlines, and how much feedback tells."""

import math
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from cardlib_tools.courses.catalog import Catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.dates import read_due, read_zone
from cardlib_tools.grading.marks.deadlines import Deadline
from cardlib_tools.grading.people.names import did_you_mean

_AMOUNTS = {"grace_minutes": math.inf, "percent_per_day": 100, "most_percent": 100}


@dataclass(frozen=True)
class Settings:
    points: dict[str, float] = field(default_factory=dict)
    deadlines: dict[str, Deadline] = field(default_factory=dict)  # by notebook
    hidden_cases: bool = False  # feedback shows the failures of hidden checks in full

    def weighted(self, catalog: Catalog) -> Catalog:
        """The exercises, with the points that these settings give them."""
        return {
            name: [replace(e, points=self.points.get(e.id, e.points)) for e in exercises]
            for name, exercises in catalog.items()
        }


def read_settings(path: Path, course: Course, known: Collection[str]) -> Settings:
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise CourseError(f"{path} is not valid TOML in UTF-8: {error}.") from None
    if given.pop("format", 1) != 1:
        raise CourseError(f"{path} is in a newer format. Upgrade cardlib.")
    try:
        points, feedback = _pop_table(given, "points"), _pop_table(given, "feedback")
        deadlines = _deadlines(given.pop("deadline", []), course)
        _refuse_unknown_keys(
            given, "Put 'ID = POINTS' under [points], and the rest under [[deadline]]."
        )
        for id, value in points.items():
            if id not in known:
                raise CourseError(f"there is no exercise {id!r}.{did_you_mean(id, known)}")
            _checked_amount(id, value, math.inf)
        if not isinstance(hidden_cases := feedback.pop("hidden_cases", False), bool):
            raise CourseError(f"hidden_cases needs true or false, but has {hidden_cases!r}.")
        _refuse_unknown_keys(feedback, "[feedback] takes hidden_cases.")
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from None
    return Settings(points, deadlines, hidden_cases)


def _deadlines(tables: Any, course: Course) -> dict[str, Deadline]:
    """The deadline of each notebook that a [[deadline]] table names."""
    found: dict[str, Deadline] = {}
    for table in tables if isinstance(tables, list) else [tables]:
        if not isinstance(table, dict) or not {"chapters", "due"} <= table.keys():
            raise CourseError(
                'each [[deadline]] needs chapters and due, as in chapters = "3-4" and '
                'due = "2025-10-10 23:59".'
            )
        zone = read_zone(str(table.pop("zone"))) if "zone" in table else None
        names, due = course.pick(str(table.pop("chapters"))), read_due(str(table.pop("due")), zone)
        extensions = {who: read_due(str(t)) for who, t in _pop_table(table, "extensions").items()}
        amounts: dict[str, Any] = {
            k: _checked_amount(k, table.pop(k), _AMOUNTS[k]) for k in _AMOUNTS if k in table
        }
        keys = ", ".join(["chapters", "due", "zone", *_AMOUNTS, "extensions"])
        _refuse_unknown_keys(table, f"A deadline takes {keys}.")
        if repeated := found.keys() & names:
            raise CourseError(f"two deadlines name {min(repeated)}.")
        found |= dict.fromkeys(names, Deadline(due, extensions, **amounts))
    return found


def _pop_table(given: dict[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(table := given.pop(key, {}), dict):
        raise CourseError(f"{key!r} is not understood. Make it a table of 'NAME = VALUE'.")
    return table


def _checked_amount(key: str, value: Any, most: float) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most or value == math.inf:
        span = "up" if most == math.inf else f"to {most}"
        raise CourseError(f"{key} needs a number from 0 {span}, but has {value!r}.")
    return cast(float, value)


def _refuse_unknown_keys(rest: dict[str, Any], usage: str) -> None:
    if rest:
        raise CourseError(f"{next(iter(rest))!r} is not understood. {usage}")
