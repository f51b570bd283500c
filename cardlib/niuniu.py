"""Niu Niu (斗牛): find three cards that make a multiple of ten, and the other two are your bull."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations
from random import Random
from types import MappingProxyType

from cardlib._internal.arguments import of_type, several, whole_number
from cardlib._internal.chips import ChipGame
from cardlib._internal.hands import scorable
from cardlib.cards import Card, Hand, Rank, Suit
from cardlib.deck import Deck

__all__ = ["HOUSE", "Category", "Game", "Rules", "Score", "explain", "points", "score", "triples"]


class Category(IntEnum):
    """The kinds of hand, weakest first. The last three are the special hands."""

    NO_BULL, BULL_1, BULL_2, BULL_3, BULL_4, BULL_5, BULL_6, BULL_7, BULL_8, BULL_9 = range(10)
    BULL_BULL, FIVE_FACES, BOMB, FIVE_SMALL = range(10, 14)

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-" if self is Category.BULL_BULL else " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


_SPECIALS = (Category.FIVE_FACES, Category.BOMB, Category.FIVE_SMALL)
_PAYS = {Category.BULL_7: 2, Category.BULL_8: 2, Category.BULL_9: 2, Category.BULL_BULL: 3}


@dataclass(frozen=True)
class Rules:
    """Which special hands count, and what each category pays. One that is left out pays 1."""

    specials: Collection[Category] = _SPECIALS
    pays: Mapping[Category, int] = field(
        default_factory=lambda: _PAYS | dict.fromkeys(_SPECIALS, 5), hash=False
    )

    def __post_init__(self) -> None:
        of_type(self.pays, Mapping, "pays", "a dict such as {Category.BOMB: 4}")
        for category in [*several(self.specials, "specials", "categories"), *self.pays]:
            if not isinstance(category, Category):
                raise TypeError(f"Expected a category, like Category.BOMB, but got {category!r}.")
        if others := set(self.specials) - set(_SPECIALS):
            raise ValueError(f"{min(others)} is not one of the three special hands.")
        pays = {
            c: whole_number(self.pays.get(c, 1), f"The payout for {c}", least=1) for c in Category
        }
        object.__setattr__(self, "pays", MappingProxyType(pays))
        object.__setattr__(self, "specials", tuple(sorted(set(self.specials))))

    @property
    def top_payout(self) -> int:
        return max(self.pays[c] for c in Category if c in self.specials or c not in _SPECIALS)


HOUSE = Rules()


def _checked(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"Expected rules such as niuniu.HOUSE, but got {rules!r}.")
    return rules


@dataclass(frozen=True, order=True)
class Score:
    """Scores compare by category, then by the deciding card, and the higher wins."""

    category: Category
    _order: tuple[int, Suit]
    deciding_card: Card = field(compare=False)

    def __repr__(self) -> str:
        return f"{self.category} ({self.deciding_card})"


def _order(card: Card) -> tuple[int, Suit]:
    """Kings are high and aces are low."""
    return 1 if card.rank is Rank.ACE else int(card.rank), card.suit


def points(cards: Iterable[Card]) -> int:
    """Add up the cards. An ace is 1, and J, Q and K are 10."""
    hand = scorable(cards, "Niu Niu", sizes=range(53))
    return sum(min(_order(card)[0], 10) for card in hand)


def triples(cards: Iterable[Card]) -> list[Hand]:
    """Every choice of three of the five cards that adds up to a multiple of ten."""
    worth = {card: points([card]) for card in scorable(cards, "Niu Niu")}
    return [Hand(t) for t in combinations(worth, 3) if sum(worth[card] for card in t) % 10 == 0]


def score(cards: Iterable[Card], rules: Rules = HOUSE) -> Score:
    """Score five cards.

    >>> from cardlib import parse_cards
    >>> score(parse_cards("Ks 7d 3h 9c 8s"))
    bull 7 (K♠)
    """
    hand = scorable(cards, "Niu Niu")
    ranks = [_order(card)[0] for card in hand]
    four = [card for card, rank in zip(hand, ranks, strict=True) if ranks.count(rank) == 4]
    is_special = {
        Category.FIVE_SMALL: max(ranks) < 5 and sum(ranks) <= 10,
        Category.BOMB: bool(four),
        Category.FIVE_FACES: min(ranks) > 10,
    }
    # The three cards add nothing to the last digit, so the bull is the last digit of all five.
    bull = Category(points(hand) % 10 or 10) if triples(hand) else Category.NO_BULL
    category = max([bull, *(kind for kind in _checked(rules).specials if is_special[kind])])
    deciding_card = max(four if category is Category.BOMB else hand, key=_order)
    return Score(category, _order(deciding_card), deciding_card)


def explain(first: Iterable[Card], second: Iterable[Card], rules: Rules = HOUSE) -> str:
    """Say in one sentence why the better of two hands wins."""
    loser, winner = sorted([score(first, rules), score(second, rules)])
    high, low = winner.deciding_card, loser.deciding_card
    if winner == loser:
        raise ValueError(f"Both hands hold {high}, so they are not from one deal.")
    if winner.category != loser.category:
        return f"{str(winner.category).capitalize()} beats {loser.category}."
    if winner.category is Category.BOMB:
        return f"Both hands are bombs, and four {high.rank.plural} beat four {low.rank.plural}."
    what = "suit of the highest card" if high.rank == low.rank else "highest card"
    if winner.category is Category.NO_BULL:
        return f"Neither hand has a bull, so the {what} decides: {high} beats {low}."
    return f"Both hands score {winner.category}, so the {what} decides: {high} beats {low}."


class Game(ChipGame):
    """You against the banker: deal(bet), then pick(three cards) or show()."""

    def __init__(self, rng: Random, rules: Rules = HOUSE) -> None:
        self.rules = _checked(rules)
        super().__init__(rng, worst_loss=rules.top_payout)

    def _clear_table(self) -> None:
        self.player = self.banker = self.triple = Hand()

    def deal(self, bet: int) -> None:
        self._begin(bet, Deck())
        self.player, self.banker = self.deck.deal(players=2, each=5)

    def pick(self, cards: Iterable[Card]) -> bool:
        """Pick three cards, or none to say "no bull". Were you right? A mistake costs nothing."""
        self._need_round("pick")
        picked = Hand(cards)
        if len(picked) not in (0, 3) or len(set(picked) & set(self.player)) != len(picked):
            raise ValueError(f"Pick three of {self.player}, or none. You picked {picked}.")
        right = points(picked) % 10 == 0 if picked else not triples(self.player)
        self.show()
        if right:
            self.triple = picked
        return right

    def show(self) -> None:
        """Find the three cards for you, and settle. The winner's hand sets the payout."""
        self._need_round("show")
        self.triple = next(iter(triples(self.player)), Hand())
        yours, bankers = score(self.player, self.rules), score(self.banker, self.rules)
        payout = self.rules.pays[max(yours, bankers).category]
        self._end(payout if yours > bankers else -payout)
