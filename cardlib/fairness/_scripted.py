"""A generator that takes each path through a function's random choices in turn."""

from collections.abc import Callable, Sequence
from math import prod
from random import Random
from statistics import median_low
from typing import Any, NoReturn

from cardlib.fairness._floats import Draw, RandomFloat, as_meant

_LONGEST_PATH = 400
_PROBES = 15
_REASONS = {
    "long-path": f"One run made more than {_LONGEST_PATH} random choices, so there are too many "
    "paths. A loop that retries until it likes its number has no end of them.",
    "many-paths": "There are too many paths to follow them all. Try fewer cards.",
    "floats": "The function needs the very value of rng.random(), which has too many to list. "
    "Rounding it, or comparing it with a fixed number, can be followed.",
    "reseeds": "The function calls rng.seed() or copies rng, so its choices are no longer random.",
    "other-source": "The function does not depend on rng alone. Take every random number from "
    "rng, not from the random module, NumPy or a Random() of your own, and keep nothing from one "
    "call to the next.",
    "out-of-time": "There is no time left to follow the paths.",
}


class CannotFollow(ValueError):
    """The paths through a function cannot all be listed. The message says why."""

    reason = "many-paths"

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message alone, since the way here is of no use to its reader."""
        return [f"CannotFollow: {self}"]


def cannot_follow(reason: str, message: str = "") -> CannotFollow:
    error = CannotFollow(message or _REASONS[reason])
    error.reason = reason
    return error


class Scripted(Random):
    """A generator that gives the answers in `script`, then zeros, and notes each question."""

    def __init__(self, follows_floats: bool = True) -> None:
        self.follows_floats = follows_floats
        self.script: list[int] = []
        self.refusal = ""
        self.gauss_next = None  # as in Random, whose own __init__ would call seed
        self._guide: Random | None = None  # gives the answers past the script, in place of zeros
        self.rewind()

    def rewind(self) -> None:
        """Get ready for a run."""
        self.options: list[int] = []  # how many each choice had
        self.draws: list[Draw] = []
        self._ways, self._out_of = 1, 1

    def advance(self) -> bool:
        """Move to the next path, as an odometer does. Return False after the last."""
        script = self.script
        while script and script[-1] == self.options[len(script) - 1] - 1:
            script.pop()
        if script:
            script[-1] += 1
        return bool(script)

    def chance(self) -> tuple[int, int]:
        """The chance of the path just taken, as a numerator and a denominator."""
        ways, out_of = self._ways, self._out_of
        for draw in self.draws:
            (low, below), (high, above) = draw.low.as_integer_ratio(), draw.high.as_integer_ratio()
            ways *= high * below - low * above
            out_of *= above * below
        return ways, out_of

    def typical_paths(self, run: Callable[[], object]) -> int:
        """Roughly how many paths there are at least, judged by taking a few at random."""
        place, sizes = (self.script, self.options), []
        self._guide = Random(0)
        try:
            for _ in range(_PROBES):
                self.script = []
                run()
                sizes.append(prod(self.options))
        finally:
            self._guide = None
            self.script, self.options = place
        return median_low(sizes)

    def refuse(self, reason: str) -> NoReturn:
        self.refusal = reason  # kept, in case the function catches the error
        raise cannot_follow(reason)

    def _pick(self, options: int) -> int:
        step = len(self.options)
        if step >= _LONGEST_PATH:
            self.refuse("long-path")
        self.options.append(options)
        if step == len(self.script):
            self.script.append(self._guide.randrange(options) if self._guide else 0)
        return self.script[step]

    def pick_by_weight(self, weights: Sequence[int]) -> int:
        """A position in `weights`, with a chance in proportion to the weight there."""
        possible = [position for position, weight in enumerate(weights) if weight]
        if len(possible) == 1:
            return possible[0]
        picked = possible[self._pick(len(possible))]
        self._ways *= weights[picked]
        self._out_of *= sum(weights)
        return picked

    # randrange, randint, choice and shuffle all come down to this one method of Random.
    def _randbelow(self, options: int) -> int:
        self._out_of *= options
        return self._pick(options)

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        if counts is not None or not 0 <= k <= len(population):
            return super().sample(population, k, counts=counts)
        # Random.sample retries when it picks from a long list, and this does not.
        places: list[int] = []
        for picked in range(k):
            place = self._randbelow(len(population) - picked)
            for taken in sorted(places):
                place += place >= taken
            places.append(place)
        return [population[place] for place in places]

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
        self.draws.append(Draw(self._pick, lambda: self.refuse("floats")))
        return RandomFloat(self.draws[-1])

    def seed(self, *_: object, **__: object) -> NoReturn:
        self.refuse("reseeds")

    getstate = setstate = seed  # a copy would make choices that nobody notes
