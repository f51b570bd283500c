"""Hands that hold the same kinds of card give the same answer, so one can stand for them all."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import comb, factorial, prod
from random import Random
from typing import Any

from cardlib._exact.cards.face_down import stand_in_for, with_faces_up
from cardlib._exact.cards.generator import FaceDownRandom
from cardlib._exact.cards.kinds import Kinds, Split
from cardlib._exact.states.outside import Outside
from cardlib._exact.work import TooBig, Work
from cardlib._internal.rounding import are_same
from cardlib.cards import Card, Hand

Selection = tuple[int, ...]  # the kind of each card in a hand

_MOST_SELECTIONS = 60_000
_MOST_ORDERS = 20_000  # up to this many in all, every order of every hand is tried


class OrderMatters(Exception):
    """It holds two hands of the same cards, whose stand-ins gave different answers."""


def count_by_kind(
    question: Callable[[Hand], Any],
    as_outcome: Callable[[Any], Hashable],
    cards: Hand,
    size: int,
    samples: dict[Hand, Hashable],
    outside: Outside,
    work: Work,
) -> Counter[Any] | None:
    """How many hands give each outcome. None if this way fails, or disagrees with a real sample."""
    kinds = Kinds()

    def ask(selection: Selection) -> Hashable:
        pile.seen = dict(enumerate(selection))
        stand_in: Any = stand_in_for(Card)
        result = question(Hand(stand_in(pile, place) for place in range(size)))
        work.spend(3 * size + kinds.take_questions())
        return as_outcome(with_faces_up(result, outside.reach.values))

    while True:
        pile = FaceDownRandom(kinds).pile_of(list(cards), kinds)
        try:
            answers = _answers(ask, pile.left, size, lambda order: _real_hand(order, cards, kinds))
            break
        except Split:
            continue
        except OrderMatters:
            raise
        except Exception:  # real hands will be tried, and then a mistake is raised from its line
            return None
    if not all(
        are_same(answers[tuple(sorted(kinds.of(hand)))], real) for hand, real in samples.items()
    ):
        return None
    counts: Counter[Any] = Counter()
    for selection, outcome in answers.items():
        held = Counter(selection)
        counts[outcome] += prod(comb(pile.left[kind], held[kind]) for kind in held)
    return counts


def _answers(
    ask: Callable[[Selection], Hashable],
    available: Sequence[int],
    size: int,
    real_hand: Callable[[Selection], Hand],
) -> dict[Selection, Hashable]:
    """The answer for each selection, which must be the same in other orders."""
    if _number_of_selections(available, size) > _MOST_SELECTIONS:
        raise TooBig
    answers = {selection: ask(selection) for selection in _selections(available, size)}
    are_few = sum(map(_number_of_orders, answers)) <= _MOST_ORDERS
    rng = Random(0)
    for selection, answer in answers.items():
        some = [selection[::-1], tuple(rng.sample(selection, size))]
        for order in _orders(selection) if are_few else some:
            if not are_same(ask(order), answer):
                raise OrderMatters(real_hand(selection), real_hand(order))
    return answers


def _selections(available: Sequence[int], size: int, first: int = 0) -> Iterator[Selection]:
    """Each way to choose that many cards, from kind `first` on."""
    if size == 0:
        yield ()
    elif sum(available[first:]) >= size:
        for held in range(min(size, available[first]), -1, -1):
            for rest in _selections(available, size - held, first + 1):
                yield (first,) * held + rest


def _number_of_selections(available: Sequence[int], size: int) -> int:
    ways = [1] + [0] * size  # to choose each number of cards, from the kinds so far
    for count in available:
        ways = [sum(ways[max(total - count, 0) : total + 1]) for total in range(size + 1)]
    return ways[size]


def _orders(selection: Selection) -> Iterator[Selection]:
    if not selection:
        yield ()
    for first in dict.fromkeys(selection):
        at = selection.index(first)
        for rest in _orders(selection[:at] + selection[at + 1 :]):
            yield (first, *rest)


def _number_of_orders(selection: Selection) -> int:
    return factorial(len(selection)) // prod(map(factorial, Counter(selection).values()))


def _real_hand(selection: Selection, cards: Hand, kinds: Kinds) -> Hand:
    pairs = list(zip(kinds.of(cards), cards, strict=True))
    heaps = {kind: [card for its, card in pairs if its == kind] for kind in selection}
    return Hand(heaps[kind].pop() for kind in selection)
