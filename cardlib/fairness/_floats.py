"""A random float that has no value yet, only a range. Each question about it narrows the range.

`int(rng.random() * 3)` asks which third it lies in, so it makes three paths, each of chance 1/3.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, isfinite
from numbers import Integral
from typing import Any, NoReturn

from cardlib.fairness._simplest import simplest_fraction

_simplest = lru_cache(maxsize=1024)(simplest_fraction)  # every path meets the same floats


def as_meant(number: Any) -> Any:
    """A float as the fraction that it stands for. Any other value stays as it is."""
    return _simplest(number) if isinstance(number, float) and isfinite(number) else number


@dataclass
class Draw:
    """One call of random(). On this path, its value lies between `low` and `high`."""

    pick: Callable[[int], int]  # chooses one of that many paths
    refuse: Callable[[], NoReturn]
    low: Fraction | int = 0
    high: Fraction | int = 1


class RandomFloat:
    """The number draw * scale + shift."""

    __slots__ = ("_draw", "_scale", "_shift")

    def __init__(self, draw: Draw, scale: Fraction | int = 1, shift: Fraction | int = 0) -> None:
        self._draw, self._scale, self._shift = draw, scale, shift

    def _exactly(self, other: Any) -> Fraction | int:
        number = as_meant(other)
        if isinstance(number, Integral):
            return int(number)
        return number if isinstance(number, Fraction) else self._draw.refuse()

    def _ends(self) -> list[Fraction | int]:
        return sorted(end * self._scale + self._shift for end in (self._draw.low, self._draw.high))

    def _narrow(self, *ends: Fraction | int) -> None:
        self._draw.low, self._draw.high = sorted(
            Fraction(end - self._shift, self._scale) for end in ends
        )

    def __add__(self, other: Any) -> "RandomFloat":
        return RandomFloat(self._draw, self._scale, self._shift + self._exactly(other))

    def __mul__(self, other: Any) -> Any:
        if not (factor := self._exactly(other)):
            return 0.0
        return RandomFloat(self._draw, self._scale * factor, self._shift * factor)

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> "RandomFloat":
        return self + -self._exactly(other)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * Fraction(1, self._exactly(other))

    def __floordiv__(self, other: Any) -> float:
        return float(floor(self / other))

    def __mod__(self, other: Any) -> Any:
        return self - floor(self / other) * self._exactly(other)

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __lt__(self, other: Any) -> bool:
        limit, draw = self._exactly(other), self._draw
        if self._scale != 1 or self._shift != 0:
            is_below = RandomFloat(draw) < Fraction(limit - self._shift, self._scale)
            return is_below == (self._scale > 0)
        if not draw.low < limit < draw.high:
            return draw.high <= limit
        if draw.pick(2) == 0:
            draw.high = limit
            return True
        draw.low = limit
        return False

    def __gt__(self, other: Any) -> bool:
        return not self < other

    def __floor__(self) -> int:
        low, high = self._ends()
        whole = floor(low) + self._draw.pick(ceil(high) - floor(low))
        self._narrow(max(low, Fraction(whole)), min(high, Fraction(whole + 1)))
        return whole

    def __ceil__(self) -> int:
        return floor(self) + 1

    def __int__(self) -> int:
        return ceil(self) if self < 0 else floor(self)

    def __round__(self, digits: int | None = None) -> float:
        if digits is None:
            return floor(self + Fraction(1, 2))
        unit = Fraction(10) ** -digits
        return float(round(self / unit) * unit)

    def _refuse(self, *_: object) -> NoReturn:
        self._draw.refuse()

    # An ideal generator never hits one exact value, so < and <= ask the same.
    __le__, __ge__, __radd__, __rmul__, __trunc__ = __lt__, __gt__, __add__, __mul__, __int__
    __float__ = __eq__ = __hash__ = __repr__ = __format__ = __reduce__ = _refuse
    __pow__ = __rpow__ = __rtruediv__ = _refuse
