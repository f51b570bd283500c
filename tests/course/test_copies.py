"""`cardlib init` and `cardlib release`."""

import json

import pytest
from course_helpers import CHECKS, as_bytes, cells, markdown, tiny_course, write_all

from cardlib import __version__
from cardlib.course.cli import main
from cardlib_tools.courses.catalog import assigned
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.rewriting.starters import starters_file
from cardlib_tools.student.init import init


@pytest.fixture
def course(tmp_path):
    return tiny_course(tmp_path / "course")


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_init_copies_all_but_the_solutions_and_is_quiet_next_time(course, tmp_path):
    assert "Copied the course" in init(tmp_path / "mine", course)[0]
    wanted = {name for name in contents(course.root) if "solutions" not in name}
    assert set(contents(tmp_path / "mine")) == wanted | {".cardlib.json"}
    write_all(tmp_path / "mine", {"exercises/01_tiny.ipynb": "my work"})
    assert init(tmp_path / "mine", course) == []


def test_an_upgrade_brings_corrected_checks_and_leaves_work_alone(course, tmp_path):
    mine = tmp_path / "mine"
    init(mine, course)
    write_all(mine, {"exercises/01_tiny.ipynb": "my work"})
    (course.checks / "test_02_more.py").unlink()
    new = ["exercises/01_tiny.ipynb", "exercises/checks/test_01_tiny.py", "notebooks/03.ipynb"]
    write_all(course.root, dict.fromkeys(new, "new"))
    *said, reminder = init(mine, course)
    assert said == [
        "Added notebooks/03.ipynb",
        "Updated exercises/checks/test_01_tiny.py",
        "Removed exercises/checks/test_02_more.py, which is no longer in the course",
        "Left exercises/01_tiny.ipynb as it is, because you have changed it. "
        "The new one is new-versions/exercises/01_tiny.ipynb",
    ]
    assert [contents(mine)[name] for name in new] == [b"my work", b"new", b"new"]
    assert "exercises/checks/test_02_more.py" not in contents(mine)
    assert contents(mine)["new-versions/exercises/01_tiny.ipynb"] == b"new"
    assert init(mine, course) == [reminder]


def test_without_its_record_init_overwrites_nothing(course, tmp_path):
    mine = write_all(tmp_path / "mine", {"exercises/01_tiny.ipynb": "work", ".cardlib.json": "{"})
    assert any(line.startswith("Left exercises/01_tiny") for line in init(mine, course))
    assert contents(mine)["exercises/01_tiny.ipynb"] == b"work"


def release(course, out, *flags):
    return main(["release", str(out), "--course", str(course.root), *flags])


def test_a_release_stands_on_its_own(course, tmp_path):
    assert release(course, tmp_path / "out") == 0
    files = contents(tmp_path / "out")
    assert {"start.py", "environment.yml", "pyproject.toml", "cardlib/deck.py"} <= set(files)
    assert not any("solutions/" in name or "__pycache__" in name for name in files)
    assert "(exercises/02_more.ipynb)" in files["README.md"].decode()
    assert (
        json.loads(files["exercises/02_more.ipynb"])["metadata"]["cardlib"]["version"]
        == __version__
    )


def test_a_part_has_no_dead_links(course, tmp_path):
    assert release(course, tmp_path / "out", "--chapters", "1") == 0
    files = contents(tmp_path / "out")
    assert not any("02_more" in name for name in files)
    assert "notebooks/00_start_here.ipynb" in files
    assert (
        b"See more (not in this copy), [words](glossary.md) and [ex]("
        in files["notebooks/01_tiny.ipynb"]
    )
    assert files["notebooks/glossary.md"] == b"bull (not in this copy)"


def test_solutions_are_filled_in_on_request(course, tmp_path):
    assert release(course, tmp_path / "out", "--solutions") == 0
    assert main(["check", "--course", str(tmp_path / "out")]) == 0
    assert not (tmp_path / "out" / "exercises" / "solutions").exists()


def test_a_release_never_writes_over_work(course, tmp_path, capsys):
    out = write_all(tmp_path / "out", {"notes.txt": "mine"})
    assert release(course, out) == 2
    assert "already holds files" in capsys.readouterr().err
    assert contents(out) == {"notes.txt": b"mine"}


@pytest.mark.parametrize("chapters", ["9", "2-1", "one", "", "1,,2"])
def test_bad_chapters_are_refused(course, tmp_path, capsys, chapters):
    assert release(course, tmp_path / "out", "--chapters", chapters) == 2
    assert "There is no chapter" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_init_does_not_put_a_second_course_inside_exercises(course, tmp_path, monkeypatch, capsys):
    init(tmp_path / "mine", course)
    before = contents(tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine" / "exercises")
    assert main(["init", "."]) == 2
    assert f'cardlib init "{(tmp_path / "mine").resolve()}"' in capsys.readouterr().err
    assert contents(tmp_path / "mine") == before


def test_a_release_hands_out_only_what_is_named(course, tmp_path, capsys):
    named = ["exercises/hands.csv", "exercises/checks/helpers.py", "exercises/data/a b.txt"]
    others = ["exercises/marking_scheme.md", "exercises/checks/test_quiz_hidden.py"]
    files = dict.fromkeys([*named, *others, "exercises/hidden/test_01_tiny.py"], "")
    files |= dict.fromkeys(["notebooks/checks/01_tiny.py", "notebooks/checks/02_more.py"], "")
    files["exercises/checks/test_01_tiny.py"] = CHECKS + "import os, helpers"
    files["exercises/checks/helpers.py"] = "open('../hands.csv'), Path('data/a b.txt')"
    write_all(course.root, files)
    assert release(course, tmp_path / "out", "--chapters", "1") == 0
    given, said = contents(tmp_path / "out"), capsys.readouterr().out
    assert files.keys() & given == {
        *named,
        "notebooks/checks/01_tiny.py",
        "exercises/checks/test_01_tiny.py",
    }
    assert "exercises/checks/starters.json" in given
    assert all(name in said for name in [*named, *others]) and "02_more" not in said
    assert not any("hidden/" in name for name in course.student_files())


def test_a_notebook_without_checks_is_released_only_by_name(course, tmp_path, capsys):
    worked = "exercises/01_tiny_solved.ipynb"
    write_all(course.root, {worked: as_bytes(cells())})
    for out, flags in [("all", []), ("one", ["--chapters", "1"])]:
        assert release(course, tmp_path / out, *flags) == 0
        assert worked not in contents(tmp_path / out)
        assert f"released.txt: {worked}" in capsys.readouterr().out
    assert release(course, tmp_path / "named", "--chapters", "01_tiny_solved") == 0
    assert worked in contents(tmp_path / "named")


def test_init_says_when_a_question_and_its_check_have_drifted_apart(course, tmp_path):
    mine, edited = tmp_path / "mine", cells()
    init(mine, course)
    edited.insert(5, markdown("## 3. Last\n\n*Core, 4 points*\n\nWrite `last`."))
    write_all(mine, {"exercises/01_tiny.ipynb": as_bytes(edited)})
    (mine / "notebooks/02_more.ipynb").unlink()
    new = CHECKS.replace("points=4", "points=5").replace('"three"', '"four"').replace('"t"', '"f"')
    write_all(course.checks, {"test_01_tiny.py": new})
    said = "\n".join(init(mine, course))
    assert "gives last 4 points, but its check gives 5" in said
    assert "no question for four" in said
    assert "three has no check any more" in said
    assert "Added notebooks/02_more.ipynb again" in said


def test_a_folder_made_by_init_borrows_solutions_and_gives_no_work_away(tmp_path, capsys):
    mine, name = Course(tmp_path / "mine"), "04_the_off_by_one"
    init(mine.root, Course.installed())
    flags, work = ["--course", str(mine.root), "--chapters", "4"], assigned(mine, "4")
    assert main(["sample", str(tmp_path / "class"), *flags]) == 0
    assert main(["release", str(tmp_path / "solved"), "--solutions", *flags]) == 0
    assert main(["verify", *flags]) == 0
    path, starters = f"exercises/{name}.ipynb", starters_file(mine, work)
    blank = read_notebook(contents(mine.root)[path]).cells
    write_all(mine.root, {path: contents(tmp_path / "solved")[path]})
    assert starters_file(mine, work) == starters
    assert main(["release", str(tmp_path / "out"), *flags]) == 0
    assert f"{path} has been edited" in capsys.readouterr().out
    given = read_notebook(contents(tmp_path / "out")[path]).cells
    assert [cell for cell in given if cell.is_code] == [cell for cell in blank if cell.is_code]
