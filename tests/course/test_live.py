"""The check cell and the hand-in cell, in a real kernel, and `cardlib check` beside them."""

import os
import time
from functools import partial
from unittest.mock import patch

import nbformat
import pytest
from assessed import OPEN, PROMPT, quiz, quiz_cells
from course_helpers import (
    BLANK,
    MEDDLING,
    RIGHT,
    as_bytes,
    cells,
    markdown,
    notebook,
    second,
    tiny_course,
    write_all,
)
from nbclient import NotebookClient
from without_threads import run_without_threads

from cardlib.course.cli import main
from cardlib_tools.courses.catalog import assigned
from cardlib_tools.rewriting.starters import starters_file


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tiny_course(tmp_path_factory.mktemp("live") / "my course 纸牌")


@pytest.fixture(scope="module")
def kernel(course):
    client = NotebookClient(
        nbformat.v4.new_notebook(),
        resources={"metadata": {"path": course.exercises}},
        allow_errors=True,
        coalesce_streams=True,  # on a busy machine, one print can arrive in two parts
    )

    def run(*sources):
        for source in sources:
            client.nb.cells = [cell := nbformat.v4.new_code_cell(source)]
            client.execute_cell(cell, 0)
        return "\n".join(
            out.get("text") or out.get("ename") or out.data["text/plain"] for out in cell.outputs
        )

    def next_step(notebook="01_tiny", **metadata):
        """Run hand_in, with this in the request's metadata. Return the id of its advice."""
        request = client.kc.session.msg
        with patch.object(client.kc.session, "msg", partial(request, metadata=metadata)):
            run(f"hand_in({notebook!r})")
        return client.nb.cells[0].outputs[-1].metadata.get("cardlib_next_step")

    run.next_step = next_step
    with client.setup_kernel():
        yield run


@pytest.fixture
def run(kernel, course):
    """A kernel in which the right answers were run and checked, and a file that has them."""
    write_all(course.exercises, {"01_tiny.ipynb": notebook()})
    kernel("%reset -f", *(cell["source"] for cell in cells()[:-1]))
    return kernel


def test_a_check_passes_and_fails(run):
    assert run('check("double")') == "✓ double: passed (1 of 1 point)"
    assert "It squares." in run("def double(n):\n    return n * n", 'check("double")')


def test_a_cell_that_was_not_run_is_named(run):
    assert "Run the answer cell first" in run("del double", 'check("double")')


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True:\n        try: n += 1\n        except: pass", "A loop never ends"),
        ("exit()", "calls `exit()`"),
        ("input()", "calls `input()`"),
    ],
)
def test_the_kernel_lives_on(run, body, words):
    assert words in run(f"def double(n):\n    {body}", 'check("double")')
    assert run("print(t)") == "3\n"


def test_a_check_leaves_the_kernel_as_it_was(run):
    state = "print(os.getcwd(), sys.path, hash(random.getstate()), time.sleep, sorted(os.environ))"
    before = run("import os, random, sys, time", state)
    assert run('check("double")', state) == before


@pytest.mark.parametrize("meddling", MEDDLING)
def test_what_a_cell_did_to_python_breaks_no_check(run, meddling):
    # All in one cell, because the kernel itself would not survive some of these.
    undo = "from cardlib_tools.patching import restore_python"
    assert "✓ double" in run(undo, f"{meddling}\ncheck('double')\n_ = restore_python()")


def test_check_hand_in_and_audit_need_no_threads_or_processes(course):
    endless = "def last(row):\n    while True: pass"
    write_all(course.exercises, {"01_tiny.ipynb": notebook(last=endless, three="%time t = 3")})
    script = f"""
from cardlib import fairness, shuffles
from cardlib.course import check, hand_in
{RIGHT["double"]}
{endless}
check("double"), check("last"), hand_in("01_tiny")
print(fairness.audit(shuffles.fisher_yates).fair, fairness.audit(lambda *_: last(0)).fair)
"""
    said = run_without_threads(script, course.exercises)
    for words in ["✓ double", "A loop never ends", "earns 3 of 7 points", "True False"]:
        assert words in said


def test_a_mistyped_call_raises_nothing(run):
    assert "no exercise called `dubble`" in run('check("dubble")')
    assert "in quotes" in run("check(double)")
    assert "no exercise notebook" in run('hand_in("99")')


def test_hand_in_grades_the_saved_file(run):
    said = run("t = 3", 'hand_in("01_tiny")')
    assert said.startswith("The saved file earns 7 of 7 points")
    assert "`exercises/01_tiny.ipynb`, saved just now" in said


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        ("def double(n)\n    return 2 * n", "must end with a colon"),
        ("def double（n）：\n    return 2 * n", "English punctuation"),
        ("oops\ndef double(n):\n    return 2 * n", "NameError"),
    ],
)
def test_an_answer_cell_that_just_failed_gets_no_tick(run, broken, words):
    said = run(broken, 'check("double")')
    assert said.startswith("✗ double") and "The answer cell" in said and words in said


def test_an_error_below_the_answer_is_only_noted(run):
    said = run(RIGHT["double"] + "\nprint(double())", 'check("double")')
    assert said.startswith("✓ double") and "The answer cell itself stopped" in said


def test_stopping_a_check_shows_no_traceback(run):
    said = run("def double(n):\n    raise KeyboardInterrupt", 'check("double")')
    assert said.startswith("You stopped this")


def save(course, name="01_tiny.ipynb", **answers):
    saved = [{**cell, "execution_count": 1} for cell in cells(**answers)]
    write_all(course.exercises, {name: as_bytes(saved)})
    os.utime(course.exercises / name, (time.time(), time.time()))  # a file's clock is coarse


def test_hand_in_warns_of_a_passed_answer_until_it_is_saved(run, course):
    before = "def last(row):\n    for x in row:\n        pass\n        return x"
    save(course, last=before)
    after = before.replace("        return", "    return")
    assert run(after, 'check("last")', 'hand_in("01_tiny")').startswith("Do not hand in yet")
    save(course, last=after)
    assert run('hand_in("01_tiny")').startswith("The saved file earns 7 of 7")


@pytest.mark.parametrize("edit", ["  # at last", " + 0"])
def test_an_edit_that_was_saved_and_not_run_is_ready(run, course, edit):
    save(course, last=RIGHT["last"] + edit)
    assert run('hand_in("01_tiny")').startswith("The saved file earns 7 of 7")


def test_only_a_save_of_this_file_for_this_run_lets_hand_in_say_just_send(run, course):
    assert run.next_step(cardlib_saved="exercises/01_tiny.ipynb") == "send"
    save(course)
    assert run.next_step() == "save-then-send"
    assert run.next_step(cardlib_saved="elsewhere/01_tiny.ipynb") == "save-then-send"
    assert run.next_step(cardlib_saved="") == "save"


def test_hand_in_grades_the_copy_that_the_editor_saved(run, course):
    save(course, "mine.ipynb", three="t = 1 + 2")
    save(course)
    step = run.next_step(cardlib_saved="exercises/mine.ipynb")
    (course.exercises / "mine.ipynb").unlink()
    assert step == "send"


def test_hand_in_grades_the_renamed_notebook_and_not_a_new_blank_one(run, course):
    save(course, "mine.ipynb")
    write_all(course.exercises, {"01_tiny.ipynb": notebook(**BLANK)})
    said = run("__session__ = '01_tiny.ipynb'", 'hand_in("01_tiny")')
    (course.exercises / "mine.ipynb").unlink()
    assert "earns 7 of 7" in said and "the file `exercises/mine.ipynb`" in said


def test_a_task_in_a_chapter_is_checked_without_points(run, course):
    task = "from cardlib.course.checking import exercise, expect_prediction\n"
    task += "@exercise('two')\ndef test_two(answer):\n    expect_prediction(answer, 2)"
    write_all(course.turns, {"01_tiny.py": task})
    assert run("two = 2", 'check("two")') == "✓ two: passed"


def test_hand_in_warns_of_a_deleted_helper(run, course):
    answer = "def double(n):\n    return helper(n)"
    write_all(course.exercises, {"01_tiny.ipynb": notebook(double=answer)})
    said = run("helper = lambda n: 2 * n", answer, 'check("double")', 'hand_in("01_tiny")')
    assert "Do not hand in yet" in said
    assert "'helper' is not defined" in said


def test_hand_in_does_not_mistake_a_reused_name_for_unsaved_work(run):
    assert "Do not hand in" not in run("t = 4", "t = 3", 'hand_in("01_tiny")')


def test_hand_in_notices_a_failed_save(run, course):
    write_all(course.exercises, {"01_tiny.ipynb": b""})
    assert "empty file" in run('hand_in("01_tiny")')


def test_hand_in_sends_a_quiz_only_with_an_id(run, course):
    checks = {"checks/test_test.py": OPEN, "test.ipynb": quiz("", why=PROMPT)}
    write_all(course.exercises, checks | {"checks/starters.json": "{}"})
    write_all(course.checks, {"starters.json": starters_file(course, assigned(course, "test"))})
    try:
        assert run('hand_in("test")').startswith("Do not hand in yet: the saved file has no id")
        assert "no student id" in run("next_up = None + 1", 'check("next_up")')
        cells = quiz_cells("ann", why=PROMPT)
        cells.insert(10, markdown(words := "每张牌在最上面的机会都一样。" * 4))
        write_all(course.exercises, {"test.ipynb": as_bytes(cells, "test")})
        said = run(*(c["source"] for c in cells if c["cell_type"] == "code"))
        assert words in said and 'just above `check("why")`' in said
        write_all(course.exercises, {"test.ipynb": quiz("ann", why=words)})
        assert run.next_step("test", cardlib_saved="exercises/test.ipynb") == "send"
    finally:
        for name in checks:
            (course.exercises / name).unlink()


def test_the_terminal_gives_the_same_verdicts(run, course, capsys, monkeypatch):
    wrong = "def double(n):\n    return n * n"
    live = run(wrong, 'check("double")')
    write_all(course.exercises, {"01_tiny.ipynb": notebook(double=wrong)})
    monkeypatch.chdir(course.exercises)
    assert main(["check"]) == 1
    said = capsys.readouterr().out
    assert live in said
    assert "2 of  4 passed,      6 of 10 points  in all" in said
    write_all(course.exercises, {"01_tiny.ipynb": as_bytes(cells(**RIGHT))})
    assert main(["check", "01_tiny.ipynb"]) == 0
    write_all(course.exercises, {"02_more.ipynb": second()})
    assert main(["check"]) == 0


def test_the_terminal_explains_what_it_cannot_check(course, capsys, monkeypatch, tmp_path):
    assert main(["check", str(course.root / "notebooks" / "01_tiny.ipynb")]) == 1
    assert "none of this course's exercises" in capsys.readouterr().out
    monkeypatch.chdir(tmp_path)
    assert main(["check", "nothing.ipynb"]) == main(["check"]) == 2
    assert "There is no course here" in capsys.readouterr().err
