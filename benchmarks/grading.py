"""How fast `cardlib grade` is. Linux only; README.md here has the figures and the method.

python benchmarks/grading.py peer --students 30             beside nbgrader, on the same class
python benchmarks/grading.py alone --students 30 100 300    how time and memory grow
"""

import argparse
import csv
import ctypes
import os
import resource
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import grading_peer
import psutil

import cardlib.course  # noqa: F401  it tells the tools what they run
from cardlib_tools.authoring.sample import sample_notebooks
from cardlib_tools.courses.catalog import Catalog, assigned, flat
from cardlib_tools.courses.course import Course
from cardlib_tools.files import write
from cardlib_tools.runner.processes import descendants, measure

COURSE = Course.installed()
CORES = len(os.sched_getaffinity(0))
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    main_mb: float
    all_mb: float

    def __str__(self) -> str:
        return (
            f"{self.wall:6.1f} s wall, {self.cpu:6.1f} s CPU, "
            f"peak {self.main_mb:.0f} MB in the command and {self.all_mb:.0f} MB with its workers"
        )


def timed(commands: list[tuple[list[str], Path]]) -> Cost:
    """Run these side by side, each in its folder, and count the CPU time of all they start."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    main_mb = all_mb = 0.0
    with tempfile.TemporaryFile() as log:
        running = [psutil.Popen(c, cwd=folder, stdout=log, stderr=log) for c, folder in commands]
        while waiting := [process for process in running if process.poll() is None]:
            main_mb = max(main_mb, measure(waiting).memory_mb)
            all_mb = max(all_mb, measure(descendants(psutil.Process())).memory_mb)
            with suppress(psutil.TimeoutExpired):
                waiting[0].wait(0.25)
        wall = time.monotonic() - start
        if any(process.returncode for process in running):
            log.seek(0)
            sys.exit(log.read().decode()[-3000:])
    with suppress(ChildProcessError):
        while True:
            os.wait()  # orphans come to us, and their time counts only once they are reaped
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(wall, sum(after[:2]) - sum(before[:2]), main_mb, all_mb)


def make_class(work: Catalog, size: int) -> dict[str, dict[str, bytes]]:
    return {f"sample{n:03}": sample_notebooks(COURSE, work, n) for n in range(1, size + 1)}


def run_cardlib(
    students: dict[str, dict[str, bytes]], work: Catalog, folder: Path
) -> tuple[Cost, set[tuple[str, str]]]:
    """The cost, and each student and exercise that earned full points."""
    for student, notebooks in students.items():
        for name, data in notebooks.items():
            write(folder / "class" / student / f"{name}.ipynb", data)
    command = [sys.executable, "-m", "cardlib.course", "grade", "class", "--out", "out"]
    cost = timed([([*command, "--chapters", ",".join(work)], folder)])
    with (folder / "out" / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return cost, {
        (r["student"], e.id) for r in rows for e in flat(work) if float(r[e.id]) == e.points
    }


def run_peer(
    students: dict[str, dict[str, bytes]], work: Catalog, folder: Path
) -> tuple[Cost, set[tuple[str, str]]]:
    # nbgrader uses one core, so each core gets a course of its own and a share of the class.
    courses = [folder / f"nbgrader{core}" for core in range(min(CORES, len(students)))]
    for core, course in enumerate(courses):
        grading_peer.prepare(course, COURSE, work, dict([*students.items()][core :: len(courses)]))
    cost = timed([(grading_peer.command("autograde"), course) for course in courses])
    return cost, {pair for course in courses for pair in grading_peer.passed(course)}


def beside_peer(
    students: dict[str, dict[str, bytes]], work: Catalog, folder: Path, runs: int
) -> None:
    """The two take turns, each time in a fresh folder, so a busy spell slows both."""
    for warm_up in (run_cardlib, run_peer):  # untimed, so that both have their bytecode
        warm_up(make_class(work, 1), work, folder / "warm-up")
    pairs = []
    for run in range(1, runs + 1):
        ours, passed = run_cardlib(students, work, folder / str(run))
        print(f"Run {run}, cardlib grade:      {ours}", flush=True)
        theirs, agreed = run_peer(students, work, folder / str(run))
        print(f"Run {run}, nbgrader autograde: {theirs}")
        print(
            f"{len(passed)} answers passed. They differ on: {sorted(passed ^ agreed)}", flush=True
        )
        pairs.append((ours, theirs))
    print(f"Median (range) of {runs} runs:")
    for kind in ("wall", "cpu"):
        times = [(getattr(ours, kind), getattr(theirs, kind)) for ours, theirs in pairs]
        print(
            f"{kind:>4}: cardlib {spread([a for a, _ in times])} s, "
            f"nbgrader {spread([b for _, b in times])} s, "
            f"ratio {spread([b / a for a, b in times])}"
        )


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.1f} ({min(values):.1f} to {max(values):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["peer", "alone"])
    parser.add_argument("--students", type=int, nargs="+", required=True)
    parser.add_argument("--chapters")
    parser.add_argument("--runs", type=int, default=3, help="of each grader, beside the peer")
    options = parser.parse_args()
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # nbgrader runs alembic and its kernel by name, so they must be this environment's.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # nbgrader starts a kernel for each notebook, and each would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    work = assigned(COURSE, options.chapters)
    for size in options.students:
        print(f"{size} students, {len(work)} notebooks, {len(flat(work))} exercises, {CORES} cores")
        with tempfile.TemporaryDirectory() as folder:
            students = make_class(work, size)
            if options.mode == "peer":
                beside_peer(students, work, Path(folder), options.runs)
            else:
                print(f"cardlib grade: {run_cardlib(students, work, Path(folder))[0]}", flush=True)


if __name__ == "__main__":
    main()
