from fractions import Fraction

from cardlib.course.checking import exercise, expect_prediction


@exercise("fair_prize")
def test_fair_prize(answer):
    mistakes = {
        "Only 48 of the 52 cards lose a chip, so that prize is too big.": 13,
        "That is what the four aces must win between them.": 48,
    }
    expect_prediction(answer, 12, mistakes=mistakes)


@exercise("before_first_ace")
def test_before_first_ace(answer):
    mistakes = {
        "The card and the four aces make five cards, and each is first equally often.": 12,
        "That is the position of the first ace. Count only the cards before it.": 10.6,
        "Only the 48 other cards can come before the first ace.": 10.4,
        "That is the mean of one indicator. Add up all 48.": 0.2,
    }
    expect_prediction(answer, Fraction(48, 5), mistakes=mistakes)


@exercise("sd_of_400")
def test_sd_of_400(answer):
    mistakes = {
        "Standard deviations do not add. Variances do.": 1200,
        "That is the variance. Take its square root.": 3600,
        "That is the SD of the average. The question asks about the total.": 0.15,
        "One round has SD 3, so its variance is 9. It is the 9s that add.": 1200**0.5,
    }
    expect_prediction(answer, 60, mistakes=mistakes)


@exercise("ahead_after_2500")
def test_ahead_after_2500(answer):
    mistakes = {
        "The SD of a total grows as the square root of the rounds.": 0.4818,
        "`NormalDist` wants the SD, and not the variance.": 0.4892,
        "`cdf(0)` is the area to the left of 0, where you are behind.": 0.9888,
        "That uses the mean of one round. The total has 2,500 of them.": lambda got: (
            0.4996 < got < 0.4997
        ),
    }
    expect_prediction(answer, 0.0112, within=0.001, mistakes=mistakes)
