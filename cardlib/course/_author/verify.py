"""`cardlib verify`: prove to an author that the checks agree with the solutions."""

from dataclasses import dataclass, field

from cardlib.course._author.variants import try_variants
from cardlib.course._model import display
from cardlib.course._model.catalog import STARTERS, Catalog, Exercise
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError, write
from cardlib.course._model.hidden import diagnoses, rubric, with_hidden
from cardlib.course._model.notebook import read_notebook
from cardlib.course._model.solutions import Solution, filled, read_solutions, right_answers
from cardlib.course._model.starters import starters_file, with_starters
from cardlib.course._model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Mistake, Verdict
from cardlib.course._runner.hidden import run_with_hidden
from cardlib.course._runner.plan import plan
from cardlib.course._runner.supervisor import Supervisor


@dataclass
class Review:
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # feedback that could be better
    figures: list[str] = field(default_factory=list)


def verify_all(course: Course, catalog: Catalog, verbose: bool) -> bool:
    """Print what is wrong, and record the starters of sound exercises. Are all of them sound?"""
    sound: Catalog = {}
    for name, exercises in with_hidden(course, with_starters(course, catalog)).items():
        review = verify(course, exercises, verbose)
        warnings = [f"Warning: {text}" for text in review.warnings]
        lines = [*review.problems, *warnings, *review.figures]
        agree = "" if review.problems else "the checks and solutions agree"
        print("\n  ".join([f"{name}: {agree}", *lines]))
        sound |= {} if review.problems else {name: exercises}
    if (starters := starters_file(course, sound)) != starters_file(course, {}):
        write(course.checks / STARTERS, starters)
        print(f"Recorded the given code of the repairs in {course.checks / STARTERS}.")
    return len(sound) == len(catalog)


def verify(course: Course, exercises: list[Exercise], verbose: bool = False) -> Review:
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
    solutions = [solution for solution in solutions if not by_id[solution.exercise].written]
    jobs = [plan(notebook, exercises), plan(read_notebook(filled(blank, right)), exercises)]
    for solution in solutions:
        answers = right | {by_id[solution.exercise]: solution.source}
        jobs.append(plan(read_notebook(filled(blank, answers)), exercises, solution.exercise))
    outcomes = run_with_hidden(Supervisor(), jobs)
    untouched, solved = (outcome.final for outcome in outcomes[:2])

    review = Review([f"In the blank notebook: {note}" for note in untouched.notes])
    review.problems += [f"In the solved notebook: {note}" for note in solved.notes]
    for exercise in exercises:
        if not any(exercise.id in cell.checks for cell in notebook.cells):
            review.problems.append(f'The notebook has no cell check("{exercise.id}").')
        if (verdict := untouched.verdicts[exercise.id]).status != NOT_STARTED:
            told = display.as_text(verdict, exercise.points)
            review.problems.append(f"The blank should be 'not started', but it is told: {told}")
        verdict = outcomes[1].unveiled.get(exercise.id, solved.verdicts[exercise.id])
        if exercise in right and verdict.status != (UNMARKED if exercise.written else PASSED):
            told = display.as_text(verdict, exercise.points)
            review.problems.append(f"The first right answer is told: {told}")
        if exercise.written:
            review.problems += _about_written(course, exercise, blank)
    shown, caught = set(), set()
    for solution, outcome in zip(solutions, outcomes[2:], strict=True):
        exercise = by_id[solution.exercise]
        verdict = outcome.final.verdicts[exercise.id]
        told = display.as_text(verdict, exercise.points)
        if hidden := outcome.unveiled.get(exercise.id):
            told += f"\n  In full: {display.as_text(hidden, exercise.points)}"
            caught.add(exercise)
        if verbose:
            print(f"Line {solution.line}: {told}")
        _compare(solution, verdict, told, review)
        shown.add(verdict.mistake)
    files = dict.fromkeys(path for e in exercises for path in (e.file, e.hidden_file) if path)
    review.warnings += [
        f"No wrong solution is told: {sentence}"
        for path in files
        for sentence in diagnoses(path)
        if Mistake.of(sentence) not in shown
    ]
    review.warnings += [
        f"No wrong solution of {exercise.id} gets as far as failing its hidden checks."
        for exercise in exercises
        if exercise.hidden_file and exercise not in caught
    ]
    for id, variants in try_variants(blank, right).items():
        review.problems += variants.failures[:3]
        review.figures.append(f"{id}: {variants}")
    return review


def _about_written(course: Course, exercise: Exercise, blank: bytes) -> list[str]:
    cells = read_notebook(blank).answer_cells(exercise)
    problems = [f"{exercise.id} needs a Markdown cell with the tag 'answer' above its check cell."]
    problems *= not any(cell.tagged and not cell.is_code for cell in cells)
    lines = rubric(course, exercise)
    if lines and (most := sum(p for p in lines.values() if p > 0)) < exercise.points - 0.005:
        problems.append(f"The rubric of {exercise.id} gives only {most:g} of {exercise.points:g}.")
    return problems


def _compare(solution: Solution, verdict: Verdict, told: str, review: Review) -> None:
    where, words = f"The answer at line {solution.line}", solution.feedback.lower()
    review.warnings += [f"{where}: {fault}" for fault in verdict.faults.splitlines()]
    if not words:
        review.problems += [f"{where} should pass, but: {told}"] * (verdict.status != PASSED)
    elif verdict.status != FAILED or words not in f"{told} {verdict.passed_over}".lower():
        review.problems.append(f"{where} should fail with {solution.feedback!r}, but: {told}")
    elif words not in told.lower():
        review.warnings.append(
            f"{where} fits {solution.feedback!r} on its first case, but the evidence of all "
            f"the cases gives: {told}"
        )
