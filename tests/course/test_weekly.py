"""What goes out has been checked, and goes out week by week."""

import shutil

import pytest
from assessed import PROMPT, Assessed, quiz
from course_helpers import BLANK, as_bytes, cells, markdown, notebook, tiny_course, write_all
from test_copies import contents, release
from test_term import start_py

from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook


@pytest.fixture
def course(tmp_path):
    return tiny_course(tmp_path / "course")


def sources(data):
    return [cell.source for cell in read_notebook(data).cells]


def test_the_authors_own_answers_and_id_are_cleared(tmp_path, capsys):
    room, out = Assessed(tmp_path), tmp_path / "out"
    path = room.course.exercises / "test.ipynb"
    assert main(room.command("verify")) == 0
    path.write_bytes(sat := quiz("teacher", why="My own words."))
    assert main(room.command("release", out)) == 0
    assert "these were cleared: half, next_up, why, student_id" in capsys.readouterr().out
    given = "\n".join(sources(contents(out)["exercises/test.ipynb"]))
    assert PROMPT in given and "next_up = ..." in given
    assert not any(words in given for words in ["teacher", "n // 2", "own words", "mine + 1"])
    assert path.read_bytes() == sat


@pytest.mark.parametrize("id", ["teacher", ""])
def test_answers_with_no_known_blank_are_refused(tmp_path, capsys, id):
    room = Assessed(tmp_path)
    write_all(room.course.exercises, {"test.ipynb": quiz(id)})
    assert main(room.command("release", tmp_path / "out")) == 2
    assert "may be your own, and no blank version is known" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_deleted_question_is_refused(course, tmp_path, capsys):
    write_all(course.exercises, {"01_tiny.ipynb": as_bytes(cells(**BLANK)[:5])})
    assert release(course, tmp_path / "out") == 2
    said = capsys.readouterr().err
    assert "no question for last" in said and "remove its tests from test_01_tiny.py" in said


def test_points_that_disagree_are_named(course, tmp_path, capsys):
    edited = cells(**BLANK)
    edited.insert(5, markdown("## 3. The last one (6 points)"))
    write_all(course.exercises, {"01_tiny.ipynb": as_bytes(edited)})
    assert release(course, tmp_path / "out") == 2
    assert main(["verify", "--course", str(course.root), "--chapters", "1"]) == 1
    assert all("gives last 6 points, but its check gives 4" in s for s in capsys.readouterr())


def test_a_missing_term_or_solutions_file_is_named(tmp_path, capsys):
    room = Assessed(tmp_path)
    assert main(room.command("release", tmp_path / "out")) == 0
    assert "exercises/checks/term.txt" in capsys.readouterr().out
    (room.course.hidden / "test.py").unlink()
    assert main(room.command("verify")) == 2
    assert str(room.course.hidden / "test.py") in capsys.readouterr().err


def test_a_plain_release_is_silent_about_the_quizzes_helper(tmp_path, capsys):
    assert release(Course.installed(), tmp_path / "out") == 0
    assert "quiz_forms" not in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_line_says_what_is_out(course, tmp_path, encoding):
    write_all(course.root, {"released.txt": "1  # week one\r\n".encode(encoding)})
    assert release(course, tmp_path / "out") == 0
    assert Course(tmp_path / "out").names() == ["00_start_here", "01_tiny"]


def test_the_next_week_is_added_and_what_was_changed_there_is_left(course, tmp_path, capsys):
    out = tmp_path / "out"
    assert release(course, out, "--chapters", "1") == 0
    write_all(out, {"exercises/01_tiny.ipynb": "edited there", "notes.txt": "mine"})
    write_all(course.exercises, {"01_tiny.ipynb": as_bytes([markdown("New."), *cells(**BLANK)])})
    assert release(course, out, "--chapters", "2") == 0
    files, said = contents(out), capsys.readouterr().out
    assert Course(out).names() == ["00_start_here", "01_tiny", "02_more"]
    assert b"[more](02_more.ipynb)" in files["notebooks/01_tiny.ipynb"]
    assert (files["exercises/01_tiny.ipynb"], files["notes.txt"]) == (b"edited there", b"mine")
    assert "changed there: exercises/01_tiny.ipynb" in said
    assert release(course, out, "--chapters", "2") == 0
    assert contents(out) == files and "up to date already" in capsys.readouterr().out


def test_a_release_without_a_record_only_gains_files(course, tmp_path):
    out = tmp_path / "out"
    assert release(course, out, "--chapters", "1") == 0
    (out / ".cardlib.json").unlink()
    before = contents(write_all(out, {"cardlib/deck.py": "# as it was then"}))
    for _ in range(2):
        assert release(course, out, "--chapters", "1-2") == 0
        assert before.items() < contents(out).items()
    assert "exercises/02_more.ipynb" in contents(out)


def test_the_public_folder_alone_gives_the_same_release(tmp_path):
    """The Pages workflow runs in it."""
    room, public = Assessed(tmp_path), tmp_path / "public"
    assert main(room.command("release", public)) == 0
    assert ".github/workflows/pages.yml" in contents(public)
    assert release(Course(public), tmp_path / "again") == 0
    assert Course(tmp_path / "again").student_files() == Course(public).student_files()


def test_a_student_takes_in_a_new_week_and_loses_nothing(course, tmp_path):
    out, student = tmp_path / "out", tmp_path / "student"
    assert release(course, out, "--chapters", "1") == 0
    week_1 = shutil.make_archive(tmp_path / "week-1", "zip", tmp_path, "out")
    shutil.copytree(out, student)
    work = {"exercises/01_tiny.ipynb": notebook(), "my-course/exercises/01_tiny.ipynb": notebook()}
    write_all(student, work)
    assert release(course, out, "--chapters", "1-2") == 0
    week_2 = shutil.make_archive(tmp_path / "week-2", "zip", tmp_path, "out")
    for _ in range(2):
        assert start_py(student, "update", week_2) == 0
    now = {name: data for name, data in contents(student).items() if "__pycache__" not in name}
    assert now == contents(out) | work
    for wrong, said in [(week_1, "is older"), (str(out / "README.md"), "is not a zip")]:
        with pytest.raises(SystemExit, match=said):
            start_py(student, "update", wrong)
    assert now.items() <= contents(student).items()
