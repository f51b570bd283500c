"""Exact probabilities, found by running a function once for every path through its choices."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import prod
from random import Random
from typing import Any, NoReturn, TypeVar

from cardlib._arguments import function, whole_number
from cardlib._shuffling import Shuffle, require_reordered, require_shuffle

__all__ = ["CannotFollow", "Order", "Shuffle", "exact", "follow", "outcomes", "require_shuffle"]

Order = tuple[int, ...]
T = TypeVar("T", bound=Hashable)

_LONGEST_PATH = 400
MOST_CHOICES = 1_500_000  # over all paths: two or three seconds of work
_REASONS = {
    "long-path": f"One run made more than {_LONGEST_PATH} random choices, so there are too many "
    "paths. A loop that retries until it likes its number has no end of them.",
    "many-paths": "There are too many paths to follow them all. Try fewer cards.",
    "floats": "The function uses rng.random(), or something built on it, which has too many "
    "possible values to list. Use rng.randrange, or judge a shuffle with fairness.audit.",
    "reseeds": "The function calls rng.seed() or copies rng, so its choices are no longer random.",
    "other-source": "The function does not depend on rng alone. Take every random number from "
    "rng, not from the random module, and keep nothing from one call to the next.",
    "out-of-time": "There is no time left to follow the paths.",
}


class CannotFollow(ValueError):
    """The paths through a function cannot all be listed. The message says why."""

    reason = "many-paths"


def cannot_follow(reason: str) -> CannotFollow:
    error = CannotFollow(_REASONS[reason])
    error.reason = reason
    return error


class _Scripted(Random):
    """A generator that gives the answers in `script`, then zeros, and notes each question."""

    def __init__(self) -> None:
        self.script: list[int] = []
        self.options: list[int] = []
        self.refusal = ""
        self.gauss_next = None  # as in Random, whose own __init__ would call seed

    def refuse(self, reason: str) -> NoReturn:
        self.refusal = reason  # kept, in case the function catches the error
        raise cannot_follow(reason)

    # randrange, randint, choice and shuffle all come down to this one method of Random.
    def _randbelow(self, options: int) -> int:
        step = len(self.options)
        if step >= _LONGEST_PATH:
            self.refuse("long-path")
        self.options.append(options)
        if step == len(self.script):
            self.script.append(0)
        return self.script[step]

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None or not 0 <= k <= len(population):
            return super().sample(population, k, counts=counts)
        # Random.sample retries when it picks from a long list, and this does not.
        left = [population[place] for place in range(len(population))]
        return [left.pop(self._randbelow(len(left))) for _ in range(k)]

    def choices(self, population: Any, weights: Any = None, **more: Any) -> list[Any]:
        if weights is None and set(more) <= {"k"}:
            return [self.choice(population) for _ in range(more.get("k", 1))]
        return super().choices(population, weights, **more)

    def random(self) -> NoReturn:
        self.refuse("floats")

    def seed(self, *_: object, **__: object) -> NoReturn:
        self.refuse("reseeds")

    getstate = setstate = seed  # a copy would make choices that nobody notes


def outcomes(experiment: Callable[[Random], T]) -> dict[T, Fraction]:
    """The exact probability of each value that experiment(rng) can return.

    >>> outcomes(lambda rng: rng.randrange(2) + rng.randrange(2))
    {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
    """
    return follow(function(experiment, "An experiment", "rng"), MOST_CHOICES)


def follow(experiment: Callable[[Random], T], most_choices: int) -> dict[T, Fraction]:
    rng, shared_state = _Scripted(), random.getstate()

    def run() -> Any:
        rng.options = []
        try:
            value = experiment(rng)
        finally:
            if rng.refusal:
                raise cannot_follow(rng.refusal) from None
        return tuple(value) if isinstance(value, list) else value

    tally: Counter[tuple[T, int]] = Counter()
    paths = choices = 0
    covered = 0.0
    expected: list[int] = []
    while True:
        value = run()
        if rng.options[: len(expected)] != expected:
            raise cannot_follow("other-source")
        # The same answers must give the same result, or chance is coming from somewhere else.
        repeats = 30 if paths == 0 else 1 if paths < 30 else 0
        if any(run() != value for _ in range(repeats)):
            raise cannot_follow("other-source")
        one_in = prod(rng.options)
        tally[value, one_in] += 1
        paths, choices, covered = paths + 1, choices + len(rng.options), covered + 1 / one_in
        if choices > most_choices or (paths == 200 and choices > 3 * most_choices * covered):
            raise cannot_follow("many-paths")
        # Move on as an odometer does: drop the choices that are used up, and step the last.
        while rng.script and rng.script[-1] == rng.options[len(rng.script) - 1] - 1:
            rng.script.pop()
        if not rng.script:
            break
        rng.script[-1] += 1
        expected = rng.options[: len(rng.script)]
    if random.getstate() != shared_state:
        raise cannot_follow("other-source")
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for (value, one_in), count in tally.items():
        chances[value] += Fraction(count, one_in)
    return _in_order(chances)


def _in_order(chances: dict[Any, Fraction]) -> dict[Any, Fraction]:
    try:
        return dict(sorted(chances.items()))
    except TypeError:
        return dict(chances)


def exact(shuffle: Shuffle, size: int) -> dict[Order, Fraction]:
    """The exact probability of each order that shuffle(items, rng) gives list(range(size)).

    Orders that never come up are left out.
    """
    require_shuffle(shuffle)
    fresh = list(range(whole_number(size, "The number of cards")))

    def experiment(rng: Random) -> Order:
        items = fresh.copy()
        require_reordered(fresh, items, shuffle(items, rng))
        return tuple(items)

    return outcomes(experiment)
