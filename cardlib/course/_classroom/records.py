"""What grading found for one student, kept on disk so that a second run need not repeat it."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cardlib.course._model.files import sha256, write
from cardlib.course._model.verdict import Verdict, Verdicts

_FORMAT = 1


@dataclass
class Work:
    """The version of one notebook that counts."""

    file: str
    result: Verdicts
    answers: dict[str, str]  # the text of each answer cell


@dataclass
class Record:
    """It holds no points and no overrides, so those can change without running anything."""

    key: str
    name: str
    label: str
    id: str
    system: str
    assigned: list[str]
    inputs: str = ""  # a hash of everything that the verdicts depend on
    work: dict[str, Work] = field(default_factory=dict)  # by notebook
    unreadable: list[str] = field(default_factory=list)  # causes
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a line for each file that was not graded
    versions: int = 0  # the most that there were of any one notebook
    fault: str = ""  # of the grader
    time: str = ""
    late: bool = False
    feedback_name: str = ""


class Records:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def save(self, record: Record) -> None:
        write(self._path(record.key), json.dumps({"format": _FORMAT, **asdict(record)}))

    def load(self, key: str) -> Record | None:
        return _load(self._path(key))

    def delete(self, key: str) -> None:
        self._path(key).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[Record]:
        return filter(None, map(_load, sorted(self.folder.glob("student-*.json"))))

    def _path(self, key: str) -> Path:
        return self.folder / f"student-{sha256(key.encode())[:20]}.json"


def _load(path: Path) -> Record | None:
    """None if it is missing, damaged or from a later version. Then it is simply made again."""
    try:
        data = json.loads(path.read_bytes())
        if data.pop("format") != _FORMAT:
            return None
        for name, work in data["work"].items():
            verdicts = {id: Verdict.read(v) for id, v in work["result"]["verdicts"].items()}
            result = Verdicts(verdicts, work["result"]["notes"])
            data["work"][name] = Work(work["file"], result, work["answers"])
        return Record(**data)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
