"""Show Hand (梭哈): poker with one card down and four up, where suits break ties."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from cardlib import poker
from cardlib._internal.arguments import whole_number
from cardlib._internal.hands import scorable
from cardlib.cards import Card, Rank
from cardlib.deck import Deck

__all__ = ["Game", "Score", "explain", "score"]


@dataclass(frozen=True, order=True)
class Score:
    """Scores compare as in poker, then by the suit of the deciding card."""

    strength: poker.Score
    deciding_card: Card

    @property
    def category(self) -> poker.Category:
        return self.strength.category

    def __repr__(self) -> str:
        return f"{self.strength} ({self.deciding_card})"


def score(cards: Iterable[Card]) -> Score:
    """Score five cards. The deciding card is the best of the rank that is compared first.

    >>> from cardlib import parse_cards
    >>> score(parse_cards("Kd 4s Kh 9c 4d"))
    two pair, kings and fours (K♥)
    """
    hand = scorable(cards, "Show Hand")
    strength = poker.score(hand)
    return Score(strength, max(card for card in hand if card.rank == strength.ranks[0]))


def explain(first: Iterable[Card], second: Iterable[Card]) -> str:
    """Say in one sentence why the better of two hands wins."""
    loser, winner = sorted([score(first), score(second)])
    if winner == loser:
        raise ValueError(f"Both hands hold {winner.deciding_card}, so they are not from one deal.")
    if winner.strength != loser.strength:
        return poker.explain(winner.strength.cards, loser.strength.cards)
    high, low = winner.deciding_card, loser.deciding_card
    return f"Every rank ties, so the suit decides: {high} beats {low}."


class Game:
    """One deal, a card at a time. Each player starts with one card down and one up."""

    def __init__(self, rng: Random, players: int = 3, cards: int = 52) -> None:
        if whole_number(cards, "The size of the deck") not in (52, 28):
            raise ValueError(f"Show Hand is played with 52 or 28 cards, not {cards}.")
        if whole_number(players, "The number of players", least=2) > cards // 5:
            raise ValueError(f"{cards} cards serve {cards // 5} players at most, not {players}.")
        self.deck = Deck(lowest=Rank.TWO if cards == 52 else Rank.EIGHT)
        self.deck.shuffle(rng)
        self.hands = self.deck.deal(players, each=2)  # the first card of each is face down
        self.shown = False

    def can_deal(self) -> bool:
        return len(self.hands[0]) < 5

    def deal(self) -> None:
        """Give each player one more card, face up."""
        if not self.can_deal():
            raise ValueError("Cannot deal: every player has five cards.")
        self.hands = [hand + self.deck.draw() for hand in self.hands]

    def can_show(self) -> bool:
        return not self.can_deal() and not self.shown

    def show(self) -> None:
        """Turn the hidden cards over."""
        if not self.can_show():
            why = "they are shown already" if self.shown else "deal five cards each first"
            raise ValueError(f"Cannot show the hands: {why}.")
        self.shown = True

    def visible(self) -> list[list[Card | None]]:
        """Each hand as the table sees it. None is a card face down."""
        return [[hand[0] if self.shown else None, *hand[1:]] for hand in self.hands]

    def ranking(self) -> list[int]:
        """The seats, counted from 0, with the winner first."""
        if not self.shown:
            raise ValueError("Nobody has won yet: show the hands first.")
        return sorted(range(len(self.hands)), key=lambda s: score(self.hands[s]), reverse=True)

    def reason(self) -> str:
        """Why the winner beats the next best hand."""
        best = [self.hands[seat] for seat in self.ranking()]
        return explain(best[0], best[1])
