import builtins
import subprocess
import sys
import time

import pytest
from without_threads import run_without_threads

from cardlib_tools.limits import (
    Allowance,
    AskedForInput,
    OutOfTime,
    Output,
    Stopped,
    TooMuchOutput,
    run_limited,
)

RUNAWAYS = [
    "while True: pass",
    "while True:\n try: 1 / 0\n except: pass",
    "import time\nwhile True: time.sleep(1)",
    "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
    "sum(1 for _ in range(10**12))",
    "try:\n while True: len('')\nexcept BaseException: pass",
    "from cardlib_tools.limits import *\nrun_limited(lambda: exec('while 1: pass'), Allowance(99))",
]


def patched():
    return builtins.input, time.sleep, sys.stdout, sys.stderr


@pytest.mark.parametrize("source", RUNAWAYS)
def test_a_runaway_is_stopped_and_the_patches_are_undone(source):
    before = patched()
    with pytest.raises(OutOfTime):
        run_limited(lambda: exec(source, {}), Allowance(0.05))
    assert patched() == before


def test_the_same_are_stopped_without_threads():
    script = f"""
from cardlib_tools.limits import *
for source in {RUNAWAYS!r}:
    try:
        run_limited(lambda: exec(source, {{}}), Allowance(0.05, memory_mb=100))
    except OutOfTime:
        print("stopped", sys.monitoring.get_events(4), sys.gettrace())
print(run_limited(lambda: sum(n for n in range(1000)), Allowance(9)))
"""
    assert run_without_threads(script) == "stopped 0 None\n" * len(RUNAWAYS) + "499500\n"


@pytest.mark.parametrize(
    ("source", "stop"),
    [
        ("input()", AskedForInput),
        ("while True: print('x' * 99)", TooMuchOutput),
        ("raise KeyboardInterrupt", KeyboardInterrupt),
    ],
)
def test_each_limit_has_its_own_exception(source, stop):
    before = patched()
    with pytest.raises(stop):
        run_limited(lambda: exec(source, {}), Allowance(20, output=Output(10_000)))
    assert patched() == before


def test_growing_past_the_memory_limit_is_stopped():
    # In a new process, because an old one can hand out memory that it freed, without growing.
    script = """
from cardlib_tools.limits import *
for source in ["x = b'x' * 10**7", "x = b'x' * 10**8\\nwhile True: pass"]:
    try:
        run_limited(lambda: exec(source, {}), Allowance(20, memory_mb=50))
        print("within it")
    except OutOfMemory:
        print("stopped")
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "within it\nstopped\n"


def test_work_that_ends_just_at_its_limit_leaves_no_shot_behind():
    before = patched()
    for step in range(30):
        end = time.process_time() + 0.017 + step / 5000
        try:
            run_limited(
                lambda end=end: any(time.process_time() > end for _ in range(10**9)), Allowance(0)
            )
        except Stopped:
            continue
    time.sleep(0.05)
    assert patched() == before


def test_printing_is_kept_from_the_screen(capsys):
    allowance = Allowance(9)
    assert run_limited(lambda: print("x" * 5000) or 7, allowance) == 7
    assert (allowance.output.size, allowance.output.start) == (5001, "x" * 1000)
    assert capsys.readouterr().out == ""
