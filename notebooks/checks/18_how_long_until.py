from fractions import Fraction
from math import exp

from cardlib.course.checking import exercise, expect, expect_prediction


@exercise("ace_within_13")
def test_ace_within_13(answer):
    miss = Fraction(12, 13)
    mistakes = {
        "Several draws can be aces, so their chances do not add. All 13 can also miss.": 1,
        "That is a wait of exactly 13 draws. Shorter waits count too.": miss**12 / 13,
        "That is for 12 draws. The 13th counts too.": 1 - miss**12,
        "That is for one deck. Here each card is put back.": 1 - Fraction(6327, 20825),
    }
    expect_prediction(answer, 1 - miss**13, within=0.0005, mistakes=mistakes)


@exercise("more_for_a_heart")
def test_more_for_a_heart(answer):
    mistakes = {
        "That is for a full deck. Eight of the misses have gone.": Fraction(53, 14),
        "That counts the cards before the heart. Count the heart too.": Fraction(31, 14),
        "That is 1/p, which is for cards that are put back.": lambda got: (
            got in (4, Fraction(44, 13))
        ),
        "44 cards are left, but 13 of them are hearts, and not misses.": Fraction(58, 14),
        "That counts the first eight cards too. We ask how many more.": 8 + Fraction(45, 14),
        "That is close, but not exact. Give a `Fraction`.": lambda got: abs(got - 45 / 14) < 0.02,
    }
    expect_prediction(answer, Fraction(45, 14), mistakes=mistakes)


@exercise("wait_for_all_ranks")
def test_wait_for_all_ranks(answer):
    stages = [Fraction(13, missing) for missing in range(13, 0, -1)]
    mistakes = {
        "Only the last rank takes 13 draws. The earlier ones come sooner.": 13 * 13,
        "That is one stage. Add the mean waits of all 13 stages.": 13,
        "That adds the chances. The mean wait of a stage is 1 divided by its chance.": 7,
        "The last stage is missing, in which you have seen 12 ranks.": sum(stages[:-1]),
        "The first draw is a stage too, in which you have seen no ranks.": sum(stages[1:]),
    }
    expect_prediction(answer, sum(stages), within=0.05, mistakes=mistakes)


@exercise("next_run")
def test_next_run(answer):
    for length in [2, 1, 4, 3]:
        for latest, suit in ["♥♥", "♥♠", "♣♣", "♦♣", "♠♦"]:
            goes_on = suit == latest
            wanted = (suit, length + 1 if goes_on else 1)
            mistakes = {
                "A card of a different suit is the first of a new run, so it counts as 1.": (
                    (suit, length + 1 if goes_on else 0)
                ),
                "The state must remember the suit of the new card.": (latest, wanted[1]),
                "A different suit ends the run, so the count starts again.": (suit, length + 1),
            }
            expect(answer, (latest, length), suit, returns=wanted, mistakes=mistakes)


@exercise("two_jackpots")
def test_two_jackpots(answer):
    mean = 4000 / 1326
    none, one, two = exp(-mean), exp(-mean) * mean, exp(-mean) * mean**2 / 2
    mistakes = {
        "That is exactly two jackpots. Three or more count too.": two,
        "That is one or more. Take away the chance of exactly one too.": 1 - none,
        "That is three or more. Exactly two counts too.": 1 - none - one - two,
        "Take away the chance of no jackpot too.": 1 - one,
        "That is for 1,000 deals. Work out the mean for 4,000.": (
            1 - exp(-mean / 4) * (1 + mean / 4)
        ),
    }
    expect_prediction(answer, 1 - none - one, within=0.0005, mistakes=mistakes)


@exercise("hearts_with_red")
def test_hearts_with_red(answer):
    mistakes = {
        "That is for the hearts and one other suit. The red cards include the hearts.": (
            Fraction(-235, 816)
        ),
        "That is the variance of the hearts. The red cards include the diamonds.": (
            Fraction(235, 272)
        ),
        "More hearts mean more red cards, so the covariance is positive.": lambda got: got <= 0,
    }
    expect_prediction(answer, Fraction(235, 408), mistakes=mistakes)
