from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, exp, factorial

from cardlib import Deck, Suit, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, expect_test, piles, sealed


@exercise("whole_wait_for_face", points=1)
def test_whole_wait_for_face(answer):
    mistakes = {
        "That is the mean of the draws still to come. The six misses count too.": Fraction(13, 3),
        "A face card is not due. The next draw has the same chance as the first.": 7,
        "That is for one deck. Here each card is put back.": 6 + Fraction(47, 13),
        "The draw that brings the face card counts too.": 6 + Fraction(10, 3),
    }
    expect_prediction(answer, sealed("gmys6my"), mistakes=mistakes)


def poisson_tail(least, mean):
    return sum(exp(-mean) * mean**k / factorial(k) for k in range(least, 80))


@exercise("rare_at_least", points=2)
def test_rare_at_least(answer):
    for count in [1, 2, 0, 3, 10]:
        for tries, p in [(100, 0.02), (50, 0.01), (1000, 0.006)]:
            below = sum(comb(tries, k) * p**k * (1 - p) ** (tries - k) for k in range(count))
            mistakes = {
                "The formula needs the mean of all the tries, and not the chance of one.": (
                    poisson_tail(count, p)
                ),
                "Exactly `count` successes are taken away too, but they should count.": (
                    poisson_tail(count + 1, tries * p)
                ),
                "That is the binomial chance. The question asks for the Poisson formula.": (
                    1 - below
                ),
            }
            wanted = poisson_tail(count, tries * p)
            expect(answer, count, tries, p, returns=wanted, mistakes=mistakes)


def mean_place(size, hearts, wanted):
    """Count the ways to put the other hearts before and after the one that ends the wait."""
    ways = {
        place: comb(place - 1, wanted - 1) * comb(size - place, hearts - wanted)
        for place in range(1, size + 1)
    }
    return Fraction(sum(place * ways[place] for place in ways), sum(ways.values()))


@exercise("mean_to_hearts", points=3)
def test_mean_to_hearts(answer):
    for cards in [list(parse_cards("Ah 4h 7c")), *piles([2, 4, 6, 9, 20]), list(Deck())]:
        hearts = sum(card.suit == Suit.HEARTS for card in cards)
        for wanted in range(1, hearts + 1):
            mean = mean_place(len(cards), hearts, wanted)
            mistakes = {
                "That is the mean if each card is put back. Here the pile gets smaller.": (
                    Fraction(wanted * len(cards), hearts)
                ),
                "Only the other cards are counted. The hearts are dealt too.": mean - wanted,
                "Only the last heart is counted. The earlier hearts are dealt too.": (
                    mean - wanted + 1
                ),
                "That is the wait for the first heart, however many are wanted.": mean / wanted,
            }
            expect(answer, cards, wanted, returns=mean, mistakes=mistakes)


def mean_of(table, function):
    return sum(function(x, y) * p for (x, y), p in table.items())


def means(table):
    return mean_of(table, lambda x, y: x), mean_of(table, lambda x, y: y)


def by_products(table):
    mean_x, mean_y = means(table)
    return mean_of(table, lambda x, y: x * y) - mean_x * mean_y


def by_variances(table):
    return (table.map(sum).variance - table.map(lambda pair: pair[0] - pair[1]).variance) / 4


@exercise("test_covariance_of", points=3)
def test_test_covariance_of(answer):
    expect_test(
        answer,
        right=[by_products, by_variances],
        wrong={
            "never gives a negative number": lambda table: abs(by_products(table)),
            "does not take the means away": lambda table: mean_of(table, lambda x, y: x * y),
            "treats all the pairs as equally likely": lambda table: by_products(
                dict.fromkeys(table, Fraction(1, len(table)))
            ),
            "gives the variance of the first number": lambda table: (
                table.map(lambda pair: pair[0]).variance
            ),
            "takes the first mean squared away from the mean of X × Y": lambda table: (
                mean_of(table, lambda x, y: x * y) - means(table)[0] ** 2
            ),
        },
    )


def longest_wait(counts):
    """The mean of the longest of the suits' waits, from the shortest wait of each group."""
    return sum(
        (-1) ** (size + 1) * Fraction(sum(counts), sum(group))
        for size in range(1, len(counts) + 1)
        for group in combinations(counts, size)
    )


@exercise("mean_to_all_suits", points=4)
def test_mean_to_all_suits(answer):
    examples = [list(parse_cards(cards)) for cards in ["Ah 4s", "Ah 4s 7s"]]
    lopsided = [card for card in Deck() if card.suit != Suit.CLUBS or card.rank == 2]
    for cards in [*examples, *piles([1, 3, 4, 6, 9, 30]), lopsided, list(Deck())]:
        counts = list(Counter(card.suit for card in cards).values())
        waits = [Fraction(len(cards), count) for count in counts]
        mistakes = {
            "The suits are treated as equally common. It matters which ones are missing.": (
                longest_wait([1] * len(counts))
            ),
            "The suits' own waits do not add, because you wait for all of them at once.": (
                sum(waits)
            ),
            "That is the wait for the rarest suit. Sometimes another suit comes last.": max(waits),
        }
        expect(answer, cards, returns=longest_wait(counts), mistakes=mistakes)
