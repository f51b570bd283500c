"""The cells that this kernel has run, and how each ended. It is imported with cardlib.course."""

import sys
import time
from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class Run:
    source: str
    cell_id: str | None  # JupyterLab tells which cell it was
    time: float
    error: BaseException | None = None


runs: list[Run] = []


def latest() -> list[Run]:
    """The latest run of each cell, oldest first."""
    by_cell = {run.cell_id or run.source: run for run in runs}
    return sorted(by_cell.values(), key=runs.index)


def running_shell() -> Any:
    """Return IPython's shell, or None outside a notebook. It never imports IPython."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _before(info: Any) -> None:
    runs.append(Run(info.raw_cell, getattr(info, "cell_id", None), time.time()))


def _after(result: Any) -> None:
    if not runs:  # the cell that imported us
        _before(result.info)
    runs[-1].error = result.error_before_exec or result.error_in_exec


if _shell := running_shell():
    _shell.events.register("pre_run_cell", _before)
    _shell.events.register("post_run_cell", _after)
