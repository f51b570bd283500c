"""Each file that was handed in, as the graded folder keeps it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate, permutations
from pathlib import Path, PurePosixPath

from cardlib_tools.courses.catalog import Catalog
from cardlib_tools.courses.notebook import Unreadable, read_notebook
from cardlib_tools.files import CourseError, sha256
from cardlib_tools.grading.downloads import archives
from cardlib_tools.grading.downloads.archives import NOTEBOOK_MB, Entry, ZipSettings
from cardlib_tools.grading.downloads.lms import Origin

ONE_MOODLE_ASSIGNMENT = (
    "This is the work of two Moodle assignments, and Moodle gives a student a new id in each. "
    "Grade each on its own, with its own --chapters. Moodle's gradebook adds up the term."
)
_DEEPEST_ZIP = 2
_MOST_ZIPS = 20


class Kind(StrEnum):
    """What a handed-in file is. The values are stored, so they never change."""

    NOTEBOOK = "notebook"
    UNREADABLE = "unreadable"
    OTHER_FILE = "other file"
    CLUTTER = "clutter"
    NOTHING = "nothing"  # an empty folder, or a zip, whose files are attempts of their own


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
        """The key of its cached verdicts. It holds the student, whose code could forge them."""
        return f"{self.origin.key} {self.digest}"

    @property
    def place(self) -> str:
        return f"{self.source}/{self.path}"

    @property
    def path_with_download(self) -> str:
        """Its path, after the name of its download. A student may be shown this."""
        return f"{PurePosixPath(self.source).name}/{self.path}".lstrip("/")


def source_of(download: Path) -> str:
    """The folder or zip that a download's paths start from."""
    is_one_notebook = download.is_file() and download.suffix.lower() == ".ipynb"
    return (download.resolve().parent if is_one_notebook else download.resolve()).as_posix()


def merge_attempts(kept: list[Attempt], arrived: dict[str, list[Attempt]]) -> list[Attempt]:
    """The kept attempts and the new ones, which are listed by the place of their file or zip.

    A kept attempt with no LMS time or id is replaced by a version of the same notebook in the same
    place, since that is the instructor's correction.
    """
    new = [attempt for attempts in arrived.values() for attempt in attempts]
    _refuse_two_moodle_assignments(kept, new)
    read_again = {(attempt.place, attempt.digest) for attempt in new}
    staying = []
    for attempt in kept:
        if (attempt.place, attempt.digest) in read_again:
            continue
        places = accumulate(attempt.place.split("/"), "{}/{}".format)  # its own, and any zip's
        newer = [other for place in places for other in arrived.get(place, [])]
        replaced = {name for other in newer for name in other.notebooks}
        if not newer or attempt.origin.id or attempt.origin.is_ordered:
            staying.append(attempt)
        elif left := tuple(name for name in attempt.notebooks if name not in replaced):
            staying.append(replace(attempt, notebooks=left))
    return sorted([*staying, *new], key=lambda each: (each.place, each.digest, each.origin.key))


def _refuse_two_moodle_assignments(kept: list[Attempt], new: list[Attempt]) -> None:
    """Raise if students have come back under new Moodle ids, which would give them two rows."""
    notebooks: dict[str, dict[str, set[str]]] = {}  # by name, and then by id
    for attempt in [*kept, *new]:
        if (origin := attempt.origin).system == "Moodle":
            by_id = notebooks.setdefault(origin.name, {})
            by_id.setdefault(origin.id, set()).update(attempt.notebooks)
    old_ids, new_ids = ({attempt.origin.id for attempt in each} for each in (kept, new))
    signs: set[tuple[str, str]] = set()
    for name, by_id in notebooks.items():
        for one, other in permutations(by_id, 2):
            if one not in old_ids and other not in new_ids:
                signs.add((name, "an id has taken another's place"))
            if one not in old_ids and by_id[one] and by_id[other] and not by_id[one] & by_id[other]:
                signs.add((name, "the ids have different notebooks"))
    if len(signs) > 1:  # one sign alone may be two students with the same name
        raise CourseError(ONE_MOODLE_ASSIGNMENT)


def read_attempts(
    template: Attempt, entry: Entry, course: Catalog, limits: ZipSettings, depth: int = 0
) -> Iterator[tuple[Attempt, bytes]]:
    """The attempts in one file or zip, each with its bytes if it is a notebook of the course."""
    attempt = replace(template, path=entry.path)
    try:
        if entry.clutter:
            yield replace(attempt, path=entry.clutter, kind=Kind.CLUTTER), b""
        elif entry.is_zip:
            limits = limits.for_one_student()  # at each depth, so zips in zips cannot multiply
            yield attempt, b""
            for item in _unzipped(entry, limits, depth):
                yield from read_attempts(template, item, course, limits, depth + 1)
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
