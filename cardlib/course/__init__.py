"""The course tools. An exercise notebook needs only `check`, `hand_in` and `deal_me`."""

# The work is imported on first use. `patching` and `history` must see the kernel before the
# student's cells run.

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardlib.course._host import HOST
from cardlib_tools import host, patching
from cardlib_tools.student import history  # noqa: F401

if TYPE_CHECKING:
    from cardlib.course._practice.panel import Practice

__all__ = ["catch_up", "check", "deal_me", "hand_in", "mark", "practice", "yours_or_ours"]

host.register(HOST)


def check(exercise: str | None = None) -> None:
    """Check your answer to one exercise, as it stands now, and show the result.

    In a quiz's source it needs no name, and tries the question that its cell is in.
    """
    namespace = sys._getframe(1).f_globals
    with patching.as_installed():
        if _is_in_source(namespace, exercise):
            from cardlib_tools.authoring import preview

            return preview.check(_folder(namespace))
        from cardlib_tools.student import live

        return live.check(exercise, namespace, _folder(namespace))


def deal_me(exercise: str | None = None) -> Any:
    """Show and return your own variant of a personal question. It depends on `student_id`."""
    namespace = sys._getframe(1).f_globals
    with patching.as_installed():
        if _is_in_source(namespace, exercise):
            from cardlib_tools.authoring import preview

            return preview.deal_me(namespace, _folder(namespace))
        from cardlib_tools.student import live

        return live.deal_me(exercise, namespace, _folder(namespace))


def yours_or_ours(task: str) -> Any:
    """Return your answer to a chapter's task if it passes its check, or else ours. Say which."""
    namespace = sys._getframe(1).f_globals
    with patching.as_installed():
        from cardlib_tools.student import live

        return live.yours_or_ours(task, namespace, _folder(namespace))


def catch_up(chapter: str) -> None:
    """Run a chapter's saved cells above this one, out of sight, unless they have been run."""
    from cardlib_tools.student.catch_up import catch_up

    namespace = sys._getframe(1).f_globals
    catch_up(chapter, namespace, _folder(namespace))


def practice(chapters: str | int | None = None, *, seed: int | None = None) -> "Practice | None":
    """Return a panel that deals questions on these chapters, such as "3-6", or on all."""
    from cardlib.course._practice.panel import open_practice

    return open_practice(chapters, _folder(sys._getframe(1).f_globals), seed)


def mark(folder: str | Path = ".") -> None:
    """For instructors: show the panel for marking the answers in a graded folder."""
    from cardlib_tools.marking.panel import show_panel

    show_panel(folder)


def hand_in(notebook: str) -> None:
    """Grade the saved notebook as your instructor will, and say how to hand it in."""
    namespace = sys._getframe(1).f_globals
    with patching.as_installed():
        from cardlib_tools.student.hand_in import hand_in

        hand_in(notebook, namespace, _folder(namespace))


def _is_in_source(namespace: dict[str, list[str]], exercise: object) -> bool:
    return exercise is None and _folder(namespace).parts[-2:] == ("exercises", "hidden")


def _folder(namespace: dict[str, list[str]]) -> Path:
    """Where the kernel started, which is where the notebook is. IPython remembers that."""
    started, here = Path(namespace.get("_dh", ["."])[0]).absolute(), Path.cwd()
    return started if any(started.glob("*.ipynb")) else here
