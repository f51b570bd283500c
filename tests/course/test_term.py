"""The manual's pages for instructors, followed word for word."""

import importlib.util
import re
import shlex
import shutil

import pytest
from course_helpers import Classroom, as_bytes, code, markdown, notebook, write_all

from cardlib.course.cli import main
from cardlib_tools.courses.course import Course
from cardlib_tools.marking.desk import Desk


def blocks(page):
    """Each block of code on a page: the text before it, its language, and the block."""
    text = (Course.installed().root / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"(?s)(.*?)```(\w*)\n(.*?)```", text)


def mark_everything(out):
    desk = Desk(out)
    desk.sign_in("me")
    for question in [id for id, is_written in desk.view()["questions"] if is_written]:
        desk.choose(question)
        while (view := desk.view())["done"] < view["count"]:
            desk.toggle(view["paper"]["id"], view["question"]["rubric"][-1][0])
            desk.next_to_do()
    return 0


def start_py(folder, *arguments):
    """Run a student's start.py, up to the point where it would install and open JupyterLab."""
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.open_course = lambda _: 0
    return start.main(list(arguments))


@pytest.mark.slow
def test_from_a_blank_folder_through_two_weeks_to_a_marked_quiz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardlib_tools.marking.panel.open_in_jupyterlab", mark_everything)
    released, student = tmp_path / "for-students", tmp_path / "student"
    for prose, _, block in blocks("term.md"):
        if block.startswith("cardlib "):
            for program, *words in map(shlex.split, block.splitlines()):
                assert (monkeypatch.chdir(*words) if program == "cd" else main(words)) in (0, None)
            if "week-2.zip" in block:
                assert start_py(student, "update", str(tmp_path / "week-2.zip")) == 0
        else:
            write_all(tmp_path / "my-class", {re.findall(r"`(\S+\.txt)`", prose)[-1]: block})
        if released.exists() and not student.exists():
            shutil.copytree(released, student)
            assert Course(student).names() == ["00_start_here", "01_a_card", "practice"]

    said = capsys.readouterr().out
    assert "right on 40 of 40 variants" in said and "3 needs marking" in said
    assert "Warning" not in said and "student id" not in said
    assert Course(student).names()[2:] == ["02_a_deck", "practice", "quiz_1"]
    assert b"(02_a_deck.ipynb)" in (student / "notebooks/01_a_card.ipynb").read_bytes()
    assert not Course(student).hidden.exists()
    homework = (tmp_path / "graded-1/grades.csv").read_text(encoding="utf-8-sig")
    assert re.search(r"Sample student 1,(\d+),\1,graded", homework)
    quiz = (tmp_path / "graded-quiz/grades.csv").read_text(encoding="utf-8-sig")
    assert "Sample student 1,13,15,graded,2,3,2,2,1,2,1" in quiz and "needs marking" not in quiz


def test_the_question_on_the_quiz_page_is_sound(tmp_path, capsys):
    room = Classroom(tmp_path)
    cells = [code("# BEGIN TESTS\nfrom cardlib.course.checking import expect, piles")]
    for _, language, block in blocks("assessment.md"):
        if "written_answer" in block:
            cells.append(markdown("## 2. Why? (3 points)\nBEGIN SOLUTION\nSo.\nEND SOLUTION"))
        if language:
            cells.append(code(block) if language == "python" else markdown(block))
    page = (Course.installed().root / "docs/assessment.md").read_text("utf-8")
    for number, (solution, line) in enumerate(
        re.findall(r"(?m)^\| `(\w+ = .*?)` \| `(.*?)`", page)
    ):
        cells.append(markdown(f"## {number + 3}. One line (1 point)"))
        cells.append(
            code(f"# BEGIN SOLUTION\n{solution}\n# END SOLUTION\n# BEGIN HIDDEN TESTS\n{line}")
        )
    write_all(room.course.hidden, {"quiz.ipynb": as_bytes(cells, None)})
    assert main(["verify", "--course", str(room.course.root), "--chapters", "quiz"]) == 0
    said = capsys.readouterr().out
    assert (
        "quiz: the checks and solutions agree" in said and "both_hearts: 1 open, 1 hidden" in said
    )


def test_the_settings_in_the_reference_are_understood(tmp_path, capsys):
    room = Classroom(tmp_path).hand_in({"Sample student 2.ipynb": notebook()})
    settings = "".join(b for _, language, b in blocks("grading-reference.md") if language == "toml")
    for ours, tiny in [("cut", "double"), ("guess_next", "last"), ('"3-4"', '"1"')]:
        settings = settings.replace(ours, tiny)
    write_all(room.out, {"settings.toml": settings})
    assert room.grade() == {"Sample student 2": (4, "graded")}
    assert "The deadline has no effect on Sample student 2" in capsys.readouterr().out
