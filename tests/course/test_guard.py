"""The guard by itself: each test hands it files that a faulty translation might have made."""

import pytest
from assessed import Assessed
from course_helpers import as_bytes, code, markdown, tiny_course, write_all
from hypothesis import given, settings
from misspelling import misspelt

from cardlib.course.cli import main
from cardlib_tools.authoring.publishing.guard import Guard
from cardlib_tools.courses.course import Course
from cardlib_tools.files import CourseError

NOTEBOOK, CHECKS = "exercises/quiz.ipynb", "exercises/checks/test_quiz.py"
SOLUTION = "return sum(card.suit == Suit.HEARTS for card in cards)"
SHARED = "cards = [card for card in cards if not card.is_joker]"
OPEN_TEST = "expect(answer, parse_cards('As Kh 2h'), returns=2)"
HIDDEN_TEST = 'expect(answer, parse_cards("9h 9d 3h 4h"), returns=3)'
WRONG = "return len([card for card in cards if card.suit != Suit.SPADES])"
MODEL = "Each of the six orders has exactly one path that leads to it."


def source(hidden_marker="# BEGIN HIDDEN TESTS"):
    return [
        code(
            f"def hearts(cards):\n    # BEGIN SOLUTION\n    {SHARED}\n"
            f"    {SOLUTION}\n    # END SOLUTION"
        ),
        code(f"# BEGIN STARTER\ndef hearts(cards):\n    {SHARED}\n    return 0"),
        code(
            f"# BEGIN TESTS\ndef test(answer):\n    {OPEN_TEST}\n"
            f"{hidden_marker}\ndef test_more(answer):\n    {OPEN_TEST}\n    {HIDDEN_TEST}"
        ),
        code(f"# BEGIN WRONG ANSWER: spades\ndef hearts(cards):\n    {WRONG}"),
        markdown(f"BEGIN SOLUTION\n\nIt is fair. {MODEL}\n\nEND SOLUTION"),
        code("# BEGIN SOLUTION\np = 4 * comb(13, 5) / hands\n# END SOLUTION"),
        code('# BEGIN SOLUTION\nbest = "B"\n# END SOLUTION'),
        code("def top(cards):\n    # BEGIN SOLUTION\n    return cards[0]\n    # END SOLUTION"),
    ]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tiny_course(tmp_path_factory.mktemp("course"))


def leaks(course, files, cells=None):
    write_all(course.hidden, {"quiz.ipynb": as_bytes(cells or source(), None)})
    files = {
        path: content.encode() if isinstance(content, str) else as_bytes(content)
        for path, content in files.items()
    }
    guard = Guard.of(course, ["quiz"], {"quiz": ["hearts", "best", "top"]}, {}, files)
    try:
        guard.refuse_leaks(files)
    except CourseError as error:
        return str(error)
    return ""


def test_starters_and_open_tests_are_no_leak(course):
    starter = code(f"def hearts(cards):\n    {SHARED}\n    return 0", "answer")
    assert leaks(course, {NOTEBOOK: [starter, code("best = ...")], CHECKS: OPEN_TEST}) == ""


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({NOTEBOOK: [code(f"def hearts(cards):\n    {SOLUTION}")]}, "cell 1, which starts 'def h"),
        ({NOTEBOOK: [markdown(f"Hint: `{SOLUTION[7:].replace(' == ', '==')}`")]}, "a solution"),
        ({NOTEBOOK: [code("x") | {"outputs": [{"text": [SOLUTION]}]}]}, "a solution"),
        ({NOTEBOOK: [markdown(f"<!-- {MODEL} -->")]}, "a solution"),
        ({NOTEBOOK: [code("print(4*comb(13,5)/hands)")]}, "a solution"),
        ({NOTEBOOK: [code("best = 'B'")]}, "a solution"),
        ({NOTEBOOK: [code("def top(cards):\n    return cards[0]")]}, "a solution"),
        ({NOTEBOOK: [code(f"def draft(cards):\n    {WRONG}")]}, "a wrong answer"),
        ({CHECKS: HIDDEN_TEST.replace('"', "'")}, "a hidden test"),
        ({CHECKS: "choice_answer('B', among='AB')"}, "is a marker"),
        ({CHECKS: "# END SOLUTION"}, "is a marker"),
        ({CHECKS: "### BEGIN HIDDEN TESTS"}, "is a marker"),
        ({NOTEBOOK: [code("x = 1  # SOLUTION")]}, "is a marker"),
        ({NOTEBOOK: [code("top = ..."), code("def top(): pass")]}, "cells 1 and 2 each define"),
        ({"exercises/notes.md": f"Mine: {SOLUTION}"}, "exercises/notes.md: 'sum(card"),
        ({"notebooks/quiz.ipynb": [code(f"def hearts(cards):\n    {SOLUTION}")]}, "a solution"),
    ],
)
def test_a_leak_is_named(course, files, said):
    assert said in leaks(course, files)


def test_a_list_of_the_choices_is_no_leak(course):
    assert leaks(course, {NOTEBOOK: [markdown('Write `best = "A"` or `best = "B"`.')]}) == ""


def test_a_line_of_another_notebooks_solution_is_no_leak(course):
    files = {"exercises/01_tiny.ipynb": as_bytes([code(f"def given(cards):\n    {SOLUTION}")])}
    write_all(course.hidden, {"quiz.ipynb": as_bytes(source(), None)})
    guard = Guard.of(course, ["quiz", "01_tiny"], {}, {}, files)
    guard.refuse_leaks(files)
    with pytest.raises(CourseError, match="is from a solution"):
        guard.refuse_leaks({NOTEBOOK: files["exercises/01_tiny.ipynb"]})


@settings(max_examples=300)
@given(misspelt("BEGIN HIDDEN TESTS"))
def test_a_hidden_test_under_any_misspelt_marker_is_found_among_the_open_ones(course, line):
    assert "is from a hidden test" in leaks(course, {CHECKS: HIDDEN_TEST}, source(line))


@settings(max_examples=200)
@given(misspelt("BEGIN SOLUTION") | misspelt("BEGIN WRONG ANSWER"))
def test_any_misspelt_marker_that_goes_out_is_found(course, line):
    assert "is a marker" in leaks(course, {NOTEBOOK: [code(f"{line}\nx = 1")]})


def test_release_asks_the_guard_about_separate_files_too(tmp_path, capsys):
    room = Assessed(tmp_path)
    path = room.course.exercises / "test.ipynb"
    path.write_bytes(
        path.read_bytes().replace(b"Halve it", b"expect(answer, 98765, returns=49382)")
    )
    assert main(room.command("release", tmp_path / "out")) == 2
    assert "exercises/test.ipynb, cell 2," in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("flags", [[], ["--solutions"]])
def test_our_whole_course_passes(tmp_path, flags):
    everything = ",".join(Course.installed().names())
    assert main(["release", str(tmp_path / "out"), "--chapters", everything, *flags]) == 0
    assert Course(tmp_path / "out").names() == Course.installed().names()
