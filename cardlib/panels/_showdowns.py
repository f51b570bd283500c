"""Pairs of poker hands that teach something. A fair deal almost never gives the best of them."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from cardlib import poker
from cardlib.cards import RANKS, SUITS, Card, Hand, Rank
from cardlib.poker import Category

_ACE_LOW = (Rank.ACE, *RANKS)  # any five in a row are a straight
_SHAPES = {
    Category.PAIR: (2, 1, 1, 1),
    Category.TWO_PAIR: (2, 2, 1),
    Category.THREE_OF_A_KIND: (3, 1, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4, 1),
}
_SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH)


class _Wish(NamedTuple):
    """A hand that still needs its suits."""

    category: Category
    ranks: Sequence[Rank]


def _any(category: Category, rng: Random) -> _Wish:
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        low = rng.randrange(10)
        return _Wish(category, _ACE_LOW[low : low + 5])
    shape = _SHAPES.get(category, (1,) * 5)
    groups = zip(rng.sample(RANKS, len(shape)), shape, strict=True)
    return _Wish(category, [rank for rank, count in groups for _ in range(count)])


def _everyday(rng: Random) -> tuple[_Wish, _Wish]:
    first, second = rng.sample(list(Category)[: Category.STRAIGHT], 2)
    return _any(first, rng), _any(second, rng)


def _flush_against_straight(rng: Random) -> tuple[_Wish, _Wish]:
    return _any(Category.FLUSH, rng), _any(Category.STRAIGHT, rng)


def _kickers(rng: Random) -> tuple[_Wish, _Wish]:
    kinds = [Category.PAIR, Category.TWO_PAIR, Category.HIGH_CARD, Category.FLUSH]
    category, ranks = _any(rng.choices(kinds, [3, 3, 1, 1])[0], rng)
    top = ranks[0] if category in _SHAPES else max(ranks)
    kicker = next(rank for rank in reversed(ranks) if rank != top)
    spare = [r for r in RANKS if r not in ranks and (category in _SHAPES or r < top)]
    other = rng.choice(spare or [kicker])
    return _Wish(category, ranks), _Wish(category, [other if r == kicker else r for r in ranks])


def _wheel(rng: Random) -> tuple[_Wish, _Wish]:
    """The lowest straight, against a higher one or against the category just below."""
    category = rng.choices([Category.STRAIGHT, Category.STRAIGHT_FLUSH], [5, 1])[0]
    low = rng.randrange(1, 10)
    rivals = [_Wish(category, _ACE_LOW[low : low + 5]), _any(Category(category - 1), rng)]
    return _Wish(category, _ACE_LOW[:5]), rng.choice(rivals)


def _no_wrapping(rng: Random) -> tuple[_Wish, _Wish]:
    start = rng.randrange(9, 12)
    return _Wish(Category.HIGH_CARD, (RANKS * 2)[start : start + 5]), _any(Category.PAIR, rng)


def _tie(rng: Random) -> tuple[_Wish, _Wish]:
    wish = _any(rng.choice([c for c in Category if _SHAPES.get(c, (1,))[0] < 3]), rng)
    return wish, wish


def _same_category(rng: Random) -> tuple[_Wish, _Wish]:
    category = rng.choice(list(Category))
    return _any(category, rng), _any(category, rng)


def _rare(rng: Random) -> tuple[_Wish, _Wish]:
    first, second = rng.sample(list(Category)[Category.THREE_OF_A_KIND :], 2)
    return _any(first, rng), _any(second, rng)


CASES: dict[str, Callable[[Random], tuple[_Wish, _Wish]]] = {
    "everyday hands": _everyday,
    "flush against straight": _flush_against_straight,
    "kickers": _kickers,
    "the wheel": _wheel,
    "ties": _tie,
    "rare hands": _rare,
    "the same category": _same_category,
    "almost a straight": _no_wrapping,
}


def deal(case: str, rng: Random) -> tuple[Hand, Hand]:
    """Two hands from one deck that show this case. Either is as likely to come first."""
    while True:
        wishes = CASES[case](rng)
        hands = [_with_suits(wish, rng) for wish in wishes]
        if len({*hands[0], *hands[1]}) == 10 and all(
            poker.score(hand).category is wish.category
            for hand, wish in zip(hands, wishes, strict=True)
        ):
            if case == "kickers" and poker.score(hands[0]) == poker.score(hands[1]):
                continue
            first, second = rng.sample(hands, 2)
            return first, second


def _with_suits(wish: _Wish, rng: Random) -> Hand:
    one_suit = [rng.choice(SUITS)]
    cards = [
        Card(rank, suit)
        for rank in sorted(set(wish.ranks))
        for suit in (
            one_suit if wish.category in _SUITED else rng.sample(SUITS, wish.ranks.count(rank))
        )
    ]
    return Hand(rng.sample(cards, 5))


def tour(rng: Random) -> Iterator[tuple[Hand, Hand]]:
    """Every case once, gently at first, and then again and again in a new order."""
    cases = list(CASES)
    while True:
        yield from (deal(case, rng) for case in cases)
        cases = rng.sample(cases, len(cases))
