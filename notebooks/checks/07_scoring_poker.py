from cardlib import Hand, parse_cards, poker
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles, show


@exercise("is_full_house")
def test_is_full_house(answer):
    three_ranks = parse_cards("8s 8h 8c 8d Ks Kh Kc 3s 3d")
    for cards in [*piles([5], each=40, deck=three_ranks), *piles([5])]:
        wanted = str(poker.score(cards).category) == "full house"
        two_ranks = len({card.rank for card in cards}) == 2
        mistakes = {"Four of a kind has two groups too.": two_ranks}
        expect(answer, Hand(cards), returns=wanted, mistakes=mistakes)
    expect(answer, parse_cards("Qs Qh Qc Qd 3s"), returns=False)


@exercise("by_a_kicker")
def test_by_a_kicker(answer):
    other = parse_cards("Kc Kd 5s 5h 2c")
    if not isinstance(answer, Hand) or len(answer) != 5 or len(set(answer)) != 5:
        fail(f"It should be five different cards from `parse_cards`, but it is `{show(answer)}`.")
    for card in answer:
        if card in other or card.is_joker:
            fail(f"{card} is not left in the deck. The other hand is {other}.")
    mine, theirs = poker.score(answer), poker.score(other)
    if (mine.category, mine.ranks[:2]) != (theirs.category, theirs.ranks[:2]):
        fail(f"Your hand is {mine}. A kicker counts only when both pairs tie with {other}.")
    if mine == theirs:
        fail(f"Your hand ties with {other}. Suits never count.")


@exercise("three_queens")
def test_three_queens(answer):
    mistakes = {
        "The seven and the two each have four suits to choose from too.": 4,
        "When one choice follows another, multiply.": 12,
    }
    expect_prediction(answer, 64, mistakes=mistakes)
