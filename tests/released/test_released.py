"""What each release wrote and accepted still works. freeze.py says what an archive holds."""

import csv
import inspect
import io
import json
import os
import pkgutil
import re
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile
from contextlib import chdir, redirect_stdout
from fnmatch import fnmatch
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from cardlib.course.cli import main
from cardlib_tools.marking.desk import Desk

ROOT = Path(__file__).parents[2]


def contents(path):
    with tarfile.open(path) as archive:
        return [name.removeprefix("./") for name in archive.getnames()]


ARCHIVES = {path: contents(path) for path in sorted(Path(__file__).parent.glob("*.tar.xz"))}
CHAPTERS = [
    pytest.param(path, Path(name).name, id=f"{path.name}-{Path(name).stem}")
    for path, names in ARCHIVES.items()
    for name in names
    if fnmatch(name, "my-course/notebooks/*.ipynb")
]


def holding(name):
    """Run a test on each archive that holds this file or folder."""
    paths = [path for path, names in ARCHIVES.items() if name in names]
    assert paths, f"No archive holds {name}."
    return pytest.mark.parametrize("frozen", paths, indirect=True, ids=lambda path: path.name)


@pytest.fixture(params=list(ARCHIVES), ids=lambda path: path.name)
def frozen(request, tmp_path, monkeypatch):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def marks(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def text(path):
    return Path(path).read_text(encoding="utf-8")


def deal(exercise, student):
    """What this student is dealt, as text, in the course that the current folder is in."""
    with redirect_stdout(io.StringIO()):
        names = {"student_id": student}
        exec(f"from cardlib.course import deal_me\ndealt = deal_me({exercise!r})", names)
    dealt = names["dealt"]
    return inspect.getsource(dealt) if inspect.isfunction(dealt) else repr(dealt)


@pytest.mark.slow
@holding("class")
def test_its_notebooks_get_the_same_marks(frozen):
    assert main(["grade", "class", "--out", "new"]) == 0
    assert marks("new/grades.csv") == marks("grades.csv")


@pytest.mark.slow
@holding("class")
def test_its_own_check_files_give_the_same_marks(frozen):
    assert main(["grade", "class", "--out", "new", "--course", "my-course", "--chapters=1-13"]) == 0
    assert marks("new/grades.csv") == marks("grades.csv")


@pytest.mark.slow
@holding("electives")
@pytest.mark.parametrize("course", [[], ["--course", "my-course"]], ids=["our checks", "its own"])
def test_its_electives_get_the_same_marks(frozen, course):
    assert main(["grade", "electives/class", "--out", "new", "--chapters=14-17", *course]) == 0
    assert marks("new/grades.csv") == marks("electives/grades.csv")


@holding("graded")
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
    assert "Well done" in text("graded/feedback/right.html")


@holding("deals.json")
def test_each_id_keeps_its_deals(frozen):
    with chdir(ROOT):
        for exercise, deals in json.loads((frozen / "deals.json").read_bytes()).items():
            assert {student: deal(exercise, student) for student in deals} == deals


@holding("quiz-grades.csv")
def test_its_quizzes_get_the_same_marks(frozen):
    quizzes = ",".join(sorted(path.stem for path in frozen.glob("class/right/quiz_*")))
    assert main(["grade", "class", "--out", "new", "--chapters", quizzes]) == 0
    assert marks("new/grades.csv") == marks("quiz-grades.csv")


@holding("quiz")
def test_its_marked_quiz_keeps_its_marks_late_work_and_deadline(frozen):
    course = ["--course", "quiz/course", "--chapters", "week_5"]
    before = marks("quiz/graded/grades.csv")
    for _ in range(2):
        assert main(["grade", "quiz/handed-in", "--out", "quiz/graded", *course]) == 0
        assert marks("quiz/graded/grades.csv") == before
    assert "And the order?" in text("quiz/graded/feedback/ann.html")
    assert main(["release", "quiz/week", *course]) == 0
    hidden = Path("quiz/course/exercises/hidden/test_week_5.py")
    hidden.write_text(hidden.read_text().replace('same.": 1', 'same.": 0.5'))
    assert main(["grade", "quiz/handed-in", "--out", "quiz/graded", *course]) == 0
    assert [row["why_same"] for row in marks("quiz/graded/grades.csv").values()][:3] == [*"156"]


@holding("quiz")
def test_its_marks_open_in_the_panel_before_any_regrade(frozen):
    view = Desk(Path("quiz/graded")).view()
    assert (view["done"], view["count"], view["conflicts"]) == (3, 4, 0)


@holding("browser")
def test_a_download_from_its_site_earns_full_points(frozen):
    assert main(["grade", "browser", "--out", "new", "--chapters", "3"]) == 0
    (row,) = marks("new/grades.csv").values()
    assert row["total"] == row["possible"]


def grade_source(name, out):
    course = ["--course", f"sources/{name}/course", "--chapters", name]
    return main(["grade", f"sources/{name}/handed-in", "--out", out, *course])


@holding("sources")
@pytest.mark.parametrize("name", ["quiz_1", "sloppy"])
def test_work_on_its_quiz_sources_gets_the_same_marks(frozen, name):
    assert grade_source(name, "new") == 0
    assert marks("new/grades.csv") == marks(f"sources/{name}/grades.csv")


@holding("sources")
def test_the_records_in_its_saved_outputs_are_read(frozen):
    """cy's outputs show another id's deal, and di's show a pass for an answer that now fails."""
    assert grade_source("quiz_1", "new") == 0
    for path in ("sources/quiz_1/students.csv", "new/students.csv"):
        assert [student for student, row in marks(path).items() if row["warnings"]] == ["cy", "di"]


@holding("two-assignments")
def test_its_graded_folder_keeps_both_assignments(frozen):
    out = "two-assignments/graded"
    current, earlier = marks(f"{out}/grades.csv"), marks(f"{out}/earlier-quiz_1/grades.csv")
    # The others' work must then come from the graded folder's own copies.
    for student in [*frozen.glob("electives/class/*"), *frozen.glob("sources/quiz_1/handed-in/*")]:
        if student.name not in ("right", "ann"):
            shutil.rmtree(student)

    assert main(["grade", "electives/class", "--out", out, "--chapters", "14"]) == 0
    assert marks(f"{out}/grades.csv") == current

    assert grade_source("quiz_1", out) == 0
    assert marks(f"{out}/grades.csv") == earlier
    assert (earlier["bo"]["hearts_in"], earlier["bo"]["why_unchanged"]) == ("0.5", "1")
    feedback = text(f"{out}/feedback/bo.html")
    assert "Close enough" in feedback and "And the order?" in feedback
    assert marks(f"{out}/earlier-14_given_that/grades.csv") == current


def start_py(folder, *arguments):
    """Run a student's start.py, up to the point where it would install and open JupyterLab."""
    start = runpy.run_path(str(folder / "start.py"))["main"]
    start.__globals__["open_course"] = lambda _: 0
    return start(list(arguments))


def own_cardlib(folder, *arguments):
    """Run a command with the packages in a student's folder, as their start.py does."""
    environment = os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{folder / 'tools'}"}
    command = [sys.executable, "-m", "cardlib.course", *arguments]
    return subprocess.call(command, cwd=folder, env=environment)


@holding("weekly")
def test_its_release_gains_a_week_and_its_start_py_takes_that_in(frozen):
    released, student = frozen / "weekly/for-students", frozen / "weekly/student"
    quiz = student / "my-course/exercises/quiz_1.ipynb"
    work = quiz.read_bytes()

    Path("weekly/course/released.txt").write_text("1-2, quiz_1\n")
    assert main(["release", str(released), "--course", "weekly/course"]) == 0
    with zipfile.ZipFile("week-2.zip", "w", strict_timestamps=False) as posted:  # frozen at 1970
        for path in released.rglob("*"):
            posted.write(path, path.relative_to(released))
    assert start_py(student, "update", "week-2.zip") == 0
    assert text(student / "start.py") == text(ROOT / "start.py")
    assert own_cardlib(student, "init", "my-course") == 0

    for folder in (released, student, student / "my-course"):
        assert "Two cards" in text(folder / "notebooks/02_two.ipynb")
        assert "(02_two.ipynb)" in text(folder / "notebooks/01_one.ipynb")
        assert not (folder / "exercises/hidden").exists()
    assert quiz.read_bytes() == work
    assert own_cardlib(student, "check", str(quiz)) == 0


@holding("my-course")
def test_a_students_folder_is_updated_and_keeps_their_work(frozen):
    exercises = frozen / "my-course/exercises"
    # The first of these that an archive holds is the one that was answered.
    answered, *_ = [*exercises.glob("03_*.ipynb"), *exercises.glob("14_*.ipynb")]
    edited = [*frozen.glob("my-course/notebooks/*.ipynb"), *exercises.glob("my_*"), answered]
    before = [path.read_bytes() for path in edited]
    assert main(["check", str(answered)]) == 0
    assert main(["init", "my-course"]) == 0
    assert [path.read_bytes() for path in edited] == before
    assert main(["check", str(answered)]) == 0


@holding("my-course/exercises/my_quiz.ipynb")
def test_the_exercise_from_its_manual_still_verifies(frozen):
    assert main(["verify", "--course", "my-course", "--chapters", "my_quiz"]) == 0


def code_of(folder, name):
    """A chapter's code cells with their tags, and the checks of its tasks."""
    cells, checks = nbformat.read(folder / name, 4).cells, folder / f"checks/{Path(name).stem}.py"
    code = [(cell.source, cell.metadata.get("tags")) for cell in cells if cell.cell_type == "code"]
    return code, checks.exists() and text(checks)


@pytest.mark.slow
@pytest.mark.parametrize(("frozen", "name"), CHAPTERS, indirect=["frozen"])
def test_its_chapters_run(frozen, name):
    folder, ours = frozen / "my-course" / "notebooks", ROOT / "notebooks"
    if (ours / name).exists() and code_of(folder, name) == code_of(ours, name):
        return  # test_chapters_replay.py runs this very code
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
