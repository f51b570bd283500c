"""What must hold before a short cut is taken, and what is put right afterwards."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import TextIOBase
from typing import Any

from cardlib._exact.code.helpers import USES_IS
from cardlib._exact.states.machine import Machine
from cardlib._exact.states.outside import Outside
from cardlib._exact.work import Work
from cardlib._internal.reach import Reach, codes_within
from cardlib.fairness._other_sources import only_rng


class _Nowhere(TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def counting(function: Callable[[Any], Any], if_random: str = "") -> Iterator[tuple[Outside, Work]]:
    """The function will run very many times. Hide what it prints, and undo what it changes.

    `if_random` is the refusal for a function that draws from another generator.
    """
    reach = Reach(function)
    outside, work, verdict = Outside(reach), Work(), "Stopped."
    try:
        with redirect_stdout(_Nowhere()), only_rng(reach, if_random):
            yield outside, work
        verdict = "Counted."
    finally:
        outside.restore()
        work.finish(verdict)


def obstacle(function: Callable[[Any], Any], machine: Machine) -> str:
    """Why no short cut is safe for this function, or "" if they are."""
    if name := machine.outside.obstacle():
        return f"it uses `{name}`"
    risky = machine.outside.compares_identity()
    # The machine mends `is`, but only this function is sure never to run without the machine.
    if risky and machine.chart_of(function) and not machine.outside.reach.is_met_again:
        parts = list(codes_within(function.__code__))
        risky -= {parts[0], *(code for code in parts if _is_own_comprehension(code, parts[0]))}
    return USES_IS if risky else ""


def face_down_obstacle(outside: Outside) -> str:
    """`except` might hide that a stand-in failed, and `case (a, b)` would not match one."""
    could_notice = outside.arguments_of("PUSH_EXC_INFO", "MATCH_SEQUENCE")
    return "it has a `try`, a `with` or a `match`" if could_notice else ""


def _is_own_comprehension(code: Any, function: Any) -> bool:
    within = code.co_qualname.removeprefix(function.co_qualname).split(".")
    return set(within) <= {"", "<locals>", "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}
