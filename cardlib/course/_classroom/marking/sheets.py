"""OUT/marks/: one CSV for each marker, so that two people never write to the same file."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardlib.course._classroom.records import Record, Work
from cardlib.course._classroom.tables import as_csv, heading, read_number, read_table
from cardlib.course._model.display import number
from cardlib.course._model.files import CourseError, sha256, write

_COLUMNS = ("student", "exercise", "points", "of", "rubric", "comment", "overrules", "answer")


@dataclass(frozen=True)
class Mark:
    marker: str
    student: str  # for whoever reads the file; `answer` is what counts
    exercise: str
    answer: str
    of: float  # what the exercise was worth then, so that a new weight scales the mark
    points: float | None = None
    rubric: tuple[str, ...] = ()
    comment: str = ""
    overrules: tuple[str, ...] = ()  # the signatures of other markers' marks

    @property
    def share(self) -> float:
        return (self.points or 0) / (self.of or 1)

    @property
    def signature(self) -> str:
        return f"{self.marker} gave {number(self.points or 0)}"


def answer_id(record: Record, work: Work, exercise: str) -> str:
    """Names this student's answer as it is now. The letter stops a spreadsheet reading a number."""
    dealt_to = work.result.verdicts[exercise].student
    text = work.answers.get(exercise, "").strip()
    return "a" + sha256(ascii([record.first_key, exercise, dealt_to, text]).encode())[:15]


def standing(marks: list[Mark]) -> list[Mark]:
    """Those marks of one answer that nobody has overruled. If all are, then all stand."""
    overruled = {signature for mark in marks for signature in mark.overrules}
    left = [mark for mark in marks if mark.signature not in overruled or mark.points is None]
    return left if any(mark.points is not None for mark in left) else marks


def in_conflict(marks: list[Mark]) -> bool:
    return len({round(m.share, 4) for m in standing(marks) if m.points is not None}) > 1


class Sheets:
    def __init__(self, out: Path) -> None:
        self.folder = out / "marks"

    def by_answer(self) -> dict[str, list[Mark]]:
        found: dict[str, list[Mark]] = {}
        for path in self._paths():
            for mark in _read(path).values():
                found.setdefault(mark.answer, []).append(mark)
        return found

    def marker(self, typed: str) -> str:
        """The name as its file has it. Some systems cannot tell Ann.csv from ann.csv."""
        if not re.fullmatch(r"\w[\w -]{0,39}", name := " ".join(typed.split())):
            raise CourseError("Type your name first: up to 40 letters, digits or spaces.")
        return next((p.stem for p in self._paths() if p.stem.casefold() == name.casefold()), name)

    def save(self, marks: list[Mark]) -> None:
        """Put these, which are one marker's, in place of their earlier ones."""
        path = self.folder / f"{marks[0].marker}.csv"
        kept = (_read(path) if path.exists() else {}) | {mark.answer: mark for mark in marks}
        rows = [
            [m.student, m.exercise, "" if m.points is None else number(m.points), number(m.of)]
            + [" | ".join(m.rubric), m.comment, " | ".join(m.overrules), m.answer]
            for m in kept.values()
            if m.points is not None or m.comment
        ]
        write(path, as_csv([_COLUMNS, *rows]))

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob("[!.~]*.csv"))  # not an editor's lock files


def _read(path: Path) -> dict[str, Mark]:
    return _parse(path, path.read_bytes())


@lru_cache(maxsize=16)  # each key in the panel asks for every marker's file
def _parse(path: Path, _content: bytes) -> dict[str, Mark]:
    table = read_table(path, lambda cells: set(_COLUMNS) <= set(map(heading, cells)))
    if sorted(filter(None, map(heading, table.headings))) != sorted(_COLUMNS):
        raise CourseError(
            f"{path} is not a marker's file. Its headings must be {','.join(_COLUMNS)}. "
            "Marks of your own making go into overrides.csv."
        )
    table.refuse_surplus_cells()
    marks, columns = dict[str, Mark](), table.columns(*_COLUMNS)
    for row in table.rows:
        who, id, given, most, rubric, comment, overrules, answer = map(row.get, columns)
        points, of, where = read_number(given), read_number(most), f"{path}, line {row.line}"
        if of is None or (given and (points is None or points > of)):
            raise CourseError(f"{where}: {given!r} of {most!r} is not a possible mark.")
        if not answer or answer in marks:
            raise CourseError(f"{where}: each line needs an answer of its own, from the panel.")
        marks[answer] = Mark(
            path.stem, who, id, answer, of, points, _parts(rubric), comment, _parts(overrules)
        )
    return marks


def _parts(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split("|"))))
