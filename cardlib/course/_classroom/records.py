"""What grading found for one student, kept on disk so that no later run repeats or loses it."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from cardlib.course._classroom.lms import Origin
from cardlib.course._classroom.people import Student
from cardlib.course._model.files import CourseError, sha256, write
from cardlib.course._model.verdict import FAILED, PASSED, Verdict, Verdicts

_FORMAT = 2


@dataclass
class Work:
    """The version of one notebook that counts."""

    file: str
    result: Verdicts
    answers: dict[str, str]  # the text of each answer cell
    origin: Origin
    source: str = ""  # the download that it came in
    digest: str = ""  # names our copy of it; format 1 kept none
    fingerprint: str = ""  # of everything else that the verdicts depend on
    warnings: list[str] = field(default_factory=list)
    # For the exercises with hidden checks: the verdict before them, and their failure in full.
    open: dict[str, Verdict] = field(default_factory=dict)
    unveiled: dict[str, Verdict] = field(default_factory=dict)

    def showing(self, hidden_cases: bool) -> "Work":
        """As the student may see it."""
        verdicts = dict(self.result.verdicts)
        for id, hidden in self.unveiled.items() if hidden_cases else ():
            if hidden.status == FAILED and self.open[id].status == PASSED:
                verdicts[id] = replace(
                    hidden, credit=verdicts[id].credit, note="This check is hidden."
                )
        return replace(self, result=replace(self.result, verdicts=verdicts))


@dataclass
class Record:
    """It holds no points and no overrides, so those can change without running anything."""

    student: Student
    assigned: list[str]
    work: dict[str, Work] = field(default_factory=dict)  # by notebook, assigned now or before
    seen: list[str] = field(default_factory=list)  # the digest of every version so far
    origin: Origin | None = None  # of the latest file, for when none counts
    unreadable: list[str] = field(default_factory=list)  # causes
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a line for each file that was not graded
    fault: str = ""  # of the grader
    first_key: str = ""  # a student's key changes when their id turns up; marks hang on this

    def __post_init__(self) -> None:
        self.first_key = self.first_key or self.student.key

    def showing(self, hidden_cases: bool) -> "Record":
        return replace(self, work={name: w.showing(hidden_cases) for name, w in self.work.items()})


class Records:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def save(self, record: Record) -> None:
        data = asdict(replace(record, student=replace(record.student, files=[])))
        write(self._path(record.student.key), json.dumps({"format": _FORMAT, **data}))

    def load(self, key: str) -> Record | None:
        return _load(self._path(key))

    def delete(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[Record]:
        return filter(None, map(_load, sorted(self.folder.glob("student-*.json"))))

    def damaged(self) -> list[Path]:
        return [path for path in self.folder.glob("student-*.json") if _load(path) is None]

    def keep_copy(self, digest: str, notebook: bytes) -> None:
        """So that late work can be graded again when the checks change."""
        write(self.folder / "notebooks" / digest, zlib.compress(notebook, 1))

    def copy(self, digest: str) -> bytes | None:
        try:
            return zlib.decompress((self.folder / "notebooks" / digest).read_bytes())
        except (OSError, zlib.error):
            return None

    def _path(self, key: str) -> Path:
        return self.folder / f"student-{sha256(key.encode())[:20]}.json"


def _load(path: Path) -> Record | None:
    """None if it is missing or damaged."""
    try:
        data = json.loads(path.read_bytes())
        if (version := data.pop("format")) <= _FORMAT:
            return _read(_from_format_1(data) if version == 1 else data)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    raise CourseError(f"{path.parent.parent} was graded by a newer cardlib. Upgrade this one.")


def _read(data: dict[str, Any]) -> Record:
    for name, work in data["work"].items():
        work |= {key: _verdicts(work.get(key, {})) for key in ("open", "unveiled")}
        result = Verdicts(_verdicts(work["result"]["verdicts"]), work["result"]["notes"])
        data["work"][name] = Work(**work | {"result": result, "origin": Origin(**work["origin"])})
    data["student"] = Student(**data["student"])
    data["origin"] = data["origin"] and Origin(**data["origin"])
    return Record(**data)


def _verdicts(stored: dict[str, Any]) -> dict[str, Verdict]:
    return {id: Verdict.read(verdict) for id, verdict in stored.items()}


def _from_format_1(old: dict[str, Any]) -> dict[str, Any]:
    who = {key: old[key] for key in ("name", "id", "system")}
    origin = who | {key: old[key] for key in ("feedback_name", "time", "late")}
    if old["system"] == "Canvas" and not old["feedback_name"].endswith(
        ("_text.html", "_link.html")
    ):
        origin["feedback_name"] = old["feedback_name"].removesuffix(".html")
    more = {"label": old["label"], "namesake": int(old["key"].rpartition(":")[2])}
    return {
        "student": who | more | {"other_ids": [old["id"]] * bool(old["id"])},
        "work": {name: work | {"origin": origin} for name, work in old["work"].items()},
        "origin": origin,
        **{key: old[key] for key in ("assigned", "unreadable", "warnings", "skipped", "fault")},
    }
