"""The rules of blackjack, which the game and its analysis share: the count, and who wins."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardlib._internal.arguments import whole_number, yes_or_no
from cardlib.cards import Card, Hand, Rank


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What differs from table to table. Make your own with dataclasses.replace."""

    decks: int
    five_cards_win: bool  # five cards end a turn, and win unless they bust
    any_21_wins: bool
    natural_pays: Fraction | None  # for a two-card 21; None if that is nothing special
    doubling: bool

    def __post_init__(self) -> None:
        whole_number(self.decks, "The number of decks", least=1)
        for name in ("five_cards_win", "any_21_wins", "doubling"):
            yes_or_no(getattr(self, name), name)
        if not isinstance(self.natural_pays, Fraction | int | None):
            raise TypeError(f"natural_pays must be like Fraction(3, 2), not {self.natural_pays!r}.")
        if self.natural_pays is not None and self.natural_pays <= 0:
            raise ValueError(f"natural_pays must be above 0, or None, not {self.natural_pays}.")


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"Expected rules such as blackjack.HOUSE, but got {rules!r}.")
    return rules


class Tally(NamedTuple):
    """All that matters about a hand."""

    total: int = 0
    soft: bool = False  # an ace is being counted as 11
    cards: int = 0

    def plus(self, points: int) -> "Tally":
        """The tally after one more card, with an ace given as 1."""
        hard = self.total - 10 * self.soft + points
        soft = (self.soft or points == 1) and hard + 10 <= 21
        return Tally(hard + 10 * soft, soft, self.cards + 1)

    def is_natural(self, rules: Rules) -> bool:
        return self.total == 21 and self.cards == 2 and rules.natural_pays is not None

    def is_five(self, rules: Rules) -> bool:
        return self.cards >= 5 and rules.five_cards_win

    def stops(self, at: int, rules: Rules) -> bool:
        """Is the turn over? The player stops at 21, and the dealer at 17."""
        return self.total >= at or self.is_five(rules)


def tally(cards: Iterable[Card]) -> Tally:
    so_far = Tally()
    for card in Hand(cards):
        if card.is_joker:
            raise ValueError(f"Blackjack has no jokers, but this hand holds the {card}.")
        so_far = so_far.plus(1 if card.rank is Rank.ACE else min(int(card.rank), 10))
    return so_far


class Result(NamedTuple):
    won: Fraction  # for each chip staked
    reason: str


def rule_table(you: Tally, dealer: Tally, rules: Rules) -> Result:
    """The first line that holds decides."""
    natural, dealer_natural = you.is_natural(rules), dealer.is_natural(rules)
    table = [
        (you.total > 21,                           -1, "You are over 21."),
        (natural and dealer_natural,                0, "You both have a two-card 21."),
        (natural,             rules.natural_pays or 0, "You have a two-card 21."),
        (dealer_natural,                           -1, "The dealer has a two-card 21."),
        (you.total == 21 and rules.any_21_wins,     1, "You have exactly 21."),
        (you.is_five(rules),                        1, "You have five cards."),
        (dealer.total > 21,                         1, "The dealer is over 21."),
        (dealer.total == 21 and rules.any_21_wins, -1, "The dealer has exactly 21."),
        (dealer.is_five(rules),                    -1, "The dealer has five cards."),
        (you.total > dealer.total,                  1, "Your total is higher."),
        (you.total < dealer.total,                 -1, "The dealer's total is higher."),
        (True,                                      0, "The totals are equal."),
    ]  # fmt: skip
    return next(Result(Fraction(won), reason) for holds, won, reason in table if holds)
