"""Starting a worker, watching it from outside, and carrying on after it dies."""

import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any

import psutil

from cardlib_tools.courses.notebook import Cell
from cardlib_tools.limits import Limits
from cardlib_tools.model import stops
from cardlib_tools.model.stops import StopReason
from cardlib_tools.model.verdict import ERROR, FAILED, NotebookResult, Status, Verdict
from cardlib_tools.runner import processes
from cardlib_tools.runner.conclude import conclude
from cardlib_tools.runner.plan import Job
from cardlib_tools.runner.sandbox import Sandbox, environment, python_command

_CAN_FORK = sys.platform == "linux"
_MOST_PROCESSES = 32
_MOST_RESTARTS = 20  # for one notebook
_START_SECONDS = 60
_TICK = 0.25
_START = "from cardlib_tools.runner.worker import main; main()"
# The machine can cause these too, so they count against a step only when it repeats them.
_DOUBTFUL = stops.CRASHED, stops.WAITED


@dataclass(frozen=True)
class Supervisor:
    limits: Limits = Limits()
    sandbox: Sandbox | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)

    def run(self, jobs: list[Job]) -> list[NotebookResult]:
        """Run one student's notebooks. Every exercise that the jobs name gets a verdict."""
        restarts = [0] * len(jobs)
        retried: set[tuple[int, int]] = set()
        while left := [number for number, job in enumerate(jobs) if not job.done]:
            left = left if _CAN_FORK else left[:1]
            run = WorkerRun(self, {number: jobs[number] for number in left}, retried)
            with tempfile.TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as home:
                run.work(home)
            if run.error:
                message = f"The grader failed, which is not your fault: {run.error}"
                _give_up(next(job for job in jobs if not job.done), ERROR, message)
            elif run.job is not None and not jobs[run.job].done and not run.is_retried:
                restarts[run.job] += 1
                if restarts[run.job] > _MOST_RESTARTS:
                    message = f"Not reached: the cells above were stopped {_MOST_RESTARTS} times."
                    _give_up(jobs[run.job], FAILED, message)
        return [conclude(job) for job in jobs]


def _give_up(job: Job, status: Status, message: str) -> None:
    for index, step in enumerate(job.steps):
        if not isinstance(step, Cell):
            job.verdicts.setdefault(index, Verdict(step.id, status, message))
    job.done = True


class WorkerRun:
    """The life of one worker."""

    def __init__(
        self, supervisor: Supervisor, jobs: dict[int, Job], retried: set[tuple[int, int]]
    ) -> None:
        """`retried` holds the job and the step of each doubtful stop so far."""
        self._supervisor, self._jobs, self._retried = supervisor, jobs, retried
        self.error = ""  # set if the worker died in our own code
        self.job: int | None = None  # the latest that was heard of
        self.is_retried = False
        self._step: int | None = None  # where student code is running now
        self._between_steps = False
        self._begin(_START_SECONDS)

    def work(self, home: str) -> None:
        box = self._supervisor.sandbox
        order = self._jobs, self._supervisor.limits, None if box else os.getpid(), _CAN_FORK
        command = python_command(_START)
        with tempfile.TemporaryFile() as orders, tempfile.TemporaryFile() as errors:
            pickle.dump(order, orders)
            orders.seek(0)
            worker = subprocess.Popen(
                [*(box.command if box else []), *command],
                stdin=orders,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=home,
                env=environment(box.home if box else home),
                start_new_session=True,  # Ctrl-C is for us, and must not look like a crash
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            family = {psutil.Process(worker.pid)}
            try:
                reason = self._watch(worker, family)
            finally:
                _end(worker, family)
            errors.seek(0)
            self._blame(reason, errors.read(10_000).decode("utf-8", "replace"))

    def _watch(self, worker: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> StopReason:
        """Take reports until the worker ends or must be ended, and return the reason."""
        (root,) = family
        lines: queue.Queue[bytes] = queue.Queue(1000)
        over = threading.Event()
        threading.Thread(target=_pump, args=[worker.stdout, lines, over], daemon=True).start()
        next_look = time.monotonic() + _TICK
        try:
            while not self._supervisor.cancelled.is_set():
                try:
                    if not (line := lines.get(timeout=_TICK)):
                        return stops.CRASHED
                    with suppress(ValueError, LookupError, TypeError, RecursionError):
                        self._take(json.loads(line))
                except queue.Empty:
                    if worker.poll() is not None and lines.empty():
                        self._ended_looks += 1  # something else holds the pipe open
                        if self._ended_looks > 8:
                            return stops.CRASHED
                if time.monotonic() > next_look:
                    now = [root, *processes.descendants(root)]
                    family.update(now)
                    if reason := self._over_limit(now):
                        return reason
                    next_look = time.monotonic() + _TICK
            raise KeyboardInterrupt
        finally:
            over.set()

    def _begin(self, seconds: float) -> None:
        # Later than the worker's own limit, which gives better feedback when it can act.
        self._allowed = 1.5 * seconds + 1
        self._started = time.monotonic()
        self._cpu_at_start: float | None = None
        self._waited = 0.0
        self._last_cpu = 0.0
        self._ended_looks = 0

    def _over_limit(self, family: list[psutil.Process]) -> StopReason | None:
        used = processes.measure(family)
        if self._cpu_at_start is None:
            self._cpu_at_start = used.cpu_seconds
        idle = used.cpu_seconds - self._last_cpu < _TICK / 5
        if idle and not (used.busy and processes.busy_is_known()):
            self._waited += _TICK
        self._last_cpu = used.cpu_seconds
        if len(family) > _MOST_PROCESSES:
            return stops.TOO_MANY_PROCESSES
        if used.memory_mb > self._supervisor.limits.process_mb:
            return stops.OUT_OF_MEMORY
        if used.cpu_seconds - self._cpu_at_start > self._allowed:
            return stops.OUT_OF_TIME
        if self._waited > self._allowed or time.monotonic() - self._started > 30 * self._allowed:
            return stops.WAITED
        return None

    def _take(self, event: dict[str, Any]) -> None:
        """Note one report. Student code can write to the pipe, so nothing in it is trusted."""
        job = self._jobs[event["job"]]
        if self._step is not None and event["job"] != self.job:
            self._blame(stops.CRASHED, "")  # that notebook ended its process as if all were well
        self.job = event["job"]
        if "done" in event:
            _give_up(job, FAILED, "The notebook ended before this was checked.")
            self._step, self._between_steps = None, True
            return self._begin(_START_SECONDS)
        job.note(event)
        if "seconds" in event:
            self._step, self._between_steps = event["step"], False
            self._begin(float(event["seconds"]))
        elif "statement" not in event:
            self._step, self._between_steps = None, True
            self._begin(_START_SECONDS)
        return None

    def _blame(self, reason: StopReason, errors: str) -> None:
        if self._between_steps:
            return  # it got somewhere, so a fresh worker can carry on
        if self._step is None or self.job is None:
            self.error = (errors.strip().splitlines() or [reason.describe("its worker")])[-1]
            return
        job, index = self._jobs[self.job], self._step
        step = job.steps[index]
        if job.settled:
            if index in job.verdicts:
                job.give_up_diagnosis(index)
            else:
                job.diagnosing = False
        elif reason in _DOUBTFUL and (self.job, index) not in self._retried:
            self._retried.add((self.job, index))
            self.is_retried = True
        elif isinstance(step, Cell):
            job.stops[index], job.stop_before[index] = reason, job.statement
        else:
            message = reason.describe(f"`{step.name}`")
            job.verdicts.setdefault(index, Verdict(step.id, FAILED, message, reason.mistake))


def _pump(pipe: IO[bytes], lines: "queue.Queue[bytes]", over: threading.Event) -> None:
    """Pass on the worker's lines, and then an empty one."""
    with pipe:
        while not over.is_set():
            line = pipe.readline(100_000)
            while line != b"\n" and not over.is_set():
                with suppress(queue.Full):
                    lines.put(line, timeout=_TICK)
                    break
            if not line:
                return


def _end(worker: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    if worker.poll() is None:
        with suppress(psutil.Error):
            processes.kill_descendants(worker.pid)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
    processes.kill(family)
    worker.wait()
