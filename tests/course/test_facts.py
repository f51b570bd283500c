"""The rows depend on the facts alone, and not on the order in which a folder learnt them."""

import json
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import pytest
from assessed import PROMPT, Assessed, quiz
from course_helpers import BLANK, Classroom, notebook, second, write_all, zipped
from filelock import FileLock
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from cardlib.course.cli import main
from cardlib_tools import files
from cardlib_tools.grading import grader
from cardlib_tools.runner.supervisor import Supervisor

NB = "01_tiny.ipynb"
FULL, SQUARES = notebook(), notebook(double="def double(n):\n    return n * n")
ASSIGNMENTS = {
    "1": [FULL, SQUARES, notebook(**BLANK), b"{"],
    "test": [
        quiz("s", why="Because."),
        quiz("s", why="Just so.", half="half = abs"),
        quiz("s", why=PROMPT),
        b"",
    ],
}
NAMES = st.sampled_from(["ann", "bo"])
stored_verdicts = {}


def run_once(supervisor, jobs, run=grader.run_with_hidden):
    """Running notebooks is tested elsewhere, so here each is run only the first time."""
    keys = [repr((job.exercises[0].notebook, job.notebook.cells)) for job in jobs]
    for key, job in zip(keys, jobs, strict=True):
        if key not in stored_verdicts:
            (stored_verdicts[key],) = run(supervisor, [job])
    return [stored_verdicts[key] for key in keys]


class Term(RuleBasedStateMachine):
    """One folder lives through a term. After each step, a fresh one is given the same facts."""

    def __init__(self):
        super().__init__()
        self.undo = ExitStack()
        self.room = Assessed(Path(self.undo.enter_context(tempfile.TemporaryDirectory())))
        self.undo.enter_context(patch.object(grader, "run_with_hidden", run_once))
        self.lasting, self.chapters, self.count = self.room.out, "test", 0
        self.downloads = {chapters: [] for chapters in ASSIGNMENTS}
        self.overrides = {chapters: {} for chapters in ASSIGNMENTS}
        self.drops = {chapters: [] for chapters in ASSIGNMENTS}
        self.marks = b""

    def teardown(self):
        self.undo.close()

    @initialize()
    def start(self):
        self.first_download()

    def first_download(self):
        work = ASSIGNMENTS[self.chapters]
        self.arrive({f"hw_{n}_attempt_2027-01-05-09-00-00_a.ipynb": work[1] for n in ("ann", "cy")})

    def grade(self, download, *flags, out=None, exit_code=0):
        self.room.submissions, self.room.out = download, out or self.lasting
        self.room.grade("--no-sandbox", *flags, chapters=self.chapters, exit_code=exit_code)

    def new_download(self, content):
        self.count += 1
        self.downloads[self.chapters].append(self.room.folder / f"download {self.count}")
        return write_all(self.downloads[self.chapters][-1], content)

    def arrive(self, content):
        self.grade(self.new_download(content))

    def regrade(self, *flags):
        self.grade(self.downloads[self.chapters][0], *flags)

    def rows(self, out):
        self.room.out = out
        return self.room.rows(), self.room.rows("students.csv")

    def write_overrides(self, out):
        lines = [f"{name},,{points}" for name, points in self.overrides[self.chapters].items()]
        write_all(out, {"overrides.csv": "\n".join(["student,exercise,points", *lines])})

    def compare(self):
        fresh = self.room.folder / "fresh"
        shutil.rmtree(fresh, ignore_errors=True)
        for download in reversed(self.downloads[self.chapters]):
            self.grade(download, out=fresh)
        self.write_overrides(fresh)
        if self.chapters == "test" and self.marks:
            write_all(fresh, {"marks/Kim.csv": self.marks})
        drops = [word for name in self.drops[self.chapters] for word in ("--drop", name)]
        self.grade(self.downloads[self.chapters][-1], *drops, out=fresh)
        assert self.rows(self.lasting) == self.rows(fresh)

    def present(self):
        return [row["student"] for row in self.rows(self.lasting)[0]]

    @rule(name=NAMES, day=st.integers(1, 9), which=st.integers(0, 3))
    def download(self, name, day, which):
        work = ASSIGNMENTS[self.chapters][which]
        self.arrive({f"hw_{name}_attempt_2027-01-0{day}-09-00-00_a.ipynb": work})
        self.compare()

    @rule(name=NAMES, which=st.integers(0, 3))
    def late_work(self, name, which):
        self.arrive({f"{name}.ipynb": ASSIGNMENTS[self.chapters][which]})
        self.compare()

    @precondition(lambda self: self.chapters == "test")
    @rule(points=st.sampled_from("013"), steps=st.integers(0, 2))
    def mark(self, points, steps):
        self.room.out = self.lasting
        desk = self.room.desk("Kim")
        desk.move(steps)
        desk.give(desk.view()["paper"]["id"], points)
        self.marks = (self.lasting / "marks/Kim.csv").read_bytes()
        self.regrade()
        self.compare()

    @rule(points=st.integers(0, 9))
    def override(self, points):
        self.overrides[self.chapters][self.present()[0]] = points
        self.write_overrides(self.lasting)
        self.regrade()
        self.compare()

    @precondition(lambda self: self.present()[0] != "cy")
    @rule()
    def drop(self):
        self.drops[self.chapters].append(self.present()[0])
        self.regrade("--drop", self.drops[self.chapters][-1])
        self.compare()

    def turn_to_the_other_assignment(self):
        (self.chapters,) = ASSIGNMENTS.keys() - {self.chapters}

    @rule()
    def another_assignment(self):
        self.turn_to_the_other_assignment()
        self.regrade() if self.downloads[self.chapters] else self.first_download()
        self.compare()

    @rule(writes=st.integers(0, 12), switching=st.booleans())
    def interrupted_run(self, writes, switching):
        if switching and all(self.downloads.values()):
            self.turn_to_the_other_assignment()
        download = self.new_download({"bo.ipynb": ASSIGNMENTS[self.chapters][0]})
        left, replace = iter(range(writes)), files.os.replace

        def stopping(old, new):
            if next(left, None) is None:
                raise KeyboardInterrupt
            replace(old, new)

        self.room.submissions, self.room.out = download, self.lasting
        with patch.object(files.os, "replace", stopping):
            main(self.room.arguments("--no-sandbox", chapters=self.chapters))
        self.grade(download)
        self.compare()


TestTerm = Term.TestCase
TestTerm.settings = settings(max_examples=8, stateful_step_count=7)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def totals(room, download, content, *flags, **options):
    room.submissions = write_all(room.folder / download, content)
    return {who: total for who, (total, _) in room.grade(*flags, **options).items()}


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_only_a_changed_file_in_the_same_place_replaces_an_undated_one(room):
    assert totals(room, "late", {"ann.ipynb": FULL}) == {"ann": 7}
    assert totals(room, "in", {"Ann.ipynb": SQUARES}) == {"Ann": 7}
    assert totals(room, "late", {"ann.ipynb": notebook(three="t = 0")}) == {"Ann": 6}


def test_a_second_download_under_one_name_keeps_the_worked_attempt(room):
    for day, work in [("10", FULL), ("11", notebook(**BLANK))]:
        attempt = {f"hw_ann_attempt_2025-10-{day}-09-00-00_{NB}": work}
        room.submissions = room.file("gradebook_hw.zip", zipped(attempt))
        assert room.grade() == {"ann": (7, "graded")}


def test_a_switch_that_cannot_move_a_file_changes_nothing(room, capsys):
    totals(room, "week1", {"ann.ipynb": FULL})
    totals(room, "week2", {"ann.ipynb": second()}, chapters="2")
    before, rename = everything_in(room.out), Path.rename

    def locked(path, target):
        if path == room.out / "earlier-01_tiny/grades.csv":
            raise PermissionError
        return rename(path, target)

    room.submissions = room.folder / "week1"
    with patch.object(Path, "rename", locked):
        room.grade(exit_code=2)
    assert "grades.csv. Is it open in another program?" in capsys.readouterr().err
    assert everything_in(room.out) == before
    assert [path.name for path in room.out.glob("earlier-*")] == ["earlier-01_tiny"]


def test_a_switch_that_was_killed_half_way_is_undone_by_the_next_run(room):
    write_all(room.out, {"overrides.csv": "student,exercise,points\nann,,2"})
    totals(room, "week1", {"ann.ipynb": FULL})
    moves = [[name, f"earlier-01_tiny/{name}"] for name in ("overrides.csv", ".results")]
    write_all(room.out, {".switching.json": json.dumps(moves), "earlier-01_tiny/x": ""})
    (room.out / "overrides.csv").rename(room.out / "earlier-01_tiny/overrides.csv")
    assert totals(room, "week1", {}) == {"ann": 2}


def test_a_second_command_on_one_folder_is_refused(room, capsys):
    totals(room, "in", {"ann.ipynb": FULL})
    with FileLock(room.out / ".lock"):
        room.hand_in({"bo.ipynb": FULL}).grade(exit_code=2)
    assert "Another `cardlib grade`" in capsys.readouterr().err
    assert [*room.grade()] == ["ann", "bo"]


def test_correcting_one_check_reruns_only_its_notebook(room):
    work = {f"ann/{NB}": FULL, "ann/02_more.ipynb": second()}
    assert totals(room, "in", work, chapters="1-2") == {"ann": 10}
    checks, ran, run = room.course.checks / "test_02_more.py", [], Supervisor.run

    def noted(self, jobs):
        ran.extend(job.exercises[0].notebook for job in jobs)
        return run(self, jobs)

    checks.write_text(checks.read_text().replace("== 4", "== 5"))
    with patch.object(Supervisor, "run", noted):
        assert totals(room, "in", {}, chapters="1-2") == {"ann": 7}
    assert ran == ["02_more"]


def test_a_helper_that_a_check_imports_counts_as_part_of_it(room):
    checks = room.course.checks / "test_01_tiny.py"
    checks.write_text("import wanted\n" + checks.read_text().replace(", 3)", ", wanted.T)"))
    for wanted, total in [("3", 7), ("44", 5)]:
        write_all(room.course.checks, {"wanted.py": f"T = {wanted}"})
        assert totals(room, "in", {"ann.ipynb": FULL}) == {"ann": total}


def test_the_stored_keys_are_these(room):
    totals(room, "in", {"ann.ipynb": FULL})
    facts = json.loads((room.out / ".results/student-facts.json").read_bytes())
    (result,) = [json.loads(path.read_bytes()) for path in room.out.glob(".results/verdicts/*")]
    assert [" ".join(part) for part in (facts, facts["attempts"][0], result)] == [
        "format attempts assigned ever_assigned dropped times extensions known absentees overrides",
        "origin source path kind digest notebooks cause has_copy",
        "format fingerprint verdicts notes score answers writings warnings open hidden_failures "
        "changes",
    ]
    assert " ".join(facts["attempts"][0]["origin"]) == (
        "system name id feedback_name time serial late unread_time real_name other_id beside"
    )
