"""The course's charts. Each returns a Chart, which shows as a picture with a description."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsFloat

from cardlib.plots._chart import Chart, chart_of
from cardlib.plots._histogram import histogram
from cardlib.plots._plot import Bars, Lines, sentence, spoken

__all__ = ["Chart", "bars", "histogram", "lines"]


def bars(
    heights: Mapping[Any, SupportsFloat],
    *,
    title: str,
    x: str,
    y: str,
    fair: SupportsFloat | None = None,
    log: bool = False,
) -> Chart:
    """One bar for each key. `fair` draws a dashed line where fair bars would end."""
    if not heights:
        raise ValueError("There is nothing to plot: no bars were given.")
    labels = ["".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in heights]
    values = [float(height) for height in heights.values()]
    low, high = min(values), max(values)
    return chart_of(
        Bars(title, x, y, labels, values, None if fair is None else float(fair), log),
        f"{sentence(title)} Bar chart of {y} by {x}, "
        f"from {spoken(low)} at {labels[values.index(low)]} "
        f"to {spoken(high)} at {labels[values.index(high)]}.",
    )


def lines(
    across: Iterable[float],
    series: Mapping[str, Iterable[SupportsFloat]],
    *,
    title: str,
    x: str,
    y: str,
    log: Literal["", "x", "y", "xy"] = "",
) -> Chart:
    """One line for each named series, over the same values across. `log` names the log axes."""
    across = list(across)
    named = {name: [float(height) for height in heights] for name, heights in series.items()}
    ends = []
    for name, values in named.items():
        if not values or len(values) != len(across):
            raise ValueError(f"{name!r} has {len(values)} values for {len(across)} places across.")
        ends.append(f"{name} goes from {spoken(values[0])} to {spoken(values[-1])}")
    return chart_of(
        Lines(title, x, y, across, named, "x" in log, "y" in log),
        f"{sentence(title)} Line chart of {y} by {x}: {'; '.join(ends)}.",
    )
