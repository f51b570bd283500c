from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect_prediction, fail


@exercise("p_of_hearts")
def test_p_of_hearts(answer):
    if isinstance(answer, Distribution):
        fail(
            "Your answer is a whole `Distribution`, and the task asks for one chance.",
            "Finish with `.probability(…)`, and give it the tail as an event.",
        )
    mistakes = {
        "That is the chance of exactly 9. A p-value takes the whole tail.": 0.0271,
        "The tail includes the 9 that you saw.": 0.0139,
        "A heart has chance 1/4, and not 1/2.": 0.7483,
    }
    expect_prediction(answer, 0.0409, within=0.0005, mistakes=mistakes)


@exercise("shuffles_to_accuse")
def test_shuffles_to_accuse(answer):
    mistakes = {
        "After that many, the p-value is still just above 0.05.": 154,
        "That is enough, but so is one shuffle fewer.": 156,
    }
    expect_prediction(answer, 155, mistakes=mistakes)


@exercise("chi_of_suits")
def test_chi_of_suits(answer):
    mistakes = {
        "Divide each squared distance by the expected count.": 56,
        "Divide by the expected count, and not by the count that you saw.": 65 / 12,
        "Square each distance before you divide.": lambda got: got in (0, 1.2),
        "Divide by one suit's expected count, and not by all 40 draws.": 1.4,
    }
    expect_prediction(answer, 5.6, within=0.005, mistakes=mistakes)


@exercise("level_for_each")
def test_level_for_each(answer):
    mistakes = {
        "This audit has only 1% to share, and not 5%.": 0.0005,
        "Share the 1% among all of the tests.": 0.01,
        "There are 48 other tests as well.": 0.01 / 52,
    }
    expect_prediction(answer, 0.0001, mistakes=mistakes)
