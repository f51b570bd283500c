"""Every exercise that the course has, whoever wrote it."""

import re
from collections import Counter

import nbformat
import pytest
from nbclient import NotebookClient

from cardlib import __version__
from cardlib_tools.authoring.wheel_hook import public_hidden_files
from cardlib_tools.courses.catalog import read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.hidden import rubric, with_hidden
from cardlib_tools.rewriting.solutions import read_solutions
from cardlib_tools.rewriting.starters import starters_file, with_starters

COURSE = Course.installed()
CATALOG = with_hidden(COURSE, with_starters(COURSE, read_catalog(COURSE)))
NOTEBOOKS = sorted(
    {*CATALOG, *(path.stem for path in COURSE.exercises.glob("*.ipynb"))} - {"practice"}
)
each_notebook = pytest.mark.parametrize("name", NOTEBOOKS)


def read(name):
    return nbformat.read(COURSE.exercises / f"{name}.ipynb", as_version=4)


@each_notebook
def test_right_answers_pass_blanks_earn_nothing_and_wrong_ones_get_their_message(name, verified):
    problems, _ = verified(name)
    assert not problems, "\n".join(problems)


def test_the_recorded_starters_are_those_in_the_blank_notebooks():
    recorded = (COURSE.checks / "starters.json").read_bytes()
    assert recorded == starters_file(COURSE, CATALOG, only=True), "run cardlib verify"


@each_notebook
def test_each_exercise_has_enough_solutions(name):
    solutions = read_solutions(COURSE, name)
    wrong = Counter(solution.exercise for solution in solutions if solution.feedback)
    right = Counter(solution.exercise for solution in solutions if not solution.feedback)
    checks = CATALOG[name][0].file.read_text(encoding="utf-8")
    sharing = Counter(exercise.name for exercise in CATALOG[name])
    for exercise in CATALOG[name]:
        by_rubric = exercise.written and name.startswith("project_")
        if sharing[exercise.name] == 1 and not by_rubric:  # test_projects.py tries shared answers
            assert wrong[exercise.id] >= 2 - exercise.written, f"{exercise.id} needs wrong answers"
    for test in re.split(r"(?m)^(?=@exercise)", checks)[1:]:
        if "expect_fair_shuffle(" in test or "expect_test(" in test:
            id = test.split('"')[1]
            assert right[id] >= 2, f"{id} needs a second right answer, of another design"


@each_notebook
def test_the_notebook_is_laid_out_as_students_expect(name):
    notebook, exercises = read(name), CATALOG[name]
    nbformat.validate(notebook)
    is_quiz = name.startswith("quiz_")
    is_in_old_totals = name[:2].isdigit() and int(name[:2]) <= 13
    assert notebook.metadata.cardlib.pop("elective", False) == (
        not is_quiz and not is_in_old_totals
    )
    assert notebook.metadata.cardlib.pop("optional", False) == is_quiz
    assert notebook.metadata.cardlib == {"format": 1, "notebook": name, "version": __version__}
    cells = notebook.cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
    assert cells[-1].source == f'hand_in("{name}")'
    answers = [i for i, cell in enumerate(cells) if "answer" in cell.metadata.get("tags", [])]
    assert len(exercises) >= 4 and (len(answers) == len(exercises) or name.startswith("project_"))
    assert not any(re.search(r": *\.\.\.", cells[i].source) for i in answers), "dots need a line"
    checks = [i for i, cell in enumerate(cells) if cell.source.startswith("check(")]
    assert {i + 1 for i in answers} <= set(checks)
    for i, exercise in zip(checks, exercises, strict=True):
        question = next(cell for cell in cells[i::-1] if cell.source.startswith("## "))
        assert f"{exercise.points} point" in question.source
        assert cells[i].source == f'check("{exercise.id}")'
        assert is_quiz or cells[i + 1].source.count("<details>") >= 2
        assert ("hidden check" in question.source) == exercise.hidden


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if name.startswith("quiz_")])
def test_a_quiz_has_every_kind_of_question(name):
    exercises, page = CATALOG[name], (COURSE.root / "docs/assessment.md").read_text("utf-8")
    (written,) = [exercise for exercise in exercises if exercise.written]
    assert sum(e.personal for e in exercises) >= 3 and any(e.hidden_file for e in exercises)
    assert sum(rubric(COURSE, written).values()) == written.points and COURSE.is_optional(name)
    assert re.search(rf"`{name}` \|.*\| {sum(e.points for e in exercises)} \|", page)


def test_the_hidden_files_of_our_quizzes_are_listed_as_public():
    advice = "run: sha256sum exercises/hidden/*quiz_* > tools/cardlib_tools/authoring/public.sha256"
    assert set(COURSE.hidden.glob("*quiz_*")) == set(public_hidden_files(COURSE.root)), advice


@each_notebook
def test_run_all_on_the_untouched_notebook_raises_nothing(name):
    notebook = read(name)
    NotebookClient(notebook, resources={"metadata": {"path": COURSE.exercises}}).execute()
    shown = [
        "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)
        for cell in notebook.cells
        if cell.source.startswith(("check(", "hand_in("))
    ]
    for exercise, text in zip(CATALOG[name], shown[:-1], strict=True):
        assert (": a person marks" if exercise.written else ": not started") in text
    needs_id = any(exercise.personal for exercise in CATALOG[name])
    assert shown[-1].startswith("Do not hand in yet" if needs_id else "The saved file earns 0 of")
