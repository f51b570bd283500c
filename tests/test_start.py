"""start.py. Its real install is what .ci/run begins with."""

import importlib.util
import os
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import pytest
from browser import free_port, stop, wait_for

SOURCE = Path(__file__).resolve().parent.parent / "start.py"


class Machine:
    """Stands in for subprocess.call, and keeps what was asked of it."""

    def __init__(self, start):
        self.start, self.calls, self.failures = start, [], {}

    def __call__(self, command, **_):
        line = " ".join(command[1:])
        self.calls.append(line)
        for words, failure in self.failures.items():
            if words in line:
                if isinstance(failure, BaseException):
                    raise failure
                return failure
        if line.startswith("-m venv"):
            self.start.shutil.rmtree(self.start.VENV, ignore_errors=True)
            self.start.PROGRAMS.mkdir(parents=True)
        elif not self.start.PROGRAMS.exists():
            raise FileNotFoundError(command[0])
        return 0

    def run(self, *arguments, failing=None):
        self.calls, self.failures = [], failing or {}
        return self.start.main(list(arguments))

    def did(self, words):
        return any(words in call for call in self.calls)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    for name in [
        "requirements.txt",
        "requirements-dev.txt",
        "requirements-web.txt",
        "pyproject.toml",
    ]:
        (tmp_path / name).write_text("")
    (tmp_path / "start.py").write_bytes(SOURCE.read_bytes())
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    machine = Machine(start)
    monkeypatch.setattr(start.subprocess, "call", machine)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    return machine


def test_the_first_start_installs_and_the_second_does_not(machine):
    machine.run("--no-browser", "--port", "9000")
    assert machine.did("install -r requirements.txt") and machine.did(f"{os.sep}my-course")
    assert machine.calls[-1].endswith("/lab?carry-on --no-browser --port 9000")
    machine.run()
    assert machine.did("-m jupyterlab") and not machine.did(" install ")


def test_new_pins_are_installed(machine):
    machine.run()
    (machine.start.ROOT / "requirements.txt").write_text("numpy==2.0")
    machine.run()
    assert machine.did(" install ") and not machine.did("-m venv")


def test_a_new_extension_is_installed(machine):
    machine.run()
    machine.start.EXTENSION.mkdir(parents=True)
    (machine.start.EXTENSION / "new.js").write_text("new")
    machine.run()
    assert machine.did(" install ")


def test_a_path_too_long_for_windows_is_not_blamed_on_the_internet(machine, monkeypatch):
    monkeypatch.setattr(machine.start, "LONGEST_VENV_PATH", 10)
    with pytest.raises(SystemExit, match="too long for Windows") as stopped:
        machine.run(failing={" install ": 1})
    assert "internet" not in str(stopped.value)


def test_an_interrupted_install_starts_afresh(machine):
    with pytest.raises(SystemExit, match="same command"):
        machine.run(failing={" install ": KeyboardInterrupt()})
    machine.run()
    assert machine.did("-m venv") and machine.did(" install ")


def test_going_offline_before_the_tests_does_not_cost_the_course(machine):
    (machine.start.ROOT / "tests").mkdir()
    machine.run()
    with pytest.raises(SystemExit, match="needs the internet"):
        machine.run("test", failing={" install ": 1})
    machine.run()
    assert not machine.did(" install ")


def test_the_tests_exit_code_is_passed_on(machine):
    (machine.start.ROOT / "tests").mkdir()
    assert machine.run("test", "-k", "deck", failing={"-m pytest": 1}) == 1
    assert machine.did("requirements-dev.txt") and machine.calls[-1].endswith("-k deck")


def test_the_slow_tests_run_only_when_asked_for(machine):
    (machine.start.ROOT / "tests").mkdir()
    machine.run("test", "-q")
    assert machine.calls[-1].endswith("loadfile -m not slow -q")
    machine.run("test", "-q", "--all")
    assert machine.calls[-1].endswith("loadfile -q")


def test_a_site_is_built_after_its_tools_are_installed(machine):
    with pytest.raises(SystemExit, match="Name a folder"):
        machine.run("web")
    machine.run("web", "site", "--chapters", "1-5")
    assert machine.did("install -r requirements-web.txt")
    assert " web " in machine.calls[-1] and machine.calls[-1].endswith("site --chapters 1-5")


def test_a_missing_venv_module_is_explained(machine):
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        machine.run(failing={"-m venv": 1})


def test_an_old_python_is_explained(machine, monkeypatch):
    monkeypatch.setattr(machine.start, "OLDEST_PYTHON", (9, 0))
    with pytest.raises(SystemExit, match="or newer, and this is Python 3"):
        machine.run()
    assert machine.calls == []


def test_jupyterlab_really_opens_on_the_course_with_its_token_on(tmp_path):
    course, port, token = tmp_path / "my course 纸牌", free_port(), "a-token-for-this-test"
    # Only the install is left out: this Python already has the packages.
    launch = (
        "import pathlib, start, sys; start.install = lambda _: None; "
        "start.PYTHON, start.MY_COURSE = map(pathlib.Path, [sys.executable, sys.argv[1]]); "
        "start.main(sys.argv[2:])"
    )
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    environment = {**os.environ, "JUPYTER_TOKEN": token, "JUPYTER_RUNTIME_DIR": str(tmp_path)}
    command = [sys.executable, "-c", launch, str(course), *options]
    process = psutil.Popen(command, cwd=SOURCE.parent, env=environment)
    address = f"http://127.0.0.1:{port}"
    try:
        wait_for(address, lambda: process.poll() is None)
        with urlopen(f"{address}/?token={token}") as page:
            assert "/lab?carry-on" in page.url
        with pytest.raises(HTTPError, match="403") as refusal:
            urlopen(f"{address}/api/contents")
        refusal.value.close()
        assert (course / "notebooks" / "00_start_here.ipynb").is_file()
    finally:
        stop(process.children(recursive=True))
        process.wait(30)
