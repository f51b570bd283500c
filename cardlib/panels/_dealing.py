"""Dealing hands, and seeing what is left."""

from collections import Counter
from typing import Any

from cardlib import Deck, Hand, Rank, pictures
from cardlib.panels._base import Panel
from cardlib.panels._controls import row, styled
from cardlib.panels._felt import cards, news, note, seat, seats

DECKS: dict[str, dict[str, Any]] = {
    "52 cards": {},
    "54 cards, with jokers": {"jokers": True},
    "28 cards, eight and up": {"lowest": Rank.EIGHT},
    "a shoe of 6 decks": {"decks": 6},
}


class DealingTable(Panel):
    """Choose a deck, the players and the cards each. Deal until the deck runs out."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Dealing table", seed)
        self._kind = self._menu("Deck", DECKS, self._new_deck)
        self._players = self._menu("Players", range(1, 11), value=3)
        self._each = self._menu("Cards each", range(1, 14), value=5)
        self._new_deck()
        self._deal()
        deal = self._button("Deal", self._deal, primary=True)
        table = self._table(row(deal, self._button("New deck", self._new_deck)))
        self._lay_out([self._kind, self._players, self._each], styled(table, "wide-side"))

    def _new_deck(self) -> None:
        self._deck = Deck(**DECKS[self._kind.value])
        self._deck.shuffle(self._rng)
        self._hands: list[Hand] = []

    def _deal(self) -> None:
        self._hands = self._deck.deal(self._players.value, self._each.value)

    def _draw(self) -> None:
        drawn = [seat(f"Seat {place}", "", cards(hand)) for place, hand in enumerate(self._hands)]
        self._felt.cards = seats(
            drawn or [seat("A shuffled deck", "", cards([None]))], "fan", "dealt"
        )
        needed = self._players.value * self._each.value
        self._felt.news = news(f"Cards left: {len(self._deck)}.", f"The next deal takes {needed}.")
        if len(self._deck) > 54:
            held = Counter(card.rank for card in sorted(self._deck))
            left = ", ".join(f"{count} {rank.plural}" for rank, count in held.items())
        else:
            left = pictures.html(sorted(self._deck, key=lambda card: card.code), per_row=10)
        self._side.value = note("Still in the deck", f"(sorted only here)<div>{left}</div>")
