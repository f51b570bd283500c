from random import Random

from cardlib import Card
from cardlib.cards import RANKS, SUITS
from cardlib.course.checking import exercise, expect, expect_prediction, piles, same, sealed


@exercise("red_cards", points=1)
def test_red_cards(answer):
    for cards in piles([2, 3, 5, 13, 52, 0], each=5):
        hearts, diamonds = ({c for c in cards if c.suit.symbol == suit} for suit in "♥♦")
        wanted = sorted(hearts | diamonds, key=cards.index)
        mistakes = {
            "Every card passes. In `suit == A or B`, B counts as true: compare twice.": cards,
            "The cards are right, but their order has changed.": lambda got: (
                sorted(got) == sorted(wanted)
            ),
            "No card passes. Use `or`, and compare with `Suit.HEARTS`, not with text.": [],
            "Some red cards are missing. Keep hearts `or` diamonds.": lambda got: (
                set(got) < set(wanted)
            ),
        }
        expect(answer, cards, returns=wanted, mistakes=mistakes)


@exercise("shoe_size", points=1)
def test_shoe_size(answer):
    mistakes = {
        "One rank is missing. From nine to ace, both ends count.": lambda got: got in (80, 82, 88),
        "Each deck brings its own two jokers.": lambda got: got in (96, 98),
    }
    expect_prediction(answer, sealed("geydi"), mistakes=mistakes)


@exercise("from_to", points=2)
def test_from_to(answer):
    rng = Random(2)
    for cards in piles([4, 5, 13, 52, 1], each=6):
        before = rng.randrange(max(1, len(cards) - 2))
        wanted = cards[before:][: rng.randint(2, 13)]
        mistakes = {
            "The slice stops too early. It already leaves out its stop.": lambda got: (
                got and same(got, wanted[:-1])
            ),
            "The result is empty. The slice starts too late, or it stops too early.": [],
            "The slice goes one card too far.": lambda got: len(got) == len(wanted) + 1,
            "The slice starts too late. The card that people call 1 has index 0.": lambda got: (
                wanted[0] not in got
            ),
        }
        expect(answer, cards, before + 1, before + len(wanted), returns=wanted, mistakes=mistakes)


@exercise("arrange", points=4)
def test_arrange(answer):
    rng = Random(3)
    for longest in [1] * 4 + [2] * 8 + [3] * 8 + [6] * 4:
        lengths, wanted = {suit: rng.randint(0, longest) for suit in SUITS}, []
        for length in range(longest, 0, -1):
            for suit in (suit for suit in SUITS if lengths[suit] == length):
                wanted += [Card(rank, suit) for rank in sorted(rng.sample(RANKS, length))[::-1]]
        suits = [card.suit for card in wanted]
        mistakes = {
            "The order is backwards. The biggest should come first.": wanted[::-1],
            "Within a suit, the highest card should come first.": lambda got: (
                [card.suit for card in got] == suits
            ),
            "Suits of equal length must stay apart, in the order ♠ ♥ ♣ ♦.": lambda got: (
                [lengths[card.suit] for card in got] == [lengths[suit] for suit in suits]
            ),
            "The length of each suit must be compared first.": lambda got: (
                sorted(got) == sorted(wanted)
            ),
        }
        expect(answer, rng.sample(wanted, len(wanted)), returns=wanted, mistakes=mistakes)
