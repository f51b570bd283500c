"""A tiny course that is quick to grade, and notebooks that answer it."""

import csv
import html
import io
import json
import linecache
import textwrap
import zipfile

from cardlib.course import checking
from cardlib.course.cli import main
from cardlib_tools import display
from cardlib_tools.courses.catalog import Exercise, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.judge.judge import Judge
from cardlib_tools.limits import Limits
from cardlib_tools.runner.plan import plan
from cardlib_tools.runner.supervisor import Supervisor

CHECKS = """
from cardlib.course.checking import exercise, expect, expect_prediction

@exercise("double", points=1)
def test_double(answer):
    for n in range(5):
        expect(answer, n, returns=n + n, mistakes={"It squares.": n * n})

@exercise("three", points=2, name="t")
def test_three(answer):
    expect_prediction(answer, 3)

@exercise("last", points=4)
def test_last(answer):
    expect(answer, [1, 2, 3], returns=3)
"""
SECOND_CHECKS = """
from cardlib.course.checking import exercise

@exercise("suits", points=3)
def test_suits(answer):
    assert answer == 4
"""
BLANK = {"double": "def double(n):\n    ...", "three": "t = ...", "last": "def last(row):\n    ..."}
RIGHT = {
    "double": "def double(n):\n    return 2 * n",
    "three": "t = 3",
    "last": "def last(row):\n    return row[-1]",
}
MEDDLING = [
    "import random\nrandom.seed = random.Random = random.getstate = 42",
    "import builtins\nbuiltins.isinstance = builtins.range = builtins.len = lambda *_: 0",
    "import sys\nsys.setrecursionlimit(60)",
]
# Only a test of the time limit may be short of time, or a slow machine would change its result.
PATIENT = Limits(check_seconds=20, cell_seconds=20, memory_mb=200, output_mb=0.1)
HASTY = Limits(check_seconds=0.3, cell_seconds=0.5, memory_mb=200, output_mb=0.1)


def code(source, *tags):
    return {
        "cell_type": "code",
        "source": textwrap.dedent(source).strip("\n"),
        "metadata": {"tags": list(tags)},
        "outputs": [],
        "execution_count": None,
    }


def markdown(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


def cells(**answers):
    """Setup is at 0. The answers are at 1, 3 and 5, each with its check after it."""
    made = [code("from cardlib.course import check, hand_in")]
    for id, source in (RIGHT | answers).items():
        made += [code(source, "answer"), code(f'check("{id}")')]
    return [*made, code('hand_in("01_tiny")')]


def as_bytes(cells, name="01_tiny", version="1.0.0"):
    metadata = {"cardlib": {"format": 1, "notebook": name, "version": version}} if name else {}
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(content, indent=1, ensure_ascii=False).encode()


def notebook(**answers):
    return as_bytes(cells(**answers))


def second(answer="suits = 4"):
    return as_bytes([code(answer, "answer"), code('check("suits")')], "02_more")


def write_all(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def tiny_course(folder):
    solutions = "".join(f"# %% {id} right\n{source}\n" for id, source in RIGHT.items())
    chapter = "See [more](02_more.ipynb), [words](glossary.md) and [ex](../exercises/01_tiny.ipynb)"
    files = {
        "notebooks/00_start_here.ipynb": as_bytes([markdown("[Go](01_tiny.ipynb)")], None),
        "notebooks/01_tiny.ipynb": as_bytes([markdown(chapter)], None),
        "notebooks/02_more.ipynb": as_bytes([], None),
        "notebooks/glossary.md": "[bull](02_more.ipynb#bull)",
        "exercises/01_tiny.ipynb": notebook(**BLANK),
        "exercises/02_more.ipynb": second("suits = ..."),
        "exercises/checks/test_01_tiny.py": CHECKS,
        "exercises/checks/test_02_more.py": SECOND_CHECKS,
        "exercises/solutions/01_tiny.py": solutions + "# %% three wrong: not the right\nt = 4\n",
        "exercises/solutions/02_more.py": "# %% suits right\nsuits = 4\n",
    }
    return Course(write_all(folder, files))


def run(course, *notebooks, limits=PATIENT, sandbox=None):
    """The results for these lists of cells, from one worker."""
    exercises = read_catalog(course)["01_tiny"]
    jobs = [plan(read_notebook(as_bytes(cells)), exercises) for cells in notebooks]
    return Supervisor(limits, sandbox).run(jobs)


def judged(folder, check, answer, options="", limits=PATIENT, starter="", namespace=None):
    """The verdict on the function or value `f`. `check` is the body of its test."""
    body, *more = check.partition("\n@exercise")
    helpers = ", ".join(set(checking.__all__) - {"answer", "dealt"})
    source = "import pytest\n" if "pytest" in check else ""
    source += (
        "from fractions import Fraction\nfrom cardlib import *\n"
        "from cardlib import shuffles, poker\n"
        f"from cardlib.course.checking import {helpers}\n"
        f"@exercise('f', points=1, {options})\ndef test_f(answer):\n"
    )
    write_all(folder, {"test_one.py": source + textwrap.indent(body, "    ") + "".join(more)})
    linecache.cache["answer"] = (0, None, answer.splitlines(True), "answer")
    namespace = {} if namespace is None else namespace
    exec(compile(answer, "answer", "exec"), namespace)
    exercise = Exercise("f", "one", 1, "f", folder / "test_one.py", (starter,) if starter else ())
    return Judge(namespace, limits=limits).verdict(exercise)


def told(verdict):
    return display.as_text(verdict, 1)


def lost(result):
    return [id for id, verdict in result.verdicts.items() if verdict.status != "passed"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Classroom:
    """A tiny course, a folder of submissions and the results, in a path with awkward letters."""

    def __init__(self, folder):
        self.folder = folder / "my class [1] 纸牌"
        self.course = tiny_course(self.folder / "course")
        self.submissions, self.out = self.folder / "handed in", self.folder / "out"

    def hand_in(self, files):
        write_all(self.submissions, files)
        return self

    def file(self, name, content):
        return str(write_all(self.folder, {name: content}) / name)

    def arguments(self, *flags, chapters="1"):
        places = [self.submissions, "--out", self.out, "--course", self.course.root]
        return ["grade", *map(str, places), "--chapters", chapters, *flags]

    def grade(self, *flags, chapters="1", exit_code=0):
        """Each student's total and status."""
        assert main(self.arguments(*flags, chapters=chapters)) == exit_code
        if exit_code == 2:
            return None
        return {row["student"]: (float(row["total"]), row["status"]) for row in self.rows()}

    def rows(self, name="grades.csv"):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def text(self, name):
        return html.unescape((self.out / name).read_text(encoding="utf-8"))

    def returned(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return archive.namelist()
