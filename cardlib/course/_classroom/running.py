"""Setting up the workers that run students' code, and keeping them busy."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from tqdm import tqdm

from cardlib.course._classroom.marks import Summary
from cardlib.course._classroom.people import Student
from cardlib.course._model.catalog import Catalog, flat
from cardlib.course._model.course import Course, package_files
from cardlib.course._model.files import walk
from cardlib.course._model.limits import Limits
from cardlib.course._model.notebook import Notebook
from cardlib.course._model.starters import with_starters
from cardlib.course._runner.plan import plan
from cardlib.course._runner.sandbox import NoSandbox, Sandbox
from cardlib.course._runner.supervisor import Supervisor

_SANDBOXED = "Student code runs in a bubblewrap sandbox, with no network and none of your files."
UNPROTECTED = (
    "There is no sandbox, so student code runs with your rights: it can read and change your "
    "files and use the network."
)


def sandboxed(course: Course, limits: Limits, private: Iterable[Path]) -> tuple[Supervisor, str]:
    """The safest runner that works here, and a sentence on how far it protects the instructor."""
    try:
        sandbox = Sandbox.find(course.checks, [course.solutions, course.hidden, *private])
    except NoSandbox as why:
        return Supervisor(limits), f"{UNPROTECTED} {why}"
    return Supervisor(limits, sandbox), _SANDBOXED


def compile_ahead(work: Catalog) -> None:
    """Python cannot save compiled modules in the sandbox, so one run with no cells does it."""
    Supervisor().run([plan(Notebook([], "", ""), exercises) for exercises in work.values()])


def fingerprint(course: Course, runner: Supervisor, catalog: Catalog) -> str:
    """Of all that a verdict depends on, besides the student's notebook."""
    starters = [exercise.starters for exercise in flat(with_starters(course, catalog))]
    setting = runner.limits, bool(runner.sandbox), starters, sys.version
    digest = hashlib.sha256(repr(setting).encode())
    for path in [*walk(course.checks), *sorted(course.hidden.glob("*.py"))]:
        digest.update(path.read_bytes())
    digest.update(b"".join(package_files().values()))
    return digest.hexdigest()


def in_parallel(
    one: Callable[[Student], Summary], students: list[Student], runner: Supervisor, jobs: int | None
) -> list[Summary]:
    """Threads are enough: each spends its time waiting for a worker process."""
    pool = ThreadPoolExecutor(jobs or _cores())
    try:
        futures = [pool.submit(one, student) for student in students]
        with tqdm(total=len(futures), desc="Grading", unit="student") as bar:
            while bar.n < len(futures):
                # Short waits, because Windows cannot interrupt a long one.
                done = wait(futures, timeout=0.2).done
                for future in done:
                    future.result()
                if len(done) > bar.n:
                    bar.update(len(done) - bar.n)
        return [future.result() for future in futures]
    finally:
        runner.cancelled.set()
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
