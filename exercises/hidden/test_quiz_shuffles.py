import re
from fractions import Fraction
from math import factorial, prod

from cardlib import Deck
from cardlib.course.checking import (
    chances,
    exercise,
    expect_chances,
    expect_prediction,
    written_answer,
)


class Counting:
    """Stands in for an rng, and notes how many values each choice has."""

    def __init__(self):
        self.sizes = []

    def randrange(self, *limits):
        self.sizes.append(len(range(*limits)))
        return range(*limits)[0]

    def randint(self, low, high):
        return self.randrange(low, high + 1)


@exercise("reachable_orders")
def test_reachable_orders(answer, dealt):
    """That is not the number of orders that your shuffle can give."""
    dealt(list(Deck()), rng := Counting())
    middle = 52 - sum(map(int, re.findall(r"\d+", dealt.__doc__)))
    mistakes = {"That is the number of orders that a fair version would give.": factorial(middle)}
    # No later swap touches a position that is filled, so each path gives an order of its own.
    expect_prediction(answer, prod(rng.sizes), mistakes=mistakes)


@exercise("top_quarter_chance")
def test_top_quarter_chance(answer, dealt):
    """That is not the chance. Count how many of the values give each position."""
    dealt(rng := Counting())
    each, spare = divmod(values := rng.sizes[0], 52)
    mistakes = {
        "The values that are left over after the last full 52 are not counted.": Fraction(
            13 * each, values
        )
    }
    expect_prediction(answer, Fraction(13 * each + min(spare, 13), values), mistakes=mistakes)


@exercise("slip_in", points=1)
def test_slip_in_at_the_extremes(answer):
    """It goes wrong on an empty list, or on a long one."""
    for extra, *cards in (Deck()[:1], Deck()[:20]):
        orders = [(*cards[:at], extra, *cards[at:]) for at in range(len(cards) + 1)]
        fair = dict.fromkeys(orders, Fraction(1, len(orders)))
        expect_chances(chances(answer, cards, extra), fair)


written_answer(
    "why_coins_fail",
    rubric={
        "Counts 2 ** 20 equally likely ways for the coins to fall.": 1,
        "Says that six orders cannot share them equally, as 3 does not divide that number.": 1,
        "Says that the bias can be far smaller than the luck in a million trials.": 1,
    },
)
