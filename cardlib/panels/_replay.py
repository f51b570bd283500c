"""A game that a playtest recorded, to step through."""

from functools import partial
from html import escape

from cardlib._internal.in_text import with_little_cards
from cardlib._referee.faults import Fault
from cardlib._referee.match import Match, name_of
from cardlib.panels import _piles
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row, styled
from cardlib.panels._felt import news


class Replay(Panel):
    """It runs none of the game's code, so it shows what happened even if that was luck."""

    def __init__(self, match: Match, fault: Fault | None) -> None:
        super().__init__(f"Replay of {name_of(match.make_game)}", None)
        self._match, self._fault = match, fault
        self._step, self._last = 0, len(match.played)
        self._start = self._button("To the start", partial(self._go, -self._last))
        self._back = styled(self._button("Back", partial(self._go, -1)), "repeats")
        self._next = styled(self._button("Next move", partial(self._go, 1)), "repeats")
        self._end = self._button("To the end", partial(self._go, self._last))
        table = self._table(row(self._back, self._next), row(self._start, self._end))
        self._lay_out([], styled(table, "own-game"))

    def _go(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, self._last))

    def _draw(self) -> None:
        at_end = self._step == self._last
        offer(self._next, not at_end)
        self._end.disabled = at_end
        self._start.disabled = self._back.disabled = self._step == 0
        # A move that crashed has no position after it, so the one before it stays.
        seen = self._match.positions[: self._step + 1]
        position = seen[-1] if seen else self._match.position
        self._felt.cards = _piles.open_piles(position, self._fault.cards if self._fault else ())
        headline = "The start."
        if self._step:
            headline = f"Move {self._step:,} of {self._last:,}: {self._label(self._step - 1)}."
        if not at_end:
            coming = f"The next move is <b>{self._label(self._step)}</b>."
            self._felt.news = news(headline, f"{_piles.said_by(position)} {coming}")
        elif self._fault:
            self._felt.news = _piles.fault_news(self._fault, headline)
        else:
            self._felt.news = _piles.result(position)

    def _label(self, index: int) -> str:
        return with_little_cards(escape(self._match.played[index]))
