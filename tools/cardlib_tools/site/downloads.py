"""Fetching what a site carries, once. Everything is pinned by hash, and kept for the next build."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from cardlib_tools.files import CourseError, sha256, write

_WHEELS = Path(__file__).with_name("wheels.txt")
_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_NPM = {
    "pyodide@314.0.8": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "fflate@0.8.2": "61fd5061e2fc8e5e3e3129f7f2fec7bd78a313e1bf4becbf1cc1cc9998d141dc",
}


def cache_folder() -> Path:
    return Path(os.environ.get("CARDLIB_CACHE") or user_cache_path("cardlib"))


def wheels() -> list[Path]:
    """Python's packages, from wherever pip gets them."""
    hashes = re.findall(r"sha256:(\w+)", _WHEELS.read_text(encoding="utf-8"))
    pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:"]
    return _cached(hashes, [*pip, *_PLATFORM, "--require-hashes", "-r", str(_WHEELS)], "pip")


def npm_files(package: str, *names: str) -> dict[str, bytes]:
    """Some files of a package, from wherever npm gets it."""
    pinned = next(pinned for pinned in _NPM if pinned.startswith(f"{package}@"))
    (path,) = _cached([_NPM[pinned]], [shutil.which("npm") or "", "pack", "-s", pinned], "npm")
    with tarfile.open(path) as archive:
        files = {name: archive.extractfile(f"package/{name}") for name in names}
        return {name: file.read() for name, file in files.items() if file}


def _cached(hashes: list[str], command: list[str], tool: str) -> list[Path]:
    """The files with these hashes. The command runs only if one is missing or damaged."""
    cache = cache_folder()

    def kept(digest: str) -> Path | None:
        return next(
            (p for p in cache.glob(f"{digest}/*") if sha256(p.read_bytes()) == digest), None
        )

    if not all(map(kept, hashes)):
        if not command[0]:
            raise CourseError(
                "The first build needs npm, to fetch the browser's Python. It comes with Node.js: "
                "install that, and run this again."
            )
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
            for path in Path(folder).iterdir():
                write(cache / sha256(path.read_bytes()) / path.name, path.read_bytes())
        if not all(map(kept, hashes)):
            why = done.stderr.strip()[-500:] if done.returncode else "A file has the wrong hash."
            raise CourseError(
                f"{tool} could not fetch the pinned files. It needs the internet.\n{why}"
            )
    return [path for path in map(kept, hashes) if path]
