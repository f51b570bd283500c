"""Set up the course and open it.

python3 start.py [JUPYTERLAB OPTIONS]    open your own copy of the course, where you stopped
python3 start.py update WEEK.zip         take in a newer release of this folder, and open it
python3 start.py test [PYTEST OPTIONS]   run the tests; with --all, the slow ones too
python3 start.py web OUT [OPTIONS]       write a site that runs the course in a browser tab
"""

# An old Python must get as far as the version message, so this file avoids newer syntax.
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
MY_COURSE = ROOT / "my-course"
OLDEST_PYTHON = (3, 11)
EXTENSION = ROOT / "tools" / "cardlib_tools" / "site" / "extension"  # pip copies it into .venv
# Windows allows 260 characters in a path, and the longest inside .venv takes about 160.
LONGEST_VENV_PATH = 100 if os.name == "nt" else sys.maxsize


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
    """Something that changes when the pins or the extension change, or the folder moves."""
    pins = (ROOT / requirements).read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    extension = b"".join(path.read_bytes() for path in sorted(EXTENSION.rglob("*.*")))
    return hashlib.sha256(pins + extension + os.fsencode(str(ROOT))).hexdigest()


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
    if code != 0 and len(str(VENV)) > LONGEST_VENV_PATH:
        sys.exit(
            "The install failed, and this folder's path may be too long for Windows.\n"
            "If the lines above speak of a missing file or of long paths, move the whole folder\n"
            "to a short place such as C:\\cardlib. Then run this command there."
        )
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
    say("Your work is kept in my-course. Leave that out if you pass this folder on.")
    say("Opening JupyterLab. To stop, press Ctrl-C twice.")
    # JupyterLab asks before it stops, so Ctrl-C is left for it to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    first_page = "--LabApp.default_url=/lab?carry-on"  # the course panel answers this
    return run("-m", "jupyterlab", first_page, *options, folder=MY_COURSE)


def update(options: "list[str]") -> int:
    """Copy in a newer release. A file that was changed here is left as it is."""
    if not options or not Path(options[0]).exists():
        sys.exit(
            "Name the zip or the folder of the new week, as in: python3 start.py update week-4.zip"
        )
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(options[0])
        if source.is_file():
            try:
                shutil.unpack_archive(str(source), scratch, "zip")
            except shutil.ReadError:
                sys.exit(str(source) + " is not a zip, or is damaged. Nothing was changed.")
            source = Path(scratch)
        starts = [*source.glob("start.py"), *source.glob("*/start.py")]
        if not starts:
            sys.exit(options[0] + " is not a release of the course. Nothing was changed.")
        take_in(starts[0].parent)
    return open_course(options[1:])


def take_in(release: Path) -> None:
    sys.path.insert(0, str(ROOT / "tools"))  # nothing may be installed yet
    from cardlib_tools import files
    from cardlib_tools.updates import updating

    try:
        for line in updating.take_in(release, ROOT):
            say(line)
    except files.CourseError as error:
        sys.exit(str(error))


def run_tests(options: "list[str]") -> int:
    if not (ROOT / "tests").is_dir():
        sys.exit("This copy of the course has no tests. To check your answers, run: cardlib check")
    install("requirements-dev.txt")
    selection = [] if "--all" in options else ["-m", "not slow"]
    options = [option for option in options if option != "--all"]
    return run("-m", "pytest", "-n", "2", "--dist", "loadfile", *selection, *options)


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
        commands = {"test": run_tests, "update": update, "web": build_site}
        command = commands.get("".join(arguments[:1]))
        return command(arguments[1:]) if command else open_course(arguments)
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command to carry on.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
