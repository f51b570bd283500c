"""What must hold of the exercise notebooks before they go out."""

from cardlib_tools.courses.catalog import (
    Catalog,
    Exercise,
    blank_key,
    count_tests,
    flat,
    recorded_starters,
)
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.disagreements import disagreements
from cardlib_tools.courses.hidden import hidden_folder
from cardlib_tools.courses.notebook import Notebook, read_course_notebook
from cardlib_tools.files import CourseError
from cardlib_tools.model.personal import TERM
from cardlib_tools.rewriting.blanks import Blank, find_blank, is_filled
from cardlib_tools.runner.plan import plan
from cardlib_tools.runner.supervisor import Supervisor


def vetted_blanks(course: Course, catalog: Catalog) -> dict[str, Blank]:
    """Each notebook without its author's answers. Refuse any that could cost a student points."""
    blanks, problems = {}, []
    for name, exercises in catalog.items():
        path, notebook = f"exercises/{name}.ipynb", _read(course, name)
        is_generated = name in course.sources
        blanks[name] = find_blank(
            course, exercises, not is_generated and _was_answered(course, notebook, exercises)
        )
        problems += [
            f"In {path}, {problem} {cure}" for problem, cure in disagreements(notebook, exercises)
        ]
        if unknown := blanks[name].unknown:
            problems.append(
                f"In {path}, the answer to {', '.join(unknown)} may be your own, and no blank "
                "version is known. Leave one cell for each, as students should get it. Then clear "
                f"the outputs and the id, and run: cardlib verify --chapters {name}"
            )
    if problems:
        raise CourseError("\n  ".join(["Nothing was written.", *problems]))
    return blanks


def about_the_term(catalog: Catalog) -> list[str]:
    if not any(exercise.personal and not exercise.term for exercise in flat(catalog)):
        return []
    return [
        f"Warning: without a word in exercises/checks/{TERM}, an id is dealt the same questions "
        "every term. Write one there before the term's first quiz goes out, and then leave it."
    ]


def about_the_tests(course: Course, exercises: list[Exercise]) -> list[str]:
    """How many of each question's tests are open, and how many hidden."""
    name = exercises[0].notebook
    hidden_file = hidden_folder(course, name) / f"test_{name}.py"
    opened = count_tests(exercises[0].file)
    hidden = count_tests(hidden_file if hidden_file.is_file() else None)
    if not (hidden or name in course.sources or any(e.written or e.hidden for e in exercises)):
        return [
            f"Tests of {name}, all open: {', '.join(f'{e.id} {opened[e.id]}' for e in exercises)}."
        ]
    lines = [f"Tests of {name}:"]
    for e in exercises:
        counts = f"{opened[e.id]} open, {hidden[e.id]} hidden"
        lines.append(f"  {e.id}: {'marked by a person' if e.written else counts}")
    return lines


def _read(course: Course, name: str) -> Notebook:
    path = course.exercises / f"{name}.ipynb"
    if not path.is_file():
        raise CourseError(f"There are checks for {name}, but exercises/{path.name} is missing.")
    return read_course_notebook(f"exercises/{path.name}", path.read_bytes())


def _was_answered(course: Course, notebook: Notebook, exercises: list[Exercise]) -> bool:
    """Is a cell filled that was blank, or does one earn points? Only doubtful cells are run."""
    recorded, doubtful = recorded_starters(course.checks), []
    for exercise in exercises:
        known = recorded.get(blank_key(exercise.id)) or recorded.get(exercise.id)
        if any(is_filled(c) and c.source != known for c in notebook.answer_cells(exercise)):
            if known and (exercise.written or not exercise.starters):
                return True
            doubtful.append(exercise)
    if not (code := [exercise for exercise in doubtful if not exercise.written]):
        return bool(doubtful)
    job = plan(notebook, code)
    job.diagnosing = False
    return any(verdict.credit == 1 for verdict in Supervisor().run([job])[0].verdicts.values())
