"""Every shipped solution, right and wrong, gets one verdict down every path."""

import html
import re
import shutil
import subprocess
import sys
from itertools import zip_longest
from xml.etree import ElementTree

import nbformat
import pytest
from course_helpers import write_all
from nbclient import NotebookClient

from cardlib.course._model import display
from cardlib.course._model.catalog import assigned, read_catalog
from cardlib.course._model.course import Course
from cardlib.course._model.hidden import with_hidden
from cardlib.course._model.notebook import read_notebook
from cardlib.course._model.solutions import filled, read_solutions
from cardlib.course._runner.hidden import run_with_hidden
from cardlib.course._runner.plan import plan
from cardlib.course._runner.supervisor import Supervisor
from cardlib.course.cli import main

COURSE = Course.installed()
QUIZZES = [path.stem for path in sorted(COURSE.exercises.glob("quiz_*.ipynb"))]
CATALOG = with_hidden(COURSE, read_catalog(COURSE, [*assigned(COURSE, None), *QUIZZES]))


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


def by_plain_pytest(folder, name):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--disable-plugin-autoload"]
    command += [f"exercises/checks/test_{name}.py", "--junitxml=report.xml"]
    subprocess.run(command, cwd=folder, capture_output=True)
    tests = list(ElementTree.parse(folder / "report.xml").iter("testcase"))
    assert len(tests) >= len(checked_in(name))
    return "".join(problem.text for test in tests for problem in test)


@pytest.mark.parametrize("name", CATALOG)
def test_all_paths_agree(name, tmp_path, capsys):
    mine, papers = tmp_path / "mine", sittings(name)
    shutil.copytree(COURSE.checks, mine / "exercises" / "checks")
    write_all(tmp_path / "class", {f"s{n}.ipynb": data for n, (_, data) in enumerate(papers)})
    assert main(["verify", "--verbose", "--chapters", name]) == 0
    verified = capsys.readouterr().out
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out"), "--chapters", name])
    jobs = [plan(read_notebook(data), CATALOG[name]) for _, data in papers]
    results = run_with_hidden(Supervisor(), jobs)
    path = mine / "exercises" / f"{name}.ipynb"
    resources = {"metadata": {"path": path.parent}}
    client = NotebookClient(nbformat.v4.new_notebook(), resources=resources, allow_errors=True)
    with client.setup_kernel():
        for n, ((answers, data), result) in enumerate(zip(papers, results, strict=True)):
            path.write_bytes(data)
            live, handed_in = in_a_kernel(client, path)
            main(["check", str(path)])
            page = (tmp_path / f"out/feedback/s{n}.html").read_text(encoding="utf-8")
            graded = html.unescape(re.sub(r"<[^>]*>", "", page))
            checked, plain = capsys.readouterr().out, by_plain_pytest(mine, name)
            for exercise in answers:
                verdict = result.open.verdicts[exercise.id]
                told = words(display.as_text(verdict, exercise.points))
                assert display.heading(verdict, exercise.points) in handed_in
                assert told in words(live) and told in words(checked)
                failed = verdict.credit < 1
                assert told in words(plain) if failed else f" {exercise.id}:" not in plain
                # Only these two run hidden checks as well.
                final = words(display.as_text(result.final.verdicts[exercise.id], exercise.points))
                assert final in words(graded) and final in words(verified)
