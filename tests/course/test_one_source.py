"""A quiz that is written as one notebook."""

import zipfile

import nbformat
import pytest
from author import ANSWER, HIDDEN, SECRET, TESTS, WRONG, Author
from course_helpers import code
from lite import said
from nbclient import NotebookClient

from cardlib_tools.courses.notebook import read_notebook


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path)


def test_students_get_the_question_and_none_of_its_secrets(author):
    answer = code(ANSWER) | {"outputs": [{"output_type": "stream", "text": SECRET}]}
    files = author.write(answer, code(WRONG), answer="given = 1").released()
    assert [name for name, data in files.items() if SECRET.encode() in data] == []
    sources = [cell.source for cell in read_notebook(files["exercises/quiz.ipynb"]).cells]
    assert sources[2:] == ["given = 1", "def half(n):\n    ...", 'check("half")', 'hand_in("quiz")']
    assert "hidden checks" in sources[1]


def test_it_goes_out_only_when_named_and_leaves_nothing_behind(author):
    before = sorted(author.write().course.root.rglob("*"))
    assert not any(
        "quiz" in name for name in author.released(chapters=None) if "exercises/" in name
    )
    assert "exercises/quiz.ipynb" in author.released()
    assert sorted(author.course.root.rglob("*")) == before


def test_a_change_counts_at_once_with_no_build_step(author):
    blank = author.write().released()["exercises/quiz.ipynb"]
    author.hand_in({"ann.ipynb": blank.replace(b"    ...", b"    return n / 2")})
    assert author.grade(chapters="quiz") == {"ann": (3, "graded")}
    assert "It goes wrong on an odd number." in author.text("feedback/ann.html")
    assert author.write(heading="## Halve it (6 points)").grade(chapters="quiz")["ann"][0] == 5


def test_sample_and_gradescope_take_its_name(author):
    assert author.write(code(WRONG)).run("sample", author.submissions, "--students", "1") == 0
    assert author.grade(chapters="quiz") == {"Sample student 1": (4, "graded")}
    assert author.run("gradescope", author.folder / "auto.zip") == 0
    assert "exercises/hidden/test_quiz.py" in zipfile.ZipFile(author.folder / "auto.zip").namelist()


@pytest.mark.parametrize(
    "answer",
    [
        "### BEGIN SOLUTION\ndef half(n):\n    return n // 2\n### END SOLUTION",
        "def half(n):\n    #begin solution\n    return n // 2\n    #End Solution",
        "def half(n):\r\n    # BEGIN SOLUTION \r\n    return n // 2\r\n    # END SOLUTION\r\n",
    ],
)
def test_markers_as_people_type_them(author, answer):
    given = author.write(answer=answer).released()["exercises/quiz.ipynb"]
    assert "def half(n):\n    ..." in [cell.source for cell in read_notebook(given).cells]


@pytest.mark.parametrize(
    ("change", "cell", "said"),
    [
        ({"answer": ANSWER.replace("# END SOLUTION", "")}, 3, "has no END SOLUTION"),
        ({"answer": ANSWER.replace("BEGIN SOLUTION", "BEGIN SOLUTOIN")}, 3, "is not a marker"),
        ({"answer": ANSWER.replace("# BEGIN SOLUTION", "")}, 3, "has no BEGIN SOLUTION"),
        ({"answer": "half = lambda n: n // 2"}, 2, "has no BEGIN SOLUTION"),
        ({"answer": ANSWER.replace("(n):", "(n)")}, 3, "expected ':'"),
        ({"heading": "## Halve it"}, 3, "under no question"),
        ({"tests": TESTS.replace("# BEGIN TESTS", "")}, 4, "students would see this"),
        ({"hidden": HIDDEN.replace("# BEGIN HIDDEN TESTS", "")}, 5, "students would see this"),
        ({"tests": "# BEGIN TESTS\nassert half(4) == 2"}, 4, "put each assert in a function"),
        ({"tests": "pass"}, 3, "has no open test"),
        ({"hidden": ANSWER}, 5, "this is a second"),
    ],
)
def test_a_mistake_is_named_with_its_cell_and_nothing_goes_out(author, capsys, change, cell, said):
    assert author.write(**change).run("release", author.folder / "week") == 2
    error = capsys.readouterr().err
    assert f"quiz.ipynb, cell {cell}," in error and said in error
    assert not (author.folder / "week").exists()
    assert author.run("release", author.folder / "week", chapters="1") == 0


def test_verify_names_the_cell_of_a_solution_that_fails(author, capsys):
    assert author.write(answer=ANSWER.replace("// 2", "// 3")).run("verify") == 1
    assert "The answer in cell 3, whose tests are in cell 4 and 5," in capsys.readouterr().out


def test_an_option_of_a_test_is_kept(author, capsys):
    tests = TESTS.replace("def test", '@exercise(forbid=["statistics.mean"])\ndef test')
    answer = ANSWER.replace("n // 2", "int(__import__('statistics').mean([0, n]))")
    assert author.write(tests=tests, answer=answer).run("verify") == 1
    assert "mean" in capsys.readouterr().out


def test_new_never_writes_over_a_quiz_and_keeps_ids_apart(author, capsys):
    def new(name):
        return author.run("new", name, chapters=None)

    assert [new(name) for name in ["one", "One", "01_tiny", "../up", "5", "two"]] == [
        0,
        2,
        2,
        2,
        2,
        0,
    ]
    files = author.released(chapters="one,two")
    assert b"hearts_in_two" in files["exercises/two.ipynb"]
    assert b"author" not in files["exercises/one.ipynb"]


@pytest.mark.slow
def test_the_new_quiz_runs_from_the_top_and_shows_its_checks_passing(author):
    assert author.run("new", "quiz", chapters=None) == 0
    path = author.course.hidden / "quiz.ipynb"
    source = nbformat.read(path, 4)
    NotebookClient(source, resources={"metadata": {"path": path.parent}}).execute()
    shown = [
        out.data["text/plain"] for c in source.cells if c.source == "check()" for out in c.outputs
    ]
    assert [text[0] for text in shown] == ["✓"] * 7, shown
    assert "point" not in "".join(shown), "a heading may have been edited and not saved"
    assert "Diamonds are red" in shown[0] and "a person marks this" in shown[3]


def test_in_jupyterlab_a_check_sees_an_edit_that_is_not_saved_yet(lab):
    author = Author(lab.folder / "one source")
    assert author.run("new", "quiz", chapters=None) == 0
    lab.open((author.course.hidden / "quiz.ipynb").relative_to(lab.folder).as_posix())
    lab.run_all()

    def shows(words):
        lab.page.wait_for_function(
            "words => JSON.stringify(jupyterapp.shell.currentWidget.model).includes(words)",
            arg=words,
        )

    shows("suit_chart: a person marks this answer")
    lab.page.evaluate("""() => {
        const cell = jupyterapp.shell.currentWidget.model.sharedModel.cells[4];
        cell.source = cell.source.replace("HEARTS", "CLUBS");
    }""")
    lab.run_all()
    shows("hearts_in: the answers and the checks disagree")


def test_a_site_checks_it_and_holds_none_of_its_secrets(author, sites, new_browser):
    site = sites[0] / "one-source"
    assert author.write(code(WRONG)).run("web", site) == 0
    ours = [path for path in site.rglob("*quiz*") if path.is_file()]
    assert site / "files" / "exercises" / "quiz.ipynb" in ours
    assert [path for path in ours if SECRET.encode() in path.read_bytes()] == []
    lab = new_browser(site.name)
    lab.open("exercises/quiz.ipynb")
    lab.type_into(2, "def half(n):\n    return n // 2")
    lab.save()
    lab.run_all()
    assert "half: passes the open checks" in said(lab.cells()[3])
