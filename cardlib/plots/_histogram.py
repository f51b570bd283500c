"""The chances of numbers, each at its own place on a number line."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import pairwise
from math import isfinite
from numbers import Real
from statistics import NormalDist
from typing import Any

from cardlib.plots._chart import Chart, chart_of
from cardlib.plots._plot import Histogram, sentence, spoken

_MOST_NOTES = 11  # bars with room for their chance above them
_NOTE_LETTERS = 72  # that fit across a chart, with gaps between the notes
_MOST_UNTRIMMED = 16
_INVISIBLE = 1 / 2000  # of the tallest bar
_CURVE_POINTS = 120


def is_plain_number(value: Any) -> bool:
    """Not True or False, nor a rank or a suit, which have names of their own."""
    return isinstance(value, Real) and not isinstance(value, bool | Enum) and isfinite(value)


def _is_short_fraction(chance: Any) -> bool:
    return isinstance(chance, Fraction) and chance.denominator < 100_000


def written(chance: Any) -> str:
    """A short fraction as it is, and any other chance as a decimal that says it is rounded."""
    if _is_short_fraction(chance):
        return str(chance)
    if 0 < chance < 1e-300:
        return "≈0"
    rounded = f"{float(chance):.3g}"
    if chance < 1e-9:  # too many zeros to count
        return f"≈{rounded}"
    return f"≈{Decimal(rounded):f}"


def histogram(
    chances: Mapping[Any, Any],
    *,
    title: str,
    x: str,
    lit: Callable[[Any], object] | None = None,
    curve: NormalDist | None = None,
    mark: float | None = None,
) -> Chart:
    """One bar for each number. Those for which lit(number) is true are orange.

    `curve` lays a normal curve over the bars, and `mark` draws a line at one place.
    """
    if not chances:
        raise ValueError("There is nothing to plot: no chances were given.")
    for outcome in chances:
        if not is_plain_number(outcome):
            raise TypeError(f"A histogram needs numbers, but one outcome is {outcome!r}.")
    heights = {outcome: float(chances[outcome]) for outcome in sorted(chances)}
    width = float(min((high - low for low, high in pairwise(heights)), default=1))
    shown = _visible(heights)
    likeliest = max(shown, key=lambda outcome: heights[outcome])
    words = [
        sentence(title),
        f"Histogram of chance by {x}, from {spoken(float(shown[0]))} to "
        f"{spoken(float(shown[-1]))}, highest at {spoken(float(likeliest))} "
        f"with {spoken(heights[likeliest])}.",
    ]
    if lit is not None:
        in_all = sum(height for outcome, height in heights.items() if lit(outcome))
        words.append(f"The orange bars add up to {spoken(in_all)}.")
    if curve is not None:
        words.append("A normal curve lies over it.")
    if mark is not None:
        words.append(f"A line marks {spoken(mark)}.")
    if len(shown) < len(heights):
        x = f"{x} (the ends, too small to see, are left off)"
    slots = round((shown[-1] - shown[0]) / width) + 1  # a gap takes as much room as a bar
    has_room = slots <= _MOST_NOTES and curve is None and mark is None
    plot = Histogram(
        title=title,
        x=x,
        y="chance",
        places=[float(outcome) for outcome in shown],
        values=[heights[outcome] for outcome in shown],
        width=width,
        lit=[lit is not None and bool(lit(outcome)) for outcome in shown],
        notes=_notes([chances[outcome] for outcome in shown], slots) if has_room else [],
        curve=[] if curve is None else _points(curve, width),
        mark=mark,
    )
    return chart_of(plot, " ".join(words))


def _notes(chances: list[Any], slots: int) -> list[str]:
    """Exact fractions if every one fits above its bar, and otherwise decimals for all."""
    if all(map(_is_short_fraction, chances)):
        exact = [written(chance) for chance in chances]
        if all(len(note) * slots <= _NOTE_LETTERS for note in exact):
            return exact
    return [_three_places(chance) for chance in chances]


def _three_places(chance: Any) -> str:
    """Only what is impossible shows as zero, and only what is certain as one."""
    if 0 < chance < 0.001:
        return "<0.001"
    if 0.999 < chance < 1:
        return ">0.999"
    return f"{float(chance):.3f}"


def _visible(heights: dict[Any, float]) -> list[Any]:
    """The total of many rounds has long, empty tails, which would squeeze the bars to a line."""
    if len(heights) <= _MOST_UNTRIMMED:
        return list(heights)
    least = max(heights.values()) * _INVISIBLE
    seen = [outcome for outcome, height in heights.items() if height >= least]
    return [outcome for outcome in heights if seen[0] <= outcome <= seen[-1]]


def _points(curve: NormalDist, width: float) -> list[tuple[float, float]]:
    """The curve's height is for bars of this width, so that it has the same area as they do."""
    spots = (7 * step / _CURVE_POINTS - 3.5 for step in range(_CURVE_POINTS + 1))
    places = [curve.mean + spot * curve.stdev for spot in spots]
    return [(place, curve.pdf(place) * width) for place in places]
