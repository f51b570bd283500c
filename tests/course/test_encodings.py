"""Text is UTF-8 or UTF-16. Anything else is named with --encoding, and is never guessed."""

import os
import sys

import pytest
from course_helpers import Classroom, notebook, write_all, zipped

FULL = notebook()


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def unflagged_zip(files, encoding):
    """A zip whose names are in this encoding, and do not say so."""
    raw = [name.encode(encoding) for name in files]
    stand_ins = [chr(ord("A") + at) * len(name) for at, name in enumerate(raw)]
    data = zipped(dict(zip(stand_ins, files.values(), strict=True)))
    for stand_in, name in zip(stand_ins, raw, strict=True):
        data = data.replace(stand_in.encode(), name)
    return data


def hand_in_zip(room, data):
    room.submissions = write_all(room.folder, {"all.zip": data}) / "all.zip"


@pytest.mark.parametrize(("name", "encoding"), [("Ana Conceição", "cp1252"), ("陳大文", "big5")])
def test_a_csv_file_is_refused_until_its_encoding_is_named_once(room, capsys, name, encoding):
    roster = ["--roster", room.file("roster.csv", f"name\n{name}\n".encode(encoding))]
    room.hand_in({"bo.ipynb": FULL}).grade(*roster, exit_code=2)
    error = capsys.readouterr().err
    assert "roster.csv" in error and "CSV UTF-8" in error and "--encoding" in error
    assert not room.out.exists()
    assert name in room.grade(*roster, "--encoding", encoding)
    for points, saved_as in enumerate([encoding, "utf-8", "utf-16"]):
        line = f"student,exercise,points\n{name},,{points}"
        write_all(room.out, {"overrides.csv": line.encode(saved_as)})
        assert room.grade()[name][0] == points
    assert name in room.grade(*roster, chapters="2")


def test_all_of_a_zips_names_are_read_in_one_encoding(room, capsys):
    hand_in_zip(room, unflagged_zip({"谢伟.ipynb": FULL, "张三.ipynb": FULL}, "gbk"))
    room.grade(exit_code=2)
    assert "all.zip are not in UTF-8" in capsys.readouterr().err
    assert room.grade("--encoding", "gbk").keys() == room.grade().keys() == {"谢伟", "张三"}


@pytest.mark.parametrize("flags", [(), ("--encoding", "gbk")])
def test_a_macs_zip_is_utf_8(room, flags):
    hand_in_zip(room, unflagged_zip({"李雷雷.ipynb": FULL, "bo.ipynb": FULL}, "utf-8"))
    assert room.grade(*flags).keys() == {"李雷雷", "bo"}


@pytest.mark.parametrize("others", [{}, {"bo.ipynb": FULL}])
def test_names_in_a_students_own_zip_stop_nobody(room, others):
    room.hand_in({"ann.zip": unflagged_zip({"作业一.ipynb": FULL}, "gbk")} | others)
    assert room.grade()["ann"] == (7, "graded")


def test_students_names_in_a_zip_inside_the_download_are_not_garbled(room):
    room.hand_in({"A.zip": unflagged_zip({"张三.ipynb": FULL, "李四四.ipynb": FULL}, "gbk")})
    room.grade("--layout", "sections", exit_code=2)
    assert room.grade("--layout", "sections", "--encoding", "gbk").keys() == {"张三", "李四四"}


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have only Unicode names")
def test_names_on_disk_are_not_garbled(room):
    room.hand_in({os.fsdecode("张三.ipynb".encode("gbk")): FULL}).grade(exit_code=2)
    assert room.grade("--encoding", "gbk").keys() == {"张三"}
