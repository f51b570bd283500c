"""Chapter 17: the chances of a Markov chain, flowing from step to step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import Any

from cardlib import Hand, fairness, parse_cards, plots, shuffles
from cardlib.chance import Distribution
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row
from cardlib.panels._felt import bar, cards, news, note, seat, seats, table
from cardlib.plots._chances import percent

_GOAL, _MOST_STEPS = 10, 200
_CARDS = parse_cards("As Kh Qc")
_ORDERS = [Hand(order) for order in permutations(_CARDS)]


@dataclass(frozen=True)
class _Chain:
    rule: str
    start: Any
    step: Callable[[Any], Distribution]


def _bet(chips: int, win: float, boldly: bool = False) -> Distribution:
    if chips in (0, _GOAL):
        return Distribution([chips])
    stake = min(chips, _GOAL - chips) if boldly else 1
    return Distribution({chips + stake: win, chips - stake: 1 - win})


def _top_card_in(order: Hand) -> Distribution:
    top, rest = order[:1], order[1:]
    return Distribution([rest[:place] + top + rest[place:] for place in range(len(order))])


def _off_by_one(order: Hand) -> Distribution:
    moves = Distribution(fairness.exact(shuffles.sattolo, len(order)))
    return moves.map(lambda move: Hand(order[place] for place in move))


_CHAINS = {
    "chips: fair bets": _Chain(
        "Start with 3 chips. Bet 1 on a fair coin, until you have 0 or 10.",
        3,
        partial(_bet, win=0.5),
    ),
    "chips: bad bets": _Chain(
        "Start with 3 chips. Bet 1, and win 2 times in 5, until you have 0 or 10.",
        3,
        partial(_bet, win=0.4),
    ),
    "chips: bad bets, made boldly": _Chain(
        "Start with 3 chips. Bet them all, or just enough to reach 10, and win 2 times in 5.",
        3,
        partial(_bet, win=0.4, boldly=True),
    ),
    "cards: the top card goes anywhere": _Chain(
        "Take the top card, at the left. Put it in one of the three places, at random.",
        _CARDS,
        _top_card_in,
    ),
    "cards: the off-by-one": _Chain(
        "Shuffle the three cards with chapter 4's off-by-one.", _CARDS, _off_by_one
    ),
}


class FlowingChances(Panel):
    """All that can happen to a bankroll or a deck, beside what happens to one player."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Flowing chances", seed)
        self._name = self._menu("Chain", _CHAINS, self._restart)
        self._one = self._button("One step", partial(self._advance, 1))
        self._ten = self._button("Ten steps", partial(self._advance, 10))
        for button in (self._one, self._ten):
            button.add_class("cardlib-repeats")
        again = self._button("Start again", self._restart)
        self._restart()
        self._lay_out([self._name], self._table(row(self._one, self._ten), again))

    def _restart(self) -> None:
        self._chain = _CHAINS[self._name.value]
        self._chances, self._path = Distribution([self._chain.start]), [self._chain.start]

    def _advance(self, steps: int) -> None:
        for _ in range(min(steps, _MOST_STEPS + 1 - len(self._path))):
            self._chances = self._chances.then(self._chain.step)
            mine = self._chain.step(self._path[-1])
            self._path += self._rng.choices(list(mine), [float(p) for p in mine.values()])

    def _draw(self) -> None:
        steps = len(self._path) - 1
        offer(self._one, steps < _MOST_STEPS)
        self._ten.disabled = self._one.disabled
        if isinstance(self._chain.start, Hand):
            figures = self._draw_orders()
            yours = f"Your own cards, in the gold frame, are {self._path[-1]}."
        else:
            figures = self._draw_chips()
            trail = [*(["…"] if steps > 9 else []), *map(str, self._path[-10:])]
            yours = f"Your own chips, at the line: {' → '.join(trail)}"
        self._side.value = note("The rule:", self._chain.rule) + note("Now", table(figures))
        self._felt.news = news(f"Steps: {steps}.", yours)

    def _draw_chips(self) -> list[list[str]]:
        chances = self._chances
        self._felt.cards = plots.histogram(
            {chips: chances[chips] for chips in range(_GOAL + 1)},
            title="Where all the players are. Orange ones have stopped.",
            x="chips",
            lit=lambda chips: chips in (0, _GOAL),
            mark=self._path[-1],
        )._repr_html_()
        return [
            ["ruined", percent(chances[0])],
            ["still playing", percent(1 - chances[0] - chances[_GOAL])],
            [f"reached {_GOAL}", percent(chances[_GOAL])],
            ["mean chips", f"{float(chances.mean):.2f}"],
        ]

    def _draw_orders(self) -> list[list[str]]:
        drawn = []
        for order in _ORDERS:
            share, is_now = float(self._chances[order]), order == self._path[-1]
            drawn.append(seat(f"{share:.1%}", "", cards(order), won=is_now, under=bar(share)))
        self._felt.cards = seats(drawn, "orders")
        gaps = [abs(self._chances[order] * len(_ORDERS) - 1) for order in _ORDERS]
        distance = float(sum(gaps) / len(_ORDERS) / 2)
        return [
            ["possible orders", f"{len(self._chances)} of {len(_ORDERS)}"],
            ["distance from fair", "under 0.0001" if distance < 0.0001 else f"{distance:.3g}"],
        ]
