"""A course with its one-source quizzes translated, in a scratch folder that lasts one command."""

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardlib_tools.authoring.source import has_markers
from cardlib_tools.authoring.translation import Translation, translate
from cardlib_tools.model.course import RECORD, RELEASED, Course
from cardlib_tools.model.files import CourseError, write
from cardlib_tools.model.notebook import Unreadable, read_notebook


def sources(course: Course) -> dict[str, Path]:
    """By name. Where a quiz has files of its own, those count, and its notebook here is a note."""
    paths = sorted(course.hidden.glob("[!.]*.ipynb"))
    return {p.stem: p for p in paths if not (course.checks / f"test_{p.stem}.py").exists()}


def marked_sources(course: Course) -> list[str]:
    """Those that are plainly meant as quizzes."""
    names = []
    for name, path in sources(course).items():
        with suppress(Unreadable):
            if has_markers(read_notebook(path.read_bytes()).cells):
                names.append(name)
    return names


def translated(path: Path, data: bytes) -> Translation:
    try:
        return translate(path.stem, data)
    except CourseError as error:
        raise CourseError(f"{path}, {error}") from None


@contextmanager
def built(course: Course, named: Collection[str]) -> Iterator[Course]:
    """A mistake in a source stops only a command that names it."""
    translations = {}
    for name, path in sources(course).items():
        try:
            if (course.exercises / path.name).exists():
                raise CourseError(f"There is both {path} and exercises/{path.name}. Rename one.")
            translations[name] = translated(path, path.read_bytes())
        except CourseError:
            if name in named:
                raise
    if not translations:
        yield course
        return
    with built_from(course, translations) as copy:
        yield copy


@contextmanager
def built_from(course: Course, translations: dict[str, Translation]) -> Iterator[Course]:
    with tempfile.TemporaryDirectory(prefix="cardlib-") as scratch:
        root = Path(scratch).resolve()
        for name in ("notebooks", "exercises", RECORD, RELEASED):
            if (course.root / name).is_dir():
                unwanted = shutil.ignore_patterns(".*", "__pycache__")
                shutil.copytree(course.root / name, root / name, ignore=unwanted)
            elif (course.root / name).is_file():
                shutil.copy(course.root / name, root)
        for translation in translations.values():
            for path, data in translation.files.items():
                write(root / path, data)
        places = {name: translation.places for name, translation in translations.items()}
        yield Course(root, copied_from=course.root, sources=places)
