"""Which cards of a poker hand matter."""

from collections import Counter

from cardlib import poker
from cardlib.cards import Hand


def making_cards(hand: Hand) -> Hand:
    """The cards that give a hand its category: all but the side cards."""
    score = poker.score(hand)
    if score.category is poker.Category.HIGH_CARD:
        return Hand([max(score.cards)])
    held = Counter(card.rank for card in score.cards)
    return Hand(card for card in score.cards if held[card.rank] > 1) or score.cards


def deciding_cards(hand: Hand, other: Hand) -> Hand:
    """The cards of `hand` that settle its showdown with `other`. In a tie there are none."""
    mine, theirs = poker.score(hand), poker.score(other)
    if mine.category != theirs.category:
        return making_cards(hand)
    differing = [a for a, b in zip(mine.ranks, theirs.ranks, strict=True) if a != b]
    return Hand(card for card in mine.cards if card.rank in differing[:1])
