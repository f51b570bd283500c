"""chance.of_hands: known counts, agreement with a count of every hand, and refusals."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import Deck, Rank, Suit, blackjack, chance, parse_cards, poker
from cardlib.chance import Distribution
from cardlib.fairness import CannotFollow

ROYAL = parse_cards("Js As Ts Ks Qs")


def is_full_house(hand):
    return sorted(Counter(card.rank for card in hand).values()) == [2, 3]


def shape(hand):
    return sorted(Counter(card.suit for card in hand).values())


@pytest.mark.parametrize(
    ("question", "size", "outcome", "known"),
    [
        (is_full_house, 5, True, Fraction(6, 4165)),
        (lambda hand: len({card.suit for card in hand}), 5, 1, Fraction(33, 16660)),
        (lambda hand: sum(card.rank is Rank.ACE for card in hand), 13, 0, Fraction(6327, 20825)),
        (shape, 13, (3, 3, 3, 4), Fraction(66_905_856_160, 635_013_559_600)),
        (lambda hand: all(card in hand for card in ROYAL), 5, True, Fraction(1, 2_598_960)),
        (blackjack.total, 2, 21, Fraction(32, 663)),
        (len, 0, 0, 1),
        (len, 52, 52, 1),
    ],
)
def test_known_chances(question, size, outcome, known):
    assert chance.of_hands(question, size)[outcome] == known


@pytest.mark.slow
def test_every_poker_hand_is_counted_under_a_bar(capsys):
    table = chance.of_hands(lambda hand: poker.score(hand).category, 5)
    counts = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40]
    assert [share * 2_598_960 for share in table.values()] == counts
    assert re.search(r"\[#+\.+\] [\d,]+ of 2,598,960 hands", capsys.readouterr().out)


QUESTIONS = [
    shape,
    is_full_house,
    sorted,
    frozenset,
    lambda hand: max(hand).rank,
    lambda hand: len(set(hand)),
    lambda hand: sum(card.rank > 9 and card.suit == Suit.HEARTS for card in hand),
    lambda hand: sum(a == b for a, b in combinations(hand, 2)),
    lambda hand: {type(card) for card in hand} == {type(ROYAL[0])},
    lambda hand: ROYAL[1] in hand,
    lambda hand: sum(card.rank / 3 for card in hand),
]


@settings(deadline=None, max_examples=60)
@given(
    st.sampled_from(QUESTIONS),
    st.lists(st.sampled_from(list(Deck(jokers=True))), min_size=4, max_size=8),
    st.integers(1, 4),
    st.integers(1, 2),
)
def test_it_agrees_with_asking_of_every_hand(question, cards, size, copies):
    deck = cards * copies
    every = Distribution([question(hand) for hand in combinations(deck, size)])
    assert chance.of_hands(question, size, deck) == every


@pytest.mark.parametrize(
    "question",
    [
        lambda hand: hand[0].rank == Rank.ACE,
        lambda hand: hand,
        lambda hand: hand == ROYAL,
        lambda hand: [card.rank for card in hand] == [2, 3, 4, 5, 6],
        lambda hand: [card.rank for card in hand] == [14, 13, 12, 11, 10],
        lambda hand: [card.code for card in hand] == [8, 9, 10, 11, 12],
        lambda hand: is_full_house(hand) and hand[0].rank == hand[1].rank == hand[2].rank,
    ],
)
def test_a_question_that_depends_on_the_order_is_refused_with_an_example(question):
    with pytest.raises(CannotFollow, match=r"depends on the order of the cards: .* gives .*exact"):
        chance.of_hands(question, 5)


OWN = Random(1)


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: chance.of_hands(poker.score, 7), "133,784,560 hands.*simulate"),
        (lambda: chance.of_hands(lambda hand: type(hand[0]), 13), "because it uses `type`"),
        (lambda: chance.of_hands(len, 53), "Cannot deal 53 cards: the deck has 52"),
        (lambda: chance.of_hands(len, -1), "0 or more"),
        (lambda: chance.of_hands(5, len), "A question must be a function of \\(hand\\)"),
        (lambda: chance.of_hands(len, 2, "As Ks"), "is text, not cards"),
        (lambda: chance.of_hands(lambda hand: None, 2), "Is a return missing"),
        (lambda: chance.of_hands(lambda hand: OWN.random() < 0.5, 2), "hand alone"),
        (lambda: chance.of_hands(lambda hand: OWN.random() < 1e-9, 2), "hand alone"),
        (lambda: chance.of_hands(lambda rng: rng.sample(ROYAL, 2), 2), "no attribute 'sample'"),
    ],
)
def test_an_error_names_its_cause(job, words):
    with pytest.raises((TypeError, ValueError, AttributeError), match=words):
        job()
