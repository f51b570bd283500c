"""What the game panels share: green felt, ways to choose cards, and bets."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Generic, TypeVar

import ipywidgets as widgets

from cardlib import Card, Hand, _svg, pictures
from cardlib._chips import ChipGame, chips
from cardlib.panels._base import Panel, row, text

G = TypeVar("G", bound=ChipGame)

_FIRST_BET = 5
_CARD_PITCH, _FELT_EDGE = 68, 10  # pixels


def felt(*seats: str) -> str:
    """A card table. It has its own colours, so it looks the same in every theme."""
    return (
        f"<div style='background-color:#17603a;color:#fff;border-radius:10px;line-height:1.5;"
        f"padding:4px {_FELT_EDGE}px'>{''.join(seats)}</div>"
    )


def seat(caption: str, cards: Iterable[Card | None], lit: Iterable[Card] = ()) -> str:
    """A line of text over some cards."""
    cards, lit = list(cards), set(lit)
    picture = pictures.html(cards, lit=[i for i, card in enumerate(cards) if card in lit])
    return f"<div style='margin:4px 0'><div>{caption}</div>{picture}</div>"


def offer(button: widgets.Button, legal: bool) -> None:
    """A move that can be made is blue, and any other is grey and disabled."""
    button.disabled, button.button_style = not legal, "primary" if legal else ""


def checkbox(label: str, width: str = "auto") -> widgets.Checkbox:
    layout = {"width": width, "margin": "2px 8px"}
    return widgets.Checkbox(description=label, indent=False, layout=layout)


def card_box(label: str, cards: str = "", hint: str = "", width: str = "330px") -> widgets.Text:
    """A place to type cards. It waits for Enter, since half a card would be an error."""
    return widgets.Text(
        cards,
        description=label,
        placeholder=hint,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": width, "max_width": "calc(100% - 12px)", "margin": "2px 10px 2px 2px"},
    )


class CardTicks:
    """A checkbox under each card of a five-card hand on the felt."""

    def __init__(self) -> None:
        self.boxes = [checkbox("", f"{_CARD_PITCH}px") for _ in range(5)]
        for box in self.boxes:
            box.layout.margin, box.layout.padding = "0", "0 0 0 8px"
        self.widget = widgets.HBox(self.boxes, layout={"padding": f"0 0 0 {_FELT_EDGE}px"})

    def ticked(self, hand: Hand) -> Hand:
        return Hand(card for card, box in zip(hand, self.boxes, strict=False) if box.value)

    def draw(self, hand: Hand, live: bool) -> None:
        for place, box in enumerate(self.boxes):
            box.description = str(hand[place]) if hand else ""
            box.disabled = not live
            box.value = box.value and live


class BettingPanel(Panel, Generic[G]):
    """A game for chips. Each choice of rules has its own bankroll, which waits for your return."""

    _games: Mapping[str, G]

    def _set_up(self, label: str, games: Mapping[str, G], first: str) -> None:
        """Make the controls for betting, and deal a first round so that there are cards to see."""
        self._games, self._bet = games, _FIRST_BET
        self._rules = self._menu(label, games, self._changed_table, value=first)
        self._step = self._menu("Step", (1, 5, 10, 25), value=5)
        self._step.layout.margin = "2px 10px"
        self._less = self._button("Bet −", lambda: self._move_bet(-self._step.value))
        self._more = self._button("Bet +", lambda: self._move_bet(self._step.value))
        self._deal = self._button("Deal", lambda: self._game.deal(self._bet))
        self._restart = self._button("New game", lambda: self._game.restart())
        self._felt, self._message, self._plot = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self._stake = widgets.HTML(layout={"min_width": "60px"})
        self._betting = row(self._less, self._stake, self._more, self._step, self._restart)
        self._move_bet(0)
        self._game.deal(self._bet)

    @property
    def _game(self) -> G:
        return self._games[self._rules.value]

    def _changed_table(self) -> None:
        """Forget whatever belonged to the hand on the other table."""

    def _move_bet(self, change: int) -> None:
        self._bet = max(1, min(self._bet + change, self._game.max_bet))

    def _draw_chips(self, prompt: str, reason: str) -> None:
        """Show the prompt during a round, and what was won and why after it."""
        game = self._game
        if game.can_deal():
            self._move_bet(0)
        offer(self._deal, game.can_deal())
        self._less.disabled = not game.can_deal() or self._bet == 1
        self._more.disabled = not game.can_deal() or self._bet == game.max_bet
        self._restart.disabled = game.playing or len(game.history) == 1
        self._restart.button_style = "primary" if game.is_over else ""
        bet = game.bet if game.playing else 0 if game.is_over else self._bet
        self._stake.value = f"<div style='text-align:center'>Bet: <b>{bet}</b></div>"
        if game.playing:
            message = prompt
        elif len(game.history) == 1:
            message = "Set your bet, then press Deal."
        else:
            message = f"<b>{_outcome(game.history[-1] - game.history[-2])}</b> {reason}"
        if game.is_over:
            message += " <b>Game over:</b> too few chips are left. Press New game."
        bankroll = f"Bankroll: <b>{chips(game.bankroll)}</b>"
        # Room for two lines, so that the buttons below stay under the pointer.
        self._message.value = text(f"{bankroll}<div style='min-height:3em'>{message}</div>")
        self._plot.value = bankroll_plot(game.history) if len(game.history) > 1 else ""


def _outcome(won: Fraction) -> str:
    return f"You {'win' if won > 0 else 'lose'} {chips(abs(won))}." if won else "Your bet is back."


def bankroll_plot(history: Sequence[Fraction]) -> str:
    """The bankroll by round, as SVG, because Matplotlib would make each click wait."""
    values = [float(value) for value in history]
    rounds = len(values) - 1
    bottom, top = 20 * max(0, int(min(values) - 1) // 20), 20 * (int(max(values)) // 20 + 1)
    left, right, high, low = 62, 345, 12, 102

    def y(value: float) -> float:
        return round(low - (low - high) * (value - bottom) / (top - bottom), 1)

    points = " ".join(
        f"{left + (right - left) * played / rounds:.1f},{y(value)}"
        for played, value in enumerate(values)
    )
    has_room = high + 12 < y(values[0]) < low - 12
    marks = [bottom, int(values[0]), top] if has_room else [bottom, top]
    drawing = (
        "<g font-size='12' text-anchor='middle'>"
        "<rect width='360' height='136' rx='6' fill='#fff'/>"
        f"<path d='M{left} {high}V{low}H{right}' fill='none' stroke='#555'/>"
        f"<path d='M{left} {y(values[0])}H{right}' stroke='#999' stroke-dasharray='4'/>"
        f"<polyline points='{points}' fill='none' stroke='#2b6cb0' stroke-width='2'/>"
        + "".join(
            f"<text x='{left - 5}' y='{y(mark) + 4:.1f}' text-anchor='end'>{mark}</text>"
            for mark in marks
        )
        + f"<text x='{left}' y='117'>0</text><text x='{right}' y='117'>{rounds}</text>"
        "<text x='204' y='128'>rounds played</text>"
        "<text transform='translate(16 57)rotate(-90)'>bankroll (chips)</text></g>"
    )
    said = (
        f"Line chart of the bankroll by round: {chips(history[0])} at the start, "
        f"{chips(history[-1])} after round {rounds}, and {chips(max(history))} at its highest."
    )
    return _svg.image(_svg.frame(360, 136, drawing), said)
