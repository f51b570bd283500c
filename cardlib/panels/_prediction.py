"""Chapter 13: see your own cards, and predict everyone else's."""

from collections.abc import Callable, Iterable, Sequence

from cardlib import Card, Hand
from cardlib.dealer import Dealer, house_method
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row
from cardlib.panels._felt import cards, news, seat, seats
from cardlib.panels._guest import require_function, run_guest

_Predictor = Callable[[Hand, int], Sequence[Iterable[Card]] | None]
_SECONDS = 60  # enough to try every second of a day


class PredictionTable(Panel):
    """Test predict(my_cards, time), which returns every seat's hand, or None if it cannot."""

    def __init__(
        self,
        predict: _Predictor,
        method: Callable[[int], list[Hand]] = house_method,
        seed: int | None = None,
    ) -> None:
        super().__init__("Prediction table", seed)
        require_function(predict, "predict")
        self._predictor, self._dealer = predict, Dealer(seed, method)
        self._predict = self._button("Predict", self._ask)
        self._show = self._button("Turn the cards over", self._turn_over)
        self._again = self._button("Next deal", self._next)
        self._next()
        self._lay_out([], self._table(row(self._predict, self._show), self._again))

    def _next(self) -> None:
        self._deal = self._dealer.deal()
        self._guesses: list[Hand] = []
        self._asked = self._shown = False

    def _ask(self) -> None:
        hands, predict = self._deal.hands, self._predictor
        answer = run_guest(predict, lambda: predict(hands[0], self._deal.time), _SECONDS)
        if answer is not None and len(answer) != len(hands):
            raise ValueError(f"predict must return {len(hands)} hands, not {len(answer)}.")
        self._guesses = [] if answer is None else [Hand(hand) for hand in answer]
        self._asked = True

    def _turn_over(self) -> None:
        self._shown = True

    def _draw(self) -> None:
        offer(self._predict, not (self._asked or self._shown))
        self._show.disabled = self._shown
        self._show.button_style = "primary" if self._asked and not self._shown else ""
        self._again.button_style = "primary" if self._shown else ""
        mine, *others = self._deal.hands
        columns, right = [], 0
        for place, hand in enumerate(others, start=1):
            face: Sequence[Card | None] = hand if self._shown else [None] * len(hand)
            column = seat(f"Seat {place}", "", cards(face))
            if self._guesses:
                hits = [each for each in self._guesses[place] if each in face]
                right += len(set(hits))
                column += seat("predicted", "", cards(self._guesses[place], hits))
            columns.append(f"<div>{column}</div>")
        self._felt.cards = seats(columns) + seat("You", "in seat 0", cards(mine))
        when, hidden = f"Dealt at {self._deal._when()}.", sum(map(len, others))
        if self._guesses and self._shown:
            said = f"{right} of {hidden} hidden cards predicted."
            self._felt.news = news(said, when, "win" if right == hidden else "loss")
        elif self._guesses:
            self._felt.news = news("The prediction is in.", f"Is it right? {when}")
        elif self._asked:
            self._felt.news = news("No prediction:", f"no seed fits your cards. {when}")
        else:
            self._felt.news = news(when, "" if self._shown else "What do the others hold?")
