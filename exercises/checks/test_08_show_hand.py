from itertools import combinations
from random import Random

from cardlib import Deck, Hand, Rank, parse_cards, showhand
from cardlib.course.checking import call, exercise, expect, expect_prediction, fail, piles, sealed


@exercise("speaks_first", points=1)
def test_speaks_first(answer):
    for players, each in [(2, 2), (3, 2), (5, 2), (3, 3), (5, 5)]:
        for cards in piles([players * each], each=10, deck=Deck(lowest=Rank.EIGHT)):
            face_up = cards[players:]
            best = sorted(face_up)[-1]
            ranks = [card.rank for card in face_up]
            mistakes = {
                "The result is a card or a hand. Return the number of the seat.": lambda got: (
                    not isinstance(got, int)
                ),
                "Equal ranks are decided by suit. Compare whole cards.": lambda got: (
                    best.rank in ranks[got::players]
                ),
                "The first card of each hand is face down, and must not count.": cards.index(
                    max(cards)
                )
                % players,
                "Another seat shows a higher card. Look at all the face-up cards.": lambda got: (
                    got in range(players)
                ),
            }
            hands = Deck.from_cards(cards).deal(players, each)
            expect(answer, hands, returns=face_up.index(best) % players, mistakes=mistakes)


@exercise("flushes_of_32", points=1)
def test_flushes_of_32(answer):
    mistakes = {
        "That includes the straight flushes.": 224,
        "That is the count for one suit.": lambda got: got in (52, 56),
        "Count the straights again. The lowest starts at 7, and the highest at 10.": lambda got: (
            got in (204, 212)
        ),
    }
    expect_prediction(answer, sealed("giydq"), mistakes=mistakes)


@exercise("decider", points=3, forbid=["cardlib.poker.score"])
def test_decider(answer):
    low_cards = [card for card in Deck() if card.rank in (14, 2, 3, 4, 5, 6)]
    for cards in [*piles([5], each=40), *piles([5], each=200, deck=low_cards)]:
        wanted = showhand.score(cards).deciding_card
        mistakes = {
            "The rank is right. Of its cards, the best suit decides.": lambda got: (
                got.rank == wanted.rank
            ),
            "In A-2-3-4-5 the ace is low, so the five decides.": lambda _: (
                {card.rank for card in cards} == {14, 2, 3, 4, 5}
            ),
            "Of ranks that are equally common, the highest is compared first.": lambda got: (
                got.rank < wanted.rank
            ),
            "A pair or a bigger group is compared before any single card.": lambda got: (
                got.rank > wanted.rank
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
    for low, high in combinations(sorted(hands, key=lambda row: row[:2]), 2):
        if low[:2] != high[:2] and not high[3] > low[3]:
            mistake = (
                "The categories are not in order of rarity. The flush and high card both move."
            )
            if hands[0][3] > hands[-1][3]:
                mistake = "The order is backwards. The best category needs the biggest number."
            elif low[0] == high[0]:
                mistake = "When every rank ties, the suit of the deciding card must decide."
            elif low[0] // 2 == high[0] // 2:
                mistake = "Within a category, the ranks must be compared before the deciding card."
            fail(f"`{high[2]}` should beat `{low[2]}`, but not with your scores.", mistake)
