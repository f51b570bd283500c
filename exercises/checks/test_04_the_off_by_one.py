from fractions import Fraction
from itertools import permutations
from random import Random

from cardlib import shuffles
from cardlib.course.checking import (
    call,
    chances,
    exercise,
    expect,
    expect_chances,
    expect_fair_shuffle,
    expect_prediction,
    expect_test,
    fail,
    piles,
    sealed,
)

READY_MADE = [
    "random.Random.shuffle",
    "random.Random.sample",
    *(f"cardlib.shuffles.{name}" for name in shuffles.__all__),
]


@exercise("unmoved", points=1)
def test_unmoved(answer):
    rng = Random(4)
    for before in piles([1, 2, 3, 4, 5, 13, 52, 0], each=6):
        # Choose the cards that stay, and move each of the others to the next free position.
        places = [i for i in range(len(before)) if rng.random() < 0.5]
        movers = [i for i in range(len(before)) if i not in places]
        if len(movers) == 1:
            places, movers = list(range(len(before))), []
        after = list(before)
        for old, new in zip(movers, movers[1:] + movers[:1], strict=True):
            after[new] = before[old]
        stay = [before[i] for i in places]
        mistakes = {
            "The result holds the positions, not the cards.": places,
            "The result is a count. Return the cards themselves.": len(stay),
            "A card counts if it is anywhere in the other list. Compare positions.": before,
            "Those are the cards that moved.": [before[i] for i in movers],
        }
        expect(answer, before, after, returns=stay, mistakes=mistakes)


@exercise("missing_orders", points=1)
def test_missing_orders(answer):
    mistakes = {
        "That is the number of orders that it can produce.": sealed("g4zda"),
        "That is the number of all the orders. Some of them do come up.": 5040,
        "Those are the orders in which some card stays. Others are missing too.": 3186,
        "It can produce more orders than that. Count its choices: 6, then 5, and so on.": (
            lambda got: got in (5040 - 120, 5040 - 21, 5040 - 7, 5040 - 6, 5039)
        ),
        "Those are the orders in which no card stays. Count the shuffle's own choices.": 1854,
        "Seven cards have 7 × 6 × … × 1 orders, because no card can be used twice.": lambda got: (
            got in (7**7 - 720, 7**7 - 5040, 7**7 - 6**6, 7**7 - 6**7)
        ),
    }
    expect_prediction(answer, sealed("gqztema"), mistakes=mistakes)


@exercise("shuffle_forwards", points=2, forbid=READY_MADE)
def test_shuffle_forwards(answer):
    expect_fair_shuffle(answer)


def by_sampling(items, rng):
    return tuple(rng.sample(items, 2))


def by_removing(items, rng):
    left = list(items)
    return left.pop(rng.randrange(len(left))), rng.choice(left)


def by_stepping(items, rng):
    i = rng.randrange(len(items))
    return items[i], items[i - rng.randrange(1, len(items))]


def by_nudging(items, rng):
    i, j = rng.randrange(len(items)), rng.randrange(len(items))
    return items[i], items[j - 1 if i == j else j]


def neighbours(items, rng):
    i = rng.randrange(len(items))
    return items[i], items[(i + rng.choice([1, -1])) % len(items)]


def one_twice(items, rng):
    return rng.choice(items), rng.choice(items[1:])


@exercise("test_pick_two", points=3)
def test_test_pick_two(answer):
    expect_test(
        answer,
        right=[by_sampling, by_removing, by_stepping],
        wrong={
            "never picks the last item": lambda items, rng: by_sampling(items[:-1], rng),
            "always returns the pair in order": lambda *given: tuple(sorted(by_sampling(*given))),
            "is right for three items, but not for four": neighbours,
            "reaches every pair, but favours some": by_nudging,
            "can pick one item twice": one_twice,
        },
    )


@exercise("secret_santa", points=4)
def test_secret_santa(answer):
    friends = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    for names in (friends[:2], friends[:3], friends[:4]):
        orders = [order for order in permutations(names) if not stays(names, order)]
        mistakes = {
            "A name is lost or doubled.": (
                lambda found: any(sorted(order) != names for order in found.table)
            ),
            "Somebody can draw their own name.": (
                lambda found: any(stays(names, order) for order in found.table)
            ),
            "The off-by-one makes only one big circle, so two friends can never swap.": (
                lambda found: len(names) == 4 and len(found.table) == 6
            ),
            "Some orders can never come up.": lambda found: len(found.table) < len(orders),
            "Every order can come up, but some are likelier than others.": (
                lambda found: len(found.table) == len(orders)
            ),
        }
        fair = dict.fromkeys(orders, Fraction(1, len(orders)))
        found = chances(answer, names, trials=400 * len(orders))
        expect_chances(found, fair, what="the order", mistakes=mistakes)
    for size in range(5, 9):
        drawn = call(answer, friends[:size], Random(size))
        if sorted(drawn) != friends[:size] or stays(friends, drawn):
            fail(f"For `{friends[:size]}`, yours gave `{drawn}`.")


def stays(names, order):
    return any(map(str.__eq__, names, order))
