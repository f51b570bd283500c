"""A quiz that has been sat cannot change in silence."""

import json
import shutil

import pytest
from author import ANSWER, HEADING, TESTS, Author, answered
from course_helpers import write_all

from cardlib_tools.grading.gradescope import run_autograder

DEAL = "def deal(rng):\n    return {rng.randrange(100) for _ in range(20)}"
CELLS = [
    *(f"{HEADING}\nWrite `half`.", ANSWER, TESTS),
    *("## 2. Add (3 points)\nSet `added` to their sum.", "mine = deal_me()"),
    "# BEGIN SOLUTION\nadded = sum(mine)\n# END SOLUTION",
    f"# BEGIN TESTS\n{DEAL}\nnumber_answer(sum)",
]
EXTRA = [
    "## 3. More (1 point)",
    "# BEGIN SOLUTION\nmore = 1\n# END SOLUTION",
    "# BEGIN TESTS\nnumber_answer(1)",
]
SWAPPED = [
    cell.replace("half", "?").replace("added", "half").replace("?", "added") for cell in CELLS
]


@pytest.fixture
def author(tmp_path):
    """Ann has sat the quiz, and all her answers are right."""
    author = Author(tmp_path).write_cells(*CELLS)
    write_all(author.course.checks, {"term.txt": "spring"})
    blank = author.released()["exercises/quiz.ipynb"]
    return author.hand_in(
        {"ann.ipynb": answered(blank, "half = lambda n: n // 2", "added = sum(mine)")}
    )


def changed(old, new):
    return [cell.replace(old, new) for cell in CELLS]


def ann(author):
    assert author.run("grade", author.submissions, "--out", author.out) == 0
    (row,) = author.rows()
    return row["total"], row["status"]


@pytest.mark.parametrize(
    ("cells", "term", "said"),
    [
        (changed("range(20)", "range(10)"), "spring", "now deals added differently. Put its"),
        (changed("half", "halved"), "spring", "went out with half, and now has halved instead"),
        (CELLS[3:], "spring", "went out with half, and no longer has it"),
        (SWAPPED, "spring", "the names added, half now belong to other questions"),
        (CELLS + EXTRA, "spring", "went out without more"),
        (CELLS, "autumn", "was dealt with 'spring' in exercises/checks/term.txt"),
    ],
)
def test_a_change_withholds_the_mark_until_it_is_put_back(author, capsys, cells, term, said):
    assert ann(author) == ("7", "graded")
    write_all(author.write_cells(*cells).course.checks, {"term.txt": term})
    assert ann(author) == ("", "withheld: quiz has changed")
    assert "ann: 7 → withheld" in capsys.readouterr().out
    assert said in author.text("report.html")
    feedback = author.text("feedback/ann.html")
    assert "There is no total yet" in feedback and "✗" not in feedback
    write_all(author.write_cells(*CELLS).course.checks, {"term.txt": "spring"})
    assert ann(author) == ("7", "graded")


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        (changed("4, returns=2", "6, returns=3"), "7"),
        (changed("4, returns=2", "5, returns=2.5"), "3"),
        (changed("their sum", "their total"), "7"),
        (CELLS[3:] + CELLS[:3], "7"),
        (changed("(4 points)", "(5 points)"), "8"),
        (changed(DEAL, "SIZE = 20\n" + DEAL.replace("20", "SIZE").replace("_", "n")), "7"),
    ],
)
def test_a_test_can_be_corrected_and_a_deal_tidied(author, cells, total):
    assert ann(author.write_cells(*cells)) == (total, "graded")


@pytest.mark.parametrize(
    ("cells", "files", "total"),
    [
        (CELLS + EXTRA, {"settings.toml": "[points]\nmore = 0"}, "7"),
        (
            changed("half", "halved"),
            {"overrides.csv": "student,exercise,points\nann,halved,4"},
            "7",
        ),
        (CELLS[3:], {"overrides.csv": "student,exercise,points\nann,,3"}, "3"),
    ],
)
def test_the_instructor_can_settle_a_change(author, cells, files, total):
    write_all(author.out, files)
    assert ann(author.write_cells(*cells)) == (total, "graded")


@pytest.mark.parametrize("record", [None, [], "x", {}])
def test_a_copy_with_no_record_grades_as_before(author, record):
    copy = json.loads((author.submissions / "ann.ipynb").read_bytes())
    copy["metadata"]["cardlib"]["questions"] = record
    author.hand_in({"ann.ipynb": json.dumps(copy)})
    assert ann(author.write_cells(*changed("half", "halved"))) == ("3", "graded")


def test_gradescope_writes_no_result_for_a_changed_quiz(author):
    root, upload = author.folder / "autograder", author.folder / "autograder.zip"
    assert author.write_cells(*changed("range(20)", "range(10)")).run("gradescope", upload) == 0
    shutil.unpack_archive(upload, root / "source")
    shutil.copytree(author.submissions, root / "submission")
    with pytest.raises(SystemExit, match="now deals added differently"):
        run_autograder(root)
    assert not (root / "results/results.json").exists()


def test_a_change_to_the_text_alone_is_not_hidden_by_cached_verdicts(author):
    swapped = list(CELLS)
    swapped[0] = f"{HEADING}\nSet `half` to their sum."
    swapped[3] = "## 2. Add (3 points)\nWrite `added`."
    assert ann(author) == ("7", "graded")
    assert ann(author.write_cells(*swapped)) == ("", "withheld: quiz has changed")
    assert ann(author.write_cells(*CELLS)) == ("7", "graded")


def test_release_warns_of_swapped_ids(author, capsys):
    author.write_cells(*CELLS, *EXTRA).released()
    capsys.readouterr()
    swapped = [
        c.replace("half", "?").replace("more", "half").replace("?", "more") for c in CELLS + EXTRA
    ]
    author.write_cells(*swapped).released()
    assert "exercises/quiz.ipynb is out already" in capsys.readouterr().out


def test_release_warns_before_the_marks_are_at_stake(author, capsys):
    author.write_cells(*changed("4, returns=2", "6, returns=3")).released()
    assert "Warning" not in capsys.readouterr().out
    author.write_cells(*changed("range(20)", "range(10)")).released()
    assert "exercises/quiz.ipynb is out already" in capsys.readouterr().out


def test_the_record_of_a_deal_is_the_one_that_students_hold(author):
    copy = json.loads((author.submissions / "ann.ipynb").read_bytes())["metadata"]["cardlib"]
    assert (copy["questions"], copy["term"]) == (
        {"half": "", "added": "8fdf1bcfd3967b1c"},
        "spring",
    )
