"""`cardlib init`: make a student's own copy of the course, and keep it up to date.

The copy remembers a hash of each file as we wrote it. A file that still has that hash holds
none of the student's work, so a newer version may replace it. That is how a corrected check
reaches an existing copy.
"""

import json
import re
from pathlib import Path

from cardlib.course._model.catalog import read_exercises
from cardlib.course._model.course import RECORD, Course
from cardlib.course._model.files import CourseError, sha256, write
from cardlib.course._model.guesses import files_for_student
from cardlib.course._model.notebook import read_notebook


def init(folder: Path, course: Course) -> list[str]:
    """Bring the folder up to date, and return what there is to say about it."""
    if folder.is_file():
        raise CourseError(f"{folder} is a file. Name a folder for the course.")
    if (inner := folder.resolve()).name in ("exercises", "notebooks") and Course(
        inner.parent
    ).checks.is_dir():
        raise CourseError(f'This is inside a course. Run: cardlib init "{inner.parent}"')
    originals = course.student_files()
    files = files_for_student(originals)
    if not files:
        raise CourseError(f"There are no chapters in {course.root}. Install cardlib again.")
    before = Course(folder).written_by_init()
    taken = _taken_names(folder, course, files, before)
    files = {path: data for path, data in files.items() if _notebook_of(path) not in taken}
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
            elif theirs not in (now[name], sha256(originals[name])):
                left.append(name)
    for name in before.keys() - now.keys():
        _drop_retired_check(folder, name, before[name])
    if now != before:
        write(folder / RECORD, json.dumps({"format": 1, "files": now}, indent=1))
    if len(added) == len(files):
        return [f"Copied the course to {folder}. Start with notebooks/00_start_here.ipynb."]
    lines = [f"Added {name}{' again, as it was missing' * (name in before)}" for name in added]
    lines += [f"Updated {name}" for name in updated]
    lines += [f"Left {name} as it is, because you have changed it" for name in left]
    lines += [f"Left out our {name}, because you have one of that name" for name in sorted(taken)]
    changed = set(map(_notebook_of, [*updated, *left]))
    drifted = [line for name in sorted(changed) for line in _drift(Course(folder), name)]
    lines += drifted
    if left or drifted:
        lines.append("To get the new version of such a file, rename yours and run this again.")
    return lines


def _notebook_of(path: str) -> str:
    return Path(path).stem.removeprefix("test_")


def _taken_names(
    folder: Path, course: Course, files: dict[str, bytes], before: dict[str, str]
) -> set[str]:
    """Our quizzes whose names are in use here. Half of ours would not fit the other half."""
    return {
        _notebook_of(path)
        for path, data in files.items()
        if path not in before and (folder / path).is_file() and (folder / path).read_bytes() != data
        if course.is_optional(_notebook_of(path))
    }


def _drop_retired_check(folder: Path, name: str, written: str) -> None:
    """A check file that the course has renamed would define its exercises twice."""
    path = folder / name
    is_check = path.parent == Course(folder).checks and path.is_file()
    if is_check and sha256(path.read_bytes()) == written:
        path.unlink()


def _drift(course: Course, name: str) -> list[str]:
    """Where a notebook that was left as it is no longer agrees with its checks."""
    try:
        exercises = read_exercises(course.checks / f"test_{name}.py")
        notebook = read_notebook((course.exercises / f"{name}.ipynb").read_bytes())
    except (OSError, CourseError):
        return []  # `cardlib check` says what is wrong with such a file
    asked: dict[str, list[str]] = {}  # by exercise, the points that stand above its check cell
    points: list[str] = []
    for cell in notebook.cells:
        if not cell.is_code:
            points = re.findall(r"(\d+(?:\.\d+)?) points?\W*$", cell.source, re.MULTILINE) or points
        elif cell.checks:
            asked |= dict.fromkeys(cell.checks, points)
            points = []
    where, lines = f"In exercises/{name}.ipynb,", []
    for exercise in exercises:
        said = asked.pop(exercise.id, None)
        if said is None and not notebook.answer_cells(exercise):
            lines.append(f"{where} there is no question for {exercise.id}, which is graded")
        elif said and float(said[0]) != exercise.points:
            lines.append(
                f"{where} the question gives {exercise.id} {said[0]} points, "
                f"but its check gives {exercise.points:g}, which is what counts"
            )
    return lines + [f"{where} {id} has no check any more, and earns nothing" for id in asked]
