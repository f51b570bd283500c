"""Bringing a folder up to date without writing over anybody's work.

`init`, `release` and `start.py update` all use this. start.py runs it before anything is
installed, so it needs only the standard library.
"""

import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from cardlib_tools.files import CourseError, sha256, write
from cardlib_tools.updates.editions import content_hash, edition

RECORD = ".cardlib.json"
NEW_VERSIONS = "new-versions"  # outside notebooks/ and exercises/, so it is never released


@dataclass(frozen=True)
class Record:
    """What cardlib wrote into a folder. Each table is keyed by path."""

    # Withdrawn files stay listed: the start.py of 1.2 refuses a record that has lost a check.
    files: dict[str, str] = field(default_factory=dict)  # a hash of the bytes
    contents: dict[str, str] = field(default_factory=dict)  # for notebooks; see editions.py
    editions: dict[str, str] = field(default_factory=dict)
    withdrawn: list[str] = field(default_factory=list)
    made: str = ""  # when a release last changed, in UTC

    @staticmethod
    def read(folder: Path) -> "Record":
        """Return the folder's record, or an empty one, by which every file counts as edited."""
        try:
            data = json.loads((folder / RECORD).read_bytes())
            return Record(
                files=dict(data["files"]),
                contents=dict(data.get("contents", {})),
                editions=dict(data.get("editions", {})),
                withdrawn=list(data.get("withdrawn", [])),
                made=str(data.get("made", "")),
            )
        except (OSError, ValueError, KeyError, TypeError):
            return Record()

    def as_file(self) -> bytes:
        """Return the stored form. Its keys are the fields' names, so those never change."""
        return json.dumps({"format": 1} | asdict(self), indent=1, sort_keys=True).encode()

    def after(self, files: Mapping[str, bytes], withdrawn: Collection[str], made: str) -> "Record":
        """Return the record as it will be once `files` are written and `withdrawn` removed."""
        notebooks = {name: data for name, data in files.items() if name.endswith(".ipynb")}
        return Record(
            files=self.files | {name: sha256(data) for name, data in files.items()},
            contents=self.contents | {name: content_hash(d) for name, d in notebooks.items()},
            editions=self.editions | {name: edition(d) for name, d in notebooks.items()},
            withdrawn=sorted({*self.withdrawn, *withdrawn} - files.keys()),
            made=made,
        )

    def is_unedited(self, name: str, data: bytes) -> bool:
        """Return whether this is the file that cardlib wrote, even if it was run and saved."""
        if sha256(data) == self.files.get(name):
            return True
        return name in self.contents and content_hash(data) == self.contents[name]


@dataclass
class Update:
    """What an update did, as lists of paths."""

    added: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)  # added again
    updated: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # edited by their owner, and so not corrected


def update(
    folder: Path, files: Mapping[str, bytes], withdrawn: Collection[str] = (), made: str = ""
) -> Update:
    """Write `files` and remove `withdrawn`. A file that its owner has edited is never touched."""
    before, result = Record.read(folder), Update()
    after = before.after(files, withdrawn, made)
    for name, data in files.items():
        path = folder / name
        if not path.exists():
            write(path, data)
            was_there = name in before.files and name not in before.withdrawn
            (result.restored if was_there else result.added).append(name)
        elif after.files[name] != before.files.get(name):
            on_disk = path.read_bytes()
            is_as_written = sha256(on_disk) == before.files.get(name)
            if on_disk == data or (after.is_unedited(name, on_disk) and not is_as_written):
                continue  # replacing it would only lose its outputs
            if before.is_unedited(name, on_disk):
                write(path, data)
                result.updated.append(name)
            elif name not in before.editions or after.editions[name] != before.editions[name]:
                result.left.append(name)
    for name in sorted(withdrawn):
        path = folder / name
        if path.is_file() and before.is_unedited(name, path.read_bytes()):
            path.unlink()
            result.removed.append(name)
            with suppress(OSError):
                os.removedirs(path.parent)
    if after != before:
        write(folder / RECORD, after.as_file())
    return result


def offer_new_version(folder: Path, name: str, data: bytes) -> str:
    """Write the new version of an edited file under a free name, and return a sentence on it."""
    first = Path(NEW_VERSIONS, name)
    copy, numbers = first, count(2)
    while (folder / copy).exists():
        copy = first.with_stem(f"{first.stem} ({next(numbers)})")
    write(folder / copy, data)
    return f"Left {name} as it is, because you have changed it. The new one is {copy.as_posix()}"


def take_in(release: Path, folder: Path) -> list[str]:
    """Update a student's unpacked release from a newer one. Return messages for the student."""
    old, new = Record.read(folder), Record.read(release)
    if not old.files or not new.files:
        raise CourseError("Both this folder and the new one must be releases of the course.")
    if new.made < old.made:
        raise CourseError("That release is older than the one that you have. Nothing was changed.")

    def is_inside(name: str) -> bool:
        return folder.resolve() in (folder / name).resolve().parents

    names = [name for name in new.files if is_inside(name) and name not in new.withdrawn]
    files = {name: (release / name).read_bytes() for name in names if (release / name).is_file()}
    result = update(folder, files, list(filter(is_inside, new.withdrawn)), new.made)
    return [offer_new_version(folder, name, files[name]) for name in result.left]
