"""Exact probabilities, found by running a function once for every path through its choices."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import prod
from random import Random, getstate  # noqa: TID251
from typing import Any, NoReturn, TypeVar

from cardlib._internal.arguments import function, whole_number
from cardlib._internal.shuffling import Shuffle, require_reordered, require_shuffle
from cardlib.fairness._floats import Draw, RandomFloat, as_meant

__all__ = ["CannotFollow", "Order", "Shuffle", "exact", "follow", "outcomes", "require_shuffle"]

Order = tuple[int, ...]
T = TypeVar("T", bound=Hashable)

_LONGEST_PATH = 400
MOST_CHOICES = 1_500_000  # over all paths: two or three seconds of work
_FLOAT_COST = 20  # following a float takes as long as this many plain choices
_REASONS = {
    "long-path": f"One run made more than {_LONGEST_PATH} random choices, so there are too many "
    "paths. A loop that retries until it likes its number has no end of them.",
    "many-paths": "There are too many paths to follow them all. Try fewer cards.",
    "floats": "The function needs the very value of rng.random(), which has too many to list. "
    "Rounding it, or comparing it with a fixed number, can be followed.",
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

    def __init__(self, follows_floats: bool) -> None:
        self.follows_floats = follows_floats
        self.draws: list[Draw] = []
        self.float_options = 1  # the product of those options that are not equally likely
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
        if weights is not None:
            weights = list(map(as_meant, weights))
        return super().choices(population, weights, **more)

    def uniform(self, a: float, b: float) -> float:
        return super().uniform(as_meant(a), as_meant(b))

    def random(self) -> Any:
        if not self.follows_floats or len(self.draws) >= _LONGEST_PATH:
            self.refuse("long-path" if self.draws else "floats")
        self.draws.append(Draw(self._pick_part, lambda: self.refuse("floats")))
        return RandomFloat(self.draws[-1])

    def _pick_part(self, parts: int) -> int:
        self.float_options *= parts
        return self._randbelow(parts)

    def one_in(self) -> Fraction | int:
        """The path just taken has a chance of one in this many."""
        if not self.draws:
            return prod(self.options)
        share = prod(draw.high - draw.low for draw in self.draws)
        return Fraction(prod(self.options), self.float_options * share)

    def seed(self, *_: object, **__: object) -> NoReturn:
        self.refuse("reseeds")

    getstate = setstate = seed  # a copy would make choices that nobody notes


def outcomes(experiment: Callable[[Random], T]) -> dict[T, Fraction]:
    """The exact probability of each value that experiment(rng) can return.

    >>> outcomes(lambda rng: rng.randrange(2) + rng.randrange(2))
    {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
    """
    return follow(function(experiment, "An experiment", "rng"), MOST_CHOICES)


def follow(
    experiment: Callable[[Random], T], most_choices: int, *, floats: bool = True
) -> dict[T, Fraction]:
    rng, shared_state = _Scripted(floats), getstate()

    def run() -> Any:
        rng.options, rng.draws, rng.float_options = [], [], 1
        try:
            value = experiment(rng)
        except Exception as error:
            if rng.draws and isinstance(error.__cause__ or error, TypeError | AttributeError):
                rng.refusal = "floats"  # a real float might have been accepted
            raise
        finally:
            if rng.refusal:
                raise cannot_follow(rng.refusal) from None
        return tuple(value) if isinstance(value, list) else value

    tally: Counter[tuple[T, Fraction | int]] = Counter()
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
        tally[value, rng.one_in()] += 1
        paths, covered = paths + 1, covered + 1 / prod(rng.options)
        choices += len(rng.options) + _FLOAT_COST * len(rng.draws)
        if choices > most_choices or (paths == 200 and choices > 3 * most_choices * covered):
            raise cannot_follow("many-paths")
        # Move on as an odometer does: drop the choices that are used up, and step the last.
        while rng.script and rng.script[-1] == rng.options[len(rng.script) - 1] - 1:
            rng.script.pop()
        if not rng.script:
            break
        rng.script[-1] += 1
        expected = rng.options[: len(rng.script)]
    if getstate() != shared_state:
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
