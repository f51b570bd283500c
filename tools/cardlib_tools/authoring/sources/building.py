"""A course with its sources translated, in a scratch folder that lasts one command."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from cardlib_tools.authoring.sources.strict import problems_in
from cardlib_tools.authoring.sources.translation import Translation, translate
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError, write
from cardlib_tools.updates.updating import RECORD


def sources(course: Course) -> dict[str, Path]:
    """By name. Where a quiz has files of its own, those count, and its notebook here is a note."""
    paths = sorted(course.hidden.glob("[!.]*.ipynb"))
    return {p.stem: p for p in paths if not (course.checks / f"test_{p.stem}.py").exists()}


def is_meant_as_source(path: Path) -> bool:
    """Unlike an instructor's notes, which may lie in the same folder."""
    return bool(re.search(rb"(?i)begin.{1,3}(solution|tests|hidden)", path.read_bytes()))


def read_strictly(path: Path, data: bytes) -> None:
    """Raise an error that lists all that `release`, `web` and `verify` refuse in a source."""
    if problems := problems_in(data):
        raise CourseError("\n".join(dict.fromkeys(f"{path}, {problem}" for problem in problems)))


def require_strict(course: Course, names: list[str]) -> None:
    """Refuse if any of these notebooks has a source that is not fit to go out."""
    for name in names:
        if name in course.broken:
            raise course.broken[name]
        if name in course.sources:
            read_strictly(course.source_of(name), course.source_of(name).read_bytes())


def translated(course: Course, path: Path, data: bytes) -> Translation:
    if (course.exercises / path.name).exists() and not course.is_practice(path.stem):
        raise CourseError(f"There is both {path} and exercises/{path.name}. Rename one.")
    try:
        return translate(path.stem, data, course.has_chapter(path.stem))
    except CourseError as error:
        read_strictly(path, data)  # a misspelt marker is the likeliest cause
        raise CourseError(f"{path}, {error}") from None


@contextmanager
def built(course: Course) -> Iterator[Course]:
    """A mistake in a source stops only a command that picks it."""
    translations, broken = {}, {}
    for name, path in sources(course).items():
        try:
            translations[name] = translated(course, path, path.read_bytes())
        except CourseError as error:
            broken[name] = error
    with built_from(course, translations, broken) as copy:
        yield copy


@contextmanager
def built_from(
    course: Course, translations: Mapping[str, Translation], broken: Mapping[str, CourseError]
) -> Iterator[Course]:
    if not translations:
        yield Course(course.root, broken=broken)
        return
    with tempfile.TemporaryDirectory(prefix="cardlib-") as scratch:
        root = Path(scratch).resolve()
        for name in ("notebooks", "exercises", RECORD):
            if (course.root / name).is_dir():
                unwanted = shutil.ignore_patterns(".*", "__pycache__")
                shutil.copytree(course.root / name, root / name, ignore=unwanted)
            elif (course.root / name).is_file():
                shutil.copy(course.root / name, root)
        for translation in translations.values():
            for path, data in translation.files.items():
                write(root / path, data)
        places = {name: translation.places for name, translation in translations.items()}
        copy = Course(root, copied_from=course.root, sources=places, broken=broken)
        try:
            yield copy
        except CourseError as error:
            raise CourseError(_with_authors_paths(str(error), copy, translations)) from None


def _with_authors_paths(message: str, copy: Course, translations: Mapping[str, Translation]) -> str:
    """The scratch folder is gone by the time that the author reads the message."""
    for name, translation in translations.items():
        for path in translation.files:
            made = re.escape(str(copy.root / path))
            source = str(copy.source_of(name)).replace("\\", r"\\")
            message = re.sub(rf"{made}(, line \d+)?", source, message)
    return message.replace(str(copy.root), str(copy.home))
