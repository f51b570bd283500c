"""Five-card draw, with a coach."""

from collections.abc import Mapping
from fractions import Fraction

from cardlib import Hand, fivecard, poker, strategy
from cardlib._internal.chips import chips
from cardlib.fivecard import PAY_TABLE, Game
from cardlib.panels._betting import BettingPanel
from cardlib.panels._controls import checkbox, offer, row
from cardlib.panels._deciding import deciding_cards, making_cards
from cardlib.panels._felt import card, cards, note, seat, table


class FiveCardDraw(BettingPanel[Game]):
    """Click the cards to replace, and draw once. Tick Coach to see the choices ranked."""

    def __init__(self, seed: int | None = None, *, pays: Mapping[str, int] = PAY_TABLE) -> None:
        super().__init__("Five-card draw", seed)
        games = {
            "the pay table": Game(self._rng, pays),
            "a second hand": Game(self._rng, second_hand=True),
        }
        self._set_up("Play against", games, "the pay table")
        strategy.holds(self._game.player)  # now, so that no click waits for the coach's tables
        self._last_draw: dict[Game, tuple[Hand, Hand]] = {}  # the cards dealt, and those held
        self._replace = self._button("Draw", self._draw_cards)
        self._coach = self._watch(checkbox("Coach"))
        self._lay_out(
            [self._bankroll, self._rules, self._coach],
            self._table(row(self._deal, self._replace), self._betting),
        )

    def _choice(self) -> tuple[Hand, Hand]:
        """The cards dealt and the cards held, in this round or the one just played."""
        dealt = self._game.player
        if not self._game.playing:
            return self._last_draw[self._game]
        return dealt, Hand(each for place, each in enumerate(dealt) if place not in self._picked)

    def _draw_cards(self) -> None:
        choice = self._choice()
        self._game.draw(_without(*choice))
        self._last_draw[self._game] = choice

    def _draw(self) -> None:
        game = self._game
        offer(self._replace, game.can_draw())
        above = self._second_hand() if game.second_hand else self._pay_table()
        self._felt.cards = above + self._your_seat()
        how = "Click a card to replace it, and again to hold it. The keys 1 to 5 do the same."
        coached = self._coach.value and game.player
        self._draw_chips(self._coaching() if coached else note("How to play", f"<div>{how}</div>"))

    def _your_seat(self) -> str:
        game, hand = self._game, self._game.player
        if not hand:
            return seat("You", "", [card(None, tag="")] * 5)
        dealt, held = self._choice()
        if game.playing:
            drawn = [
                card(
                    each, tag="Hold" if each in held else "Replace", pick=n, picked=each not in held
                )
                for n, each in enumerate(hand)
            ]
            return seat("You", _name(hand), drawn, "discarding")
        if game.second_hand:
            lit = deciding_cards(hand, game.opponent)
        else:
            lit = making_cards(hand) if fivecard.payout(hand, game.pays) else Hand()
        drawn = [card(each, each in lit, tag="" if each in dealt else "New") for each in hand]
        return seat("You", _name(hand), drawn, won=game.history[-1] > game.history[-2])

    def _second_hand(self) -> str:
        game = self._game
        if not self._finished:
            return seat("Second hand", "", cards([None] * 5))
        drawn = cards(game.opponent, deciding_cards(game.opponent, game.player))
        won = game.history[-1] < game.history[-2]
        return seat("Second hand", _name(game.opponent), drawn, won=won)

    def _pay_table(self) -> str:
        game = self._game
        held = fivecard.pay_line(game.player) if game.player else ""
        marked = " class='cardlib-marked'"
        lines = " ".join(
            f"<span{marked if line == held else ''}>{line} <b>{pays}</b></span>"
            for line, pays in game.pays.items()
            if pays
        )
        grid = f"<div class='cardlib-pays'>{lines}</div>"
        return note("Pay table:", f"what comes back for each chip bet{grid}")

    def _prompt(self) -> tuple[str, str]:
        if unwanted := _without(*self._choice()):
            return f"Draw replaces {unwanted}.", "You can draw once."
        return "Click the cards to replace,", "or none. Then press Draw. You can draw once."

    def _result(self) -> tuple[str, str]:
        game = self._game
        if game.second_hand:
            why = poker.explain(game.player, game.opponent)
            return why, f"Your bet was {game.bet}, and a win pays 1 to 1."
        line = fivecard.pay_line(game.player)
        pays = game.pays[line]
        return (
            f"{line.capitalize()} pays {pays} for each chip bet.",
            f"{pays} × {game.bet} = {pays * game.bet:,} comes back, less your bet of {game.bet}.",
        )

    def _coaching(self) -> str:
        game = self._game
        if game.second_hand:
            return note("Coach:", "choices are ranked only against the pay table.")
        dealt, held = self._choice()
        holds = strategy.holds(dealt, game.pays)
        yours = next(hold for hold in holds if hold.cards == held)
        shown = holds[:5] if yours in holds[:5] else [*holds[:4], yours]
        rows = [
            (
                str(1 + sum(other.value > hold.value for other in holds))
                + (" (yours)" if hold is yours else ""),
                _replaced(dealt, hold.cards),
                f"{float(hold.value):.4f}",
            )
            for hold in shown
        ]
        verdict = "no choice is better than yours."
        if cost := holds[0].value - yours.value:
            verdict = (
                f"yours {'would cost' if game.playing else 'cost'} "
                f"<b>{_amount(cost * game.bet)}</b> chips on average, at a bet of {game.bet}."
            )
        ranked = table(rows, ["of 32", "replace", "pays"], marked=shown.index(yours))
        return note("Coach:", verdict + ranked)


def _without(dealt: Hand, held: Hand) -> Hand:
    return Hand(each for each in dealt if each not in held)


def _replaced(dealt: Hand, held: Hand) -> str:
    return "nothing" if held == dealt else str(_without(dealt, held)) if held else "all five"


def _amount(cost: Fraction) -> str:
    return chips(cost) if cost >= Fraction(1, 100) else "under 0.01"


def _name(hand: Hand) -> str:
    line = fivecard.pay_line(hand)
    return line if line == "royal flush" else str(poker.score(hand))
