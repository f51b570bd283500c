"""Grading randomness: exactly where every path can be followed, with fixed seeds elsewhere."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import permutations
from random import Random
from typing import Any

from cardlib import Card, Deck
from cardlib.course._model.failure import Case, Wrong
from cardlib.course._model.values import frozen, show
from cardlib.course._model.verdict import Mistake
from cardlib.course.checking._basics import fail, piles
from cardlib.course.checking._calls import call
from cardlib.course.checking._recognising import Mistakes, recognised

_MOST_CHOICES = 20_000  # beyond this, sampling is quicker than following every path
_TRIALS = 10_000
# By Chernoff's bound, a right answer's count strays this far less than once in 200 million.
_SURPRISE = 20
_NOT_FROM_RNG = "The code uses the `random` module. Use only what it is given, such as `rng`."


@dataclass(frozen=True)
class Distribution:
    """How likely each result of an answer is. Lists are keyed as tuples."""

    table: dict[Any, Fraction]
    trials: int  # 0 when the table is exact
    case: str

    def matches(self, wanted: Mapping[Any, Any]) -> bool:
        return not self._differences(wanted)

    def of(self, feature: Callable[[Any], Any]) -> "Distribution":
        """The chances of feature(result), such as of the top card alone."""
        table: dict[Any, Fraction] = {}
        for result, chance in self.table.items():
            key = frozen(feature(result))
            table[key] = table.get(key, Fraction(0)) + chance
        return Distribution(table, self.trials, self.case)

    def _differences(self, wanted: Mapping[Any, Any]) -> list[Any]:
        """The results whose chance is wrong: first the impossible, then the missing."""
        wrong = [
            result
            for result in {**self.table, **wanted}
            if self._differs(self.table.get(result, Fraction(0)), wanted.get(result, 0))
        ]
        return sorted(wrong, key=lambda result: (bool(wanted.get(result)), result in self.table))

    def _differs(self, got: Fraction, wanted: Any) -> bool:
        if not self.trials or wanted in (0, 1):
            return got != wanted and not math.isclose(got, wanted, rel_tol=1e-12)
        pairs = [(float(got), float(wanted)), (1 - float(got), 1 - float(wanted))]
        return self.trials * sum(p * math.log(p / q) for p, q in pairs if p) > _SURPRISE


Chances = Distribution  # its public name; strategy.Chances is another idea


def chances(
    answer: Callable[..., Any], *arguments: Any, in_place: bool = False, trials: int = _TRIALS
) -> Distribution:
    """The chances of each result of answer(*arguments, rng), with the slips of `call` caught."""
    from cardlib.fairness._paths import CannotFollow, follow

    def experiment(rng: Random) -> Any:
        return frozen(call(answer, *arguments, rng, in_place=in_place))

    case = Case(answer, (*arguments, Random(0)))
    _require_rng(experiment, case)
    try:
        return Distribution(follow(experiment, _MOST_CHOICES), 0, str(case))
    except CannotFollow:
        return _sampled(experiment, trials, case)


def expect_chances(
    found: Distribution,
    wanted: Mapping[Any, Any],
    *,
    what: str = "the result",
    mistakes: Mistakes | None = None,
) -> None:
    """Each result must have the wanted chance. A mistake is a table, or a function of `found`."""
    for result in found._differences(wanted):
        got = found.table.get(result, Fraction(0))
        should = f"have chance {wanted[result]}" if wanted.get(result) else "never come up"
        if not got:
            does = "never comes up"
        elif found.trials:
            does = f"came up {got * found.trials} times in {found.trials}"
        else:
            does = f"has chance {got}"
        shown = show(list(result) if type(result) is tuple else result)
        told = f"With {found.case}, {what} `{shown}` should {should}, but with yours it {does}."
        raise recognised(Wrong(told), mistakes, found, Distribution.matches)


def expect_fair_shuffle(
    answer: Callable[..., Any], *more: Any, mistakes: Mistakes | None = None
) -> None:
    """answer(items, *more, rng) must shuffle any list in place, and fairly."""
    for cards in piles(range(5), each=1):
        found = chances(answer, cards, *more, in_place=True)
        for order in found.table:
            _require_same_cards(order, cards, found.case)
        fair = {order: Fraction(1, math.factorial(len(cards))) for order in permutations(cards)}
        if not found.matches(fair):
            try:
                expect_chances(found, fair, what="the order", mistakes=mistakes)
            except Wrong as wrong:
                if not wrong.mistake:
                    wrong.mistake = _diagnose(answer, more)
                    wrong.vague = wrong.mistake.id in ("no-shuffle", "missing-orders", "uneven")
                raise
    deck = list(Deck())
    case = Case(answer, (deck, *more, Random(0)))
    found = _sampled(lambda rng: tuple(call(answer, deck, *more, rng, in_place=True)), 200, case)
    _require_same_cards(next(iter(found.table)), deck, found.case)
    for card in (deck[0], deck[26], deck[-1]):
        expect_chances(
            found.of(lambda order: order.index(card) // 13 + 1),  # noqa: B023
            dict.fromkeys(range(1, 5), Fraction(1, 4)),
            what=f"{card} landing in quarter",
            mistakes={"The shuffle is fair for a few cards, but not for 52.": lambda _: True},
        )


def _diagnose(answer: Callable[..., Any], more: tuple[Any, ...]) -> Mistake:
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
        raise Wrong(
            f"{case} can leave `{show(list(order))}`.", Mistake("lost-card", lost), vague=True
        )


def _require_rng(experiment: Callable[[Random], Any], case: Case) -> None:
    shared = random.getstate()
    differs = any(experiment(Random(seed)) != experiment(Random(seed)) for seed in range(12))
    if random.getstate() != shared:
        fail(f"{case} used the `random` module's own generator.", _NOT_FROM_RNG)
    if differs:
        fail(
            f"{case} gave two different results for two generators with the same seed.",
            "The result depends on something besides `rng`, such as a new `Random()`.",
        )


def _sampled(experiment: Callable[[Random], Any], trials: int, case: Case) -> Distribution:
    rng = Random(52)
    counts = Counter(experiment(rng) for _ in range(trials))
    return Distribution(
        {key: Fraction(count, trials) for key, count in counts.items()}, trials, str(case)
    )
