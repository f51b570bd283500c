"""`cardlib init`: make a student's own copy of the course, and keep it up to date.

The copy remembers a hash of each file as we wrote it. A file that still has that hash holds
none of the student's work, so a newer version may replace it. That is how a corrected check
reaches an existing copy.
"""

import json
from pathlib import Path

from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError, sha256, write

RECORD = ".cardlib.json"


def init(folder: Path, course: Course) -> list[str]:
    """Bring the folder up to date, and return what there is to say about it."""
    if folder.is_file():
        raise CourseError(f"{folder} is a file. Name a folder for the course.")
    if (inner := folder.resolve()).name in ("exercises", "notebooks") and Course(
        inner.parent
    ).checks.is_dir():
        raise CourseError(f'This is inside a course. Run: cardlib init "{inner.parent}"')
    files = course.student_files()
    if not files:
        raise CourseError(f"There are no chapters in {course.root}. Install cardlib again.")
    before = _read_record(folder / RECORD)
    now = {name: sha256(data) for name, data in files.items()}
    added, updated, left = [], [], []
    for name, data in files.items():
        path = folder / name
        if not path.exists():
            write(path, data)
            added.append(name)
        elif before.get(name) != now[name]:
            theirs = sha256(path.read_bytes())
            if theirs == before.get(name):
                write(path, data)
                updated.append(name)
            elif theirs != now[name]:
                left.append(name)
    for name in before.keys() - now.keys():
        _drop_retired_check(folder, name, before[name])
    if now != before:
        write(folder / RECORD, json.dumps({"format": 1, "files": now}, indent=1))
    if len(added) == len(files):
        return [f"Copied the course to {folder}. Start with notebooks/00_start_here.ipynb."]
    lines = [f"Added {name}" for name in added] + [f"Updated {name}" for name in updated]
    lines += [f"Left {name} as it is, because you have changed it" for name in left]
    if left:
        lines.append("To get the new version of such a file, rename yours and run this again.")
    return lines


def _drop_retired_check(folder: Path, name: str, written: str) -> None:
    """A check file that the course has renamed would define its exercises twice."""
    path = folder / name
    is_check = path.parent == Course(folder).checks and path.is_file()
    if is_check and sha256(path.read_bytes()) == written:
        path.unlink()


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}  # without a record, every file that differs counts as the student's
