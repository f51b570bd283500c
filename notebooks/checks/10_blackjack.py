from cardlib import Hand, Rank, blackjack, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles


@exercise("is_soft")
def test_is_soft(answer):
    for cards in piles([2, 3, 4], each=15, deck=parse_cards("As Ah 2c 4d 6d 9c 10h Kh")):
        low = sum(1 if card.rank == Rank.ACE else min(card.rank, 10) for card in cards)
        has_ace = any(card.rank == Rank.ACE for card in cards)
        mistakes = {"An ace is not enough. It must count 11.": has_ace}
        expect(answer, Hand(cards), returns=blackjack.total(cards) > low, mistakes=mistakes)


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
