"""The browser's Python: Pyodide, its packages, and cardlib with the course's checks inside."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardlib import __version__
from cardlib.course._author.web import downloads
from cardlib.course._model.course import PACKAGE, package_files
from cardlib.course._model.files import sha256

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# Each group is fetched together, when the kernel starts or when its first is imported.
_GROUPS = {
    "ipython": "asttokens decorator executing ipython-pygments-lexers matplotlib-inline "
    "prompt-toolkit pure-eval pygments stack-data traitlets wcwidth",
    "ipywidgets": "comm",
    "anywidget": "ipywidgets psygnal typing-extensions",
    "pytest": "iniconfig packaging pluggy",
}
# jedi is 5 MB. Without it, Tab still completes the names that exist.
AT_START = ["micropip", "comm", "ipython", "jedi"]


def runtime_files(checks: Mapping[str, bytes]) -> dict[str, bytes]:
    """What goes in static/pyodide. `checks` are by their paths in the course."""
    files = downloads.npm_files("pyodide", *_PYODIDE, "pyodide-lock.json")
    wheels = {path.name: path.read_bytes() for path in downloads.wheels()}
    wheels = {name: data for name, data in wheels.items() if "jupyterlab_widgets" not in name}
    wheels["jedi-0-py3-none-any.whl"] = _wheel("jedi", "0", {})
    packages = {entry["name"]: entry for entry in (_entry(*wheel) for wheel in wheels.items())}
    ours = _wheel("cardlib", __version__, _our_files(checks, packages))
    # The hash in its name keeps a browser from using the checks of an earlier build.
    name = f"cardlib-{__version__}-0{sha256(ours)[:10]}-py3-none-any.whl"
    lock = json.loads(files["pyodide-lock.json"])
    lock["packages"] = packages | {"cardlib": _entry(name, ours)}
    return files | wheels | {name: ours, "pyodide-lock.json": json.dumps(lock).encode()}


def _our_files(checks: Mapping[str, bytes], packages: dict[str, Any]) -> dict[str, bytes]:
    files = {
        f"cardlib/{name}": path.read_bytes()
        for path in package_files()
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith(
            ("course/_author/", "course/_classroom/")
        )
    }
    fetcher = f"__import__('sys').meta_path.append(_fetching.Fetcher({[*packages.values()]}))"
    files["cardlib/__init__.py"] += f"\nfrom cardlib import _fetching\n{fetcher}\n".encode()
    files["cardlib/_fetching.py"] = Path(__file__).with_name("fetching.py").read_bytes()
    return files | {f"cardlib/course/_shipped/{name}": data for name, data in checks.items()}


def _entry(file: str, wheel: bytes) -> dict[str, Any]:
    """A package's entry in pyodide-lock.json."""
    distribution, version, *_ = file.split("-")
    name = distribution.replace("_", "-")
    tops = {path.split("/")[0] for path in zipfile.ZipFile(io.BytesIO(wheel)).namelist()}
    return {
        "name": name,
        "version": version,
        "file_name": file,
        "sha256": sha256(wheel),
        "imports": sorted(top.removesuffix(".py") for top in tops if "-" not in top),
        "depends": _GROUPS.get(name, "").split(),
        "install_dir": "site",
        "package_type": "package",
    }


def _wheel(name: str, version: str, files: Mapping[str, bytes]) -> bytes:
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    contents = {
        **files,
        **{f"{name}-{version}.dist-info/{k}": v.encode() for k, v in about.items()},
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in sorted(contents):
            archive.writestr(zipfile.ZipInfo(path), contents[path], zipfile.ZIP_DEFLATED)
    return data.getvalue()
