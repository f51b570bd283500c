"""The answer to a "Guess first" stays off the page until it is asked for."""

import json
import os
import shutil
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from chapters import CHAPTERS, ROOT
from nbformat import v4

from cardlib_tools.authoring.publishing.release import release
from cardlib_tools.courses.course import Course
from cardlib_tools.rewriting.guesses import files_for_student, for_reading, for_student
from cardlib_tools.student.init import init


def code(source, result, *tags):
    output = v4.new_output("execute_result", {"text/plain": result}, execution_count=1)
    return v4.new_code_cell(source, outputs=[output], execution_count=1, metadata={"tags": [*tags]})


def text(source, *tags):
    return v4.new_markdown_cell(source, metadata={"tags": [*tags]})


def as_json(*cells):
    return json.loads(nbformat.writes(v4.new_notebook(cells=list(cells))))


@pytest.fixture
def chapter():
    return as_json(
        code("4 * 13", "52"),
        text("**Guess first.** Is it true?"),
        code('"10" > "9"', "False", "guess"),
        text("No!\n\nStrings compare like words.", "guess-explanation"),
        code('check("mine")', "not started", "your-turn-check"),
    )


def shown(cell):
    return ["".join(output["data"]["text/plain"]) for output in cell.get("outputs", [])]


def test_a_student_gets_no_output_and_a_folded_explanation(chapter):
    cells = for_student(chapter)["cells"]
    assert [shown(cell) for cell in cells] == [["52"], [], [], [], []]
    assert cells[2]["execution_count"] is None
    explanation = "".join(cells[3]["source"])
    assert explanation.startswith("<details>")
    assert explanation.endswith("</summary>\n\nNo!\n\nStrings compare like words.\n\n</details>")


def test_a_guess_with_no_cell_to_run_does_not_ask_for_one(chapter):
    assert "run the cell" in json.dumps(for_student(chapter))
    del chapter["cells"][2]
    assert "Guess, then click" in json.dumps(for_student(chapter))


def test_a_copy_of_a_students_copy_is_the_same(chapter):
    assert for_student(for_student(chapter)) == for_student(chapter)


def test_a_reader_gets_the_code_and_then_one_fold(chapter):
    question, opening, result, explanation, closing, check = for_reading(chapter)["cells"][2:]
    assert (question["source"], shown(question)) == (['"10" > "9"'], [])
    assert "remove-input" not in question["metadata"]["tags"]
    assert opening["source"][0].startswith('<details class="guess">')
    assert shown(result) == ["False"] and "remove-input" in result["metadata"]["tags"]
    assert explanation == chapter["cells"][3]
    assert closing["source"] == ["</details>"]
    assert shown(check) == []


def test_a_result_that_only_follows_from_a_guess_asks_for_no_new_one(chapter):
    assert "Guess, then show" in json.dumps(for_reading(chapter))
    del chapter["cells"][3]
    assert "Show the result" in json.dumps(for_reading(chapter))


def test_reading_a_students_copy_adds_no_empty_fold(chapter):
    assert json.dumps(for_reading(for_student(chapter))).count("<details>") == 1


@pytest.mark.parametrize("edition", [for_student, for_reading])
def test_the_copy_is_a_valid_notebook_and_the_original_is_untouched(chapter, edition):
    before, copy = deepcopy(chapter), edition(chapter)
    assert chapter == before
    assert len({cell["id"] for cell in copy["cells"]}) == len(copy["cells"])
    nbformat.validate(copy)


@pytest.mark.parametrize("edition", [for_student, for_reading])
def test_a_notebook_without_our_tags_is_unchanged(edition):
    for notebook in [{}, as_json(), as_json(text("Guess first."), code("1", "1", "answer"))]:
        assert edition(notebook) == notebook


def test_files_with_nothing_to_hold_back_keep_their_bytes():
    mine = json.dumps(as_json(code("1", "1"))).encode()
    files = {"mine.ipynb": mine, "broken.ipynb": b"{", "odd.ipynb": b"[1]", "a.md": b"\xff"}
    assert files_for_student(files) == files


def assert_is_a_students_copy(folder):
    for path in CHAPTERS:
        original = json.loads(path.read_bytes())
        copy = json.loads((folder / "notebooks" / path.name).read_bytes())
        assert copy["cells"] == for_student(original)["cells"]
    for checks in (ROOT / "notebooks" / "checks").glob("*.py"):
        assert (folder / "notebooks" / "checks" / checks.name).read_bytes() == checks.read_bytes()


def test_init_and_release_hold_the_answers_back_and_init_knows_its_own_copy(tmp_path):
    release(tmp_path / "out", Course(ROOT), None, solutions=False)
    assert_is_a_students_copy(tmp_path / "out")
    for name, course in {"direct": Course(ROOT), "released": Course(tmp_path / "out")}.items():
        init(tmp_path / name, course)
        assert_is_a_students_copy(tmp_path / name)
        assert init(tmp_path / name, course) == []


def test_init_updates_an_untouched_chapter_and_leaves_one_that_was_edited(tmp_path, chapter):
    course, mine = Course(tmp_path / "course"), tmp_path / "mine"
    (course.root / "notebooks").mkdir(parents=True)

    def publish(notebook):
        for name in ["a", "b"]:
            (course.root / f"notebooks/{name}.ipynb").write_text(json.dumps(notebook))
        return init(mine, course)

    publish(as_json(text("Before there were guesses.")))
    (mine / "notebooks/b.ipynb").write_text("my work")
    assert publish(chapter)[:2] == [
        "Updated notebooks/a.ipynb",
        "Left notebooks/b.ipynb as it is, because you have changed it. "
        "The new one is new-versions/notebooks/b.ipynb",
    ]
    assert json.loads((mine / "notebooks/a.ipynb").read_bytes()) == for_student(chapter)
    assert (mine / "notebooks/b.ipynb").read_text() == "my work"

    assert init(course.root, course) == []  # an author's own folder keeps its outputs
    assert json.loads((course.root / "notebooks/a.ipynb").read_bytes()) == chapter


@pytest.mark.skipif(not shutil.which("bash"), reason="Binder runs postBuild with bash")
def test_binder_gets_a_students_copy(tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    programs = str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]
    environment = {**os.environ, "PATH": programs}
    subprocess.run(["bash", ROOT / "postBuild"], cwd=tmp_path, env=environment, check=True)
    assert_is_a_students_copy(tmp_path)
