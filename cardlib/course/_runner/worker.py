"""The process that student code runs in. It reads jobs from stdin, and reports as it goes.

Each report is one line of JSON. Silence earns nothing: the supervisor counts only a verdict.
"""

import ctypes
import gc
import importlib
import json
import os
import pickle
import re
import sys
import threading
import time
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from cardlib.course._model.limits import Limits
from cardlib.course._runner.kernel import Kernel
from cardlib.course._runner.plan import Job
from cardlib.course._runner.processes import kill_descendants
from cardlib.course._runner.steps import Report, run_steps

_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    # The supervisor's process id is None in a sandbox, which ends when the supervisor does.
    jobs, limits, supervisor_id, fork = pickle.loads(sys.stdin.buffer.read())
    channel = os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)

    def report(job: int, **event: object) -> None:
        os.write(channel, ("\n" + json.dumps({"job": job, **event}) + "\n").encode())

    supervisor = psutil.Process(supervisor_id) if supervisor_id else None
    warnings.simplefilter("ignore")
    if fork:
        _fork_each(jobs, limits, report, supervisor)
    else:
        threading.Thread(target=_wait_for_orphanhood, args=[supervisor], daemon=True).start()
        ((number, job),) = jobs.items()
        _run(number, job, limits, partial(report, number))
    _leave(0)


def _fork_each(
    jobs: dict[int, Job], limits: Limits, report: Report, supervisor: psutil.Process | None
) -> None:
    """Import once, then give each notebook a copy of this process."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans stay in our tree
    _preload(list(jobs.values()))
    for number, job in jobs.items():
        if (child := os.fork()) == 0:
            done = False
            try:
                done = _run(number, job, limits, partial(report, number))
            finally:
                os._exit(0 if done else 1)
        while not (ended := os.waitpid(child, os.WNOHANG if supervisor else 0))[0]:
            _leave_if_orphaned(supervisor)
            time.sleep(0.005)
        if ended[1]:
            return
        kill_descendants(psutil.Process())


def _preload(jobs: list[Job]) -> None:
    names = {"cardlib.course.checking"}
    for job in jobs:
        source = job.exercises[0].file.read_text("utf-8", "replace")
        names.update(f"cardlib.{n}" for n in re.findall(r"\b(fast|strategy|fairness)\b", source))
    for name in sorted(names):
        with suppress(ImportError):
            importlib.import_module(name)
    gc.freeze()  # or the collector would make each child copy every page


def _run(number: int, job: Job, limits: Limits, report: Report) -> bool:
    """Run a job's steps. False means that one ran away, and the rest need a fresh process."""
    folder, me = Path.home() / f"notebook-{number}", os.getpid()
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    sys.path.append(str(folder))  # for a module that a cell makes with %%writefile
    _limit_resources(limits)
    gc.enable()
    for ran_away in run_steps(job, Kernel(), limits, report):
        if os.getpid() != me:
            os._exit(0)  # the student's code forked, and this is the copy
        if ran_away:
            return False
    report(done=True)
    return True


def _limit_resources(limits: Limits) -> None:
    """Where the system can refuse at once, let it. The supervisor watches everywhere."""
    if sys.platform != "win32":
        import resource

        most = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: 64 * 2**20}
        if sys.platform == "linux":
            # This counts memory that is reserved and never used, so it needs some slack.
            most[resource.RLIMIT_DATA] = int(limits.process_mb * 2**20)
        for kind, value in most.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (value, value))


def _wait_for_orphanhood(supervisor: psutil.Process | None) -> None:
    while True:
        _leave_if_orphaned(supervisor)
        threading.Event().wait(0.2)


def _leave_if_orphaned(supervisor: psutil.Process | None) -> None:
    with suppress(psutil.NoSuchProcess):
        if supervisor is None or supervisor.status() != psutil.STATUS_ZOMBIE:
            return
    _leave(1)


def _leave(code: int) -> None:
    kill_descendants(psutil.Process())
    os._exit(code)  # without waiting for any thread that the student started
