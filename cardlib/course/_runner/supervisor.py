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

from cardlib.course._model.limits import Limits
from cardlib.course._model.mistakes import OUT_OF_MEMORY, OUT_OF_TIME
from cardlib.course._model.notebook import Cell
from cardlib.course._model.verdict import ERROR, FAILED, Mistake, Status, Trouble, Verdict, Verdicts
from cardlib.course._runner import processes
from cardlib.course._runner.plan import Job, conclude
from cardlib.course._runner.sandbox import Sandbox, environment, python_command

_CAN_FORK = sys.platform == "linux"
_MOST_PROCESSES = 32
_MOST_RESTARTS = 20  # for one notebook
_START_SECONDS = 60
_TICK = 0.25
# Imports make no garbage, so the collector waits until a notebook runs.
_START = "import gc; gc.disable(); from cardlib.course._runner.worker import main; main()"

_CRASH = Trouble(
    "crashed Python, or ended it.", Mistake("crash", "The code crashes Python or ends its process.")
)
_WAIT = Trouble(
    "waited for too long, so it was stopped.",
    Mistake("waits", "The code waits and never carries on."),
)
_CROWD = Trouble(
    "started too many processes, so it was stopped.",
    Mistake("processes", "The code starts processes."),
)


@dataclass(frozen=True)
class Supervisor:
    limits: Limits = Limits()
    sandbox: Sandbox | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)

    def run(self, jobs: list[Job]) -> list[Verdicts]:
        """Run one student's notebooks. Every exercise that the jobs name gets a verdict."""
        restarts = [0] * len(jobs)
        while left := [number for number, job in enumerate(jobs) if not job.done]:
            left = left if _CAN_FORK else left[:1]
            shift = _Shift(self, {number: jobs[number] for number in left})
            with tempfile.TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as home:
                shift.work(home)
            if shift.fault:
                message = f"The grader failed, which is not your fault: {shift.fault}"
                _give_up(next(job for job in jobs if not job.done), ERROR, message)
            elif shift.job is not None and not jobs[shift.job].done:
                restarts[shift.job] += 1
                if restarts[shift.job] > _MOST_RESTARTS:
                    message = f"Not reached: the cells above were stopped {_MOST_RESTARTS} times."
                    _give_up(jobs[shift.job], FAILED, message)
        return [conclude(job) for job in jobs]


def _give_up(job: Job, status: Status, message: str) -> None:
    for index, step in enumerate(job.steps):
        if not isinstance(step, Cell):
            job.verdicts.setdefault(index, Verdict(step.id, status, message))
    job.done = True


class _Shift:
    """The life of one worker."""

    def __init__(self, runner: Supervisor, jobs: dict[int, Job]) -> None:
        self._runner, self._jobs = runner, jobs
        self.fault = ""  # set if the worker died in our own code
        self.job: int | None = None  # the latest that was heard of
        self._step: int | None = None  # where student code is running now
        self._statement = 0
        self._between_steps = False
        self._begin(_START_SECONDS)

    def work(self, home: str) -> None:
        runner, box = self._runner, self._runner.sandbox
        order = self._jobs, runner.limits, None if box else os.getpid(), _CAN_FORK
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
                why = self._watch(worker, family)
            finally:
                _end(worker, family)
            errors.seek(0)
            self._blame(why, errors.read(10_000).decode("utf-8", "replace"))

    def _watch(self, worker: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> Trouble:
        """Take reports until the worker ends or must be ended, and return the cause."""
        (root,) = family
        lines: queue.Queue[bytes] = queue.Queue(1000)
        over = threading.Event()
        threading.Thread(target=_pump, args=[worker.stdout, lines, over], daemon=True).start()
        next_look = time.monotonic() + _TICK
        try:
            while not self._runner.cancelled.is_set():
                try:
                    if not (line := lines.get(timeout=_TICK)):
                        return _CRASH
                    with suppress(ValueError, LookupError, TypeError, RecursionError):
                        self._take(json.loads(line))
                except queue.Empty:
                    if worker.poll() is not None and lines.empty():
                        self._ended_looks += 1  # something else holds the pipe open
                        if self._ended_looks > 8:
                            return _CRASH
                if time.monotonic() > next_look:
                    now = [root, *processes.descendants(root)]
                    family.update(now)
                    if why := self._over_limit(now):
                        return why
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

    def _over_limit(self, family: list[psutil.Process]) -> Trouble | None:
        used = processes.measure(family)
        if self._cpu_at_start is None:
            self._cpu_at_start = used.cpu_seconds
        idle = used.cpu_seconds - self._last_cpu < _TICK / 5
        if idle and not (used.busy and processes.busy_is_known()):
            self._waited += _TICK
        self._last_cpu = used.cpu_seconds
        if len(family) > _MOST_PROCESSES:
            return _CROWD
        if used.memory_mb > self._runner.limits.process_mb:
            return OUT_OF_MEMORY
        if used.cpu_seconds - self._cpu_at_start > self._allowed:
            return OUT_OF_TIME
        if self._waited > self._allowed or time.monotonic() - self._started > 30 * self._allowed:
            return _WAIT
        return None

    def _take(self, event: dict[str, Any]) -> None:
        """Note one report. Student code can write to the pipe, so nothing in it is trusted."""
        job = self._jobs[event["job"]]
        if self._step is not None and event["job"] != self.job:
            self._blame(_CRASH, "")  # that notebook ended its process as if all were well
        self.job = event["job"]
        if "done" in event:
            _give_up(job, FAILED, "The notebook ended before this was checked.")
            self._step, self._between_steps = None, True
            return self._begin(_START_SECONDS)
        job.note(event)
        if "seconds" in event:
            self._step, self._statement, self._between_steps = event["step"], 0, False
            self._begin(float(event["seconds"]))
        elif "statement" in event:
            self._statement = int(event["statement"])
        elif "verdict" in event or event["ran_away"]:
            job.stop_before[event["step"]] = self._statement
            self._step, self._between_steps = None, True
            self._begin(_START_SECONDS)
        return None

    def _blame(self, why: Trouble, errors: str) -> None:
        if self._between_steps:
            return  # it got somewhere, so a fresh worker can carry on
        if self._step is None or self.job is None:
            self.fault = (errors.strip().splitlines() or [f"its worker {why.what}"])[-1]
            return
        job = self._jobs[self.job]
        step = job.steps[self._step]
        if isinstance(step, Cell):
            job.troubles[self._step], job.stop_before[self._step] = why, self._statement
        else:
            message = f"`{step.name}` {why.what}"
            job.verdicts.setdefault(self._step, Verdict(step.id, FAILED, message, why.mistake))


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
            processes.kill_descendants(psutil.Process(worker.pid))
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
    processes.kill(family)
    worker.wait()
