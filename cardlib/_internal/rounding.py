"""Floats as outcomes. Those that differ only by rounding, as .1 + .2 and .3 do, are one."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import isclose, isfinite
from typing import Any

SHORT_DENOMINATOR = 10_000
_ROUNDING = 1e-13  # of a number's size: some hundreds of operations' worth
_SMALL = 1e-6


def is_nearly(first: float | Fraction, second: float | Fraction) -> bool:
    """Two whole numbers are never the same by rounding."""
    if first % 1 == 0 and second % 1 == 0:
        return first == second
    return isclose(first, second, rel_tol=_ROUNDING)


def tidied(outcome: Any) -> Any:
    """The outcome, with each float that is nearly a short fraction made that fraction's float.

    >>> tidied(0.1 + 0.2), tidied((1 - 2 / 3, "a")) == (1 / 3, "a")
    (0.3, True)
    """
    if type(outcome) is tuple and any(isinstance(part, float | tuple) for part in outcome):
        return tuple(map(tidied, outcome))
    return _tidied(outcome) if isinstance(outcome, float) and isfinite(outcome) else outcome


def merged(weights: Mapping[Any, int]) -> Mapping[Any, int]:
    """The weights, with those of outcomes that differ only by rounding added together."""
    if not any(isinstance(outcome, float | tuple) for outcome in weights):
        return weights
    tidy: Counter[Any] = Counter()
    for outcome, weight in weights.items():
        tidy[tidied(outcome)] += weight
    if not any(isinstance(outcome, float) for outcome in tidy):
        return tidy
    numbers: list[Any] = [x for x in tidy if isinstance(x, float | Fraction)]
    numbers = sorted(x for x in numbers if abs(x) < 1e300)
    # What is left of .1 + .2 - .3 is tiny, ends where a float near 1 does, and stands alone.
    small = [x for x in numbers if 0 < abs(x) < _SMALL]
    if all(isinstance(x, float) and abs(x) < _ROUNDING and x * 2**64 % 1 == 0 for x in small):
        for x in small if len(tidy) > 1 else []:
            tidy[0.0] += tidy.pop(x)
            numbers.remove(x)
    kept = numbers[0] if numbers else 0.0
    for x in numbers[1:]:
        if (isinstance(x, float) or isinstance(kept, float)) and is_nearly(x, kept):
            tidy[kept] += tidy.pop(x)
        else:
            kept = x
    return tidy


@lru_cache(maxsize=4096)
def _tidied(number: float) -> float:
    short = float(Fraction(number).limit_denominator(SHORT_DENOMINATOR))
    # A sum of ordinary numbers that nearly cancel keeps the rounding of its parts.
    is_near = abs(short - number) <= _ROUNDING * min(max(abs(number) / 10, 1), 1000)
    return short if short and is_near else number
