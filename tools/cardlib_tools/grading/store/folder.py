"""The graded folder. Each file appears whole or not at all."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from cardlib_tools.courses.catalog import Catalog, flat
from cardlib_tools.display import number
from cardlib_tools.files import CourseError, sha256, write, zipped
from cardlib_tools.grading.marks.overrides import OVERRIDE_COLUMNS
from cardlib_tools.grading.marks.rows import GradeRow
from cardlib_tools.grading.notes import Note, about, note
from cardlib_tools.grading.people.students import ROSTER
from cardlib_tools.grading.reports import pages
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.grading.tables import as_csv

_LOCK = ".lock"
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


class GradedFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.feedback = path / "feedback"
        self.given_code = path / _ANSWERS / "given" / "given.py"
        self.overrides = path / "overrides.csv"
        self.settings = path / "settings.toml"
        self.encoding_file = path / ".encoding"
        self._private = Store(path).folder

    def encoding(self) -> str | None:
        """The last --encoding that was given for this folder."""
        path = self.encoding_file
        return path.read_text(encoding="utf-8").strip() if path.is_file() else None

    def refuse_to_overwrite(self, submissions: Path, inputs: Iterable[Path]) -> None:
        if self.path.resolve().is_relative_to(submissions.resolve()):
            raise CourseError(
                f"{self.path} is inside the submissions. Name another place with --out."
            )
        if self.path.is_file():
            raise CourseError(f"{self.path} is a file. --out needs a folder.")
        is_ours = self._private.is_dir() or (self.path / _LOCK).exists()
        for path in (self.path / name for name in _OURS):
            is_input = any(
                p.resolve().is_relative_to(path.resolve()) for p in (submissions, *inputs)
            )
            if is_input or (path.exists() and not is_ours):
                raise CourseError(f"Grading would overwrite your {path}. Move it, or change --out.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path / _LOCK, timeout=0):
                yield
        except Timeout:
            raise CourseError(
                f"Another `cardlib grade` is working in {self.path}. Run this again when it ends."
            ) from None

    def prepare(self) -> None:
        self._private.mkdir(exist_ok=True)
        if not self.overrides.exists():
            write(self.overrides, as_csv([OVERRIDE_COLUMNS]))

    def assignments_files(self) -> list[Path]:
        """All that belongs to one assignment. An exercise is worth the same in any week."""
        paths = [*(self.path / name for name in _OURS), self.overrides, self.path / "marks"]
        paths += [*self.path.glob("grades-edited-*.csv"), self._private]
        return [path for path in paths if path.exists()]

    def write_sheets(
        self, marks: Sequence[GradeRow], assigned: Catalog, names: dict[str, str]
    ) -> list[Note]:
        """Write the two CSV files, and return what there is to say about that."""
        details = [["student", "id", "handed in", "late", "feedback", "warnings", "name"]] + [
            [
                m.label,
                m.student.id,
                m.lateness.time,
                "late" if m.lateness.is_late else "",
                names[m.label],
                " ".join(map(str, m.warnings + m.notes)),
                m.student.real_name or m.student.name,
            ]
            for m in marks
        ]
        write(self.path / "students.csv", as_csv(details))
        ids = [exercise.id for exercise in flat(assigned)]
        grades = [["student", "total", "possible", "status", *ids]] + [
            [m.label, m.shown_total, number(m.possible), m.status]
            + [number(m.points[id]) if id in m.points else "" for id in ids]
            for m in marks
        ]
        return self._replace_grades(as_csv(grades))

    def _replace_grades(self, new: bytes) -> list[Note]:
        """People do type into grades.csv, and a regrade must not lose that."""
        path, log = self.path / "grades.csv", self._private / "written.txt"
        written = log.read_text(encoding="ascii").split() if log.exists() else []
        notes = []
        if path.exists() and (digest := sha256(old := path.read_bytes())) not in written:
            kept = self.path / f"grades-edited-{digest[:6]}.csv"
            write(kept, old)
            notes.append(note("grades-edited", name=kept.name))
        write(log, "\n".join(dict.fromkeys([*written, sha256(new)])))
        write(path, new)
        return notes

    def write_zip(self, marks: Sequence[GradeRow], names: dict[str, str]) -> list[Note]:
        """The feedback under the LMS's own names, for those who handed something in."""
        left_out = []

        def returned() -> Iterator[tuple[str, bytes]]:
            for mark in (mark for mark in marks if mark.student.system != ROSTER):
                name = names[mark.label]
                page = (
                    self.notebook_of(name)
                    if pages.returns_as_notebook(mark)
                    else self.feedback / name
                )
                if not (files := pages.returned(mark, page.read_bytes(), name)):
                    left_out.append(mark.student.shown)
                yield from files.items()

        write(self.path / "feedback.zip", zipped(returned()))
        return about(left_out, "zip-gaps")

    def answers_of(self, page: str) -> Path:
        return self.path / _ANSWERS / "students" / f"{Path(page).stem}.py"

    def notebook_of(self, page: str) -> Path:
        """The page as a notebook, where it waits to go into feedback.zip."""
        return self._private / "returned" / f"{Path(page).stem}.ipynb"

    def drop_old_pages(self, names: Iterable[str]) -> None:
        """Remove the pages that an earlier run wrote for students who are no longer here."""
        log, now = self._private / "pages.txt", sorted(names)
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
