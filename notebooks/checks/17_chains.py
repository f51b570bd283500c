from fractions import Fraction

from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect, expect_prediction


@exercise("lazy_walk")
def test_lazy_walk(answer):
    for place in [5, 0, 2, -3]:
        mistakes = {
            "Staying should be twice as likely as each move.": Distribution(
                [place - 1, place, place + 1]
            ),
            "Those are the moves. A step gives the places that they lead to.": Distribution(
                [-1, 0, 0, 1]
            ),
        }
        wanted = Distribution([place - 1, place, place, place + 1])
        expect(answer, place, returns=wanted, mistakes=mistakes)


@exercise("with_big_bets")
def test_with_big_bets(answer):
    mistakes = {
        "That is for bets of 1 chip. Count your chips and your goal in twenties.": 0.018,
        "You have 5 big chips, and your goal is 10 of them.": 0.31,
        "Count both your chips and your goal in big chips.": lambda got: (
            round(float(got), 6) in (0.000074, 0.000411)  # reach(5, 200, …) and reach(20, 200, …)
        ),
    }
    expect_prediction(answer, 0.4502, within=0.0005, mistakes=mistakes)


@exercise("a_good_month")
def test_a_good_month(answer):
    mistakes = {
        "That is one night. The nights are independent, so multiply.": Fraction(63, 64),
        "A month can have several bad nights, so their chances do not add.": Fraction(34, 64),
    }
    expect_prediction(answer, Fraction(63, 64) ** 30, within=0.005, mistakes=mistakes)
