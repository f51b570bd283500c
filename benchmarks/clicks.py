"""The Python time of a click, for every panel that is played click by click.

Each panel gets a seeded walk over its controls and cards. The first click counts like the rest.
The browser's own drawing is not measured.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any

import ipywidgets as widgets
from _timing import Report, timed

from cardlib import panels

CLICKS, LIMIT = 300, 0.1
# A click on these runs a whole experiment or a search.
NOT_GAMES = {"ShuffleLab", "PredictionTable"}
# These show a student's own code, and have nothing to play without it.
NOT_GAMES |= {"Framed", "Table"}


def controls(widget: Any) -> Iterator[Any]:
    if widget.layout.display == "none":
        return
    for child in getattr(widget, "children", ()):
        yield from controls(child)
    if isinstance(widget, widgets.Button | widgets.Checkbox | widgets.Dropdown):
        yield widget


def any_click(panel: Any, rng: Random) -> Callable[[], object]:
    felt = getattr(panel, "_panel", panel)._felt  # two of the panels hold one of two tables
    cards = re.findall(r"data-pick='(\d)'", felt.cards)
    if cards and rng.random() < 0.5:
        return partial(felt._handle_custom_msg, {"pick": int(rng.choice(cards))}, [])
    control = rng.choice([c for c in controls(panel.widget) if not c.disabled])
    if isinstance(control, widgets.Dropdown):
        return partial(setattr, control, "index", rng.randrange(len(control.options)))
    if isinstance(control, widgets.Checkbox):
        return partial(setattr, control, "value", not control.value)
    return partial(control.click)


def four_hands(seed: int) -> panels.WinningChances:
    """The most work that this panel can be given."""
    panel = panels.WinningChances(seed)
    panel._hands[2].value, panel._hands[3].value = "7c 8c", "2d 2h"
    return panel


def main() -> None:
    report = Report()
    makers = {name: getattr(panels, name) for name in panels.__all__ if name not in NOT_GAMES}
    for name, make in {**makers, "WinningChances, 4 hands": four_hands}.items():
        opening, panel = timed(partial(make, seed=1))
        rng = Random(1)
        times = [timed(any_click(panel, rng))[0] for _ in range(CLICKS)]
        report.target(
            f"{name:24} opens in {opening:.2f} s; a click takes {median(times) * 1e3:5.1f} ms, "
            f"and {max(times) * 1e3:5.1f} ms at worst (under {LIMIT * 1e3:.0f})",
            max(times) < LIMIT,
        )
    report.finish()


if __name__ == "__main__":
    main()
