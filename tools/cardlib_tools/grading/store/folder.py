"""The graded folder: where each of its files is, and which of them must not be overwritten."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from cardlib_tools.files import CourseError, sha256, write
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.store.storage import Store
from cardlib_tools.grading.tables import as_csv

OVERRIDE_COLUMNS = ("student", "exercise", "points", "comment", "adjust")
_LOCK = ".lock"
_ANSWERS = "answers-py"
_SHEETS = ("grades.csv", "students.csv", "gradebook.csv")
_OURS = (*_SHEETS, "report.html", "feedback", "feedback.zip", _ANSWERS)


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
        """Raise if grading would write over the submissions, an input, or a file not ours."""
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
    def locked(self) -> Iterator[list[Note]]:
        """Make the folder, and keep other runs out. It yields a note if the drive has no locks.

        A new folder that stays empty is removed, so that refused input leaves nothing behind.
        """
        made = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        lock, notes = FileLock(self.path / _LOCK, timeout=0), []
        try:
            lock.acquire()
        except Timeout:
            raise CourseError(
                f"Another `cardlib grade` is working in {self.path}. Run this again when it ends."
            ) from None
        except (OSError, NotImplementedError):
            notes.append(note("unlocked", folder=self.path))
        try:
            yield notes
        finally:
            lock.release()
            if made and not self._private.exists():
                with suppress(OSError):
                    (self.path / _LOCK).unlink(missing_ok=True)
                    for folder in made:
                        folder.rmdir()

    def prepare(self, encoding: str | None) -> None:
        """Start an overrides.csv if there is none, and remember the encoding."""
        self._private.mkdir(exist_ok=True)
        if not self.overrides.exists():
            write(self.overrides, as_csv([OVERRIDE_COLUMNS]))
        if encoding:
            write(self.encoding_file, encoding)

    def assignments_files(self) -> list[Path]:
        """The files that belong to one assignment. The settings are shared by all."""
        paths = [*(self.path / name for name in _OURS), self.overrides, self.path / "marks"]
        paths += [*self.path.glob("grades-edited-*.csv"), self._private]
        return [path for path in paths if path.exists()]

    def write_grades(self, new: bytes) -> list[Note]:
        """Write grades.csv. If somebody has typed into the old one, keep it, and return a note."""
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

    def answers_of(self, page: str) -> Path:
        return self.path / _ANSWERS / "students" / f"{Path(page).stem}.py"

    def notebook_of(self, page: str) -> Path:
        """Where a feedback page is kept as a notebook, until it goes into feedback.zip."""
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
