from collections import Counter
from fractions import Fraction
from random import Random

from cardlib import Deck, Hand, fivecard, parse_cards
from cardlib.course.checking import (
    call,
    exercise,
    expect,
    expect_prediction,
    expect_worth,
    fail,
    same,
    sealed,
    show,
)

COACH = ["cardlib.strategy.holds"]
USUAL = ["high card", "jacks or better", "flush"]


class MadeUp(dict):
    def __repr__(self):
        return f"the made-up table {dict(self)}"


def disguised(text, rng):
    """The hand in other suits and another order, and the card that was written last."""
    suits = dict(zip(b"shdc", rng.sample(b"shdc", 4), strict=True))
    cards = parse_cards(text.translate(suits))
    return Hand(rng.sample(cards, 5)), cards[-1]


@exercise("profit_chance", points=1)
def test_profit_chance(answer):
    rng = Random(11)
    for size in [0] * 6 + [3] * 6 + [4, 6, 9, 11]:
        lose, even, *win = lines = rng.sample(list(fivecard.PAY_TABLE), size) or USUAL
        pays = MadeUp({lose: 0, even: 1} | {line: rng.randint(2, 9) for line in win})
        pays = pays if size else {line: fivecard.PAY_TABLE[line] for line in lines}
        counts = Counter({line: rng.randint(1, 30) for line in lines})
        draws = sum(counts.values())
        wanted = 1 - Fraction(counts[lose] + counts[even], draws)
        mistakes = {
            "A payout of 1 is only your own chip, and no profit.": 1
            - Fraction(counts[lose], draws),
            "There are not always 47 draws. Add up the counts.": wanted * draws / 47,
            "Each line is counted once. Count its draws.": Fraction(len(win), len(lines)),
            "That is the expected payout. The question asks how often you gain.": Fraction(
                sum(counts[line] * pays[line] for line in lines), draws
            ),
            "The payouts are added up. Count the draws that gain, whatever they pay.": Fraction(
                sum(counts[line] * pays[line] for line in win), draws
            ),
        }
        expect(answer, counts, pays, returns=wanted, mistakes=mistakes)


@exercise("straight_draw", points=2)
def test_straight_draw(answer):
    mistakes = {
        "A straight is not the only ending that pays.": Fraction(32, 47),
        "You hold one of the jacks already.": Fraction(36, 47),
        "You have seen five cards, and the two cannot come back.": lambda got: any(
            same(got, Fraction(paid, left)) for paid in (32, 35, 36) for left in (48, 52)
        ),
        "That is the chance of a payout. Multiply each by what it pays.": lambda got: any(
            same(got, Fraction(cards, 47)) for cards in (8, 11, 12)
        ),
        "A straight can be made at either end.": lambda got: any(
            same(got, Fraction(paid, 47)) for paid in (16, 19, 20)
        ),
        "Only a pair of jacks or better pays. Lower pairs pay nothing.": lambda got: any(
            same(got, Fraction(paid, 47)) for paid in (38, 44, 48)
        ),
        "That is the profit. The question asks for the payout.": Fraction(-12, 47),
    }
    expect_prediction(answer, sealed("gm2s6nbx"), mistakes=mistakes)


# Each hand, and the total paid over all draws when its last card is replaced.
TOTALS = {
    "2s 5s 8s 9s Ts": 48,
    "5s 5h 5d 9c 9s": 175,
    "8s 9h Td Jc Qs": 31,
    "Js Jh 4d 4c 7s": 122,
    "As Ks Qs Js 2h": 872,
    "2s 4h 7d 9c Ks": 0,
}


@exercise("swap_value", points=2, forbid=COACH)
def test_swap_value(answer):
    rng = Random(12)
    for text, paid in [*TOTALS.items()] * 2:
        hand, card = disguised(text, rng)
        again = paid + fivecard.payout(hand)
        mistakes = {
            "The card that you threw away is still among the draws.": Fraction(again, 47),
            "You have seen five cards, not four. The one thrown away cannot come back.": Fraction(
                again, 48
            ),
            "The total is divided by the wrong number of draws.": Fraction(paid, 48),
        }
        expect(answer, hand, card, returns=Fraction(paid, 47), mistakes=mistakes)


TRICKY = """
    As Ks Qs Js 4s, 2s 5s 8s 9s Ks, 8s 9h Td Jc Qs, 5h 8h Jh Kh 5c, Js Jh 4d 4c 7s, 5s 5h 5d 9c 9s,
    Ts Js Qs Ks Kh, 6s 7h 8d 9c Ks, 3s 4s 5s 6s Ah, Qs Qh 2s 7s 9s, 4d 5d 6d 7d 8h, 3s 6s 9s Js Ah
"""


@exercise("one_swap", points=4, forbid=COACH)
def test_one_swap(answer):
    rng, worth, gambles = Random(13), 0, {}
    for text in TRICKY.split(","):
        hand, _ = disguised(text, rng)
        kept = call(answer, hand)
        if (
            not isinstance(kept, list | tuple | set)
            or len(set(kept) & set(hand)) != len(kept)
            or len(kept) < 4
        ):
            fail(
                f"`one_swap({hand})` gave `{show(kept)}`.",
                "Return the cards to keep: four or five of the hand's own.",
            )
        draws = [[]] if len(kept) == 5 else [[card] for card in set(Deck()) - set(hand)]
        value = Fraction(sum(fivecard.payout([*kept, *draw]) for draw in draws), len(draws))
        worth += value / 12
        gambles[hand] = value - fivecard.payout(hand)
    mistakes = {
        "A hand is broken up when keeping all five is worth more.": lambda _: (
            min(gambles.values()) < 0
        ),
        "A hand that already pays can still be worth breaking up.": lambda _: (
            not any(gain for hand, gain in gambles.items() if fivecard.payout(hand) > 3)
        ),
        "Some swaps are not the best of the five. Work out the value of each.": lambda _: any(
            gambles.values()
        ),
    }
    expect_worth(
        worth,
        goal=sealed("gmztmnjpgu3di"),
        baseline=sealed("geys6na"),
        unit="per chip bet",
        mistakes=mistakes,
    )
