"""Five-card draw: replace any cards once, against a pay table or a second hand."""

from collections.abc import Iterable, Mapping
from random import Random

from cardlib import poker
from cardlib._internal.arguments import yes_or_no
from cardlib._internal.chips import ChipGame
from cardlib._internal.hands import scorable
from cardlib._internal.pay_table import PAY_TABLE, complete_pays
from cardlib.cards import Card, Hand, Rank
from cardlib.deck import Deck

__all__ = ["PAY_TABLE", "Game", "pay_line", "payout", "rule_of_thumb"]


def pay_line(cards: Iterable[Card]) -> str:
    """The line of the pay table that five cards are on.

    >>> from cardlib import parse_cards
    >>> pay_line(parse_cards("Js Jd 9h 4c 2s"))
    'jacks or better'
    """
    score = poker.score(scorable(cards, "Five-card draw"))
    if score.category is poker.Category.STRAIGHT_FLUSH and score.ranks[0] is Rank.ACE:
        return "royal flush"
    if score.category is poker.Category.PAIR:
        return "jacks or better" if score.ranks[0] >= Rank.JACK else "low pair"
    return str(score.category)


def payout(cards: Iterable[Card], pays: Mapping[str, int] = PAY_TABLE) -> int:
    """What five cards pay for each chip bet, that chip included."""
    return complete_pays(pays)[pay_line(cards)]


def rule_of_thumb(cards: Iterable[Card]) -> Hand:
    """The cards that the second hand keeps.

    All of a straight or better; else cards that match in rank; else four of a suit;
    else the highest card.
    """
    hand = scorable(cards, "Five-card draw")
    if poker.score(hand).category >= poker.Category.STRAIGHT:
        return hand
    ranks, suits = [card.rank for card in hand], [card.suit for card in hand]
    matched = [card for card in hand if ranks.count(card.rank) > 1]
    suited = [card for card in hand if suits.count(card.suit) == 4]
    return Hand(matched or suited or [max(hand)])


class Game(ChipGame):
    """deal(bet), then draw(cards to replace). A second hand, if there is one, pays even money."""

    def __init__(
        self, rng: Random, pays: Mapping[str, int] = PAY_TABLE, *, second_hand: bool = False
    ) -> None:
        self.pays, self.second_hand = complete_pays(pays), yes_or_no(second_hand, "second_hand")
        super().__init__(rng)

    def _clear_table(self) -> None:
        self.player = self.opponent = self.discards = Hand()

    def deal(self, bet: int) -> None:
        self._begin(bet, Deck())
        if self.second_hand:
            self.player, self.opponent = self.deck.deal(players=2, each=5)
        else:
            self.player = self.deck.draw(5)

    def can_draw(self) -> bool:
        return self.playing

    def draw(self, replace: Iterable[Card] = ()) -> None:
        """Replace these cards, or none, and settle the round."""
        self._need_round("draw")
        unwanted = Hand(replace)
        if len(set(unwanted) & set(self.player)) != len(unwanted):
            raise ValueError(f"Cannot replace {unwanted}: you hold {self.player}, once each.")
        self.player = self._refill(self.player, keep=set(self.player) - set(unwanted))
        if self.second_hand:
            self.opponent = self._refill(self.opponent, keep=set(rule_of_thumb(self.opponent)))
            yours, theirs = poker.score(self.player), poker.score(self.opponent)
            self._end((yours > theirs) - (yours < theirs))
        else:
            self._end(payout(self.player, self.pays) - 1)

    def _refill(self, hand: Hand, keep: set[Card]) -> Hand:
        self.discards += [card for card in hand if card not in keep]
        return Hand(card if card in keep else self.deck.draw()[0] for card in hand)
