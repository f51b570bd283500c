from cardlib import Deck, Rank, parse_cards
from cardlib.course.checking import exercise, expect, piles


@exercise("seat_of")
def test_seat_of(answer):
    for players in [3, 2, 4]:
        for position in range(9):
            mistakes = {
                "That is the round in which the card is dealt, not the seat.": position // players,
                "The number of players is not always three.": position % 3,
            }
            expect(answer, position, players, returns=position % players, mistakes=mistakes)


@exercise("has_repeat")
def test_has_repeat(answer):
    for cards in piles(range(1, 6)):
        expect(answer, cards, returns=False)
        for card in cards:
            expect(answer, [*cards, card], returns=True)


@exercise("up_to_ace")
def test_up_to_ace(answer):
    for above in piles(range(6), deck=[card for card in Deck() if card.rank != Rank.ACE]):
        mistakes = {"The ace itself is counted too.": len(above) + 1}
        expect(answer, [*above, *parse_cards("Ah As")], returns=len(above), mistakes=mistakes)
