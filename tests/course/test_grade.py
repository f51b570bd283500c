"""`cardlib grade`, from the download to the results."""

import os
import signal
import socket
import subprocess
import sys
import time
import zipfile

import nbformat
import psutil
import pytest
from course_helpers import (
    BLANK,
    Classroom,
    as_bytes,
    cells,
    notebook,
    second,
    tiny_course,
    write_all,
    zipped,
)

from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.grading import grader
from cardlib_tools.runner.sandbox import NoSandbox, Sandbox
from cardlib_tools.runner.supervisor import Supervisor

NB = "01_tiny.ipynb"
FULL, SQUARES = notebook(), notebook(double="def double(n):\n    return n * n")
SCRIPT = "<script>alert(1)</script>"


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture
def runs(monkeypatch):
    """The number of students' notebooks in each run of a worker."""
    counts, run = [], Supervisor.run

    def counted(self, jobs):
        counts.extend([1 for job in jobs if job.notebook.cells])
        return run(self, jobs)

    monkeypatch.setattr(Supervisor, "run", counted)
    return counts


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("mixed"))
    room.files = {
        "李雷/作业.ipynb": FULL,
        "李雷/notes.docx": "",
        "李雷/02_more.ipynb": second(),
        "=1+1.ipynb": notebook(double=f"def double(n):\n    raise ValueError('{SCRIPT}')"),
        "zipped.zip": zipped({f"a/exercises/{NB}": SQUARES, f"__MACOSX/a/._{NB}": "x"}),
        f"own checks/{NB}": SQUARES,
        "own checks/checks/test_01_tiny.py": "def test_double(): pass",
        f"two/{NB}": SQUARES,
        "two/01_tiny (1).ipynb": FULL,
        f"two/.ipynb_checkpoints/{NB}": FULL,
        "zero.ipynb": notebook(double="double = 1", three="t = 0", last="last = 1"),
        "blank.ipynb": notebook(**BLANK),
        "empty.ipynb": b"",
        "pdf/work.pdf": "%PDF",
        "escape.zip": zipped({f"../{NB}": FULL}),
        "old.ipynb": as_bytes(cells(), version="0.9"),
        "README.txt": "",
    }
    room.hand_in(room.files)
    (room.submissions / "nothing").mkdir()
    room.grades = room.grade("--roster", room.file("roster.csv", "name\n李雷\nAbsent\n"))
    return room


def test_every_kind_of_submission_has_its_own_status(mixed):
    assert mixed.grades == {
        "'=1+1": (6, "graded"),
        "Absent": (0, "missing"),
        "blank": (0, "untouched"),
        "empty": (0, "unreadable: empty file"),
        "escape": (0, "unreadable: a zip with a path that leaves its folder, '../01_tiny.ipynb'"),
        "nothing": (0, "missing"),
        "old": (7, "graded"),
        "own checks": (6, "graded"),
        "pdf": (0, "unreadable: no notebook among the files"),
        "two": (7, "graded"),
        "zero": (0, "graded"),
        "zipped": (6, "graded"),
        "李雷": (7, "graded"),
    }


def test_the_sheet_opens_in_excel(mixed):
    head = b"\xef\xbb\xbfstudent,total,possible,status,double,three,last\r\n'=1+1,6,7,graded,0,2,4"
    assert (mixed.out / "grades.csv").read_bytes().startswith(head)


def test_the_report_accounts_for_every_file(mixed):
    report = mixed.text("report.html")
    for words in [
        "李雷/notes.docx: not a notebook",
        "02_more is not assigned",
        "README.txt: not a notebook",
        "two/.ipynb_checkpoints: ignored",
        "zipped.zip/__MACOSX: ignored",
        "two/01_tiny (1).ipynb was graded, and not two/01_tiny.ipynb",
        "is from version 0.9",
        '<td class="n">2</td><td>double</td><td>It squares.',
        "lowest 0,\nmedian 6",
    ]:
        assert words in report
    assert report.index("<tr><td>double") < report.index("<tr><td>three")


def test_feedback_gives_the_reason_and_text_stays_text(mixed):
    assert len(list((mixed.out / "feedback").iterdir())) == len(mixed.grades)
    assert "Likely mistake: It squares." in mixed.text("feedback/zipped.html")
    assert SCRIPT in mixed.text("feedback/_1_1.html")
    assert b"<script" not in (mixed.out / "feedback/_1_1.html").read_bytes()


def test_submissions_are_never_changed(mixed):
    files = [path for path in mixed.submissions.rglob("*") if path.is_file()]
    found = {path.relative_to(mixed.submissions).as_posix(): path.read_bytes() for path in files}
    assert found == {n: d if isinstance(d, bytes) else d.encode() for n, d in mixed.files.items()}


def test_canvas_there_and_back(room):
    files = {
        f"lee_11_501_{NB}": FULL,
        "lee_11_502_01_tiny-1.ipynb": SQUARES,
        f"lee_LATE_12_503_{NB}": FULL,
        f"lee_LATE_12_504_{NB}": notebook(**BLANK),
    }
    room.submissions = room.folder / room.file("submissions.zip", zipped(files))
    sheet = "Student,ID,Cards (6)\nPoints Possible,,7\nLee,12,{}\nLee,11,{}\nWu,13,\n"
    grades = room.grade("--gradebook", room.file("export.csv", sheet.format("", "")))
    assert grades == {"lee (11)": (6, "graded"), "lee (12)": (7, "graded")}
    assert room.text("gradebook.csv") == sheet.format(7, 6)
    assert [row["late"] for row in room.rows("students.csv")] == ["", "late"]
    assert room.returned() == ["lee_11_502_01_tiny-1.ipynb", f"lee_LATE_12_503_{NB}"]
    with zipfile.ZipFile(room.out / "feedback.zip") as archive:
        returned = nbformat.reads(archive.read(room.returned()[0]).decode(), as_version=4)
    nbformat.validate(returned)
    assert returned.metadata.kernelspec.name == "python3"
    assert "It squares." in returned.cells[0].source


def test_the_other_systems_get_their_own_names_back_and_show_lateness(room):
    files = {
        f"Ann_7_assignsubmission_file/{NB}": FULL,
        f"Bo_8_assignsubmission_file_{NB}": FULL,
        f"hw_cy_attempt_2025-10-10-09-00-00_{NB}": FULL,
        f"hw_cy_attempt_2025-10-11-09-00-00_{NB}": SQUARES,
        f"1-5 - Di - Oct 10, 2025 1159 PM/{NB}": FULL,
        f"ed/ps1/{NB}": FULL,
        "ed/ps1/timestamp.txt": "2025-10-12 08:00:00.123456 UTC",
    }
    assert [total for total, _ in room.hand_in(files).grade("--due", "2025-10-10").values()] == [
        *(7, 7, 6, 7, 7)
    ]
    assert room.returned() == [
        "Ann_7_assignsubmission_file/feedback.html",
        "Bo_8_assignsubmission_file_feedback.html",
        "hw_cy_attempt_2025-10-11-09-00-00_feedback.html",
        "1-5 - Di - Oct 10, 2025 1159 PM/feedback.html",
        "ed/ps1/01_tiny.html",
        "ed/ps1/timestamp.txt",
    ]
    assert [row["student"] for row in room.rows("students.csv") if row["late"]] == ["cy", "ed"]


def test_overrides_and_points_survive_a_regrade_and_rerun_nothing(room, runs):
    room.hand_in({"ann.ipynb": SQUARES, "bo.ipynb": FULL}).grade()
    with (room.out / "overrides.csv").open("a", encoding="utf-8") as file:
        file.write("ann,double,0.5,<b>Close</b>\nbo,,3,Copied\n")
    write_all(room.out, {"settings.toml": "[points]\nlast = 10", "grades.csv": "typed by hand"})
    for _ in range(2):
        assert room.grade() == {"ann": (12.5, "graded"), "bo": (3, "graded")}
    assert room.rows()[0]["possible"] == "13"
    assert "&lt;b&gt;Close" in (room.out / "feedback/ann.html").read_text(encoding="utf-8")
    assert [path.read_bytes() for path in room.out.glob("grades-*")] == [b"typed by hand"]
    assert len(runs) == 2


def test_a_changed_check_regrades_and_one_student_can_go_alone(room, runs):
    room.hand_in({"ann.ipynb": FULL, "bo.ipynb": FULL}).grade()
    checks = room.course.checks / "test_01_tiny.py"
    checks.write_text(checks.read_text().replace("(answer, 3)", "(answer, 44)"))
    assert room.grade("--student", "bo") == {"ann": (7, "graded"), "bo": (5, "graded")}
    assert len(runs) == 3
    room.grade("--student", "bo", chapters="1-2", exit_code=2)
    assert room.grade() == {"ann": (5, "graded"), "bo": (5, "graded")}
    (room.submissions / "ann.ipynb").unlink()
    assert [*room.grade("--student", "bo")] == ["ann", "bo"]
    assert [*room.grade()] == ["ann", "bo"]
    assert [*room.grade("--drop", "ann")] == ["bo"]
    assert [path.name for path in (room.out / "feedback").iterdir()] == ["bo.html"]


def test_gaps_and_failures_of_the_grader_are_not_earned_zeros(room, monkeypatch):
    room.hand_in({f"ann/{NB}": FULL, f"bo/{NB}": FULL, "bo/x.ipynb": second()})
    write_all(
        room.course.checks, {"test_02_more.py": "import nowhere\nexercise('suits', points=3)"}
    )
    assert room.grade(chapters="1-2", exit_code=1) == {
        "ann": (7, "incomplete: 02_more missing"),
        "bo": (7, "grader error"),
    }
    assert "No module named 'nowhere'" in room.text("report.html")
    monkeypatch.setattr(grader, "plan", None)
    room.out = room.folder / "afresh"
    assert room.grade(exit_code=1)["ann"] == (0, "grader error")


def test_bad_requests_are_refused_before_anything_is_written(room, capsys):
    room.hand_in({"ann.ipynb": FULL})
    for flags, words in [
        (["--out", str(room.submissions / "out")], "inside the submissions"),
        (["--course", str(tiny_course(room.submissions / "bo").root)], "may be a student's"),
        (["--roster", "nowhere.csv"], "no file nowhere.csv"),
        (["--student", "anne"], "Did you mean 'ann'"),
        (["--gradebook", room.file("g.csv", "Student,ID,A (1)\nA,1,")], "not a Canvas download"),
        (["--out", os.path.dirname(room.file("x/grades.csv", "mine"))], "overwrite your"),
    ]:
        room.grade(*flags, exit_code=2)
        assert words in capsys.readouterr().err
    assert not room.out.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_is_not_followed(room):
    room.hand_in({"ann.ipynb": FULL})
    (room.submissions / "bo.ipynb").symlink_to(room.submissions / "ann.ipynb")
    assert room.grade()["bo"][1].startswith("unreadable: a link")


def test_the_sandbox_hides_the_network_and_the_instructors_files(room, capsys):
    try:
        Sandbox.find(room.course.checks, [])
    except NoSandbox:
        pytest.skip("bubblewrap does not work here")
    with socket.create_server(("127.0.0.1", 0)) as server:
        secrets = [room.course.solutions, room.submissions, room.out, Course.installed().solutions]
        reach = f"""
            import socket
            def double(n):
                socket.create_connection({server.getsockname()}, 1).close()
                return 2 * n
        """
        look = f"import os\nt = 3 * any(map(os.path.exists, {list(map(str, secrets))}))"
        scribble = f"def last(row):\n    open({str(room.course.checks / 'x')!r}, 'w')\n    return 3"
        room.hand_in({"ann.ipynb": notebook(double=reach, three=look, last=scribble)})
        assert room.grade() == {"ann": (0, "graded")}
        assert "bubblewrap sandbox" in capsys.readouterr().out
        assert room.grade("--no-sandbox") == {"ann": (7, "graded")}
        assert "runs with your rights" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("stop", "flags"), [("SIGINT", []), ("SIGKILL", []), ("SIGKILL", ["--no-sandbox"])]
)
def test_after_a_stop_nothing_lives_on_and_a_second_run_finishes(room, runs, stop, flags):
    slow = notebook(three="import threading\nthreading.Event().wait(8)\nt = 3")
    room.hand_in({"ann.ipynb": FULL, "bo.ipynb": slow})
    command = [sys.executable, "-m", "cardlib.course", *room.arguments("--jobs", "1", *flags)]
    # A shell's background job ignores Ctrl-C, and so would its children.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    grading = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    signal.signal(signal.SIGINT, before)
    while not list(room.out.glob(".results/verdicts/*.json")) or len(grading.children(True)) < 2:
        assert grading.poll() is None
        time.sleep(0.05)
    workers = grading.children(recursive=True)
    grading.send_signal(getattr(signal, stop))
    assert b"Traceback" not in grading.communicate(timeout=5)[1]
    deadline = time.monotonic() + 5
    while any(map(is_alive, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not (room.out / "grades.csv").exists()
    assert room.hand_in({"bo.ipynb": FULL}).grade(*flags) == dict.fromkeys(
        ["ann", "bo"], (7, "graded")
    )
    assert len(runs) == 1


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_sample_class_can_be_graded_at_once(room):
    flags = ["--course", str(room.course.root), "--chapters", "1"]
    assert main(["sample", str(room.submissions), *flags]) == 0
    grades = room.grade()
    assert grades["Sample student 1"] == (7, "graded")
    assert {status.split(":")[0] for _, status in grades.values()} == {
        *("graded", "untouched", "unreadable")
    }


def test_sections_that_were_read_as_students_are_pointed_out(room, capsys):
    room.hand_in(dict.fromkeys(["A/ann.ipynb", "A/bo.ipynb", "A/cy.ipynb", f"di/{NB}"], FULL))
    room.grade()
    said = capsys.readouterr().out
    assert "A was read as one student, but holds one notebook under the names ann, bo, cy" in said
    assert "di was read" not in said


def test_an_override_for_an_absent_student_never_lands_in_anothers_row(room):
    room.hand_in({f"Ann_2_assignsubmission_file/{NB}": FULL})
    sheet = "Identifier,Full name,Grade\nParticipant 2,Ann,\nParticipant 3,Bo,\nParticipant 4,Di,\n"
    room.grade(
        *("--roster", room.file("roster.csv", "name,id\nAnn,1\nCy,3\nDi,4\n")),
        *("--overrides", room.file("mine.csv", "student,exercise,points\nCy,,1\nDi,,2\n")),
        *("--gradebook", room.file("sheet.csv", sheet)),
    )
    assert [row["Grade"] for row in room.rows("gradebook.csv")] == ["7", "", "2"]


def test_a_student_excused_in_canvas_stays_excused(room):
    room.hand_in({f"ann_11_501_{NB}": FULL, f"bo_12_502_{NB}": FULL})
    room.grade("--gradebook", room.file("book.csv", "Student,ID,Quiz (5)\nAnn,11,EX\nBo,12,1\n"))
    assert [row["Quiz (5)"] for row in room.rows("gradebook.csv")] == ["EX", "7"]
    assert "ann: excused" in room.text("report.html")


@pytest.mark.parametrize("roster_again", [False, True])
def test_a_late_student_graded_alone_leaves_one_row_each(room, roster_again):
    roster = ["--roster", room.file("roster.csv", "Ann\nBo\nCy\n")]
    room.hand_in({"ann.ipynb": FULL}).grade(*roster)
    (room.submissions / "ann.ipynb").rename(room.submissions / "bo.ipynb")
    grades = room.grade("--student", "bo", *roster * roster_again)
    assert grades == {"ann": (7, "graded"), "bo": (7, "graded"), "Cy": (0, "missing")}


def test_grading_one_student_says_when_others_have_no_row_yet(room, capsys):
    room.hand_in({"ann.ipynb": FULL, "bo.ipynb": FULL}).grade("--student", "bo")
    assert "without a row: 1" in capsys.readouterr().out


def test_overrides_that_look_like_slips_get_a_warning(room):
    mine = room.file("mine.csv", "student,exercise,points\nann,,70\nann,suits,1\n")
    room.hand_in({"ann.ipynb": FULL}).grade("--overrides", mine)
    assert "total is more than the possible" in room.text("report.html")
    assert "suits is not used" in room.text("report.html")


def test_handing_in_the_chapter_by_mistake_gets_a_warning(room):
    chapter = (room.course.root / "notebooks" / NB).read_bytes()
    assert room.hand_in({f"ann/{NB}": chapter}).grade() == {"ann": (0, "missing")}
    assert "may be the chapter" in room.rows("students.csv")[0]["warnings"]
    assert "may be the chapter" in room.text("feedback/ann.html")
