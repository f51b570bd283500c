"""A chart as SVG. The same numbers give the same text on every machine."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from textwrap import wrap
from typing import SupportsFloat

from cardlib._internal import svg
from cardlib.plots._plot import MOST_DOTS, Bars, Histogram, Lines, Plot, spoken
from cardlib.plots._scale import Scale

_WIDTH, _PLOT_HEIGHT, _LINE, _LETTER = 600, 200, 18, 7  # pixels
# Each stands out from both the light paper and the dark one. Dashes help where colour cannot.
_COLOURS = ["#3b82c4", "#dd6b20", "#2f9e63", "#9b6fe0", "#808a99"]
_DASHES = ["none", "7 4", "9 3 2 3", "2 3", "none", "13 4"]


def _text(x: float, y: float, words: object, more: str = "") -> str:
    return f"<text x='{x:.1f}' y='{y:.1f}'{more and ' '}{more}>{escape(str(words))}</text>"


def _pen(number: int) -> str:
    colour, dashes = _COLOURS[number % len(_COLOURS)], _DASHES[number % len(_DASHES)]
    return f"fill='none' stroke='{colour}' stroke-width='2' stroke-dasharray='{dashes}'"


class _Sheet:
    """The title, the key and the upright axis, around a box for the data."""

    def __init__(self, plot: Plot, up: Scale, key: dict[str, str], least_left: float = 0) -> None:
        self._plot, self._up, self.parts = plot, up, []
        widest = max(len(label) for _, label in up.ticks())
        self.left, self.right = max(36 + _LETTER * widest, least_left), _WIDTH - 28
        y = 4
        for line in wrap(plot.title, 68):
            y += _LINE
            self.parts.append(_text(_WIDTH / 2, y, line, "font-size='15' font-weight='bold'"))
        x = float(_WIDTH)
        for name, pen in key.items():
            width = 44 + _LETTER * len(name)
            if x + width > _WIDTH:
                x, y = self.left, y + _LINE
            self.parts.append(f"<path d='M{x:.1f} {y - 4}h24' {pen}/>")
            self.parts.append(_text(x + 29, y, name, "text-anchor='start'"))
            x += width
        self.bottom = y + 18 + _PLOT_HEIGHT
        for share, label in up.ticks():
            at = self.bottom - share * _PLOT_HEIGHT
            self.parts.append(f"<path d='M{self.left:.1f} {at:.1f}H{self.right}' stroke='#8884'/>")
            self.parts.append(_text(self.left - 7, at + 4, label, "text-anchor='end'"))

    def x(self, share: float) -> float:
        return self.left + share * (self.right - self.left)

    def y(self, value: float) -> float:
        return self.bottom - self._up.share(value) * _PLOT_HEIGHT

    def label(self, share: float, words: str, slanted: bool = False) -> None:
        x, y = self.x(share), self.bottom + 17
        slant = f"text-anchor='end' transform='rotate(-35 {x:.1f} {y - 8})'"
        self.parts.append(_text(x, y, words, slant if slanted else ""))

    def finish(self, label_height: int = _LINE) -> str:
        height, middle = self.bottom + label_height + 30, self.bottom - _PLOT_HEIGHT / 2
        self.parts += [
            f"<path d='M{self.left:.1f} {self.bottom}H{self.right}' stroke='#888'/>",
            _text(self.x(0.5), height - 9, self._plot.x),
            _text(-middle, 18, self._plot.y, "transform='rotate(-90)'"),
        ]
        return svg.on_paper(_WIDTH, height, f"<g text-anchor='middle'>{''.join(self.parts)}</g>")


def as_svg(plot: Plot) -> str:
    if isinstance(plot, Histogram):
        return _histogram(plot)
    return _bars(plot) if isinstance(plot, Bars) else _lines(plot)


def _bars(plot: Bars) -> str:
    fair, count = [] if plot.fair is None else [plot.fair], len(plot.values)
    # On a log scale the shortest bar needs some length, and the tallest needs room for its number.
    ends = [value * room for value in plot.values for room in (0.7, 1.3)] if plot.log else [0]
    up = Scale([*plot.values, *fair, *ends], plot.log)
    longest = max(map(len, plot.labels)) * _LETTER if plot.crowded else 0
    overhang = min(0.82 * len(plot.labels[0]) * _LETTER, 200) if plot.crowded else 0
    sheet = _Sheet(plot, up, {"fair": _pen(1)} if fair else {}, overhang)
    pitch, base = (sheet.right - sheet.left) / count, sheet.bottom if plot.log else sheet.y(0)
    for place, value in enumerate(plot.values):
        middle = sheet.x((place + 0.5) / count)
        end = sheet.y(value) if up.shows(value) else base
        sheet.parts.append(
            f"<rect x='{middle - 0.4 * pitch:.1f}' y='{min(end, base):.1f}' "
            f"width='{0.8 * pitch:.2f}' height='{abs(end - base):.1f}' fill='{_COLOURS[0]}'/>"
        )
        if plot.log and count <= 26:  # a log scale is hard to read by eye
            sheet.parts.append(_text(middle, end - 4, spoken(value), "font-size='11'"))
    for place in plot.labelled:
        sheet.label((place + 0.5) / count, plot.labels[place], plot.crowded)
    for level in filter(up.shows, fair):
        sheet.parts.append(
            f"<path d='M{sheet.x(0):.1f} {sheet.y(level):.1f}H{sheet.right}' {_pen(1)}/>"
        )
    return sheet.finish(_LINE + round(0.55 * longest))


def _histogram(plot: Histogram) -> str:
    headroom = max(plot.values) * (1.08 if plot.notes else 1)
    up = Scale([0, min(headroom, 1), *(min(height, 1) for _, height in plot.curve)])
    pen = "class='pen' fill='none' stroke='#1a1a1a' stroke-width='1.5'"
    sheet = _Sheet(plot, up, {"normal curve": pen} if plot.curve else {})
    sheet.parts.append("<style>@media(prefers-color-scheme:dark){.pen{stroke:#e4e4e4}}</style>")
    marks = [] if plot.mark is None else [plot.mark]
    spots = [*plot.places, *marks, *(place for place, _ in plot.curve)]
    width = min(plot.width, (max(spots) - min(spots)) / 4) or plot.width
    low, high = min(spots) - 0.6 * width, max(spots) + 0.6 * width

    def share(place: float) -> float:
        return (place - low) / (high - low)

    pitch = width / (high - low) * (sheet.right - sheet.left)
    thick = max(0.85 * pitch if pitch > 5 else pitch, 1.5)
    # Of the bars that fall on one pixel, only the tallest can be seen.
    bars = sorted(zip(plot.values, plot.places, plot.lit, strict=True))
    by_pixel = {round(sheet.x(share(place))): (place, value, lit) for value, place, lit in bars}
    for place, value, lit in sorted(by_pixel.values()):
        sheet.parts.append(
            f"<rect x='{sheet.x(share(place)) - thick / 2:.1f}' y='{sheet.y(value):.1f}' "
            f"width='{thick:.1f}' height='{sheet.bottom - sheet.y(value):.1f}' "
            f"fill='{_COLOURS[1] if lit else _COLOURS[0]}'/>"
        )
    # A curve that is narrower than one bar rises above 1, and there it leaves the chart.
    for is_inside, points in groupby(plot.curve, key=lambda point: point[1] <= 1):
        if is_inside:
            path = " ".join(f"{sheet.x(share(at)):.1f},{sheet.y(y):.1f}" for at, y in points)
            sheet.parts.append(f"<polyline points='{path}' {pen}/>")
    for mark in marks:
        line = f"M{sheet.x(share(mark)):.1f} {sheet.bottom + 4}v-{_PLOT_HEIGHT + 4}"
        sheet.parts.append(f"<path d='{line}' {pen} stroke-dasharray='5 3'/>")
    for place, value, note in zip(plot.places, plot.values, plot.notes, strict=False):
        sheet.parts.append(_text(sheet.x(share(place)), sheet.y(value) - 4, note, "font-size='11'"))
    if plot.notes:
        ticks = [
            (place, f"{place:,.10g}" if place % 1 == 0 else f"{place:.4g}") for place in plot.places
        ]
    else:
        ticks = Scale([low, high], whole=plot.width >= 1).marks()
    for place, label in ticks:
        if low <= place <= high:
            sheet.label(share(place), label)
    return sheet.finish()


def _lines(plot: Lines) -> str:
    up = Scale([value for values in plot.series.values() for value in values], plot.log_y)
    pens = {str(name): _pen(number) for number, name in enumerate(plot.series)}
    sheet = _Sheet(plot, up, pens if len(pens) > 1 else {})
    shares, ticks = _across(plot)
    for share, label in ticks:
        sheet.label(share, label)
    for number, values in enumerate(plot.series.values()):
        points = [
            (f"{sheet.x(share):.1f}", f"{sheet.y(value):.1f}")
            if share is not None and up.shows(value)
            else None
            for share, value in zip(shares, values, strict=True)
        ]
        # A point that the scale cannot show leaves a gap in the line.
        for _, run in groupby(points, key=bool):
            if path := " ".join(",".join(point) for point in run if point):
                sheet.parts.append(f"<polyline points='{path}' {_pen(number)}/>")
        colour = _COLOURS[number % len(_COLOURS)]
        for x, y in filter(None, points if len(points) <= MOST_DOTS else []):
            sheet.parts.append(f"<circle cx='{x}' cy='{y}' r='3' fill='{colour}'/>")
    return sheet.finish()


def _across(plot: Lines) -> tuple[Sequence[float | None], list[tuple[float, str]]]:
    """How far across each place lies, and the marks. Names, such as "Monday", are evenly spaced."""
    if all(isinstance(place, SupportsFloat) for place in plot.across):
        places = [float(place) for place in plot.across]
        scale = Scale(places, plot.log_x, plot.whole)
        return [scale.share(at) if scale.shows(at) else None for at in places], scale.ticks()
    shares = [(place + 0.5) / len(plot.across) for place in range(len(plot.across))]
    named = list(zip(shares, map(str, plot.across), strict=True))
    return shares, named[:: -(-len(named) // 7)]
