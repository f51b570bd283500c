"""`cardlib init`: make a student's own copy of the course, and keep it up to date."""

from pathlib import Path

from cardlib_tools.model.catalog import notebook_of, read_exercises
from cardlib_tools.model.course import Course
from cardlib_tools.model.disagreements import disagreements
from cardlib_tools.model.files import CourseError
from cardlib_tools.model.guesses import files_for_student
from cardlib_tools.model.notebook import read_notebook
from cardlib_tools.model.updating import update


def init(folder: Path, course: Course) -> list[str]:
    """Bring the folder up to date, and return what there is to say about it."""
    if folder.is_file():
        raise CourseError(f"{folder} is a file. Name a folder for the course.")
    inner = folder.resolve()
    if inner.name in ("exercises", "notebooks") and Course(inner.parent).checks.is_dir():
        raise CourseError(f'This is inside a course. Run: cardlib init "{inner.parent}"')
    originals = course.student_files()
    files = files_for_student(originals)
    if not files:
        raise CourseError(f"There are no chapters in {course.root}. Install cardlib again.")
    before = Course(folder).written_by_init()
    taken = _taken_names(folder, course, files, before)
    files = {path: data for path, data in files.items() if notebook_of(Path(path)) not in taken}
    done = update(folder, files, originals)
    if len(done.added + done.restored) == len(files):
        return [f"Copied the course to {folder}. Start with notebooks/00_start_here.ipynb."]
    lines = [f"Added {name}" for name in done.added]
    lines += [f"Added {name} again, as it was missing" for name in done.restored]
    lines += [f"Updated {name}" for name in done.updated]
    lines += [f"Left {name} as it is, because you have changed it" for name in done.left]
    lines += [f"Left out our {name}, because you have one of that name" for name in sorted(taken)]
    changed = {notebook_of(Path(path)) for path in done.updated + done.left}
    drifted = [line for name in sorted(changed) for line in _drift(Course(folder), name)]
    lines += drifted
    if done.left or drifted:
        lines.append("To get the new version of such a file, rename yours and run this again.")
    return lines


def _taken_names(
    folder: Path, course: Course, files: dict[str, bytes], before: dict[str, str]
) -> set[str]:
    """Our optional notebooks whose names are in use here. Half of ours would not fit the rest."""
    return {
        notebook_of(Path(path))
        for path, data in files.items()
        if path not in before and (folder / path).is_file() and (folder / path).read_bytes() != data
        if course.is_optional(notebook_of(Path(path)))
    }


def _drift(course: Course, name: str) -> list[str]:
    """Where a notebook that was left as it is no longer agrees with its checks."""
    try:
        exercises = read_exercises(course.checks / f"test_{name}.py")
        notebook = read_notebook((course.exercises / f"{name}.ipynb").read_bytes())
    except (OSError, CourseError):
        return []  # `cardlib check` says what is wrong with such a file
    return [
        f"In exercises/{name}.ipynb, {found.problem}"
        for found in disagreements(notebook, exercises)
    ]
