from itertools import groupby
from random import Random

from cardlib import Deck, Rank, Suit, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, fail, piles, written_answer


def is_red(card):
    return card.suit in (Suit.HEARTS, Suit.DIAMONDS)


@exercise("red_lead")
def test_red_lead(answer, dealt):
    """That is not the red total less the black one."""

    def lead(value):
        return sum(value(card.rank) * (1 if is_red(card) else -1) for card in dealt)

    mistakes = {"The cards are counted by their ranks, with 11 to 14 for J, Q, K and A.": lead(int)}
    right = lead(lambda rank: 1 if rank == Rank.ACE else min(rank, 10))
    expect_prediction(answer, right, mistakes=mistakes)


@exercise("longest_streak")
def test_longest_streak(answer, dealt):
    """That is not the first of the longest streaks."""
    longest = max((list(streak) for _, streak in groupby(dealt, is_red)), key=len)
    if len(answer) < len(longest):
        fail("It is too short.", "That is a streak, but your row has a longer one.")
    if list(answer) != longest:
        fail("It is too late.")


@exercise("best_of_suits", points=1)
def test_best_of_suits_with_jokers(answer):
    """It goes wrong on a larger pile, from a deck with jokers."""
    for cards in piles([10, 30, 54], deck=Deck(jokers=True)):
        best = {card.suit: card for card in sorted(cards) if not card.is_joker}
        expect(answer, cards, returns=best)


@exercise("without_twins", points=1)
def test_without_twins_anywhere(answer):
    """It goes wrong on a pile with many copies of a few kings and queens."""
    rng = Random(1)
    for different in piles(range(1, 7), deck=parse_cards("Ks Kh Kd Qs Qh Qd")):
        cards = rng.choices(different, k=12)
        expect(answer, cards, returns=list(dict.fromkeys(cards)))


written_answer(
    "why_backup_shrinks",
    rubric={
        "Says that both names stand for one list, and that = copies nothing.": 1,
        "Makes a real backup, such as list(hand) or hand[:].": 1,
        "Says that cards cannot be changed, so two lists can share them.": 1,
    },
)
