"""Who wins when two-card hands share a board of five, counted over every board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import comb

import numpy as np

from cardlib._internal.arguments import several
from cardlib._internal.hands import scorable
from cardlib.cards import Card
from cardlib.deck import Deck
from cardlib.fast._tables import CHUNK, Array, score_suits


@dataclass(frozen=True)
class Chances:
    """How often a hand wins alone, and how often it ties for the best, in so many boards."""

    win: Fraction
    tie: Fraction
    boards: int

    def __repr__(self) -> str:
        return f"wins {float(self.win):.2%}, ties {float(self.tie):.2%}"


def winning_chances(hands: Iterable[Iterable[Card]], board: Iterable[Card] = ()) -> list[Chances]:
    """The exact chances of each two-card hand. `board` is the shared cards dealt so far.

    >>> from cardlib import parse_cards
    >>> winning_chances([parse_cards("As Ah"), parse_cards("Ks Kh")])
    [wins 82.36%, ties 0.54%, wins 17.09%, ties 0.54%]
    """
    players = [scorable(hand, "Each hand", sizes=(2,)) for hand in several(hands, "hands", "hands")]
    shared = scorable(board, "The board", sizes=range(6))
    if not 2 <= len(players) <= 23:
        raise ValueError(f"One deck serves 2 to 23 hands, but got {len(players)}.")
    seen = [card for hand in [*players, shared] for card in hand]
    for card in seen:
        if seen.count(card) > 1:
            raise ValueError(f"{card} is on the table twice, but a deck has only one.")
    unseen, to_come = [card for card in Deck() if card not in seen], 5 - len(shared)
    known = [_by_suit(hand + shared).ravel().tolist() for hand in players]
    wins, ties = [0] * len(players), [0] * len(players)
    for draws in _every_draw(unseen, to_come):
        places = draws.astype(np.intp)  # once, and not again for each player
        scores = np.array([score_suits(places, cards) for cards in known])
        best = scores == scores.max(axis=0)
        alone = best.sum(axis=0, dtype=np.uint8) == 1
        for seat, on_top in enumerate(best):
            wins[seat] += int(np.count_nonzero(on_top & alone))
            ties[seat] += int(np.count_nonzero(on_top & ~alone))
    count = comb(len(unseen), to_come)
    return [
        Chances(Fraction(won, count), Fraction(tied, count), count)
        for won, tied in zip(wins, ties, strict=True)
    ]


def _by_suit(cards: Iterable[Card]) -> Array:
    """A column of four numbers, one for each suit, with a bit for each card."""
    suits = np.zeros((4, 1), dtype=np.int16)
    for card in cards:
        suit, rank = divmod(card.code, 13)
        suits[suit] += 1 << rank
    return suits


def _every_draw(cards: list[Card], size: int) -> Iterator[Array]:
    """Every choice of so many cards, a column each, in chunks."""
    if size == 0:
        yield _by_suit([])
        return
    smaller = np.hstack(list(_every_draw(cards, size - 1)))
    for place, last in enumerate(cards):
        earlier = smaller[:, : comb(place, size - 1)]  # choices of earlier cards come first
        for start in range(0, earlier.shape[1], CHUNK):
            yield earlier[:, start : start + CHUNK] + _by_suit([last])
