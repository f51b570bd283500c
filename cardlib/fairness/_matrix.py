"""The card-by-position matrix, drawn as SVG."""

from collections import defaultdict
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from cardlib._internal import svg
from cardlib._internal.arguments import wrong_type

# From "never", through "fair" in the middle, to "twice as often or more".
_COLOURS = [
    *("#0b3a6e", "#2564a8", "#5595cb", "#94c0e0", "#d0e4f2"),
    "#f7f7f7",
    *("#fbdcc8", "#f4ac86", "#dd7350", "#bb3a2c", "#7f0d1c"),
]
_LEFT, _TOP, _SIDE = 48, 10, 260


class Matrix:
    """Where cards land: chances[start][end]. It shows as a grid, white where the chance is fair."""

    def __init__(self, chances: ArrayLike) -> None:
        self.chances = np.zeros(())
        with suppress(TypeError, ValueError):
            self.chances = np.array(chances, dtype=np.float64)
        if not self.chances.ndim:
            raise wrong_type(chances, "chances", "a square table of numbers")
        shape = self.chances.shape
        if len(shape) != 2 or shape[0] != shape[1] or not shape[0]:
            raise ValueError(f"Expected a square table of chances, but its shape is {shape}.")
        if not ((self.chances >= 0) & (self.chances <= 1)).all():
            raise ValueError("Chances run from 0 to 1. Divide counts by the number of shuffles.")

    def __repr__(self) -> str:
        times_fair = self.chances * len(self.chances)
        return (
            f"A grid of where each of {len(times_fair)} cards lands. The cells run from "
            f"{times_fair.min():.1f} to {times_fair.max():.1f} times the fair chance, "
            f"and the diagonal averages {times_fair.diagonal().mean():.1f}."
        )

    def _cells(self) -> str:
        size = len(self.chances)
        strokes: dict[str, str] = defaultdict(str)
        for (start, end), chance in np.ndenumerate(self.chances):
            strokes[_COLOURS[min(round(chance * size * 5), 10)]] += f"M{end} {start}h1"
        strokes[_COLOURS[5]] = ""  # the background already has this colour
        paths = "".join(f"<path stroke='{colour}' d='{d}'/>" for colour, d in strokes.items())
        return (
            f"<g transform='translate({_LEFT} {_TOP})scale({_SIDE / size:.4f})translate(0 .5)' "
            f"shape-rendering='crispEdges'>{paths}</g>"
        )

    def _labels(self) -> str:
        size, bottom, key = len(self.chances), _TOP + _SIDE, _LEFT + _SIDE + 14
        middle = _TOP + _SIDE // 2
        parts = [
            f"<text x='{_LEFT + _SIDE // 2}' y='{bottom + 32}'>position after the shuffle</text>",
            f"<text transform='translate(16 {middle})rotate(-90)'>position before</text>",
        ]
        for tick in range(0, size, 1 if size <= 13 else 10):
            at = round((tick + 0.5) * _SIDE / size)
            parts.append(f"<text x='{_LEFT + at}' y='{bottom + 14}'>{tick}</text>")
            parts.append(f"<text x='{_LEFT - 12}' y='{_TOP + at + 4}'>{tick}</text>")
        words = {0: "twice or more", 5: "fair", 10: "never"}
        for step, colour in enumerate(reversed(_COLOURS)):
            y = _TOP + 20 * step
            parts.append(f"<rect x='{key}' y='{y}' width='14' height='20' fill='{colour}'/>")
            if step in words:
                parts.append(
                    f"<text x='{key + 19}' y='{y + 14}' text-anchor='start'>{words[step]}</text>"
                )
        return "".join(parts)

    def _repr_html_(self) -> str:
        frame = f"<rect x='{_LEFT}' y='{_TOP}' width='{_SIDE}' height='{_SIDE}' "
        drawing = (
            f"{frame}fill='{_COLOURS[5]}'/>"
            f"{self._cells()}{frame}fill='none' stroke='#888'/>"
            f"<g text-anchor='middle'>{self._labels()}</g>"
        )
        return svg.image(svg.on_paper(430, 312, drawing), repr(self))
