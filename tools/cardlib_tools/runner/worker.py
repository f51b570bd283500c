"""The process that student code runs in. It reads jobs from stdin, and reports as it goes.

Each report is one line of JSON. Silence earns nothing: the supervisor counts only a verdict.
"""

import ctypes
import gc
import importlib
import json
import os
import pickle
import sys
import time
import warnings
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardlib_tools import host, patching
from cardlib_tools.limits import Limits
from cardlib_tools.runner.kernel import Kernel
from cardlib_tools.runner.plan import Job
from cardlib_tools.runner.steps import Report, run_steps

_PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    # The supervisor's process id is None in a sandbox, which ends when the supervisor does.
    jobs, limits, supervisor, fork = pickle.loads(sys.stdin.buffer.read())
    channel = os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)

    def report(job: int, **event: object) -> None:
        os.write(channel, ("\n" + json.dumps({"job": job, **event}) + "\n").encode())

    warnings.simplefilter("ignore")
    if fork:
        _fork_each(jobs, limits, report, supervisor)
    else:
        import threading

        threading.Thread(target=_wait_for_orphanhood, args=[supervisor], daemon=True).start()
        ((number, job),) = jobs.items()
        _run(number, job, limits, partial(report, number))
    _leave(0)


def _fork_each(
    jobs: dict[int, Job], limits: Limits, report: Report, supervisor: int | None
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
        _kill_descendants()


def _preload(jobs: list[Job]) -> None:
    sources = b"".join(job.exercises[0].file.read_bytes() for job in jobs)
    named = [name for name in host.current.slow_imports if name.split(".")[-1].encode() in sources]
    for name in [f"{host.current.module}.checking", *named]:
        with suppress(ImportError):
            importlib.import_module(name)
    gc.freeze()  # or the collector would make each child copy every page


def _run(number: int, job: Job, limits: Limits, report: Report) -> bool:
    """Run a job's steps. False means that one ran away, and the rest need a fresh process."""
    folder, me = Path.home() / f"notebook-{number}", os.getpid()
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    sys.path.append(str(folder))  # for a module that a cell makes with %%writefile
    patching.defer_site()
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


def _wait_for_orphanhood(supervisor: int | None) -> None:
    import threading

    while True:
        _leave_if_orphaned(supervisor)
        threading.Event().wait(0.2)


def _leave_if_orphaned(supervisor: int | None) -> None:
    if supervisor is not None:
        from cardlib_tools.runner import processes

        if not processes.is_running(supervisor):
            _leave(1)


def _kill_descendants() -> None:
    """Most notebooks start no process, and then psutil, which is slow to import, is not needed."""
    if sys.platform == "linux":
        try:
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return
    from cardlib_tools.runner import processes

    processes.kill_descendants(os.getpid())


def _leave(code: int) -> None:
    _kill_descendants()
    os._exit(code)  # without waiting for any thread that the student started
