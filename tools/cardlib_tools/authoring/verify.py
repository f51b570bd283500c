"""`cardlib verify`: prove to an author that the checks agree with the solutions."""

from dataclasses import dataclass, field

from cardlib_tools import display, host
from cardlib_tools.authoring.publishing.vetting import about_the_term, about_the_tests
from cardlib_tools.authoring.sources.building import is_meant_as_source, require_strict
from cardlib_tools.authoring.tasks import has_tasks, verify_tasks
from cardlib_tools.authoring.variants import try_variants
from cardlib_tools.courses.catalog import STARTERS, Catalog, Exercise, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.disagreements import disagreements
from cardlib_tools.courses.hidden import mistakes_in, rubric, with_hidden
from cardlib_tools.courses.notebook import Notebook, read_notebook
from cardlib_tools.courses.own_words import is_authors_wording
from cardlib_tools.files import CourseError, write
from cardlib_tools.model.verdict import FAILED, NOT_STARTED, PASSED, UNMARKED, Mistake, Verdict
from cardlib_tools.rewriting.solutions import Solution, filled, read_solutions, right_answers
from cardlib_tools.rewriting.starters import starters_file, with_starters
from cardlib_tools.runner.hidden import HiddenResult, run_with_hidden
from cardlib_tools.runner.plan import Job, plan
from cardlib_tools.runner.supervisor import Supervisor


@dataclass
class Review:
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # feedback that could be better
    figures: list[str] = field(default_factory=list)


def verify_all(course: Course, chapters: str | None, verbose: bool) -> bool:
    """Print what is wrong, and record the starters of sound exercises. Are all of them sound?"""
    names, catalog = _picked(course, chapters)
    with_tasks = [name for name in names if has_tasks(course, name)]
    if not catalog and not with_tasks:
        where = f"chapter {chapters} of " if chapters else ""
        raise CourseError(f"There are no exercises in {where}the course at {course.home}.")
    sound: Catalog = {}
    for name, exercises in with_hidden(course, with_starters(course, catalog)).items():
        review = verify(course, exercises, verbose)
        warnings = [f"Warning: {text}" for text in review.warnings]
        lines = [*review.problems, *warnings, *about_the_tests(course, exercises), *review.figures]
        agree = "" if review.problems else "the checks and solutions agree"
        print("\n  ".join([f"{name}: {agree}", *lines]), flush=True)
        if not review.problems:
            sound[name] = exercises
    tasks_are_sound = True
    for name in with_tasks:
        problems, notes = verify_tasks(course, name)
        agree = "" if problems else "the tasks and their checks agree"
        print("\n  ".join([f"notebooks/{name}.ipynb: {agree}", *problems, *notes]), flush=True)
        tasks_are_sound &= not problems
    forms_are_sound = _verify_forms(course, names, chapters is None)
    for warning in about_the_term(catalog):
        print(warning)
    by_hand = {name: exercises for name, exercises in sound.items() if name not in course.sources}
    as_saved = {name: (course.exercises / f"{name}.ipynb").read_bytes() for name in by_hand}
    if (starters := starters_file(course, by_hand, blanks=as_saved)) != starters_file(course, {}):
        write(path := Course(course.home).checks / STARTERS, starters)
        print(f"Recorded the answer cells as they are handed out, in {path}.")
    return tasks_are_sound and forms_are_sound and len(sound) == len(catalog)


def _verify_forms(course: Course, names: list[str], is_whole_course: bool) -> bool:
    """Print what is wrong with these chapters' practice questions. Are all of them sound?"""
    are_sound = True
    for path in sorted(Course(course.home).forms.glob("[!.]*.py")):
        if not course.has_chapter(path.stem) and is_whole_course:
            problems = [f"Name it after its chapter: there is no notebooks/{path.stem}.ipynb."]
        elif course.has_chapter(path.stem) and path.stem in names:
            chapter = course.root / "notebooks" / f"{path.stem}.ipynb"
            problems = host.current.review_forms(path, chapter)
        else:
            continue
        sound = "" if problems else "the practice questions are sound"
        print("\n  ".join([f"practice/{path.name}: {sound}", *problems]), flush=True)
        are_sound &= not problems
    return are_sound


def _picked(course: Course, chapters: str | None) -> tuple[list[str], Catalog]:
    """The notebooks to verify and their exercises. By default, quizzes are among them."""
    if chapters is not None:
        require_strict(course, names := course.pick(chapters))
        return names, read_catalog(course, names)
    drafts = [name for name in course.broken if is_meant_as_source(course.source_of(name))]
    require_strict(course, [*drafts, *course.sources])
    catalog = read_catalog(course)
    for name in course.sources:  # each by itself, as their ids may clash
        catalog |= read_catalog(course, [name])
    return [name for name in course.names() if not course.is_loose(name)], catalog


def review_question(
    course: Course, exercise: Exercise, exercises: list[Exercise]
) -> tuple[list[str], list[str]]:
    """What is wrong with one question, and what each of its wrong answers is told."""
    blank = (course.exercises / f"{exercise.notebook}.ipynb").read_bytes()
    if exercise.written:
        return _about_written(course, exercise, blank), []
    solutions = read_solutions(course, exercise.notebook)
    right, review, feedback = right_answers(solutions, exercises), Review(), []
    own = [solution for solution in solutions if solution.exercise == exercise.id]
    jobs = [_job(blank, right | {exercise: s.source}, exercises, exercise) for s in own]
    others = {other: source for other, source in right.items() if other != exercise}
    jobs.append(_job(blank, others, exercises, exercise))
    *outcomes, untouched = run_with_hidden(Supervisor(), jobs)
    review.problems += _about_the_blank(exercise, untouched.open.verdicts[exercise.id])
    for solution, outcome in zip(own, outcomes, strict=True):
        verdict = outcome.final.verdicts[exercise.id]
        _compare(course, exercise, solution, outcome, review)
        if solution.feedback:
            told = " ".join(display.details(verdict))
            feedback.append(f"A wrong answer fails, as it should, and is told: {told}")
    return review.problems, feedback + [f"Warning: {text}" for text in review.warnings]


def _job(
    blank: bytes, answers: dict[Exercise, str], exercises: list[Exercise], only: Exercise
) -> Job:
    # The stages of a project can share one cell, and then it is the last answer that stays.
    in_order = dict(sorted(answers.items(), key=lambda answer: answer[0] == only))
    return plan(read_notebook(filled(blank, in_order)), exercises, only.id)


def _to_the_end(notebook: Notebook, exercises: list[Exercise]) -> Job:
    """A job that also runs the code which a person marks, so that an error in it is found."""
    job = plan(notebook, exercises)
    last = max((c.number for e in exercises if e.code for c in notebook.answer_cells(e)), default=0)
    rest = [cell for cell in notebook.cells[:last] if cell.is_code and not cell.only_calls_us]
    job.steps += [cell for cell in rest if cell not in job.steps]
    return job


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
    jobs = [plan(notebook, exercises), _to_the_end(read_notebook(filled(blank, right)), exercises)]
    for solution in solutions:
        exercise = by_id[solution.exercise]
        jobs.append(_job(blank, right | {exercise: solution.source}, exercises, exercise))
    outcomes = run_with_hidden(Supervisor(), jobs)
    untouched, solved = (outcome.final for outcome in outcomes[:2])

    review = Review([f"In the blank notebook: {note}" for note in untouched.notes])
    review.problems += [f"In the solved notebook: {note}" for note in solved.notes]
    review.problems += [
        f"In the notebook, {p} {cure}" for p, cure in disagreements(notebook, exercises)
    ]
    for exercise in exercises:
        if not any(exercise.id in cell.checks for cell in notebook.cells):
            review.problems.append(f'The notebook has no cell check("{exercise.id}").')
        review.problems += _about_the_blank(exercise, untouched.verdicts[exercise.id])
        verdict = outcomes[1].hidden_failures.get(exercise.id, solved.verdicts[exercise.id])
        if exercise in right and verdict.status != (UNMARKED if exercise.written else PASSED):
            told = display.as_text(verdict, exercise.points)
            review.problems.append(f"The first right answer is told: {told}")
        if exercise.written:
            review.problems += _about_written(course, exercise, blank)
    shown, caught = set(), set()
    for solution, outcome in zip(solutions, outcomes[2:], strict=True):
        exercise = by_id[solution.exercise]
        if exercise.id in outcome.hidden_failures:
            caught.add(exercise)
        if verbose:
            print(f"{_subject(course, exercise, solution)} is told: {_told(exercise, outcome)}")
        _compare(course, exercise, solution, outcome, review)
        shown.add(outcome.final.verdicts[exercise.id].mistake)
    files = dict.fromkeys(path for e in exercises for path in (e.file, e.hidden_file) if path)
    review.warnings += [
        f"No wrong solution is told: {sentence}"
        for path in files
        for sentence in mistakes_in(path)
        if Mistake.of(sentence) not in shown
    ]
    review.warnings += [
        f"No wrong solution of {exercise.id} gets as far as failing its hidden checks."
        for exercise in exercises
        if exercise.hidden_file and exercise not in caught
        if any(solution.feedback for solution in solutions if solution.exercise == exercise.id)
    ]
    for id, variants in try_variants(blank, right).items():
        review.problems += variants.failures[:3]
        review.figures.append(f"{id}: {variants}")
    return review


def _about_the_blank(exercise: Exercise, verdict: Verdict) -> list[str]:
    if verdict.status == NOT_STARTED:
        return []
    told = display.as_text(verdict, exercise.points)
    return [f"The blank should be 'not started', but it is told: {told}"]


def _about_written(course: Course, exercise: Exercise, blank: bytes) -> list[str]:
    cells = read_notebook(blank).answer_cells(exercise)
    problems = []
    if not any(cell.tagged and cell.is_code == exercise.code for cell in cells):
        kind = "code" if exercise.code else "Markdown"
        problems.append(
            f"{exercise.id} needs a {kind} cell with the tag 'answer' above its check cell."
        )
    lines = rubric(course, exercise)
    if lines and (most := sum(p for p in lines.values() if p > 0)) < exercise.points - 0.005:
        problems.append(f"The rubric of {exercise.id} gives only {most:g} of {exercise.points:g}.")
    return problems


def _subject(course: Course, exercise: Exercise, solution: Solution) -> str:
    places = course.sources.get(exercise.notebook, {})
    return f"The answer {places.get(solution.line, f'at line {solution.line}')}"


def _told(exercise: Exercise, outcome: HiddenResult) -> str:
    told = display.as_text(outcome.final.verdicts[exercise.id], exercise.points)
    if hidden := outcome.hidden_failures.get(exercise.id):
        told += f"\n  In full: {display.as_text(hidden, exercise.points)}"
    return told


def _compare(
    course: Course, exercise: Exercise, solution: Solution, outcome: HiddenResult, review: Review
) -> None:
    verdict, told = outcome.final.verdicts[exercise.id], _told(exercise, outcome)
    where, words = _subject(course, exercise, solution), solution.feedback.lower()
    review.warnings += [f"{where}: {error}" for error in verdict.recogniser_errors.splitlines()]
    if not words:
        if verdict.status != PASSED:
            review.problems.append(f"{where} should pass, but: {told}")
    elif verdict.status == FAILED and words in told.lower():
        return
    elif verdict.status == FAILED and words in verdict.passed_over.lower():
        review.warnings.append(
            f"{where} fits {solution.feedback!r} on its first case, but the evidence of all "
            f"the cases gives: {told}"
        )
    elif verdict.status == FAILED and not is_authors_wording(words, exercise):
        # cardlib's own sentences may change from one release to the next.
        review.warnings.append(f"{where} fails, but is not told {solution.feedback!r}: {told}")
    else:
        review.problems.append(f"{where} should fail with {solution.feedback!r}, but: {told}")
