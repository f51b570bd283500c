"""Which notebooks go out, by released.txt, by --chapters, and by what is out already."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from cardlib_tools.courses.catalog import handed_out
from cardlib_tools.courses.course import Course, chapter_number, listed_in
from cardlib_tools.files import CourseError

RELEASED = "released.txt"
FORMS = "exercises/checks/practice/"


@dataclass(frozen=True)
class Choice:
    names: list[str]  # the notebooks that are made afresh from the course
    kept: list[str]  # quizzes that stay out as they were, since nothing names them now
    withdrawn: list[str]
    paths: list[str]  # the files and folders that released.txt lists

    @property
    def out(self) -> list[str]:
        """Every notebook that students will have."""
        return sorted([*self.names, *self.kept])

    def without(self, extras: Collection[str]) -> "Choice":
        """A notebook that goes out as an extra file is neither kept nor withdrawn."""
        going = _notebooks_among(extras)
        kept = [name for name in self.kept if name not in going]
        withdrawn = [name for name in self.withdrawn if name not in going]
        return replace(self, kept=kept, withdrawn=withdrawn)


def choose(course: Course, chapters: str | None, earlier_paths: Collection[str]) -> Choice:
    """Chapters stay out. A quiz is withdrawn when released.txt is followed and lacks it."""
    listed, paths = _read_released(course)
    known, earlier = {*course.names(), *course.broken}, _notebooks_among(earlier_paths)
    follows_list = False
    if chapters is None and listed is not None:
        follows_list, chapters = True, _as_chapters(listed, known, course.home / RELEASED)
    names = set(handed_out(course, chapters))
    chapters_here = [name for name in course.names() if not course.is_quiz(name)]
    # Chapter 0 explains the notebook itself.
    names |= {name for name in chapters_here if name in earlier or chapter_number(name) == 0}
    names |= earlier.intersection(known, listed or [])
    others = sorted(earlier - names)
    if follows_list:
        return Choice(sorted(names), kept=[], withdrawn=others, paths=paths)
    return Choice(sorted(names), kept=others, withdrawn=[], paths=paths)


def _as_chapters(listed: list[str], known: Collection[str], file: Path) -> str:
    """The entries of released.txt as a text for --chapters."""
    if not listed:
        raise CourseError(f"{file} names no chapter. Write a line such as 1-3.")
    for entry in listed:
        if not entry[0].isdecimal() and entry not in known:
            raise CourseError(f"{file} names {entry}, but the course has none.")
    return ",".join(listed)


def files_of(name: str) -> list[str]:
    """The paths that a chapter or a quiz may have."""
    notebooks = [f"notebooks/{name}.ipynb", f"exercises/{name}.ipynb"]
    checks = [f"notebooks/checks/{name}.py", f"exercises/checks/test_{name}.py"]
    return [*notebooks, *checks, f"{FORMS}{name}.py"]


def _notebooks_among(paths: Collection[str]) -> set[str]:
    stems = {path: PurePosixPath(path).stem for path in paths if path.endswith(".ipynb")}
    return {stem for path, stem in stems.items() if path in files_of(stem)}


def _read_released(course: Course) -> tuple[list[str] | None, list[str]]:
    """The chapters and quizzes in released.txt, or None if there is none, and its paths."""
    if not (course.home / RELEASED).is_file():
        return None, []
    data = (course.home / RELEASED).read_bytes()
    text = re.sub(r"#.*", "", data.decode(json.detect_encoding(data), "replace"))
    entries = [entry.strip() for entry in re.split(r"[,，\r\n]", text.replace("\\", "/"))]
    names = [name for entry in entries if entry and "/" not in entry for name in listed_in(entry)]
    return names, [entry for entry in entries if "/" in entry]
