"""The command and the environment that start a worker, inside bubblewrap if that works."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cardlib_tools import host
from cardlib_tools.courses.course import package_folders

_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc/ld.so.cache /etc/alternatives /etc/fonts"
_HOME = "/scratch"
_CURE = (
    "On Ubuntu 24.04 and later the usual cause is AppArmor, which must allow bwrap to make user "
    "namespaces: install apparmor-profiles and enable its bwrap-userns-restrict. "
    "In a container, the container must allow them."
)


class NoSandbox(Exception):
    """The message says why, and what would cure it."""


@dataclass(frozen=True)
class Sandbox:
    """No network, no other process in sight, and no files but Python's and the checks."""

    command: list[str]
    home = _HOME

    def showing(self, files: Iterable[Path]) -> "Sandbox":
        """The same, but these files can be read too."""
        at = self.command.index("--remount-ro")
        return Sandbox([*self.command[:at], *_read_only(files), *self.command[at:]])

    @staticmethod
    def find(checks: Path, hidden: Iterable[Path]) -> "Sandbox":
        """`hidden` stays out of sight even if it lies inside one of Python's folders."""
        bwrap = shutil.which("bwrap") if sys.platform == "linux" else None
        if bwrap is None:
            raise NoSandbox("The sandbox needs Linux, and its package bubblewrap.")
        shown = [*map(Path, _SYSTEM.split()), *_python_folders(), *package_folders(), checks]
        shown = [path for path in dict.fromkeys(shown) if path.exists()]
        secret = [path.resolve() for path in (*hidden, host.current.shipped) if path.exists()]
        for size in (["--size", str(128 * 2**20)], []):  # older versions lack --size
            command = [bwrap, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
            command += ["--proc", "/proc", "--dev", "/dev"]
            for folder in ("/dev/shm", "/tmp", _HOME):
                command += [*size, "--tmpfs", folder]
            command += _mounts(shown, secret, checks)
            command += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", _HOME]
            trial = [*command, *python_command("pass")]
            tried = subprocess.run(trial, env=environment(_HOME), capture_output=True)
            if tried.returncode == 0:
                return Sandbox(command)
        said = "".join(tried.stderr.decode("utf-8", "replace").strip().splitlines()[-1:])
        raise NoSandbox(f"bubblewrap is installed, but it failed with {said!r}. {_CURE}")


def _read_only(paths: Iterable[Path]) -> list[str]:
    return [word for path in paths for word in ("--ro-bind", str(path), str(path))]


def _mounts(shown: list[Path], secret: list[Path], checks: Path) -> list[str]:
    mounts = _read_only(shown)
    covers = {
        path / hide.relative_to(path.resolve()): hide.is_dir()
        for path in shown
        for hide in secret
        if path.resolve() in hide.parents
    }
    folders = [
        cover for cover in covers if covers[cover] and not covers.keys() & set(cover.parents)
    ]
    for cover in covers.keys() - set(folders):
        if not set(folders) & set(cover.parents):
            mounts += ["--ro-bind", os.devnull, str(cover)]
    mounts += [word for folder in folders for word in ("--tmpfs", str(folder))]
    mounts += _read_only([checks])  # again, as a cover may have hidden them
    return mounts + [word for folder in folders for word in ("--remount-ro", str(folder))]


def _libraries() -> list[str]:
    """The part of sys.path that holds Python and installed packages, and nobody's own files."""
    standard = Path(os.__file__).parent
    return [
        entry
        for entry in sys.path
        if os.path.isabs(entry)
        if Path(entry).is_relative_to(standard)
        or Path(entry).name in ("DLLs", "lib-dynload", "site-packages", "dist-packages")
        or any(Path(entry).glob("*.dist-info"))
    ]


def _python_folders() -> list[Path]:
    prefixes, program = [Path(sys.prefix), Path(sys.base_prefix)], Path(sys.executable)
    while program.is_symlink():
        program = program.parent / program.readlink()
        prefixes.append(program.parent.parent)
    # Not the whole prefix: people do make a virtual environment of their working folder.
    parts = [prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    return [*parts, *map(Path, _libraries())]


def python_command(code: str) -> list[str]:
    """Run code in this Python, with this copy of the host and the tools."""
    libraries = _libraries()
    homes = [str(package.parent) for package in package_folders()]
    ours = [home for home in homes if home not in libraries]
    start = [
        "import gc, json, sys",
        "gc.disable()",  # imports make no garbage, so the collector waits until a notebook runs
        "sys.path[:0] = [p for p in json.loads(sys.argv.pop()) if p not in sys.path]",
        f"import {host.current.module}",
    ]
    program = "; ".join([*start, code])
    return [sys.executable, "-P", "-S", "-c", program, json.dumps(ours + libraries)]


def environment(home: str) -> dict[str, str]:
    """All the variables that a worker gets."""
    path = [str(Path(sys.executable).parent), os.defpath]
    variables = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), home)
    variables |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    variables |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "Agg", "USER": "student"}
    if sys.platform == "win32":
        variables["SYSTEMROOT"] = os.environ.get("SYSTEMROOT", r"C:\Windows")
        path.append(str(Path(sys.prefix, "Library", "bin")))  # conda keeps its DLLs here
    return variables | {"PATH": os.pathsep.join(path)}
