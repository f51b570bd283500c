"""A deck to shuffle, draw from and deal, and the odds of its next card."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import overload

from cardlib import pictures, shuffles
from cardlib._internal.arguments import generator, is_whole, whole_number, wrong_type, yes_or_no
from cardlib._internal.shuffling import Shuffle, require_reordered, require_shuffle
from cardlib.cards import JOKERS, RANKS, SUITS, Card, Hand, Rank, Suit

__all__ = ["Deck", "Odds"]

_FRESH = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


@dataclass(frozen=True)
class Odds:
    """So many matching cards, in so many cards left."""

    matching: int
    total: int

    @property
    def probability(self) -> Fraction:
        return Fraction(self.matching, self.total)

    def __repr__(self) -> str:
        return f"{self.matching} in {self.total}"


class Deck(Sequence[Card]):
    """A sequence of cards that shrinks as you deal. deck[0] is the top card.

    >>> deck = Deck()
    >>> deck.draw(2), deck.odds(rank=Rank.TWO)
    (2♠ 3♠, 3 in 50)
    """

    def __init__(self, *, jokers: bool = False, lowest: Rank = Rank.TWO, decks: int = 1) -> None:
        if not isinstance(lowest, Rank):
            raise TypeError(f"lowest must be a Rank, such as Rank.EIGHT, but got {lowest!r}.")
        if lowest not in RANKS:
            raise ValueError(f"lowest must be from Rank.TWO to Rank.ACE, but got {lowest.name}.")
        cards = [card for card in _FRESH if card.rank >= lowest]
        cards += JOKERS if yes_or_no(jokers, "jokers") else ()
        self._cards = cards * whole_number(decks, "The number of decks", least=1)

    @classmethod
    def from_cards(cls, cards: Iterable[Card]) -> Deck:
        """A deck of just these cards, with the first one on top."""
        deck = cls()
        deck._cards = list(Hand(cards))
        return deck

    def __len__(self) -> int:
        return len(self._cards)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Hand: ...
    def __getitem__(self, index: int | slice) -> Card | Hand:
        if isinstance(index, slice):
            return Hand(self._cards[index])
        if not isinstance(index, int) and not is_whole(index):
            raise wrong_type(index, "A position in a deck", "a whole number")
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no position {index} in a deck of {len(self)} cards.")
        return self._cards[index]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def shuffle(self, rng: Random, method: Shuffle = shuffles.fisher_yates) -> None:
        """Shuffle in place. A method that fails, or loses a card, leaves the deck as it was."""
        cards = self._cards.copy()
        if method is not shuffles.fisher_yates:
            require_shuffle(method)
            require_reordered(self._cards, cards, method(cards, generator(rng)))
        elif hasattr(rng, "deals_face_down"):
            rng.shuffle(cards)  # the generator of chance.exact, which counts fair shuffles quickly
        else:
            method(cards, rng)
        self._cards = cards

    def draw(self, count: int = 1) -> Hand:
        """Take cards off the top."""
        if whole_number(count, "The number of cards") > len(self):
            raise ValueError(f"Cannot draw {count}: the deck has {len(self)} left.")
        hand = self[:count]
        del self._cards[:count]
        return hand

    def deal(self, players: int, each: int) -> list[Hand]:
        """Deal one card at a time round the table, and return each player's hand."""
        players = whole_number(players, "The number of players", least=1)
        needed = players * whole_number(each, "Cards each")
        if needed > len(self):
            raise ValueError(
                f"Dealing {each} each to {players} players takes {needed} cards, "
                f"but the deck has {len(self)} left."
            )
        cards = self.draw(needed)
        return [cards[seat::players] for seat in range(players)]

    def remove(self, cards: Iterable[Card]) -> None:
        """Take out cards that have been seen, wherever they are."""
        left = self._cards.copy()
        for card in Hand(cards):
            if card not in left:
                raise ValueError(f"Cannot remove {card}: the deck has no {card} left.")
            left.remove(card)
        self._cards = left

    def odds(self, rank: Rank | None = None, suit: Suit | None = None) -> Odds:
        """The odds that the next card matches, if the order is unknown. None matches anything."""
        if not isinstance(rank, Rank | None) or not isinstance(suit, Suit | None):
            raise TypeError(
                "Ask with a Rank and a Suit, as in odds(rank=Rank.ACE, suit=Suit.SPADES), "
                f"but got rank={rank!r}, suit={suit!r}."
            )
        if not self:
            raise ValueError("The deck is empty, so there is no next card.")
        matching = sum(rank in (None, card.rank) and suit in (None, card.suit) for card in self)
        return Odds(matching, len(self))

    def __repr__(self) -> str:
        return f"Deck of {len(self)}: {self[:5]}{' …' if len(self) > 5 else ''}"

    def _repr_html_(self) -> str:
        more = f"<br>and {len(self) - 52} more cards" if len(self) > 54 else ""
        return (
            pictures.html(self[:52] if more else self, per_row=14 if len(self) == 28 else 13) + more
        )
