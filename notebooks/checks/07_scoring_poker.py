from collections import Counter

from cardlib import Hand, parse_cards, poker
from cardlib.course.checking import call, exercise, expect, expect_prediction, fail, piles, show

ORDER = [
    "high card", "pair", "two pair", "three of a kind", "straight",
    "flush", "full house", "four of a kind", "straight flush",
]  # fmt: skip
WHEEL = "As 2d 3h 4c 5c"
CHOSEN = [
    "Jh Jd As 6c 3h", "4c Ks 9s 4d Kh", "7s Ad 7h 2c 7d", "8s 8h 8d Kc Kh", "Qs Qh Qc Qd 3s",
    "Ad Qs 9h 5c 3d", "Ts 9d 8h 7h 6c", "Ac Jc 8c 4c 2c", "9h 8h 7h 6h 5h", WHEEL,
    "3d Ad 5d 2d 4d", "Ts Jd Qh Kc Ac", "Th Jh Qh Kh Ah", "Qs Kd Ah 2c 3c", "2s 3d 4h 5c 6c",
    "Ks Kh Kd 9c 9h", "9s 9h 8d 6c 5h", "As 2d 3h 4c 6c", "As 5d 5h 3c 2c", "As Ad 2h 3c 4c",
    "2s 9h Jh 4h 7h", "9h 2s Jh 4h 7h", "9h Jh 2s 4h 7h", "9h Jh 4h 2s 7h", "9h Jh 4h 7h 2s",
]  # fmt: skip

# Our versions, which the chapter uses until the reader's own have passed.


def my_groups(hand):
    counts = Counter(int(card.rank) for card in hand)
    return sorted([(count, rank) for rank, count in counts.items()], reverse=True)


def my_is_flush(hand):
    return len({card.suit for card in hand}) == 1


def my_in_a_row(ranks):
    return len(ranks) == 5 and max(ranks) - min(ranks) == 4


def plain_ranks(hand):
    return tuple(rank for _, rank in my_groups(hand))


def my_ranks(hand):
    found = plain_ranks(hand)
    return (5, 4, 3, 2, 1) if found == (14, 5, 4, 3, 2) else found


def my_category(hand):
    return str(poker.score(hand).category)


def my_score(hand):
    return ORDER.index(my_category(hand)), my_ranks(hand)


def hands():
    return [*map(parse_cards, CHOSEN), *map(Hand, piles([5]))]


@exercise("my_groups")
def test_my_groups(answer):
    for hand in hands():
        right = my_groups(hand)
        mistakes = {
            "Each pair has its rank first. The count should come first.": sorted(
                [(rank, count) for count, rank in right], reverse=True
            ),
            "The smallest group comes first. Sort the other way.": right[::-1],
        }
        expect(answer, hand, returns=right, mistakes=mistakes)


@exercise("is_full_house")
def test_is_full_house(answer):
    three_ranks = parse_cards("8s 8h 8c 8d Ks Kh Kc 3s 3d")
    for cards in [*piles([5], each=40, deck=three_ranks), *piles([5])]:
        wanted = str(poker.score(cards).category) == "full house"
        two_ranks = len({card.rank for card in cards}) == 2
        mistakes = {"Four of a kind has two groups too.": two_ranks}
        expect(answer, Hand(cards), returns=wanted, mistakes=mistakes)
    expect(answer, parse_cards("Qs Qh Qc Qd 3s"), returns=False)


@exercise("my_is_flush")
def test_my_is_flush(answer):
    for hand in hands():
        expect(answer, hand, returns=my_is_flush(hand))


@exercise("my_in_a_row")
def test_my_in_a_row(answer):
    for ranks in map(plain_ranks, hands()):
        mistakes = {
            "The gap is not enough. There must be five ranks.": max(ranks) - min(ranks) == 4
        }
        expect(answer, ranks, returns=my_in_a_row(ranks), mistakes=mistakes)


@exercise("my_ranks")
def test_my_ranks(answer):
    for hand in hands():
        mistakes = {"The wheel's ace still counts 14.": plain_ranks(hand)}
        expect(answer, hand, returns=my_ranks(hand), mistakes=mistakes)


@exercise("my_ranks")
def test_my_ranks_are_a_tuple(answer):
    for hand in map(parse_cards, [WHEEL, CHOSEN[0]]):
        if not isinstance(got := call(answer, hand), tuple):
            fail(f"For {hand}, it should give a tuple, in round brackets, but gave `{show(got)}`.")


@exercise("my_category")
def test_my_category(answer):
    for hand in hands():
        right = my_category(hand)
        both, wheel = right == "straight flush", my_ranks(hand) != plain_ranks(hand)
        mistakes = {
            "A straight flush is called a flush. Ask about it first.": "flush" if both else right,
            "A straight flush is called a straight. Ask about it first.": (
                "straight" if both else right
            ),
            "The wheel is missed. Give `ranks(hand)` to `in_a_row`.": (
                ("flush" if both else "high card") if wheel else right
            ),
        }
        expect(answer, hand, returns=right, mistakes=mistakes)


@exercise("my_score")
def test_my_score(answer):
    for hand in hands():
        number, ranks = my_score(hand)
        mistakes = {
            "Names compare in the order of the alphabet. Use the position in `ORDER`.": (
                ORDER[number],
                ranks,
            ),
            "The wheel's ace still counts 14. Use `ranks`.": (number, plain_ranks(hand)),
        }
        expect(answer, hand, returns=(number, ranks), mistakes=mistakes)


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
