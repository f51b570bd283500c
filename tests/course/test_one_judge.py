"""Every shipped solution, right and wrong, gets one verdict down every path."""

import html
import re
import shlex
import shutil
import subprocess
import sys
from itertools import zip_longest
from unittest.mock import patch
from xml.etree import ElementTree

import nbformat
import pytest
from course_helpers import write_all
from nbclient import NotebookClient

from cardlib.course.cli import main
from cardlib_tools import display
from cardlib_tools.authoring.tasks import verify_tasks
from cardlib_tools.courses.catalog import assigned, read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.courses.hidden import with_hidden
from cardlib_tools.courses.notebook import read_notebook
from cardlib_tools.grading import grader
from cardlib_tools.rewriting.solutions import filled, read_solutions
from cardlib_tools.runner.hidden import run_with_hidden

COURSE = Course.installed()
QUIZZES = [path.stem for path in sorted(COURSE.exercises.glob("quiz_*.ipynb"))]
CATALOG = with_hidden(COURSE, read_catalog(COURSE, [*assigned(COURSE, "1-17"), *QUIZZES]))


def checked_in(name):
    return [exercise for exercise in CATALOG[name] if not exercise.written]


def sittings(name):
    """Notebooks that between them hold every solution that is code."""
    solutions, blank = read_solutions(COURSE, name), COURSE.exercises / f"{name}.ipynb"
    columns = [[(e, s.source) for s in solutions if s.exercise == e.id] for e in checked_in(name)]
    rows = [dict(filter(None, row)) for row in zip_longest(*columns)]
    return [(answers, filled(blank.read_bytes(), answers)) for answers in rows]


def words(text):
    return "".join(re.sub(r"[`\s]", "", text))


def in_a_kernel(client, path):
    """What the check cells say, and what the last cell says."""
    said = []
    for cell in [nbformat.v4.new_code_cell("%reset -f"), *nbformat.read(path, 4).cells]:
        client.nb.cells = [cell]
        client.execute_cell(cell, 0)
        said += [out.data["text/plain"] for out in cell.get("outputs", []) if "data" in out]
    return "".join(said[:-1]), said[-1]


def by_plain_pytest(folder, name, papers):
    """What it says of each paper. One run takes them all, each in a course of its own."""
    for n, (_, data) in enumerate(papers):
        shutil.copytree(COURSE.checks, folder / f"s{n}/exercises/checks")
        write_all(folder, {f"s{n}/exercises/{name}.ipynb": data})
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--disable-plugin-autoload"]
    command += ["--import-mode=importlib", "--rootdir=.", "--junitxml=report.xml"]
    command += ["-o", f"pythonpath={shlex.quote(str(COURSE.checks))}"]  # for quiz_forms
    command += [f"s{n}/exercises/checks/test_{name}.py" for n in range(len(papers))]
    subprocess.run(command, cwd=folder, capture_output=True)
    every = list(ElementTree.parse(folder / "report.xml").iter("testcase"))
    for n in range(len(papers)):
        tests = [test for test in every if test.get("classname").startswith(f"s{n}.")]
        assert len(tests) >= len(checked_in(name))
        yield "".join(problem.text for test in tests for problem in test)


def by_grade(folder, name, papers):
    """Grade the folder `class`, and return the results that the grader got for each paper."""
    results = {}

    def code_in(notebook):
        return tuple(cell.source for cell in notebook.cells)

    def run_and_keep(supervisor, jobs):
        found = run_with_hidden(supervisor, jobs)
        results.update(zip([code_in(job.notebook) for job in jobs], found, strict=True))
        return found

    with patch.object(grader, "run_with_hidden", run_and_keep):
        main(["grade", str(folder / "class"), "--out", str(folder / "out"), "--chapters", name])
    return [results[code_in(read_notebook(data))] for _, data in papers]


def by_check(folder, course, capsys):
    """What one run of `cardlib check` says of each notebook in the folder, by its file's name."""
    capsys.readouterr()
    main(["check", str(folder), "--course", str(course)])
    _, *parts = re.split(r"(?m)^(s\d+\.ipynb)$", capsys.readouterr().out)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("name", CATALOG)
def test_all_paths_agree(name, verified, tmp_path, capsys):
    mine, papers = tmp_path / "mine", sittings(name)
    shutil.copytree(COURSE.checks, mine / "exercises" / "checks")
    write_all(tmp_path / "class", {f"s{n}.ipynb": data for n, (_, data) in enumerate(papers)})
    plainly = list(by_plain_pytest(tmp_path / "plain", name, papers))
    _, by_verify = verified(name)
    results = by_grade(tmp_path, name, papers)
    in_terminal = by_check(tmp_path / "class", mine, capsys)
    path = mine / "exercises" / f"{name}.ipynb"
    resources = {"metadata": {"path": path.parent}}
    client = NotebookClient(nbformat.v4.new_notebook(), resources=resources, allow_errors=True)
    with client.setup_kernel():
        for n, ((answers, data), result) in enumerate(zip(papers, results, strict=True)):
            path.write_bytes(data)
            live, handed_in = in_a_kernel(client, path)
            page = (tmp_path / f"out/feedback/s{n}.html").read_text(encoding="utf-8")
            graded = html.unescape(re.sub(r"<[^>]*>", "", page))
            checked, plain = in_terminal[f"s{n}.ipynb"], plainly[n]
            for exercise in answers:
                verdict = result.open.verdicts[exercise.id]
                told = words(display.as_text(verdict, exercise.points))
                assert display.heading(verdict, exercise.points) in handed_in
                assert told in words(live) and told in words(checked)
                failed = verdict.credit < 1
                assert told in words(plain) if failed else f" {exercise.id}:" not in plain
                # Only these two run hidden checks as well.
                final = result.final.verdicts[exercise.id], exercise.points
                assert words(display.as_text(*final, final=True)) in words(graded)
                assert words(display.as_text(*final)) in words(by_verify)


@pytest.mark.slow
def test_the_verify_command_prints_those_verdicts(verified, capsys):
    assert main(["verify", "--verbose", "--chapters", "01_a_card"]) == 0
    _, by_verify = verified("01_a_card")
    assert by_verify and by_verify in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in CATALOG if name not in QUIZZES])
def test_verify_accepts_the_tasks_of_the_chapter(name):
    problems, _ = verify_tasks(COURSE, name)
    assert problems == []
