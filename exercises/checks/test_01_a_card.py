from random import Random

from cardlib import Card, Deck, Rank
from cardlib.cards import SUITS
from cardlib.course.checking import exercise, expect, expect_prediction, expect_test, same, sealed


@exercise(
    "card_code",
    points=1,
    forbid=["cardlib.Card.code", "cardlib.Card.from_code", "cardlib.Card.parse"],
)
def test_card_code(answer):
    for card in [*Deck()[15:], *Deck()[:15]]:
        row, column = divmod(card.code, 13)
        mistakes = {
            "The code counts ranks from 0, so the two is 0. Use the rank's position.": card.code
            + 2,
            "The rank and the suit have changed roles. Whole suits come first.": lambda got: (
                got in (4 * column + row, 13 * column + row)
            ),
            "A suit holds 13 cards, so each earlier suit adds more than that.": lambda got: (
                got in (row + column, 4 * row + column, 12 * row + column)
            ),
        }
        expect(answer, card.rank.symbol, card.suit.symbol, returns=card.code, mistakes=mistakes)


@exercise("below_queen", points=1)
def test_below_queen(answer):
    mistakes = {
        "That is how cards compare. Strings compare by the alphabet.": 10,
        "Check each of the letters J, K and A against Q in the alphabet.": lambda got: (
            got in (9, 11)
        ),
        "A string is not less than itself.": 13,
    }
    expect_prediction(answer, sealed("geza"), mistakes=mistakes)


@exercise("is_face", points=2)
def test_is_face(answer):
    for card in Deck():
        pair = SUITS.index(card.suit), (card.rank - 1) % 13
        mistakes = {
            "The values count from 0, so each is one less than the number on the card.": lambda _: (
                card.rank in (Rank.TEN, Rank.JACK)
            ),
            "`value == 1 or 2` does not compare with 2. Write `value ==` each time.": lambda got: (
                type(got) is int and got > 1
            ),
            "The king is left out. He is a face card too.": lambda _: card.rank is Rank.KING,
        }
        expect(answer, pair, returns=card.rank.symbol in ("J", "Q", "K"), mistakes=mistakes)


TEXT = [str(card) for card in Deck()]


@exercise("test_decode", points=3)
def test_test_decode(answer):
    expect_test(
        answer,
        right=[lambda code: TEXT[code], lambda code: str(Card.from_code(code))],
        wrong={
            "counts the cards from 1": lambda code: TEXT[code - 1],
            "mixes up clubs and diamonds": lambda code: TEXT[code].translate(
                str.maketrans("♣♦", "♦♣")
            ),
            "writes the ten as a 1": lambda code: TEXT[code].replace("10", "1"),
            "is wrong only for the last card": lambda code: TEXT[code % 51],
        },
    )


@exercise("sort_together", points=3)
def test_sort_together(answer):
    rng = Random(1)
    for size in [2] * 12 + [3, 3, 5, 5, 8, 13, 1]:
        hand = sorted(Deck()[13 * rng.randrange(4) + rank] for rank in rng.sample(range(13), size))
        mixed = rng.sample(hand, size)
        (ranks, suits), wanted = columns(mixed), columns(hand)
        mistakes = {
            "The ranks moved, but the suits did not move with them.": lambda got: (
                same(got[0], wanted[0]) and len(got) == 2
            ),
            "The ranks are sorted as text. Use their positions in `RANKS`.": lambda got: same(
                got[0], sorted(ranks)
            ),
            "Only one list is returned. Return the ranks and the suits.": wanted[0],
        }
        expect(answer, ranks, suits, returns=wanted, mistakes=mistakes)


def columns(cards):
    return [card.rank.symbol for card in cards], [card.suit.symbol for card in cards]
