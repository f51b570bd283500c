from fractions import Fraction
from itertools import combinations, permutations

from quiz_forms import as_cards, expect_chance, some_cards

from cardlib import Deck, Hand, Rank, Suit, parse_cards
from cardlib.course.checking import exercise, expect, fail, piles, written_answer


def hearts_and_faces(cards):
    hearts = sum(card.suit == Suit.HEARTS for card in cards)
    return hearts, sum(Rank.JACK <= card.rank <= Rank.KING for card in cards)


def sixteen_that_can_be_rigged(rng):
    while hearts_and_faces((cards := rng.sample(list(Deck()), 16))[:12]) != (4, 3):
        pass
    return Hand(sorted(cards))


@exercise("rigged_dozen", points=2, deal=sixteen_that_can_be_rigged)
def test_rigged_dozen(answer, dealt):
    cards = as_cards(answer)
    for card in cards:
        if card not in dealt:
            fail(f"`{card}` is not one of your 16 cards.")
    if len(cards) != 12:
        fail(f"Choose 12 cards. Your list has {len(cards)}.")
    hearts, faces = (Fraction(count, 12) for count in hearts_and_faces(cards))
    if (hearts, faces) != (Fraction(1, 3), Fraction(1, 4)):
        fail(f"With your cards, a heart has chance {hearts} and a face card has chance {faces}.")


@exercise("matching_suits_chance", points=2, deal=some_cards(18, 39), hidden=True)
def test_matching_suits_chance(answer):
    expect_chance(answer)


@exercise("some_face_chance", points=2, deal=some_cards(22, 44), hidden=True)
def test_some_face_chance(answer):
    expect_chance(answer)


@exercise("all_red_chance", points=2, hidden=True)
def test_all_red_chance(answer):
    for cards in [list(parse_cards("Ah 4d 7c")), *piles(range(3, 9))]:
        red = [card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in cards]
        for count in range(1, min(sum(red), 3) + 1):
            deals = list(map(all, combinations(red, count)))
            mistakes = {
                "Each card is put back before the next is dealt. The pile should shrink.": (
                    Fraction(sum(red), len(red)) ** count
                )
            }
            chance = Fraction(sum(deals), len(deals))
            expect(answer, cards, count, returns=chance, mistakes=mistakes)


@exercise("ace_then_spade", points=2, hidden=True)
def test_ace_then_spade(answer):
    deck = parse_cards("Ah Ad Ac 4s 9s Ks 7c 2h")
    for cards in [list(parse_cards("Ah 4s 7c")), *piles(range(2, 8), deck=deck)]:
        deals = [a.rank == Rank.ACE and b.suit == Suit.SPADES for a, b in permutations(cards, 2)]
        expect(answer, cards, returns=Fraction(sum(deals), len(deals)))


written_answer("why_black_is_due", points=3)
