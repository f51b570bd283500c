from fractions import Fraction
from itertools import product

from cardlib.cards import JOKERS
from cardlib.course.checking import (
    exercise,
    expect,
    expect_prediction,
    expect_test,
    piles,
    same,
    sealed,
)


@exercise("deal_bottom", points=2)
def test_deal_bottom(answer):
    for cards in piles([1, 2, 3, 5, 0, 20], each=1):
        for count in [*range(1, len(cards) + 1), 0]:
            upside_down = cards[::-1]
            mistakes = {
                "The right cards are returned, but they are left in the deck.": cards,
                "The cards come from the top of the deck, not the bottom.": cards[:count],
                "The bottom card is taken first, so it must come first in the result.": (
                    upside_down[:count][::-1]
                ),
            }
            left = cards[: len(cards) - count]
            expect(
                answer, cards, count, returns=upside_down[:count], leaves=left, mistakes=mistakes
            )
        mistakes = {"Cards are taken before the error. Check the count first.": []}
        expect(answer, cards, len(cards) + 1, raises=ValueError, leaves=cards, mistakes=mistakes)


@exercise("cheated_seat", points=2)
def test_cheated_seat(answer):
    mistakes = {
        "That is the chance after a fair shuffle.": Fraction(3, 52),
        "One of this seat's positions is the one where the ace began.": Fraction(3, 51),
        "The ace cannot stay, so it has fewer than 52 positions to go to.": sealed("gixtkmq"),
        "The seat gets three cards, so more than one position is its own.": lambda got: (
            got in (Fraction(1, 51), Fraction(1, 52))
        ),
        "Only twelve cards are dealt, so the ace may go to nobody.": lambda got: (
            got in (Fraction(1, 4), Fraction(2, 11), Fraction(3, 11))
        ),
        "The ace cannot stay at position 6, but the seat has other positions too.": 0,
    }
    expect_prediction(answer, sealed("gixtkmi"), mistakes=mistakes)


@exercise("remove_jokers", points=2)
def test_remove_jokers(answer):
    for others in piles([1, 2, 3, 0], each=1):
        for gaps in product(range(4), repeat=len(others) + 1):
            cards = [JOKERS[i % 2] for i in range(gaps[0])]
            for card, gap in zip(others, gaps[1:], strict=True):
                cards += [card, *(JOKERS[i % 2] for i in range(gap))]
            mistakes = {
                "The list is never changed. `cards = …` would only make a new list.": cards,
                "When a joker is removed, the next card slides into its place and is skipped.": (
                    skipping(cards)
                ),
                "Only the first joker is removed.": without_first(cards, JOKERS),
                "Each kind of joker is removed only once, but a shoe holds more.": without_first(
                    without_first(cards, JOKERS[:1]), JOKERS[1:]
                ),
            }
            expect(answer, cards, leaves=others, mistakes=mistakes)
    for pairs in [2, 4, 12]:
        mistakes = {
            "In a long row of jokers, one slips through.": lambda got: set(got) <= set(JOKERS)
        }
        expect(answer, [*JOKERS] * pairs, leaves=[], mistakes=mistakes)


def skipping(cards):
    left = list(cards)
    for card in left:
        if card.is_joker:
            left.remove(card)
    return left


def without_first(cards, kinds):
    at = next((i for i, card in enumerate(cards) if card in kinds), len(cards))
    return cards[:at] + cards[at + 1 :]


class Dealt(list):
    """A list that also equals a Hand of the same cards, so that a test may compare with either."""

    def __eq__(self, other):
        return same(other, self)

    def __ne__(self, other):
        return not self == other


def by_turns(cards, players, each):
    rounds = [[cards.pop(0) for _ in range(players)] for _ in range(each)]
    return [Dealt(turn[seat] for turn in rounds) for seat in range(players)]


def by_slices(cards, players, each):
    taken, cards[:] = cards[: players * each], cards[players * each :]
    return [Dealt(taken[seat::players]) for seat in range(players)]


def in_blocks(cards, players, each):
    return [by_turns(cards, 1, each)[0] for _ in range(players)]


def burns_a_card(cards, players, each):
    hands = by_turns(cards, players, each)
    del cards[:1]
    return hands


def three_seats_only(cards, players, each):
    return by_turns(cards, players, each) if players == 3 else in_blocks(cards, players, each)


def keeps_the_last(cards, players, each):
    return by_turns(cards, players, each - (players * each == len(cards)))


@exercise("test_deal", points=4)
def test_test_deal(answer):
    expect_test(
        answer,
        right=[by_turns, by_slices],
        wrong={
            "gives each player all their cards at once": in_blocks,
            "leaves the dealt cards in the list": lambda cards, players, each: by_turns(
                cards[:], players, each
            ),
            "loses one extra card": burns_a_card,
            "is right only for some numbers of players": three_seats_only,
            "cannot deal the last card of the list": keeps_the_last,
        },
    )
