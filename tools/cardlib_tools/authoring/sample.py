"""`cardlib sample`: a made-up class to try grading on, built from the course's solutions."""

from pathlib import Path
from random import Random

from cardlib_tools.courses.catalog import Catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.files import write_new_folder
from cardlib_tools.rewriting.blanks import blank_notebook
from cardlib_tools.rewriting.solutions import filled, read_solutions, right_answers
from cardlib_tools.runner.quiz_record import record_for_copies, with_quiz_record


def sample_notebooks(
    course: Course, work: Catalog, student: int, id: str = "example"
) -> dict[str, bytes]:
    """One student's notebooks. The first student is always right, and the others mostly."""
    rng, notebooks = Random(student), {}
    skill = 1 if student == 1 else rng.uniform(0.4, 1)
    for name, exercises in work.items():
        solutions = read_solutions(course, name)
        answers = right_answers(solutions, exercises)
        for exercise in exercises:
            wrong = [s.source for s in solutions if s.exercise == exercise.id and s.feedback]
            if rng.random() > skill:
                answers.pop(exercise, None)
                if wrong and rng.random() < 0.8:
                    answers[exercise] = rng.choice(wrong)
        signed = {
            e: text if e.written else f"# Sample student {student}\n{text}"
            for e, text in answers.items()
        }
        notebooks[name] = filled(blank_notebook(course, exercises), signed, id)
    return notebooks


def write_sample(folder: Path, course: Course, work: Catalog, students: int) -> None:
    """In a class of five or more, one hands in blank notebooks and one a damaged file."""
    files: dict[str, bytes] = {}
    records = {name: record_for_copies(course, exercises) for name, exercises in work.items()}
    for student in range(1, students + 1):
        who = f"Sample student {student:0{len(str(students))}}"
        notebooks = sample_notebooks(course, work, student, who)
        notebooks = {n: with_quiz_record(data, records[n]) for n, data in notebooks.items()}
        if students >= 5 and student == students - 1:
            notebooks = {name: blank_notebook(course, work[name]) for name in work}
        elif students >= 5 and student == students:
            name, data = notebooks.popitem()
            notebooks = {name: data[: len(data) // 2]}
        files |= {f"{who}/{name}.ipynb": data for name, data in notebooks.items()}
    write_new_folder(folder, files)
