from itertools import combinations
from random import Random

from cardlib import Card, Deck, Hand, Rank, parse_cards, showhand
from cardlib.course.checking import call, exercise, expect, expect_prediction, fail, piles, sealed


@exercise("speaks_first", points=1)
def test_speaks_first(answer):
    for players, each in [(2, 2), (3, 2), (5, 2), (3, 3), (5, 5)]:
        for cards in piles([players * each], each=10, deck=Deck(lowest=Rank.EIGHT)):
            face_up = cards[players:]
            best = sorted(face_up)[-1]
            hands, seat = Deck.from_cards(cards).deal(players, each), face_up.index(best) % players
            mistakes = {
                "The result is the card. Return the number of the seat that shows it.": best,
                "The result is the hand. Return the number of its seat.": hands[seat],
                "The seats are counted from 0.": seat + 1,
                "The first card of each hand is face down, and must not count.": (
                    cards.index(max(cards)) % players
                ),
                "Only the first face-up card of each hand is looked at.": max(
                    range(players), key=lambda other: hands[other][1]
                ),
                "Only the last card of each hand is looked at.": max(
                    range(players), key=lambda other: hands[other][-1]
                ),
                "Equal ranks are decided by suit. Compare whole cards.": lambda got: (
                    got in range(players) and best.rank in [card.rank for card in hands[got][1:]]
                ),
            }
            expect(answer, hands, returns=seat, mistakes=mistakes)


@exercise("flushes_of_32", points=1)
def test_flushes_of_32(answer):
    mistakes = {
        "That includes the straight flushes.": 224,
        "That is the count for one suit.": lambda got: got in (52, 56),
        "Count the straights again. The lowest starts at 7, and the highest at 10.": lambda got: (
            got in (204, 212)
        ),
        "Each suit has its own straight flushes, so take them away four times.": lambda got: (
            got in (219, 220, 221)
        ),
        "The sevens and above are eight ranks.": lambda got: got in (72, 84, 484, 504),
        "The order of the five cards does not matter. Use `comb`.": lambda got: (
            got in (26_880, 26_864)
        ),
        "That is the number of straight flushes.": 16,
    }
    expect_prediction(answer, sealed("giydq"), mistakes=mistakes)


@exercise("decider", points=3, forbid=["cardlib.poker.score"])
def test_decider(answer):
    low_cards = [card for card in Deck() if card.rank in (14, 2, 3, 4, 5, 6)]
    for cards in [*piles([5], each=40), *piles([5], each=200, deck=low_cards)]:
        wanted = showhand.score(cards).deciding_card
        ranks = [card.rank for card in cards]
        wheel = set(ranks) == {14, 2, 3, 4, 5}
        mistakes = {
            "In A-2-3-4-5 the ace is low, so the five decides.": max(cards) if wheel else wanted,
            "A pair or a bigger group is compared before any single card.": max(cards),
            "A hand with an ace and a five is not always the low straight.": lambda got: (
                isinstance(got, Card) and got.rank == 5 and 14 in ranks and not wheel
            ),
            "The result is a rank. Return the card itself.": lambda got: isinstance(got, int),
            "The rank is right. Of its cards, the best suit decides.": lambda got: (
                isinstance(got, Card) and got.rank == wanted.rank
            ),
            "Of ranks that are equally common, the highest is compared first.": lambda got: (
                isinstance(got, Card) and ranks.count(got.rank) == ranks.count(wanted.rank)
            ),
        }
        expect(answer, Hand(cards), returns=wanted, mistakes=mistakes)


# Weakest first, as two hands for each category. The first has the lower ranks.
LADDER = """
    8s 8h Ad Kc Qs, 9s 9h Td Jc Qs, 8s 9h Td Jc As, 8s Th Jd Kc As, 8s 8h Kd Kc As, 9s 9h Kd Kc 8s,
    8s 8h 8d Kc As, 9s 9h 9d Tc 8s, 8s 9h Td Jc Qs, Ts Jh Qd Kc As, 8s 8h 8d Ac As, 9s 9h 9d 8c 8s,
    8s 8h 8d 8c As, 9s 9h 9d 9c 8s, 8s 9s Ts Js Ks, 8s 9s Ts Js As, 8s 9s Ts Js Qs, 9s Ts Js Qs Ks
"""


@exercise("short_score", points=4)
def test_short_score(answer):
    rng, hands = Random(8), []
    for step, text in enumerate(LADDER.split(",")):
        for _ in range(4):
            suits = dict(zip(b"shdc", rng.sample(b"shdc", 4), strict=True))
            hand = Hand(rng.sample(parse_cards(text.translate(suits)), 5))
            hands.append((step, showhand.score(hand).deciding_card, hand, call(answer, hand)))
    pairs = combinations(sorted(hands, key=lambda row: row[:2]), 2)
    wrong = [(low, high) for low, high in pairs if low[:2] != high[:2] and not high[3] > low[3]]
    if not wrong:
        return
    categories = [(low, high) for low, high in wrong if low[0] // 2 != high[0] // 2]
    ranks = [(low, high) for low, high in wrong if low[0] != high[0]]
    low, high = min(categories or ranks or wrong, key=lambda two: len({*two[0][2]} & {*two[1][2]}))
    deals = ", from another deal," if set(low[2]) & set(high[2]) else ""
    mistake = "When every rank ties, the suit of the deciding card must decide."
    if len(categories) > 2000:
        mistake = "The order is backwards. The best category needs the biggest number."
    elif categories:
        mistake = "The categories are not in order of rarity. The flush and high card both move."
    elif ranks:
        mistake = "Within a category, the ranks must be compared, and before the deciding card."
    fail(f"`{high[2]}`{deals} should beat `{low[2]}`, but not with your scores.", mistake)
