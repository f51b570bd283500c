"""Chapter 14: watch a dealer's top cards, and bet on which shuffle is behind them."""

from functools import partial

from cardlib import fairness, parse_cards, shuffles
from cardlib.chance import Distribution
from cardlib.fairness._paths import Shuffle
from cardlib.panels._base import Panel
from cardlib.panels._controls import checkbox, offer, row
from cardlib.panels._felt import bar, card, cards, news, note, seat, table
from cardlib.plots._chances import percent

_CARDS = parse_cards("As Kh Qc Jd")
_SHUFFLES: dict[str, Shuffle] = {
    "fair": shuffles.fisher_yates,
    "off-by-one": shuffles.sattolo,
    "one riffle": partial(shuffles.riffle, times=1),
}
_CASINOS = {"a third of each kind": (1, 1, 1), "8 in 10 are fair": (8, 1, 1)}
_MOST_DEALS, _STAKE = 6, 10


class WhichDealer(Panel):
    """One of three dealers shuffles the same four cards again and again. You see the top card."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Which dealer?", seed)
        self._tops = {
            name: Distribution(fairness.exact(shuffle, len(_CARDS))).map(lambda order: order[0])
            for name, shuffle in _SHUFFLES.items()
        }
        self._chips = 0
        self._casino = self._menu("Dealers", _CASINOS, self._next_dealer)
        self._coach = self._watch(checkbox("Show the right belief", True))
        self._more = self._button("Watch a deal", self._deal)
        self._bets = [self._button(f"Bet: {name}", partial(self._bet, name)) for name in _SHUFFLES]
        self._again = self._button("Next dealer", self._next_dealer)
        self._next_dealer()
        moves = self._table(self._more, row(*self._bets), self._again)
        self._lay_out([self._casino, self._coach], moves)

    def _next_dealer(self) -> None:
        weights = _CASINOS[self._casino.value]
        self._prior = Distribution(dict(zip(_SHUFFLES, weights, strict=True)))
        (self._dealer,) = self._rng.choices(list(_SHUFFLES), weights)
        self._seen: list[int] = []
        self._chosen = ""

    def _deal(self) -> None:
        order = list(range(len(_CARDS)))
        _SHUFFLES[self._dealer](order, self._rng)
        self._seen.append(order[0])

    def _bet(self, name: str) -> None:
        self._chosen = name
        self._chips += _STAKE if name == self._dealer else -_STAKE

    def _belief(self, seen: list[int]) -> Distribution:
        weights = dict(self._prior)
        for name in weights:
            for top in seen:
                weights[name] *= self._tops[name][top]
        return Distribution(weights)

    def _draw(self) -> None:
        left = _MOST_DEALS - len(self._seen)
        offer(self._more, left > 0 and not self._chosen)
        for button in self._bets:
            button.disabled = bool(self._chosen)
            button.button_style = "" if self._chosen or left else "primary"
        offer(self._again, bool(self._chosen))
        tops = [card(_CARDS[top], lit=top == 0) for top in self._seen] + cards([None] * left)
        before = seat("Before", "every shuffle starts here", cards(_CARDS))
        self._felt.cards = before + seat("Top cards", "yellow if it stayed", tops) + self._beliefs()
        self._side.value = self._likelihoods()
        self._felt.news = self._news(left)

    def _likelihoods(self) -> str:
        rows = [
            [name, *(tops[place] for place in range(len(_CARDS)))]
            for name, tops in self._tops.items()
        ]
        return note("Chance of each top card", table(rows, ["dealer", *map(str, _CARDS)]))

    def _beliefs(self) -> str:
        if not (self._coach.value or self._chosen):
            return note("The right belief", "is hidden until you bet.")
        before, now = self._belief(self._seen[:-1]), self._belief(self._seen)
        lines = []
        for name in _SHUFFLES:
            was = f" (was {percent(before[name], places=0)})" if self._seen else ""
            told = f"{name}: <b>{percent(now[name], places=0)}</b>{was}"
            lines.append(f"<div>{told}{bar(float(now[name]))}</div>")
        return note("The right belief", "".join(lines))

    def _news(self, left: int) -> str:
        chips = f"Your chips: {self._chips}."
        if self._chosen:
            chance = percent(self._belief(self._seen)[self._chosen], places=0)
            detail = f"Given what you saw, your bet's chance was {chance}. {chips}"
            if self._chosen == self._dealer:
                return news(f"Right: {self._dealer}.", detail, "win")
            return news(f"Wrong: it was {self._dealer}.", detail, "loss")
        terms = f"A bet wins or loses {_STAKE} chips. {chips}"
        if left:
            return news("Which dealer is this?", f"Watch up to {_MOST_DEALS} deals. {terms}")
        return news("Time to bet.", terms)
