"""Ranks, suits, cards and hands."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import SupportsIndex, overload

from cardlib._internal import drawing, spelling
from cardlib._internal.arguments import whole_number, wrong_type

__all__ = ["JOKERS", "RANKS", "SUITS", "Card", "Hand", "Rank", "Suit", "parse_cards"]


class Rank(IntEnum):
    """A card's rank. It counts as a number: 2 to 14, and then the jokers."""

    TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN = range(2, 11)
    JACK, QUEEN, KING, ACE = range(11, 15)
    SMALL_JOKER, BIG_JOKER = 15, 16

    @property
    def symbol(self) -> str:
        """What is printed in the corner of the card."""
        return "JQKA"[self - 11] if 11 <= self <= 14 else str(self.value)

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else self.word + "s"


class Suit(IntEnum):
    """A card's suit. Where a game ranks suits, the bigger number wins. Jokers have NONE."""

    NONE, DIAMONDS, CLUBS, HEARTS, SPADES = range(5)

    @property
    def symbol(self) -> str:
        return ("", "♦", "♣", "♥", "♠")[self]


# The thirteen ranks and four suits, in the order of a fresh deck.
RANKS = tuple(Rank(value) for value in range(2, 15))
SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


@dataclass(frozen=True, order=True)
class Card:
    """One playing card. It never changes, and cards sort by rank, then by suit.

    >>> Card(Rank.TEN, Suit.HEARTS) == Card.parse("Th")
    True
    """

    rank: Rank
    suit: Suit

    def __post_init__(self) -> None:
        if not isinstance(self.rank, Rank) or not isinstance(self.suit, Suit):
            raise TypeError(
                "A card needs a Rank and then a Suit, as in Card(Rank.ACE, Suit.SPADES), but got "
                f"{self.rank!r} and {self.suit!r}. To read a card from text, use Card.parse('A♠')."
            )
        if self.is_joker != (self.suit is Suit.NONE):
            raise ValueError(
                f"There is no card of rank {self.rank.name} and suit {self.suit.name}. "
                "The two jokers have Suit.NONE, and only they do."
            )

    @staticmethod
    def parse(text: str) -> Card:
        """Read one card, such as 'As', '♠A', 'Ace of Spades' or '黑桃A'."""
        cards = parse_cards(text)
        if len(cards) != 1:
            raise ValueError(f"Expected one card, but {text!r} holds {len(cards)}.")
        return cards[0]

    @staticmethod
    def from_code(code: int) -> Card:
        """The card at this place in a fresh deck: 0 to 51, then the two jokers."""
        if whole_number(code, "A card's code") > 53:
            raise ValueError(f"There is no card {code}: codes run from 0 to 51, jokers to 53.")
        suit, rank = divmod(code, 13)
        return Card(RANKS[rank], SUITS[suit]) if code < 52 else JOKERS[rank]

    @property
    def code(self) -> int:
        """This card's place in a fresh deck."""
        if self.is_joker:
            return 52 + JOKERS.index(self)
        return 13 * SUITS.index(self.suit) + self.rank - 2

    @property
    def is_joker(self) -> bool:
        return self.rank > Rank.ACE

    @property
    def name(self) -> str:
        rank = self.rank.word.title()
        return rank if self.is_joker else f"{rank} of {self.suit.name.title()}"

    def __repr__(self) -> str:
        return self.rank.word if self.is_joker else self.rank.symbol + self.suit.symbol

    def _repr_html_(self) -> str:
        return drawing.html([self])


JOKERS = (Card(Rank.BIG_JOKER, Suit.NONE), Card(Rank.SMALL_JOKER, Suit.NONE))


class Hand(tuple[Card, ...]):
    """Some cards in a row: a tuple that shows as a picture."""

    __slots__ = ()

    def __new__(cls, cards: Iterable[Card] = ()) -> Hand:
        if isinstance(cards, str):
            raise TypeError(f"{cards!r} is text, not cards. Try parse_cards({cards!r}).")
        if isinstance(cards, Card):
            raise TypeError(f"Expected several cards, but got just {cards}. Put it in a list.")
        if not isinstance(cards, Iterable):
            raise TypeError(f"Expected some cards, but got {cards!r}.")
        hand = super().__new__(cls, cards)
        for card in hand:
            if not isinstance(card, Card):
                raise TypeError(f"{card!r} is not a Card. To make one, use Card.parse('A♠').")
        return hand

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Hand: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Card | Hand:
        if isinstance(index, slice):
            return Hand(super().__getitem__(index))
        try:
            return super().__getitem__(index)
        except TypeError:
            raise wrong_type(index, "A position in a hand", "a whole number") from None

    def __add__(self, more: Iterable[Card]) -> Hand:  # type: ignore[override]
        return Hand([*self, *Hand(more)])

    def __repr__(self) -> str:
        return " ".join(map(str, self)) or "(no cards)"

    def _repr_html_(self) -> str:
        return drawing.html(self)


def parse_cards(text: str) -> Hand:
    """Read cards as people type them. A card may come twice, as it can from a shoe.

    >>> parse_cards("As Kd, 10♥")
    A♠ K♦ 10♥
    """
    return Hand([Card(Rank(rank), Suit(suit)) for rank, suit in spelling.read(text)])
