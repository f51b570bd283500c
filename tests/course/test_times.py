"""Deadlines as instants, extensions, and the gradebook's refusals."""

import json
from datetime import datetime

import pytest
from course_helpers import Classroom, notebook, second, write_all

from cardlib_tools.grading.downloads.dates import read_due, read_time

FULL = notebook()
DEADLINE = '[[deadline]]\nchapters = "1"\npercent_per_day = 50\n'
WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
    'Participant 1,Ann,,,7.00,Yes,"Friday, 12 February 2027, 11:58 PM",-\n'
    'Participant 2,Bo,,,7.00,Yes,"Saturday, 13 February 2027, 12:01 AM",-\n'
)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture
def moodle(room):
    return room.hand_in(
        {f"{name}_assignsubmission_file/a.ipynb": FULL for name in ("Ann_1", "Bo_2")}
    )


def totals(room, deadline, *flags):
    write_all(room.out, {"settings.toml": DEADLINE + deadline})
    return [total for total, _ in room.grade(*flags).values()]


def test_one_instant_gets_one_result_however_it_is_written(room, capsys, printed_notes):
    times = ["2027-02-13 01:30:00.000000000 Z", *["2027-02-12 20:30:00.000000000 -05:00"] * 2]
    index = {
        f"submission_{n}": {":submitters": [{":name": f"s{n}", ":sid": n}], ":created_at": time}
        for n, time in enumerate(times)
    }
    room.hand_in({f"{folder}/a.ipynb": FULL for folder in index})
    room.hand_in({"submission_metadata.yml": json.dumps(index)})
    assert totals(room, 'due = "2027-02-12 23:59"') == [7] * 3
    assert "read as UTC-05:00" in capsys.readouterr().out
    assert totals(room, 'due = "2027-02-12 23:59"\nzone = "Asia/Shanghai"') == [3.5] * 3
    assert totals(room, "due = 2027-02-13T01:29:00Z") == [3.5] * 3
    assert totals(room, 'due = "2027-02-13 02:30+01:00"') == [7] * 3
    assert "deadline-offset" not in printed_notes()


@pytest.mark.parametrize(
    "text", ["20270212", "2027-02-12", "2027-02-12 23:59", "2027-02-12T23:59:00", "20270212T2359"]
)
def test_a_day_or_a_minute_lasts_to_its_end(text):
    assert read_due(text) == datetime(2027, 2, 12, 23, 59, 59)


@pytest.mark.parametrize("language", ["English", "German"])
def test_a_moodle_worksheets_times_count_once_there_is_a_zone(moodle, printed_notes, language):
    sheet, flags = WORKSHEET, []
    if language == "German":
        sheet = "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet\n"
        sheet += WORKSHEET.partition("\n")[2].replace("12 February", "12. Februar")
        flags = ["--column", "Bewertung"]
    flags += ["--gradebook", moodle.file("sheet.csv", sheet)]
    assert totals(moodle, "due = 2027-02-12") == [7, 7]
    assert "moodle-worksheet" in printed_notes()
    assert totals(moodle, "due = 2027-02-12", *flags) == [7, 7]
    assert "moodle-zone" in printed_notes()
    assert totals(moodle, 'due = 2027-02-12\nzone = "Europe/Berlin"', *flags) == [7, 3.5]
    assert totals(moodle, 'due = 2027-02-12\nzone = "Europe/Berlin"') == [7, 3.5]


def test_in_a_canvas_class_only_the_late_need_a_look(room, capsys):
    names = ["ann_1_11", "bo_LATE_2_12", "cy_LATE_3_13"]
    room.hand_in({f"{name}_a.ipynb": FULL for name in names})
    assert totals(room, "due = 2027-02-12\nextensions = { cy = 2027-02-20 }") == [7] * 3
    said = capsys.readouterr().out
    assert "no effect on bo:" in said and "the work of cy late" in said and "ann" not in said
    assert [row["late"] for row in room.rows("students.csv")] == ["", "late", ""]


@pytest.mark.parametrize(
    ("old", "new", "id"),
    [
        ("7.00", "5.00", "gradebook-above"),
        ("Yes", "No", "gradebook-locked"),
        ("7.00", '"Poor\nGood"', "gradebook-scale"),
    ],
)
def test_a_grade_that_moodle_would_skip_is_named(moodle, printed_notes, old, new, id):
    moodle.grade("--gradebook", moodle.file("sheet.csv", WORKSHEET.replace(old, new)))
    assert id in printed_notes()
    assert [row["Grade"] for row in moodle.rows("gradebook.csv")] == ["", ""]


def worksheet(room, headings, ann, bo):
    """Both came on the 13th. These cells stand between the name and the grade."""
    came = '"Saturday, 13 February 2027, 10:00 AM"'
    text = (
        f"Identifier,Full name,{headings},Grade,Maximum,Changeable,Submitted,Graded\n"
        f"Participant 1,Ann,{ann},,7.00,Yes,{came},-\nParticipant 2,Bo,{bo},,7.00,Yes,{came},-\n"
    )
    return "--gradebook", room.file("sheet.csv", text)


DUE = 'due = "2027-02-12 23:59"\nzone = "Europe/London"'
OPENS, USUAL, LATER = (f'"Day, {day} February 2027, 11:59 PM"' for day in (1, 12, 15))


@pytest.mark.parametrize(
    ("headings", "ann", "bo"),
    [
        ("Status", f'"Submitted for grading - Extension granted until: {LATER[1:]}', "Submitted"),
        ("Stand", f'"Abgegeben - 2 Tage - Verlängert bis: {LATER[1:]}', "Abgegeben - 1 Tag"),
        ("Status,Due date", f",{LATER}", f",{USUAL}"),
        ("Stand,Beginn,Fällig,Letzte", f",{OPENS},{LATER},{LATER}", f",{OPENS},{USUAL},{LATER}"),
        ("Status,Beginn,Fällig,Letzte", f",{OPENS},{LATER},{LATER}", f",{OPENS},{USUAL},{USUAL}"),
    ],
)
def test_moodles_own_extension_is_honoured_and_remembered(moodle, capsys, headings, ann, bo):
    assert totals(moodle, DUE, *worksheet(moodle, headings, ann, bo)) == [7, 3.5]
    assert "later due date to Ann," in capsys.readouterr().out
    assert totals(moodle, DUE) == [7, 3.5]
    assert totals(moodle, DUE, *worksheet(moodle, headings, bo, bo)) == [3.5, 3.5]


def test_a_later_cut_off_is_no_extension(moodle):
    sheet = worksheet(
        moodle, "Status,Due date,Cut-off date", f",{USUAL},{LATER}", f",{USUAL},{USUAL}"
    )
    assert totals(moodle, DUE, *sheet) == [3.5, 3.5]


def test_the_same_bytes_again_are_as_early_as_their_first_time(room):
    def brightspace(day, name):
        return f"1-5 - Ann Lee - Feb {day}, 2027 1000 AM/{name}.ipynb"

    room.hand_in({brightspace(12, "a"): FULL, brightspace(13, "a"): FULL})
    assert totals(room, DUE) == [7]
    room.hand_in({brightspace(13, "b"): notebook(three="t = 3  # changed")})
    assert totals(room, DUE) == [3.5]


def test_a_moodle_upload_that_only_gains_a_file_keeps_the_first_files_time(moodle):
    on_time = "--gradebook", moodle.file("first.csv", WORKSHEET)
    assert totals(moodle, DUE, *on_time) == [7, 3.5]
    late = worksheet(moodle, "Status", "", "")
    moodle.hand_in({"Ann_1_assignsubmission_file/b.ipynb": second()})
    assert totals(moodle, DUE, *late) == [7, 3.5]
    moodle.hand_in({"Ann_1_assignsubmission_file/a.ipynb": notebook(three="t = 2 + 1")})
    (moodle.submissions / "Ann_1_assignsubmission_file/b.ipynb").unlink()
    assert totals(moodle, DUE, *late) == [3.5, 3.5]


@pytest.mark.parametrize(
    ("month", "number"),
    [
        ("marraskuuta", ""),
        ("März", "03"),
        ("mrt", "03"),
        ("Sept.", "09"),
        ("juil.", "07"),
        ("jui", ""),
        ("May", "05"),
        ("augusti", ""),
    ],
)
def test_a_month_is_read_only_if_its_whole_word_fits(month, number):
    assert read_time(f"12. {month} 2027, 10:00")[5:7] == number
