from cardlib import parse_cards, strategy
from cardlib.course.checking import exercise, expect, expect_prediction


@exercise("heart_draws")
def test_heart_draws(answer):
    expect_prediction(answer, 9, mistakes={"Four of the hearts are already in your hand.": 13})


@exercise("side_bet")
def test_side_bet(answer):
    mistakes = {
        "The three payouts are not equally likely. Multiply each by its probability.": 4,
        "That is the chance of any payout. Multiply each chance by what it pays.": 0.25,
    }
    expect_prediction(answer, 0.9, mistakes=mistakes)


@exercise("regret", slow=5)  # the first call builds the tables
def test_regret(answer):
    for hand in map(parse_cards, ["5h 5c 8h Jh Kh", "As Ks Qs Js 4s"]):
        holds = strategy.holds(hand)
        for hold in [hold for hold in holds if len(hold.cards) >= 4][:4]:
            lost = holds[0].value - hold.value
            mistakes = {"The subtraction is the wrong way round.": -lost}
            expect(answer, hold.cards, hand, returns=lost, mistakes=mistakes)
