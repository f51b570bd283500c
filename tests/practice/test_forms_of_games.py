"""A second way to answer each form of chapters 7 to 13, under the form's name."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

import numpy as np
import pytest
import treys
from second_ways import compare, forms_of, numbers, only, printed, share

from cardlib import Card, Deck, Rank, blackjack, chance, fivecard, poker
from cardlib.cards import RANKS, SUITS

TREYS = treys.Evaluator()


@pytest.mark.parametrize(("name", "form"), forms_of(7, 13))
def test_the_answer_agrees_with_a_second_way(name, form):
    compare(name, form, globals())


def from_one_deck(question):
    cards = [card for hand in question.cards.values() for card in hand]
    assert len(set(cards)) == len(cards)
    return list(question.cards.values())


def strength(hand):
    names = ["23456789TJQKA"[card.rank - 2] + card.suit.name[0].lower() for card in hand]
    return -TREYS.evaluate([treys.Card.new(name) for name in names], [])


def verdict(a, b):
    return "They tie" if a == b else "Hand A wins" if a > b else "Hand B wins"


def poker_winner(question):
    return verdict(*map(strength, from_one_deck(question)))


@cache
def listed(choose, size, each):
    return sum(1 for _ in choose(range(size), each))


def count_the_hands(question):
    return listed(combinations, *numbers(question.text))


def ways_to_suit(ranks):
    return len(list(product(*[combinations(SUITS, n) for n in Counter(ranks).values()])))


def weight_of_some_ranks(question):
    ranks = re.search(r"the ranks (.+)\?", question.text)[1].split()
    assert len(ranks) == numbers(question.text)[0]
    cards = [card for card in Deck() if card.rank.symbol in ranks]
    hands = combinations([card.rank.symbol for card in sorted(cards)], len(ranks))
    return sum(sorted(hand) == sorted(ranks) for hand in hands)


def decides(hand):
    counts = Counter(card.rank for card in hand)
    if set(counts) == {14, 2, 3, 4, 5}:
        del counts[Rank.ACE]
    return max(hand, key=lambda card: (counts[card.rank], card.rank, "♦♣♥♠".index(str(card)[-1])))


def deciding_card(question):
    return str(decides(only(from_one_deck(question))))


def show_hand_winner(question):
    return verdict(*[(strength(hand), decides(hand)) for hand in from_one_deck(question)])


@cache
def hands_with_matching_ranks(ranks):
    counts = Counter()
    for five in combinations_with_replacement(RANKS[-ranks:], 5):
        if 1 < len(set(five)) < 5:
            hand = [Card(rank, SUITS[i % 4]) for i, rank in enumerate(five)]
            counts[str(poker.score(hand).category)] += ways_to_suit(five)
    return counts


def hands_of_a_short_deck(question):
    return hands_with_matching_ranks(*numbers(question.text))[question.text.split('"')[1]]


def ace_low(card):
    return 1 if card.rank == Rank.ACE else int(card.rank)


def bull(hand):
    for order in permutations(min(ace_low(card), 10) for card in hand):
        if sum(order[:3]) in (10, 20, 30):
            return int(str(sum(order[3:]))[-1]) or 10
    return 0


def bull_of_a_hand(question):
    return bull(only(from_one_deck(question)))


def niu_niu_winner(question):
    mine, bankers = (
        (bull(hand), max((ace_low(card), card.suit) for card in hand))
        for hand in from_one_deck(question)
    )
    return "You win" if mine > bankers else "The banker wins"


def chips_after_a_round(question):
    chips, bet, *_ = numbers(question.text)
    stake = bet * {10: 3, 9: 2, 8: 2, 7: 2}.get(max(map(bull, from_one_deck(question))), 1)
    return chips + stake if niu_niu_winner(question) == "You win" else chips - stake


def total_with_aces(question):
    return blackjack.total(only(from_one_deck(question)))


def blackjack_result(question):
    won = blackjack.settle(*from_one_deck(question))
    return {1: "You win", 0: "It is a tie", -1: "You lose"}[won]


def value_of_a_move(question):
    bet, win, tie = numbers(question.text)
    return chance.Distribution(([bet] * win + [0] * tie + [-bet] * 100)[:100]).mean


def recursive_call(question):
    return int(printed(question.code))


def expected_payout(question):
    draws, big, rare, small, common = numbers(question.text)
    return chance.Distribution(([big] * rare + [small] * common + [0] * draws)[:draws]).mean


def final_hands(question):
    held, thrown = from_one_deck(question)
    assert len(held) + len(thrown) == 5
    unseen = [card for card in Deck() if card not in held and card not in thrown]
    return [(*held, *new) for new in combinations(unseen, len(thrown))]


def chance_of_one_suit(question):
    suit = only(suit for suit in SUITS if f"five {suit.name.lower()}" in question.text)
    return share(final_hands(question), lambda hand: {card.suit for card in hand} == {suit})


def value_of_four_suited(question):
    pays = {**fivecard.PAY_TABLE, "flush": numbers(question.text)[1]}
    return chance.Distribution([fivecard.payout(hand, pays) for hand in final_hands(question)]).mean


def gain_from_one_part(question):
    """By Amdahl's law."""
    checking, scoring, times = numbers(question.text)
    part = Fraction(scoring, checking + scoring)
    return 1 / (1 - part + part / times)


def place_in_the_table(question):
    base, *digits = numbers(question.text)
    return int("".join(map(str, digits)), base)


def count_in_an_array(question):
    return int(printed(question.code, np=np))


look_up_in_an_array = count_in_an_array


def margin_of_a_count(question):
    size, seen, games, expected = numbers(question.text)
    one_game = chance.Distribution([int(position < seen) for position in range(size)])
    assert one_game.mean * games == expected
    return 2 * float(one_game.variance * games) ** 0.5


def decks_from_repeats(question):
    """Each deal is compared with all the deals before it."""
    deals, matches = numbers(question.text)
    return Fraction(sum(range(deals)), matches)


def seeds_that_fit_by_luck(question):
    size, seen, seeds = numbers(question.text)
    return Fraction(seeds, listed(permutations, size, seen))
