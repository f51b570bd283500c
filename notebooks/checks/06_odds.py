from fractions import Fraction

from cardlib import Deck, Rank
from cardlib.course.checking import exercise, expect, expect_prediction, piles


@exercise("face_chance")
def test_face_chance(answer):
    for cards in piles(range(1, 8), deck=Deck(lowest=Rank.NINE)):
        faces = sum(card.rank in (11, 12, 13) for card in cards)
        aces = sum(card.rank == Rank.ACE for card in cards)
        mistakes = {
            "An ace ranks above the king, but it is not a face.": (faces + aces) / len(cards),
            "The list does not always hold 52 cards.": faces / 52,
        }
        expect(answer, cards, returns=faces / len(cards), mistakes=mistakes)


@exercise("three_spades")
def test_three_spades(answer):
    mistakes = {
        "Each spade that is dealt leaves one spade fewer, and one card fewer.": Fraction(1, 64),
        "The deck gets smaller too.": Fraction(13 * 12 * 11, 52**3),
    }
    expect_prediction(answer, Fraction(11, 850), mistakes=mistakes)


@exercise("poll_margin")
def test_poll_margin(answer):
    mistakes = {"That is one standard error. The margin is two.": 0.02}
    expect_prediction(answer, 0.04, within=0.001, mistakes=mistakes)
