"""Where a course lies on disk, and which of its files belong to which chapter."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from cardlib.course._model.files import CourseError, walk

PACKAGE = Path(__file__).resolve().parents[2]
SHIPPED = PACKAGE / "course" / "_shipped"  # only in a wheel; see _author/wheel_hook.py
RECORD = ".cardlib.json"  # in a folder made by init: a hash of each file as it was written


@dataclass(frozen=True)
class Course:
    """A folder that holds notebooks/ and exercises/."""

    root: Path

    @staticmethod
    def installed() -> "Course":
        return Course(SHIPPED if SHIPPED.is_dir() else PACKAGE.parent)

    @staticmethod
    def around(folder: Path) -> "Course":
        """The course that this folder is part of, or else the installed one."""
        folder = folder.resolve()
        for root in (folder, *folder.parents):
            if Course(root).checks.is_dir():
                return Course(root)
        return Course.installed()

    @staticmethod
    def chosen(folder: Path | None) -> "Course":
        """The course that --course names."""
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
        """The checks of the ungraded tasks in the chapters."""
        return self.root / "notebooks" / "checks"

    @property
    def solutions(self) -> Path:
        return self.exercises / "solutions"

    @property
    def hidden(self) -> Path:
        """An instructor's private checks, solutions and marking notes."""
        return self.exercises / "hidden"

    def written_by_init(self) -> dict[str, str]:
        """Each file's hash. Without a record, every file that differs counts as the student's."""
        try:
            return dict(json.loads((self.root / RECORD).read_bytes())["files"])
        except (OSError, ValueError, KeyError, TypeError):
            return {}

    def student_files(self) -> dict[str, bytes]:
        """Chapters, exercises and checks, by their paths from the root."""
        paths = [*walk(self.root / "notebooks"), *walk(self.exercises)]
        return {
            path.relative_to(self.root).as_posix(): path.read_bytes()
            for path in paths
            if self.solutions not in path.parents and self.hidden not in path.parents
        }

    def names(self) -> list[str]:
        folders = (self.root / "notebooks", self.exercises)
        return sorted({path.stem for folder in folders for path in folder.glob("[!.]*.ipynb")})

    def is_optional(self, name: str) -> bool:
        """Does this exercise notebook's metadata say that it counts only when it is named?"""
        try:
            content = json.loads((self.exercises / f"{name}.ipynb").read_bytes())
            return content["metadata"]["cardlib"]["optional"] is True
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def pick(self, chapters: str | None) -> list[str]:
        """The notebooks that a text such as '3', '1-5' or '1,4,my_quiz' means, by name."""
        names = self.names()
        if chapters is None:
            return [name for name in names if not self.is_optional(name)]
        picked: set[str] = set()
        for part in re.split(r"[,，]", chapters):
            part = part.strip().removesuffix(".ipynb")
            if span := re.fullmatch(r"(\d+)(?:\s*[-–]\s*(\d+))?", part):
                wanted = range(int(span[1]), int(span[2] or span[1]) + 1)
                found = [name for name in names if chapter_number(name) in wanted]
            else:
                found = [name for name in names if name == part]
            if not found:
                raise CourseError(
                    f"There is no chapter {part!r}. Write --chapters 3, or 1-5, or 1,4. "
                    f"This course has: {', '.join(names)}."
                )
            picked.update(found)
        return sorted(picked)


def package_files() -> dict[str, bytes]:
    """cardlib's own files by their names in a wheel, without the course that a wheel carries."""
    paths = [path for path in walk(PACKAGE) if SHIPPED not in path.parents]
    return {f"cardlib/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes() for path in paths}


def chapter_number(name: str) -> int:
    """3 for '03_shuffling', and -1 for a notebook without a number."""
    digits = re.match(r"\d+", name)
    return int(digits[0]) if digits else -1
