"""What the instructor decides: the points for each exercise, and overrides for single students."""

import difflib
import math
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardlib.course._classroom.tables import heading, read_number, read_table
from cardlib.course._model.catalog import Catalog
from cardlib.course._model.files import CourseError

OVERRIDE_COLUMNS = ("student", "exercise", "points", "comment")
TOTAL = "total"


@dataclass
class Overrides:
    """One student's, by exercise id. TOTAL stands for the whole submission."""

    points: dict[str, float] = field(default_factory=dict)
    comments: dict[str, list[str]] = field(default_factory=dict)


def with_settings(catalog: Catalog, path: Path, known: Collection[str]) -> Catalog:
    """The catalog with the points that the settings file gives."""
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise CourseError(f"{path} is not valid TOML in UTF-8: {error}.") from None
    if settings.pop("format", 1) != 1:
        raise CourseError(f"{path} is in a newer format. Upgrade cardlib.")
    points = settings.pop("points", {})
    if settings or not isinstance(points, dict):
        odd = next(iter(settings), "points")
        raise CourseError(f"{path}: {odd!r} is not understood. Put 'ID = POINTS' under [points].")
    for id, value in points.items():
        if id not in known:
            raise CourseError(f"{path}: there is no exercise {id!r}.{_did_you_mean(id, known)}")
        if type(value) not in (int, float) or not 0 <= value < math.inf:
            raise CourseError(f"{path}: {id} needs a number from 0 up, but has {value!r}.")
    return {
        name: [replace(e, points=points.get(e.id, e.points)) for e in exercises]
        for name, exercises in catalog.items()
    }


def read_overrides(
    path: Path, ids: Mapping[str, str], known: Collection[str]
) -> dict[str, Overrides]:
    """The overrides by student. `ids` maps each student's label to the LMS's id."""
    table = read_table(path, lambda cells: {"student", "exercise"} <= set(map(heading, cells)))
    columns = [table.column(name, name + "s", name.rstrip("s")) for name in OVERRIDE_COLUMNS]
    if table.header is None or columns[2:] == [None, None]:
        raise CourseError(f"{path} needs the headings {','.join(OVERRIDE_COLUMNS)}.")
    found: dict[str, Overrides] = {}
    for row in table.rows:
        where = f"{path}, line {row.line}"
        who, exercise, points, comment = map(row.get, columns)
        if any(row.cells[len(table.header.cells) :]):
            raise CourseError(f"{where}: too many cells. Put quotes round a cell that has a comma.")
        if exercise not in known:  # a spreadsheet may have given it a capital
            exercise = exercise.lower() or TOTAL
        if exercise != TOTAL and exercise not in known:
            hint = _did_you_mean(exercise, known)
            raise CourseError(f"{where}: there is no exercise {exercise!r}.{hint}")
        mine = found.setdefault(find_student(who, ids, where), Overrides())
        if points:
            if (value := read_number(points)) is None:
                raise CourseError(f"{where}: {points!r} is not a number of points, such as 1.5.")
            if mine.points.setdefault(exercise, value) != value:
                raise CourseError(f"{where}: an earlier line gives {who} other points for this.")
        if comment and comment not in mine.comments.setdefault(exercise, []):
            mine.comments[exercise].append(comment)
    return found


def find_student(who: str, ids: Mapping[str, str], where: str) -> str:
    """The label of the student with this label or id."""
    if who in ids:
        return who
    wanted = " ".join(who.split()).casefold()
    found = [
        label for label, id in ids.items() if who and wanted in (label.casefold(), id.casefold())
    ]
    if len(found) != 1:
        raise CourseError(
            f"{where}: there is no single student {who!r}. Write the name as grades.csv has it, "
            f"or the LMS's id.{_did_you_mean(who, ids)}"
        )
    return found[0]


def _did_you_mean(word: str, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(word, list(choices), n=2)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
