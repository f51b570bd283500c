"""The student's computer is not the grader's, and the grader's may have faults of its own."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from course_helpers import Classroom, as_bytes, cells, code, notebook, write_all, zipped

from cardlib_tools.limits import Limits
from cardlib_tools.runner import processes, supervisor
from cardlib_tools.runner.kernel import Kernel
from cardlib_tools.runner.sandbox import python_command


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_a_line_that_fails_only_here_does_not_take_the_rest_with_it(room):
    setup = "import os\nos.chdir('C:/Users/ann')\nimport nowhere, math\nnowhere.go()\nthree = 3"
    fine = [code(setup), *cells(three="t = math.floor(three)")]
    files = {
        "ann.ipynb": as_bytes(fine),
        "bo.ipynb": notebook(three="import nowhere\nt = nowhere.t"),
    }
    assert room.hand_in(files).grade() == {"ann": (7, "graded"), "bo": (5, "graded")}
    ann, bo = (row["warnings"] for row in room.rows("students.csv"))
    assert not ann
    assert "that the grader lacks. That may have cost the points of three" in bo


def test_any_other_error_still_ends_its_cell():
    kernel = Kernel()
    with pytest.raises(ZeroDivisionError):
        kernel.run("1 / 0\nafter = 1", 1)
    assert "after" not in kernel.namespace


def test_newer_syntax_and_a_saved_pass_are_pointed_out_but_earn_nothing(room):
    work = cells(three="t = 3 from the future")
    work[4]["outputs"] = [{"data": {"text/plain": ["✓ three: passed (2 of 2 points)"]}}]
    content = json.loads(as_bytes(work))
    content["metadata"]["language_info"] = {"version": "3.99.0"}
    room.hand_in({"ann.ipynb": json.dumps(content), "bo.ipynb": notebook(three="t = = 3")})
    assert room.grade() == {"ann": (5, "graded"), "bo": (5, "graded")}
    assert "the grader's older Python" in room.text("report.html")
    assert "Saved as passed, but not passing here: three" in room.text("report.html")
    assert room.rows("students.csv")[1]["warnings"] == ""


def test_outputs_and_timings_are_there_as_in_jupyter():
    kernel = Kernel()
    sources = ["1 + 2", "4;", "None", "t = %timeit -r 3 -o pass", "%timeit 1 / 0", "5"]
    for number, source in enumerate(sources, start=1):
        kernel.run(source, number, count=10 + number)
    kernel.run("seen = _, __, Out[11], _16, t.best >= 0\n_ = 'mine'\n6", 7)
    assert (kernel.namespace["seen"], kernel.namespace["_"]) == ((5, 3, 3, 5, True), "mine")
    kernel.run("def timed(n):\n    t = %timeit -n 2 -r 4 -o n + 1\n    return t\nt = timed(1)", 8)
    assert (kernel.namespace["t"].loops, kernel.namespace["t"].repeat) == (2, 4)
    kernel.run("%%timeit -o\nsum(range(9))", 9, count=19)
    assert kernel.namespace["Out"][19].average > 0


def test_waiting_is_seen_where_psutil_always_says_running(monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(processes, "busy_is_known", processes.busy_is_known.__wrapped__)
    run = supervisor.WorkerRun(supervisor.Supervisor(Limits()), {}, set())
    run._begin(0)
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as child:
        looks = [run._over_limit([psutil.Process(child.pid)]) for _ in range(7)]
        child.communicate(b"\n")
    assert looks[-1].mistake.id == "waits"


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_a_bubblewrap_that_fails_is_quoted_with_the_cure(room, monkeypatch, capsys):
    script = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1"
    Path(room.file("bin/bwrap", script)).chmod(0o755)
    monkeypatch.setenv("PATH", str(room.folder / "bin"))
    room.hand_in({"ann.ipynb": notebook()}).grade()
    said = capsys.readouterr().out
    assert "uid map: Permission denied" in said
    assert "AppArmor" in said


def test_a_full_disk_names_the_file(room, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    room.hand_in({"ann.ipynb": notebook()})
    monkeypatch.setattr(Path, "write_bytes", full)
    room.grade(exit_code=2)
    assert f"{room.out / 'overrides.csv'}: No space left" in capsys.readouterr().err


def test_an_ascii_locale_can_grade_jose(room, tmp_path):
    plain = write_all(tmp_path, {"in/ann.ipynb": notebook(), "roster.csv": "name\nJosé\nann"})
    os.rename(room.course.root, plain / "course")
    command = [
        "-m",
        "cardlib.course",
        "grade",
        "in",
        "--out",
        "out",
        "--roster",
        "roster.csv",
        "--course",
        "course",
    ]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, *command], cwd=plain, env=os.environ | ascii_only, check=True)
    assert "José,0,10,missing" in (plain / "out/grades.csv").read_text(encoding="utf-8")


def test_a_virtual_environment_in_a_zip_is_passed_over(room):
    files = {f"work/.venv/lib/{n}.py": "" for n in range(2100)} | {"work/a.ipynb": notebook()}
    assert room.hand_in({"ann.zip": zipped(files)}).grade() == {"ann": (7, "graded")}


def test_grading_ends_without_a_progress_bar(room):
    command = [sys.executable, "-m", "cardlib.course", *room.arguments()]
    room.hand_in({"ann.ipynb": notebook()})
    environment = os.environ | {"TQDM_DISABLE": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr, room.rows()[0]["total"]) == (0, b"", "7")


def test_a_package_that_only_a_pth_file_adds_can_still_be_imported(tmp_path):
    write_all(tmp_path, {"far/away.py": "t = 3", "site/far.pth": str(tmp_path / "far")})
    script = (
        f"import site; site.main = lambda: site.addsitedir({str(tmp_path / 'site')!r})\n"
        "from cardlib_tools import patching; patching.defer_site()\n"
        "import away; print(away.t, callable(exit))"
    )
    command = python_command(f"exec({script!r})")
    assert subprocess.check_output(command, text=True) == "3 True\n"
