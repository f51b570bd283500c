"""The course tools. An exercise notebook needs only `check` and `hand_in`."""

# The work is imported on first use, so that importing this module costs nothing.

import sys

from cardlib.course._judge import python_state

__all__ = ["check", "hand_in"]


def check(exercise: str) -> None:
    """Check your answer to one exercise, as it stands now, and show the result."""
    with python_state.as_installed():
        from cardlib.course._student import live

        live.check(exercise, sys._getframe(1).f_globals)


def hand_in(notebook: str) -> None:
    """Grade the saved notebook as your instructor will, and say how to hand it in."""
    with python_state.as_installed():
        from cardlib.course._student import live

        live.hand_in(notebook, sys._getframe(1).f_globals)
