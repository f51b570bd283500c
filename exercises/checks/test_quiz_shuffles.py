import re
from fractions import Fraction
from itertools import permutations
from math import factorial

from quiz_forms import expect_chance, expect_whole

from cardlib import Deck, shuffles
from cardlib.course.checking import (
    chances,
    exercise,
    expect_chances,
    expect_test,
    fail,
    function_from,
    piles,
    written_answer,
)

READY_MADE = [
    "random.Random.shuffle",
    "random.Random.sample",
    *(f"cardlib.shuffles.{name}" for name in shuffles.__all__),
]
SHUFFLE = '''
def shuffle_middle(cards, rng):
    """Leave the top {top} cards and the bottom {bottom} alone.
    Put the cards between them in a fair random order."""
    first = {top}
    last = len(cards) - {last}
    for i in range({loop}):
        j = rng.{pick}
        cards[i], cards[j] = cards[j], cards[i]
'''
LOSING_ORDERS = [
    ("first, last", "randint(i + 1, last)"),
    ("first, last", "randrange(i, last)"),
    ("first, last - 1", "randint(i, last)"),
    ("first + 1, last", "randint(i, last)"),
    ("last, first, -1", "randrange(first, i)"),
    ("last, first + 1, -1", "randint(first, i)"),
    ("last - 1, first, -1", "randint(first, i)"),
    ("first, last - 2", "randint(i, last)"),
]
OTHER_FAULTS = [
    ("first, last + 1", "randint(first, last)"),
    ("last, first, -1", "randint(first, last)"),
    ("last, first, -1", "randrange(i + 1)"),
]


def faulty_shuffle(rng, faults):
    top, bottom, (loop, pick) = rng.randint(2, 20), rng.randint(2, 15), rng.choice(faults)
    return function_from(
        SHUFFLE.format(top=top, bottom=bottom, last=bottom + 1, loop=loop, pick=pick)
    )


@exercise(
    "reachable_orders", points=2, deal=lambda rng: faulty_shuffle(rng, LOSING_ORDERS), hidden=True
)
def test_reachable_orders(answer):
    if isinstance(answer, float):
        fail("The answer is a float, which is rounded. Divide with `//` to keep it whole.")
    expect_whole(answer)
    if not 1 <= answer <= factorial(52):
        fail("No shuffle gives fewer than 1 order, or more orders than a deck has.")


@exercise(
    "shuffle_middle",
    points=3,
    deal=lambda rng: faulty_shuffle(rng, LOSING_ORDERS + OTHER_FAULTS),
    forbid=READY_MADE,
)
def test_shuffle_middle(answer, dealt):
    top, bottom = map(int, re.findall(r"\d+", dealt.__doc__))
    for size in (2, 3, 4, 1, 0):
        cards = list(Deck()[: top + size + bottom])
        found = chances(answer, cards, in_place=True)
        for order in found.table:
            if [*order[:top], *order[top + size :]] != cards[:top] + cards[top + size :]:
                fail(
                    f"With {len(cards)} cards, the top {top} and the bottom {bottom} must stay.",
                    "A card that should be left alone can move.",
                )
        middles = list(permutations(cards[top : top + size]))
        fair = dict.fromkeys(middles, Fraction(1, len(middles)))
        expect_chances(found.of(lambda order: order[top : top + size]), fair, what="the middle")


def leaning_pick(rng):
    values = 52 * rng.randrange(10**7, 10**8) + rng.randint(1, 51)
    return function_from(f"def pick(rng):\n    return rng.randrange({values:_}) % 52")


@exercise("top_quarter_chance", points=2, deal=leaning_pick, hidden=True)
def test_top_quarter_chance(answer):
    expect_chance(answer)


@exercise("slip_in", points=2, hidden=True)
def test_slip_in(answer):
    for extra, *cards in piles([2, 3, 4], each=1):
        orders = [(*cards[:at], extra, *cards[at:]) for at in range(len(cards) + 1)]
        mistakes = {
            "The card never goes to the very bottom. There is one more place than cards.": (
                dict.fromkeys(orders[:-1], Fraction(1, len(cards)))
            )
        }
        fair = dict.fromkeys(orders, Fraction(1, len(orders)))
        expect_chances(chances(answer, cards, extra), fair, mistakes=mistakes)


def cutting(count):
    def random_cut(cards, rng):
        moved = count(len(cards), rng)
        return list(cards[moved:]) + list(cards[:moved])

    return random_cut


def turns_the_packet_over(cards, rng):
    moved = rng.randrange(1, len(cards))
    return list(cards[moved:]) + list(cards[:moved])[::-1]


@exercise("test_random_cut", points=3)
def test_test_random_cut(answer):
    right = [
        cutting(lambda n, rng: rng.randrange(1, n)),
        cutting(lambda n, rng: -rng.randrange(1, n)),
    ]
    wrong = {
        "may move no card at all": cutting(lambda n, rng: rng.randrange(n)),
        "never leaves just one card unmoved": cutting(lambda n, rng: rng.randint(1, max(1, n - 2))),
        "turns the moved cards round": turns_the_packet_over,
        "prefers small cuts": cutting(lambda n, rng: min(rng.randrange(1, n), rng.randrange(1, n))),
    }
    expect_test(answer, right=right, wrong=wrong)


written_answer("why_coins_fail", points=3)
