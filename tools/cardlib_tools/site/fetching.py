"""In the browser, fetch a package at the moment when cardlib first imports it.

The kernel does that only for the imports that it can see in a cell. A site carries this file as
cardlib_tools/fetching.py.
"""

import hashlib
import importlib
import io
import site
import sys
import zipfile
from collections.abc import Iterable
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from cardlib_tools.limits import off_the_clock


def start() -> None:
    packages = importlib.import_module("pyodide_js").lockfile.packages.to_py()
    sys.meta_path.append(Fetcher(packages.values()))


class Fetcher:
    """The last place that `import` looks. It is given the entries of pyodide-lock.json."""

    def __init__(self, packages: Iterable[dict[str, Any]]) -> None:
        self._owners = {module: entry for entry in packages for module in entry["imports"]}

    def find_spec(self, module: str, /, *_: object) -> ModuleSpec | None:
        if module not in self._owners:
            return None
        with off_the_clock():
            _install(self._owners[module])
        return PathFinder.find_spec(module)


def _install(entry: dict[str, Any]) -> None:
    pyodide, js = map(importlib.import_module, ("pyodide_js", "js"))
    request = js.XMLHttpRequest.new()
    request.open("GET", pyodide.lockfileBaseUrl + entry["file_name"], False)
    request.responseType = "arraybuffer"
    try:
        request.send()
        wheel = request.response.to_bytes()
    except Exception:
        wheel = b""
    if hashlib.sha256(wheel).hexdigest() != entry["sha256"]:
        raise ImportError(f"{entry['name']} could not be fetched. Are you online? Try again.")
    folder = site.getsitepackages()[0]
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(folder)
    setattr(pyodide.loadedPackages, entry["name"], "default channel")
    # `invalidate_caches` would have every folder and zip on the path read again, which is slow.
    sys.path_importer_cache.pop(folder, None)
