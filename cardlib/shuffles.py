"""Five ways to shuffle a list in place. Only fisher_yates is fair; the rest are here to study."""

from random import Random
from typing import Any

from cardlib._internal.arguments import generator, whole_number, wrong_type

__all__ = ["fisher_yates", "random_swaps", "riffle", "sattolo", "swap_with_any"]


def fisher_yates(items: list[Any], rng: Random) -> None:
    """Fill each position, last first, with any item not yet placed. Fair."""
    _check(items, rng)
    for i in range(len(items) - 1, 0, -1):
        j = rng.randrange(i + 1)
        items[i], items[j] = items[j], items[i]


def sattolo(items: list[Any], rng: Random) -> None:
    """Fisher-Yates with the off-by-one. Unfair: no item can stay where it was."""
    _check(items, rng)
    for i in range(len(items) - 1, 0, -1):
        j = rng.randrange(i)
        items[i], items[j] = items[j], items[i]


def swap_with_any(items: list[Any], rng: Random) -> None:
    """Swap each position with any position. Unfair: some orders are likelier."""
    _check(items, rng)
    for i in range(len(items)):
        j = rng.randrange(len(items))
        items[i], items[j] = items[j], items[i]


def random_swaps(items: list[Any], rng: Random, swaps: int = 100) -> None:
    """Swap two random positions, many times. Unfair: some items are never touched."""
    _check(items, rng)
    swaps = whole_number(swaps, "The number of swaps")
    for _ in range(swaps if items else 0):
        i, j = rng.randrange(len(items)), rng.randrange(len(items))
        items[i], items[j] = items[j], items[i]


def riffle(items: list[Any], rng: Random, times: int = 7) -> None:
    """Cut near the middle and let the halves fall together. Closer to fair each time."""
    _check(items, rng)
    for _ in range(whole_number(times, "The number of riffles")):
        coins = _toss(len(items), rng)
        # Cut: the left hand takes one card for each head.
        cut = coins.count("H")
        left, right = items[:cut], items[cut:]
        # Drop: the same coins say whose turn it is. A hand has as many coins to come as it
        # has cards, so its chance of going next is in proportion to the cards that it holds.
        pile = []
        for coin in coins:
            hand = left if coin == "H" else right
            pile.append(hand.pop(0))
        items[:] = pile


def _toss(count: int, rng: Random) -> str:
    """So many coins, such as "HTTH", tossed all at once: each is one bit of a random number."""
    bits = f"{rng.getrandbits(count):0{count}b}"[::-1]
    return bits[:count].replace("1", "H").replace("0", "T")


def _check(items: list[Any], rng: Random) -> None:
    if not hasattr(items, "__setitem__") or isinstance(items, dict | type):
        raise wrong_type(items, "items", "a list, which a shuffle can change")
    generator(rng)
