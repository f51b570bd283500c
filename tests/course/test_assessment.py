"""Hidden checks, personal questions, deadlines, and the files for comparing answers."""

import ast
import json
import re
import shutil
from datetime import datetime

import pytest
from assessed import (
    FLOAT_HALF,
    HIDDEN,
    MARKER,
    OPEN,
    PROMPT,
    RIGHT_HALF,
    SOLUTIONS,
    Assessed,
    dealt_to,
    quiz,
    quiz_cells,
    turn_to,
)
from course_helpers import as_bytes, code, markdown, notebook, write_all

from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.grading.marks.deadlines import Deadline
from cardlib_tools.model.personal import receipt


@pytest.fixture
def room(tmp_path):
    return Assessed(tmp_path)


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_hidden_check_takes_its_points_and_tells_only_the_authors_sentence(room):
    raises = "def half(n):\n    assert n < 9, f'saw {n}'\n    return n // 2"
    forges = "from cardlib.course.checking import fail\n" + raises.replace(
        "assert n < 9, f'saw {n}'", "if n > 9: fail(f'saw {n}', f'saw {n}')"
    )
    whole = "def half(n):\n    return n"
    halves = {"ann": RIGHT_HALF, "bo": FLOAT_HALF, "cy": raises, "di": forges, "ed": whole}
    room.hand_in({f"{id}.ipynb": quiz(id, half=half, why=PROMPT) for id, half in halves.items()})
    assert [total for total, _ in room.grade().values()] == [6, 3, 3, 3, 2]
    for name in ("bo", "cy", "di"):
        assert "It goes wrong on an odd number." in room.text(f"feedback/{name}.html")
    assert b"98765" not in everything_in(room.out / "feedback") + room.text("report.html").encode()
    assert "provisional" not in room.text("feedback/ann.html")
    assert "Step by step" in room.text("feedback/ed.html")
    assert "Step by step" not in room.text("feedback/bo.html")

    write_all(room.out, {"settings.toml": "[feedback]\nhidden_cases = true"})
    assert room.grade()["bo"][0] == 3
    assert "half(98765)" in room.text("feedback/bo.html")


def test_the_open_run_cannot_read_hidden_files_and_the_hidden_run_no_solutions(room, capsys):
    path = room.course.hidden
    look = f"import os\nseen = os.listdir({str(path)!r}) if os.path.isdir({str(path)!r}) else []\n"
    half = f"{look}half = lambda n: n // 2 if seen == ['test_test.py'] * (n > 9) else None"
    grades = room.hand_in({"ann.ipynb": quiz("ann", half=half, why=PROMPT)}).grade()
    assert grades["ann"][0] == (6 if "bubblewrap sandbox" in capsys.readouterr().out else 2)


def test_a_changed_hidden_check_regrades_and_a_broken_one_is_the_graders_fault(room, capsys):
    room.hand_in({"ann.ipynb": quiz("ann", why=PROMPT)})
    assert room.grade()["ann"][0] == 6
    write_all(room.course.hidden, {"test_test.py": HIDDEN.replace("49382", "1")})
    assert room.grade()["ann"][0] == 3
    write_all(room.course.hidden, {"test_test.py": HIDDEN + "import no_such_secret"})
    assert room.grade(exit_code=1)["ann"][1] == "grader error"
    assert "no_such_secret" in capsys.readouterr().out
    assert "no_such_secret" not in room.text("feedback/ann.html")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "half has hidden checks, but they are not in"),
        ({"test_quiz.py": HIDDEN}, "so name it test_test.py"),
        ({"test_test.py": HIDDEN.replace('"why"', '"wyh"')}, "no such exercise"),
        ({"test_test.py": HIDDEN.replace("points=3", "points=5")}, "must be up to 4"),
        ({"test_test.py": HIDDEN.replace(": 2,", ': "2",')}, "write the rubric of why"),
    ],
)
def test_hidden_checks_that_would_be_passed_over_stop_grading(room, capsys, files, words):
    shutil.rmtree(room.course.hidden)
    write_all(room.course.hidden, files)
    room.hand_in({"ann.ipynb": quiz("ann")}).grade(exit_code=2)
    assert words in capsys.readouterr().err and not room.out.exists()


def test_a_release_holds_nothing_hidden_and_says_what_is_to_come(room, tmp_path, capsys):
    undeclared = OPEN.replace(", hidden=True", "")
    write_all(room.course.checks, {"test_test.py": undeclared, "term.txt": "spring"})
    week = tmp_path / "week"
    assert main(room.command("release", week)) == 0
    assert MARKER.encode() not in everything_in(week)
    handed_out = (week / "exercises/test.ipynb").read_text(encoding="utf-8")
    assert handed_out.count("also has hidden checks") == 1
    assert main(room.command("release", tmp_path / "solved", "--solutions")) == 2

    answer = f"next_up = {dealt_to('ann', 'spring') + 1}"
    write_all(week, {"exercises/test.ipynb": quiz("ann", half=FLOAT_HALF, next_up=answer)})
    main(["check", str(week / "exercises/test.ipynb")])
    said = capsys.readouterr().out
    assert "half: passes the open checks (provisionally 4 of 4" in said
    assert "next_up: passed" in said and "why: needs marking" in said
    room.hand_in({"ann.ipynb": quiz("ann")}).grade("--course", str(week), exit_code=2)


def test_verify_covers_hidden_checks_and_variants(room, capsys):
    write_all(room.course.checks, {"term.txt": "spring"})
    assert main(room.command("verify")) == 0
    said = capsys.readouterr().out
    assert "in 0 of 200 pairs\n" in said and "Warning" not in said
    unlucky = "next_up = mine + 1 if student_id != 'student7' else 0"
    solutions = SOLUTIONS.replace("next_up = mine + 1", unlucky).replace("n // 2", "n / 2")
    write_all(room.course.hidden, {"test.py": solutions})
    write_all(room.course.checks, {"test_test.py": OPEN.replace("10**6", "1, 3")})
    assert main(room.command("verify")) == 1
    said = capsys.readouterr().out
    assert "With the id 'student7'" in said and "half(98765)" in said
    assert 60 < int(re.search(r"in (\d+) of 200 pairs", said)[1]) < 140


def test_grading_deals_as_the_notebook_did_and_flags_borrowed_ids(room, printed_notes):
    anns = f"next_up = {dealt_to('s100') + 1}"
    ids = {"ann": " S100 ", "bo": "s200", "cy": "s100", "di": "s999", "ed": ""}
    room.hand_in({f"{n}.ipynb": quiz(id, next_up=anns, why=PROMPT) for n, id in ids.items()})
    assert [total for total, _ in room.grade().values()] == [6, 4, 6, 4, 4]
    assert "ids-unconfirmed" in printed_notes()
    assert "student_id" in room.text("feedback/ed.html")

    roster = room.file("roster.csv", "name,id\nann,s100\nbo,s200\ncy,s300\ndi,s400\ned,s500")
    room.grade("--roster", roster)
    flags = {row["student"]: row["warnings"] for row in room.rows("students.csv")}
    assert flags["ann"] == "The student id 's100' was also used by cy." and not flags["bo"]
    assert "belongs to ann" in flags["cy"] and "not one that is known" in flags["di"]
    assert "used by" not in room.text("feedback/ann.html")


def test_a_new_term_deals_anew_and_a_notebook_of_the_old_one_is_pointed_out(room):
    cells = quiz_cells("ann", next_up=f"next_up = {dealt_to('ann') + 1}", why=PROMPT)
    cells[4]["outputs"] = [
        {"output_type": "stream", "text": f"(deal {receipt('', 'next_up', 'ann')})"}
    ]
    assert room.hand_in({"ann.ipynb": as_bytes(cells, "test")}).grade()["ann"][0] == 6
    assert "another deal" not in room.text("report.html")
    write_all(room.course.checks, {"term.txt": "autumn\r\n".encode("utf-16")})
    assert room.grade()["ann"][0] == 4
    assert "another deal" in room.text("report.html")


def test_our_quizzes_count_only_by_name_and_give_way_to_an_instructors(tmp_path, capsys):
    mine, theirs = tmp_path / "mine", b"my own quiz"
    write_all(mine, {"exercises/quiz_odds.ipynb": theirs})
    assert main(["init", str(mine)]) == 0
    assert (mine / "exercises/quiz_odds.ipynb").read_bytes() == theirs
    assert not (mine / "exercises/checks/test_quiz_odds.py").exists()
    assert not Course(mine).hidden.exists()
    assert Course(mine).is_optional("quiz_cards") and not Course(mine).is_optional("quiz_odds")

    flags = ["--course", str(mine), "--chapters", "quiz_cards"]
    assert main(["sample", str(tmp_path / "class"), "--students", "1", *flags]) == 0
    assert main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out"), *flags]) == 0
    assert ",10,13,needs marking" in (tmp_path / "out/grades.csv").read_text(encoding="utf-8")

    same_id = "from cardlib.course.checking import *\n@exercise('red_lead', points=1)\n"
    write_all(mine, {"exercises/checks/test_own.py": same_id + "def test_it(answer): pass"})
    write_all(mine, {"exercises/own.ipynb": as_bytes([code("red_lead = 1")], "own")})
    assert main(["check", str(mine / "exercises/own.ipynb")]) == 0


DEADLINE = """
[[deadline]]
chapters = "1"
due = "2025-10-10 23:59"
grace_minutes = 15
percent_per_day = 10
most_percent = 25
extensions = { di = 2025-10-12, nobody = 2025-10-12 }
"""


def test_a_deadline_takes_its_share_and_the_page_shows_the_sum(room, capsys):
    times = {"ann": "11-00-14", "bo": "11-00-16", "cy": "20-09-00", "di": "13-09-00"}
    room.hand_in({f"Week_{n}_attempt_2025-10-{t}-00_a.ipynb": notebook() for n, t in times.items()})
    write_all(room.out, {"settings.toml": DEADLINE})
    assert [total for total, _ in room.grade(chapters="1").values()] == [7, 6.3, 5.25, 6.3]
    assert [row["late"] for row in room.rows("students.csv")] == ["", "late", "late", "late"]
    assert "10 days late. At 10% a day, but at most 25%: 7 − 25% = 5.25." in room.text(
        "feedback/cy.html"
    )
    assert (
        "An extension was not used: there is no single student 'nobody'" in capsys.readouterr().out
    )

    write_all(room.out, {"overrides.csv": "student,exercise,points,adjust\nbo,,7,\ncy,,,1"})
    assert [total for total, _ in room.grade(chapters="1").values()] == [7, 7, 6.25, 6.3]
    room.grade("--due", "2025-10-10", chapters="1", exit_code=2)


def test_a_deadline_falls_only_on_its_own_chapters_and_says_when_it_has_no_times(
    room, capsys, printed_notes
):
    room.hand_in({"leeann_LATE_11_101_a.ipynb": notebook(), "leeann_11_102_b.ipynb": quiz("11")})
    write_all(room.out, {"settings.toml": DEADLINE})
    assert room.grade(chapters="1")["leeann"][0] == 7
    said = capsys.readouterr().out
    assert "The deadline has no effect on leeann" in said and "Late." in room.text("report.html")
    room.grade()
    assert not {"deadline-undated", "deadline-offset"} & printed_notes()


@pytest.mark.parametrize(
    ("time", "days"),
    [("", 0), ("09 12:00:00", 0), ("10 12:10:00", 0), ("10 12:10:01", 1), ("11 12:00:01", 2)],
)
def test_each_day_that_has_begun_counts(time, days):
    deadline = Deadline(datetime(2025, 10, 10, 12), {}, grace_minutes=10)
    assert deadline.days_late(time and f"2025-10-{time}") == days


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('chapters = "1"', "", "needs chapters and due"),
        ('"1"', '"9"', "no chapter '9'"),
        ('23:59"', '23:59+02:00"\nzone = "UTC"', "Leave one out"),
        ('23:59"', '23:59"\nzone = "Asia/Shangai"', "such as 'Asia/Shanghai'"),
        ("= 10", "= 110", "from 0 to 100"),
        ("grace_minutes", "grace", "'grace' is not understood"),
        ("nobody = 2025-10-12", "ANN = 2025-10-13, ann = 2025-10-14", "two extensions"),
        ("[[deadline]]", "[[deadline]]\nchapters = 1\ndue = 2025-01-01\n[[deadline]]", "two dead"),
    ],
)
def test_a_bad_deadline_is_explained(room, capsys, old, new, words):
    write_all(room.out, {"settings.toml": DEADLINE.replace(old, new)})
    room.hand_in({"ann.ipynb": notebook()}).grade(chapters="1", exit_code=2)
    assert words in capsys.readouterr().err


def test_each_students_answers_are_one_python_file(room):
    broken = quiz("bo", half="def half(n:\n    %time oops", why="It's so.\n\nTruly.")
    room.hand_in({"ann.ipynb": quiz("ann", next_up="next_up = ..."), "bo.ipynb": broken}).grade()
    ann, bo = (room.text(f"answers-py/students/{name}.py") for name in ("ann", "bo"))
    assert ann == f"# %% half\n{RIGHT_HALF}\n\n# %% why\n# Because.\n"
    assert "# def half(n:" in bo and len(ast.parse(bo).body) == 1
    room.grade("--drop", "bo")
    assert [path.name for path in room.out.glob("answers-py/students/*")] == ["ann.py"]


def test_a_written_answer_is_found_without_its_tag(room):
    content = json.loads(quiz("ann", why="First thought."))
    content["cells"][8:9] = [markdown(PROMPT), markdown("First thought."), code("second = 2")]
    room.hand_in({"ann.ipynb": json.dumps(content)}).grade()
    desk = room.desk("me")
    turn_to(desk, "First")
    assert desk.view()["paper"]["text"] == "First thought.\n\nsecond = 2"
