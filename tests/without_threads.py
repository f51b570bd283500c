"""Running a script as a browser's Python would: with no threads, subprocesses or psutil."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
TAKE_AWAY = """
import _thread, os, subprocess, sys, threading
def refuse(*_, **__):
    raise RuntimeError("can't start new thread")
_thread.start_new_thread = threading.Thread.start = subprocess.Popen.__init__ = os.fork = refuse
sys.modules["psutil"] = None
"""


@cache
def newer_python():
    """This Python if it has sys.monitoring, or else the one that .ci/run installs."""
    if sys.version_info >= (3, 12):
        return sys.executable
    if found := shutil.which(os.environ.get("CARDLIB_NEWER_PYTHON", "no such program")):
        return found
    give_up = pytest.fail if os.environ.get("CARDLIB_REQUIRE_BROWSER") else pytest.skip
    return give_up("Put the path of Python 3.12 or newer, with NumPy, in CARDLIB_NEWER_PYTHON.")


def run_without_threads(script, folder=ROOT):
    done = subprocess.run(
        [newer_python(), "-X", "utf8", "-c", TAKE_AWAY + script],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'tools'}"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
