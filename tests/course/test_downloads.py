"""Which files belong to which student, in every layout."""

import zipfile

import pytest
from course_helpers import notebook, write_all, zipped

from cardlib.course._classroom.archives import ZipLimits, in_zip
from cardlib.course._classroom.download import label, read_download
from cardlib.course._model.files import CourseError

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
    "nbgrader": (
        [f"submitted/ann/ps1/{NB}", "submitted/ann/ps1/timestamp.txt"],
        [f"submitted/bob/ps1/{NB}"],
        ["ann", "bob"],
    ),
}


def read(source, limits=ZipLimits()):  # noqa: B008
    found = read_download(source, ["01_tiny", "02_more"], limits)
    label(found.students)
    return found


def owners(found):
    return {s.label: sorted(entry.path for entry, _ in s.files) for s in found.students}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student(tmp_path, layout, as_zip):
    first, second, labels = LAYOUTS[layout]
    clutter = [f"__MACOSX/._{NB}", f".ipynb_checkpoints/{NB}", ".DS_Store"]
    files = dict.fromkeys(first + second + clutter, notebook())
    write_all(tmp_path, {"all.zip": zipped(files)} if as_zip else files)
    found = read(tmp_path / "all.zip" if as_zip else tmp_path)
    assert owners(found) == dict(zip(labels, [sorted(first), sorted(second)], strict=True))
    assert sum("ignored" in note for note in found.notes) == 3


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
    assert found.notes == ["index.html: not a notebook, and in no student's folder"]


@pytest.mark.parametrize(
    ("text", "time"), [("111 PM", "13:11"), ("1205 AM", "00:05"), ("1022 AM", "10:22")]
)
def test_brightspace_times(tmp_path, text, time):
    found = read(write_all(tmp_path, {f"1-5 - Ann - Oct 9, 2025 {text}/{NB}": ""}))
    assert found.students[0].files[0][1].time == f"2025-10-09 {time}:00"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_names_in_a_zip_that_does_not_say_its_encoding(encoding):
    name = "李雷".encode(encoding)
    data = zipped({"x" * len(name) + ".ipynb": ""}).replace(b"x" * len(name), name)
    assert [entry.path for entry in in_zip(data, ZipLimits())] == ["李雷.ipynb"]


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
        read(tmp_path / "all.zip", ZipLimits(10, 1))


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "bulk zip"])
def test_a_roster_beside_the_class_does_not_make_it_one_student(tmp_path, packed):
    files = dict.fromkeys([f"ann_11_501_{NB}", f"bo_12_502_{NB}"], notebook())
    write_all(tmp_path / "week 3", {} if packed else files)
    write_all(tmp_path, {"roster.csv": "Ann", **({"all.zip": zipped(files)} if packed else {})})
    found = read(tmp_path)
    assert [*owners(found)] == ["ann", "bo"]
    assert "roster.csv: not a notebook" in found.notes[0]


def test_a_notebook_that_was_not_renamed_does_not_make_the_class_one_student(tmp_path):
    names = ["01_tiny", "ann", "bo", "cy", "di"]
    write_all(tmp_path, {f"week 3/{name}.ipynb": notebook() for name in names})
    assert [*owners(read(tmp_path))] == names


def test_a_chapter_number_is_not_taken_for_a_canvas_file_id(tmp_path):
    notebooks = ["09_niu_niu", "10_blackjack"]
    write_all(tmp_path, {f"ann_2025001_{name}.ipynb": notebook() for name in notebooks})
    (student,) = read_download(tmp_path, notebooks, ZipLimits()).students
    assert (student.name, len(student.files)) == ("ann_2025001", 2)
