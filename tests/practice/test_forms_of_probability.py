"""A second way to answer each form from chapter 14 on, under the form's name."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from statistics import pvariance

import numpy as np
import pytest
from scipy import stats
from second_ways import compare, forms_of, is_a, numbers, only, share

from cardlib import Deck, Rank, chance


@pytest.mark.parametrize(("name", "form"), forms_of(14, 99))
def test_the_answer_agrees_with_a_second_way(name, form):
    compare(name, form, globals())


def as_fraction(value):
    """Undo the rounding of a result that was found with floats."""
    return Fraction(value).limit_denominator(100_000)


def fits(words, card):
    if "rank" in words:
        low, high = numbers(words)
        return low <= card.rank <= high
    return is_a(words.removeprefix("is ").removeprefix("a "), card)


def one_card_given(question):
    known, asked = re.search(r"that it (.+), what .+ that it (.+)\?", question.text).groups()
    possible = [card for card in question.cards["The pile"] if fits(known, card)]
    return share(possible, lambda card: fits(asked, card))


def one_or_the_other(question):
    first, second = re.search(r"that it is (.+), or has (.+), or both", question.text).groups()
    return share(Deck(), lambda card: fits(first, card) or fits(second, card))


def are_they_independent(question):
    size, reds, faces, both = numbers(question.text)
    assert 0 <= both <= reds and 0 <= faces - both <= size - reds
    excess = Fraction(both, size) - Fraction(reds, size) * Fraction(faces, size)
    words = "Independent" if excess == 0 else "more" if excess > 0 else "less"
    return only(choice for choice in question.choices if words in choice)


def red_from_two_piles(question):
    size_a, red_a, size_b, red_b, limit = numbers(question.text)
    return share(
        product(range(1, 7), range(size_a), range(size_b)),
        lambda picks: picks[1] < red_a if picks[0] < limit else picks[2] < red_b,
    )


def crooked_given_a_win(question):
    cheats, dealers, crooked, honest = numbers(question.text)
    winners = [
        dealer
        for dealer, luck in product(range(dealers), range(100))
        if luck < (crooked if dealer < cheats else honest)
    ]
    return share(winners, lambda dealer: dealer < cheats)


def value_of_a_bet(question):
    _, low, high, prize, loss = numbers(question.text)
    return Fraction(sum(prize if low <= card.rank <= high else -loss for card in Deck()), 52)


def players_with_two_reds(question):
    size, reds, players = numbers(question.text)
    counts = [
        sum(seat in places and seat + players in places for seat in range(players))
        for places in combinations(range(size), reds)
    ]
    return Fraction(sum(counts), len(counts))


def exactly_so_many_hearts(question):
    size, hearts, draws, wanted = numbers(question.text)
    pile = [1] * hearts + [0] * (size - hearts)
    hands = permutations(pile, draws) if "without" in question.text else product(pile, repeat=draws)
    return share(hands, lambda hand: sum(hand) == wanted)


def variance_of_a_prize(question):
    cards, big, small = numbers(question.text)
    return pvariance(map(Fraction, [big] + [small] * (cards - 1)))


def sd_of_many_rounds(question):
    sd, rounds = numbers(question.text)
    totals = chance.Distribution([-sd, sd]).total(rounds)
    if "average" in question.text:
        return totals.map(lambda total: Fraction(total, rounds)).sd
    return totals.sd


def p_value_of_a_colour(question):
    draws, seen = numbers(question.text)
    sides = "two-sided" if "two-sided" in question.text else "greater"
    return as_fraction(stats.binomtest(seen, draws, alternative=sides).pvalue)


def tries(count, p):
    """Every sequence of successes and failures, with its chance."""
    sequences = product([True, False], repeat=count)
    return chance.Distribution({s: p ** sum(s) * (1 - p) ** (count - sum(s)) for s in sequences})


def power_of_a_test(question):
    draws, line, percent = numbers(question.text)
    accused = tries(draws, Fraction(percent, 100)).map(lambda reds: sum(reds) >= line)
    return accused["catches" in question.text]


def chi_square_of_suits(question):
    draws, *counts = numbers(question.text)
    assert sum(counts) == draws
    return as_fraction(stats.chisquare(counts).statistic)


def any_false_alarm(question):
    tests, percent = numbers(question.text)
    return tries(tests, Fraction(percent, 100)).probability(any)


def table_after_some_games(question):
    *_, win, start, end, games = numbers(question.text)
    lose = 1 - win
    matrix = np.array([[lose, win, 0], [lose, 0, win], [0, lose, win]], dtype=object)
    return np.linalg.matrix_power(matrix, games)[start - 1, end - 1]


def long_run(matrix):
    return np.linalg.matrix_power(np.array(matrix, dtype=float), 4096)


def long_run_of_two_games(question):
    first, second = re.findall(r"After (\w+),", question.text)
    asked = re.search(r"that you play (\w+)", question.text)[1]
    a, b = numbers(question.text)
    return as_fraction(long_run([[1 - a, a], [b, 1 - b]])[0, [first, second].index(asked)])


def reaching_the_goal(question):
    chips, goal, win, _ = numbers(question.text)
    matrix = np.zeros((goal + 1, goal + 1))
    matrix[0, 0] = matrix[goal, goal] = 1
    for held in range(1, goal):
        matrix[held, held + 1], matrix[held, held - 1] = win, 1 - win
    return as_fraction(long_run(matrix)[chips, goal])


def distance_from_fair(question):
    """The most by which the chance of any event differs from its fair chance."""
    paths, *counts = numbers(question.text)
    assert sum(counts) == paths
    events = [event for size in range(7) for event in combinations(counts, size)]
    return max(abs(Fraction(sum(event), paths) - Fraction(len(event), 6)) for event in events)


def first_match_on_a_draw(question):
    size, count, missed, more = numbers(question.text)
    kind = re.search(r"its \d+ ([a-z ]+)s\.", question.text)[1]
    assert count == sum(is_a(kind, card) for card in Deck())
    states = chance.Distribution([0])  # the draw that matched, or 0 while there is none
    for draw in range(1, missed + more + 1):
        next_draw = chance.Distribution({draw: count, 0: size - count})
        states = states.then(lambda n, step=next_draw: chance.Distribution([n]) if n else step)
    states = states.given(lambda n: n == 0 or n > missed)
    return states[missed + more if "exactly" in question.text else 0]


@cache
def first_places(size, count):
    return chance.Distribution([places[0] for places in combinations(range(1, size + 1), count)])


def mean_wait_from_a_deck(question):
    size, count, gone = numbers(question.text)
    return first_places(size, count).given(lambda place: place > gone).mean - gone


def mean_wait_for_the_rest(question):
    """Add up, for each draw, the chance that it is still needed."""
    lowest = re.search(r"ranks from (\d+)", question.text)
    part = "rank" if lowest else "suit"
    deck = Deck(lowest=Rank(int(lowest[1]))) if lowest else Deck()
    kinds = len({getattr(card, part) for card in deck})
    assert kinds == numbers(question.text)[-1]
    assert set(question.cards["Drawn so far"]) <= set(deck)
    seen = len({getattr(card, part) for card in question.cards["Drawn so far"]})
    chances, mean = np.eye(kinds + 1)[seen], 0
    stay = np.arange(kinds + 1) / kinds
    for _ in range(300):
        mean += chances[:-1].sum()
        chances = chances * stay + np.roll(chances * (1 - stay), 1)
    return as_fraction(mean)


def poisson_chance(question):
    _, one_in, *count, deals = numbers(question.text)
    return stats.poisson.pmf(sum(count), deals / one_in)


def covariance_of_three_pairs(question):
    values = numbers(question.text)
    return as_fraction(np.cov(values[::2], values[1::2], bias=True)[0, 1])


def variance_of_a_sum(question):
    """Make a pair with those variances and that covariance out of two independent coins."""
    first, second, size = numbers(question.text)
    covariance = -size if "−" in question.text else size
    mix = np.linalg.cholesky([[first, covariance], [covariance, second]])
    return as_fraction(np.var([sum(mix @ coins) for coins in product([-1, 1], repeat=2)]))
