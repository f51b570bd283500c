"""Blackjack: totals, results and the game. The table of who wins is in _blackjack_rules.py."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from cardlib._internal.blackjack_rules import Result, Rules, checked_rules, rule_table, tally
from cardlib._internal.chips import ChipGame, chips
from cardlib.cards import Card, Hand
from cardlib.deck import Deck

__all__ = [
    "CLASSIC", "HOUSE", "Game", "Result", "Rules", "Situation",
    "is_soft", "judge", "settle", "total",
]  # fmt: skip


HOUSE = Rules(decks=1, five_cards_win=True, any_21_wins=True, natural_pays=None, doubling=False)
CLASSIC = Rules(
    decks=6, five_cards_win=False, any_21_wins=False, natural_pays=Fraction(3, 2), doubling=True
)


def total(cards: Iterable[Card]) -> int:
    """J, Q and K are 10. An ace is 11 if that does not bust the hand, and otherwise 1.

    >>> from cardlib import parse_cards
    >>> total(parse_cards("As 6d")), total(parse_cards("As 6d Kh"))
    (17, 17)
    """
    return tally(cards).total


def is_soft(cards: Iterable[Card]) -> bool:
    """Is an ace being counted as 11?"""
    return tally(cards).soft


def judge(player: Iterable[Card], dealer: Iterable[Card], rules: Rules = HOUSE) -> Result:
    """What the player wins in a finished round, and why."""
    yours, dealers = tally(player), tally(dealer)
    if not yours.cards or not dealers.cards:
        raise ValueError(f"The {'dealer' if yours.cards else 'player'} has no cards.")
    return rule_table(yours, dealers, checked_rules(rules))


def settle(player: Iterable[Card], dealer: Iterable[Card], rules: Rules = HOUSE) -> Fraction:
    """What the player wins in a finished round, for each chip staked."""
    return judge(player, dealer, rules).won


class Situation(NamedTuple):
    """What you know when it is your move."""

    total: int
    dealer: int  # the dealer's face-up card: 2 to 10, or 11 for an ace
    soft: bool = False
    cards: int = 2  # how many you hold
    can_double: bool = False


class Game(ChipGame):
    """You against the dealer: deal(bet), then hit(), stand() or double() while `playing`."""

    def __init__(self, rng: Random, rules: Rules = HOUSE) -> None:
        self.rules = checked_rules(rules)
        super().__init__(rng)

    def _clear_table(self) -> None:
        self.player = self.dealer = Hand()  # the dealer's second card is hidden while you play
        self.result: Result | None = None

    def deal(self, bet: int) -> None:
        self._begin(bet, Deck(decks=self.rules.decks))
        self.player, self.dealer = self.deck.deal(players=2, each=2)
        if total(self.player) == 21 or tally(self.dealer).is_natural(self.rules):
            self.stand()

    def situation(self) -> Situation:
        self._need_round("choose a move")
        you = tally(self.player)
        return Situation(you.total, total(self.dealer[:1]), you.soft, you.cards, self.can_double())

    def can_hit(self) -> bool:
        return self.playing

    def hit(self) -> None:
        """Take a card."""
        self._need_round("hit")
        self.player += self.deck.draw()
        if tally(self.player).stops(21, self.rules):
            self.stand()

    def can_double(self) -> bool:
        return self.playing and not self._why_not_double()

    def double(self) -> None:
        """Double the bet, take exactly one card, and stand."""
        self._need_round("double")
        if why := self._why_not_double():
            raise ValueError(f"Cannot double: {why}.")
        self.bet *= 2
        self.player += self.deck.draw()
        self.stand()

    def _why_not_double(self) -> str:
        if not self.rules.doubling:
            return "these rules do not allow it"
        if len(self.player) > 2:
            return "you have taken a card already"
        if 2 * self.bet > self.bankroll:
            return f"it takes {2 * self.bet} chips, and you have {chips(self.bankroll)}"
        return ""

    def can_stand(self) -> bool:
        return self.playing

    def stand(self) -> None:
        """End your turn. The dealer draws, unless your own hand has decided the round."""
        self._need_round("stand")
        you, rules = tally(self.player), self.rules
        won = you.is_natural(rules) or you.is_five(rules) or (you.total == 21 and rules.any_21_wins)
        while not (won or you.total > 21 or tally(self.dealer).stops(17, rules)):
            self.dealer += self.deck.draw()
        self.result = judge(self.player, self.dealer, rules)
        self._end(self.result.won)
