"""The autograder, run in a scratch copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from assessed import FLOAT_HALF, HIDDEN, Assessed, quiz
from course_helpers import write_all

from cardlib.course.cli import main

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")


@pytest.fixture
def room(tmp_path):
    return Assessed(tmp_path)


def unpack(room, *flags):
    bundle, root = room.folder / "autograder.zip", room.folder / "autograder"
    assert main(room.command("gradescope", bundle, *flags)) == 0
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(root / "source")
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    return root


def submit(root, files, sid="ann"):
    """The results, or None if the autograder failed."""
    shutil.rmtree(root / "submission", ignore_errors=True)
    write_all(root / "submission", files)
    write_all(root, {"submission_metadata.json": json.dumps({"users": [{"sid": sid}]})})
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(["./run_autograder"], cwd=root, env={"PATH": path, "LANG": "C.UTF-8"})
    results = root / "results/results.json"
    assert results.exists() == (done.returncode == 0)
    return json.loads(results.read_bytes()) if results.exists() else None


def test_it_gives_the_points_that_grade_gives(room):
    papers = {
        "ann": quiz("ann"),
        "bo": quiz("bo", half=FLOAT_HALF),
        "cy": quiz("cy", half="half = abs", next_up="next_up = 0"),
        "di": quiz("di")[:200],
    }
    settings = room.file("settings.toml", "[points]\nhalf = 5")
    room.hand_in({f"{name}.ipynb": paper for name, paper in papers.items()})
    room.grade("--settings", settings)
    root = unpack(room, "--settings", settings)
    shutil.rmtree(room.course.root)
    assert [row["total"] for row in room.rows()] == ["7", "3.25", "0", "0"]
    for row in room.rows():
        result = submit(root, {"work/Copy of test.ipynb": papers[row["student"]]}, row["student"])
        points = {test["name"]: test["score"] for test in result["tests"]}
        assert result["score"] == sum(points.values()) == float(row["total"])
        assert all(points[id] == float(row[id] or 0) for id in ("half", "next_up"))
    assert "damaged or cut short" in result["output"]


def test_hidden_results_wait_for_publication_and_a_borrowed_id_is_for_the_instructor(room):
    root = unpack(room)
    assert sorted(path.name for path in root.glob("source/exercises/hidden/*")) == ["test_test.py"]
    passes, fails = (
        submit(root, {"a.ipynb": paper}) for paper in (quiz("ann"), quiz("bo", half=FLOAT_HALF))
    )
    seen = [
        [t for t in result["tests"] if t["visibility"] == "visible"] for result in (passes, fails)
    ]
    assert seen[0] == seen[1] and "98765" not in json.dumps(fails)
    others = {test["name"]: test for test in fails["tests"] if test["visibility"] != "visible"}
    assert {test["visibility"] for test in others.values()} == {"after_published"}
    assert "odd number" in others["half"]["output"]
    assert "'bo'" in others["To look at"]["output"] and len(passes["tests"]) == 4


def test_a_fault_of_the_grader_writes_no_score(room):
    write_all(room.course.hidden, {"test_test.py": HIDDEN + "import no_such_module"})
    assert submit(unpack(room), {"a.ipynb": quiz("ann")}) is None


def test_only_an_autograder_is_written_over(room):
    unpack(room)
    unpack(room)
    download = room.file("submissions.zip", "the class's work")
    assert main(room.command("gradescope", download)) == 2
    assert Path(download).read_text() == "the class's work"


def test_a_failed_open_check_says_so_though_it_has_no_points(room):
    tests = submit(unpack(room), {"a.ipynb": quiz("ann", half="half = abs")})["tests"]
    assert [(test["max_score"], test["status"]) for test in tests[:3]] == [
        *((0, "failed"), (4, "failed"), (2, "passed"))
    ]
