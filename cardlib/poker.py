"""Scoring poker hands, and saying why one beats another."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from itertools import combinations

from cardlib._internal.hands import scorable
from cardlib.cards import Card, Hand, Rank

__all__ = ["Category", "Score", "explain", "score"]


class Category(IntEnum):
    """The nine kinds of hand, weakest first."""

    HIGH_CARD, PAIR, TWO_PAIR, THREE_OF_A_KIND, STRAIGHT = range(5)
    FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH = range(5, 9)

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


_BY_SHAPE = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}
_WHEEL = (Rank.ACE, Rank.FIVE, Rank.FOUR, Rank.THREE, Rank.TWO)


@dataclass(frozen=True, order=True)
class Score:
    """How strong a hand is. Scores compare by category, then by ranks, and the higher wins."""

    category: Category
    ranks: tuple[Rank, ...]  # in the order that they are compared
    cards: Hand = field(compare=False)  # the five that count

    @property
    def description(self) -> str:
        first = self.ranks[0]
        match self.category:
            case Category.HIGH_CARD:
                detail = first.word
            case Category.TWO_PAIR:
                detail = f"{first.plural} and {self.ranks[1].plural}"
            case Category.FULL_HOUSE:
                detail = f"{first.plural} over {self.ranks[1].plural}"
            case Category.STRAIGHT | Category.FLUSH | Category.STRAIGHT_FLUSH:
                detail = f"{first.word} high"
            case _:
                detail = first.plural
        return f"{self.category}, {detail}"

    def __repr__(self) -> str:
        return self.description


def score(cards: Iterable[Card]) -> Score:
    """Score five cards, or the best five of six or seven.

    >>> from cardlib import parse_cards
    >>> score(parse_cards("Ks 4d Kh 9c 4s"))
    two pair, kings and fours
    """
    hand = _scorable(cards)
    best = hand if len(hand) == 5 else Hand(max(combinations(hand, 5), key=_strength))
    return Score(*_strength(best), best)


def _scorable(cards: Iterable[Card]) -> Hand:
    """Check the hand. Chapter 12 finds this step in a profile, by this name."""
    return scorable(cards, "Poker", sizes=(5, 6, 7))


def _strength(five: tuple[Card, ...]) -> tuple[Category, tuple[Rank, ...]]:
    """The category of five cards, and the ranks that break a tie."""
    flush = len({card.suit for card in five}) == 1
    return _strength_of_ranks(tuple(sorted([card.rank for card in five])), flush)


@cache  # there are only 7,462 different questions
def _strength_of_ranks(held: tuple[Rank, ...], flush: bool) -> tuple[Category, tuple[Rank, ...]]:
    groups = sorted([(held.count(rank), rank) for rank in set(held)], reverse=True)
    shape, ranks = zip(*groups, strict=True)
    if shape in _BY_SHAPE:
        return _BY_SHAPE[shape], ranks
    if ranks[0] - ranks[4] == 4 or ranks == _WHEEL:
        top = Rank.FIVE if ranks == _WHEEL else ranks[0]
        return Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, (top,)
    return Category.FLUSH if flush else Category.HIGH_CARD, ranks


def explain(first: Iterable[Card], second: Iterable[Card]) -> str:
    """Say in one sentence why the better of two hands wins, or why they tie."""
    loser, winner = sorted([score(first), score(second)])
    if winner == loser:
        return f"It is a tie: every rank matches ({winner}), and suits do not count."
    if winner.category != loser.category:
        return f"Any {winner.category} beats any {loser.category}."
    high, low = next((a, b) for a, b in zip(winner.ranks, loser.ranks, strict=True) if a != b)
    if sum(card.rank == high for card in winner.cards) > 1:
        reason = f"the first group that differs decides: {high.plural} beat {low.plural}"
    elif high == winner.ranks[0]:
        reason = f"the top card decides: {high.word} beats {low.word}"
    else:
        reason = f"the highest side card that differs decides: {high.word} beats {low.word}"
    return f"The category is the same ({winner.category}), so {reason}."
