"""One graded folder for several assignments. All but the latest wait in earlier-…/ subfolders."""

import json
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardlib_tools.files import CourseError, write
from cardlib_tools.grading.notes import Note, note
from cardlib_tools.grading.store.folder import GradedFolder
from cardlib_tools.grading.store.storage import Store

_JOURNAL = ".switching.json"


def find_assignment(out: Path, notebooks: list[str]) -> tuple[Path | None, list[Note]]:
    """The folder that holds work on any of these notebooks, and a note for each further one.

    That is `out` or one of its earlier-… folders. It is None if `out` has only other assignments.
    """
    here = Store(out).facts().ever_assigned
    earlier = {path: Store(path).facts() for path in sorted(out.glob("earlier-*")) if path.is_dir()}
    shared = {path: {*facts.ever_assigned} & {*notebooks} for path, facts in earlier.items()}
    fitting = [path for path in earlier if shared[path]]
    fitting.sort(key=lambda path: earlier[path].assigned == notebooks)
    if {*here} & {*notebooks}:
        home: Path | None = out
    elif fitting:
        home = fitting.pop()
    else:
        home = None if here else out
    return home, [note("also-earlier", place=path, names=sorted(shared[path])) for path in fitting]


def switch(out: Path, home: Path | None) -> list[Note]:
    """Put this folder's assignment aside, and bring in the one at `home`: all of that, or none."""
    folder, held, notes = GradedFolder(out), Store(out).facts().assigned, []
    aside = _free_place(out, held)
    moves = [(path, aside / path.name) for path in folder.assignments_files()]
    if held:
        notes.append(note("put-aside", folder=out, names=held, place=aside))
    if home:
        moves += [(path, out / path.name) for path in GradedFolder(home).assignments_files()]
        notes.append(note("brought-back", place=home))
    names = [[path.relative_to(out).as_posix() for path in move] for move in moves]
    write(out / _JOURNAL, json.dumps(names))
    try:
        aside.mkdir()
        for old, new in moves:
            _move(old, new)
    except BaseException:
        undo_unfinished(out)
        raise
    (out / _JOURNAL).unlink()
    for shared in filter(Path.exists, (folder.settings, folder.encoding_file)):
        shutil.copy(shared, aside)  # so that it works as an --out
    if home:
        _remove_if_empty(home, folder.settings)
    return notes


def undo_unfinished(out: Path) -> None:
    """Go back to how things were before a switch that was stopped half way."""
    if not (out / _JOURNAL).exists():
        return
    moves = [(out / old, out / new) for old, new in json.loads((out / _JOURNAL).read_bytes())]
    for old, new in reversed(moves):
        if new.exists() and not old.exists():
            _move(new, old)
    for folder in {new.parent for _, new in moves} - {out}:
        with suppress(OSError):
            folder.rmdir()
    (out / _JOURNAL).unlink()


def _free_place(out: Path, notebooks: list[str]) -> Path:
    name = "earlier-" + ("-to-".join(dict.fromkeys(notebooks[:1] + notebooks[-1:])) or "files")
    places = (out / (f"{name}-{n}" if n > 1 else name) for n in count(1))
    return next(place for place in places if not place.exists())


def _move(old: Path, new: Path) -> None:
    try:
        old.rename(new)
    except OSError:
        told = f"Cannot move {old}. Is it open in another program? Nothing was changed."
        raise CourseError(told) from None


def _remove_if_empty(emptied: Path, settings: Path) -> None:
    """Remove the subfolder, unless it holds something of the instructor's own."""
    folder = GradedFolder(emptied)
    with suppress(OSError):
        if folder.settings.read_bytes() == settings.read_bytes():
            folder.settings.unlink()
    with suppress(OSError):
        folder.encoding_file.unlink(missing_ok=True)
        emptied.rmdir()
