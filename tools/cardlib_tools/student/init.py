"""`cardlib init`: make a student's own copy of the course, and keep it up to date."""

from collections.abc import Collection
from pathlib import Path

from cardlib_tools.courses.catalog import declarations, notebook_of, read_exercises
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.disagreements import disagreements
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.files import CourseError, walk
from cardlib_tools.rewriting.guesses import files_for_student
from cardlib_tools.updates.updating import NEW_VERSIONS, Record, offer_new_version, update

_CHECKS = "exercises/checks/test_"


def init(folder: Path, course: Course) -> list[str]:
    """Bring the folder up to date, and return what there is to say about it."""
    if folder.is_file():
        raise CourseError(f"{folder} is a file. Name a folder for the course.")
    inner = folder.resolve()
    if inner.name in ("exercises", "notebooks") and Course(inner.parent).checks.is_dir():
        raise CourseError(f'This is inside a course. Run: cardlib init "{inner.parent}"')
    # The start.py of 1.2 leaves withdrawn files lying in the release.
    before, withdrawn = Record.read(folder), Record.read(course.root).withdrawn
    originals = {p: data for p, data in course.student_files().items() if p not in withdrawn}
    files = files_for_student(originals)
    if not files:
        raise CourseError(f"There are no chapters in {course.root}. Install cardlib again.")
    taken = _taken_names(folder, course, files, before)
    files = {path: data for path, data in files.items() if notebook_of(Path(path)) not in taken}
    done = update(folder, files, _to_remove(folder, course, files, before, withdrawn))
    if len(done.added + done.restored) == len(files):
        return [f"Copied the course to {folder}. Start with notebooks/00_start_here.ipynb."]
    left = [name for name in done.left if (folder / name).read_bytes() != originals[name]]
    lines = [f"Added {name}" for name in done.added]
    lines += [f"Added {name} again, as it was missing" for name in done.restored]
    lines += [f"Updated {name}" for name in done.updated]
    lines += [f"Removed {name}, which is no longer in the course" for name in done.removed]
    lines += [offer_new_version(folder, name, files[name]) for name in left]
    lines += [f"Left out our {name}, because you have one of that name" for name in sorted(taken)]
    changed = {notebook_of(Path(path)) for path in done.updated + left}
    lines += [line for name in sorted(changed) for line in _drift(Course(folder), name)]
    if any(walk(folder / NEW_VERSIONS)):
        lines.append(
            f"{folder / NEW_VERSIONS} has new versions of files that you have changed. "
            "Compare them with yours, and then delete it."
        )
    return lines


def _taken_names(folder: Path, course: Course, files: dict[str, bytes], before: Record) -> set[str]:
    """Our optional notebooks whose names are in use here. Half of ours would not fit the rest."""
    return {
        name
        for path, data in files.items()
        if path not in before.files
        if course.is_optional(name := notebook_of(Path(path)))
        if Course(folder).source_of(name).is_file() or _differs(folder / path, data)
    }


def _differs(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() != data


def _to_remove(
    folder: Path, course: Course, files: Collection[str], before: Record, withdrawn: Collection[str]
) -> list[str]:
    """The withdrawn notebooks that hold no work, and the checks that the course no longer has.

    A notebook that stays behind keeps its checks, unless the course now uses one of their ids.
    """
    gone = [name for name in before.files if name not in files and (folder / name).is_file()]
    notebooks = [name for name in gone if name.endswith(".ipynb")]
    untouched = [
        name
        for name in notebooks
        if name in withdrawn and before.is_unedited(name, (folder / name).read_bytes())
    ]

    def is_needed(checks: str) -> bool:
        notebook = f"exercises/{notebook_of(Path(checks))}.ipynb"
        if notebook not in notebooks or notebook in untouched:
            return False
        current = [course.root / name for name in files if name.startswith(_CHECKS)]
        in_use = {id for path in current for id in declarations(path)}
        return in_use.isdisjoint(declarations(folder / checks))

    checks = [name for name in gone if name.startswith(_CHECKS)]
    return untouched + [name for name in checks if not is_needed(name)]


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
