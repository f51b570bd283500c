"""The JupyterLite half of a site: JupyterLab, with Python running in the browser."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from jupyter_core.paths import jupyter_path

from cardlib_tools.files import CourseError, walk, write
from cardlib_tools.site import downloads
from cardlib_tools.site.runtime import load_options

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "autosaveInterval": 10,  # seconds; a tab is closed far more easily than a program
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    "@jupyterlab/notebook-extension:tracker": {
        "autoStartDefaultKernel": True,  # there is one kernel, so no notebook need ask which
        "kernelShutdown": True,  # closing a notebook gives its memory back
    },
}
_SITE = {
    "appName": "cardlib",
    "exposeAppInBrowser": True,
    "cardlibSite": True,  # tells the extension where it is
    "disabledExtensions": ["@jupyterlab/notebook-extension:cell-executor"],  # kernel.js has ours
}


def build_lite(out: Path, contents: Mapping[str, bytes], runtime: Mapping[str, bytes]) -> None:
    """`contents` are the files that the student sees, and `runtime` those of static/pyodide."""
    kernels = [Path(folder, _KERNEL) for folder in jupyter_path("labextensions")]
    widgets = [p for p in downloads.wheels() if p.name.startswith(("anywidget", "jupyterlab_wid"))]
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": False,
        "ignore_sys_prefix": True,  # whatever else is installed here stays here
        "federated_extensions": [
            str(next(filter(Path.is_dir, kernels))),
            *map(str, widgets),
            "ours",
        ],
    }
    # With no fallback, no other host is asked for anything.
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": load_options(runtime)}
    site = _SITE | {"litePluginSettings": {f"{_KERNEL}:kernel": kernel}}
    files = {
        "jupyter_lite_config.json": json.dumps({"LiteBuildConfig": build}).encode(),
        "jupyter-lite.json": json.dumps(
            {"jupyter-lite-schema-version": 0, "jupyter-config-data": site}
        ).encode(),
        "overrides.json": json.dumps(_SETTINGS).encode(),
        **{f"ours/{name}": data for name, data in _extension().items()},
        **{f"files/{name}": data for name, data in contents.items()},
        **{f"static/pyodide/{name}": data for name, data in runtime.items()},
    }
    with tempfile.TemporaryDirectory() as source:
        for name, data in files.items():
            write(Path(source, name), data)
        arguments = ["build", f"--output-dir={out.resolve()}"]
        command = [sys.executable, "-m", "jupyterlite_core", *arguments]
        done = subprocess.run(command, cwd=source, capture_output=True, errors="replace")
    if done.returncode:
        raise CourseError(f"JupyterLite could not build the site:\n{done.stderr.strip()[-1500:]}")


def _extension() -> dict[str, bytes]:
    """The one that JupyterLab loads, and the library that its downloads need."""
    folder = Path(__file__).with_name("extension")
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in walk(folder)}
    (zipping,) = downloads.npm_files("fflate", "esm/browser.js").values()
    return files | {"lib/browser/fflate.js": zipping}
