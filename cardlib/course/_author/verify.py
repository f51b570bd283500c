"""`cardlib verify`: prove to an author that the checks agree with the solutions."""

import ast
from dataclasses import dataclass, field
from pathlib import Path

from cardlib.course._model import display
from cardlib.course._model.catalog import STARTERS, Catalog, Exercise
from cardlib.course._model.course import Course
from cardlib.course._model.files import CourseError, write
from cardlib.course._model.notebook import read_notebook
from cardlib.course._model.solutions import Solution, filled, read_solutions, right_answers
from cardlib.course._model.starters import starters_file, with_starters
from cardlib.course._model.verdict import FAILED, NOT_STARTED, PASSED, Mistake, Verdict
from cardlib.course._runner.plan import plan
from cardlib.course._runner.supervisor import Supervisor


@dataclass
class Review:
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # feedback that could be better


def verify_all(course: Course, catalog: Catalog, verbose: bool) -> bool:
    """Print what is wrong, and record the starters of sound exercises. Are all of them sound?"""
    sound: Catalog = {}
    for name, exercises in with_starters(course, catalog).items():
        review = verify(course, exercises, verbose)
        lines = [*review.problems, *(f"Warning: {text}" for text in review.warnings)]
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
    jobs = [plan(notebook, exercises), plan(read_notebook(filled(blank, right)), exercises)]
    for solution in solutions:
        answers = right | {by_id[solution.exercise]: solution.source}
        jobs.append(plan(read_notebook(filled(blank, answers)), exercises, solution.exercise))
    untouched, solved, *results = Supervisor().run(jobs)

    review = Review([f"In the blank notebook: {note}" for note in untouched.notes])
    review.problems += [f"In the solved notebook: {note}" for note in solved.notes]
    for exercise in exercises:
        if not any(exercise.id in cell.checks for cell in notebook.cells):
            review.problems.append(f'The notebook has no cell check("{exercise.id}").')
        if (verdict := untouched.verdicts[exercise.id]).status != NOT_STARTED:
            told = display.as_text(verdict, exercise.points)
            review.problems.append(f"The blank should be 'not started', but it is told: {told}")
        if (verdict := solved.verdicts[exercise.id]).status != PASSED:
            told = display.as_text(verdict, exercise.points)
            review.problems.append(f"The first right answer is told: {told}")
    verdicts = [result.verdicts[s.exercise] for s, result in zip(solutions, results, strict=True)]
    for solution, verdict in zip(solutions, verdicts, strict=True):
        told = display.as_text(verdict, by_id[solution.exercise].points)
        if verbose:
            print(f"Line {solution.line}: {told}")
        _compare(solution, verdict, told, review)
    shown = {verdict.mistake for verdict in verdicts}
    review.warnings += [
        f"No wrong solution is told: {sentence}"
        for sentence in _diagnoses(exercises[0].file)
        if Mistake.of(sentence) not in shown
    ]
    return review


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


def _diagnoses(check_file: Path) -> list[str]:
    """The sentences that are written out in a `mistakes` table, or as the `mistake` of `fail`."""
    found: list[ast.expr | None] = []
    for node in ast.walk(ast.parse(check_file.read_bytes())):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.keyword(str(name), value):
                if name.lower().endswith(("mistake", "mistakes")):
                    found += value.keys if isinstance(value, ast.Dict) else [value]
            case ast.Call(ast.Name("fail"), [_, mistake]):
                found.append(mistake)
    sentences = [node.value for node in found if isinstance(node, ast.Constant)]
    return [sentence for sentence in dict.fromkeys(sentences) if sentence and type(sentence) is str]
