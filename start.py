"""Set up the course and open it.

python3 start.py [JUPYTERLAB OPTIONS]    open your own copy of the course at chapter 0
python3 start.py test [PYTEST OPTIONS]   run every test
python3 start.py web OUT [OPTIONS]       write a site that runs the course in a browser tab
"""

# An old Python must get as far as the version message, so this file avoids newer syntax.
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
MY_COURSE = ROOT / "my-course"
OLDEST_PYTHON = (3, 11)


def say(message: str) -> None:
    print("==> " + message, flush=True)


def run(*arguments: str, folder: Path = ROOT, quiet: bool = False) -> int:
    """Run the private Python, and return its exit code."""
    # PATH matters because Jupyter starts its kernel by the bare name "python".
    environment = dict(os.environ, PATH=str(PROGRAMS) + os.pathsep + os.environ.get("PATH", ""))
    environment.pop("PYTHONHOME", None)
    output = subprocess.DEVNULL if quiet else None
    command = [str(PYTHON), *arguments]
    return subprocess.call(command, cwd=str(folder), env=environment, stdout=output, stderr=output)


def fingerprint(requirements: str) -> str:
    """Something that changes when the pins change or the folder moves."""
    pins = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(pins + os.fsencode(str(ROOT))).hexdigest()


def venv_works() -> bool:
    try:
        return run("-c", "import pip", quiet=True) == 0
    except OSError:
        return False


def make_venv() -> None:
    say("Making a private Python in .venv")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]) != 0:
        shutil.rmtree(str(VENV), ignore_errors=True)
        sys.exit(
            "This Python could not make the folder .venv. On Debian or Ubuntu, run\n"
            "    sudo apt install python3-venv\n"
            "Elsewhere, check that you may write to this folder. Then run this command again."
        )


def install(requirements: str) -> None:
    """Make sure that .venv holds the pinned packages and cardlib."""
    stamp = VENV / (requirements + ".installed")
    unfinished = VENV / "install-unfinished"
    # pip trusts a half-written package, so after an interruption we start afresh.
    if unfinished.exists() or not venv_works():
        make_venv()
    if stamp.exists() and stamp.read_text() == fingerprint(requirements):
        return
    say("Installing the packages. This takes a few minutes, the first time only.")
    unfinished.touch()
    pip = ("-m", "pip", "--disable-pip-version-check", "install")
    code = run(*pip, "-r", requirements)
    code = code or run(*pip, "--no-deps", "--no-build-isolation", "-e", ".")
    if code == 0 or code == 1 and run("-m", "jupyterlab", "--version", quiet=True) == 0:
        unfinished.unlink()  # a failed download leaves a working .venv as it was
    if code != 0:
        sys.exit(
            "The install failed; the lines above say why. It needs the internet.\n"
            "Run this command again to retry. Your own work was not touched."
        )
    stamp.write_text(fingerprint(requirements))


def open_course(options: "list[str]") -> int:
    install("requirements.txt")
    code = run("-m", "cardlib.course", "init", str(MY_COURSE))
    if code != 0:
        return code
    say("Opening JupyterLab. Your work is kept in my-course. To stop, press Ctrl-C twice.")
    # JupyterLab asks before it stops, so Ctrl-C is left for it to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    first_page = "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb"
    return run("-m", "jupyterlab", first_page, *options, folder=MY_COURSE)


def run_tests(options: "list[str]") -> int:
    if not (ROOT / "tests").is_dir():
        sys.exit("This copy of the course has no tests. To check your answers, run: cardlib check")
    install("requirements-dev.txt")
    return run("-m", "pytest", "-n", "2", "--dist", "loadfile", *options)


def build_site(options: "list[str]") -> int:
    if not options:
        sys.exit("Name a folder for the site, as in: python3 start.py web site")
    install("requirements-web.txt")
    here = Path.cwd()  # which OUT is relative to
    return run("-m", "cardlib.course", "web", "--course", str(ROOT), *options, folder=here)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "The course needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ".\nGet a newer one from https://www.python.org/downloads/ and try again."
        )
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    try:
        command = {"test": run_tests, "web": build_site}.get("".join(arguments[:1]))
        return command(arguments[1:]) if command else open_course(arguments)
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
