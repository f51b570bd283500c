import numpy as np

from cardlib import Hand, niuniu
from cardlib.course.checking import (
    call,
    exercise,
    expect,
    expect_prediction,
    expect_worth,
    fail,
    piles,
    sealed,
    show,
)


@exercise("third_card", points=1)
def test_third_card(answer):
    for two in piles([2], each=150):
        held = niuniu.points(two)
        (wanted,) = (more for more in range(1, 11) if str(held + more).endswith("0"))
        mistakes = {
            "No card is worth 0 points. A card worth 10 keeps a multiple of ten.": lambda got: (
                got == 0 and wanted == 10
            ),
            "Two cards can be worth more than 10. Use only their last digit.": 10 - held,
            "That is the last digit of the two. Return what is missing.": held % 10,
        }
        expect(answer, Hand(two), returns=wanted, mistakes=mistakes)


@exercise("bull_makers", points=2)
def test_bull_makers(answer):
    mistakes = {
        "Cards that you already hold cannot come again.": lambda got: got in (26, 27, 28),
        "Tens, jacks, queens and kings are all worth 10.": lambda got: got in (15, 16),
        "Some pairs are missing from your list. There are four different totals.": lambda got: (
            got in (7, 8, 11, 14, 17, 18, 21, 22)
        ),
    }
    expect_prediction(answer, sealed("gi2q"), mistakes=mistakes)


@exercise(
    "has_bull",
    points=3,
    forbid=["cardlib.niuniu.score", "cardlib.niuniu.triples"],
)
def test_has_bull(answer):
    for cards in piles([5], each=120):
        totals = {niuniu.points(three) for three in niuniu.triples(cards)}
        mistakes = {
            "One card is used twice. The three positions must all differ.": True,
            "The three cards may also add up to 20 or 30.": lambda got: (
                got is False and 10 not in totals
            ),
            "Some choices of three cards are never tried.": False,
        }
        expect(answer, Hand(cards), returns=bool(totals), mistakes=mistakes)


@exercise("choose_bet", points=4)
def test_choose_bet(answer):
    # One equation for each bankroll: its chance is 2/5 of that after a win, and 3/5 after a loss.
    equations, overshoots = np.eye(21), False
    for chips in range(1, 20):
        bet = call(answer, chips)
        if bet not in range(1, chips + 1):
            fail(
                f"`choose_bet({chips})` gave `{show(bet)}`.",
                "A bet must be a whole number, from 1 up to your chips.",
            )
        equations[chips, min(chips + int(bet), 20)] -= 2 / 5
        equations[chips, chips - int(bet)] -= 3 / 5
        overshoots |= chips + bet > 20
    chance = float(np.linalg.solve(equations, np.eye(21)[20])[7])
    mistakes = {
        "Some bets risk more chips than you need to reach 20.": lambda _: overshoots,
        "Small bets make a long game, and a long game favours the banker.": lambda _: True,
    }
    expect_worth(
        100 * chance,
        goal=sealed("gizc4njrhe2tenbwge4a"),
        baseline=0.5,
        unit="wins in 100 games",
        mistakes=mistakes,
    )
