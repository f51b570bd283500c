"""Fisher-Yates, one swap a click."""

from cardlib import Deck
from cardlib.panels._base import Panel
from cardlib.panels._controls import checkbox, offer, row
from cardlib.panels._felt import card, news, seat, seats

_SIZE = 5


class ShuffleStepper(Panel):
    """Shuffle five cards a swap at a time, with or without the off-by-one."""

    def __init__(self, seed: int | None = None, *, bug: bool = False) -> None:
        super().__init__("Shuffle stepper", seed)
        self._fresh = Deck()[:_SIZE]
        self._bug = self._watch(checkbox("With the off-by-one", bug), self._restart)
        self._swap = self._button("Next swap", self._step)
        self._again = self._button("Start again", self._restart)
        self._restart()
        self._lay_out([self._bug], self._table(row(self._swap, self._again)))

    def _restart(self) -> None:
        self._cards, self._i, self._last = list(self._fresh), _SIZE - 1, "Nothing has moved yet."

    def _choices(self) -> range:
        return range(0 if self._i == 0 else self._i if self._bug.value else self._i + 1)

    def _step(self) -> None:
        cards, i, j = self._cards, self._i, self._rng.choice(self._choices())
        moved = f"{cards[i]} stayed" if i == j else f"{cards[i]} and {cards[j]} changed places"
        self._last = f"It picked j = {j}, so {moved}."
        cards[i], cards[j] = cards[j], cards[i]
        self._i -= 1

    def _draw(self) -> None:
        i, choices = self._i, self._choices()
        offer(self._swap, bool(choices))
        self._again.button_style = "" if choices else "primary"
        if choices:
            call = f"<code>j = rng.randrange({'i' if self._bug.value else 'i + 1'})</code>"
            picks = ", ".join(map(str, choices))
            now = f"Now i = {i}, and {call} may pick any yellow position: {picks}."
        else:
            stayed = [a for a, b in zip(self._cards, self._fresh, strict=True) if a == b]
            names = f" ({' '.join(map(str, stayed))})" if stayed else ""
            now = f"<b>Finished.</b> Cards that ended where they began: {len(stayed)}{names}."
        drawn = []
        for place, each in enumerate(self._cards):
            state = "done" if place > i or not choices else "↑ i" if place == i else " "
            drawn.append(card(each, place in choices, tag=f"{place}\n{state}"))
        start = f"it began as {self._fresh}"
        self._felt.cards = seats([seat("The list", start, drawn)], "large")
        self._felt.news = news(self._last, f"<br>{now}")
