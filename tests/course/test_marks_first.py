"""Looking for a mistake never changes a mark, nor anything of the student's."""

import linecache

import pytest
from course_helpers import PATIENT, as_bytes, cells, code, judged, tiny_course

from cardlib_tools.courses.catalog import read_catalog
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.judge.judge import Judge
from cardlib_tools.runner.plan import plan
from cardlib_tools.runner.supervisor import Supervisor

# How some shared data is made, and how it is reached. `double` takes a copy and changes that, so a
# mutation that drops the [:] changes the data. `last` is right only while the data is whole.
SHARED = {
    "a list in a dict": ("ORDER = {'steps': [1, 2, 3]}", "ORDER['steps']"),
    "a list in a tuple": ("ORDER = ([1, 2, 3],)", "ORDER[0]"),
    "an attribute": ("class Box: pass\nbox = Box()\nbox.steps = [1, 2, 3]", "box.steps"),
    "a slot": ("class Box: __slots__ = ('s',)\nbox = Box()\nbox.s = [1, 2, 3]", "box.s"),
    "a class": ("class Box:\n    steps = [1, 2, 3]", "Box.steps"),
    "a default": ("def steps(kept=[1, 2, 3]):\n    return kept", "steps()"),
    "a closure": ("steps = (lambda kept: lambda: kept)([1, 2, 3])", "steps()"),
    "a module": (
        "import types\nmine = types.ModuleType('m')\nmine.steps = [1, 2, 3]",
        "mine.steps",
    ),
    "a bound method": ("get = {0: [1, 2, 3]}.get", "get(0)"),
    "a generator": ("rows = (row for row in [[1, 2, 3]] * 9999)", "next(rows)"),
    "globals()": ("steps = [1, 2, 3]", "globals()['st' + 'eps']"),
}


def shared_answers(setup, data):
    double = f"def double(n):\n    s = {data}[:]\n    s.remove(3)\n    return n + s[0]"
    last = f"def last(row):\n    return row[len({data}) - 1]"
    return [code(setup), *cells(double=double, last=last)]


@pytest.fixture(scope="module")
def exercises(tmp_path_factory):
    return read_catalog(tiny_course(tmp_path_factory.mktemp("course")))["01_tiny"]


def marks(verdicts):
    return [(verdict.status, verdict.credit) for verdict in verdicts]


@pytest.mark.parametrize("name", SHARED)
def test_live_marks_are_equal_with_diagnosis_on_and_off(exercises, name):
    def sit(diagnosing):
        namespace = {"__name__": "__main__"}
        for number, cell in enumerate(shared_answers(*SHARED[name])):
            source, file = cell["source"], f"shared {number}"
            if "check" not in source and "hand_in" not in source:
                linecache.cache[file] = (0, None, source.splitlines(True), file)
                exec(compile(source, file, "exec"), namespace)
        judge = Judge(namespace, limits=PATIENT, diagnosing=diagnosing)
        return marks(map(judge.verdict, exercises))

    assert sit(True) == sit(False) == [("failed", 0), ("passed", 1), ("passed", 1)]


def graded(exercises, notebooks, diagnosing):
    jobs = [plan(read_notebook(as_bytes(notebook)), exercises) for notebook in notebooks]
    for job in jobs:
        job.diagnosing = diagnosing
    return Supervisor(PATIENT).run(jobs)


def test_graded_marks_are_equal_with_diagnosis_on_and_off(exercises):
    notebooks = [shared_answers(*shared) for shared in SHARED.values()]
    # No snapshot reaches into a library, but by then the marks are settled.
    hoard = "import functools\n@functools.singledispatch\ndef box(_): pass\nbox.steps = [1, 2, 3]"
    notebooks.append(shared_answers(hoard, "box.steps"))
    for diagnosing in (True, False):
        for result in graded(exercises, notebooks, diagnosing):
            assert marks(result.verdicts.values()) == [("failed", 0), ("passed", 1), ("passed", 1)]


def test_a_diagnosis_that_crashes_costs_only_its_own_words(exercises):
    crashes = "from os import abort\ndef double(n):\n    return abort() if n == 4 else n + 1"
    notebook = cells(double=crashes, last="def last(row):\n    row[-1]")
    verdicts = graded(exercises, [notebook], True)[0].verdicts
    assert marks(verdicts.values()) == [("failed", 0), ("passed", 1), ("failed", 0)]
    assert "should give `0`" in verdicts["double"].message and verdicts["last"].line


def test_a_second_run_that_goes_otherwise_changes_no_mark(exercises):
    once = "import pathlib\nseen = pathlib.Path('seen')\nagain = seen.exists()\nseen.touch()"
    double = "def double(n):\n    return 2 * n if again else n + 1"
    (result,) = graded(exercises, [[code(once), *cells(double=double)]], True)
    assert marks([result.verdicts["double"]]) == [("failed", 0)]


def test_a_live_diagnosis_puts_back_every_kind_of_object(tmp_path):
    answer = """
import collections, random, numpy
calls, seen, tally = 0, set(), collections.Counter()
queue, rng, grid = collections.deque(), random.Random(1), numpy.zeros(2)
class Log:
    count = 0
def f(a, b):
    global calls
    calls += 1
    seen.add(a), queue.append(rng.random()), tally.update([b])
    grid[0] += 1
    Log.count += 1
    return a >= b
"""
    namespace = {"__name__": "__main__"}
    check = "for a in range(3):\n for b in range(3):\n  expect(answer, a, b, returns=a > b)"
    assert judged(tmp_path, check, answer, namespace=namespace).mistake.id == "boundary"
    state = "calls, seen, dict(tally), len(queue), grid[0], Log.count, rng.random()"
    assert eval(state, namespace) == (1, {0}, {0: 1}, 1, 1, 1, pytest.approx(0.8474337))
