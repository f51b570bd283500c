"""Floats as outcomes. Those that differ only by rounding, as .1 + .2 and .3 do, are one."""

from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from math import isclose
from typing import Any

SHORT_DENOMINATOR = 10_000
_ROUNDING = 1e-13  # of a number's size: some hundreds of operations' worth
_SMALL, _HUGE = 1e-6, 1e300


def merged(weights: Mapping[Any, int]) -> Mapping[Any, int]:
    """The weights, with those of outcomes that differ only by rounding added together.

    >>> dict(merged({0.1 + 0.2: 1, 0.3: 1, 1 - 2 / 3: 1}))
    {0.3: 2, 0.3333333333333333: 1}
    """
    if not any(isinstance(outcome, float | tuple) for outcome in weights):
        return weights
    small = {x for x in weights if _has_decimals(x) and 0 < abs(x) < _SMALL}
    # A tiny outcome may be meant, as among the powers of a half.
    are_zeros = all(map(_is_left_by_cancelling, small)) and (
        0 in weights or any(_is_rounded(x) for x in weights if x not in small)
    )
    zeros = small if are_zeros else set()
    tidy: Counter[Any] = Counter()
    for outcome, weight in weights.items():
        tidy[0.0 if outcome in zeros else _tidied(outcome)] += weight
    kept = None
    for number in sorted(filter(_has_decimals, tidy)):
        if kept is not None and _is_nearly(number, kept):
            tidy[kept] += tidy.pop(number)
        else:
            kept = number
    return tidy


def as_listed(outcome: Any, listed: Collection[Any]) -> Any:
    """The listed outcome that this one is, apart from rounding, or else the outcome itself."""
    if outcome in listed:
        return outcome
    tidy = _tidied(outcome)
    if tidy in listed or not _has_decimals(tidy):
        return tidy
    if _is_left_by_cancelling(tidy):
        return 0
    return next((x for x in listed if _has_decimals(x) and _is_nearly(x, tidy)), tidy)


def are_same(first: Any, second: Any) -> bool:
    return bool(first == second) or len(merged({first: 1, second: 1})) == 1


def _is_rounded(value: Any) -> bool:
    """As 0.1 is, and 0.25 is not."""
    return isinstance(value, float) and value * 2**20 % 1 != 0


def _has_decimals(value: Any) -> bool:
    return isinstance(value, float | Fraction) and -_HUGE < value < _HUGE


def _is_nearly(first: Any, second: Any) -> bool:
    """Two fractions are exact, and so are two whole numbers."""
    has_float = isinstance(first, float) or isinstance(second, float)
    is_exact = not has_float or first % 1 == 0 == second % 1
    return bool(first == second) if is_exact else isclose(first, second, rel_tol=_ROUNDING)


def _is_left_by_cancelling(number: Any) -> bool:
    """What is left of .1 + .2 - .3 is tiny, and its digits end where those of .3 do."""
    return isinstance(number, float) and abs(number) < _ROUNDING and number * 2**64 % 1 == 0


def _tidied(outcome: Any) -> Any:
    """The outcome, with each float that is nearly a short fraction made that fraction's float."""
    if type(outcome) is tuple and any(isinstance(part, float | tuple) for part in outcome):
        return tuple(map(_tidied, outcome))
    is_float = isinstance(outcome, float) and _has_decimals(outcome)
    return _tidied_float(outcome) if is_float else outcome


@lru_cache(maxsize=4096)
def _tidied_float(number: float) -> float:
    short = float(Fraction(number).limit_denominator(SHORT_DENOMINATOR))
    # 100.1 - 100 is small, but it keeps the rounding of a number near 100.
    is_near = abs(short - number) <= _ROUNDING * min(max(abs(number) / 10, 1), 1000)
    return short if short and is_near else number
