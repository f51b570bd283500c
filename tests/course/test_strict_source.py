"""What `release`, `web` and `verify` refuse in a source, and `grade` still takes."""

import pytest
from author import ANSWER, HEADING, HIDDEN, SECRET, TESTS, Author, answered
from course_helpers import as_bytes, code, markdown, write_all
from hypothesis import assume, given, settings
from misspelling import misspelt

from cardlib_tools.authoring.sources.parts import MARKER
from cardlib_tools.authoring.sources.strict import problems_in

HIDDEN_TEST = HIDDEN.partition("\n")[2]
RIGHT = "def half(n):\n    return n // 2"


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


def problems(*cells):
    setup = code("# BEGIN TESTS\nfrom cardlib.course.checking import exercise, expect")
    source = [setup, markdown(HEADING), code(ANSWER), code(TESTS), *cells]
    return "\n".join(map(str, problems_in(as_bytes(source, None))))


@pytest.mark.parametrize(
    "line",
    [
        "### BEGIN HIDDEN TESTS ###",
        "# HIDDEN TESTS",
        "# hidden tests",
        "# Hidden tests below",
        "# BEGIN HIDDEN TESTS (edge cases)",
        "# BEGIN HIDDEN TESTS - edge cases",
        "# begin hidden tests for the edge cases",
        "# BEGIN_HIDDEN_TESTS",
        "# BEGIN-HIDDEN-TESTS",
        "# BEGINHIDDENTESTS",
        "# BeginHiddenTests",
        "# BEGN HIDDEN TESTS",
        "# BEGIN HIDEN TESTS",
        "# BEGIN HIDDEN TEST",
        "# BEGIN HIDDEN",
        "# BEGIN\u00a0HIDDEN TESTS",
        "#\tBEGIN\tHIDDEN\tTESTS",
        "# ＢＥＧＩＮ HIDDEN TESTS",
        "＃ BEGIN HIDDEN TESTS",
        "# BEGIN HID\u200bDEN TESTS",
        "# START HIDDEN TESTS",
        "# HIDDEN TESTS BEGIN",
        "# BEGIN TESTS HIDDEN",
        "# BEGIN TESTS (hidden)",
        "# BEGIN TESTS: hidden",
        "# BEGIN PRIVATE TESTS",
        "# BEGIN HIDDEN TESTS.",
        "# [BEGIN HIDDEN TESTS]",
        "// BEGIN HIDDEN TESTS",
        '"""BEGIN HIDDEN TESTS"""',
        "pass  # BEGIN HIDDEN TESTS",
        "# HIDDEN",
        "# 隐藏测试",
        "# HIDDEN TESTS FOR THE EDGE CASES",
        "# hidden tests for the edge cases",
        "# Now the hidden tests:",
        "# HIDDEN TEST",
    ],
)
def test_a_near_marker_is_refused_with_its_cell_and_the_right_spelling(line):
    said = problems(code(f"# BEGIN TESTS\n{line}\n{HIDDEN_TEST}"))
    assert said.startswith("cell 5,") and "Write `# BEGIN HIDDEN TESTS`" in said


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (code("# BEGIN WRONG ANSWER：odd\nother = 1"), "Write `# BEGIN WRONG ANSWER: words"),
        (code("# WRONG ANSWER: odd\nother = 1"), "Write `# BEGIN WRONG ANSWER: words"),
        (code("x = 1 # SOLUTION"), "`# BEGIN SOLUTION` above the solution"),
        (code("x = 1 # SOLUTION NO PROMPT"), "cardlib follows only"),
        (code("# Solution\nx = 1"), "`# BEGIN SOLUTION` above the solution"),
        (markdown("**SOLUTION:** It is fair."), "`BEGIN SOLUTION` above the solution"),
        (markdown("**Solution:** It is fair."), "`BEGIN SOLUTION` above the solution"),
        (markdown("=== BEGIN MARK SCHEME ===\nOne each."), "cardlib follows only"),
        (markdown("# BEGIN QUESTION\nname: q1") | {"cell_type": "raw"}, "cardlib follows only"),
        (code('""" # BEGIN PROMPT\nx = ...\n"""'), "cardlib follows only"),
        (code("### AUTOTEST half(4)"), "cardlib follows only"),
        (code("x = 1") | {"metadata": {"nbgrader": {"solution": True}}}, "nbgrader's metadata"),
        (code("x = 1", "solution"), "its tags"),
        (code("x = 1", "remove-cell"), "its tags"),
        (code("## Ignore ##\nx = 1"), "cardlib follows only"),
        (markdown("**Answer:** B, since it is fair."), "`BEGIN SOLUTION` above the solution"),
        (markdown("<!-- answer: B -->"), "`BEGIN SOLUTION` above the solution"),
        (markdown("参考答案：B"), "`BEGIN SOLUTION` above the solution"),
        (code("# Correct answer: 2"), "`# BEGIN SOLUTION` above the solution"),
        (code("# BEGIN TESTS\nx = 1\n# BEGIN TESTS\ny = 1"), "stands twice"),
        (code("assert half(0) == 0"), "students would see this check of half"),
        (code(RIGHT), "this defines half too"),
        (markdown("## 7. Top card (2 marks)"), "has no BEGIN SOLUTION"),
        (code(HIDDEN.replace("test_odd", "check_odd")), "Call it test_check_odd"),
        (code("# BEGIN HIDDEN TESTS\ndef odd(f):\n    assert f(5) == 2"), "no hidden test here"),
        (code("# BEGIN TESTS\ndef test_more(answer):\n    answer(given)"), "the tests use given"),
        (code("# BEGIN STARTER\ndef other(): pass"), "the starter"),
        (code("# BEGIN TESTS\ndef test_it(answer):\n    number_answer(2)"), "a line of its own"),
    ],
)
def test_what_would_leak_or_never_run_is_refused(cell, said):
    found = problems(cell)
    assert found.startswith("cell 5,") and said in found


VALUE = ["## 2. Chance (1 point)", "# BEGIN SOLUTION\np = 0.25\n# END SOLUTION"]


@pytest.mark.parametrize("line", ["assert p == 0.25", "abs(p - 0.25) < 0.01", "print(p == 1 / 4)"])
def test_a_scratch_check_of_a_value_is_refused(author, capsys, line):
    author.write_cells(*VALUE, "# BEGIN TESTS\nnumber_answer(0.25)", line)
    assert "cell 5, which starts" in author.refusal(capsys)
    author.write_cells(*VALUE, "# BEGIN TESTS\nnumber_answer(0.25)", "print(p)").released()


def test_a_given_name_is_missed_by_the_tests_though_they_import_everything(author, capsys):
    author.write_cells("given = 4", *VALUE, "# BEGIN TESTS\nnumber_answer(1 / given)")
    assert "the tests use given" in author.refusal(capsys)


def test_a_rubric_is_hidden_under_either_marker(author):
    rubric = f'# BEGIN TESTS\nwritten_answer("why", rubric={{"Says {SECRET}.": 1}})'
    files = author.write_cells(*VALUE, rubric).released()
    assert SECRET.encode() not in files["exercises/checks/test_quiz.py"]


def test_tests_under_a_heading_without_points_are_refused():
    said = problems(markdown("## 2. Top card (2 Punkte)"), code("top = 1"), code(TESTS))
    assert said.startswith("cell 5,") and "would count for half" in said


@pytest.mark.parametrize(
    "cell",
    [
        code("# Your solution goes here"),
        code("# Your solution"),
        code("# The solution must not use sorted."),
        code("# begin with the solution to question 1"),
        code("# Solution should take one line"),
        code("x = None  # no solution"),
        code("card = 1  # hidden"),
        code("# The dealer's second card is hidden"),
        code("# Hidden tests try the empty list too."),
        code("# end of the deck"),
        code("# start here"),
        code("# start test run\n# Answer: write it below\nprint(half(4) == 2)"),
        markdown("END OF TESTS\n\nAnswer: ____\n\nAnswer each question."),
        code("# starter code\n# model\n# no solution\n# Begin your solution\n# SOLUTION GOES HERE"),
        code("# test your code below"),
        code("solution = 3\nHIDDEN = 2\nSOLUTION = solution"),
        markdown("Begin your solution with a loop.\n\nSend solutions by Friday.\n\nEND OF QUIZ"),
        markdown("**Hidden tests:** they try odd numbers.\n\n**Answer:**\n\nStart the test."),
    ],
)
def test_an_ordinary_comment_is_no_marker(author, cell):
    assert "exercises/quiz.ipynb" in author.write(cell).released()


@settings(max_examples=300)
@given(misspelt("BEGIN HIDDEN TESTS"))
def test_any_misspelt_hidden_marker_is_refused(line):
    assume(not MARKER.fullmatch(line))
    assert "is not a marker" in problems(code(f"# BEGIN TESTS\n{line}\n{HIDDEN_TEST}"))


@settings(max_examples=200)
@given(misspelt("BEGIN SOLUTION") | misspelt("BEGIN WRONG ANSWER"))
def test_any_misspelt_marker_above_an_answer_is_refused(line):
    assume(not MARKER.fullmatch(line))
    assert "is not a marker" in problems(code(f"{line}\nother = 1"))


@pytest.mark.parametrize("command", ["release", "web", "verify"])
def test_a_quiz_that_was_sat_still_grades_though_it_cannot_go_out_again(author, capsys, command):
    author.hand_in(
        {"ann.ipynb": answered(author.write().released()["exercises/quiz.ipynb"], RIGHT)}
    )
    author.write(code(RIGHT), code("# HIDDEN"))
    out = [] if command == "verify" else [author.folder / "out"]
    assert author.run(command, *out) == 2
    assert "quiz.ipynb, cell 7," in capsys.readouterr().err
    assert not (author.folder / "out").exists()
    assert author.grade(chapters="quiz") == {"ann": (4, "graded")}


def test_a_source_among_the_exercises_is_refused(author, capsys):
    author.write().course.source_of("quiz").rename(author.course.exercises / "quiz.ipynb")
    assert "Sources go in exercises/hidden/" in author.refusal(capsys)


def test_a_quizs_solutions_never_go_out(author, capsys):
    write_all(author.write().course.root, {"released.txt": "1, quiz"})
    assert "its solutions are private" in author.refusal(capsys, "--solutions", chapters=None)


def test_no_release_holds_the_worked_questions(author):
    files = author.write().released()
    assert not any(b"BEGIN SOLUTION\n    return sum(" in data for data in files.values())
    assert not any(SECRET.encode() in data for data in files.values())


def test_an_error_names_the_source_and_no_scratch_file(author, capsys):
    author.write(hidden=HIDDEN.replace("points=1", "points=9"))
    assert author.run("verify") == 2
    assert f"{author.course.source_of('quiz')}: points= of half" in capsys.readouterr().err
