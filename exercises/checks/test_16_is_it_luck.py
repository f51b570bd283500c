from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

from cardlib import Deck, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, expect_test, sealed


@exercise("still_honest", points=1)
def test_still_honest(answer):
    mistakes = {
        "That is P(flagged | honest). A p-value is not the chance of innocence.": Fraction(1, 100),
        "The base rate is forgotten. Honest dealers are far commoner.": Fraction(1, 61),
        "That is the chance before the test. The flag is evidence.": Fraction(49, 50),
        "That is P(honest and flagged). Now divide by P(flagged).": Fraction(49, 5000),
        "That is the chance that a flagged dealer is a cheat.": Fraction(60, 109),
        "That is P(not flagged | honest). This dealer was flagged.": Fraction(99, 100),
    }
    expect_prediction(answer, sealed("gq4s6mjqhe"), mistakes=mistakes)


def binomial(draws, p):
    return [comb(draws, k) * p**k * (1 - p) ** (draws - k) for k in range(draws + 1)]


@exercise("too_few_aces", points=2)
def test_too_few_aces(answer):
    for aces, draws in [(1, 2), (1, 3), (0, 3), (2, 4), (3, 3), (2, 65), (10, 130)]:
        honest = binomial(draws, Fraction(1, 13))
        mistakes = {
            "That is the chance of exactly this count. A p-value takes the whole tail.": (
                honest[aces]
            ),
            "The tail includes the count that you saw.": sum(honest[:aces]),
            "That is the tail for too many aces. You suspect too few.": sum(honest[aces:]),
        }
        expect(answer, aces, draws, returns=sum(honest[: aces + 1]), mistakes=mistakes)


@exercise("suit_chi_square", points=2)
def test_suit_chi_square(answer):
    rng = Random(3)
    for pile in [parse_cards("2s 3s 2h 2c 2d"), parse_cards("As Ah Kh Ac Kc Qc Ad"), Deck()]:
        for size in [5, 5, 10, 2, 40, 100]:
            drawn = rng.choices(list(pile), k=size)
            seen, held = (Counter(card.suit for card in cards) for cards in (drawn, pile))
            pairs = [(seen[suit], Fraction(size * held[suit], len(pile))) for suit in held]
            mistakes = {
                "The suits are taken as equally likely, but this pile is uneven.": sum(
                    (got - size / 4) ** 2 / (size / 4) for got, _ in pairs
                ),
                "A suit that was never drawn is left out. Its count of 0 is evidence too.": sum(
                    (got - due) ** 2 / due for got, due in pairs if got
                ),
                "Divide each squared distance by its expected count.": sum(
                    (got - due) ** 2 for got, due in pairs
                ),
            }
            wanted = sum((got - due) ** 2 / due for got, due in pairs)
            expect(answer, drawn, list(pile), returns=wanted, mistakes=mistakes)


def below(p_values, level):
    return {name for name, p in p_values.items() if p <= level}


def by_dividing(p_values):
    return below(p_values, 0.05 / len(p_values))


def by_multiplying(p_values):
    return {name for name, p in p_values.items() if p * len(p_values) <= 0.05}


def only_the_worst(p_values):
    return by_dividing(p_values) & {min(p_values, key=p_values.get)}


def always_somebody(p_values):
    return by_dividing(p_values) | {min(p_values, key=p_values.get)}


@exercise("test_suspects", points=3)
def test_test_suspects(answer):
    expect_test(
        answer,
        right=[by_dividing, by_multiplying],
        wrong={
            "makes no correction": lambda p_values: below(p_values, 0.05),
            "never accuses more than one dealer": only_the_worst,
            "always accuses somebody": always_somebody,
            "always corrects for five dealers": lambda p_values: below(p_values, 0.01),
            "corrects twice, and so is too strict": lambda p_values: below(
                p_values, 0.05 / len(p_values) ** 2
            ),
        },
    )


def first_enough(red, power, level=Fraction(1, 20), left_out=0):
    """With `left_out`, each tail starts that far above the count that was seen."""
    draws, caught = 0, 0
    while caught < power:
        draws += 1
        ways = [comb(draws, reds) for reds in range(draws + 1)]
        accused = [k for k in range(draws + 1) if sum(ways[k + left_out :]) <= level * 2**draws]
        caught = sum(ways[k] * red**k * (1 - red) ** (draws - k) for k in accused)
    return draws


@exercise("draws_needed", points=4, slow=3)
def test_draws_needed(answer):
    for red, power in [(90, 50), (90, 90), (100, 99), (80, 80), (75, 60), (70, 80)]:
        red, power = Fraction(red, 100), Fraction(power, 100)
        mistakes = {
            "The p-value's tail must include the count that was seen.": (
                first_enough(red, power, left_out=1)
            ),
            "That is for a two-sided test. Only too many reds are suspect.": (
                first_enough(red, power, level=Fraction(1, 40))
            ),
        }
        expect(answer, red, power, returns=first_enough(red, power), mistakes=mistakes)
