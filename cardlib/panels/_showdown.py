"""A guessing game about poker hands."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from cardlib import poker
from cardlib.panels import _showdowns
from cardlib.panels._base import Panel
from cardlib.panels._controls import checkbox, offer, row
from cardlib.panels._deciding import deciding_cards
from cardlib.panels._felt import cards, news, seat, seats

ANSWERS = ("Hand A wins", "Hand B wins", "They tie")
_TOUR = "a bit of everything"


class GuessingTable(Panel):
    """The showdown at which a person guesses."""

    def __init__(self, seed: int | None) -> None:
        super().__init__("Showdown", seed)
        self._right = self._asked = 0
        self._tally = widgets.HTML()
        self._tour = _showdowns.tour(self._rng)
        self._case = self._menu("Deal", [_TOUR, *_showdowns.CASES], self._deal)
        self._close = self._watch(checkbox("Close calls only"), self._deal)
        self._buttons = [
            self._button(said, partial(self._pick, n)) for n, said in enumerate(ANSWERS)
        ]
        self._next = self._button("Next hands", self._deal)
        self._deal()
        self._lay_out(
            [self._tally, self._case, self._close], self._table(row(*self._buttons), self._next)
        )

    def _deal(self) -> None:
        self._guess: int | None = None
        if self._close.value:
            self._hands = next(
                (a, b) for a, b in self._tour if poker.score(a).category is poker.score(b).category
            )
        elif self._case.value == _TOUR:
            self._hands = next(self._tour)
        else:
            self._hands = _showdowns.deal(self._case.value, self._rng)

    def _pick(self, number: int) -> None:
        if self._guess is None:
            self._guess = number
            self._asked += 1
            self._right += number == answer(*map(poker.score, self._hands))

    def _draw(self) -> None:
        asking, right = self._guess is None, answer(*map(poker.score, self._hands))
        for button in self._buttons:
            offer(button, asking)
        self._next.button_style = "" if asking else "primary"
        self._case.disabled = self._close.value
        drawn = []
        for place, hand in enumerate(self._hands):
            name, in_order = f"Hand {'AB'[place]}", sorted(hand, reverse=True)
            if asking:
                drawn.append(seat(name, "", cards(in_order), pick=place))
            else:
                lit = cards(in_order, deciding_cards(hand, self._hands[1 - place]))
                drawn.append(seat(name, poker.score(hand), lit, won=place == right))
        self._felt.cards = seats(drawn, "large")
        self._tally.value = f"Score: <b>{self._right} of {self._asked}</b>"
        why = f"{ANSWERS[right]}. {poker.explain(*self._hands)}"
        if asking:
            self._felt.news = news("Which hand wins?", "Click it, or use the buttons.")
        elif self._guess == right:
            self._felt.news = news("✓ Right.", why, "win")
        else:
            self._felt.news = news("✗ Not this time.", why, "loss")
        self._frame.in_play = self._asked > 0


def answer(first: Any, second: Any) -> int:
    """The place in ANSWERS that two scores lead to."""
    return 0 if first > second else 1 if second > first else 2
