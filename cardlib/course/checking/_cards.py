"""Checks that only a course on cards needs: piles to try, and the fairness of a shuffle."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations
from random import Random
from typing import Any

from cardlib import Card, Deck
from cardlib.course.checking._chance import chances, expect_chances, first_difference, sampled
from cardlib_tools.checking.calls import call
from cardlib_tools.checking.recognising import Mistakes
from cardlib_tools.model.failure import Case, CheckFailed, Failure
from cardlib_tools.model.values import show
from cardlib_tools.model.verdict import Mistake


def piles(
    sizes: Iterable[int], each: int = 3, *, deck: Iterable[Card] | None = None, seed: int = 0
) -> Iterator[list[Card]]:
    """Lists of random cards, `each` of every size, the same on every run."""
    rng, cards = Random(seed), list(Deck() if deck is None else deck)
    for size in sizes:
        for _ in range(each if size else 1):
            yield rng.sample(cards, size)


def expect_fair_shuffle(
    answer: Callable[..., Any], *more: Any, mistakes: Mistakes | None = None
) -> None:
    """answer(items, *more, rng) must shuffle any list in place, and fairly."""
    for cards in piles(range(5), each=1):
        found = chances(answer, cards, *more, in_place=True)
        for order in found.table:
            _require_same_cards(order, cards, found.case)
        fair = {order: Fraction(1, math.factorial(len(cards))) for order in permutations(cards)}
        if failure := first_difference(found, fair, "the order", mistakes):
            if not failure.mistake:
                mistake = _shuffle_mistake(answer, more)
                vague = mistake.id in ("no-shuffle", "missing-orders", "uneven")
                failure = replace(failure, mistake=mistake, vague=vague)
            raise CheckFailed(failure)
    deck = list(Deck())
    case = Case(answer, (deck, *more, Random(0)))
    found = sampled(lambda rng: tuple(call(answer, deck, *more, rng, in_place=True)), 200, case)
    _require_same_cards(next(iter(found.table)), deck, found.case)
    for card in (deck[0], deck[26], deck[-1]):
        expect_chances(
            found.of(lambda order: order.index(card) // 13 + 1),  # noqa: B023
            dict.fromkeys(range(1, 5), Fraction(1, 4)),
            what=f"{card} landing in quarter",
            mistakes={"The shuffle is fair for a few cards, but not for 52.": lambda _: True},
        )


def _shuffle_mistake(answer: Callable[..., Any], more: tuple[Any, ...]) -> Mistake:
    """Two cards cannot tell the classic bugs apart, so this looks at four."""
    cards = list(Deck()[:4])
    found = chances(answer, cards, *more, in_place=True)
    kept = [{order[i] == card for order in found.table} for i, card in enumerate(cards)]
    if set(found.table) == {tuple(cards)}:
        return Mistake(
            "no-shuffle", "The list never changes. Swap the items of the list that you are given."
        )
    if len(found.table) == 1:
        return Mistake(
            "one-order",
            "The order is the same every time. Take the choices from the `rng` you are given.",
        )
    if all(stays == {False} for stays in kept):
        return Mistake(
            "never-stays",
            "In this shuffle no card can stay where it was. Let a position pick itself too.",
        )
    if {True} in kept:
        return Mistake(
            "always-stays",
            "One position is never shuffled. Check where the loop and the random range end.",
        )
    loops = range(4), range(3), range(1, 4), range(3, 0, -1), range(3, -1, -1)
    if any(found.matches(_swapping_with_any(tuple(cards), loop)) for loop in loops):
        return Mistake(
            "swap-with-any",
            "Each position swaps with any position. It should pick among those not yet filled.",
        )
    if len(found.table) < 24:
        return Mistake("missing-orders", "Some orders can never come up.")
    return Mistake("uneven", "Some orders are likelier than others.")


@cache  # the search for a repair comes here again and again
def _swapping_with_any(cards: tuple[Card, ...], positions: range) -> dict[Any, Fraction]:
    def shuffle(items: list[Card], rng: Random) -> None:
        for i in positions:
            j = rng.randrange(len(items))
            items[i], items[j] = items[j], items[i]

    return chances(shuffle, list(cards), in_place=True).table


def _require_same_cards(order: tuple[Any, ...], cards: list[Card], case: str) -> None:
    if Counter(order) != Counter(cards):
        lost = "A card is lost or doubled. Each card must end up in exactly one position."
        message = f"{case} can leave `{show(list(order))}`."
        raise CheckFailed(Failure(message, Mistake("lost-card", lost), vague=True))
