"""Stopping code that runs away: without signals, and where there are no threads, without those."""

import _thread
import io
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType
from typing import Any, NoReturn, TypeVar

from cardlib_tools import patching

T = TypeVar("T")
_real_sleep = time.sleep
_running: tuple["Allowance", ...] = ()  # the outermost first
_TOOL = 4  # one of the two sys.monitoring ids that Python has not set aside
# The standard library, and the folder that we are installed in.
_LIBRARIES = (os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(__file__)))
_SLOWNESS = 2 if sys.platform == "emscripten" else 1  # a browser gets the same work done


@dataclass(frozen=True)
class Limits:
    """How much a student's code may use."""

    check_seconds: float = 3 * _SLOWNESS  # of CPU time
    cell_seconds: float = 10 * _SLOWNESS
    memory_mb: float = 1024
    output_mb: float = 5  # for one cell

    @property
    def process_mb(self) -> float:
        """The memory limit, with room for Python and us."""
        return self.memory_mb + 256


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class OutOfTime(Stopped): ...


class OutOfMemory(Stopped): ...


class TooMuchOutput(Stopped): ...


class AskedForInput(Stopped): ...


class Output(io.TextIOBase):
    """Counts what is printed, and keeps the start of it."""

    encoding = "utf-8"

    def __init__(self, most: float = math.inf) -> None:
        self.size, self.start, self._most = 0, "", most

    def write(self, text: str) -> int:
        self.start += text[: 1000 - len(self.start)]
        self.size += len(text)
        if self.size > self._most:
            raise TooMuchOutput
        return len(text)


class Allowance:
    """What some work may use. Seconds are CPU time, so a busy machine changes no verdict.

    Memory is how much the process grows, so reusing what it freed before is not counted.
    """

    def __init__(self, seconds: float, memory_mb: float = math.inf, output: Output | None = None):
        self.seconds, self.output = seconds, output or Output()
        self.spent: type[Stopped] | None = None  # the limit that was passed
        self._memory_mb = _memory_meter() if memory_mb < math.inf else lambda: 0.0
        self._most_mb = self._memory_mb() + memory_mb
        self._thread, self._armed = _thread.get_ident(), False
        self.renew()

    def renew(self) -> None:
        """Start the clock again."""
        self._cpu_at_start, self._clock_at_start = time.process_time(), time.monotonic()

    def used(self) -> float:
        """Code that waits uses no CPU, so the clock counts too. No busy machine is this slow."""
        waited = time.monotonic() - self._clock_at_start
        return max(time.process_time() - self._cpu_at_start, waited / 30)

    def _look(self) -> type[Stopped] | None:
        if not self.spent and self._memory_mb() > self._most_mb:
            self.spent = OutOfMemory
        if not self.spent and self.used() > self.seconds:
            self.spent = OutOfTime
        return self.spent if self._armed else None


def run_limited(work: Callable[[], T], allowance: Allowance) -> T:
    """Return what the work returns, or raise Stopped. It prints nowhere, and sleeps in no time.

    Calls may nest. One long call of a built-in, such as sum(range(10**15)), cannot be stopped.
    """
    result = patching.call_unattended(
        lambda: _run_watched(work, allowance), allowance.output, Output(), _input, _sleep
    )
    if allowance.spent:  # the work caught it, and carried on to its end
        raise allowance.spent
    return result


def _run_watched(work: Callable[[], T], allowance: Allowance) -> T:
    global _running
    outer = _running
    # A stop can land only at a call or a loop, so disarming and undoing are plain assignments.
    try:
        _running = (*outer, allowance)
        allowance.renew()
        allowance._armed = True
        finish = _watch(allowance)
        try:
            return work()
        finally:
            allowance._armed = False
            finish()
    finally:
        allowance._armed = False
        _running = outer


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For work of ours in the middle of a student's, such as fetching a package."""
    paused = [(allowance, allowance._armed, allowance.used()) for allowance in _running]
    for allowance, _, _ in paused:
        allowance._armed = False
    try:
        yield
    finally:
        for allowance, armed, used in paused:
            allowance.renew()
            allowance._cpu_at_start -= used
            allowance._armed, allowance.spent = armed, None


def _watch(allowance: Allowance) -> Callable[[], object]:
    """Start watching, and return what ends the watch."""
    woken, ended = _thread.allocate_lock(), _thread.allocate_lock()
    woken.acquire()
    ended.acquire()

    def watchdog() -> None:
        # It keeps firing, because a bare `except:` in the loop swallows most of the shots.
        while not woken.acquire(timeout=0.02) and allowance._armed:
            if stop := allowance._look():
                import ctypes

                thread = ctypes.c_ulong(allowance._thread)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(stop))
        ended.release()

    def finish() -> None:
        woken.release()
        ended.acquire()  # a last shot lands here, and not in the caller

    try:
        _thread.start_new_thread(watchdog, ())
    except RuntimeError:
        return _monitor() if len(_running) == 1 else lambda: None
    return finish


def _monitor() -> Callable[[], object]:
    """With no thread to watch from, look at the clock at every hundredth loop or call."""
    monitoring: Any = getattr(sys, "monitoring", None)
    if monitoring is None:
        raise RuntimeError("Without threads, cardlib needs Python 3.12 or newer.")
    turns_left, shots, events = 0, 0, monitoring.events
    usual = events.JUMP | events.PY_START

    def jump(code: CodeType, source: int, target: int) -> object:
        nonlocal turns_left
        if target > source:
            return monitoring.DISABLE  # it is no loop
        turns_left -= 1
        if turns_left < 0:
            look()
        return None

    def call(code: CodeType, place: int) -> object:
        library = code.co_filename.startswith(_LIBRARIES)
        return monitoring.DISABLE if library else jump(code, place, place)

    def look() -> None:
        nonlocal turns_left, shots
        for allowance in _running:
            if stop := allowance._look():
                shots += 1
                if shots == 50:  # each lands in a `try`, so now aim at its `except` too
                    monitoring.set_events(_TOOL, usual | events.INSTRUCTION)
                raise stop
        turns_left = 100

    if monitoring.get_tool(_TOOL) is None:
        monitoring.use_tool_id(_TOOL, "cardlib")
    monitoring.register_callback(_TOOL, events.JUMP, jump)
    monitoring.register_callback(_TOOL, events.PY_START, call)
    monitoring.register_callback(_TOOL, events.INSTRUCTION, call)
    monitoring.set_events(_TOOL, usual)
    return lambda: monitoring.set_events(_TOOL, 0)


def _memory_meter() -> Callable[[], float]:
    if sys.platform == "linux":  # psutil would add a sixth to the start of every worker
        return _resident_mb
    try:
        import psutil
    except ImportError:
        return lambda: 0.0  # as in a browser, which raises MemoryError at its own limit
    process = psutil.Process()
    return lambda: process.memory_info().rss / 2**20


def _resident_mb() -> float:
    with io.FileIO("/proc/self/statm") as pages:
        return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def _sleep(seconds: float) -> None:
    """Sleeping takes no time, but is charged as if it did."""
    mine = [allowance for allowance in _running if allowance._thread == _thread.get_ident()]
    if not mine:
        _real_sleep(seconds)
    for allowance in mine:
        allowance._cpu_at_start -= seconds
        if stop := allowance._look():
            raise stop


def _input(prompt: object = "", /) -> NoReturn:
    raise AskedForInput
