"""What `cardlib verify` says of a chapter's forms of question."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from cardlib._internal.rounding import are_same
from cardlib.course._practice.dealing import ChapterForm, forms_in, harmless_mistakes
from cardlib.course.forms import (
    ChanceQuestion,
    ChoiceQuestion,
    LineQuestion,
    Number,
    NumberQuestion,
    PracticeQuestion,
)
from cardlib_tools.courses.notebook import read_course_notebook
from cardlib_tools.limits import Allowance, Stopped, run_limited

_DEALS, _DEALS_WITH_PYTHON_RUN, _FEWEST_VARIANTS, _SECONDS = 100, 5, 10, 30
_MOST_CHOICES = 9  # each has a digit key


def review_forms(path: Path, chapter: Path) -> list[str]:
    """Return what is wrong with the forms in this file. `chapter` is their chapter's notebook."""
    forms = forms_in(path)
    if not forms:
        return ["It has no function that is marked with @form(...)."]
    headings = _headings(chapter)
    problems = []
    for each in forms:
        if each.form.section and each.form.section not in headings:
            problems.append(f"{each.name}: {chapter.name} has no heading {each.form.section!r}.")
        if problem := _first_problem(each):
            problems.append(f"{each.name}: {problem}")
    return problems


def _headings(notebook: Path) -> list[str]:
    cells = read_course_notebook(notebook.name, notebook.read_bytes()).cells
    prose = "\n".join(cell.source for cell in cells if not cell.is_code)
    return re.findall(r"(?m)^#+ +(.*\S)", prose)


def _first_problem(form: ChapterForm) -> str:
    try:
        return run_limited(lambda: next(_problems(form), ""), Allowance(_SECONDS, memory_mb=500))
    except Stopped:
        return f"{_DEALS} deals took too much time or memory."
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def _problems(form: ChapterForm) -> Iterator[str]:
    questions = []
    for seed in range(_DEALS):
        question = form.form.deal(Random(seed))
        if not isinstance(question, NumberQuestion | ChoiceQuestion | LineQuestion):
            yield f"It returns {question!r}, which is none of the four kinds of question."
        if question != form.form.deal(Random(seed)):
            yield "One seed deals two different questions. Take all chance from rng."
        problems = list(_problems_of_one(question))
        if question.python and seed < _DEALS_WITH_PYTHON_RUN:
            value = value_of_last_line(question.python)
            if not are_same(value, question.answer):
                problems.append(f"The answer is {question.answer}, but its Python gives {value}.")
        yield from (f"{problem} That is on the deal of Random({seed})." for problem in problems)
        questions.append(question)
    harmless = Counter(text for question in questions for text in harmless_mistakes(question))
    for text, count in harmless.items():
        if count > _DEALS / 2:
            yield f"On {count} of {_DEALS} deals, this mistake gives the right answer: {text}"
    usable = [question for question in questions if not harmless_mistakes(question)]
    variants = len(set(map(_what_is_shown, usable)))
    if variants < _FEWEST_VARIANTS:
        yield f"It needs {_FEWEST_VARIANTS} variants, and {_DEALS} deals gave {variants}."
    if len({question.answer for question in usable}) == 1:
        yield f"The answer is {usable[0].answer} on all {_DEALS} deals."


def _what_is_shown(question: PracticeQuestion) -> tuple[object, ...]:
    """Return what makes a variant. The same choices in another order do not make a new one."""
    choices = frozenset(question.choices) if isinstance(question, ChoiceQuestion) else None
    return question.text, repr(question.cards), question.code, choices


def _problems_of_one(question: PracticeQuestion) -> Iterator[str]:
    answers = [question.answer, *question.mistakes.values()]
    if isinstance(question, NumberQuestion):
        yield from (f"{each!r} is not a number." for each in answers if not _is_number(each))
    else:
        yield from _problems_with_options(question, answers)
    if isinstance(question, ChanceQuestion):
        if _is_number(question.answer) and not 0 <= question.answer <= 1:
            yield f"{question.answer} is not a chance."
        if not question.python:
            yield "A chance needs python=, the lines that compute it."


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)


def _problems_with_options(
    question: PracticeQuestion, answers: list[Number | str]
) -> Iterator[str]:
    lines = range(1, len(question.code.splitlines()) + 1)
    options = list(question.choices if isinstance(question, ChoiceQuestion) else lines)
    if not 2 <= len(options) <= _MOST_CHOICES:
        yield f"It offers {len(options)} choices or lines, and needs 2 to {_MOST_CHOICES}."
    if len(set(options)) < len(options):
        yield f"Two choices are the same: {options}."
    if isinstance(question, ChoiceQuestion) and not all(isinstance(each, str) for each in options):
        yield f"Each choice must be text: {options}."
    yield from (f"{each!r} is not among {options}." for each in answers if each not in options)


def value_of_last_line(python: str) -> object:
    """Run these lines as a notebook would, and return what it would show."""
    *statements, last = ast.parse(python).body
    if not isinstance(last, ast.Expr):
        raise ValueError("the last line of its Python must be a value")
    namespace: dict[str, object] = {}
    exec(compile(ast.Module(statements, []), "<python>", "exec"), namespace)
    return eval(compile(ast.Expression(last.value), "<python>", "eval"), namespace)
