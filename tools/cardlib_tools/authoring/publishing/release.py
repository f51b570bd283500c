"""`cardlib release`: a folder for students that works on its own."""

import os
import zipfile
from datetime import UTC, datetime
from pathlib import Path

from cardlib_tools.authoring.publishing.choosing import RELEASED, files_of
from cardlib_tools.authoring.publishing.outgoing import Outgoing, in_brief, outgoing
from cardlib_tools.authoring.publishing.project_files import project_files, readme
from cardlib_tools.courses.course import Course
from cardlib_tools.files import (
    CourseError,
    require_new_folder,
    write,
    write_new_folder,
    zipped,
)
from cardlib_tools.updates.updating import RECORD, Record, update

_HARMLESS = {RECORD, ".git", ".venv", "__pycache__", ".DS_Store"}


def release(
    out: Path, course: Course, chapters: str | None, solutions: bool, zip_file: Path | None = None
) -> list[str]:
    """Write the folder or update it, and return what there is to say, starting with what it has."""
    if solutions or not _is_a_release(out, course):
        require_new_folder(out)
    _refuse_to_mix(out, zip_file)
    before = Record.read(out)
    going = outgoing(course, chapters, _out_already(out, before), solutions)
    names = going.choice.out
    files = going.files | {
        "README.md": readme(names, going.files, solutions).encode(),
        RELEASED: f"{', '.join([*names, *going.choice.paths])}\n".encode(),
    }
    lines = [f"Wrote {out}, with {', '.join(names)}.", *going.lines]
    project = project_files(course)
    if (out / "start.py").exists():
        lines += _update(out, before, going, files, project)
    else:
        record = before.after(files | project, (), _now())
        write_new_folder(out, files | project | {RECORD: record.as_file()})
    if zip_file:
        record = Record.read(out)
        record = record.after(files | project, (), record.made)
        members = files | project | {RECORD: record.as_file()}
        write(zip_file, zipped((f"{out.resolve().name}/{p}", data) for p, data in members.items()))
        lines.append(f"Wrote {zip_file}, which holds only what cardlib wrote.")
    return lines


def _is_a_release(out: Path, course: Course) -> bool:
    """Unlike a clone of the project, or a folder in which somebody writes or does exercises."""
    earlier = Course(out)
    is_private = earlier.solutions.exists() or earlier.hidden.exists()
    is_whole = (out / "start.py").is_file() and (out / "notebooks").is_dir()
    return is_whole and not is_private and out.resolve() != course.home


def _refuse_to_mix(out: Path, zip_file: Path | None) -> None:
    if (out / "my-course").exists():
        raise CourseError(
            f"{out / 'my-course'} was made by start.py, and any answers in it would go out with "
            "the folder. Nothing was written. Move it elsewhere or delete it, and run this again."
        )
    if not zip_file:
        return
    is_ours = zipfile.is_zipfile(zip_file) and any(
        (top / RECORD).exists() for top in zipfile.Path(zip_file).iterdir() if top.is_dir()
    )
    is_inside = zip_file.resolve().is_relative_to(out.resolve())
    if zip_file.suffix.lower() != ".zip" or is_inside or (zip_file.exists() and not is_ours):
        raise CourseError(f"--zip needs a new .zip file outside {out}, and not {zip_file}.")


def _is_old(record: Record) -> bool:
    """Was the release first written by 1.0 or 1.1, which kept no record of its files?"""
    return "start.py" not in record.files


def _out_already(out: Path, before: Record) -> dict[str, bytes]:
    """The course's files in an earlier release."""
    there = Course(out).student_files()
    if _is_old(before):
        return there
    return {p: data for p, data in there.items() if p in before.files and p not in before.withdrawn}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def _update(
    out: Path, before: Record, going: Outgoing, files: dict[str, bytes], project: dict[str, bytes]
) -> list[str]:
    is_old = _is_old(before)
    if not is_old:  # half of a newer package would break the one that an old release holds
        files = files | project
    gone = {
        *before.files,
        *(p for name in going.choice.withdrawn for p in files_of(name) if (out / p).exists()),
    }
    gone -= files.keys()
    foreign = _not_ours(out, before, files)
    if edited := sorted(foreign.keys() & gone):
        raise CourseError(
            f"These are withdrawn, but may have been changed in {out}: {', '.join(edited)}. "
            "Nothing was written. Move them elsewhere or delete them, and run this again."
        )
    in_course = ("notebooks/", "exercises/")
    going.guard.refuse_leaks({p: d for p, d in foreign.items() if p.startswith(in_course)}, out)
    kept = {path for name in going.choice.kept for path in files_of(name)}
    files = {path: data for path, data in files.items() if path not in kept}
    is_same = before.made and before.after(files, gone, before.made) == before
    done = update(out, files, gone, before.made if is_same else max(_now(), before.made))
    lists = {
        "Added": done.added + done.restored,
        "Corrected": done.updated,
        "Removed": done.removed,
    }
    lines = [f"{title}: {_without_packages(paths)}." for title, paths in lists.items() if paths]
    lines = lines or ["It was up to date already."]
    if is_old:
        lines.append(
            f"An earlier cardlib wrote {out}, so it only gains files, and keeps its own package. "
            "If a new chapter fails there, release into a new folder."
        )
    elif foreign:
        lines.append(
            f"Left as they are, and will go out with the folder, since they were added or changed "
            f"there: {in_brief(foreign)}."
        )
    return lines


def _not_ours(out: Path, before: Record, files: dict[str, bytes]) -> dict[str, bytes]:
    """The files in a release that somebody has added or edited there."""
    found = {}
    for folder, subfolders, names in os.walk(out):
        subfolders[:] = set(subfolders) - _HARMLESS
        for path in (Path(folder, name) for name in names if name not in _HARMLESS):
            name, data = path.relative_to(out).as_posix(), path.read_bytes()
            if not before.is_unedited(name, data) and data != files.get(name):
                found[name] = data
    return dict(sorted(found.items()))


def _without_packages(paths: list[str]) -> str:
    shown = [path for path in paths if not path.startswith(("cardlib/", "tools/"))]
    return ", ".join(shown if shown == paths else [*shown, "files of the cardlib package"])
