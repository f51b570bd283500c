"""The folder of results. Each file appears whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardlib.course._classroom import pages
from cardlib.course._classroom.adjustments import OVERRIDE_COLUMNS
from cardlib.course._classroom.marking.sheets import Sheets
from cardlib.course._classroom.marks import Summary
from cardlib.course._classroom.people import ROSTER, listed
from cardlib.course._classroom.records import Records
from cardlib.course._classroom.tables import as_csv, read_table
from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.display import number
from cardlib.course._model.files import CourseError, sha256, write, zipped

_ANSWERS = "answers-py"
_OURS = (
    "grades.csv",
    "students.csv",
    "gradebook.csv",
    "report.html",
    "feedback",
    "feedback.zip",
    _ANSWERS,
)


class Out:
    def __init__(self, folder: Path, submissions: Path, inputs: Iterable[Path]) -> None:
        self.folder = folder
        self.feedback = folder / "feedback"
        self.answers = folder / _ANSWERS / "students"
        self.given_code = folder / _ANSWERS / "given" / "given.py"
        self.sheets = Sheets(folder)
        self.overrides = folder / "overrides.csv"
        self.settings = folder / "settings.toml"
        self.records = Records(folder / ".results")
        if folder.resolve().is_relative_to(submissions.resolve()):
            raise CourseError(f"{folder} is inside the submissions. Name another place with --out.")
        if folder.is_file():
            raise CourseError(f"{folder} is a file. --out needs a folder.")
        for name in _OURS:
            path = folder / name
            is_input = any(
                p.resolve().is_relative_to(path.resolve()) for p in (submissions, *inputs)
            )
            if is_input or (path.exists() and not self.records.folder.is_dir()):
                raise CourseError(f"Grading would overwrite your {path}. Move it, or change --out.")

    def prepare(self) -> None:
        self.records.folder.mkdir(parents=True, exist_ok=True)
        if not self.overrides.exists():
            write(self.overrides, as_csv([OVERRIDE_COLUMNS]))

    def put_aside(self, notebooks: list[str]) -> Path:
        """Move another assignment's results into a subfolder, which works as an --out."""
        name = "earlier-" + "-to-".join(dict.fromkeys([notebooks[0], notebooks[-1]]))
        places = (self.folder / (f"{name}-{n}" if n > 1 else name) for n in count(1))
        place = next(place for place in places if not place.exists())
        place.mkdir()
        if self.settings.exists():  # an exercise is worth the same in any week
            shutil.copy(self.settings, place)
        ours = [self.overrides, self.sheets.folder, *(self.folder / name for name in _OURS)]
        # The records go last, so that a run that is stopped here is noticed by the next.
        for path in [*ours, *self.folder.glob("grades-edited-*.csv"), self.records.folder]:
            if path.exists():
                path.rename(place / path.name)
        return place

    def changes(self, marks: Sequence[Summary], old_labels: dict[str, str]) -> list[str]:
        """How the totals differ from those in grades.csv, before that is written again.

        `old_labels` is by key, since a row's label changes when a namesake or an id turns up.
        """
        try:
            table = read_table(self.folder / "grades.csv", lambda c: c[:2] == ["student", "total"])
        except CourseError:
            return []
        totals = {row.get(0): row.get(1) for row in table.rows}
        before = {key: totals[label] for key, label in old_labels.items() if label in totals}
        changed = [
            f"  {mark.student.shown}: {old} → {number(mark.total)}"
            for mark in marks
            if (old := before.get(mark.student.key, "no row")) != number(mark.total)
        ]
        return ["Changed since the last run:", *changed] if changed else ["No total has changed."]

    def write_sheets(
        self, marks: Sequence[Summary], assigned: Catalog, names: dict[str, str]
    ) -> list[str]:
        """Write the two CSV files, and return what there is to say about that."""
        details = [["student", "id", "handed in", "late", "feedback", "warnings", "name"]] + [
            [m.label, m.student.id, m.time, "late" * m.late, names[m.label]]
            + [" ".join(m.warnings + m.notes), m.student.real_name or m.student.name]
            for m in marks
        ]
        write(self.folder / "students.csv", as_csv(details))
        ids = [exercise.id for exercise in flat(assigned)]
        grades = [["student", "total", "possible", "status", *ids]] + [
            [m.label, number(m.total), number(m.possible), m.status]
            + [number(m.points[id]) if id in m.points else "" for id in ids]
            for m in marks
        ]
        return self._replace_grades(as_csv(grades))

    def _replace_grades(self, new: bytes) -> list[str]:
        """People do type into grades.csv, and a regrade must not lose that."""
        path, log = self.folder / "grades.csv", self.records.folder / "written.txt"
        written = log.read_text(encoding="ascii").split() if log.exists() else []
        notes = []
        if path.exists() and (digest := sha256(old := path.read_bytes())) not in written:
            kept = self.folder / f"grades-edited-{digest[:6]}.csv"
            write(kept, old)
            notes.append(
                f"grades.csv had been edited, so it was kept as {kept.name}. "
                "Changes that should last belong in overrides.csv."
            )
        write(log, "\n".join(dict.fromkeys([*written, sha256(new)])))
        write(path, new)
        return notes

    def write_zip(self, marks: Sequence[Summary], names: dict[str, str]) -> list[str]:
        """The feedback under the LMS's own names, for those who handed something in."""
        left_out = []

        def returned() -> Iterator[tuple[str, bytes]]:
            for mark in (mark for mark in marks if mark.student.system != ROSTER):
                page = (self.feedback / names[mark.label]).read_bytes()
                if not (files := pages.returned(mark, page, names[mark.label])):
                    left_out.append(mark.student.shown)
                yield from files.items()

        write(self.folder / "feedback.zip", zipped(returned()))
        note = (
            f"feedback.zip has nothing for {listed(left_out)}: Canvas would give it the name of a "
            "file that is no notebook. Send them their pages from feedback/."
        )
        return [note] * bool(left_out)

    def answers_of(self, page: str) -> Path:
        return self.answers / f"{Path(page).stem}.py"

    def drop_old_pages(self, names: Iterable[str]) -> None:
        """Remove the pages that an earlier run wrote for students who are no longer here."""
        log, now = self.records.folder / "pages.txt", sorted(names)
        for name in set(log.read_text(encoding="utf-8").split("\n") if log.exists() else ()):
            if name and name not in now:
                with suppress(FileNotFoundError, UnicodeError):
                    (self.feedback / Path(name).name).unlink()
                    self.answers_of(name).unlink()
        write(log, "\n".join(now))


def page_names(labels: Iterable[str]) -> dict[str, str]:
    """A file name for each student, safe and distinct on every system."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for label in labels:
        stem = re.sub(r"[^\w ()'.,-]", "_", label)[:50].strip(" .") or "_"
        try:
            os.fsencode(stem)
        except UnicodeError:  # the locale has no such letters
            stem = stem.encode("ascii", "replace").decode().replace("?", "_")
        if stem.casefold() in taken or re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem):
            stem = f"{sha256(label.encode())[:6]} {stem}"
        taken.add(stem.casefold())
        names[label] = f"{stem}.html"
    return names
