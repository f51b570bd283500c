"""Only what is asked for goes out, and released.txt can take it back."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from author import ANSWER, HEADING, TESTS, Author, answered
from course_helpers import as_bytes, code, markdown, notebook, write_all
from test_copies import contents
from test_term import start_py

from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.student.init import init

QUIZ, QUIZ_CHECKS = "exercises/quiz.ipynb", "exercises/checks/test_quiz.py"
RIGHT = "half = lambda n: n // 2"


@pytest.fixture
def author(tmp_path):
    return Author(tmp_path).write()


def week(author, listed, *flags):
    """Release by this line of released.txt, and return the release's files."""
    write_all(author.course.root, {"released.txt": listed})
    assert author.run("release", author.folder / "week", *flags, chapters=None) == 0
    return contents(author.folder / "week")


@pytest.mark.parametrize(
    "path",
    [
        "exercises/quiz/draft.ipynb",
        "exercises/quiz/marks.csv",
        "exercises/submissions/ann/01_tiny.ipynb",
        "exercises/old/glossary.md",
        "exercises/marks.csv",
        "notebooks/01_tiny_answers.ipynb",
        "notebooks/01_tiny-Copy1.ipynb",
        "notebooks/01_solved.ipynb",
        "notebooks/Untitled.ipynb",
        "notebooks/cardlib/checking.py",
    ],
)
@pytest.mark.parametrize("chapters", ["1,quiz", None])
def test_a_file_that_nothing_asks_for_is_left_out(author, capsys, path, chapters):
    write_all(
        author.write(markdown("Your marks will be in marks.csv.")).course.root, {path: notebook()}
    )
    assert path not in author.released(chapters=chapters)
    assert f"until you list them in released.txt: {path}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("cell", "paths"),
    [
        (code("open('data/a b.csv')"), ["exercises/data/a b.csv"]),
        (code('print("it\'s here:", open("./a.csv").read())'), ["exercises/a.csv"]),
        (markdown("![A hand](../notebooks/my%20hand.png)"), ["notebooks/my hand.png"]),
        (markdown('<img src="a.png">, [b](<b c.md> "B")'), ["exercises/a.png", "exercises/b c.md"]),
        (code("%run tool.py"), ["exercises/tool.py"]),
        (
            code("%time 1\nfrom kit import (\n  a,\n)"),
            ["exercises/kit/__init__.py", "exercises/kit/a.py"],
        ),
    ],
)
def test_a_path_or_an_import_asks_for_a_file(author, cell, paths):
    files = dict.fromkeys([*paths, "exercises/kit/other.py", "exercises/data/other.csv"], "")
    write_all(author.write(cell).course.root, files)
    assert author.released().keys() & files == set(paths)


@pytest.mark.parametrize("entry", ["exercises/data/", "exercises\\data", "./exercises/data/a.csv"])
def test_released_txt_can_list_a_file_or_a_folder(author, entry):
    write_all(author.course.exercises, {"data/a.csv": "1", "database.csv": "2"})
    files = week(author, f"1\r\n{entry}  # for the lab\r\n")
    assert "exercises/data/a.csv" in files and "exercises/database.csv" not in files
    assert "exercises/data/a.csv" in author.released(chapters="2")
    assert "exercises/data/a.csv" not in week(author, "1")
    assert not (author.folder / "week/exercises/data").exists()


@pytest.mark.parametrize(
    "entry", ["data/", "exercises/hidden/", "exercises/../../", "exercises/02_more.ipynb"]
)
def test_an_entry_that_cannot_go_out_is_refused(author, capsys, entry):
    write_all(author.course.root, {"released.txt": f"1, {entry}"})
    assert f"released.txt lists {entry}" in author.refusal(capsys, chapters=None)


def test_a_misspelt_name_in_the_list_is_refused(author, capsys):
    write_all(author.course.root, {"released.txt": "1, quizz"})
    assert "released.txt names quizz" in author.refusal(capsys, chapters=None)


def test_a_linked_notebook_goes_out_each_week_with_its_corrections(author, capsys):
    author.write(markdown("[Notes](notes.ipynb)"))
    for text in ("First", "Second"):
        write_all(author.course.exercises, {"notes.ipynb": as_bytes([markdown(text)], None)})
        assert text.encode() in week(author, "quiz")["exercises/notes.ipynb"]
    assert "Withdrawn" not in capsys.readouterr().out


def test_a_quiz_that_is_taken_off_the_list_is_withdrawn_and_chapters_stay(author, capsys):
    assert QUIZ in week(author, "1, quiz")
    author.write(heading="## 1. Rewritten (4 points)", tests="# BEGN TESTS")
    files = week(author, "2")
    assert not {QUIZ, QUIZ_CHECKS} & files.keys() and "exercises/01_tiny.ipynb" in files
    assert b"quiz" not in files["README.md"] + files["released.txt"]
    assert b"half" not in files["exercises/checks/starters.json"]
    assert "Withdrawn, as released.txt does not name them: quiz." in capsys.readouterr().out
    assert week(author, "2") == files
    author.write(heading="## 1. Rewritten (4 points)")
    assert b"Rewritten" in week(author, "2, quiz")[QUIZ]


def test_chapters_withdraws_nothing_and_sends_no_rewritten_quiz(author):
    author.write(code("# BEGIN STARTER\ndef half(n):\n    return n"), code("open('a.csv')"))
    write_all(author.course.exercises, {"a.csv": "1"})
    before = week(author, "1, quiz")
    write_all(author.write(heading="## 1. Rewritten (4 points)").course.root, {"released.txt": "1"})
    after = author.released(chapters="2")
    assert all(after[path] == before[path] for path in (QUIZ, QUIZ_CHECKS, "exercises/a.csv"))
    assert json.loads(after["exercises/checks/starters.json"])["half"].endswith("return n")
    assert QUIZ not in week(author, "1")


def test_what_was_changed_in_the_release_is_named_guarded_and_never_lost(author, capsys):
    out, blank = author.folder / "week", week(author, "1, quiz")[QUIZ]
    write_all(out, {"notes/mine.txt": "x"})
    week(author, "1, quiz")
    assert "added or changed there: notes/mine.txt" in capsys.readouterr().out
    write_all(out, {QUIZ: answered(blank, "def half(n):\n    return n // 2")})
    for listed, said in [("1, quiz", "is from a solution"), ("1", "may have been changed")]:
        before = contents(out)
        write_all(author.course.root, {"released.txt": listed})
        assert author.run("release", out, chapters=None) == 2
        assert said in capsys.readouterr().err and contents(out) == before


def test_the_instructors_own_copy_cannot_go_out_unnoticed(author, capsys):
    out, posted = author.folder / "week", author.folder / "week.zip"
    files = week(author, "1", "--zip", posted)
    write_all(out, {"my-course/exercises/01_tiny.ipynb": notebook()})
    assert author.run("release", out, chapters=None) == 2
    assert "my-course was made by start.py" in capsys.readouterr().err
    with zipfile.ZipFile(posted) as archive:
        assert {n.removeprefix("week/"): archive.read(n) for n in archive.namelist()} == files


def test_a_zip_never_replaces_another_file(author, capsys):
    mine = author.file("mine.zip", "my own")
    for path in (mine, author.folder / "refused/in.zip", author.folder / "week.txt"):
        assert "--zip needs a new .zip" in author.refusal(capsys, "--zip", path)
    assert Path(mine).read_text() == "my own"


def start_py_of_1_2():
    with tarfile.open(Path(__file__).parents[1] / "released/1.2.0.tar.xz") as archive:
        return archive.extractfile("./weekly/for-students/start.py").read()


@pytest.mark.parametrize("has_old_start_py", [True, False])
@pytest.mark.parametrize("is_deleted_by_hand", [True, False])
def test_a_student_keeps_their_work_and_later_weeks_after_a_withdrawal(
    author, has_old_start_py, is_deleted_by_hand
):
    student = write_all(author.folder / "student", week(author, "1, quiz"))
    mine, posted = student / "my-course", author.folder / "week.zip"
    init(mine, Course(student))
    work = answered((mine / QUIZ).read_bytes(), RIGHT)
    write_all(mine, {QUIZ: work})
    write_all(student, {"start.py": start_py_of_1_2()} if has_old_start_py else {})
    for path in (QUIZ, QUIZ_CHECKS) if is_deleted_by_hand else ():
        (author.folder / "week" / path).unlink()
    for listed in ("1", "1-2"):
        week(author, listed, "--zip", posted)
        assert start_py(student, "update", str(posted)) == 0
        init(mine, Course(student))
    assert (mine / "exercises/02_more.ipynb").is_file() and (mine / QUIZ).read_bytes() == work
    assert (student / QUIZ).exists() == has_old_start_py
    assert main(["check", str(mine / QUIZ)]) == 0


def test_a_withdrawn_quiz_that_was_not_begun_leaves_the_students_copy(author):
    mine = author.folder / "mine"
    for listed in ("1, quiz", "1"):
        week(author, listed)
        init(mine, Course(author.folder / "week"))
        assert (mine / QUIZ).exists() == (mine / QUIZ_CHECKS).exists() == ("quiz" in listed)


def test_the_checks_of_a_withdrawn_quiz_give_way_to_a_new_one_with_its_ids(author):
    mine = author.folder / "mine"
    blank = week(author, "1, quiz")[QUIZ]
    init(mine, Course(author.folder / "week"))
    write_all(mine, {QUIZ: answered(blank, RIGHT)})
    week(author.write_cells(HEADING, ANSWER, TESTS, name="retake"), "1, retake")
    init(mine, Course(author.folder / "week"))
    assert (mine / QUIZ).exists() and not (mine / QUIZ_CHECKS).exists()


def test_an_older_zip_is_refused_with_the_standard_library_alone(author):
    first, second = author.folder / "first.zip", author.folder / "second.zip"
    student = write_all(author.folder / "student", week(author, "1, quiz", "--zip", first))
    week(author.write(heading="## 1. Corrected (4 points)"), "1, quiz", "--zip", second)
    script = "import start, sys; start.open_course = lambda _: 0; start.main(sys.argv[1:])"

    def update(posted):
        command = [sys.executable, "-S", "-E", "-c", script, "update", posted]
        return subprocess.run(command, cwd=student, capture_output=True, text=True).stderr

    assert update(second) == update(second) == ""
    assert "older than the one that you have" in update(first)
    assert b"Corrected" in (student / QUIZ).read_bytes()


def test_a_new_release_folder_takes_nothing_from_a_student(author):
    student = write_all(author.folder / "student", week(author, "1, quiz"))
    shutil.rmtree(author.folder / "week")
    week(author, "2")
    assert start_py(student, "update", str(author.folder / "week")) == 0
    assert Course(student).names() == ["00_start_here", "01_tiny", "02_more", "quiz"]


def run_and_saved(data):
    content = json.loads(data)
    content["metadata"] |= {"kernelspec": {"name": "python3"}, "language_info": {"name": "python"}}
    for number, cell in enumerate(content["cells"]):
        cell |= {"id": str(number), "source": "".join(cell["source"]).splitlines(True)}
        cell |= {"outputs": [{"text": "1"}], "execution_count": 1} if "outputs" in cell else {}
    return json.dumps(content | {"cells": [*content["cells"], code("")], "nbformat_minor": 5})


def test_a_notebook_that_was_only_run_takes_corrections_and_an_edited_one_is_offered_them(author):
    mine, root, path = author.folder / "mine", author.course.root, "notebooks/02_more.ipynb"

    def publish(text):
        write_all(root, {path: as_bytes([markdown(text), code("1")], None)})
        return init(mine, author.course)

    publish("First")
    for text in ("Second", "Third (not in this copy)"):
        write_all(mine, {path: run_and_saved(contents(mine)[path])})
        assert publish(text) == [f"Updated {path}"]
    write_all(
        mine, {path: (edited := contents(mine)[path].replace(b'"tags": []', b'"tags": ["x"]'))}
    )
    assert publish("[Third](03_next.ipynb)") == []
    publish("Fourth")
    write_all(mine, {f"new-versions/{path}": "work in the copy"})
    assert "new-versions/notebooks/02_more (2).ipynb" in publish("Fifth")[0]
    assert (contents(mine)[path], contents(mine)[f"new-versions/{path}"]) == (
        edited,
        b"work in the copy",
    )
    assert b"Fifth" not in b"".join(Course(mine).student_files().values())


def test_a_site_follows_the_list_too(author, sites):
    site = sites[0] / "withdrawing"

    def built(listed, chapters=None):
        write_all(author.course.root, {"released.txt": listed})
        assert author.run("web", site, chapters=chapters) == 0
        (wheel,) = site.glob("static/pyodide/cardlib-*.whl")
        with zipfile.ZipFile(wheel) as archive:
            return " ".join([*contents(site), *archive.namelist()])

    assert "_new_quiz" not in built("1, quiz")
    kept = built("1", chapters="2")
    assert f"files/{QUIZ}" in kept and QUIZ_CHECKS in kept
    withdrawn = built("2")
    assert "exercises/quiz" not in withdrawn and QUIZ_CHECKS not in withdrawn
    assert "files/exercises/01_tiny.ipynb" in withdrawn
