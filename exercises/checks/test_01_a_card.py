from random import Random

from cardlib import Card, Deck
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
            "The rank and the suit have changed roles. Whole suits come first.": 13 * column + row,
            "The cards are counted rank by rank. Here whole suits come first.": 4 * column + row,
            "A suit holds 13 cards, so each earlier suit adds more than 1.": row + column,
            "Each earlier suit adds its number of cards, not the number of suits.": 4 * row
            + column,
            "A suit holds 13 cards. The 12 is only the position of its last one.": 12 * row
            + column,
            "The suit is left out, so every card gets the code of a spade.": column,
            "The two positions are multiplied. Count the earlier suits' cards, then add.": (
                lambda got: got in (row * column, (row + 1) * column, (row + 1) * (column + 1))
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
        "The number ranks count too: every digit comes before every letter.": lambda got: (
            got in (2, 3)
        ),
    }
    expect_prediction(answer, sealed("geza"), mistakes=mistakes)


@exercise("is_face", points=2)
def test_is_face(answer):
    for card in Deck():
        pair = SUITS.index(card.suit), (card.rank - 1) % 13
        value = pair[1]
        mistakes = {
            "The values count from 0, so each is one less than the number on the card.": value > 10,
            "The king is left out. He is a face card too.": value in (10, 11),
            "The ten is not a face card. Which value does it have here?": value > 8,
            "The ace is not a face card.": value in (0, 10, 11, 12),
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
        as_text = sorted(mixed, key=lambda card: card.rank.symbol)
        mistakes = {
            "The ranks moved, but the suits did not move with them.": (wanted[0], suits),
            "The suits are sorted on their own, so they part from their ranks.": lambda got: any(
                same(got, (order, sorted(suits, key=key)))
                for order in (wanted[0], sorted(ranks))
                for key in (None, "♠♥♣♦".index)
            ),
            "The suits move the opposite way to the ranks. Ask where each rank came from.": (
                wanted[0],
                [suits[hand.index(card)] for card in mixed],
            ),
            "The ranks are sorted as text. Use their positions in `RANKS`.": columns(as_text),
            "Only one list is returned. Return the ranks and the suits.": wanted[0],
            "The result is a list of cards. Return one list of ranks and one of suits.": list(
                zip(*wanted, strict=True)
            ),
            "The cards go from highest to lowest. The two should come first.": columns(hand[::-1]),
        }
        expect(answer, ranks, suits, returns=wanted, mistakes=mistakes)


def columns(cards):
    return [card.rank.symbol for card in cards], [card.suit.symbol for card in cards]
