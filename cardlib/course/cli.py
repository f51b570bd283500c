"""The `cardlib` command."""

from cardlib_tools.cli import main

__all__ = ["main"]
