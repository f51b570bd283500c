"""A deal of Show Hand, card by card."""

import ipywidgets as widgets

from cardlib import Hand, showhand
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row, styled
from cardlib.panels._deciding import deciding_cards
from cardlib.panels._felt import cards, news, seat, seats


class ShowHandTable(Panel):
    """You have seat 0, and see your own hidden card. Call the winner, then see who wins and why."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Show Hand", seed)
        self._right = self._calls = 0
        self._tally = widgets.HTML()
        self._cards = self._menu("Deck", [("52 cards", 52), ("28 cards", 28)], self._new_deal)
        self._players = self._menu("Players", range(2, 11), self._new_deal, value=3)
        self._next = styled(self._button("Next card", lambda: self._game.deal()), "follows")
        self._show = styled(self._button("Show hands", self._show_hands), "follows")
        self._again = self._button("New deal", self._new_deal)
        self._new_deal()
        self._lay_out(
            [self._tally, self._cards, self._players],
            self._table(row(self._next, self._show), self._again),
        )

    def _new_deal(self) -> None:
        self._game = showhand.Game(self._rng, self._players.value, self._cards.value)
        self._settings = self._players.value, self._cards.value
        self._call: int | None = None

    def _pick(self, number: int) -> None:
        if not self._game.shown:
            self._call = number

    def _show_hands(self) -> None:
        self._game.show()
        self._calls += self._call is not None
        self._right += self._call == self._game.ranking()[0]

    def _draw(self) -> None:
        game = self._game
        self._players.value, self._cards.value = self._settings  # a refused choice springs back
        offer(self._next, game.can_deal())
        offer(self._show, game.can_show())
        self._again.button_style = "primary" if game.shown else ""
        self._felt.cards = seats([self._seat(place) for place in range(len(game.hands))], "five")
        self._felt.news = self._news()
        self._tally.value = f"Score: <b>{self._right} of {self._calls}</b> calls"
        self._frame.in_play = self._calls > 0

    def _seat(self, place: int) -> str:
        game, hand = self._game, self._game.hands[place]
        name = f"Seat {place}" if place else "You, seat 0"
        tag = "Your call" if place == self._call else ""
        if not game.shown:
            seen = game.visible()[place] if place else list(hand)
            detail = "" if place else f"only you see {hand[0]}"
            return seat(name, detail, cards(seen), pick=place, key=place, tag=tag)
        first, second = game.ranking()[:2]
        lit = Hand()
        if place in (first, second):
            rival = game.hands[second if place == first else first]
            lit = deciding_cards(hand, rival) or Hand([showhand.score(hand).deciding_card])
        return seat(
            name, showhand.score(hand).strength, cards(hand, lit), won=place == first, tag=tag
        )

    def _news(self) -> str:
        game, call = self._game, self._call
        if game.shown:
            winner = game.ranking()[0]
            who = f"Seat {winner} wins." if winner else "Seat 0 wins, and that is you."
            why = f"{who} {game.reason()}"
            if call is None:
                return news("You made no call.", why)
            if call == winner:
                return news("✓ Good call.", why, "win")
            return news(f"✗ You called seat {call}.", why, "loss")
        ask = "Click the seat that you think will win."
        if call is not None:
            ask = f"You call seat {call}. You may change your mind until the hands are shown."
        if game.can_deal():
            return news(f"Each player has {len(game.hands[0])} of 5 cards.", ask)
        return news("All five cards are dealt.", ask)
