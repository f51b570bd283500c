"""Run by the site's own Python as the site is built, to write /bytecode.zip.

Each entry is named "source:compiled", by their places in a wheel or in the standard library's zip.
Only what the course imports is compiled, which keeps the download small.
"""

import marshal
import pkgutil
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import PurePath

_KERNEL = ("IPython.core.application", "IPython.core.shellapp", "IPython.core.history", "micropip")
_ON_DEMAND = ("numpy.random", "pytest", "cProfile", "pstats")
_TRUSTED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never compared with its source


def import_all() -> None:
    ours = [
        found.name
        for package in ("cardlib", "cardlib_tools")
        for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    ]
    for name in [*_KERNEL, *_ON_DEMAND, *ours]:
        with suppress(ImportError):  # a browser has no use for what needs psutil
            if not name.endswith("__main__"):
                import_module(name)
    import_module("IPython").InteractiveShell()


def main() -> None:
    import_all()
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    sources = {s.origin: s.loader for s in specs if s and s.has_location and s.origin[-3:] == ".py"}
    with zipfile.ZipFile("/bytecode.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, loader in sources.items():
            code = compile(loader.get_data(path), path, "exec", dont_inherit=True)
            if hasattr(loader, "archive"):  # in a zip, bytecode lies beside its source
                home, compiled = loader.archive, path + "c"
            else:
                home = max((entry for entry in sys.path if path.startswith(entry)), key=len)
                compiled = cache_from_source(path)
            names = (PurePath(name).relative_to(home) for name in (path, compiled))
            archive.writestr("{}:{}".format(*names), _TRUSTED + marshal.dumps(code))


if __name__ == "__main__":
    main()
