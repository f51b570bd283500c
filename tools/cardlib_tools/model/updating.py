"""Bringing a copy of the course up to date, without writing over anybody's work.

The copy remembers a hash of each file as we wrote it. A file that still has that hash holds
nothing of its owner's, so a newer version may replace it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardlib_tools.model.course import RECORD, Course
from cardlib_tools.model.files import sha256, write


@dataclass
class Update:
    added: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)  # added again
    updated: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # changed by their owner


def update(folder: Path, files: Mapping[str, bytes], also_fine: Mapping[str, bytes] = {}) -> Update:
    """A file that is as in `also_fine` is left in silence."""
    before, done = Course(folder).written_by_init(), Update()
    now = {name: sha256(data) for name, data in files.items()}
    for name, data in files.items():
        path = folder / name
        if not path.exists():
            write(path, data)
            (done.restored if name in before else done.added).append(name)
        elif before.get(name) != now[name]:
            theirs = path.read_bytes()
            if sha256(theirs) == before.get(name):
                write(path, data)
                done.updated.append(name)
            elif theirs not in (data, also_fine.get(name)):
                done.left.append(name)
    for name in before.keys() - now.keys():
        _drop_retired_check(folder, name, before[name])
    if now != before:
        write(folder / RECORD, record_of(files))
    return done


def record_of(files: Mapping[str, bytes]) -> bytes:
    hashes = {name: sha256(data) for name, data in files.items()}
    return json.dumps({"format": 1, "files": hashes}, indent=1).encode()


def _drop_retired_check(folder: Path, name: str, written: str) -> None:
    """A check file that the course has renamed would define its exercises twice."""
    path = folder / name
    is_check = path.parent == Course(folder).checks and path.is_file()
    if is_check and sha256(path.read_bytes()) == written:
        path.unlink()
