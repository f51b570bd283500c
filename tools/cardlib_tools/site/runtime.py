"""The browser's Python: Pyodide, its packages, and cardlib with the course's checks inside."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from cardlib_tools import host
from cardlib_tools.courses.course import package_files
from cardlib_tools.files import sha256, zipped
from cardlib_tools.site import downloads
from cardlib_tools.site.bytecode import Bytecode, CannotCompile, compile_runtime

_STANDARD, _LOCK = "python_stdlib.zip", "pyodide-lock.json"
_CHECKS = "cardlib/course/_shipped/"  # in our wheel
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", _STANDARD, _LOCK)
# Each group is fetched together, when the kernel starts or when its first is imported.
_GROUPS = {
    "ipython": "asttokens decorator executing ipython-pygments-lexers matplotlib-inline "
    "prompt-toolkit pure-eval pygments stack-data traitlets wcwidth",
    "ipywidgets": "comm",
    "anywidget": "ipywidgets psygnal typing-extensions",
    "pytest": "iniconfig packaging pluggy",
}
# jedi is 5 MB. Without it, Tab still completes the names that exist.
_AT_START = ["micropip", "comm", "ipython", "jedi", "cardlib-start"]
_START = b"__import__('cardlib_quiet_loops').start()\n"  # it leaves no name in the notebook


def runtime_files(checks: Mapping[str, bytes], warn: Callable[[str], object]) -> dict[str, bytes]:
    """What goes in static/pyodide. `checks` are by their paths in the course."""
    pyodide = downloads.npm_files("pyodide", *_PYODIDE)
    wheels = {path.name: path.read_bytes() for path in downloads.wheels()}
    wheels = {name: data for name, data in wheels.items() if "jupyterlab_widgets" not in name}
    wheels |= _wheel("jedi", "0", {})
    quiet_loops = Path(__file__).with_name("quiet_loops.py").read_bytes()
    starting = {"cardlib_start.py": _START, "cardlib_quiet_loops.py": quiet_loops}
    wheels |= _wheel("cardlib_start", "0", starting)
    try:
        bytecode = compile_runtime(_locked(pyodide, wheels | _our_wheel({})))
    except CannotCompile as why:
        warn(f"The site works, but starts slowly: its Python was not compiled ahead, as {why}.")
        bytecode = {}
    wheels |= _our_wheel(checks)
    pyodide[_STANDARD] = _with_bytecode(pyodide[_STANDARD], bytecode)
    return _locked(pyodide, {name: _with_bytecode(data, bytecode) for name, data in wheels.items()})


def checks_of_site(site: Path) -> dict[str, bytes]:
    """The checks inside a site that was built earlier, by their paths in the course."""
    checks: dict[str, bytes] = {}
    for wheel in site.glob("static/pyodide/cardlib-*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if name.startswith(_CHECKS)]
            checks |= {name.removeprefix(_CHECKS): archive.read(name) for name in names}
    return checks


def load_options(runtime: Mapping[str, bytes]) -> dict[str, Any]:
    """What Pyodide loads, and what IPython runs, before the first cell."""
    major, minor, *_ = json.loads(runtime[_LOCK])["info"]["python"].split(".")
    startup = f"/lib/python{major}.{minor}/site-packages/cardlib_start.py"
    return {"packages": _AT_START, "env": {"PYTHONSTARTUP": startup}}


def first_needed(runtime: Mapping[str, bytes]) -> list[str]:
    """The addresses of what a first hand needs. Its lock file is always fetched anew."""
    packages = json.loads(runtime[_LOCK])["packages"]
    later = ["numpy", "pytest", *_GROUPS["pytest"].split()]
    skipped = {_LOCK, *(packages[name]["file_name"] for name in later)}
    return [f"static/pyodide/{name}" for name in runtime if name not in skipped]


def _locked(pyodide: dict[str, bytes], wheels: Mapping[str, bytes]) -> dict[str, bytes]:
    """Pyodide, with these as its only packages."""
    # The hash in a wheel's name keeps a browser from using that of an earlier build.
    named = {
        re.sub(r"^[^-]+-[^-]+", rf"\g<0>-0{sha256(data)[:10]}", name): data
        for name, data in wheels.items()
    }
    packages = {entry["name"]: entry for entry in (_entry(*wheel) for wheel in named.items())}
    lock = json.loads(pyodide[_LOCK]) | {"packages": packages}
    return pyodide | named | {_LOCK: json.dumps(lock).encode()}


def _with_bytecode(sources: bytes, bytecode: Bytecode) -> bytes:
    data = io.BytesIO(sources)
    with zipfile.ZipFile(data, "a") as archive:
        for source in sorted(bytecode.keys() & archive.namelist()):
            name, compiled = bytecode[source]
            archive.writestr(zipfile.ZipInfo(name), compiled, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _our_wheel(checks: Mapping[str, bytes]) -> dict[str, bytes]:
    folders = ("authoring", "grading", "marking", "site")
    for_instructors = tuple(f"cardlib_tools/{folder}/" for folder in folders)
    files = {n: data for n, data in package_files().items() if not n.startswith(for_instructors)}
    files["cardlib/__init__.py"] += b"\nfrom cardlib_tools import fetching\nfetching.start()\n"
    files["cardlib_tools/fetching.py"] = Path(__file__).with_name("fetching.py").read_bytes()
    files |= {_CHECKS + name: data for name, data in checks.items()}
    return _wheel("cardlib", host.current.version, files)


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


def _wheel(name: str, version: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    contents = {
        **files,
        **{f"{name}-{version}.dist-info/{k}": v.encode() for k, v in about.items()},
    }
    return {f"{name}-{version}-py3-none-any.whl": zipped(sorted(contents.items()))}
