"""One graded folder, used for several downloads and several chapters."""

import errno

import pytest
from course_helpers import Classroom, notebook, second, write_all, zipped
from filelock import FileLock

from cardlib_tools.grading import command

FULL, WRONG = notebook(), notebook(three="t = 4")
HEAD = "student,exercise,points,comment,adjust\n"


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def download(room, name, files):
    if name.endswith(".zip"):
        write_all(room.folder, {name: zipped(files)})
    else:
        write_all(room.folder / name, files)
    room.submissions = room.folder / name
    return room


def total(room, *flags, chapters="1"):
    return room.grade(*flags, chapters=chapters)["ann"][0]


@pytest.mark.parametrize("name", ["submissions.zip", "folder"])
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_file_replaces_only_a_version_of_the_same_notebook(room, name, is_zipped):
    def ann(data):
        files = {"ann.zip": zipped({"x.ipynb": data})} if is_zipped else {"ann.ipynb": data}
        return download(room, name, files)

    assert total(ann(FULL)) == 7
    assert total(ann(second()), chapters="2") == 3
    assert total(room) == 7
    assert total(ann(WRONG)) == 5  # a correction, though it earns less


def test_a_total_belongs_to_the_chapters_that_it_was_set_for(room):
    assert total(room.hand_in({"ann/a.ipynb": FULL, "ann/b.ipynb": second()})) == 7
    write_all(room.out, {"overrides.csv": HEAD + "ann,,2,Copied\n"})
    assert [total(room, chapters=each) for each in ["1", "1-2"]] == [2, 5]
    assert "from 7 to 2. Copied" in room.text("feedback/ann.html")
    assert total(room, chapters="2") == 3
    assert "written for 01_tiny" in room.text("report.html")
    write_all(room.out, {"overrides.csv": HEAD + "ann,,2.0,Copied\nann,,,Week 2,-1\n"})
    assert [total(room, chapters=each) for each in ["2", "1", "1-2"]] == [2, 2, 4]


def test_a_total_that_is_typed_between_two_runs_is_for_the_first(room):
    room.hand_in({"ann/a.ipynb": FULL, "ann/b.ipynb": second()}).grade()
    write_all(room.out, {"overrides.csv": HEAD + "ann,,2\n"})
    assert [total(room, chapters=each) for each in ["1-2", "2"]] == [5, 3]


def test_a_line_that_has_lost_its_plus_sign_is_refused(room, capsys):
    room.hand_in({"ann.ipynb": FULL}).grade()
    write_all(room.out, {"overrides.csv": HEAD + "ann,,+1,Bonus\n"})
    assert total(room) == 8
    write_all(room.out, {"overrides.csv": HEAD + "ann,,1,Bonus\n"})
    for _ in range(2):
        room.grade(exit_code=2)
        assert "line 2 had +1" in capsys.readouterr().err
    assert room.rows()[0]["total"] == "8"
    write_all(room.out, {"overrides.csv": HEAD + "ann,,,Bonus,1\n"})
    assert total(room) == 8


def test_one_name_in_two_downloads_is_shown_to_the_instructor_with_both_places(room, capsys):
    download(room, "A", {"ann.ipynb": WRONG}).grade()
    download(room, "B", {"ann.ipynb": FULL}).grade()
    said, page = capsys.readouterr().out, room.text("feedback/ann.html")
    assert all((room.folder / each / "ann.ipynb").as_posix() in said for each in "AB")
    assert "more to look at for ann" in said
    assert "B/ann.ipynb was graded, and not A/ann.ipynb" in page and room.folder.name not in page


def moodle(data, **ids):
    return {f"{name}_{id}_assignsubmission_file/a.ipynb": data for name, id in ids.items()}


@pytest.mark.parametrize("week_2", [second(), FULL], ids=["next chapter", "same chapter"])
def test_a_second_moodle_assignment_is_refused(room, capsys, week_2):
    download(room, "one.zip", moodle(FULL, Ann=1, Bo=2)).grade(chapters="1-2")
    download(room, "two.zip", moodle(week_2, Ann=7, Bo=8)).grade(chapters="1-2", exit_code=2)
    assert "adds up the term" in capsys.readouterr().err and len(room.rows()) == 2


def test_two_moodle_assignments_in_one_folder_are_refused(room):
    both = moodle(FULL, Ann=1, Bo=2) | moodle(second(), Ann=7, Bo=8)
    room.hand_in(both).grade(chapters="1-2", exit_code=2)


def test_a_late_namesake_from_moodle_gets_a_row(room):
    download(room, "one.zip", moodle(FULL, Ann=1, Bo=2)).grade()
    assert len(download(room, "late.zip", moodle(WRONG, Ann=3)).grade()) == 3


@pytest.mark.parametrize("by_mail", ["Jose Nunez", "nunez_jose"])
@pytest.mark.parametrize(("others", "rows"), [("", 1), ("Jose Nunez\n", 2)])
def test_a_name_without_accents_joins_unless_the_roster_has_both(room, by_mail, others, rows):
    roster = "--roster", room.file("roster.csv", f"name\nJosé Núñez\n{others}")
    download(room, "first", {"José Núñez.ipynb": WRONG}).grade(*roster)
    grades = download(room, "mail", {f"{by_mail}.ipynb": FULL}).grade()
    assert len(grades) == rows and grades["José Núñez"][0] == (7 if rows == 1 else 5)


def test_a_drive_without_locks_grades_and_says_so(room, monkeypatch, printed_notes):
    def refuse(_lock):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(FileLock, "_acquire", refuse)
    assert total(room.hand_in({"ann.ipynb": FULL})) == 7
    assert "unlocked" in printed_notes()


def test_a_run_works_out_its_situation_once(room, monkeypatch):
    calls, real = [], command.work_out_situation
    monkeypatch.setattr(command, "work_out_situation", lambda i: calls.append(i) or real(i))
    room.hand_in({"ann.ipynb": FULL}).grade()
    assert len(calls) == 1


def test_canvas_gets_back_only_the_students_and_our_column(room):
    export = (
        "Student,ID,SIS User ID,Section,Notes,Essay (4),Cards (5),Current Score\r\n"
        "    Points Possible,,,,,10,7,(read only)\r\n"
        '"Lee, Ann",1,007,A,"ill, away",6,,60\r\n'
    )
    flags = "--gradebook", room.file("export.csv", export), "--column", "Cards"
    room.hand_in({"leeann_1_9_a.ipynb": FULL}).grade(*flags)
    assert (room.out / "gradebook.csv").read_bytes().decode().splitlines() == [
        "Student,ID,SIS User ID,Section,Cards (5)",
        "    Points Possible,,,,7",
        '"Lee, Ann",1,007,A,7',
    ]


def test_the_report_does_not_call_part_marks_wrong(room):
    room.hand_in({"ann.ipynb": FULL}).grade()
    write_all(room.out, {"overrides.csv": HEAD + "ann,last,3.5\n"})
    room.grade()
    report = room.text("report.html")
    counts = report.partition("<tr><td>last</td>")[2].partition("</tr>")[0]
    assert counts.endswith("".join(f'<td class="n">{n}</td>' for n in (0, 1, 0, 0)))
    assert "part marks" in report
