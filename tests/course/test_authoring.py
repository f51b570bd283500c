import re
import subprocess
import sys

import pytest
from course_helpers import (
    BLANK,
    CHECKS,
    SECOND_CHECKS,
    as_bytes,
    code,
    notebook,
    tiny_course,
    write_all,
)

from cardlib.course import checking
from cardlib.course.cli import main
from cardlib_tools.courses.course import Course

PAGE = (Course.installed().root / "docs" / "writing-exercises.md").read_text(encoding="utf-8")


MY_CHECKS = """
from cardlib import Suit
from cardlib.course.checking import exercise, expect, piles

@exercise("count_hearts", points=2)
def test_count_hearts(answer):
    for cards in piles(range(1, 9)):
        suits = [card.suit for card in cards]
        hearts, diamonds = suits.count(Suit.HEARTS), suits.count(Suit.DIAMONDS)
        expect(answer, cards, returns=hearts, mistakes={"Diamonds are red too.": hearts + diamonds})
"""
MY_SOLUTIONS = """
# %% count_hearts right
def count_hearts(cards):
    return sum(card.suit == Suit.HEARTS for card in cards)
# %% count_hearts wrong: red too
def count_hearts(cards):
    return sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards)
"""


def test_separate_files_add_an_exercise(tmp_path, monkeypatch, capsys):
    cells = [
        code("from cardlib import Suit\nfrom cardlib.course import check, hand_in"),
        code("def count_hearts(cards):\n    ...", "answer"),
        code('check("count_hearts")'),
        code('hand_in("my_quiz")'),
    ]
    files = {
        "exercises/my_quiz.ipynb": as_bytes(cells, None),
        "exercises/checks/test_my_quiz.py": MY_CHECKS,
        "exercises/solutions/my_quiz.py": MY_SOLUTIONS,
    }
    assert main(["init", str(tmp_path / "mine")]) == 0
    monkeypatch.chdir(write_all(tmp_path / "mine", files))
    assert main(["verify", "--chapters", "my_quiz", "--verbose"]) == 0
    assert main(["release", "../quiz", "--chapters", "my_quiz"]) == 0
    assert "Diamonds are red" in capsys.readouterr().out
    assert main(["check", "../quiz/exercises/my_quiz.ipynb"]) == 1
    assert main(["release", "../solved", "--chapters", "my_quiz", "--solutions"]) == 0
    assert main(["check", "../solved/exercises/my_quiz.ipynb"]) == 0


def test_a_repair_needs_no_fingerprint(tmp_path, capsys):
    course, bug = tiny_course(tmp_path / "course"), "def double(n):\n    return n + 2"
    blank = notebook(**{**BLANK, "double": bug})
    write_all(tmp_path, {"course/exercises/01_tiny.ipynb": blank, "class/ann.ipynb": blank})
    flags = ["--course", str(course.root), "--chapters", "1"]
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out"), *flags]) == 0
    assert "1 untouched" in capsys.readouterr().out
    assert main(["release", str(tmp_path / "week"), *flags]) == main(["verify", *flags]) == 0
    for copy in (tmp_path / "week", course.root):
        for answer, status in [(bug + "  # hm", "not started"), (bug + "0", "not right yet")]:
            write_all(copy, {"exercises/01_tiny.ipynb": notebook(double=answer)})
            main(["check", str(copy / "exercises/01_tiny.ipynb")])
            assert f"double: {status}" in capsys.readouterr().out


def test_verify_warns_of_diagnoses_that_are_untried_unproved_or_broken(tmp_path, capsys):
    checks = CHECKS.replace("n * n}", 'n * n, "Unused.": -1, "Broken.": lambda got: got[0]}')
    solutions = tiny_course(tmp_path).solutions / "01_tiny.py"
    wrong = "# %% double wrong: it squares\ndouble = lambda n: n > 0\n"
    write_all(tmp_path, {"exercises/checks/test_01_tiny.py": checks})
    solutions.write_text(solutions.read_text() + wrong)
    assert main(["verify", "--course", str(tmp_path), "--chapters", "1"]) == 0
    said = capsys.readouterr().out
    for words in [
        "is told: Unused.",
        "'Broken.' raises TypeError",
        "'it squares' on its first case",
    ]:
        assert words in said


def test_the_page_covers_every_helper():
    assert [name for name in checking.__all__ if not re.search(rf"[`@]{name}\b", PAGE)] == []


@pytest.mark.parametrize(
    ("solutions", "said"),
    [
        ("# %% suits right\nsuits = 5", "first right answer is told"),
        ("# %% suits right\nsuits = 4\n# %% suits wrong: x\nsuits = 4", "line 3 should fail"),
        ("# %% suits right\nsuits = 4\n# %% suits wrong: x\nsuits = ...", "line 3 should fail"),
        ("# %% suits wrong: assert\nsuits = 3", "lacks '# %% suits right'"),
        ("# %% suits rigth\nsuits = 4", "line 1: write"),
        ("# %% suit right\nsuits = 4", "no check is marked with 'suit'"),
    ],
)
def test_verify_notices_bad_solutions(tmp_path, capsys, solutions, said):
    write_all(tiny_course(tmp_path).root, {"exercises/solutions/02_more.py": solutions})
    assert main(["verify", "--course", str(tmp_path), "--chapters", "2"]) != 0
    assert said in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("mark", "said"),
    [
        ('@exercise("suits")', "needs points="),
        ('@exercise("suits", points=SOME)', "out in full"),
        ('@exercise("double", points=1)', "both have an exercise 'double'"),
        ('@exercise("total", points=1)', "cannot be an id"),
        ("@exercise(", "line 1"),
    ],
)
def test_a_bad_mark_is_explained(tmp_path, capsys, mark, said):
    checks = f"{mark}\ndef test_it(answer): pass"
    write_all(tiny_course(tmp_path).root, {"exercises/checks/test_02_more.py": checks})
    assert main(["verify", "--course", str(tmp_path)]) == 2
    assert said in capsys.readouterr().err


def test_plain_pytest_runs_the_checks_on_the_saved_notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    files = {
        "exercises/checks/conftest.py": (Course.installed().checks / "conftest.py").read_bytes(),
        "exercises/checks/pytest.ini": (Course.installed().checks / "pytest.ini").read_bytes(),
        "pyproject.toml": "[tool.pytest.ini_options]\naddopts = '--needs-a-plugin'",
        "exercises/01_tiny.ipynb": notebook(double="def double(n):\n    return n * n"),
    }
    write_all(tiny_course(tmp_path).root, files)
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "exercises/checks/test_01_tiny.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert "1 failed, 2 passed" in said
    assert "It squares." in said


def test_a_quiz_may_be_called_test_1_unless_that_is_ambiguous(tmp_path, capsys):
    files = {
        "exercises/test_1.ipynb": as_bytes([code("n = ...", "answer"), code('check("n")')], None),
        "exercises/checks/test_test_1.py": SECOND_CHECKS.replace("suits", "n"),
        "exercises/hidden/test_1.py": "# %% n right\nn = 4\n# %% n wrong: syntax\nn = = 4",
    }
    write_all(tiny_course(tmp_path).root, files)
    command = ["verify", "--course", str(tmp_path), "--chapters", "test_1"]
    assert main(command) == 0
    write_all(tmp_path, {"exercises/checks/test_1.py": ""})
    assert main(command) == 2
    assert "Give one of those notebooks another name" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "code", "is_authors"),
    [
        ("checks/test_02_more.py", 'X = "Count the 13 clubs too."', True),
        ("checks/test_02_more.py", 'X = ("Count the "\n"13 clubs too.")', True),
        ("checks/test_02_more.py", 'X = f"Count the {13} clubs too."', True),
        ("checks/test_02_more.py", 'X = "Count the " + str(13) + " clubs too."', True),
        ("checks/test_02_more.py", 'X = "Count the {} clubs too.".format(13)', True),
        ("checks/sentences.py", 'X = "Count the 13 clubs too."', True),
        ("hidden/test_02_more.py", 'X = "Count the 13 clubs too."', True),
        ("checks/test_02_more.py", "# Count the 13 clubs too.", False),
        ("checks/test_02_more.py", 'X = f"The {1} {2}"', False),
    ],
)
def test_only_the_authors_own_words_must_be_told(tmp_path, capsys, file, code, is_authors):
    wrong = "# %% suits right\nsuits = 4\n# %% suits wrong: the 13 clubs\nsuits = 3"
    checks = SECOND_CHECKS if "test_" in file else ""
    files = {"solutions/02_more.py": wrong, file: checks + code}
    write_all(tiny_course(tmp_path).exercises, files)
    assert main(["verify", "--course", str(tmp_path), "--chapters", "2"]) == int(is_authors)
    expected = "should fail with 'the 13 clubs'" if is_authors else "is not told 'the 13 clubs'"
    assert expected in capsys.readouterr().out
