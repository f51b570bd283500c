"""The chances of a question about a hand, counting each hand once and not in every order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import combinations, islice, permutations
from math import comb
from random import Random
from typing import Any

from cardlib._exact import advice
from cardlib._exact.cards.generator import FaceDownRandom
from cardlib._exact.hands_by_kind import OrderMatters, count_by_kind
from cardlib._exact.safety import counting, face_down_obstacle, obstacle
from cardlib._exact.states.machine import Machine
from cardlib._exact.work import Work
from cardlib._internal.rounding import are_same
from cardlib.cards import Hand
from cardlib.fairness._scripted import cannot_follow

Question = Callable[[Hand], Any]

_MOST_HANDS, _MOST_ANSWERS = 3_000_000, 200_000
_HANDS_PER_STEP = 50_000  # of the bar
_RANDOM_HANDS = 300
_ANSWERS_CHECKED, _ORDERS_CHECKED = 100, 120

_hand = partial(tuple.__new__, Hand)  # without Hand's check of every card


def count_hands(
    question: Question, size: int, cards: Hand, as_outcome: Callable[[Any], Hashable]
) -> Counter[Any]:
    """How many hands of this size give each as_outcome(question(hand))."""

    def answer(hand: Hand) -> Hashable:
        return as_outcome(question(hand))

    with counting(question, advice.NOT_THE_HAND_ALONE) as (outside, work):
        samples = {hand: answer(hand) for hand in _samples(cards, size)}
        for hand in samples:
            _require_same(answer, hand, _hand(sorted(hand)))
            _require_same(answer, hand, hand[::-1])
        machine = Machine(outside, work)
        cause = obstacle(question, machine) or face_down_obstacle(outside)
        for way in [] if cause else _ways_to_ask_face_down(question, machine):
            try:
                counts = count_by_kind(way, as_outcome, cards, size, samples, outside, work)
            except OrderMatters as error:
                _require_same(answer, *error.args)
            else:
                if counts is not None:
                    return counts
        if (hands := comb(len(cards), size)) > _MOST_HANDS:
            raise cannot_follow("many-paths", advice.too_many_hands(hands, cause))
        return _count_every_hand(answer, size, cards, work)


def _samples(cards: Hand, size: int) -> Iterator[Hand]:
    """Random hands, and neighbours by rank and by suit, which make the rare hands of most games."""
    rng = Random(0)
    for _ in range(_RANDOM_HANDS):
        yield _hand(rng.sample(cards, size))
    for row in sorted(cards), sorted(cards, key=lambda card: card.code):
        for start in range(len(row) - size + 1):
            yield _hand(row[start : start + size])


def _ways_to_ask_face_down(question: Question, machine: Machine) -> Iterator[Question]:
    """Python is quicker than the machine, but the machine asks less about each card."""
    if not machine.outside.compares_identity():
        yield question
    unused = FaceDownRandom(None)
    yield lambda hand: machine.run(machine.calling(question, hand), unused)


def _count_every_hand(answer: Question, size: int, cards: Hand, work: Work) -> Counter[Any]:
    hands = comb(len(cards), size)
    every = map(_hand, combinations(sorted(cards), size))
    counts: Counter[Any] = Counter()
    for done in range(0, hands, _HANDS_PER_STEP):
        if hands > 3 * _HANDS_PER_STEP:
            work.show(done, hands, "{done:,} of {whole:,} hands")
        for hand in islice(every, _HANDS_PER_STEP):
            outcome = answer(hand)
            if outcome not in counts and len(counts) < _ANSWERS_CHECKED:
                for order in islice(permutations(hand), _ORDERS_CHECKED):
                    _require_same(answer, hand, _hand(order))
                _require_same(answer, hand, hand[::-1])
            counts[outcome] += 1
        if len(counts) > _MOST_ANSWERS:
            raise cannot_follow("many-paths", advice.TOO_MANY_ANSWERS)
    return counts


def _require_same(answer: Question, first: Hand, second: Hand) -> None:
    """These hold the same cards."""
    one, other = answer(first), answer(second)
    if are_same(one, other):
        return
    if any(answer(first) != one or answer(second) != other for _ in range(20)):
        raise cannot_follow("other-source", advice.NOT_THE_HAND_ALONE)
    raise cannot_follow("order", advice.order_matters(first, one, second, other))
