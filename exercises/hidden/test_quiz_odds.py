from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

from cardlib import Deck, Rank, Suit, parse_cards
from cardlib.course.checking import exercise, expect, expect_prediction, piles, written_answer


@exercise("matching_suits_chance")
def test_matching_suits_chance(answer, dealt):
    """That is not the chance for your pile."""
    sizes = Counter(card.suit for card in dealt).values()
    mistakes = {
        "The first card is counted as if it could come again.": (
            Fraction(sum(size**2 for size in sizes), len(dealt) ** 2)
        ),
        "That is the chance for a full deck, not for your pile.": Fraction(12, 51),
    }
    right = Fraction(sum(comb(size, 2) for size in sizes), comb(len(dealt), 2))
    expect_prediction(answer, right, mistakes=mistakes)


@exercise("some_face_chance")
def test_some_face_chance(answer, dealt):
    """That is not the chance for your pile."""
    others = sum(not Rank.JACK <= card.rank <= Rank.KING for card in dealt)
    none = Fraction(comb(others, 5), comb(len(dealt), 5))
    mistakes = {"That is the chance of no face card at all.": none}
    expect_prediction(answer, 1 - none, mistakes=mistakes)


@exercise("all_red_chance", points=1)
def test_all_red_chance_at_the_extremes(answer):
    """It goes wrong when no card is dealt, when too few are red, or when many are dealt."""
    for cards in [*piles([1, 4]), list(Deck())]:
        red = sum(card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards)
        for count in (0, min(len(cards), 20)):
            expect(
                answer, cards, count, returns=Fraction(comb(red, count), comb(len(cards), count))
            )


@exercise("ace_then_spade", points=1)
def test_ace_then_spade_with_the_ace_of_spades(answer):
    """It goes wrong when the ace of spades is among the cards."""
    for others in piles(range(1, 6), deck=parse_cards("Ah Ad 4s 9s 7c")):
        cards = [*others, *parse_cards("As")]
        deals = [a.rank == Rank.ACE and b.suit == Suit.SPADES for a, b in permutations(cards, 2)]
        expect(answer, cards, returns=Fraction(sum(deals), len(deals)))


written_answer(
    "why_black_is_due",
    rubric={
        "Gives 26/47 for the first table and 1/2 for the second.": 1,
        "Says that laying red cards aside changes what is left in the deck.": 1,
        "Says that a deck that is restored and shuffled keeps no trace of earlier cards.": 1,
    },
)
