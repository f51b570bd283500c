"""Where a course lies on disk, and which of its files belong to which chapter."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardlib_tools import host
from cardlib_tools.files import CourseError, walk


@dataclass(frozen=True)
class Course:
    """A folder that holds notebooks/ and exercises/."""

    root: Path
    # For a scratch copy in which the sources in exercises/hidden/ have been translated:
    copied_from: Path | None = None
    sources: Mapping[str, Mapping[int, str]] = field(default_factory=dict, compare=False)
    broken: Mapping[str, CourseError] = field(default_factory=dict, compare=False)

    @property
    def home(self) -> Path:
        """The author's own folder, even if this course is a scratch copy of it."""
        return self.copied_from or self.root

    def source_of(self, notebook: str) -> Path:
        return Course(self.home).hidden / f"{notebook}.ipynb"

    @staticmethod
    def installed() -> "Course":
        shipped = host.current.shipped  # only in a wheel; see authoring/wheel_hook.py
        return Course(shipped if shipped.is_dir() else host.current.package.parent)

    @staticmethod
    def around(folder: Path) -> "Course":
        """Return the course that contains this folder, or else the installed one."""
        folder = folder.resolve()
        for root in (folder, *folder.parents):
            if Course(root).checks.is_dir():
                return Course(root)
        return Course.installed()

    @staticmethod
    def chosen(folder: Path | None) -> "Course":
        """Return the course that --course names, or else the one around the current folder."""
        if folder is None:
            return Course.around(Path.cwd())
        if not Course(folder).checks.is_dir():
            raise CourseError(f"{folder} is not a course: it has no folder exercises/checks.")
        return Course(folder.resolve())

    @property
    def exercises(self) -> Path:
        return self.root / "exercises"

    @property
    def checks(self) -> Path:
        return self.exercises / "checks"

    @property
    def turns(self) -> Path:
        """The folder of the checks for the ungraded tasks in the chapters."""
        return self.root / "notebooks" / "checks"

    @property
    def forms(self) -> Path:
        """The folder of the forms of practice question, with a file for each chapter."""
        return self.checks / "practice"

    @property
    def solutions(self) -> Path:
        return self.exercises / "solutions"

    @property
    def hidden(self) -> Path:
        """The folder of an instructor's private checks, solutions and marking notes."""
        return self.exercises / "hidden"

    def student_files(self) -> dict[str, bytes]:
        """Return the chapters, exercises and open checks, by their paths from the root."""
        paths = [*walk(self.root / "notebooks"), *walk(self.exercises)]
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes()
            for path in paths
            if self.solutions not in path.parents and self.hidden not in path.parents
        }

    def names(self) -> list[str]:
        folders = (self.root / "notebooks", self.exercises)
        return sorted({path.stem for folder in folders for path in folder.glob("[!.]*.ipynb")})

    def has_chapter(self, name: str) -> bool:
        return (self.root / "notebooks" / f"{name}.ipynb").is_file()

    def has_checks(self, name: str) -> bool:
        return (self.checks / f"test_{name}.py").is_file() or (self.turns / f"{name}.py").is_file()

    def has_own_solutions(self, name: str) -> bool:
        return any((folder / f"{name}.py").is_file() for folder in (self.solutions, self.hidden))

    def is_loose(self, name: str) -> bool:
        """Return whether a notebook may be a stray copy: no checks, and no number of its own."""
        if self.has_checks(name):
            return False
        if not self.has_chapter(name) or chapter_number(name) < 0:
            return True
        same_number = [n for n in self.names() if chapter_number(n) == chapter_number(name)]
        return any(
            re.match(rf"{re.escape(other)}[\W_]", name)
            or (self.has_checks(other) and not self._is_builtin_elective(other))
            for other in filter(self.has_chapter, same_number)
        )

    def is_quiz(self, name: str) -> bool:
        """Return whether a notebook is anything but a chapter, its exercises, or a project."""
        if self.has_chapter(name):
            return self.is_loose(name)
        if not self.has_checks(name):
            return True
        return not self.is_elective(name) and (chapter_number(name) < 0 or self.is_optional(name))

    def is_optional(self, name: str) -> bool:
        """Return whether an exercise notebook is graded only when it is named."""
        return self._has_flag(name, "optional") or self.is_elective(name)

    def is_elective(self, name: str) -> bool:
        """Return whether a notebook is optional, but released like any other chapter."""
        return self._has_flag(name, "elective")

    def is_practice(self, name: str) -> bool:
        """Return whether a notebook is the one that holds the practice panel."""
        return self._has_flag(name, "practice")

    def precedence(self, name: str) -> tuple[bool, bool]:
        """Return a sort key. Of two notebooks that share an id, the first keeps it."""
        return self._is_builtin_elective(name), self.is_optional(name)

    def _is_builtin_elective(self, name: str) -> bool:
        """Return whether this is one of our electives, which yield their numbers and ids."""
        return self.is_elective(name) and name not in self.sources

    def _has_flag(self, name: str, key: str) -> bool:
        try:
            content = json.loads((self.exercises / f"{name}.ipynb").read_bytes())
            return content["metadata"]["cardlib"][key] is True
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def pick(self, chapters: str | None) -> list[str]:
        """Return the names of the notebooks that '3', '1-5' or '1,4,my_quiz' selects."""
        names = self.names()
        usual = [name for name in names if not self.is_loose(name)]
        if chapters is None:
            return [name for name in usual if not self.is_optional(name)]
        picked: set[str] = set()
        numbered = [name for name in usual if name not in self.sources or self.has_chapter(name)]
        for part in listed_in(chapters):
            if (wanted := numbers_in(part)) is not None:
                found = self._without_shadowed_electives(
                    [n for n in numbered if chapter_number(n) in wanted]
                )
            else:
                found = [name for name in {*names, *self.broken} if name == part]
            if not found:
                raise CourseError(
                    f"There is no chapter {part!r}. Write --chapters 3, or 1-5, or 1,4. "
                    f"This course has: {', '.join(names)}."
                )
            picked.update(found)
        if broken := sorted(picked & self.broken.keys()):
            raise self.broken[broken[0]]
        return sorted(picked)

    def _without_shadowed_electives(self, names: list[str]) -> list[str]:
        """Drop each of our electives whose number another of these notebooks has."""
        others = [name for name in names if not self._is_builtin_elective(name)]
        taken = {chapter_number(name) for name in others}
        return others + [name for name in names if chapter_number(name) not in taken]


def listed_in(chapters: str | None) -> list[str]:
    """Split a text such as '1-3, week_5' into its numbers, ranges and names."""
    parts = [] if chapters is None else re.split(r"[,，]", chapters)
    return [part.strip().removesuffix(".ipynb") for part in parts]


def numbers_in(part: str) -> range | None:
    """Return the chapter numbers that '3' or '1-5' stands for, or None for a name."""
    span = re.fullmatch(r"(\d+)(?:\s*[-–]\s*(\d+))?", part)
    return range(int(span[1]), int(span[2] or span[1]) + 1) if span else None


def package_folders() -> tuple[Path, Path]:
    """Return the folders in which the host's package and the tools are installed."""
    return host.current.package, Path(__file__).resolve().parents[1]


def package_files() -> dict[str, bytes]:
    """Return the files of both packages by their names in a wheel, without any answers."""
    return {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in package_folders()
        for path in walk(package)
        if host.current.shipped not in path.parents and path != host.current.quiz_template
    }


def chapter_number(name: str) -> int:
    """Return 3 for '03_shuffling', and -1 for a notebook without a number."""
    digits = re.match(r"\d+", name)
    return int(digits[0]) if digits else -1
