"""The usual questions of an exam, from a source to their marks."""

import json
from base64 import b64decode

import pytest
from assessed import PIXEL
from author import ANSWER, HEADING, TESTS, Author, answered, sources
from course_helpers import SECOND_CHECKS, as_bytes, code, markdown, write_all
from test_electives import add

from cardlib import plots
from cardlib_tools.marking.desk import Desk

QUIZ = "exercises/quiz.ipynb"


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


def solution(text):
    return f"# BEGIN SOLUTION\n{text}\n# END SOLUTION"


def totals(author, *answers):
    """What each of these lists of answers earns on the released quiz."""
    blank = author.released()[QUIZ]
    author.hand_in({f"s{n}.ipynb": answered(blank, *each) for n, each in enumerate(answers)})
    return [total for total, _ in author.grade(chapters="quiz").values()]


BUG = "def half(n):\n    return n * 2"


@pytest.mark.parametrize(
    "cells",
    [
        [ANSWER, f"# BEGIN STARTER\n{BUG}"],
        [f"# BEGIN STARTER\n{BUG}\ncheck()", solution("def half(n):\n    return n // 2")],
        [f"{ANSWER}\n    # BEGIN STARTER\n    return n * 2\n    # END STARTER"],
    ],
)
def test_code_to_repair(author, cells):
    assert author.write_cells(HEADING, *cells, TESTS).run("verify") == 0
    assert BUG in sources(author.released()[QUIZ])
    assert totals(author, [None], [BUG.replace("*", "//")], [BUG + "0"]) == [0, 4, 0]
    assert [row["status"] for row in author.rows()] == ["untouched", "graded", "graded"]


def test_a_value_to_repair_and_a_starter_that_is_right_already(author, capsys):
    cells = [
        HEADING,
        solution("n = 2 + 2"),
        "# BEGIN TESTS\ndef test(answer):\n    assert answer == 4",
    ]
    for bug in ("2 - 2", "2 + '2'", "2 + + "):
        assert author.write_cells(*cells, f"# BEGIN STARTER\nn = {bug}").run("verify") == 0
    assert author.write_cells(*cells, "# BEGIN STARTER\nn = 2 * 2").run("verify") == 1
    assert "The blank should be 'not started'" in capsys.readouterr().out


@pytest.mark.parametrize("marker", ["# BEGIN TESTS", "# BEGIN HIDDEN TESTS"])
def test_a_choice_is_one_line_and_its_value_is_hidden(author, capsys, marker):
    line = 'choice_answer("Sattolo", among=["Riffle", "Sattolo"])'
    assert (
        author.write_cells(HEADING, solution('pick = "Sattolo"'), f"{marker}\n{line}").run("verify")
        == 0
    )
    said = capsys.readouterr().out
    assert "pick: 1 open, 1 hidden" in said and "Warning" not in said
    assert author.released()["exercises/checks/test_quiz.py"].count(b"Sattolo") == 1
    assert "pick: 1 open, 1 hidden" in capsys.readouterr().out
    answers = ['"Sattolo"', '" (sattolo) "', '"Riffle"', '"Overhand"', '["Riffle", "Sattolo"]']
    assert totals(author, *([f"pick = {text}"] for text in answers)) == [4, 4, 0, 0, 0]
    assert "That is not the right choice." in author.text("feedback/s2.html")
    assert "it should be one of" in author.text("feedback/s3.html")


def test_a_right_choice_that_is_not_offered_is_the_authors_mistake(author, capsys):
    author.write_cells(
        HEADING, solution('pick = "A"'), '# BEGIN TESTS\nchoice_answer("E", among="AB")'
    )
    assert author.run("verify") == 1
    assert "The right choice is not among the choices" in capsys.readouterr().out


def test_a_number_within_a_tolerance(author):
    line = 'number_answer(0.3, within=0.01, mistakes={"That is the rest.": 0.7})'
    author.write_cells(HEADING, solution("p = 3 / 10"), f"# BEGIN HIDDEN TESTS\n{line}")
    checks = author.released()["exercises/checks/test_quiz.py"]
    assert b"0.3" not in checks and b"0.7" not in checks
    answers = ["0.31", "0.29", "0.311", "0.7", '"0.3"', 'float("nan")']
    assert totals(author, *([f"p = {text}"] for text in answers)) == [4, 4, 0, 0, 0, 0]
    assert "That is the rest." in author.text("feedback/s3.html")
    assert "should be a number" in author.text("feedback/s4.html")


def part(heading, name, value):
    return heading, solution(f"{name} = {value}"), f"# BEGIN TESTS\nnumber_answer({value})"


@pytest.mark.parametrize(
    "points", ["(2 points)", "(2 marks)", "[2 Pts]", "（2分）", "(2,0 points)", "(2 points): Add"]
)
def test_parts_are_marked_apart_whatever_points_are_called(author, capsys, points):
    first, second = part(f"### (a) {points}", "a", 7), part("### (b) (1 mark)", "b", 9)
    author.write_cells("## 1. Both (3 marks)", *first, *second)
    assert totals(author, ["a = 7", "b = 0"], ["a = 0", "b = 9"]) == [2, 1]
    author.write_cells("## 1. Both (4 marks)", *first, *second)
    assert "this says 4 points, but its parts add up to 3" in author.refusal(capsys)


@pytest.mark.parametrize("points", ["(2 marks)", "(2 pts)", "（2分）"])
def test_such_points_are_compared_with_a_separate_check(author, capsys, points):
    cells = [markdown(f"## Suits {points}"), code("suits = ...", "answer"), code('check("suits")')]
    write_all(author.course.exercises, {"02_more.ipynb": as_bytes(cells, "02_more")})
    assert "gives suits 2 points, but its check gives 3" in author.refusal(capsys, chapters="2")


def test_each_questions_tests_have_their_own_names(author):
    test = "def test(answer):\n    for n in cases():\n        expect(answer, n, returns=RULE(n))"
    author.write_cells(
        "# BEGIN TESTS\nCOUNTS = [0, 5]\ndef cases(): return COUNTS",
        *(HEADING, ANSWER, f"# BEGIN TESTS\nRULE = lambda n: n // 2\n{test}"),
        "## 2. Twice (3 points)",
        solution("def twice(n): return n + n"),
        f"# BEGIN TESTS\nCOUNTS = COUNTS[:1]\nRULE = lambda n: 2 * n\n{test}",
    )
    right, lazy = ["half = lambda n: n // 2", "twice = lambda n: 2 * n"], "half = lambda n: 0"
    assert totals(author, right, [lazy, right[1]]) == [7, 3]


def test_a_name_from_a_star_import_can_be_set_anew(author):
    tests = (
        "piles = list(piles([2]))\ndef test(answer):\n    expect(answer, len(piles[0]), returns=1)"
    )
    assert author.write_cells(HEADING, ANSWER, f"# BEGIN TESTS\n{tests}").run("verify") == 0


def test_tests_see_an_import_of_the_answer_cell_and_only_if_they_use_it(author):
    answer = "from fractions import Fraction\n" + solution("import math\np = Fraction(1, 3)")
    author.write_cells(
        HEADING, answer, "# BEGIN TESTS\ndef test(answer):\n    assert answer == Fraction(1, 3)"
    )
    assert author.run("verify") == 0
    assert b"math" not in author.released()["exercises/checks/test_quiz.py"]


def test_a_name_that_a_check_lacks_is_not_blamed_on_the_answer(author, capsys):
    write_all(author.course.checks, {"test_02_more.py": SECOND_CHECKS.replace("4", "FOUR")})
    assert author.run("verify", chapters="2") == 1
    assert "The check itself failed" in capsys.readouterr().out


def test_a_marker_sees_code_with_its_output_and_marks_it_by_a_rubric(author):
    rubric = r'{"Uses P(A|B).": 3, "Has $\\|x\\|$.": 1}'
    author.write_cells(
        HEADING,
        solution("print(6 * 7)"),
        f'# BEGIN HIDDEN TESTS\nwritten_answer("chart", rubric={rubric})',
    )
    assert author.run("verify") == 0
    blank = author.released()[QUIZ]
    chart = plots.bars({"<hearts>": 3}, title="Mine", x="suit", y="cards")
    work = json.loads(answered(blank, "print('<b>')\ndraw()"))
    (cell,) = (cell for cell in work["cells"] if cell["metadata"].get("tags"))
    cell["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": ["<b>\n", "```\n"]},
        {"output_type": "display_data", "data": {"image/png": PIXEL, "text/plain": "<Figure>"}},
        {"output_type": "execute_result", "data": {"text/html": chart._repr_html_()}},
    ]
    author.hand_in({"ann.ipynb": json.dumps(work), "bo.ipynb": blank})
    assert author.grade(chapters="quiz") == {
        "ann": (0, "needs marking: chart"),
        "bo": (0, "untouched"),
    }
    desk = Desk(author.out)
    desk.sign_in("me")
    view = desk.view()
    html = view["paper"]["html"]
    assert "draw()" in html and html.count("&lt;b&gt;") == 2 and PIXEL in html
    assert b">Mine<" in b64decode(html.split("svg+xml;base64,")[1].split('"')[0])
    assert "print(6 * 7)" in view["question"]["asked"]
    for line, _ in view["question"]["rubric"]:
        desk.toggle(view["paper"]["id"], line)
    assert desk.view()["paper"]["rubric"] == ("Uses P(A|B).", r"Has $\|x\|$.")
    assert author.grade(chapters="quiz")["ann"] == (4, "graded")


def test_verify_runs_the_code_that_a_person_marks(author, capsys):
    author.write_cells(HEADING, solution("1 / 0"), '# BEGIN HIDDEN TESTS\nwritten_answer("chart")')
    assert author.run("verify") == 1
    assert "ZeroDivisionError" in capsys.readouterr().out


def test_a_questions_picture_goes_out_and_the_solutions_does_not(author):
    text = "## 2. Why? (1 point)\n![](attachment:data.png)\n"
    text += "BEGIN SOLUTION\n![](attachment:a.png)\nEND SOLUTION"
    pictures = {name: {"image/png": PIXEL} for name in ("data.png", "a.png")}
    author.write(
        markdown(text) | {"attachments": pictures}, code('# BEGIN TESTS\nwritten_answer("why")')
    )
    cells = json.loads(author.released()[QUIZ])["cells"]
    assert [name for cell in cells for name in cell.get("attachments", {})] == ["data.png"]


@pytest.mark.parametrize("is_chapter_first", [True, False])
def test_new_writes_the_exercises_of_an_own_chapter(author, is_chapter_first):
    chapter = {"notebooks/18_war.ipynb": as_bytes([markdown("# War")], None)}
    add(author.course.root, "18_ours", "ours", elective=True)
    write_all(author.course.root, chapter if is_chapter_first else {})
    assert author.run("new", "18_war", chapters=None) == 0
    write_all(author.course.root, chapter)
    files = author.released(chapters="18")
    assert {"notebooks/18_war.ipynb", "exercises/18_war.ipynb"} <= files.keys()
    assert "exercises/18_ours.ipynb" not in files
    assert author.run("sample", author.folder / "usual", "--students", "1", chapters=None) == 0
    assert not list(author.folder.glob("usual/*/18_*"))


def test_a_chapter_does_not_go_out_without_its_broken_exercises(author, capsys):
    write_all(author.course.root, {"notebooks/18_war.ipynb": as_bytes([], None)})
    author.write_cells(HEADING, "x = 1", name="18_war")
    for chapters in ("18", None):
        assert "18_war.ipynb, cell 2," in author.refusal(capsys, chapters=chapters)
