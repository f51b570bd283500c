"""A table for any game that a student writes."""

from collections.abc import Callable
from fractions import Fraction
from html import escape
from inspect import cleandoc, isclass
from itertools import chain

import ipywidgets as widgets

from cardlib._internal.chips import chips
from cardlib._referee.faults import Fault, from_error
from cardlib._referee.match import MakeGame, Match, name_of, new_allowance, require_game
from cardlib.panels import _piles
from cardlib.panels._bankroll import bankroll_plot
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, styled
from cardlib.panels._felt import news, note
from cardlib_tools import limits


class Table(Panel):
    """Play a game of your own: a class with `piles`, `moves`, `play` and `payoff`."""

    def __init__(self, game: MakeGame, seed: int | None = None) -> None:
        require_game(game)
        super().__init__(name_of(game), seed)
        self._make_game = game
        self._totals = [Fraction(0)]  # the chips won, at the start and after each game
        # A label keeps its number, so that a click which arrives late cannot mean another move.
        self._labels: list[str] = []
        self._moves, self._score = styled(self._new_felt(), "moves"), widgets.HTML()
        self._again = self._button("New game", self._new_game)
        self._new_game()
        self._lay_out([self._score], styled(self._table(self._moves, self._again), "own-game"))

    def _new_game(self) -> None:
        self._match = Match(self._make_game, self._rng.getrandbits(64))
        self._advance(self._match.start)

    def _pick(self, number: int) -> None:
        label = self._labels[number]
        if not self._fault and label in self._match.position.moves:
            self._advance(lambda: self._match.play(label))

    def _advance(self, step: Callable[[], None]) -> None:
        allowance = new_allowance()
        self._fault: Fault | None = None
        try:
            limits.run_limited(step, allowance)
        except limits.Stopped as stop:
            self._fault = from_error(self._match.last_call, stop)
        except Fault as fault:
            self._fault = fault
        self._printed = allowance.output.start
        if not self._fault and (won := self._match.position.payoff) is not None:
            self._totals.append(self._totals[-1] + won)

    def _draw(self) -> None:
        position, games = self._match.position, len(self._totals) - 1
        on_table = chain(*position.piles.values())
        cards = [str(card) for card in on_table if _piles.is_card_move(position, card)]
        words = [label for label in position.moves if label not in cards]
        # Digits go by what is on the screen, since the order of the moves could give away a card.
        # Buttons come first, so that their digits stay put while the cards change.
        in_order = list(dict.fromkeys([*words, *cards]))
        self._labels += [label for label in in_order if label not in self._labels]
        picks = {label: (self._labels.index(label), key) for key, label in enumerate(in_order, 1)}
        if self._fault:
            self._felt.cards, self._moves.cards = _piles.piles(position.without_moves(), {}), ""
            self._felt.news = _piles.fault_news(self._fault, "The game has stopped.")
        else:
            self._felt.cards = _piles.piles(position, picks)
            self._moves.cards = _piles.buttons(words, picks)
            self._felt.news = self._news(has_cards=bool(cards), has_words=bool(words))
        offer(self._again, bool(self._fault) or not position.moves)
        total = f"{'+' if self._totals[-1] > 0 else ''}{chips(self._totals[-1])}"
        self._score.value = f"Games: <b>{games}</b> · Chips: <b style='font-size:17px'>{total}</b>"
        plot = bankroll_plot({"chips won": self._totals}) if games else ""
        self._side.value = "".join(self._notes()) + plot
        self._frame.in_play = bool(games or self._match.played)

    def _news(self, has_cards: bool, has_words: bool) -> str:
        position = self._match.position
        if not position.moves:
            return _piles.result(position)
        if not has_cards:
            advice = "Choose one below."
        elif has_words:
            advice = "Pick a card with a gold edge, or a move below."
        else:
            advice = "Pick a card with a gold edge."
        return news("Your move.", _piles.said_by(position) or advice)

    def _notes(self) -> list[str]:
        notes = []
        if self._printed:
            printed = f"<div class='cardlib-printed'>{escape(self._printed)}</div>"
            notes.append(note("Your code printed:", printed))
        if isclass(self._make_game) and (rules := self._make_game.__doc__):
            paragraphs = escape(cleandoc(rules)).split("\n\n")
            notes.append(note("How to play", "".join(f"<p>{text}</p>" for text in paragraphs)))
        return notes
