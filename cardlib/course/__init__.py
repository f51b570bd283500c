"""The course tools. An exercise notebook needs only `check`, `hand_in` and `deal_me`."""

# The work is imported on first use. These two must see the kernel before the student's cells run.

import sys
from pathlib import Path
from typing import Any

from cardlib.course._judge import python_state
from cardlib.course._student import history  # noqa: F401

__all__ = ["check", "deal_me", "hand_in", "mark"]


def check(exercise: str) -> None:
    """Check your answer to one exercise, as it stands now, and show the result."""
    namespace = sys._getframe(1).f_globals
    with python_state.as_installed():
        from cardlib.course._student import live

        live.check(exercise, namespace, _folder(namespace))


def deal_me(exercise: str) -> Any:
    """Show and return your own variant of a personal question. It depends on `student_id`."""
    namespace = sys._getframe(1).f_globals
    with python_state.as_installed():
        from cardlib.course._student import dealing

        return dealing.deal_me(exercise, namespace, _folder(namespace))


def mark(folder: str | Path = ".") -> None:
    """For instructors: show the panel for marking the answers in a graded folder."""
    from cardlib.course._classroom.marking.panel import show_panel

    show_panel(folder)


def hand_in(notebook: str) -> None:
    """Grade the saved notebook as your instructor will, and say how to hand it in."""
    namespace = sys._getframe(1).f_globals
    with python_state.as_installed():
        from cardlib.course._student.hand_in import hand_in

        hand_in(notebook, namespace, _folder(namespace))


def _folder(namespace: dict[str, list[str]]) -> Path:
    """Where the kernel started, which is where the notebook is. IPython remembers that."""
    started, here = Path(namespace.get("_dh", ["."])[0]).absolute(), Path.cwd()
    return started if any(started.glob("*.ipynb")) else here
