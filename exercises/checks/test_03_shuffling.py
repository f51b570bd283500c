from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import permutations
from random import Random

from cardlib import fairness, shuffles
from cardlib.course.checking import (
    call,
    chances,
    exercise,
    expect,
    expect_chances,
    expect_fair_shuffle,
    expect_prediction,
    expect_worth,
    fail,
    piles,
    sealed,
    show,
)

READY_MADE = [
    "random.Random.shuffle",
    "random.Random.sample",
    *(f"cardlib.shuffles.{name}" for name in shuffles.__all__),
]


@exercise("cut", points=1)
def test_cut(answer):
    for cards in piles([1, 2, 3, 4, 5, 13, 52, 0], each=1):
        for count in range(len(cards) + 1):
            wanted = sorted(cards, key=lambda card: (cards.index(card) - count) % len(cards))
            mistakes = {
                "The two parts are joined in the same order as before.": cards,
                "The cards are counted from the bottom. Count from the top.": (
                    cards[-count:] + cards[:-count]
                ),
                "The cards that are lifted off are never put back underneath.": cards[count:],
                "The lifted cards are turned over. They must keep their order.": (
                    cards[count:] + cards[:count][::-1]
                ),
            }
            expect(answer, cards, count, returns=wanted, mistakes=mistakes)


@exercise("modulo_chance", points=1)
def test_modulo_chance(answer):
    mistakes = {
        "That is the chance in a fair pick, but 1000 is not a multiple of 52.": Fraction(1, 52),
        "One number was not counted: 0 is a multiple of 52 too.": sealed("ge4s6mjqgaya"),
        "That is a count. Divide it by how many numbers there are.": lambda got: got in (19, 20),
        "The generator has 1000 numbers, because 0 is one of them.": lambda got: (
            got in (Fraction(19, 999), Fraction(20, 999))
        ),
        "Divide by how many numbers the generator has, not by 52.": lambda got: (
            got in (Fraction(19, 52), Fraction(20, 52))
        ),
        "Other numbers than 0 pick position 0 too: 52 is one.": Fraction(1, 1000),
    }
    expect_prediction(answer, sealed("gextkma"), mistakes=mistakes)


@exercise("suit_from_die", points=2)
def test_suit_from_die(answer):
    def die(rng):
        def roll():
            return rng.randint(1, 6)

        return roll

    mistakes = {
        "The result must be one of the four suits, not a number.": lambda found: (
            not set(found.table) <= set("♠♥♣♦")
        ),
        "One suit can never be picked. The die shows 1 to 6, but positions start at 0.": (
            lambda found: len(found.table) == 3
        ),
        "The die is rolled again only once, and the second roll can be too big as well.": (
            lambda found: sorted(found.table.values()) == [Fraction(n, 18) for n in (4, 4, 5, 5)]
        ),
        "One roll is still shared out. Its six results cannot go equally to four suits.": (
            lambda found: (
                not found.trials and all(6 % p.denominator == 0 for p in found.table.values())
            )
        ),
        "The totals of two dice are not equally likely, and nor are their remainders.": (
            lambda found: sorted(found.table.values()) == [Fraction(n, 36) for n in (8, 9, 9, 10)]
        ),
        "Five of the rolls are kept, so one suit gets two of them.": lambda found: (
            len(found.table) == 4 and abs(max(found.table.values()) - Fraction(2, 5)) < 0.02
        ),
        "The ways that your rolls can fall are not shared equally among the suits. Count them.": (
            lambda found: not found.trials and len(found.table) == 4
        ),
    }
    fair = dict.fromkeys("♠♥♣♦", Fraction(1, 4))
    for seed in range(40):  # an error shows here, as a call with `roll`
        call(answer, die(Random(seed)))
    found = replace(chances(lambda rng: answer(die(rng))), case="a fair die")
    expect_chances(found, fair, what="the suit", mistakes=mistakes)


@exercise("shuffle_below", points=3, forbid=READY_MADE)
def test_shuffle_below_with_nothing_kept(answer):
    expect_fair_shuffle(answer, 0)


@exercise("shuffle_below")
def test_shuffle_below(answer):
    for size, keep in [(1, 1), (2, 1), (3, 1), (4, 2), (4, 1), (5, 5), (13, 10)]:
        cards = next(piles([size]))
        top = tuple(cards[:keep])
        orders = [top + rest for rest in permutations(cards[keep:])]
        mistakes = {
            "A card that should be kept can move. The random range must start at `keep`.": (
                lambda found: any(order[:keep] != top for order in found.table)
            ),
            "The first card below the kept ones is never shuffled.": (
                lambda found: (
                    keep < size and {order[keep] for order in found.table} == {cards[keep]}
                )
            ),
        }
        found = chances(answer, cards, keep, in_place=True, trials=500 * len(orders))
        fair = dict.fromkeys(orders, Fraction(1, len(orders)))
        expect_chances(found, fair, what="the order", mistakes=mistakes)


@cache
def next_cards():
    """coming[seen][card] is the chance of seeing these cards, and then this one."""
    coming = defaultdict(Counter)
    for order, chance in fairness.exact(partial(shuffles.riffle, times=1), 8).items():
        for turn, card in enumerate(order):
            coming[order[:turn]][card] += chance
    return coming


@exercise("guess_next", points=4)
def test_guess_next(answer):
    coming, guesses = next_cards(), {}
    worth = 0
    for seen in sorted(coming, key=len):
        guess = guesses[seen] = call(answer, list(seen))
        if guess in seen or guess not in range(8):
            fail(
                f"`guess_next({list(seen)})` gave `{show(guess)}`, which cannot come next.",
                "The guess has already been seen, or is not a number from 0 to 7.",
            )
        worth += coming[seen][guess]
    mistakes = {
        "The guess is always the lowest card left. Use what the cut has shown.": lambda _: all(
            guess == min(set(range(8)) - set(seen)) for seen, guess in guesses.items()
        ),
        "Some guesses cannot come next. Only the top card of one of the two halves can.": (
            lambda _: not all(coming[seen][guess] for seen, guess in guesses.items())
        ),
        "The guess can come next, but is not always from the half with more cards left.": (
            lambda _: all(coming[seen][guess] for seen, guess in guesses.items())
        ),
    }
    expect_worth(
        worth,
        goal=Fraction(1421, 256),
        baseline=Fraction(1279, 256),
        unit="right guesses a game",
        mistakes=mistakes,
    )
