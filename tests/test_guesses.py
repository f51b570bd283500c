"""The answer to a "Guess first" stays off the page until it is asked for."""

import json
from copy import deepcopy

import nbformat
import pytest
from nbformat import v4

from cardlib.course._model.guesses import for_reading, for_student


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


def test_a_copy_of_a_students_copy_is_the_same(chapter):
    assert for_student(for_student(chapter)) == for_student(chapter)


def test_a_reader_gets_the_code_and_then_one_fold(chapter):
    question, opening, result, explanation, closing, check = for_reading(chapter)["cells"][2:]
    assert (question["source"], shown(question)) == (['"10" > "9"'], [])
    assert "remove-input" not in question["metadata"]["tags"]
    assert opening["source"][0].startswith("<details>")
    assert shown(result) == ["False"] and "remove-input" in result["metadata"]["tags"]
    assert explanation == chapter["cells"][3]
    assert closing["source"] == ["</details>"]
    assert shown(check) == []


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
