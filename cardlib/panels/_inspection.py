"""Chapter 16: pay for evidence, and then accuse a dealer or clear them."""

from collections import Counter
from functools import partial

from cardlib import Card, Deck, Suit, plots
from cardlib.chance import Distribution
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row, styled
from cardlib.panels._felt import cards, news, note, seat, table

_RED = [card for card in Deck() if card.suit in (Suit.HEARTS, Suit.DIAMONDS)]
_BLACK = [card for card in Deck() if card not in _RED]
_CHEATS = {"70% red": 0.7, "60% red": 0.6}
_LOOK, _MOST_LOOKS = 10, 20
# By whether the dealer cheats, and whether you accuse: the chips, and what to call it.
_ENDINGS = {
    (True, True): (15, "You caught a cheat."),
    (True, False): (-15, "You missed a cheat."),
    (False, True): (-45, "A false alarm: this dealer was honest."),
    (False, False): (15, "You cleared an honest dealer."),
}


class Inspection(Panel):
    """Half of the dealers are honest. The rest deal too many red cards."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Inspection", seed)
        self._chips = 0
        self._record: Counter[tuple[bool, bool]] = Counter()
        self._cheats = self._menu("A cheat deals", _CHEATS, self._next_dealer)
        self._more = self._button(f"Look at {_LOOK} more (1 chip)", self._buy_look)
        self._more.add_class("cardlib-repeats")
        self._accuse = self._button("Accuse", partial(self._decide, True))
        self._clear = self._button("Clear", partial(self._decide, False))
        self._again = self._button("Next dealer", self._next_dealer)
        self._next_dealer()
        moves = self._table(self._more, row(self._accuse, self._clear), self._again)
        self._lay_out([self._cheats], styled(moves, "charted"))

    def _next_dealer(self) -> None:
        self._is_cheat = self._rng.random() < 0.5
        self._accused: bool | None = None
        self._seen: list[Card] = []
        self._look()

    def _look(self) -> None:
        red = _CHEATS[self._cheats.value] if self._is_cheat else 0.5
        for _ in range(_LOOK):
            self._seen.append(self._rng.choice(_RED if self._rng.random() < red else _BLACK))

    def _buy_look(self) -> None:
        self._chips -= 1
        self._look()

    def _decide(self, accused: bool) -> None:
        self._accused = accused
        self._record[self._is_cheat, accused] += 1
        self._chips += _ENDINGS[self._is_cheat, accused][0]

    def _draw(self) -> None:
        is_open, draws = self._accused is None, len(self._seen)
        offer(self._more, is_open and draws < _LOOK * _MOST_LOOKS)
        self._accuse.disabled = self._clear.disabled = not is_open
        offer(self._again, not is_open)
        reds = sum(card in _RED for card in self._seen)
        honest = Distribution([0, 1]).total(draws)
        chart = plots.histogram(
            honest,
            title=f"An honest dealer's red cards in {draws} draws",
            x="red cards",
            lit=lambda count: count >= reds,
            mark=reds,
        )
        latest = seat(f"Last {_LOOK}", "each from a fresh deck", cards(self._seen[-_LOOK:]))
        self._felt.cards = latest + chart._repr_html_()
        self._side.value = self._terms() + self._tally()
        tail = float(honest.probability(lambda count: count >= reds))
        chance = "under 0.001" if tail < 0.001 else "over 0.999" if tail > 0.999 else f"{tail:.3f}"
        if self._accused is None:
            detail = f"An honest dealer's chance of that many or more (orange) is {chance}."
            self._felt.news = news(f"{reds} of {draws} are red.", detail)
        else:
            chips, headline = _ENDINGS[self._is_cheat, self._accused]
            detail = f"That is {chips:+} chips. You saw {reds} red in {draws}."
            self._felt.news = news(headline, detail, "win" if chips > 0 else "loss")

    def _terms(self) -> str:
        rows = [
            [name, *(f"{_ENDINGS[cheat, accused][0]:+}" for accused in (True, False))]
            for name, cheat in [("a cheat", True), ("honest", False)]
        ]
        return note("Half of the dealers cheat", table(rows, ["chips for", "accuse", "clear"]))

    def _tally(self) -> str:
        rows = [
            [name, self._record[cheat, True], self._record[cheat, False]]
            for name, cheat in [("a cheat", True), ("honest", False)]
        ]
        return note(f"Your chips: {self._chips}", table(rows, ["dealer", "accused", "cleared"]))
