"""An axis: round numbers to mark, and where a value lies between them."""

from collections.abc import Iterable
from math import ceil, floor, isfinite, log10

_MOST_STEPS = 6


class Scale:
    """From a round number at or below every value, to one at or above them all."""

    def __init__(self, values: Iterable[float], log: bool = False, whole: bool = False) -> None:
        self._log = log
        spots = [self._spot(value) for value in values if self.shows(value)] or [0.0, 1.0]
        low, high = min(spots), max(spots)
        if high - low <= 1e-9 * abs(high):  # flat, but for rounding
            room = abs(high) / 10 or 1
            low, high = low - room if low else 0, high + room
        power = 10.0 ** floor(round(log10((high - low) / _MOST_STEPS), 9))
        step = next(
            power * size for size in (1, 2, 5, 10, 20) if (high - low) / power <= size * _MOST_STEPS
        )
        if log or whole:
            step = max(step, 1)
        # Rounding keeps the last bit of a logarithm, which differs by system, out of the picture.
        first, last = floor(round(low / step, 9)), ceil(round(high / step, 9))
        self._marks = [count * step for count in range(first, max(last, first + 1) + 1)]
        self._decimals = max(0, -floor(round(log10(step), 9)))

    def _spot(self, value: float) -> float:
        return log10(value) if self._log else value

    def shows(self, value: float) -> bool:
        """A log scale has no place for zero, and no scale has one for infinity."""
        return isfinite(value) and (value > 0 or not self._log)

    def share(self, value: float) -> float:
        """0 at the low end, and 1 at the high end."""
        return (self._spot(value) - self._marks[0]) / (self._marks[-1] - self._marks[0])

    def ticks(self) -> list[tuple[float, str]]:
        """The share and the label of each mark."""
        steps = len(self._marks) - 1
        return [(place / steps, self._label(mark)) for place, mark in enumerate(self._marks)]

    def marks(self) -> list[tuple[float, str]]:
        """The value and the label of each mark, on a scale that is not logarithmic."""
        return [(mark, self._label(mark)) for mark in self._marks]

    def _label(self, mark: float) -> str:
        if self._log:
            power = round(mark)
            return f"{10.0**power:,.{max(0, -power)}f}" if -6 <= power <= 9 else f"1e{power}"
        plain = f"{mark:,.{self._decimals}f}"
        return plain if len(plain) <= 13 else f"{mark:.10g}"
