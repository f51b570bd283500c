"""The wheel, installed outside the checkout."""

import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from course_helpers import write_all

from cardlib_tools.courses.course import Course
from cardlib_tools.rewriting.guesses import files_for_student

ROOT = Course.installed().root
SECRET = "DRAZIW-TNAVRES"[::-1]  # so that this file does not hold it


def test_init_release_and_grade_work_from_the_wheel(tmp_path):
    def run(*command, exit_code=0):
        environment = {**os.environ, "PYTHONUTF8": "1", "PYTHONPATH": ""}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == exit_code, done.stdout + done.stderr
        return done.stdout

    source = tmp_path / "source"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache"))
    private = ["test_private.py", "notes/more.md", "quiz_odds.md"]  # the last is ours, edited
    write_all(source / "exercises/hidden", dict.fromkeys(private, f"# {SECRET}"))
    # This builds the sdist first, and the wheel from that.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", source)
    (wheel,) = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", "direct", source)
    for number, archive in enumerate([*tmp_path.glob("dist/*"), *tmp_path.glob("direct/*")]):
        unpacked = tmp_path / f"unpacked {number}"
        shutil.unpack_archive(archive, unpacked, "zip" if archive.suffix == ".whl" else None)
        files = [path for path in unpacked.rglob("*") if path.is_file()]
        assert not [path for path in files if SECRET.encode() in path.read_bytes()]
        assert len([path for path in files if path.parent.name == "hidden"]) == 9
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    python, cardlib = (Path(paths["scripts"], name) for name in ("python", "cardlib"))
    python = python.with_suffix(".exe" if os.name == "nt" else "")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    # The dependencies are borrowed. Their own .pth files, and so the checkout, are not read.
    write_all(Path(paths["purelib"]), {"borrowed.pth": sysconfig.get_path("purelib")})
    assert str(home) in run(python, "-c", "import cardlib; print(cardlib.__file__)")

    assert (home / "share/jupyter/labextensions/cardlib/lib/entry.js").is_file()

    run(cardlib, "init", "mine")
    assert Course(tmp_path / "mine").student_files() == files_for_student(
        Course(ROOT).student_files()
    )
    assert not Course(tmp_path / "mine").solutions.exists()
    run(cardlib, "release", "class/solved", "--solutions", "--chapters", "4")
    released = {path.name for path in (tmp_path / "class/solved").rglob("*")}
    assert {"start.py", "environment.yml", "requirements.txt", "cardlib.json"} <= released
    assert (tmp_path / "class/solved/.jupyter/jupyter_lab_config.json").is_file()
    assert not {"solutions", "_shipped"} & released

    quiz = ["--course", "mine", "--chapters", "quiz_cards"]
    run(cardlib, "sample", "quizzed", "--students", "1", *quiz)
    run(cardlib, "grade", "quizzed", "--out", "marked", *quiz)
    assert ",10,13,needs marking" in (tmp_path / "marked/grades.csv").read_text(encoding="utf-8")

    peek = tmp_path / "mine/exercises/04_the_off_by_one.ipynb"
    look = "from cardlib_tools.courses.course import Course; "
    look += "missing_orders = 4320 * Course.installed().solutions.exists()"
    text = peek.read_text(encoding="utf-8").replace("missing_orders = ...", look)
    write_all(tmp_path, {"class/peeks.ipynb": text})
    said = run(cardlib, "grade", "class", "--out", "out", "--chapters", "4")
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        peeks, solved = csv.DictReader(file)
    assert solved["total"] == solved["possible"] != "0"
    assert peeks["total"] == ("0" if "bubblewrap sandbox" in said else "1")
