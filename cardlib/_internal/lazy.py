"""Importing part of a package only when it is used. In a browser, NumPy takes seconds to load."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(package: str, **names_by_module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a package, which finds these names in these modules of its own."""
    homes = {name: module for module, names in names_by_module.items() for name in names.split()}

    def __getattr__(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(f"{package}.{homes[name]}"), name)
        setattr(sys.modules[package], name, value)
        return value

    return __getattr__
