"""One card, in each of the ways that chapter 1 holds it."""

from cardlib.cards import RANKS, SUITS, Card, Rank
from cardlib.panels._base import Panel
from cardlib.panels._controls import card_box
from cardlib.panels._felt import cards, note, seat, seats, table


class CardExplorer(Panel):
    """Choose or type a card, and see it in five representations."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Card explorer", seed)
        self._card = Card.from_code(self._rng.randrange(52))
        self._rank = self._menu("Rank", [(rank.symbol, rank) for rank in RANKS], self._choose)
        self._suit = self._menu("Suit", [(suit.name.lower(), suit) for suit in SUITS], self._choose)
        self._typed = card_box("Or type one", hint="Qh, then Enter", width="220px")
        self._lay_out(
            [self._rank, self._suit, self._watch(self._typed, self._read)],
            self._table(self._button("Random card", self._any_card, primary=True)),
        )

    def _choose(self) -> None:
        self._card, self._typed.value = Card(self._rank.value, self._suit.value), ""

    def _any_card(self) -> None:
        self._card, self._typed.value = Card.from_code(self._rng.randrange(52)), ""

    def _read(self) -> None:
        if self._typed.value.strip():
            card = Card.parse(self._typed.value)
            if card.is_joker:
                raise ValueError("A joker has no rank or suit. Choose one of the other 52 cards.")
            self._card = card

    def _draw(self) -> None:
        card, code = self._card, self._card.code
        self._rank.value, self._suit.value = card.rank, card.suit
        suit, rank = card.suit.symbol, card.rank.symbol
        number = 1 if card.rank is Rank.ACE else int(card.rank)
        ways = {
            "Two strings": f"('{suit}', '{rank}')",
            "A symbol and a number": f"('{suit}', {number})",
            "A pair of integers": f"({SUITS.index(card.suit)}, {number - 1})",
            "Two parallel lists": f"suits[{code}] is '{suit}', ranks[{code}] is '{rank}'",
            "One integer": str(code),
        }
        rows = [(way, f"<code>{value}</code>") for way, value in ways.items()]
        parts = [seat(card.name, "", cards([card])), note("Five ways to hold it", table(rows))]
        self._felt.cards = seats(parts, "large", "specimen")
