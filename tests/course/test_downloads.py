"""Which files belong to which student, in every layout."""

import zipfile

import pytest
from course_helpers import notebook, second, write_all, zipped

from cardlib_tools.courses.catalog import Exercise
from cardlib_tools.files import CourseError
from cardlib_tools.grading.downloads.archives import ZipSettings
from cardlib_tools.grading.downloads.dates import read_time
from cardlib_tools.grading.downloads.layouts import read_download
from cardlib_tools.grading.people.students import assign_labels

NB = "01_tiny.ipynb"
# Each layout: the files of the first student, those of the second, and their labels.
LAYOUTS = {
    "folders": ([f"ann/{NB}", "ann/more/作业.ipynb"], [f"李雷/exercises/{NB}"], ["ann", "李雷"]),
    "zips": (["ann.zip"], ["bob.ZIP"], ["ann", "bob"]),
    "notebooks": (["ann.ipynb"], ["bob.ipynb.txt"], ["ann", "bob"]),
    "named notebooks": (
        [f"ann_{NB}", "ann_02_more.ipynb"],
        ["01_tiny - bob.ipynb"],
        ["ann", "bob"],
    ),
    "browser copies": (["01_tiny (1).ipynb"], [NB], ["01_tiny (1)", "01_tiny"]),
    "not Canvas": (["hw_3_1_ann.ipynb"], ["hw_3_1_bob.ipynb"], ["hw_3_1_ann", "hw_3_1_bob"]),
    "a zipped folder": ([f"submissions/ann/{NB}"], [f"submissions/bob/{NB}"], ["ann", "bob"]),
    "Canvas": (
        [f"leeann_11_501_{NB}", "leeann_11_502_02_more-1.ipynb", "leeann_11_text.html"],
        ["leeann_LATE_12_503_10_x.ipynb"],
        ["leeann (11)", "leeann (12)"],
    ),
    "Canvas, anonymous": (
        [f"LATE_anon_a1B2c_501_{NB}"],
        [f"anon_77_502_{NB}"],
        ["anon a1B2c", "anon 77"],
    ),
    "Canvas, no ending": ([f"ann_11_501_{NB}"], ["bo_12_502_homework"], ["ann", "bo"]),
    "Canvas, group": ([f"team_one_11_501_{NB}"], ["teamtwo_12_link.html"], ["team_one", "teamtwo"]),
    "Moodle 4.1": (
        [f"Ann Lee_7_assignsubmission_file/{NB}", "Ann Lee_7_assignsubmission_onlinetext/a.html"],
        [f"李 雷_8_assignsubmission_file/{NB}"],
        ["Ann Lee", "李 雷"],
    ),
    "Moodle 3.1, blind": (
        [f"Participant_7_assignsubmission_file_/{NB}"],
        [f"Participant_8_assignsubmission_file_/{NB}"],
        ["Participant (7)", "Participant (8)"],
    ),
    "Moodle, flat": (
        [f"Ann Lee_7_assignsubmission_file_{NB}"],
        [f"Bo_Wu_8_assignsubmission_file_{NB}"],
        ["Ann Lee", "Bo_Wu"],
    ),
    "Blackboard": (
        ["Week_3_a_lee_attempt_2025-10-10-09-00-00" + end for end in (".txt", f"_{NB}")],
        [f"Week_3_bwu_attempt_2025-10-11-09-00-00_{NB}"],
        ["a_lee", "bwu"],
    ),
    "Brightspace": (
        [f"10001-500001 - Ann Lee - Oct {day}, 2025 1022 AM/{NB}" for day in (10, 11)],
        [f"10002-500001 - Bo Wu-Li - Oct 10, 2025 111 PM/{NB}"],
        ["Ann Lee", "Bo Wu-Li"],
    ),
    "Blackboard, in Chinese": (
        [f"Lab 2_pb001_尝试_2025-10-{day}-20-12-54_{NB}" for day in (10, 11)],
        [f"Lab 2_pb002_尝试_2025-10-10-20-12-54_{NB}"],
        ["pb001", "pb002"],
    ),
    "Brightspace, with student numbers": (
        [f"1001-555 - 2025001 Ann Lee - 13 October 2025 310 PM - {NB}"],
        [f"1002-555 - 2025002 - 李雷 - 2025年10月13日 下午310 - {NB}"],
        ["Ann Lee", "李雷"],
    ),
    "Moodle groups": (
        [f"Team Red_12_assignsubmission_file/{NB}"],
        [f"Default group_assignsubmission_file/{NB}"],
        ["Team Red", "Default group"],
    ),
    "Canvas, and one by mail": ([f"ann_11_501_{NB}"], ["bo.ipynb"], ["ann", "bo"]),
    "a folder round two folders": ([f"week3/ann/{NB}"], [f"week3/bob/{NB}"], ["ann", "bob"]),
    "two folders round two files": (["a/b/ann.ipynb"], ["a/b/bob.ipynb"], ["ann", "bob"]),
    "one student with two names for a notebook": (
        ["ann/hw.ipynb", "ann/second try.ipynb"],
        ["bob/hw.ipynb"],
        ["ann", "bob"],
    ),
    "nbgrader": (
        [f"submitted/ann/ps1/{NB}", "submitted/ann/ps1/timestamp.txt"],
        [f"submitted/bob/ps1/{NB}"],
        ["ann", "bob"],
    ),
}


COURSE = {
    "01_tiny": [Exercise("double", "01_tiny", 1, "double")],
    "02_more": [Exercise("suits", "02_more", 3, "suits")],
}


def read(source, limits=ZipSettings(), layout=None):  # noqa: B008
    return read_download(source, COURSE, limits, layout)


def owners(found):
    assign_labels(students := found.students)
    return {s.label: sorted(e.path for e, o in found.claims if o.key == s.key) for s in students}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student(tmp_path, layout, as_zip):
    first, other, labels = LAYOUTS[layout]
    clutter = [f"__MACOSX/._{NB}", f".ipynb_checkpoints/{NB}", ".DS_Store"]
    files = dict.fromkeys(first + other + clutter, notebook())
    write_all(tmp_path, {"all.zip": zipped(files)} if as_zip else files)
    found = read(tmp_path / "all.zip" if as_zip else tmp_path)
    assert owners(found) == dict(zip(labels, [sorted(first), sorted(other)], strict=True))
    assert sum("ignored" in note for note in found.skipped) == 3


@pytest.mark.parametrize(
    ("files", "labels"),
    [
        ([f"ann/{NB}", "ann/02_more.ipynb"], ["ann"]),
        (["ann/old.ipynb", "ann/new.ipynb"], ["ann"]),
        ([f"ann/ps1/{NB}"], ["ann"]),
        ([f"ann/{name}" for name in (NB, "old.ipynb", "a.png", "b.png", "c.py")], ["ann"]),
        ([f"ann/exercises/{NB}", f"ann/notebooks/{NB}"], ["ann"]),
        ([NB, "02_more.ipynb", "checks/test_01_tiny.py"], ["mine"]),
        ([f"Ann_7_assignsubmission_file/{NB}"], ["Ann"]),
    ],
)
def test_a_class_of_one_is_not_split_up(tmp_path, files, labels):
    assert [*owners(read(write_all(tmp_path / "mine", dict.fromkeys(files, b""))))] == labels


def test_a_folder_that_holds_just_the_bulk_zip(tmp_path):
    write_all(tmp_path, {"submissions.zip": zipped({f"ann_1_2_{NB}": "", f"bo_3_4_{NB}": ""})})
    assert [*owners(read(tmp_path))] == ["ann", "bo"]


def test_a_stray_file_gets_a_line(tmp_path):
    found = read(write_all(tmp_path, {"ann.ipynb": "", "index.html": "<html>"}))
    assert found.skipped == ["index.html: not a notebook, and in no student's folder"]


@pytest.mark.parametrize(
    ("text", "time"), [("111 PM", "13:11"), ("1205 AM", "00:05"), ("1022 AM", "10:22")]
)
def test_brightspace_times(tmp_path, text, time):
    found = read(write_all(tmp_path, {f"1-5 - Ann - Oct 9, 2025 {text}/{NB}": ""}))
    assert found.claims[0][1].time == f"2025-10-09 {time}:00"


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../ann.ipynb": ""}, "leaves its folder"),
        ({"ann\\..\\..\\a.ipynb": ""}, "leaves its folder"),
        ({"/ann.ipynb": ""}, "leaves its folder"),
        ({"C:/ann.ipynb": ""}, "leaves its folder"),
        ({f"{n}.ipynb": "" for n in range(11)}, "more than 10 files"),
        ({"ann.ipynb": b"\0" * 2**21}, "more than 1 MB"),
        ({}, "no submissions"),
    ],
)
def test_a_bad_zip_is_refused_before_it_is_unpacked(tmp_path, monkeypatch, files, words):
    write_all(tmp_path, {"all.zip": zipped(files)})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(CourseError, match=words):
        read(tmp_path / "all.zip", ZipSettings(10, 1))


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "bulk zip"])
def test_a_roster_beside_the_class_does_not_make_it_one_student(tmp_path, packed):
    files = dict.fromkeys([f"ann_11_501_{NB}", f"bo_12_502_{NB}"], notebook())
    write_all(tmp_path / "week 3", {} if packed else files)
    write_all(tmp_path, {"roster.csv": "Ann", **({"all.zip": zipped(files)} if packed else {})})
    found = read(tmp_path)
    assert [*owners(found)] == ["ann", "bo"]
    assert "roster.csv" in str(found.notes[0])


def test_a_notebook_that_was_not_renamed_does_not_make_the_class_one_student(tmp_path):
    names = ["01_tiny", "ann", "bo", "cy", "di"]
    write_all(tmp_path, {f"week 3/{name}.ipynb": notebook() for name in names})
    assert [*owners(read(tmp_path))] == names


def test_a_chapter_number_is_not_taken_for_a_canvas_file_id(tmp_path):
    notebooks = ["09_niu_niu", "10_blackjack"]
    write_all(tmp_path, {f"ann_2025001_{name}.ipynb": notebook() for name in notebooks})
    found = read_download(tmp_path, dict.fromkeys(notebooks, COURSE["01_tiny"]), ZipSettings())
    (student,) = found.students
    assert (student.name, len(found.claims)) == ("ann_2025001", 2)


def test_numbers_in_students_own_names_are_not_canvas(tmp_path):
    names = ["cy", "di", "hw_3_2025001_ann", "hw_3_2025002_bob"]
    write_all(tmp_path, {f"{name}.ipynb": notebook() for name in names})
    assert [*owners(read(tmp_path))] == names


WEEKS = {
    "week1.zip": zipped({f"ann/{NB}": notebook(), f"bo/{NB}": notebook()}),
    "week2.zip": zipped({"ann/02_more.ipynb": second(), "bo/02_more.ipynb": second()}),
}


@pytest.mark.parametrize(
    ("files", "layout", "labels"),
    [
        (
            [f"Copy of {NB}", "Copy of 01_tiny(1).ipynb"],
            "files",
            ["Copy of 01_tiny", "Copy of 01_tiny(1)"],
        ),
        ([f"Kopia {NB}", "Kopia 01_tiny(1).ipynb"], "students", ["Kopia"]),
        (WEEKS, "weeks", ["ann", "bo"]),
        (["A/ann.ipynb", "A/bo.ipynb", "B/di.ipynb"], "sections", ["ann", "bo", "di"]),
        (
            [f"all/{place}/{NB}" for place in ("A/ann", "A/bo", "B/ann", "B/cy")],
            "sections",
            ["ann (A)", "ann (B)", "bo", "cy"],
        ),
        (
            ["hw_3_25001_ann.ipynb", "hw_3_25002_bo.ipynb"],
            "students",
            ["hw_3_25001_ann", "hw_3_25002_bo"],
        ),
        ({f"x/ann/{NB}": notebook(), "x/bo/02_more.ipynb": second()}, "students", ["ann", "bo"]),
        ({f"x/ps1/{NB}": notebook(), "x/ps2/02_more.ipynb": second()}, "single", ["x"]),
    ],
)
def test_doubt_is_a_question_that_names_the_layout(tmp_path, files, layout, labels):
    write_all(tmp_path, files if isinstance(files, dict) else dict.fromkeys(files, notebook()))
    with pytest.raises(CourseError, match=f"--layout {layout}: .*\n +finds {len(labels)}: "):
        read(tmp_path)
    assert [*owners(read(tmp_path, layout=layout))] == labels


@pytest.mark.parametrize(("layout", "words"), [("moodle", "No name in"), ("x", "Use one of")])
def test_a_layout_that_does_not_fit_is_refused(tmp_path, layout, words):
    with pytest.raises(CourseError, match=words):
        read(write_all(tmp_path, {"ann.ipynb": notebook()}), layout=layout)


@pytest.mark.parametrize(
    "text",
    [
        "13 October 2025 310 PM",
        "13 octobre 2025 15 h 10",
        "13 de octubre de 2025 1510",
        "13. Okt. 2025 1510",
        "2025年10月13日 下午310",
        "Monday, 13 October 2025, 3:10 PM",
        "lundi 13 octobre 2025, 15:10",
        "Oct 13, 2025 3_10 p.m.",
    ],
)
def test_dates_in_the_sites_own_order(text):
    assert read_time(text) == "2025-10-13 15:10:00"


@pytest.mark.parametrize(
    ("ending", "offset"),
    [
        (":00.123456 UTC", "+00:00"),
        (" Z", "+00:00"),
        (":00.5 -05:00", "-05:00"),
        (" +0530", "+05:30"),
    ],
)
def test_an_offset_is_kept(ending, offset):
    assert read_time(f"2025-10-13 15:10{ending}") == f"2025-10-13 15:10:00{offset}"


def test_brightspace_with_a_lettered_number_and_a_tight_dash(tmp_path):
    name = "100001-555555 - N01 - Ann Lee- 9 October, 2025 310 PM - x.ipynb"
    ((_, origin),) = read_download(
        write_all(tmp_path, {name: notebook()}), {}, ZipSettings()
    ).claims
    assert (origin.name, origin.time) == ("Ann Lee", "2025-10-09 15:10:00")


@pytest.mark.parametrize("text", ["10-11-2025 1510", "13 lokakuuta 2025 1510", "Feb 30, 2025 100"])
def test_a_date_is_never_guessed(text):
    assert read_time(text) == ""


def test_gradescope_gives_each_member_the_groups_files(tmp_path):
    index = (
        "submission_5:\n  :submitters:\n  - :name: Ann Lee\n    :sid: '007'\n"
        "  - :name: 李雷\n    :sid:\n    :email: li@example.org\n"
        "  :created_at: 2025-10-10 09:00:00.000000000 -07:00\n"
    )
    files = {"export/submission_metadata.yml": index, f"export/submission_5/{NB}": notebook()}
    found = read(write_all(tmp_path, files))
    assert [(o.name, o.id, o.time) for _, o in found.claims if o.id] == [
        ("Ann Lee", "007", "2025-10-10 09:00:00-07:00"),
        ("李雷", "li@example.org", "2025-10-10 09:00:00-07:00"),
    ]
    with pytest.raises(CourseError, match="is damaged"):
        read(write_all(tmp_path, {"export/submission_metadata.yml": "submission_5: ["}))


def test_blackboards_receipt_settles_the_username(tmp_path):
    start = "Week_3_a_lee_attempt_2025-10-10-09-00-00"
    files = {f"{start}.txt": "Name: Ann Lee (a_lee)\nAssignment: x", f"{start}_{NB}": notebook()}
    (student,) = read(write_all(tmp_path, files)).students
    assert (student.id, student.real_name) == ("a_lee", "Ann Lee")
