"""Setting up the workers that run students' code, and keeping them busy."""

import os
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from tqdm import tqdm

from cardlib_tools.courses.course import Course
from cardlib_tools.courses.notebook import Notebook
from cardlib_tools.files import CourseError
from cardlib_tools.grading.grader import Grader, Runs
from cardlib_tools.limits import Limits
from cardlib_tools.runner.plan import plan
from cardlib_tools.runner.sandbox import NoSandbox, Sandbox
from cardlib_tools.runner.supervisor import Supervisor

_SANDBOXED = "Student code runs in a bubblewrap sandbox, with no network and none of your files."
UNPROTECTED = (
    "There is no sandbox, so student code runs with your rights: it can read and change your "
    "files and use the network."
)


def sandboxed(course: Course, limits: Limits, private: Iterable[Path]) -> tuple[Supervisor, str]:
    """The safest runner that works here, and a sentence on how far it protects the instructor."""
    try:
        home = Course(course.home)
        secrets = [course.solutions, course.hidden, home.solutions, home.hidden]
        sandbox = Sandbox.find(course.checks, [*secrets, *private])
    except NoSandbox as why:
        return Supervisor(limits), f"{UNPROTECTED} {why}"
    return Supervisor(limits, sandbox), _SANDBOXED


def run_all(grader: Grader, runs: dict[str, Runs], jobs: int | None) -> dict[str, str]:
    """Run each student's attempts. Return the grader's own errors, by the same keys."""
    if grader.supervisor.sandbox and len(runs) > 5:
        # Python cannot save compiled modules in the sandbox, so one run with no cells does it.
        Supervisor().run([plan(Notebook([], "", ""), found) for found in grader.assigned.values()])
    # Threads are enough: each spends its time waiting for a worker process.
    pool = ThreadPoolExecutor(jobs or _cores())
    try:
        futures = {key: pool.submit(_run_one, grader, found) for key, found in runs.items()}
        running = set(futures.values())
        with tqdm(total=len(futures), desc="Grading", unit="student", delay=0.1) as bar:
            while running:
                # Short waits, because Windows cannot interrupt a long one.
                done, running = wait(running, timeout=0.2)
                for future in done:
                    future.result()
                    bar.update()
        return {key: error for key, future in futures.items() if (error := future.result())}
    finally:
        grader.supervisor.cancelled.set()
        pool.shutdown(cancel_futures=True)


def _run_one(grader: Grader, runs: Runs) -> str:
    try:
        grader.run(runs)
    except CourseError:
        raise  # such as a full disk, which is no one student's trouble
    except Exception as error:  # one student's row says so, and the class goes on
        return f"{type(error).__name__}: {error}"
    return ""


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
