"""The audit takes a shuffle in the forms that people write."""

# ruff: noqa: TID251
import random
from math import floor
from random import randint
from random import random as unit

import numpy as np
import pytest

from cardlib import fairness


def swapping(pick):
    def shuffle(cards):
        for i in range(len(cards) - 1, 0, -1):
            j = pick(i)
            cards[i], cards[j] = cards[j], cards[i]

    return shuffle


def imported_float(cards):
    return [cards.pop(floor(unit() * len(cards))) for _ in range(len(cards))]


def by_coins(cards, number=None):
    pile = []
    for card in cards:
        places = (at for at in range(len(pile) + 1) if unit() < 1 / (len(pile) + 1 - at))
        pile.insert(next(places), card)
    yield from pile


@pytest.mark.parametrize(
    ("shuffle", "verdict", "reading"),
    [
        (random.shuffle, "fair", "in-place"),
        (imported_float, "fair", "returns-order"),
        (by_coins, "fair", "returns-order"),
        (swapping(lambda i: randint(0, i - 1)), "unfair", "in-place"),
        (swapping(lambda i: round(random.uniform(0, i))), "unfair", "in-place"),
    ],
)
def test_the_random_module_is_followed_and_left_as_it_was(shuffle, verdict, reading):
    def module():
        return random.getstate(), dict(vars(random)), dict(vars(randint.__self__)), unit

    before = module()
    report = fairness.audit(shuffle)
    assert (report.verdict, report.proved) == (verdict, verdict == "unfair")
    assert [note.id for note in report.notes] == ["one-argument", "random-module", reading]
    assert "cards alone" in report.diagnosis and module() == before


def test_a_fixed_seed_is_not_hidden_by_the_audits_own_numbers():
    report = fairness.audit(lambda cards: random.seed(7) or random.shuffle(cards))
    assert report.findings[0].id == "one-order"


def test_a_float_that_is_off_in_its_last_digit_proves_nothing():
    def shuffle(cards, rng):
        rng.shuffle(cards)
        if len(cards) == 3:
            cards.sort()
            first = 0 if rng.random() > 1 - 1 / 3 else rng.randrange(1, 3)
            cards[:] = [cards.pop(first), *rng.sample(cards, 2)]

    assert fairness.audit(shuffle).verdict == "unsettled"


def test_an_rng_is_known_by_its_use():
    report = fairness.audit(lambda cards, source: source.sample(cards, len(cards)))
    assert (report.verdict, [note.id for note in report.notes]) == ("fair", ["returns-order"])


@pytest.mark.parametrize(
    "shuffle",
    [
        lambda cards, size: random.sample(cards, size),
        lambda cards, seed: random.Random(seed).shuffle(cards),
        lambda cards, seed: random.Random(str(seed)).shuffle(cards),
        lambda cards, rng: rng.permutation(cards),
    ],
)
def test_a_second_argument_that_is_no_rng_gets_advice(shuffle):
    with pytest.raises(TypeError, match=r"audit\(lambda items: shuffle\(items, "):
        fairness.audit(shuffle)


def test_numpys_generator_is_sampled():
    assert fairness.audit(np.random.default_rng(1).permutation).verdict == "unsettled"
