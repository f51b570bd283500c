"""Each file that was handed in, as the graded folder keeps it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from cardlib_tools.courses.catalog import Catalog
from cardlib_tools.courses.notebook import Unreadable, read_notebook
from cardlib_tools.files import sha256
from cardlib_tools.grading.downloads import archives
from cardlib_tools.grading.downloads.archives import NOTEBOOK_MB, Entry, ZipSettings
from cardlib_tools.grading.downloads.lms import Origin

_DEEPEST_ZIP = 2
_MOST_ZIPS = 20


class Kind(StrEnum):
    """The values are stored."""

    NOTEBOOK = "notebook"
    UNREADABLE = "unreadable"
    OTHER_FILE = "other file"
    CLUTTER = "clutter"
    NOTHING = "nothing"  # an empty folder, or a file that has not been opened yet


@dataclass(frozen=True)
class Attempt:
    origin: Origin
    source: str  # where its download lay on disk
    path: str  # within that
    kind: Kind = Kind.NOTHING
    digest: str = ""  # names our copy of it
    notebooks: tuple[str, ...] = ()  # those of the course that it is a version of
    cause: str = ""  # why it is unreadable
    has_copy: bool = True  # release 1.0 kept only the verdicts

    @property
    def key(self) -> str:
        """Names its verdicts. Two students never share one, as their code could have forged it."""
        return f"{self.origin.key} {self.digest}"

    @property
    def place(self) -> str:
        return f"{self.source}/{self.path}"


def source_of(download: Path) -> str:
    is_one_notebook = download.is_file() and download.suffix.lower() == ".ipynb"
    return (download.resolve().parent if is_one_notebook else download.resolve()).as_posix()


def merge_attempts(kept: list[Attempt], places: set[str], arrived: list[Attempt]) -> list[Attempt]:
    """`places` are those of the files that have arrived, which may be zips.

    An attempt with an LMS's time or id is always kept. Any other gives way to what now lies in its
    place, which is the instructor's correction.
    """
    read_again = {(attempt.place, attempt.digest) for attempt in arrived}

    def stays(attempt: Attempt) -> bool:
        if (attempt.place, attempt.digest) in read_again:
            return False
        if attempt.origin.id or attempt.origin.is_ordered:
            return True
        parts = attempt.place.split("/")
        return places.isdisjoint("/".join(parts[:n]) for n in range(1, len(parts) + 1))

    every = [*filter(stays, kept), *arrived]
    return sorted(every, key=lambda attempt: (attempt.place, attempt.digest, attempt.origin.key))


def read_attempts(
    bare: Attempt, entry: Entry, course: Catalog, limits: ZipSettings, depth: int = 0
) -> Iterator[tuple[Attempt, bytes]]:
    """The attempts in one file of a download, each with the bytes that are worth keeping."""
    attempt = replace(bare, path=entry.path)
    try:
        if entry.clutter:
            yield replace(attempt, path=entry.clutter, kind=Kind.CLUTTER), b""
        elif entry.is_zip:
            limits = limits.for_one_student()  # at each depth, so zips in zips cannot multiply
            yield attempt, b""
            for item in _unzipped(entry, limits, depth):
                yield from read_attempts(bare, item, course, limits, depth + 1)
        elif entry.is_notebook():
            data = entry.read(NOTEBOOK_MB)
            names = tuple(read_notebook(data).which(course))
            attempt = replace(attempt, kind=Kind.NOTEBOOK, digest=sha256(data), notebooks=names)
            yield attempt, data if names else b""
        else:
            yield replace(attempt, kind=Kind.OTHER_FILE if entry.opener else Kind.NOTHING), b""
    except Unreadable as error:
        yield replace(attempt, kind=Kind.UNREADABLE, cause=str(error)), b""


def _unzipped(entry: Entry, limits: ZipSettings, depth: int) -> list[Entry]:
    if depth == _DEEPEST_ZIP:
        raise Unreadable("zips inside zips inside zips")
    inside = archives.in_zip(entry.read(limits.zip_mb), limits, entry.parts)
    if depth == 0 and sum(item.is_zip for item in inside) > _MOST_ZIPS:
        raise Unreadable(f"a zip of more than {_MOST_ZIPS} zips")
    return inside
