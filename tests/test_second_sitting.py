"""A long chapter has a stopping place, and one cell there makes a new kernel ready to go on."""

import nbformat
import pytest
from chapters import CHAPTERS, cells, prose, run, shown, stated_minutes, tagged
from nbformat.v4 import new_code_cell

LONG = [path for path in CHAPTERS if stated_minutes(path) > 70]
CATCH_UP = 'from cardlib.course import catch_up\ncatch_up("tiny")'


@pytest.mark.slow
@pytest.mark.parametrize("path", LONG, ids=lambda path: path.stem)
def test_the_second_part_shows_what_was_saved_when_it_is_run_alone(path):
    assert "a good place to stop" in prose(path)
    code = cells(path, "code")
    (stop,) = [at for at, cell in enumerate(code) if "catch_up(" in cell.source]
    for before, now in zip(code[stop:], run(code[stop:]), strict=True):
        if not tagged(before, "nbval-ignore-output"):
            assert shown(now) == shown(before), before.source


def sitting(folder, saved, *typed):
    """Save a first part, given as sources and tags. Return what the typed cells show."""
    first_part = [new_code_cell(source, metadata={"tags": tags}) for source, *tags in saved]
    notebook = nbformat.v4.new_notebook(cells=[*first_part, new_code_cell(CATCH_UP)])
    nbformat.write(notebook, folder / "tiny.ipynb")
    return [shown(cell).strip() for cell in run(map(new_code_cell, typed), folder)]


def test_saved_answers_come_back_quietly_with_their_source(tmp_path):
    saved = [
        ["lesson = 1\nprint('noise')\ndisplay('noise')"],
        ["1 / 0", "raises-exception"],
        ["def mine():\n    return 7", "your-turn"],
    ]
    use = "import inspect\nmine(), 'return 7' in inspect.getsource(mine)"
    assert sitting(tmp_path, saved, CATCH_UP, use) == ["✓ Ready for the second part", "(7, True)"]


@pytest.mark.parametrize(("typed", "wanted"), [("lesson = 5", "(5, 9)"), ("pass", "(1, 9)")])
def test_an_answer_in_the_kernel_is_kept_and_so_is_a_lesson_that_was_run(tmp_path, typed, wanted):
    saved = [["lesson = 1"], ["mine = 2", "your-turn"]]
    assert sitting(tmp_path, saved, typed, "mine = 9", CATCH_UP, "lesson, mine")[-1] == wanted


def test_a_broken_cell_is_named_and_the_others_run(tmp_path):
    saved = [["mine = (", "your-turn"], ["lesson = 1"]]
    said, lesson = sitting(tmp_path, saved, CATCH_UP, "lesson")
    assert said.startswith("✗") and "`mine = (`" in said and lesson == "1"


def test_a_renamed_chapter_is_told_what_to_do(tmp_path):
    (said,) = sitting(tmp_path, [], CATCH_UP.replace("tiny", "gone"))
    assert "gone.ipynb" in said and "Run All Above" in said


def test_the_chapters_name_may_end_in_ipynb(tmp_path):
    typed = CATCH_UP.replace("tiny", "tiny.ipynb")
    assert sitting(tmp_path, [["lesson = 1"]], typed, "lesson")[-1] == "1"
