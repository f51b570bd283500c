from fractions import Fraction
from math import comb

from cardlib import Deck, Suit, parse_cards
from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect, expect_prediction, written_answer


def posterior(mine, full, prior=Fraction(1, 3)):
    return prior * mine / (prior * mine + (1 - prior) * full)


@exercise("mine_given_reds")
def test_mine_given_reds(answer, dealt):
    """That is not the chance for your pile."""
    reds = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in dealt)
    mine, full = Fraction(comb(reds, 2), comb(len(dealt), 2)), Fraction(comb(26, 2), comb(52, 2))
    mistakes = {
        "That is P(two reds | your pile), which is the other way round.": mine,
        "The prior is left out. The full deck is picked twice as often.": (
            posterior(mine, full, prior=Fraction(1, 2))
        ),
        "The first card is counted as if it could come again.": (
            posterior(Fraction(reds, len(dealt)) ** 2, Fraction(1, 4))
        ),
    }
    expect_prediction(answer, posterior(mine, full), mistakes=mistakes)


@exercise("variance_of_twenty")
def test_variance_of_twenty(answer, dealt):
    """That is not the variance for your pile."""
    wins = {Suit.HEARTS: 3, Suit.DIAMONDS: 0}
    one_round = Distribution([wins.get(card.suit, -1) for card in dealt]).variance
    mistakes = {
        "That is the variance of one round.": one_round,
        "That is one round with 20 times the bet. For separate rounds, the variances add.": (
            400 * one_round
        ),
    }
    expect_prediction(answer, 20 * one_round, mistakes=mistakes)


@exercise("late_ace_p_value", points=1)
def test_late_ace_p_value_at_the_extremes(answer):
    """It goes wrong when the ace is the first card, or when the pile is large."""
    for cards in ["Ah", "Ah As", "Ah 4d 7c"]:
        expect(answer, list(parse_cards(cards)), 1, returns=Fraction(1))
    for position in [1, 14, 30, 49]:
        late = Fraction(comb(53 - position, 4), comb(52, 4))
        expect(answer, list(Deck()), position, returns=late)


def up_or_down(state):
    return Distribution([state - 1, state + 1])


@exercise("visit_chance", points=1)
def test_visit_chance_at_the_extremes(answer):
    """It goes wrong when the chain begins at the goal, or takes no steps, or many."""
    for steps in [0, 1, 4]:
        expect(answer, up_or_down, 2, 2, steps, returns=Fraction(1))
    expect(answer, up_or_down, 0, 1, 0, returns=Fraction(0))
    never_above_0 = Fraction(comb(50, 25), 2**50)
    expect(answer, up_or_down, 0, 1, 50, returns=1 - never_above_0)


written_answer(
    "why_variances_differ",
    rubric={
        "Gives a variance of 0, because the sum is always 10.": 1,
        "Says that means add whether or not the counts are independent.": 1,
        "Says that more reds mean fewer blacks, so a negative covariance is left out.": 1,
    },
)
