"""Checks of arguments that hold cards."""

from collections.abc import Iterable, Sequence

from cardlib.cards import Card, Hand

Shown = Card | None  # None is a card face down


def scorable(cards: Iterable[Card], game: str, sizes: Sequence[int] = (5,)) -> Hand:
    """Return the cards as a Hand, if one deck without jokers could have dealt them."""
    hand = cards if isinstance(cards, Hand) else Hand(cards)
    if len(hand) not in sizes:
        wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
        raise ValueError(f"{game} needs {wanted} cards, but got {len(hand)}: {hand}.")
    if len({(card.rank, card.suit) for card in hand}) < len(hand):
        twice = next(card for card in hand if hand.count(card) > 1)
        raise ValueError(f"{twice} is in this hand more than once: {hand}.")
    for card in hand:
        if not card.suit:  # Suit.NONE is 0
            raise ValueError(f"{game} has no jokers, but this hand holds the {card}.")
    return hand


def shown(cards: Iterable[Shown]) -> list[Shown]:
    """Return the cards as a list, if each is a card or None."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return list(Hand(cards))  # which raises the error that fits
    row = list(cards)
    Hand(card for card in row if card is not None)
    return row
