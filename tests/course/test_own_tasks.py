"""The "Your turn" tasks of a chapter: `verify` proves them, and they go out unsolved."""

import json

import pytest
from author import Author, sources
from course_helpers import as_bytes, code, markdown, write_all

from cardlib.course import check
from cardlib.course.cli import main
from cardlib_tools.authoring.tasks import STARTERS_PATH, tasks_of, verify_tasks
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook

CHAPTER = "notebooks/18_war.ipynb"
BLANK = "import math\ndef wins(mine, yours):\n    ..."
SOLVED = "def wins(mine, yours):\n    return mine > yours"
CHECKS = """
from cardlib.course.checking import exercise, expect

@exercise("wins")
def test_wins(answer):
    expect(answer, 3, 2, returns=True)
    expect(answer, 2, 2, returns=False)
"""


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


def write_chapter(author, *more, task=BLANK, solution=SOLVED, checks=CHECKS, call='check("wins")'):
    folded = (
        f"<details>\n<summary>Show a solution</summary>\n\n```python\n{solution}\n```\n</details>"
    )
    shown = {"outputs": [{"output_type": "stream", "name": "stdout", "text": "wins: passed"}]}
    cells = [code(task, "your-turn"), code(call) | shown, markdown(folded), *more]
    write_all(
        author.course.root, {CHAPTER: as_bytes(cells, None), "notebooks/checks/18_war.py": checks}
    )
    return author


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"checks": ""}, 'has check("wins"), but notebooks/checks/18_war.py has no test'),
        ({"call": "wins(1, 2)"}, 'is a "Your turn", but no check'),
        ({"solution": SOLVED.replace(">", ">=")}, "The solution to wins is told: ✗"),
        ({"task": SOLVED}, "wins passes as it stands"),
    ],
)
def test_verify_names_a_faulty_task(author, capsys, change, said):
    assert write_chapter(author, **change).run("verify", chapters="18") == 1
    assert said in capsys.readouterr().out


def test_a_task_that_was_solved_in_a_lecture_goes_out_as_its_starter(author, capsys):
    assert "no starter is known" in write_chapter(author, task=SOLVED).refusal(
        capsys, chapters="18"
    )
    assert write_chapter(author).run("verify", chapters="18") == 0
    for attempt in (SOLVED, SOLVED + "\n    ...", SOLVED.replace(">", "<")):
        chapter = write_chapter(author, task=attempt).released(chapters="18")[CHAPTER]
        assert sources(chapter)[0] == BLANK and b"wins: passed" not in chapter
        assert author.run("verify", chapters="18") == 0
        assert "wins has been answered" in capsys.readouterr().out
    assert sources(author.released(chapters="18")[CHAPTER])[0] == BLANK


def test_a_new_starter_is_recorded_aloud(author, capsys):
    for starter in (BLANK, BLANK + "  # compare them"):
        assert write_chapter(author, task=starter).run("verify", chapters="18") == 0
        assert "Recorded as starters" in capsys.readouterr().out
        assert sources(author.released(chapters="18")[CHAPTER])[0] == starter


def test_a_task_whose_checks_are_misnamed_does_not_go_out(author, capsys):
    checks = write_chapter(author, task=SOLVED).course.turns / "18_war.py"
    checks.rename(checks.with_name("test_18_war.py"))
    assert "notebooks/checks/18_war.py has no test" in author.refusal(capsys, chapters="18")


def test_the_guard_finds_a_solution_that_was_typed_beside_the_dots_or_in_a_new_cell(author, capsys):
    write_chapter(author, task=SOLVED + "\n    ...")
    assert "is from a solution" in author.refusal(capsys, chapters="18")
    write_chapter(author, code(SOLVED))
    assert "cells 1 and 4 each define the answer wins" in author.refusal(capsys, chapters="18")


@pytest.mark.parametrize("has_record", [True, False])
def test_our_tasks_go_out_unsolved_from_a_folder_made_by_init(tmp_path, has_record):
    mine, path = tmp_path / "mine", "notebooks/05_dealing.ipynb"
    assert main(["init", str(mine)]) == 0
    blank = (mine / path).read_bytes()
    write_all(mine, {path: blank.replace(b'"    ..."', b'"    return 1"')})
    if not has_record:
        (mine / STARTERS_PATH).unlink()
    assert (
        main(["release", str(tmp_path / "out"), "--course", str(mine), "--chapters", "0-17"]) == 0
    )
    assert (
        sources((tmp_path / "out" / path).read_bytes())
        == sources(blank)
        != sources((mine / path).read_bytes())
    )


def test_the_recorded_starters_are_those_in_our_chapters():
    course, starters = Course.installed(), {}
    for name in filter(course.has_chapter, course.names()):
        chapter = read_notebook((course.root / f"notebooks/{name}.ipynb").read_bytes())
        starters |= {
            f"{name} {t.id}": chapter.answer_cells(t)[0].source for t in tasks_of(course, name)
        }
    assert json.loads((course.root / STARTERS_PATH).read_bytes()) == starters, "run cardlib verify"
    assert verify_tasks(course, "05_dealing") == ([], [])


def test_a_student_is_pointed_to_the_folder_of_the_chapters_checks(author, monkeypatch, capsys):
    monkeypatch.chdir(author.course.root / "notebooks")
    check("wins")
    assert f"in {author.course.turns}." in capsys.readouterr().out
