"""What the games for chips share: a bet, a bankroll, and the result of a round."""

from collections.abc import Mapping
from typing import Generic, TypeVar

import ipywidgets as widgets

from cardlib._internal.chips import ChipGame, chips
from cardlib.panels._bankroll import bankroll_plot
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row, styled
from cardlib.panels._felt import news

G = TypeVar("G", bound=ChipGame)

_FIRST_BET = 5


class BettingPanel(Panel, Generic[G]):
    """A game for chips. Each choice of rules has its own bankroll and bet, which wait for you."""

    _games: Mapping[str, G]

    def _set_up(self, label: str, games: Mapping[str, G], first: str) -> None:
        """Make the controls for betting, and deal a first round so that there are cards to see."""
        self._games, self._bets = games, dict.fromkeys(games, _FIRST_BET)
        self._first_bets: dict[str, int] = {}  # of each table's last round, before any doubling
        self._picked: set[int] = set()  # places in the player's hand
        self._rules = self._menu(label, games, self._picked.clear, value=first)
        self._step = self._menu("Step", (1, 5, 10, 25), value=5)
        self._less = styled(self._button("Bet −", lambda: self._move_bet(-1)), "repeats")
        self._more = styled(self._button("Bet +", lambda: self._move_bet(+1)), "repeats")
        self._deal = self._button("Deal", self._new_round)
        self._restart = self._button("New game", self._new_game)
        self._stake, self._bankroll = styled(widgets.HTML(), "stake"), widgets.HTML()
        self._betting = row(row(self._less, self._stake, self._more), self._step, self._restart)
        self._new_round()

    @property
    def _game(self) -> G:
        return self._games[self._rules.value]

    @property
    def _bet(self) -> int:
        return min(self._bets[self._rules.value], self._game.max_bet)

    def _move_bet(self, way: int) -> None:
        """Go to the next multiple of the step, so that a stop at either end leaves no odd bet."""
        step = self._step.value
        bet = (self._bet // step + 1) * step if way > 0 else (self._bet - 1) // step * step
        self._bets[self._rules.value] = max(1, min(bet, self._game.max_bet))

    def _new_round(self) -> None:
        self._bets[self._rules.value] = self._first_bets[self._rules.value] = self._bet
        self._game.deal(self._bet)
        self._picked.clear()

    def _new_game(self) -> None:
        self._game.restart()
        self._bets[self._rules.value] = _FIRST_BET

    def _pick(self, number: int) -> None:
        if self._game.playing:
            self._picked ^= {number}

    @property
    def _finished(self) -> bool:
        """Is a round that has been settled still on the table?"""
        return not self._game.playing and len(self._game.history) > 1

    def _prompt(self) -> tuple[str, str]:
        """During a round: what to do, in short and in full."""
        raise NotImplementedError

    def _result(self) -> tuple[str, str]:
        """After a round: why it ended so, and the sum that gives the chips won or lost."""
        raise NotImplementedError

    def _draw_chips(self, *notes: str) -> None:
        """Draw the bet and the news, and put the notes beside the cards."""
        game = self._game
        offer(self._deal, game.can_deal())
        self._less.disabled = not game.can_deal() or self._bet == 1
        self._more.disabled = not game.can_deal() or self._bet == game.max_bet
        self._restart.disabled = not self._finished
        self._restart.button_style = "primary" if game.is_over else ""
        self._stake.value = f"Bet: <b>{game.bet if game.playing else self._bet}</b>"
        self._bankroll.value = f"Bankroll: <b style='font-size:17px'>{chips(game.bankroll)}</b>"
        self._felt.news = self._news()
        plot = bankroll_plot({"bankroll": game.history}) if len(game.history) > 1 else ""
        self._side.value = "".join(notes) + plot
        self._frame.in_play = any(len(each.history) > 1 for each in self._games.values())

    def _news(self) -> str:
        game = self._game
        if game.playing:
            return news(*self._prompt())
        if not self._finished:
            return news("Set your bet,", "then press Deal.")
        won = game.history[-1] - game.history[-2]
        detail = "<br>".join(self._result())
        if game.is_over:
            detail += " <b>Game over:</b> too few chips are left. Press New game."
        if won > 0:
            return news(f"★ You win {chips(won)}.", detail, "win")
        if won < 0:
            return news(f"You lose {chips(-won)}.", detail, "loss")
        return news("Your bet is back.", detail, "tie")
