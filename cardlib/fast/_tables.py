"""The tables of scores, and the seven-card evaluator that reads them."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib import poker
from cardlib.deck import Deck

Array = NDArray[Any]
CHUNK = 32_768  # hands at a time: few enough that the work stays in the processor's cache
# A key for each rank, two to ace. With these well-known numbers every choice of seven ranks has
# a sum of its own, which can then be its place in a table.
KEYS = np.array([0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181], np.int32)


def score_bits(bits: Array) -> Array:
    """Split the 52 bits into 13 for each suit, and score those."""
    return score_suits(bits >> shift & 0x1FFF for shift in (0, 13, 26, 39))


def score_suits(suits: Iterable[Array], known: Iterable[int] = (0, 0, 0, 0)) -> Array:
    """Add up what each suit's 13 bits bring, then take the better of the ranks and the flush.

    `known` is cards that every hand also holds. Starting further into the table adds their bits.
    """
    each = (_look_up(_suit_table()[more:], bits) for bits, more in zip(suits, known, strict=True))
    found = next(each)
    for suit in each:
        found += suit
    by_ranks = _look_up(_seven_table(), found & 0xFFFFFFFF)
    best: Array = np.maximum(by_ranks, found >> 32, dtype=np.int16)
    return best


def _look_up(table: Array, places: Array) -> Array:
    # In a browser an index has 32 bits, and `take` will not shorten ours by itself.
    return table.take(places.astype(np.intp, copy=False))


@cache
def strengths() -> list[poker.Score]:
    """The 7,462 different scores, weakest first. A fast score is a place in this list."""
    deck = list(Deck())
    flushes = combinations(deck[:13], 5)
    others = ([deck[13 * (i % 4) + r] for i, r in enumerate(row)] for row in _rank_choices(5))
    scores = map(poker.score, [*flushes, *others])
    return sorted(scores, key=lambda strength: (strength.category, strength.ranks))


def _rank_choices(size: int) -> list[tuple[int, ...]]:
    """Every choice of ranks, counted from 0, that has no rank five times."""
    rows = combinations_with_replacement(range(13), size)
    return [ranks for ranks in rows if ranks.count(ranks[size // 2]) < 5]


@cache
def five_table() -> Array:
    """table[flush, rank, rank, rank, rank, rank] is the score, with the ranks in any order."""
    fives = [strength.cards for strength in strengths()]
    flush = np.array([len({card.suit for card in five}) == 1 for five in fives], dtype=np.intp)
    ranks = np.array([[card.rank - 2 for card in five] for five in fives], dtype=np.intp)
    table = np.zeros((2, 13, 13, 13, 13, 13), dtype=np.int16)
    for order in permutations(ranks.T):
        table[flush, *order] = np.arange(len(fives))
    return table


@cache
def _seven_table() -> Array:
    """From the sum of seven ranks' keys to the score of their best five, flushes aside."""
    ranks = np.array(_rank_choices(7), dtype=np.intp)
    table = np.zeros(7 * KEYS[-1], dtype=np.int16)
    fives = [five_table()[0, *five] for five in combinations(ranks.T, 5)]
    table[KEYS[ranks].sum(axis=1)] = np.max(fives, axis=0)
    return table


@cache
def _suit_table() -> Array:
    """From the 13 bits of a suit to two numbers in one: (its flush's score << 32) + its keys."""
    table = np.zeros(2**13, dtype=np.int64)
    for bits in range(2**13):
        ranks = [rank for rank in range(13) if bits >> rank & 1]
        if len(ranks) <= 7:
            flush = max((five_table()[1, *five] for five in combinations(ranks, 5)), default=0)
            table[bits] = (int(flush) << 32) + int(KEYS[ranks].sum())
    return table


def choices(cards: int, size: int) -> NDArray[np.uint8]:
    """Every choice of `size` codes below `cards`, ordered by highest code, then next highest."""
    if size == 0:
        return np.empty((1, 0), dtype=np.uint8)
    smaller = choices(cards, size - 1)
    rows = np.empty((comb(cards, size), size), dtype=np.uint8, order="F")
    for top in range(size - 1, cards):
        block = rows[comb(top, size) : comb(top + 1, size)]
        block[:, :-1], block[:, -1] = smaller[: len(block)], top
    return rows
