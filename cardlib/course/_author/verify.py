"""`cardlib verify`: prove to an author that the checks agree with the solutions."""

from cardlib.course._model import display
from cardlib.course._model.catalog import STARTERS, Catalog, Exercise
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError, write
from cardlib.course._model.notebook import Notebook, read_notebook
from cardlib.course._model.solutions import Solution, filled, read_solutions, right_answers
from cardlib.course._model.starters import starters_file, with_starters
from cardlib.course._model.verdict import FAILED, NOT_STARTED, PASSED, Verdict
from cardlib.course._runner.plan import plan
from cardlib.course._runner.supervisor import Supervisor


def verify_all(course: Course, catalog: Catalog, verbose: bool) -> bool:
    """Print what is wrong, and record the starters of sound exercises. Are all of them sound?"""
    sound: Catalog = {}
    for name, exercises in with_starters(course, catalog).items():
        problems = verify(course, exercises, verbose)
        print(f"{name}: " + ("\n  ".join(["", *problems]) or "the checks and solutions agree"))
        sound |= {} if problems else {name: exercises}
    if (starters := starters_file(course, sound)) != starters_file(course, {}):
        write(course.checks / STARTERS, starters)
        print(f"Recorded the given code of the repairs in {course.checks / STARTERS}.")
    return len(sound) == len(catalog)


def verify(course: Course, exercises: list[Exercise], verbose: bool = False) -> list[str]:
    """What is wrong with the exercises of one notebook."""
    name = exercises[0].notebook
    path = course.exercises / f"{name}.ipynb"
    if not path.is_file():
        raise CourseError(f"There are checks for {name}, but {path} is missing.")
    blank, solutions = path.read_bytes(), read_solutions(course, name)
    notebook, by_id = read_notebook(blank), {exercise.id: exercise for exercise in exercises}
    for solution in solutions:
        if solution.exercise not in by_id:
            where = f"solutions/{name}.py, line {solution.line}"
            raise CourseError(f"{where}: no check is marked with {solution.exercise!r}.")
    right = right_answers(solutions, exercises)
    others = [s for s in solutions if s.feedback or s.source != right[by_id[s.exercise]]]
    jobs = [plan(notebook, exercises), plan(read_notebook(filled(blank, right)), exercises)]
    for solution in others:
        answers = right | {by_id[solution.exercise]: solution.source}
        jobs.append(plan(read_notebook(filled(blank, answers)), exercises, solution.exercise))
    untouched, solved, *results = Supervisor().run(jobs)

    problems = [f"In the blank notebook: {note}" for note in untouched.notes]
    problems += [f"In the solved notebook: {note}" for note in solved.notes]
    for exercise in exercises:
        problems += _judge_blank(exercise, untouched.verdicts[exercise.id], notebook)
        told = f"The first right answer is told: {_told(solved.verdicts[exercise.id], exercise)}"
        if solved.verdicts[exercise.id].status != PASSED:
            problems.append(told)
        elif verbose:
            print(told)
    for solution, result in zip(others, results, strict=True):
        verdict = result.verdicts[solution.exercise]
        told = _told(verdict, by_id[solution.exercise])
        if verbose:
            print(f"Line {solution.line}: {told}")
        if not _as_meant(solution, verdict):
            should = f"fail with {solution.feedback!r}" if solution.feedback else "pass"
            problems.append(f"The answer at line {solution.line} should {should}, but: {told}")
    return problems


def _judge_blank(exercise: Exercise, verdict: Verdict, notebook: Notebook) -> list[str]:
    problems = []
    if not any(exercise.id in cell.checks for cell in notebook.cells):
        problems.append(f'The notebook has no cell check("{exercise.id}").')
    if verdict.status != NOT_STARTED:
        problems.append(
            f"The blank should be 'not started', but it is told: {_told(verdict, exercise)}"
        )
    return problems


def _as_meant(solution: Solution, verdict: Verdict) -> bool:
    if not solution.feedback:
        return verdict.status == PASSED
    said = " ".join(display.details(verdict))
    return verdict.status == FAILED and solution.feedback.lower() in said.lower()


def _told(verdict: Verdict, exercise: Exercise) -> str:
    return display.as_text(verdict, exercise.points)
