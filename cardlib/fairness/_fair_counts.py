"""How many of a deck's orders have each value of a measure. ways[k] is for the value k."""

from functools import cache
from itertools import accumulate
from math import comb, factorial


@cache
def by_stays(size: int) -> list[int]:
    """Cards that are where they began."""
    return _exactly([factorial(size) // factorial(k) for k in range(size + 1)])


@cache
def by_neighbours(size: int) -> list[int]:
    """Pairs of neighbours that are still side by side, either way round."""

    def keeping(k: int) -> int:  # k chosen pairs make c blocks, and each block can be turned
        blocks = sum(2**c * comb(k - 1, c - 1) * comb(size - k, c) for c in range(1, k + 1))
        return factorial(size - k) * blocks

    return _exactly([factorial(size), *map(keeping, range(1, size))])


@cache
def by_still_above(size: int) -> list[int]:
    """Cards that are still above the card that used to follow them: the Eulerian numbers."""
    return [
        sum((-1) ** j * comb(size + 1, j) * (k + 1 - j) ** size for j in range(k + 1))
        for k in range(size)
    ]


@cache
def by_crossings(size: int) -> list[int]:
    """Pairs of cards, near or far, that have changed their order."""
    ways = [1]
    for cards in range(2, size + 1):  # one more card crosses from none to all of the others
        sums = [0] * cards + list(accumulate(ways + [0] * (cards - 1)))
        ways = [high - low for low, high in zip(sums, sums[cards:], strict=False)]
    return ways


def _exactly(chosen: list[int]) -> list[int]:
    """Inclusion and exclusion. chosen[k] counts an order once for each choice of k of its hits."""
    return [
        sum((-1) ** (k - hits) * comb(k, hits) * chosen[k] for k in range(hits, len(chosen)))
        for hits in range(len(chosen))
    ]
