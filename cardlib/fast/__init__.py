"""Scoring millions of poker hands a second, with NumPy.

Each hand is turned into a place in a table, and the table holds its score. The tables are built
from poker.score when they are first needed.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardlib._internal.arguments import several, whole_number, yes_or_no
from cardlib._internal.hands import scorable
from cardlib.cards import Card, Hand
from cardlib.fast._tables import CHUNK, KEYS, Array, choices, five_table, score_bits, strengths

__all__ = ["categories", "encode", "every_hand", "score", "shuffle"]

_KEYS, _score_bits = KEYS, score_bits  # the names that version 1.0.0 of chapter 12 reads


def encode(hands: Iterable[Iterable[Card]]) -> NDArray[np.uint8]:
    """An array with a row for each hand, and each card as its code.

    >>> from cardlib import parse_cards
    >>> encode([parse_cards("2s 3s As 2h Ad")]).tolist()
    [[0, 1, 12, 13, 51]]
    """
    hands = several(hands, "hands", "hands")
    rows = [[card.code for card in scorable(hand, "Poker", range(53))] for hand in hands]
    if len(sizes := sorted({len(row) for row in rows})) > 1:
        raise ValueError(f"The hands must all be one size, but their sizes are {sizes}.")
    return np.array(rows, dtype=np.uint8) if rows else np.empty((0, 5), dtype=np.uint8)


def shuffle(count: int, seed: int) -> NDArray[np.uint8]:
    """So many fairly shuffled decks, one a row. shuffle(...)[:, :5] is a hand from each."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (whole_number(count, "The number of decks"), 1))
    np.random.default_rng(whole_number(seed, "The seed")).permuted(decks, axis=1, out=decks)
    return decks


def every_hand() -> NDArray[np.uint8]:
    """All 2,598,960 hands of five cards."""
    return choices(52, 5)


def score(hands: ArrayLike, *, check: bool = True) -> NDArray[np.int16]:
    """Score each row of 5 or 7 card codes, from 0 (the worst hand) to 7461 (a royal flush).

    check=False skips the search for bad codes and repeated cards. Use it only on good hands.
    """
    codes, check = _array(hands), yes_or_no(check, "check")
    if codes.dtype.kind not in "iu":
        raise TypeError(f"Card codes are whole numbers, not {codes.dtype}. Try fast.encode(hands).")
    if codes.ndim != 2 or codes.shape[1] not in (5, 7):
        raise ValueError(f"Expected a row of 5 or 7 cards for each hand, not shape {codes.shape}.")
    scorer = _score_five if codes.shape[1] == 5 else _score_seven
    scores = np.empty(len(codes), dtype=np.int16)
    for start in range(0, len(codes), CHUNK):
        chunk = codes[start : start + CHUNK]
        # Turned on its side: cards[0] is the first card of every hand, in one run of bytes.
        cards = np.ascontiguousarray(chunk.T)
        if check and not _all_good(cards):
            _complain(chunk, start)
        scores[start : start + CHUNK] = scorer(cards.astype(np.uint8, copy=False))
    return scores


def categories(scores: ArrayLike) -> NDArray[np.uint8]:
    """The number of each score's poker.Category: 0 for high card, up to 8."""
    found = _array(scores)
    if found.dtype.kind not in "iu":
        raise TypeError(f"Expected the whole numbers that fast.score gives, not {found.dtype}.")
    if found.size and not 0 <= found.min() <= found.max() < len(strengths()):
        raise ValueError(f"Scores run from 0 to 7461, not {found.min()} to {found.max()}.")
    by_score = np.array([strength.category for strength in strengths()], dtype=np.uint8)
    return np.asarray(by_score[found])


def _array(numbers: ArrayLike) -> Array:
    try:
        return np.asarray(numbers)
    except ValueError:
        raise ValueError("The rows must all be one size, but their sizes differ.") from None


def _score_five(cards: Array) -> Array:
    """Read a hand as a number in base 13: a 1 if it is a flush, and then its five ranks."""
    suits = cards // 13
    place = (suits == suits[0]).all(axis=0).astype(np.int32)
    for rank in cards - 13 * suits:
        place *= 13
        place += rank
    scores: Array = five_table().take(place)
    return scores


def _score_seven(cards: Array) -> Array:
    """Seven digits would need too big a table. So read a hand as 52 bits, one for each card."""
    bits = np.zeros(cards.shape[1], dtype=np.int64)
    for card in cards:
        bits |= 1 << card.astype(np.int64)
    return score_bits(bits)


def _all_good(cards: Array) -> bool:
    twice = any((cards[gap:] == cards[:-gap]).any() for gap in range(1, len(cards)))
    return not twice and 0 <= cards.min() <= cards.max() <= 51


def _complain(chunk: Array, start: int) -> None:
    for number, row in enumerate(chunk.tolist(), start):
        if not 0 <= min(row) <= max(row) <= 51:
            raise ValueError(f"Card codes run from 0 to 51, but hand {number} is {row}.")
        if len(set(row)) < len(row):
            raise ValueError(f"Hand {number} holds a card twice: {Hand(map(Card.from_code, row))}.")
