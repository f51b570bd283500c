"""Finding a course's forms of question, and dealing a question from one."""

import runpy
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from cardlib._internal.rounding import are_same
from cardlib.course.forms import Form, PracticeQuestion
from cardlib_tools.courses.course import Course, chapter_number, listed_in, numbers_in
from cardlib_tools.files import CourseError

_MOST_DEALS = 100


@dataclass(frozen=True)
class ChapterForm:
    chapter: str  # such as '06_odds'
    name: str  # of its function
    form: Form

    @property
    def id(self) -> str:
        return f"{self.chapter}/{self.name}"

    def deal(self, rng: Random) -> PracticeQuestion:
        """Return a question on which no classic mistake gives the right answer."""
        for _ in range(_MOST_DEALS):
            question = self.form.deal(rng)
            if not harmless_mistakes(question):
                return question
        raise CourseError(f"On every deal of {self.id}, a mistake gives the right answer.")


def harmless_mistakes(question: PracticeQuestion) -> list[str]:
    """Return the mistakes that give the right answer on this deal."""
    return [text for text, value in question.mistakes.items() if are_same(value, question.answer)]


def forms_in(path: Path) -> list[ChapterForm]:
    try:
        namespace = runpy.run_path(str(path))
    except Exception as error:
        raise CourseError(f"{path} cannot be run. {type(error).__name__}: {error}") from None
    return [
        ChapterForm(path.stem, name, value)
        for name, value in namespace.items()
        if isinstance(value, Form)
    ]


def chosen_forms(course: Course, chapters: str | None) -> list[ChapterForm]:
    """Return the forms of the chapters that '3', '3-6' or '1,4' selects, or of all."""
    files = {path.stem: path for path in sorted(course.forms.glob("[!.]*.py"))}
    names = set(files) if chapters is None else set()
    for part in listed_in(chapters):
        numbers = numbers_in(part)
        found = [name for name in files if name == part or chapter_number(name) in (numbers or ())]
        if not found:
            raise CourseError(
                f'There are no questions for {part!r}. Write practice("3"), or practice("3-6"). '
                f"{_what_there_is(files)}"
            )
        names.update(found)
    forms = [form for name in sorted(names) for form in forms_in(files[name])]
    if not forms:
        raise CourseError("Your copy of the course has no practice questions yet.")
    return forms


def short_name(chapter: str) -> str:
    """Return '6' for '06_odds', and the whole name if it has no number."""
    number = chapter_number(chapter)
    return chapter if number < 0 else str(number)


def _what_there_is(chapters: Iterable[str]) -> str:
    listed = ", ".join(map(short_name, chapters)) or "none"
    return f"The chapters that have questions so far: {listed}."
