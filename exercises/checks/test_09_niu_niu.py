from itertools import combinations, combinations_with_replacement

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
            "No card is worth 0 points. A card worth 10 keeps a multiple of ten.": wanted % 10,
            "Two cards can be worth more than 10. Use only their last digit.": 10 - held,
            "Two cards can be worth less than 10, and then 10 is the nearer goal.": 20 - held,
            "That is the last digit of the two. Return what is missing.": held % 10,
            "Use `points`. A rank is not a card's points: a king is 10, and an ace is 1.": (
                10 - sum(card.rank for card in two) % 10
            ),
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
        "That counts ranks or totals. The question asks for a number of cards.": lambda got: (
            got in (4, 6)
        ),
        "Two pairs can need the same card. Count each card once.": lambda got: got in (33, 36),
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
        worth = [niuniu.points([card]) for card in cards]
        repeating = set(map(sum, combinations_with_replacement(worth, 3)))
        mistakes = {
            "One card is used twice. The three positions must all differ.": bool(
                repeating & {10, 20, 30}
            ),
            "The points are required to differ, but it is the three cards that must.": any(
                sum(three) % 10 == 0 for three in combinations(set(worth), 3)
            ),
            "The three cards may also add up to 20 or 30.": 10 in totals,
            "Three cards worth 10 each add up to 30, and that counts too.": bool(totals - {30}),
        }
        expect(answer, Hand(cards), returns=bool(totals), mistakes=mistakes)


@exercise("choose_bet", points=4)
def test_choose_bet(answer):
    # One equation for each bankroll: its chance is 2/5 of that after a win, and 3/5 after a loss.
    equations, overshoots, timid = np.eye(21), False, False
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
        timid |= bet < min(chips, 20 - chips)
    chance = float(np.linalg.solve(equations, np.eye(21)[20])[7])
    mistakes = {
        "Some bets risk more chips than you need to reach 20.": lambda _: overshoots,
        "Small bets make a long game, and a long game favours the banker.": lambda _: timid,
    }
    expect_worth(
        100 * chance,
        goal=sealed("gizc4njrhe2tenbwge4a"),
        baseline=0.5,
        unit="wins in 100 games",
        mistakes=mistakes,
    )
