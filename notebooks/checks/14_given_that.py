from fractions import Fraction

from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect_prediction, fail


def require_one_chance(answer, advice):
    if isinstance(answer, Distribution):
        fail("Your answer is a whole `Distribution`, and the task asks for one chance.", advice)


@exercise("ace_given_high")
def test_ace_given_high(answer):
    require_one_chance(answer, "Finish with `.probability(…)`, and give it the event.")
    mistakes = {
        "That is P(high | ace), which is the other way round.": 1,
        "That is the chance among all 52 cards. Only the high cards are left.": Fraction(1, 13),
        "The 10s are high too.": Fraction(1, 4),
        "That is P(high). Now find the share of the high cards that are aces.": Fraction(5, 13),
    }
    expect_prediction(answer, Fraction(1, 5), mistakes=mistakes)


@exercise("king_then_face")
def test_king_then_face(answer):
    mistakes = {
        "The two cards are not independent. The first has left the deck.": Fraction(4 * 12, 52**2),
        "The king was a face card, so one fewer is left.": Fraction(4 * 12, 52 * 51),
        "The deck gets smaller too.": Fraction(4 * 11, 52**2),
        "That is P(face | king). Multiply it by the chance of the king.": Fraction(11, 51),
    }
    expect_prediction(answer, Fraction(4 * 11, 52 * 51), mistakes=mistakes)


@exercise("spade_or_face")
def test_spade_or_face(answer):
    mistakes = {
        "The spades that are face cards are counted twice. Take them away once.": Fraction(25, 52),
        "That is a spade and a face card. For `or`, one of them is enough.": Fraction(3, 52),
        "Three cards are in both events: the jack, queen and king of spades.": Fraction(24, 52),
        "A card that is in both events still counts. Take it away only once.": Fraction(19, 52),
    }
    expect_prediction(answer, Fraction(11, 26), mistakes=mistakes)


@exercise("fair_after_two")
def test_fair_after_two(answer):
    require_one_chance(answer, 'Look up one outcome in it, with `["fair"]`.')
    mistakes = {
        "That is the chance after one look. Update once more.": Fraction(3, 7),
        "That is P(two moves | fair). We want P(fair | two moves).": Fraction(9, 16),
        "That is the chance of the off-by-one.": Fraction(16, 25),
        "That is the prior times the likelihood. Now divide by P(two moves).": Fraction(9, 32),
        "Multiply the likelihoods of the two looks, and not their posteriors.": Fraction(9, 49),
    }
    expect_prediction(answer, Fraction(9, 25), mistakes=mistakes)


@exercise("marked_given_beep")
def test_marked_given_beep(answer):
    require_one_chance(answer, "Look up the marked deck in it, with square brackets.")
    mistakes = {
        "That is P(beep | marked). It leaves out the base rate: few decks are marked.": 0.9,
        "That is P(marked and beep). Now divide by P(beep).": 0.009,
        "Divide by all the decks that beep, the marked ones too.": 1 / 11,
        "Only 99 decks in 100 are clean, so their 10% needs its prior too.": 9 / 109,
    }
    expect_prediction(answer, Fraction(1, 12), within=0.0005, mistakes=mistakes)
