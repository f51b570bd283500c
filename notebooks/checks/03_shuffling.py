from fractions import Fraction

from cardlib.course.checking import (
    chances,
    exercise,
    expect_chances,
    expect_fair_shuffle,
    expect_prediction,
)


def evenly(numbers):
    return dict.fromkeys(numbers, Fraction(1, len(numbers)))


@exercise("roll_die")
def test_roll_die(answer):
    mistakes = {
        "`randrange(6)` gives 0 to 5.": evenly(range(6)),
        "`randrange` never gives its stop, so the 6 is missing.": evenly(range(1, 6)),
        "`randrange(7)` can give 0.": evenly(range(7)),
    }
    expect_chances(chances(answer), evenly(range(1, 7)), what="the number", mistakes=mistakes)


@exercise("paths_left_over")
def test_paths_left_over(answer):
    mistakes = {
        "That is all the paths. How many remain when each order has an equal share?": 256,
        "That is each order's share. How many paths remain?": 10,
        "That is the number of orders.": 24,
    }
    expect_prediction(answer, 16, mistakes=mistakes)


@exercise("my_shuffle", forbid=["random.Random.shuffle", "cardlib.shuffles.fisher_yates"])
def test_my_shuffle(answer):
    expect_fair_shuffle(answer)
