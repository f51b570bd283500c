from fractions import Fraction

from cardlib import Deck, Hand, Rank, blackjack, parse_cards, strategy
from cardlib.course.checking import (
    call,
    exercise,
    expect,
    expect_prediction,
    expect_test,
    expect_worth,
    fail,
    piles,
    same,
    sealed,
    show,
)

POINTS = [*range(1, 11), 10, 10, 10]


def share(ranks_that_do):
    return Fraction(sum(ranks_that_do), 13)


@exercise("bust_chance", points=1)
def test_bust_chance(answer):
    for cards in piles([2, 3], each=40):
        if blackjack.total(cards) < 21:
            room = 21 - blackjack.total(cards) + 10 * blackjack.is_soft(cards)
            wanted = Fraction(13 - room, 13) if room < 10 else 0
            total = blackjack.total(cards)
            mistakes = {
                "A soft hand cannot bust: its ace drops to 1.": share(
                    total + p > 21 for p in POINTS
                ),
                "Exactly 21 is not a bust.": share(
                    blackjack.total([*cards, new]) >= 21 for new in Deck()[:13]
                ),
                "A new ace can count 1, and so can an ace in the hand.": share(
                    total + p > 21 for p in [11, *POINTS[1:]]
                ),
                "Four of the 13 ranks are worth 10.": lambda got: any(
                    same(got, Fraction(max(0, 10 - free), ranks))
                    for free in (room, 21 - total)
                    for ranks in (10, 13)
                ),
                "A jack, a queen and a king are each worth 10, whatever their rank.": share(
                    total + rank > 21 for rank in range(2, 15)
                ),
                "That is a count of ranks. Divide it by how many there are.": wanted * 13,
            }
            expect(answer, Hand(cards), returns=wanted, mistakes=mistakes)


@exercise("two_card_21", points=1)
def test_two_card_21(answer):
    mistakes = {
        "The ace can come first or second, and that counts only one order.": sealed("ge3c6nrwgm"),
        "This is one deck, so the second card comes from 51.": lambda got: (
            same(got, Fraction(8, 169)) or same(got, Fraction(4, 169))
        ),
        "Jacks, queens and kings are worth 10 too.": Fraction(8, 663),
        "Jacks, queens and kings are worth 10 too, and the ace can come second.": Fraction(4, 663),
        "Tens are worth 10 too, not only the face cards.": lambda got: (
            same(got, Fraction(24, 663)) or same(got, Fraction(12, 663))
        ),
        "Both cards are needed, so multiply their chances. Do not add.": lambda got: any(
            same(got, Fraction(4, 52) + Fraction(16, left)) for left in (51, 52)
        ),
        "The two orders are counted twice: `comb` has allowed for them already.": Fraction(64, 663),
    }
    expect_prediction(answer, sealed("gmzc6nrwgm"), mistakes=mistakes)


@exercise("hand_total", points=2, forbid=["cardlib.blackjack.total"])
def test_hand_total(answer):
    for cards in piles([2, 3, 4, 5], each=40, deck=parse_cards("As Ah Ac Ad 2s 5h 8c 9d Ts Jh Kd")):
        wanted = blackjack.total(cards)
        aces = sum(card.rank == Rank.ACE for card in cards)
        low = sum(min(card.rank, 10) for card in cards) - 9 * aces  # with every ace as 1
        high, under_22 = low + 10 * aces, min(low + 10 * aces, 12 + (low - 12) % 10)
        settled = 0
        for card in cards:
            settled += min(card.rank, 10) if card.rank != Rank.ACE else 1 + 10 * (settled <= 10)
        mistakes = {
            "Each ace is settled as it comes, but a later card can force it down to 1.": settled,
            "More than one ace may have to drop from 11 to 1.": high
            - 10 * (high > 21 and aces > 0),
            "An ace can drop only once. Keep count of those that have.": under_22 if aces else low,
            "Only an ace can drop by 10, and only once.": under_22,
            "Every ace drops at once, but one of them may still fit as 11.": (
                low if high > 21 else high
            ),
            "An ace is counted as 1 even when 11 would fit.": low,
            "An ace is worth 11 or 1, but here it is counted as 10.": lambda got: (
                aces
                and got in [low + 9 * aces - drop * n for n in range(aces + 1) for drop in (9, 10)]
            ),
        }
        expect(answer, Hand(cards), returns=wanted, mistakes=mistakes)


def version(*lines):
    """A settle function that tries these lines in turn, and then compares the totals."""

    def settle(mine, my_cards, dealers, dealer_cards):
        facts = {
            "bust": (mine > 21, -1),
            "21": (mine == 21, 1),
            "five": (my_cards == 5, 1),
            "dealer bust": (dealers > 21, 1),
            "dealer 21": (dealers == 21, -1),
            "dealer five": (dealer_cards == 5, -1),
        }
        results = [facts[line][1] for line in lines if facts[line][0]]
        return results[0] if results else (mine > dealers) - (mine < dealers)

    return settle


@exercise("test_rules", points=3)
def test_test_rules(answer):
    you, dealer = ["bust", "21", "five"], ["dealer bust", "dealer 21", "dealer five"]
    expect_test(
        answer,
        right=[version(*you, *dealer), version("bust", "five", "21", *dealer)],
        wrong={
            "ignores the dealer's five cards": version(*you, *dealer[:2]),
            "pays you when you both bust": version("dealer bust", *you, *dealer),
            "pays you for five cards that bust": version("five", *you, *dealer),
            "lets the dealer win when you both have 21": version("dealer 21", *you, *dealer),
            "lets the dealer win with five cards that bust": version(*you, *dealer[::-1]),
        },
    )


@exercise(
    "my_policy", points=4, forbid=["cardlib.strategy.move_values", "cardlib.strategy.best_policy"]
)
def test_my_policy(answer):
    def policy(situation):
        move = call(answer, situation)
        if move not in ("hit", "stand"):
            fail(
                f"In `{situation}` it gave `{show(move)}`.",
                'The move must be `"hit"` or `"stand"`.',
            )
        return move

    def stands(total, dealer, soft=False, cards=2):
        return policy(blackjack.Situation(total, dealer, soft, cards)) == "stand"

    mistakes = {
        "The policy stands on low totals, or hits on high ones. Is it the wrong way round?": (
            lambda _: stands(8, 10) or not stands(20, 5)
        ),
        "The dealer's small cards are the weak ones. Stand early against those.": lambda _: (
            stands(15, 10) and not stands(15, 5)
        ),
        "The policy stands on soft hands that one more card cannot bust.": lambda _: stands(
            17, 10, soft=True
        ),
        "The dealer's face-up card is ignored. A small card often busts.": lambda _: (
            stands(15, 5) == stands(15, 10)
        ),
        "With four cards, any card that does not bust you wins. Hit more often.": lambda _: (
            stands(19, 10, soft=True, cards=4) or stands(14, 5, cards=4)
        ),
    }
    worth = 100 * strategy.policy_value(policy, blackjack.HOUSE)
    expect_worth(worth, goal=-2.5, baseline=-5.85, unit="chips per 100 bet", mistakes=mistakes)
