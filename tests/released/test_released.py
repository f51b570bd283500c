"""What each release wrote and accepted still works. freeze.py says what an archive holds."""

import csv
import inspect
import json
import pkgutil
import re
import shutil
import tarfile
from contextlib import chdir
from pathlib import Path

import nbformat
import pytest
from freeze_assessment import deal
from nbclient import NotebookClient

from cardlib.course.cli import main
from cardlib_tools.marking.desk import Desk

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
CHAPTERS = sorted(path.name for path in Path(__file__).parents[2].glob("notebooks/*.ipynb"))[:14]
since_1_1 = pytest.mark.parametrize("frozen", ARCHIVES[1:], indirect=True, ids=lambda p: p.name)


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def frozen(request, tmp_path, monkeypatch):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def marks(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.slow
def test_its_notebooks_get_the_same_marks(frozen):
    assert main(["grade", "class", "--out", "new"]) == 0
    assert marks("new/grades.csv") == marks("grades.csv")


@pytest.mark.slow
def test_its_own_check_files_give_the_same_marks(frozen):
    assert main(["grade", "class", "--out", "new", "--course", "my-course", "--chapters=1-13"]) == 0
    assert marks("new/grades.csv") == marks("grades.csv")


@pytest.mark.parametrize(
    "flags",
    [pytest.param([], marks=pytest.mark.slow), ["--student", "blank"]],
    ids=["all", "stored results"],
)
def test_its_graded_folder_keeps_its_overrides_and_settings(frozen, flags):
    before = marks("graded/grades.csv")
    if flags:
        for student in before.keys() - {"blank"}:
            shutil.rmtree(frozen / "class" / student)
    assert main(["grade", "class", "--out", "graded", *flags]) == 0
    assert marks("graded/grades.csv") == before
    assert "Well done" in (frozen / "graded/feedback/right.html").read_text(encoding="utf-8")


@since_1_1
def test_each_id_keeps_its_deals(frozen):
    with chdir(Path(__file__).parents[2]):
        for exercise, deals in json.loads((frozen / "deals.json").read_bytes()).items():
            assert {student: deal(exercise, student) for student in deals} == deals


@since_1_1
def test_its_quizzes_get_the_same_marks(frozen):
    quizzes = ",".join(sorted(path.stem for path in frozen.glob("class/right/quiz_*")))
    assert main(["grade", "class", "--out", "new", "--chapters", quizzes]) == 0
    assert marks("new/grades.csv") == marks("quiz-grades.csv")


@since_1_1
def test_its_marked_quiz_keeps_its_marks_late_work_and_deadline(frozen):
    course = ["--course", "quiz/course", "--chapters", "week_5"]
    before = marks("quiz/graded/grades.csv")
    for _ in range(2):
        assert main(["grade", "quiz/handed-in", "--out", "quiz/graded", *course]) == 0
        assert marks("quiz/graded/grades.csv") == before
    assert "And the order?" in Path("quiz/graded/feedback/ann.html").read_text(encoding="utf-8")
    assert main(["release", "quiz/week", *course]) == 0
    hidden = Path("quiz/course/exercises/hidden/test_week_5.py")
    hidden.write_text(hidden.read_text().replace('same.": 1', 'same.": 0.5'))
    assert main(["grade", "quiz/handed-in", "--out", "quiz/graded", *course]) == 0
    assert [row["why_same"] for row in marks("quiz/graded/grades.csv").values()][:3] == [*"156"]


@since_1_1
def test_its_marks_open_in_the_panel_before_any_regrade(frozen):
    view = Desk(Path("quiz/graded")).view()
    assert (view["done"], view["count"], view["conflicts"]) == (3, 4, 0)


@since_1_1
def test_a_download_from_its_site_earns_full_points(frozen):
    assert main(["grade", "browser", "--out", "new", "--chapters", "3"]) == 0
    (row,) = marks("new/grades.csv").values()
    assert row["total"] == row["possible"]


def test_a_students_folder_is_updated_and_keeps_their_work(frozen):
    edited = [*frozen.glob("my-course/notebooks/*.ipynb"), *frozen.glob("my-course/ex*/[0m][3y]*")]
    before = [path.read_bytes() for path in edited]
    assert main(["check", "my-course/exercises/03_shuffling.ipynb"]) == 0
    assert main(["init", "my-course"]) == 0
    assert [path.read_bytes() for path in edited] == before
    assert main(["check", "my-course/exercises/03_shuffling.ipynb"]) == 0


def test_the_exercise_from_its_manual_still_verifies(frozen):
    assert main(["verify", "--course", "my-course", "--chapters", "my_quiz"]) == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAPTERS)
def test_its_chapters_run(frozen, name):
    folder = frozen / "my-course" / "notebooks"
    chapter = nbformat.read(folder / name, as_version=4)
    NotebookClient(chapter, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in chapter.cells for output in cell.get("outputs", [])]
    assert len(outputs) > 3


def test_its_commands_keep_their_flags(frozen, capsys):
    for command, flags in json.loads(Path("flags.json").read_bytes()).items():
        with pytest.raises(SystemExit):
            main([command, "--help"])
        assert set(flags) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


def test_its_public_names_keep_their_parameters(frozen):
    for name, old in json.loads(Path("names.json").read_bytes()).items():
        value = pkgutil.resolve_name(name)
        if old is not None:
            assert accepts_old_calls(list(inspect.signature(value).parameters.values()), old), name


def accepts_old_calls(now, old):
    by_name = {parameter.name: parameter for parameter in now}
    for place, (name, kind, has_default) in enumerate(old):
        kept = by_name.pop(name, None)
        if kept is None or (has_default and kept.default is kept.empty):
            return False
        if kind != "KEYWORD_ONLY" and (kept.kind.name != kind or now.index(kept) != place):
            return False
    return all(p.default is not p.empty or "VAR_" in p.kind.name for p in by_name.values())
