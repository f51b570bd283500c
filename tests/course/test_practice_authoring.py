"""Forms of question are verified, and go out with their chapters."""

import json
import zipfile

import pytest
from course_helpers import RIGHT, as_bytes, code, notebook, write_all
from practising import HEAD, answer, course_with_forms, doubling, start
from test_copies import contents, release

from cardlib.course._practice.dealing import chosen_forms
from cardlib.course._practice.review import review_forms
from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.student.init import init

OURS, PRACTICE = Course.installed(), "exercises/practice.ipynb"
SOUND = doubling("a")


@pytest.fixture
def course(tmp_path):
    return course_with_forms(tmp_path / "course")


@pytest.mark.parametrize("path", sorted(OURS.forms.glob("*.py")), ids=lambda path: path.stem)
def test_our_forms_are_sound_and_each_names_its_section(path):
    assert review_forms(path, OURS.root / "notebooks" / f"{path.stem}.ipynb") == []
    assert all(each.form.section for each in chosen_forms(OURS, path.stem))


def test_each_chapter_from_1_to_18_has_two_forms_or_more():
    assert all(len(chosen_forms(OURS, str(number))) >= 2 for number in range(1, 19))


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (SOUND.replace('"Twice"', '"Thrice"'), "has no heading 'Thrice'"),
        (SOUND.replace('f"2 * {n}"', 'f"3 * {n}"'), "but its Python gives"),
        (SOUND.replace('f"2 * {n}"', 'f"print(2 * {n})"'), "its Python gives None"),
        (SOUND.replace("n * n", "n + n"), "this mistake gives the right answer"),
        (SOUND.replace("(1, 90)", "(3, 6)"), "needs 10 variants"),
        (SOUND.replace("rng.randint", "__import__('random').randint"), "all chance from rng"),
        (SOUND.replace("return NumberQuestion", "return ChanceQuestion"), "is not a chance"),
        (SOUND.replace("return NumberQuestion", "NumberQuestion"), "It returns None"),
        (SOUND.replace("answer=2 * n", "answer='many'"), "'many' is not a number"),
        (SOUND.replace("NumberQuestion(", "ChoiceQuestion(choices=['x', 'y'],"), "is not among"),
        (SOUND.replace("NumberQuestion(", "LineQuestion("), "offers 0 choices or lines"),
        (SOUND.replace("n * n", "m"), "NameError"),
        (HEAD, "no function that is marked"),
    ],
)
def test_a_fault_in_a_form_is_named(course, source, problem):
    path = course.forms / "01_tiny.py"
    path.write_text(source)
    (found,) = review_forms(path, course.root / "notebooks/01_tiny.ipynb")
    assert problem in found


def test_verify_fails_on_a_faulty_form_and_on_a_file_that_has_no_chapter(course, capsys):
    command = ["verify", "--course", str(course.root)]
    assert main([*command, "--chapters", "2"]) == 0
    assert "practice/02_more.py: the practice questions are sound" in capsys.readouterr().out
    write_all(course.forms, {"02_more.py": SOUND.replace("n * n", "m"), "mine.py": SOUND})
    assert main([*command, "--chapters", "2"]) == main(command) == 1
    assert "there is no notebooks/mine.ipynb" in capsys.readouterr().out


def test_a_student_is_dealt_only_the_released_chapters(course, tmp_path, capsys):
    answer(start(course), False)
    assert release(course, tmp_path / "out", "--chapters", "1") == 0
    init(tmp_path / "mine", Course(tmp_path / "out"))
    panel = start(Course(tmp_path / "mine"))
    assert {answer(panel, True) for _ in range(12)} == set("abc")
    assert PRACTICE in contents(tmp_path / "mine")
    assert not any("practice-record" in name for name in contents(tmp_path / "out"))
    assert release(course, tmp_path / "out", "--chapters", "1-2") == 0
    assert "exercises/checks/practice/02_more.py" in contents(tmp_path / "out")
    assert "Left out" not in capsys.readouterr().out


def test_an_instructors_own_notebook_of_that_name_stays_private(course, tmp_path):
    write_all(course.root, {PRACTICE: as_bytes([code("'my draft exam'")], None)})
    assert release(course, tmp_path / "out") == 0
    assert PRACTICE not in contents(tmp_path / "out")


def test_an_instructors_own_quiz_of_that_name_wins(course, tmp_path):
    assert main(["new", "practice", "--course", str(course.root)]) == 0
    assert release(course, tmp_path / "out", "--chapters", "1,practice") == 0
    assert b"Quiz: practice" in contents(tmp_path / "out")[PRACTICE]
    write_all(tmp_path / "old", {"exercises/hidden/quiz_odds.ipynb": b"their own source"})
    init(tmp_path / "old", OURS)
    copied = contents(tmp_path / "old")
    assert "exercises/quiz_cards.ipynb" in copied and "exercises/quiz_odds.ipynb" not in copied


def test_practice_in_a_download_earns_nothing_and_raises_no_flag(course, tmp_path, capsys):
    answer(start(course), True)
    printed = []
    for extras in ([], [PRACTICE, "practice-record.json"]):
        folder = tmp_path / str(len(extras))
        (folder / "class").mkdir(parents=True)
        with zipfile.ZipFile(folder / "class/ann.zip", "w") as archive:
            archive.writestr("exercises/01_tiny.ipynb", notebook(**RIGHT))
            for name in extras:
                archive.write(course.root / name, name)
        flags = ["--course", str(course.root), "--chapters", "1", "--out", str(folder / "out")]
        assert main(["grade", str(folder / "class"), *flags]) == 0
        printed.append((folder / "out/grades.csv").read_text("utf-8-sig"))
        assert "Left out" not in capsys.readouterr().out
    assert printed[0] == printed[1]


def test_the_practice_notebook_has_no_saved_outputs():
    cells = json.loads((OURS.root / PRACTICE).read_bytes())["cells"]
    assert not any(cell.get("outputs") for cell in cells)
