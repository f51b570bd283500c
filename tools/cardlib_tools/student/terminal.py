"""`cardlib check`: the verdicts for saved notebooks, in a terminal."""

from pathlib import Path

from cardlib_tools import display
from cardlib_tools.courses.catalog import Catalog, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import Unreadable, read_notebook
from cardlib_tools.files import CourseError
from cardlib_tools.model.verdict import NOT_STARTED, PASSED, UNMARKED, NotebookResult
from cardlib_tools.runner.plan import Job, plan
from cardlib_tools.runner.supervisor import Supervisor


def check_notebooks(paths: list[Path], folder: Path | None) -> bool:
    """Print the verdicts for these notebooks, or for the whole course. Did all pass?"""
    course = Course.around(paths[0].parent) if paths and not folder else Course.chosen(folder)
    if paths and not folder and course == Course.installed():
        course = Course.chosen(None)
    catalog = read_catalog(course)
    if not paths and not folder and not Path.cwd().resolve().is_relative_to(course.root):
        raise CourseError(
            "There is no course here. Go to your course's folder, or name a notebook."
        )
    if not paths and not folder and (course.root / "my-course" / "exercises").is_dir():
        print("Checking exercises/. For the copy that start.py made, go into my-course first.\n")
    named = [file for path in paths for file in _notebooks_in(path)]
    jobs: list[tuple[Path, Job]] = []
    all_read = True
    for path in named or [course.exercises / f"{name}.ipynb" for name in catalog]:
        try:
            jobs += [(path, job) for job in _jobs(path, catalog)]
        except Unreadable as error:
            print(f"{path} cannot be checked: {error}.")
            all_read = False
    results = Supervisor().run([job for _, job in jobs])
    ran = [(path, job, result) for (path, job), result in zip(jobs, results, strict=True)]
    # A quiz or an elective counts once it is named or begun.
    ran = [r for r in ran if named or not (r[2].untouched and course.is_optional(r[0].stem))] or ran
    for path, job, result in ran:
        if named or not result.untouched:
            _print_verdicts(path, job, result)
    for path, job, result in ran:
        print(f"{_progress([(job, result)])}  {path.name}")
    if len(ran) > 1:
        print(f"{_progress([(job, result) for _, job, result in ran])}  in all")
    statuses = {verdict.status for _, _, result in ran for verdict in result.verdicts.values()}
    return all_read and bool(statuses) and statuses <= {PASSED, UNMARKED}


def _notebooks_in(path: Path) -> list[Path]:
    if not path.exists():
        raise CourseError(f"There is no file {path}.")
    found = sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
    if not found:
        raise CourseError(f"There is no notebook in {path}.")
    return found


def _jobs(path: Path, catalog: Catalog) -> list[Job]:
    if not path.is_file():
        raise Unreadable("it is missing; `cardlib init .` brings back a blank one")
    notebook = read_notebook(path.read_bytes())
    if not (names := notebook.which(catalog)):
        raise Unreadable("it holds none of this course's exercises, which are in exercises/")
    return [plan(notebook, catalog[name]) for name in names]


def _print_verdicts(path: Path, job: Job, result: NotebookResult) -> None:
    print(path.name)
    for exercise in job.exercises:
        verdict = result.verdicts[exercise.id]
        describe = display.heading if verdict.status == NOT_STARTED else display.as_text
        print("  " + describe(verdict, exercise.points))
    for note in result.notes:
        print("  " + note.replace("\n", "\n    "))
    print()


def _progress(done: list[tuple[Job, NotebookResult]]) -> str:
    scores = [(result.verdicts[e.id], e.points) for job, result in done for e in job.exercises]
    earned = sum(verdict.credit * points for verdict, points in scores)
    possible = sum(points for _, points in scores)
    passed = sum(verdict.status == PASSED for verdict, _ in scores)
    bar = "#" * int(20 * earned / possible)
    points = display.score(earned, possible)
    return f"[{bar:.<20}] {passed:>2} of {len(scores):>2} passed, {points:>19}"
