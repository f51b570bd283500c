from itertools import product

from cardlib import Deck, Hand, Rank, blackjack, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles

# Our versions, which the chapter uses until the reader's own have passed.


def my_points(card):
    return 1 if card.rank == Rank.ACE else min(int(card.rank), 10)


def my_total(hand):
    return blackjack.total(hand)


def my_by_table(mine, my_cards, dealers, dealer_cards):
    if mine > 21:
        return -1
    if mine == 21 or my_cards == 5 or dealers > 21:
        return 1
    if dealers == 21 or dealer_cards == 5:
        return -1
    return (mine > dealers) - (mine < dealers)


def dealer_must_hit(dealers, dealer_cards):
    return dealers < 17 and dealer_cards < 5


def my_dealer_turn(cards, hand):
    while dealer_must_hit(my_total(hand), len(hand)):
        hand = hand + [cards.pop(0)]
    return hand


def my_total_and_cards(state):
    low, has_ace, cards = state
    return low + 10 if has_ace and low <= 11 else low, cards


@exercise("my_points")
def test_my_points(answer):
    for card in Deck():
        right = my_points(card)
        mistakes = {
            "The ace counts 10. Its rank is 14, so ask about it first.": min(int(card.rank), 10),
            "The ace counts 11. Here it is always 1.": 11 if right == 1 else right,
        }
        expect(answer, card, returns=right, mistakes=mistakes)


@exercise("my_total")
def test_my_total(answer):
    chosen = ["9c 7d", "As 5d", "Kh As", "As Ah", "As 5d 6c", "5d As 9c", "Ks Qh 5d", "As Ah Kc"]
    some = piles([2, 3, 4, 5], each=10, deck=parse_cards("As Ah Ac 2c 4d 6d 9c 10h Kh"))
    for hand in [*map(parse_cards, chosen), *map(Hand, some)]:
        low, right = sum(map(my_points, hand)), my_total(hand)
        has_ace = any(card.rank == Rank.ACE for card in hand)
        mistakes = {
            "An ace never counts 11.": low,
            "Exactly 21 is not a bust, so there is room for the 10.": low if right == 21 else right,
            "The 10 is added even when it busts the hand.": low + 10 * has_ace,
            "The 10 is added even when there is no ace.": low + 10 * (low <= 11),
        }
        expect(answer, hand, returns=right, mistakes=mistakes)


@exercise("is_soft")
def test_is_soft(answer):
    for cards in piles([2, 3, 4], each=15, deck=parse_cards("As Ah 2c 4d 6d 9c 10h Kh")):
        low = sum(1 if card.rank == Rank.ACE else min(card.rank, 10) for card in cards)
        has_ace = any(card.rank == Rank.ACE for card in cards)
        mistakes = {"An ace is not enough. It must count 11.": has_ace}
        expect(answer, Hand(cards), returns=blackjack.total(cards) > low, mistakes=mistakes)


@exercise("my_by_table")
def test_my_by_table(answer):
    ends = [*product([17, 20, 21], [2, 4, 5]), *product([22, 24], [3, 5]), (12, 5)]
    for (mine, my_cards), (dealers, dealer_cards) in product([*ends, (12, 2), (18, 3)], ends):
        right = my_by_table(mine, my_cards, dealers, dealer_cards)
        mistakes = {
            "The dealer's five cards are missed. See line 4.": my_by_table(
                mine, my_cards, dealers, 3
            ),
            "Your five cards are missed. See line 2.": my_by_table(mine, 3, dealers, dealer_cards),
            "When both are over 21, you lose. Line 1 comes first.": 1 if dealers > 21 else right,
        }
        expect(answer, mine, my_cards, dealers, dealer_cards, returns=right, mistakes=mistakes)


@exercise("dealer_must_hit")
def test_dealer_must_hit(answer):
    for cards in [2, 3, 4, 5]:
        for total in range(12, 23):
            mistakes = {
                "A turn also ends at five cards.": total < 17,
                "The dealer stops at exactly 17 too.": total <= 17 and cards < 5,
                "Both must hold: a low total `and` room for a card.": total < 17 or cards < 5,
            }
            expect(answer, total, cards, returns=total < 17 and cards < 5, mistakes=mistakes)


@exercise("my_dealer_turn")
def test_my_dealer_turn(answer):
    for held, pile in [
        ("Ks 7d", "2c 9h"),
        ("Ks 6d", "3c 9h"),
        ("Ks 6d", "Qc 9h"),
        ("5s 4d", "3c 6h 9h"),
        ("As 6d", "2c 9h"),
        ("As 5d", "9c 4h 8h"),
        ("2s 3d", "2c 4h 3h 9h"),
    ]:
        hand, cards = parse_cards(held), list(parse_cards(pile))
        left = list(cards)
        right = my_dealer_turn(left, hand)
        mistakes = {"The dealer takes one card at most. Keep checking.": right[:3]}
        expect(answer, cards, hand, returns=right, leaves=left, mistakes=mistakes)


@exercise("move_value")
def test_move_value(answer):
    mistakes = {
        "A tie loses nothing.": -0.4,
        "The move loses more often than it wins, so its value is below 0.": 0.2,
        "Give the value for one chip, not for 100.": -20,
    }
    expect_prediction(answer, -0.2, mistakes=mistakes)


@exercise("add_up")
def test_add_up(answer):
    for numbers in [[], [4], [2, 5], [10, 1, 6], [3, 3, 9, 2], [7, 1, 1, 8, 10]]:
        mistakes = {"An empty list adds up to 0, not 1.": sum(numbers) + 1}
        expect(answer, numbers, returns=sum(numbers), mistakes=mistakes)


@exercise("add_up")
def test_add_up_calls_itself(answer):
    if hasattr(answer, "__code__") and "add_up" not in answer.__code__.co_names:
        fail("The totals are right, but `add_up` never calls itself. Use recursion.")


@exercise("my_total_and_cards")
def test_my_total_and_cards(answer):
    for state in product([7, 10, 11, 12, 16, 22], [True, False], [3, 4, 5]):
        low, has_ace, cards = state
        mistakes = {
            "Exactly 21 is not a bust, so there is room for the 10.": (
                low + 10 * (has_ace and low < 11),
                cards,
            ),
            "The 10 is added even when there is no ace.": (low + 10 * (low <= 11), cards),
        }
        expect(answer, state, returns=my_total_and_cards(state), mistakes=mistakes)


@exercise("never_bust")
def test_never_bust(answer):
    for soft, totals in [(False, range(5, 21)), (True, range(13, 21))]:
        for total in totals:
            move = "hit" if soft or total <= 11 else "stand"
            mistakes = {}
            if soft:
                mistakes["A soft hand cannot bust: its ace can drop to 1."] = "stand"
            elif total == 11:
                mistakes["From 11, a ten makes 21 and an ace counts 1, so nothing busts."] = "stand"
            situation = blackjack.Situation(total, dealer=7, soft=soft)
            expect(answer, situation, returns=move, mistakes=mistakes)
