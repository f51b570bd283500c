"""What each release wrote and accepted still works. freeze.py says what an archive holds."""

import csv
import inspect
import json
import pkgutil
import re
import shutil
import tarfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from cardlib.course.cli import main

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
CHAPTERS = sorted(path.name for path in Path(__file__).parents[2].glob("notebooks/*.ipynb"))[:14]


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def frozen(request, tmp_path, monkeypatch):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def marks(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_its_notebooks_get_the_same_marks(frozen):
    assert main(["grade", "class", "--out", "new"]) == 0
    assert marks("new/grades.csv") == marks("grades.csv")


def test_its_own_check_files_give_the_same_marks(frozen):
    assert main(["grade", "class", "--out", "new", "--course", "my-course", "--chapters=1-13"]) == 0
    assert marks("new/grades.csv") == marks("grades.csv")


@pytest.mark.parametrize("flags", [[], ["--student", "blank"]], ids=["all", "stored results"])
def test_its_graded_folder_keeps_its_overrides_and_settings(frozen, flags):
    before = marks("graded/grades.csv")
    if flags:
        for student in before.keys() - {"blank"}:
            shutil.rmtree(frozen / "class" / student)
    assert main(["grade", "class", "--out", "graded", *flags]) == 0
    assert marks("graded/grades.csv") == before
    assert "Well done" in (frozen / "graded/feedback/right.html").read_text(encoding="utf-8")


def test_a_students_folder_is_updated_and_keeps_their_work(frozen):
    edited = [*frozen.glob("my-course/notebooks/*.ipynb"), *frozen.glob("my-course/ex*/[0m][3y]*")]
    before = [path.read_bytes() for path in edited]
    assert main(["check", "my-course/exercises/03_shuffling.ipynb"]) == 0
    assert main(["init", "my-course"]) == 0
    assert [path.read_bytes() for path in edited] == before
    assert main(["check", "my-course/exercises/03_shuffling.ipynb"]) == 0


def test_the_exercise_from_its_manual_still_verifies(frozen):
    assert main(["verify", "--course", "my-course", "--chapters", "my_quiz"]) == 0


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
