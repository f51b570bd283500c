from cardlib import Hand, niuniu, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles, show


@exercise("no_bull")
def test_no_bull(answer):
    if not isinstance(answer, Hand) or len(answer) != 5 or len(set(answer)) != 5:
        fail(f"It should be five different cards from `parse_cards`, but it is `{show(answer)}`.")
    if any(card.is_joker for card in answer):
        fail("Niu Niu has no jokers.")
    for three in niuniu.triples(answer):
        fail(f"{Hand(three)} make a multiple of ten, so this hand has a bull.")


@exercise("bull_of_34")
def test_bull_of_34(answer):
    mistakes = {"That is the first digit. The bull is the last.": 3}
    expect_prediction(answer, 4, mistakes=mistakes)


@exercise("is_five_faces")
def test_is_five_faces(answer):
    for cards in piles([5], each=40, deck=parse_cards("10s Js Jh Qs Qd Qc Kc Kh Ad")):
        ranks = {int(card.rank) for card in cards}
        mistakes = {
            "An ace ranks above the king, but it is not a face.": min(ranks) >= 11,
            "A ten is worth 10 points, but it is not a face.": max(ranks) <= 13,
        }
        expect(answer, Hand(cards), returns=ranks <= {11, 12, 13}, mistakes=mistakes)
    expect(answer, parse_cards("Js Jh Qs Kd 2c"), returns=False)
