"""An elective is handed out with the course, counts only when named, and gives way to others."""

import json
import shutil

import pytest
from course_helpers import SECOND_CHECKS, as_bytes, code, notebook, tiny_course, write_all

from cardlib.course import check
from cardlib.course.cli import main


def work(name, id, value="4", **marks):
    content = json.loads(
        as_bytes([code(f"{id} = {value}", "answer"), code(f'check("{id}")')], name)
    )
    content["metadata"]["cardlib"] |= marks
    return json.dumps(content)


def add(root, name, id, points=3, **marks):
    checks = SECOND_CHECKS.replace("suits", id).replace("points=3", f"points={points}")
    files = {
        f"exercises/{name}.ipynb": work(name, id, "...", **marks),
        f"exercises/checks/test_{name}.py": checks,
        f"exercises/solutions/{name}.py": f"# %% {id} right\n{id} = 4\n",
    }
    write_all(root, files)


@pytest.fixture
def root(tmp_path, monkeypatch):
    """Two chapters worth 10 points, and an elective worth 3."""
    root = tiny_course(tmp_path / "course").root
    add(root, "14_extra", "extra", elective=True)
    monkeypatch.chdir(root)
    return root


def total_and_possible(root, files, *flags):
    handed_in = write_all(root.parent / "class" / "ann", files).parent
    shutil.rmtree(out := root.parent / "graded", ignore_errors=True)
    assert main(["grade", str(handed_in), "--out", str(out), *flags]) == 0
    return (out / "grades.csv").read_text(encoding="utf-8").splitlines()[1].split(",")[1:3]


def released(root, *flags):
    shutil.rmtree(out := root.parent / "out", ignore_errors=True)
    assert main(["release", str(out), *flags]) == 0
    return sorted(path.stem for path in out.glob("exercises/*.ipynb"))


def test_grade_counts_it_only_when_named_and_says_when_it_was_not(root, capsys, printed_notes):
    files = {"one.ipynb": notebook(), "extra.ipynb": work("14_extra", "extra")}
    assert total_and_possible(root, files) == ["7", "10"]
    assert "Handed in, but not graded: 14_extra." in capsys.readouterr().out
    assert total_and_possible(root, files, "--chapters", "1-14") == ["10", "13"]
    assert "not-named" not in printed_notes()


def test_it_is_released_by_default_but_not_sampled(root):
    assert released(root) == ["01_tiny", "02_more", "14_extra"]
    assert released(root, "--chapters", "1") == ["01_tiny"]
    assert main(["sample", str(root.parent / "class"), "--students", "1"]) == 0
    assert sorted(p.stem for p in root.parent.glob("class/*/*")) == ["01_tiny", "02_more"]


def test_check_counts_it_once_it_is_begun(root, capsys):
    main(["check"])
    assert "14_extra" not in capsys.readouterr().out
    write_all(root, {"exercises/14_extra.ipynb": work("14_extra", "extra", elective=True)})
    main(["check"])
    assert "1 of  5 passed" in capsys.readouterr().out


@pytest.mark.parametrize(("flags", "possible"), [([], "30"), (["--chapters", "14"], "20")])
def test_an_instructors_own_notebook_keeps_its_number(root, flags, possible):
    add(root, "14_project", "project", points=20)
    files = {"mine.ipynb": work("14_project", "project")}
    assert total_and_possible(root, files, *flags) == ["20", possible]
    assert released(root, "--chapters", "14_extra") == ["14_extra"]


@pytest.mark.parametrize("marks", [{}, {"optional": True}])
def test_an_instructors_own_exercise_keeps_its_id(root, marks, capsys):
    add(root, "week_5", "extra", points=20, **marks)
    assert "14_extra" not in released(root)
    files = {"mine.ipynb": work("week_5", "extra")}
    assert total_and_possible(root, files, "--chapters", "week_5") == ["20", "20"]
    capsys.readouterr()
    exec("extra = 4\ncheck('extra')", {"check": check})
    assert "20" in capsys.readouterr().out


def test_ours_are_electives_and_init_leaves_out_one_whose_name_is_taken(tmp_path):
    write_all(tmp_path, {"exercises/15_luck_adds_up.ipynb": "mine"})
    assert main(["init", str(tmp_path)]) == 0
    assert (tmp_path / "exercises/15_luck_adds_up.ipynb").read_text() == "mine"
    assert (tmp_path / "notebooks/17_chains.ipynb").is_file()
    assert not (tmp_path / "exercises/checks/test_15_luck_adds_up.py").exists()
