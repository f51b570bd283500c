from cardlib.course.checking import exercise, expect_prediction


@exercise("cards_left")
def test_cards_left(answer):
    mistakes = {"That is how many were dealt.": 15, "There are three players, not one.": 47}
    expect_prediction(answer, 37, mistakes=mistakes)
