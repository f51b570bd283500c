"""The weights of the sum of many independent tries, without adding the tries one by one."""

from heapq import heappop, heappush
from math import comb, gcd, log2

_MOST_PRODUCTS = 2_000_000  # a few seconds of work
_MOST_REDUCING = 2e12  # putting a chance in its lowest terms costs the square of its bits


def weights_of_sum(weights: dict[int, int], count: int) -> dict[int, int]:
    """Each possible sum of `count` tries, with its weight.

    >>> weights_of_sum({0: 1, 1: 1}, 3)
    {0: 1, 1: 3, 2: 3, 3: 1}

    These are the coefficients of a polynomial's power, Q = P ** count. Comparing the two sides
    of P * Q' = count * P' * Q gives each one from those below it (J. C. P. Miller's recurrence).
    """
    lowest = min(weights)
    rises = {value - lowest: weight for value, weight in weights.items() if value != lowest}
    _require_small(rises, count * log2(sum(weights.values())), count)
    found = {0: weights[lowest] ** count}
    waiting, seen = sorted(rises), set(rises)
    while waiting:
        above = heappop(waiting)
        terms = (
            ((count + 1) * rise - above) * weight * found.get(above - rise, 0)
            for rise, weight in rises.items()
        )
        if weight := sum(terms) // (above * weights[lowest]):
            found[above] = weight
            for following in (above + rise for rise in rises):
                if following not in seen:
                    seen.add(following)
                    heappush(waiting, following)
    return {count * lowest + above: weight for above, weight in found.items()}


def _require_small(rises: dict[int, int], bits_each: float, count: int) -> None:
    if not rises:
        return
    places = (count + 1) * max(rises) // gcd(*rises) + 1
    sums = min(places, comb(count + 1 + len(rises), len(rises)))
    if sums * len(rises) > _MOST_PRODUCTS or sums * bits_each**2 > _MOST_REDUCING:
        raise ValueError(
            f"The total of {count:,} tries is too big a job to do exactly. "
            "Try fewer, or use the mean and the standard deviation."
        )
