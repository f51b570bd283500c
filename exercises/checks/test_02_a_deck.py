from random import Random

from cardlib import Card
from cardlib.cards import RANKS, SUITS
from cardlib.course.checking import exercise, expect, expect_prediction, piles, sealed


@exercise("red_cards", points=1)
def test_red_cards(answer):
    for cards in piles([2, 3, 5, 13, 52, 0], each=5):
        hearts, diamonds = ([c for c in cards if c.suit.symbol == suit] for suit in "♥♦")
        wanted = sorted(hearts + diamonds, key=cards.index)
        mistakes = {
            "Every card passes. In `suit == A or B`, B counts as true: compare twice.": cards,
            "No card passes. Use `or`, and compare with `Suit.HEARTS`, not with text.": [],
            "Only the hearts are kept. Diamonds are red too.": hearts,
            "Only the diamonds are kept. Hearts are red too.": diamonds,
            "The hearts and the diamonds are gathered apart, so the order changes.": hearts
            + diamonds,
            "Those are the black cards.": [card for card in cards if card not in wanted],
        }
        expect(answer, cards, returns=wanted, mistakes=mistakes)


@exercise("shoe_size", points=1)
def test_shoe_size(answer):
    mistakes = {
        "One rank is missing. From nine to ace, both ends count.": lambda got: got in (80, 82, 88),
        "Each deck brings its own two jokers.": lambda got: got in (96, 98),
        "That is one deck. The shoe has four.": lambda got: got in (22, 24, 26),
        "Each rank comes in four suits.": lambda got: got in (28, 32),
        "These decks have only the ranks from nine to ace.": lambda got: got in (208, 216),
        "Count the ranks again, from the nine. There are fewer than seven.": lambda got: (
            got in (112, 120)
        ),
    }
    expect_prediction(answer, sealed("geydi"), mistakes=mistakes)


@exercise("from_to", points=2)
def test_from_to(answer):
    rng = Random(2)
    for cards in piles([4, 5, 13, 52, 1], each=6):
        before = rng.randrange(max(1, len(cards) - 2))
        wanted = cards[before:][: rng.randint(2, 13)]
        after = before + len(wanted)
        mistakes = {
            "The slice stops too early. It already leaves out its stop.": wanted[:-1],
            "The slice goes one card too far.": cards[before : after + 1],
            "The slice starts too late. The card that people call 1 has index 0.": wanted[1:],
            "The whole slice is one card late. The card that people call 1 has index 0.": cards[
                before + 1 : after + 1
            ],
        }
        expect(answer, cards, before + 1, after, returns=wanted, mistakes=mistakes)


@exercise("arrange", points=4)
def test_arrange(answer):
    rng = Random(3)
    for longest in [1] * 4 + [2] * 8 + [3] * 8 + [6] * 4:
        lengths, wanted = {suit: rng.randint(0, longest) for suit in SUITS}, []
        for length in range(longest, 0, -1):
            for suit in (suit for suit in SUITS if lengths[suit] == length):
                wanted += [Card(rank, suit) for rank in sorted(rng.sample(RANKS, length))[::-1]]
        piles_of = [[card for card in wanted if card.suit == suit] for suit in SUITS]
        shortest_first = [card for pile in sorted(piles_of, key=len) for card in pile]
        mistakes = {
            "The order is backwards. The biggest should come first.": wanted[::-1],
            "The shortest suit comes first. It should be the longest.": shortest_first,
            "The length of each suit must be compared first.": sum(piles_of, []),
            "Within a suit, the highest card should come first.": lambda got: (
                [card.suit for card in got] == [card.suit for card in wanted]
            ),
            "Suits of equal length must stay apart, in the order ♠ ♥ ♣ ♦.": lambda got: (
                [lengths[card.suit] for card in got] == [lengths[card.suit] for card in wanted]
            ),
        }
        expect(answer, rng.sample(wanted, len(wanted)), returns=wanted, mistakes=mistakes)
