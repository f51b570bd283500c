from collections import Counter
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from cardlib import Deck, Rank, Suit
from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect, expect_prediction, expect_test, piles, sealed


@exercise("evening_sd", points=1)
def test_evening_sd(answer):
    mistakes = {
        "Standard deviations do not add. Variances do.": 16 * 3 + 25,
        "Each game's SD is right, but the two SDs do not add. Their variances do.": 12 + 5,
        "That is the variance. Take its square root.": 16 * 9 + 25,
        "Square each round's SD first, to get its variance.": sqrt(16 * 3 + 25),
    }
    expect_prediction(answer, sealed("gezq"), within=0.01, mistakes=mistakes)


@exercise("expected_reds", points=2)
def test_expected_reds(answer):
    for so_far in piles([1, 3, 2, 5, 12, 0]):
        reds = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in so_far)
        for more in [3, 10, 0]:
            draws = len(so_far) + more
            mistakes = {
                "That is the gambler's fallacy. Later draws do not make up for earlier ones.": (
                    draws / 2
                ),
                "Some of the draws have been made already. Only the rest are still to come.": (
                    reds + draws / 2
                ),
                "The red cards so far count too.": more / 2,
                "Each draw is from a full deck, so its chance of red is always 1/2.": (
                    reds + more * (26 - reds) / (52 - len(so_far))
                ),
            }
            expect(answer, so_far, draws, returns=reds + more / 2, mistakes=mistakes)


@exercise("matching_neighbours", points=3)
def test_matching_neighbours(answer):
    few_ranks = Deck(lowest=Rank.QUEEN)
    for cards in [*piles([3, 4, 2, 5, 8], deck=few_ranks), *piles([13, 30, 52], each=1)]:
        size, counts = len(cards), Counter(card.rank for card in cards).values()
        match = Fraction(sum(count * (count - 1) for count in counts), size * (size - 1))
        mistakes = {
            "That is the chance of a match at one place. Add it up over all the places.": match,
            "A row has one place fewer than it has cards.": size * match,
            "Two neighbours are not independent: one card cannot be both of them.": (
                (size - 1) * Fraction(sum(count**2 for count in counts), size**2)
            ),
        }
        expect(answer, cards, returns=(size - 1) * match, mistakes=mistakes)


def by_distances(table):
    return sum((value - table.mean) ** 2 * p for value, p in table.items())


def by_squares(table):
    return table.map(lambda value: value**2).mean - table.mean**2


def without_signs(table):
    return table.map(abs).variance


def by_the_ends(table):
    return table[min(table)] * table[max(table)] * (max(table) - min(table)) ** 2


@exercise("test_variance_of", points=3)
def test_test_variance_of(answer):
    expect_test(
        answer,
        right=[by_distances, by_squares],
        wrong={
            "gives the standard deviation": lambda table: table.sd,
            "measures from 0, and not from the mean": lambda table: (
                by_squares(table) + table.mean**2
            ),
            "takes all outcomes as equally likely": lambda table: by_squares(
                Distribution([*table])
            ),
            "takes a loss for a win": without_signs,
            "is right only for two outcomes": by_the_ends,
        },
    )


@exercise("chance_of_profit", points=3)
def test_chance_of_profit(answer):
    roulette, dice = Distribution({1: 18, -1: 19}), Distribution({4: 1, 0: 1, -1: 5})
    for bet, rounds, costs in [
        (roulette, 100, 0),
        (roulette, 400, 20),
        (dice, 900, 100),
        (Distribution({2: 1, -1: 1}), 25, 0),
        (Distribution({35: 1, -1: 36}), 4_000_000, 100_000),
    ]:
        mean, sd = float(-rounds * bet.mean), sqrt(rounds) * bet.sd
        mistakes = {
            "Standard deviations do not add. A total's SD grows as the root of the rounds.": (
                1 - NormalDist(mean, rounds * bet.sd).cdf(costs)
            ),
            "`NormalDist` wants the SD, and not the variance.": (
                1 - NormalDist(mean, sd**2).cdf(costs)
            ),
            "That is the player's side. The casino wins what the player loses.": (
                1 - NormalDist(-mean, sd).cdf(costs)
            ),
            "`cdf` gives the area to the left, where the casino does not cover its costs.": (
                NormalDist(mean, sd).cdf(costs)
            ),
            "The costs are left out. The casino must win more than those.": (
                1 - NormalDist(mean, sd).cdf(0)
            ),
        }
        wanted = 1 - NormalDist(mean, sd).cdf(costs)
        expect(answer, bet, rounds, costs, returns=wanted, mistakes=mistakes)
