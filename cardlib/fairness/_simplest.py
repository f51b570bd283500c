"""What a person meant by a float: 1 / 3 is a third, although no float is exactly that."""

from fractions import Fraction
from math import ceil, floor, inf, nextafter


def simplest_fraction(number: float) -> Fraction:
    """The fraction with the smallest denominator that rounds to this finite float.

    >>> simplest_fraction(1 / 3), simplest_fraction(0.49)
    (Fraction(1, 3), Fraction(49, 100))
    """
    exactly = Fraction(number)
    if exactly.denominator == 1:
        return exactly
    below, above = Fraction(nextafter(number, -inf)), Fraction(nextafter(number, inf))
    return _simplest_between((below + exactly) / 2, (exactly + above) / 2)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    if ceil(low) <= high:
        return Fraction(ceil(low))
    # Both ends have the same whole part. Turn what is left upside down, and ask again.
    whole = floor(low)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))
