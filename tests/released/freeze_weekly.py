"""A term after its first week.

weekly/course/          the instructor's: chapter 1 and quiz_1 are out, and chapter 2 is not
weekly/for-students/    its release, without the packages and their pins, but with the whole record
weekly/student/         a student's copy of that, with work on the quiz in my-course/
"""

import os
import shutil
from pathlib import Path

from freeze_assessment import new_course, right_work
from freezing import cardlib, notebook_of, remove, save

CHAPTERS = {
    "01_one": "# One card\n\nNext come [two cards](02_two.ipynb).",
    "02_two": "# Two cards",
}


def freeze_weekly():
    course = new_course(Path("weekly/course"))
    released, student = Path("weekly/for-students"), Path("weekly/student").resolve()
    for name, text in CHAPTERS.items():
        save(course / f"notebooks/{name}.ipynb", notebook_of(("markdown", text)))
    save(course / "released.txt", "1, quiz_1\n")
    cardlib("new", "quiz_1", "--course", course)
    cardlib("release", released, "--course", course)

    shutil.copytree(released, student)
    # `init` copies the course that lies beside the package, so it must be the student's package.
    own_package = os.environ | {"PYTHONPATH": f"{student}{os.pathsep}{student / 'tools'}"}
    cardlib("init", "my-course", cwd=student, env=own_package)
    quiz = student / "my-course/exercises/quiz_1.ipynb"
    save(quiz, right_work(quiz, "ann"))

    for folder in (released, student):
        for path in [folder / "cardlib", folder / "tools", *folder.glob("requirements*.txt")]:
            remove(path)
