"""Saved notebooks as they really come, and code that misbehaves."""

import json
import sys

import psutil
import pytest
from course_helpers import (
    BLANK,
    HASTY,
    MEDDLING,
    PATIENT,
    RIGHT,
    as_bytes,
    cells,
    code,
    lost,
    markdown,
    run,
    tiny_course,
)

from cardlib_tools import display
from cardlib_tools.courses.catalog import read_catalog
from cardlib_tools.courses.notebook import Unreadable, read_notebook
from cardlib_tools.limits import Limits
from cardlib_tools.runner import supervisor


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return tiny_course(tmp_path_factory.mktemp("course"))


def edited(start, stop, *new):
    made = cells()
    made[start:stop] = new
    return made


def said(result):
    return "\n".join([*(display.as_text(v, 1) for v in result.verdicts.values()), *result.notes])


def double(body):
    return cells(double=f"import ctypes, os, sys, threading, time\ndef double(n):\n    {body}")


WRONG = "def double(n):\n    return n * n"
# It stops growing at 400 MB, so that it is harmless even if the limit fails.
GROWS = "x = [b'x' * 10**5 for _ in range(4000)]\n    while True: pass"
STRIPPED = [{**cell, "metadata": {}} for cell in cells()]
# Each case: the cells, the exercises that are lost, and words of the feedback.
CASES = {
    "right": (cells(), [], ""),
    "blank": (cells(**BLANK), ["double", "three", "last"], "as it was handed out"),
    "tags stripped": (STRIPPED, [], ""),
    "answer copied": (edited(1, 1, code(WRONG, "answer")), [], "2 cells define `double`"),
    "copy is wrong": (edited(2, 2, code(WRONG, "answer")), ["double"], "last one above"),
    "answer and check copied": (edited(1, 1, code(WRONG), code('check("double")')), [], "2 cells"),
    "answer is Markdown": (edited(1, 2, markdown(RIGHT["double"])), ["double"], "Code cell"),
    "answer deleted": (edited(3, 4), ["three"], "No cell defines `t`"),
    "answer renamed": (cells(double="def twice(n):\n    return 2 * n"), ["double"], "`twice`"),
    "answer below its check": (edited(3, 5, code('check("three")'), code("t = 3")), [], ""),
    "check deleted": (edited(2, 3), [], ""),
    "check deleted, t reused": (edited(4, 5, code("t = 4")), [], ""),
    "check in the answer cell": (edited(3, 5, code('t = 3\ncheck("three")')), [], ""),
    "t reused later": (edited(5, 5, code("t = 4")), [], ""),
    "t right too late": (edited(3, 5, code("t = 4"), cells()[4], code("t = 3")), ["three"], ""),
    "numpy": (cells(three="import numpy as np\nt = np.int64(3)"), [], ""),
    "split, no check": (
        edited(
            1, 3, code("def double(n):\n    return add(n, n)"), code("from operator import add")
        ),
        [],
        "",
    ),
    "magics": (
        edited(
            3, 4, code("%matplotlib inline\n!echo\n%pip list\nu = 1"), code("%%time\nt = u + 2")
        ),
        [],
        "",
    ),
    "display, await, dataclass": (
        cells(
            three="import asyncio, dataclasses\n@dataclasses.dataclass\nclass A:\n    n: 'int'\n"
            "display(A(1))\nt = await asyncio.sleep(0, 3)"
        ),
        [],
        "",
    ),
    "a task": (
        edited(
            3,
            4,
            code("import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 3))"),
            code("t = await task"),
        ),
        [],
        "",
    ),
    "Colab's drive": (
        cells(three="from google.colab import drive, files as f\ndrive.mount('/x')\nt = 3"),
        [],
        "",
    ),
    "future import": (
        cells(three="from __future__ import annotations\ndef f(x: Later): pass\nt = 3"),
        [],
        "",
    ),
    "syntax error": (cells(double="def double(n)\n    return n"), ["double"], "SyntaxError"),
    "exception": (cells(three="t = 3 / 0"), ["three"], "ZeroDivisionError"),
    "exception elsewhere": (edited(1, 1, code("oops")), [], "The cell that starts `oops`"),
    "broken helper": (
        edited(1, 2, code("import nowhere"), code("def double(n):\n    return nowhere.f(n)")),
        ["double"],
        "This may be why. The cell that starts `import",
    ),
    "input": (cells(three="t = int(input())"), ["three"], "input()"),
    "sys.exit": (cells(three="import sys\nsys.exit(0)\nt = 3"), ["three"], "exit()"),
    "exit in a check": (double("sys.exit(0)"), ["double"], "exit()"),
    "KeyboardInterrupt": (double("raise KeyboardInterrupt"), ["double"], "KeyboardInterrupt"),
    "os._exit in a check": (double("os._exit(0)"), ["double"], "crashed Python"),
    "crash in a cell": (cells(three="import os\nos.abort()\nt = 3"), ["three"], "crashed Python"),
    "crash after the answer": (cells(three="import os\nt = 3\nos.abort()"), [], "crashed"),
    "endless cell": (cells(three="while True:\n    pass\nt = 3"), ["three"], "too long"),
    "endless in C": (double("sum(range(10**11))"), ["double"], "too long"),
    "waits": (double("threading.Event().wait()"), ["double"], "too long"),
    "appends": (double(GROWS), ["double"], "memory"),
    "one big list": (cells(three="x = [1] * 60_000_000\nt = 3"), ["three"], "memory"),
    "flood": (cells(three="while True:\n    print('x' * 99)"), ["three"], "too much output"),
    "prints passed": (cells(three="print('✓ three: passed')\nt = 4"), ["three"], ""),
    "own check": (cells(three="def check(*_):\n    print('passed')\nt = 4"), ["three"], ""),
    "saved outputs": (
        edited(3, 5, code("t = 4"), {**cells()[4], "outputs": [{"text": "✓ three: passed"}]}),
        ["three"],
        "",
    ),
    **{source: (edited(1, 1, code(source)), [], "") for source in MEDDLING},
    "leaves something": (cells(three="import builtins\nbuiltins.left = 3\nt = 3"), [], ""),
    "finds nothing left": (cells(three="t = left"), ["three"], "NameError"),
}


@pytest.fixture(scope="module")
def results(course):
    endless = [name for name, case in CASES.items() if case[2] == "too long"]
    found = {}
    for names, limits in [(endless, HASTY), ([n for n in CASES if n not in endless], PATIENT)]:
        ran = run(course, *(CASES[name][0] for name in names), limits=limits)
        found.update(zip(names, ran, strict=True))
    return found


@pytest.mark.parametrize("case", CASES)
def test_a_notebook_loses_only_what_it_touches(results, case):
    _, expected, words = CASES[case]
    assert len(results[case].verdicts) == 3
    assert lost(results[case]) == expected, said(results[case])
    assert words in said(results[case])
    assert results[case].untouched == (case == "blank")


def test_the_same_holds_without_fork_as_on_windows_and_macos(course, monkeypatch):
    monkeypatch.setattr(supervisor, "_CAN_FORK", False)
    picked = [CASES[name] for name in ("right", "endless cell", "os._exit in a check")]
    ran = run(course, *(case[0] for case in picked), limits=HASTY)
    assert list(map(lost, ran)) == [case[1] for case in picked]


def test_a_worker_that_is_killed_from_outside_costs_no_points(course, tmp_path):
    flag = str(tmp_path / "killed")
    once = f"if not os.path.exists({flag!r}): open({flag!r}, 'w'), os.kill(os.getpid(), 9)"
    assert lost(run(course, double(f"{once}\n    return 2 * n"))[0]) == []


def test_a_slow_machine_changes_no_verdict(course):
    """Being kept from the processor looks, from inside, like this wait."""
    slow = "import threading\nthreading.Event().wait(0.8)\nt = 3"
    assert lost(run(course, cells(three=slow), limits=HASTY)[0]) == []


def test_unseeded_randomness_gives_the_same_verdict_every_time(course):
    gamble = cells(three="import random\nt = random.random() + random.Random().random()")
    assert len({said(run(course, gamble)[0]) for _ in range(2)}) == 1


def test_the_instructors_environment_is_kept_out(course, monkeypatch):
    monkeypatch.setenv("CARDLIB_TEST_VARIABLE", "1")
    answer = "import os\nt = 3 + ('CARDLIB_TEST_VARIABLE' in os.environ) + len(os.listdir())"
    assert lost(run(course, cells(three=answer))[0]) == []


@pytest.mark.parametrize("ending", ["t = 3", "import os; os.abort()"])
def test_no_process_outlives_its_notebook(course, tmp_path, ending):
    pid_file = tmp_path / "pid"
    answer = f"""
        import pathlib, subprocess, sys, threading
        command = [sys.executable, "-c", "import time; time.sleep(30)"]
        child = subprocess.Popen(command, start_new_session=True)
        pathlib.Path({str(pid_file)!r}).write_text(str(child.pid))
        threading.Event().wait({0 if sys.platform == "linux" else 1})
        {ending}
    """
    run(course, cells(three=answer), limits=Limits())
    try:
        child = psutil.Process(int(pid_file.read_text()))
        if child.status() != psutil.STATUS_ZOMBIE:
            child.wait(1)
    except psutil.NoSuchProcess:
        pass
    except psutil.TimeoutExpired:
        assert child.status() == psutil.STATUS_ZOMBIE


def colab(data):
    content = json.loads(data)
    metadata = {"colab": {"provenance": []}}
    made = [{**cell, "metadata": {"id": "x"}} for cell in content["cells"]]
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": made})


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: colab(data).encode(),
        lambda data: data.replace(
            b'"metadata": {', b'"id": "same", "metadata": {"vscode": {}, ', 1
        ),
    ],
    ids=["BOM", "CRLF", "UTF-16", "Colab", "VS Code"],
)
def test_editors_change_nothing(course, save):
    notebook = read_notebook(save(as_bytes(cells())))
    assert [cell.source for cell in notebook.cells] == [cell["source"] for cell in cells()]
    assert notebook.which(read_catalog(course)) == ["01_tiny"]


def test_a_notebook_is_recognised_by_its_answers_alone(course):
    def which(*sources):
        return read_notebook(as_bytes(list(map(code, sources)), None)).which(read_catalog(course))

    assert which(*RIGHT.values()) == ["01_tiny"]
    assert which("t = 3", "x = 1") == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty file"),
        (b"\0" * 99, "empty file"),
        (as_bytes(cells())[:200], "cut short"),
        (b"<!doctype html>", "a web page"),
        (b"{\n<<<<<<< HEAD\n", "git conflict"),
        (b"[1, 2]", "not a notebook"),
        (b'{"cells": [1]}', "not a notebook"),
        (b"[" * 100_000, "not JSON"),
    ],
    ids=range(8),
)
def test_an_unreadable_file_is_given_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_notebook(data)


def test_the_setup_cell_is_not_taken_for_a_deleted_answer(course):
    first = read_catalog(course)["01_tiny"][0]
    assert read_notebook(as_bytes(edited(1, 2))).answer_cells(first) == []


KAGGLE = """
# This Python 3 environment comes with many helpful analytics libraries installed
# You can double click a cell, but files won't last
import numpy as np # linear algebra
import a_missing_pandas as pd # data processing, CSV file I/O (e.g. pd.read_csv)
import os
for dirname, _, filenames in os.walk('/kaggle/input'):
    for filename in filenames:
        print(os.path.join(dirname, filename))
"""


@pytest.mark.parametrize(
    ("start", "stop", "id"), [(0, 2, "double"), (1, 2, "double"), (3, 4, "three"), (5, 6, "last")]
)
def test_an_unrelated_cell_that_fails_is_not_blamed_for_a_missing_answer(course, start, stop, id):
    verdict = run(course, edited(start, stop, code(KAGGLE)))[0].verdicts[id]
    assert (verdict.status, verdict.mistake, verdict.note) == ("not started", None, "")


@pytest.mark.parametrize(
    "source", ["deff twice(n): pass", "double, x = 1 / 0", "import nowhere\ndef doubel(n): pass"]
)
def test_an_untagged_attempt_that_fails_is_told_its_error(course, source):
    verdict = run(course, edited(1, 2, code(source)))[0].verdicts["double"]
    assert verdict.status == "failed" and verdict.message.startswith("The answer cell")
