from random import Random

from quiz_forms import as_cards, expect_whole, some_cards

from cardlib import Suit, parse_cards
from cardlib.course.checking import exercise, expect, fail, piles, show, written_answer


@exercise("two_lost_cards", points=2, deal=some_cards(50, 50))
def test_two_lost_cards(answer, dealt):
    cards = as_cards(answer)
    if len(cards) != 2:
        fail(f"Two cards are lost, but your list has {len(cards)}.")
    for card in cards:
        if card in dealt or card.is_joker:
            fail(f"`{card}` is not one of the lost cards.")


@exercise("red_lead", points=2, deal=some_cards(20, 32), hidden=True)
def test_red_lead(answer):
    expect_whole(answer)


@exercise("longest_streak", points=2, deal=some_cards(39, 39), hidden=True)
def test_longest_streak(answer, dealt):
    cards = as_cards(answer)
    stretches = [list(dealt[start : start + len(cards)]) for start in range(len(dealt))]
    if not cards or cards not in stretches:
        fail(f"`{show(cards)}` is not a stretch of neighbouring cards in your row.")
    if len({card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards}) > 1:
        fail(f"`{show(cards)}` has both colours, so it is no streak.")


@exercise("best_of_suits", points=2, hidden=True)
def test_best_of_suits(answer):
    for cards in piles([1, 2, 3, 5, 8, 0], each=5):
        mistakes = {
            "The result keeps the last card of each suit, not the highest.": {
                card.suit: card for card in cards
            },
        }
        best = {card.suit: card for card in sorted(cards)}
        expect(answer, cards, returns=best, mistakes=mistakes)


@exercise("without_twins", points=2, hidden=True)
def test_without_twins(answer):
    expect(answer, list(parse_cards("4s 9h 4s 4s Kd")), returns=parse_cards("4s 9h Kd"))
    rng = Random(5)
    for different in piles([1, 2, 3, 4, 0], each=4, deck=parse_cards("As 4s 7c 9h Kd")):
        twins = rng.choices(different, k=2) if different else []
        expect(answer, different + twins, returns=different)


written_answer("why_backup_shrinks", points=3)
