"""A chart as a Matplotlib figure, for those who want to edit it."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cardlib.plots._plot import MOST_DOTS, Bars, Histogram, Lines, Plot, spoken

_COLOURS = ["#2b6cb0", "#dd6b20", "#2f855a", "#805ad5", "#718096"]


def as_figure(plot: Plot) -> Figure:
    # Not pyplot: it keeps every figure, and they would pile up under a panel.
    size = (6.4, 3.0 if isinstance(plot, Bars) else 3.2)
    figure = Figure(figsize=size, layout="constrained", facecolor="white")
    axes = figure.add_subplot(xlabel=plot.x, ylabel=plot.y)
    axes.set_title(plot.title, fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    if isinstance(plot, Bars):
        _bars(plot, figure, axes)
    elif isinstance(plot, Histogram):
        _histogram(plot, axes)
    else:
        _lines(plot, axes)
    return figure


def _bars(plot: Bars, figure: Figure, axes: Axes) -> None:
    drawn = axes.bar(range(len(plot.values)), plot.values, color=_COLOURS[0], log=plot.log)
    if plot.log:  # a log scale is hard to read by eye
        axes.yaxis.set_major_formatter(lambda value, _: spoken(value))
        axes.bar_label(drawn, [spoken(value) for value in plot.values], fontsize=8)
        axes.margins(y=0.12)
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    labels = [plot.labels[place] for place in plot.labelled]
    axes.set_xticks(plot.labelled, labels, **(slant if plot.crowded else {}))
    if plot.fair is not None:
        axes.axhline(plot.fair, color=_COLOURS[1], linestyle="--", label="fair")
        figure.legend(loc="outside right upper", frameon=False)


def _histogram(plot: Histogram, axes: Axes) -> None:
    colours = [_COLOURS[1] if lit else _COLOURS[0] for lit in plot.lit]
    drawn = axes.bar(plot.places, plot.values, 0.85 * plot.width, color=colours)
    if plot.notes:
        axes.bar_label(drawn, plot.notes, fontsize=8)
        axes.margins(y=0.12)
    if plot.curve:
        axes.plot(*zip(*plot.curve, strict=True), color=_COLOURS[2], label="normal curve")
        axes.set_ylim(top=min(axes.get_ylim()[1], 1.05))
        axes.legend(frameon=False)
    if plot.mark is not None:
        axes.axvline(plot.mark, color=_COLOURS[3], linestyle="--")


def _lines(plot: Lines, axes: Axes) -> None:
    axes.set_prop_cycle(color=_COLOURS, linestyle=["-", "--", "-.", ":", "-"])
    marker = "o" if len(plot.across) <= MOST_DOTS else ""
    for name, values in plot.series.items():
        axes.plot(plot.across, values, label=name, marker=marker, markersize=4)
    axes.set(xscale="log" if plot.log_x else "linear", yscale="log" if plot.log_y else "linear")
    if plot.whole and not plot.log_x:
        axes.xaxis.set_major_locator(MaxNLocator(nbins="auto", integer=True, steps=[1, 2, 5, 10]))
    if len(plot.series) > 1:
        axes.legend(frameon=False)
