"""Measuring and ending a process together with everything that it started."""

import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

import psutil


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    memory_mb: float
    busy: bool  # is any process running, or waiting for a core or the disk?


def descendants(process: psutil.Process) -> list[psutil.Process]:
    try:
        return process.children(recursive=True)
    except psutil.Error:
        return []


def measure(processes: Iterable[psutil.Process]) -> Usage:
    cpu, memory, busy = 0.0, 0, False
    for process in processes:
        with suppress(psutil.Error), process.oneshot():
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
            busy |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return Usage(cpu, memory / 2**20, busy)


@cache
def busy_is_known() -> bool:
    """On Windows, and reportedly on macOS, psutil calls every live process 'running'."""
    waits = [sys.executable, "-I", "-S", "-c", "import sys; print(flush=True); sys.stdin.read()"]
    with subprocess.Popen(waits, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout
        child.stdout.readline()
        for _ in range(10):
            time.sleep(0.02)
            if not measure([psutil.Process(child.pid)]).busy:
                return True
    return False


def kill(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def kill_descendants(pid: int) -> None:
    process = psutil.Process(pid)
    # More than once, because a process may start another as it is being ended.
    for _ in range(10):
        alive = [child for child in descendants(process) if _is_alive(child)]
        if not alive:
            return
        kill(alive)


def is_running(pid: int) -> bool:
    try:
        return _is_alive(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return False


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
