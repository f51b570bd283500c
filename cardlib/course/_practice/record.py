"""How each form has gone so far. It is kept in a file at the top of the student's course."""

import json
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from cardlib_tools.files import CourseError, write

_NAME, _FORMAT = "practice-record", 1
FIRM_STREAK = 2


@dataclass(frozen=True)
class Standing:
    streak: int = 0  # right answers since the last miss
    ever_missed: bool = False
    time: float = 0  # of the last answer

    @property
    def is_firm(self) -> bool:
        return self.streak >= FIRM_STREAK

    @property
    def is_weak(self) -> bool:
        return self.ever_missed and not self.is_firm

    def after(self, is_right: bool) -> "Standing":
        # Another computer's clock may have been ahead, and the newest answer must win.
        now = max(time.time(), self.time + 0.001)
        if is_right:
            return replace(self, streak=self.streak + 1, time=now)
        return Standing(streak=0, ever_missed=True, time=now)


class PracticeRecord:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{_NAME}.json"
        self._standings: dict[str, Standing] = {}  # by the id of a form
        # The first and the last that were chosen in the menus. It is empty if all were.
        self.chapters: list[str] | None = None

    def __getitem__(self, id: str) -> Standing:
        return self._standings.get(id, Standing())

    def load(self) -> None:
        """Take in what another panel has saved, and any copy loaded from another computer."""
        for path in sorted(self._path.parent.glob(f"{_NAME}*.json"), reverse=True):  # ours first
            standings, chapters = _read(path)
            if self.chapters is None:
                self.chapters = chapters
            self._standings |= {id: s for id, s in standings.items() if s.time > self[id].time}

    def add(self, id: str, is_right: bool) -> None:
        """Count an answer, in memory even if the file cannot be read or written."""
        try:
            self.load()
        finally:
            self._standings[id] = self[id].after(is_right)
        forms = {id: asdict(standing) for id, standing in sorted(self._standings.items())}
        content = {"format": _FORMAT, "chapters": self.chapters or [], "forms": forms}
        write(self._path, json.dumps(content, indent=1))


def _read(path: Path) -> tuple[dict[str, Standing], list[str]]:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] == _FORMAT:
            standings = {
                id: Standing(int(each["streak"]), bool(each["ever_missed"]), float(each["time"]))
                for id, each in content["forms"].items()
            }
            return standings, list(map(str, content["chapters"]))
        problem = "is from a newer cardlib"
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        problem = "is damaged"
    raise CourseError(
        f"{path.name} {problem}. You can practise, but nothing is recorded until you move it away."
    )
