"""The files in a folder or a zip. Nothing is unpacked to disk, and nothing is read until needed."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cardlib_tools.courses.catalog import Catalog
from cardlib_tools.courses.notebook import Unreadable
from cardlib_tools.files import CourseError

MB = 2**20
NOTEBOOK_MB = 50
UNREAD_LETTER = "\N{REPLACEMENT CHARACTER}"
_HAS_PASSWORD, _NAME_IS_UTF_8 = 0x1, 0x800  # a zip member's flags
_CLUTTER = {"__MACOSX", ".ipynb_checkpoints", "__pycache__", ".git", ".venv", ".DS_Store"}
_CLUTTER |= {"Thumbs.db", "desktop.ini", "site-packages", "node_modules"}
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)


class TooBig(Unreadable):
    """A zip has too many files, or unpacks to too many bytes."""


@dataclass(frozen=True)
class ZipSettings:
    zip_files: int = 20_000
    zip_mb: float = 2000  # unpacked
    encoding: str | None = None  # of the file names that are not flagged as UTF-8

    def for_one_student(self) -> "ZipSettings":
        return ZipSettings(max(1, self.zip_files // 10), self.zip_mb / 10, self.encoding)


@dataclass(frozen=True)
class Entry:
    """A file, or an empty folder if `opener` is None."""

    parts: tuple[str, ...]
    size: int = 0
    opener: Callable[[int], bytes] | None = field(default=None, compare=False)
    depth: int = 0  # how many of its parts lead to the folder that is being read

    @property
    def inner(self) -> tuple[str, ...]:
        """The parts of its path within the folder that is being read."""
        return self.parts[self.depth :]

    @property
    def top(self) -> str:
        """The first of those parts."""
        return self.parts[self.depth]

    @property
    def is_loose(self) -> bool:
        """Is it a file that lies directly in that folder?"""
        return self.opener is not None and len(self.inner) == 1

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.opener is not None and self.parts[-1].lower().endswith(".zip")

    @property
    def clutter(self) -> str:
        """The path of the system's own folder or file that this is part of, if any."""
        for depth, part in enumerate(self.parts, start=1):
            if part in _CLUTTER or part.startswith("._"):
                return "/".join(self.parts[:depth])
        return ""

    def read(self, most_mb: float) -> bytes:
        if self.size > most_mb * MB:
            raise Unreadable(f"larger than {most_mb:g} MB")
        return self.opener(self.size) if self.opener else b""

    def is_notebook(self) -> bool:
        """Does its name end in .ipynb, or does its content start as a notebook's does?"""
        if self.opener is None or self.parts[-1].lower().endswith(".ipynb"):
            return self.opener is not None
        try:
            start = self.opener(2000).replace(b"\0", b"")
        except Unreadable:
            return False
        return bool(re.match(rb'(?s)[\x80-\xff\s]*\{.*"(cells|nbformat)"\s*:', start))


@dataclass(frozen=True)
class Folder:
    """A download, or a folder or zip inside it, with what a reader of it needs to know."""

    name: str
    entries: list[Entry]
    course: Catalog
    limits: ZipSettings

    def unzipped(self, entry: Entry, limits: ZipSettings | None = None) -> list[Entry]:
        """What is in a zip that can be opened. Anything else is returned as it is."""
        limits = limits or self.limits.for_one_student()
        with suppress(Unreadable):
            if entry.is_zip:
                inside = in_zip(entry.read(limits.zip_mb), limits, entry.parts)
                return [replace(item, depth=entry.depth) for item in inside]
        return [entry]

    def subfolders(self, limits: ZipSettings | None = None) -> Iterator["Folder"]:
        """Its folders and zips, opened one at a time."""
        tops: dict[str, list[Entry]] = {}
        for entry in self.entries:
            tops.setdefault(entry.top, []).append(entry)
        for top, entries in tops.items():
            entries = self.unzipped(entries[0], limits) if entries[0].is_loose else entries
            inside = [
                replace(e, depth=e.depth + 1) for e in entries if len(e.inner) > 1 and not e.clutter
            ]
            if inside:
                yield replace(self, name=top, entries=inside)

    def loose_files(self) -> "Folder":
        """This folder without its subfolders and zips."""
        opened = {inner.name for inner in self.subfolders(self.limits)}
        return replace(self, entries=[entry for entry in self.entries if entry.top not in opened])


def in_download(source: Path, limits: ZipSettings) -> list[Entry]:
    """The entries of the folder, zip or notebook that the instructor named."""
    if not source.exists():
        raise CourseError(f"There is no folder or zip called {source}.")
    if source.is_dir():
        return list(in_folder(source, limits.encoding))
    if source.suffix.lower() == ".ipynb":
        return [in_file(source, limits.encoding)]
    try:
        return in_zip(source, limits)
    except Unreadable as error:
        message = f"{source} was refused: it is {error}."
        if isinstance(error, TooBig):
            message += " If that is right, raise --zip-files or --zip-mb."
        raise CourseError(message) from None


def in_folder(folder: Path, encoding: str | None = None) -> Iterator[Entry]:
    """The entries below a folder. A link or a folder of clutter counts as one file."""
    for where, folders, files in os.walk(folder):
        here = Path(where)
        parts = tuple(_file_name(part, encoding) for part in here.relative_to(folder).parts)
        if parts and not folders and not files:
            yield Entry(parts)
        for name in [name for name in folders if name in _CLUTTER or (here / name).is_symlink()]:
            folders.remove(name)
            files.append(name)
        folders.sort()
        for name in sorted(files):
            path = here / name
            size = path.stat().st_size if path.is_file() else 0
            yield Entry((*parts, _file_name(name, encoding)), size, partial(_read_file, path))


def in_file(path: Path, encoding: str | None) -> Entry:
    name = _file_name(path.name, encoding)
    return Entry((name,), path.stat().st_size, partial(_read_file, path.resolve()))


def _read_file(path: Path, size: int) -> bytes:
    # A link could lead to the solutions, or to another student's work.
    if path.is_symlink() or not path.is_file():
        raise Unreadable("a link or a device, not a plain file")
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Unreadable(f"cannot be opened, {error.strerror}") from None


def in_zip(source: Path | bytes, limits: ZipSettings, under: tuple[str, ...] = ()) -> list[Entry]:
    """The entries of a zip, with `under` before their paths. Only its index is read.

    Unreadable names stop a download, which is a path, but not a zip inside it, which is bytes.
    """
    archive, has_readable_names = _open_zip(source, limits.encoding)
    if not has_readable_names and isinstance(source, Path):
        raise unread_names(source)
    entries = []
    for member in archive.infolist():
        name = unicodedata.normalize("NFC", member.filename.replace("\\", "/"))
        if not has_readable_names and not member.flag_bits & _NAME_IS_UTF_8:
            name = re.sub(r"[^\0-\x7f]", UNREAD_LETTER, name)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            raise Unreadable(f"a zip with a path that leaves its folder, {name[:80]!r}")
        opener = None if name.endswith("/") else partial(_read_member, archive, member)
        entry = Entry((*under, *parts), member.file_size, opener)
        if entry.clutter:  # never read, so a whole .venv counts as one empty file
            entry = Entry(tuple(entry.clutter.split("/")), 0, _nothing)
        if parts:
            entries.append(entry)
    clutter = {entry for entry in entries if entry.opener is _nothing}
    entries = [*clutter, *(entry for entry in entries if entry.opener is not _nothing)]
    if len(entries) > limits.zip_files:
        raise TooBig(f"a zip of more than {limits.zip_files} files")
    if sum(entry.size for entry in entries) > limits.zip_mb * MB:
        raise TooBig(f"a zip that unpacks to more than {limits.zip_mb:g} MB")
    parents = {entry.parts[:depth] for entry in entries for depth in range(len(entry.parts))[:20]}
    kept = [entry for entry in entries if entry.opener or entry.parts not in parents]
    return sorted(kept, key=lambda entry: entry.parts)


def _nothing(_size: int) -> bytes:
    return b""


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    if member.flag_bits & _HAS_PASSWORD:
        raise Unreadable("in a zip with a password")
    # With the other methods, Python cannot stop a file that lies about its size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("in a zip that is not compressed in the usual way, Deflate")
    try:
        with archive.open(member) as file:
            return file.read(size)
    except (*_ZIP_ERRORS, ValueError, OSError):
        raise Unreadable("in a damaged zip") from None


def _open_zip(source: Path | bytes, encoding: str | None) -> tuple[zipfile.ZipFile, bool]:
    """The zip, and whether its names could be read: in `encoding`, or else as UTF-8."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        for name in filter(None, [encoding, "utf-8"]):
            with suppress(UnicodeError):
                return zipfile.ZipFile(file, metadata_encoding=name), True
        return zipfile.ZipFile(file), False
    except (*_ZIP_ERRORS, ValueError, OSError):
        raise Unreadable("a damaged zip, or not a zip") from None


def _file_name(name: str, encoding: str | None) -> str:
    """A name from the disk, with UNREAD_LETTER for each byte that cannot be decoded."""
    raw = name.encode("utf-8", "surrogateescape")
    text = raw.decode("utf-8", "replace")
    if encoding and UNREAD_LETTER in text:
        text = raw.decode(encoding, "replace")
    return unicodedata.normalize("NFC", text)


def unread_names(source: Path) -> CourseError:
    """The error for a download whose file names are in an unknown encoding."""
    return CourseError(
        f"The file names in {source} are not in UTF-8. Unpack it on the computer that made it, "
        "and grade that folder. Or name their encoding with --encoding, such as gbk, big5 or, "
        "for a zip from a Western Windows, cp850."
    )
