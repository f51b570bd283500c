"""Exact distributions: tables of chances that you can look at, condition and add up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import gcd, isfinite, lcm, sqrt
from numbers import Rational, Real
from random import Random
from sys import float_info
from types import MethodType
from typing import Any, NoReturn

from cardlib._exact.experiments import exact_chances
from cardlib._exact.hands import count_hands
from cardlib._internal import rounding
from cardlib._internal.arguments import checked_seed, function, several, whole_number, wrong_type
from cardlib.cards import Card, Hand, Suit
from cardlib.deck import Deck
from cardlib.fairness._simplest import simplest_fraction
from cardlib.fairness._sums import weights_of_sum
from cardlib.plots import _chances

__all__ = ["Distribution", "exact", "of_hands", "simulate"]

_MOST_BRANCHES = 1_000_000  # in one call of `then`: a few seconds of work
_ENOUGH_TRIALS = 100  # with fewer, two standard errors are a poor margin for a mean


class Distribution(Mapping[Any, Fraction]):
    """Each outcome with its exact chance. It never changes, and it shows as a chart.

    Give it each outcome's weight, or a list of equally likely outcomes. Weights are scaled to
    add up to 1. A float is read as the fraction that it stands for: 0.1 and 1 - 0.9 are both 1/10.

    >>> bet = Distribution({+3: 3, -1: 10})
    >>> bet[3], bet[7], bet.mean
    (Fraction(3, 13), Fraction(0, 1), Fraction(-1, 13))
    >>> Distribution([0, 1]).total(2)
    Distribution({0: 1/4, 1: 1/2, 2: 1/4})
    """

    __slots__ = ("_trials", "_weights", "_whole")

    def __init__(self, weights: Mapping[Any, Any] | Iterable[Hashable]) -> None:
        if not isinstance(weights, Mapping):
            listed = several(weights, "A distribution's weights", "outcomes, or a dictionary")
            weights = Counter(map(_outcome, listed))
        exact = {outcome: _weight(weight, outcome) for outcome, weight in weights.items()}
        if not any(exact.values()):
            raise ValueError("A distribution needs an outcome with a weight above 0.")
        # Whole numbers over one denominator are much quicker than a Fraction for each outcome.
        scale = lcm(*(weight.denominator for weight in exact.values()))
        whole = rounding.merged({x: int(weight * scale) for x, weight in exact.items() if weight})
        order = _in_order(whole)
        common = gcd(whole[order[0]], whole[order[-1]], *whole.values())  # the ends often settle it
        self._weights = {outcome: whole[outcome] // common for outcome in order}
        self._whole = sum(self._weights.values())
        self._trials = 0  # if it is an estimate, how many it rests on

    def __getitem__(self, outcome: Any) -> Fraction:
        """As in a Counter, what never comes up has 0."""
        return Fraction(self._weights.get(self._key(outcome), 0), self._whole)

    def __contains__(self, outcome: object) -> bool:
        return self._key(outcome) in self._weights

    def get(self, outcome: Any, default: Any = None) -> Any:
        if outcome in self:
            return self[outcome]
        return default

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def probability(self, test: Callable[[Any], object]) -> Fraction:
        """The chance that test(outcome) is true."""
        return Fraction(sum(self._passing(test).values()), self._whole)

    def given(self, test: Callable[[Any], object]) -> Distribution:
        """The chances once you know that test(outcome) is true, which must be possible."""
        passing = self._passing(test)
        if not passing:
            raise ValueError(
                "That condition is impossible: the test is false for every outcome, "
                f"such as {next(iter(self))!r}. So there are no chances given that it is true."
            )
        trials = self._trials * sum(passing.values()) // self._whole
        return Distribution(passing)._from_trials(trials)

    def map(self, function: Callable[[Any], Any]) -> Distribution:
        """The distribution of function(outcome)."""
        _require_function(function, "What map is given")
        weights: Counter[Any] = Counter()
        for outcome, weight in self._weights.items():
            weights[_outcome(_result(function, outcome))] += weight
        return Distribution(weights)._from_trials(self._trials)

    def then(self, step: Callable[[Any], Mapping[Any, Any]]) -> Distribution:
        """The distribution of what comes next, where step(outcome) gives it for one outcome."""
        _require_function(step, "A step")
        following, branches = {}, 0
        for outcome in self:
            following[outcome] = _distribution_from(step, outcome)
            branches += len(following[outcome])
            if branches > _MOST_BRANCHES:
                raise ValueError(
                    f"This step has over {_MOST_BRANCHES:,} branches, which is too big a job. "
                    "First use map to keep only what matters about each outcome."
                )
        scale = lcm(*(after._whole for after in following.values()))
        weights: Counter[Any] = Counter()
        for outcome, after in following.items():
            share = self._weights[outcome] * (scale // after._whole)
            for result, weight in after._weights.items():
                weights[result] += share * weight
        return Distribution(weights)

    def total(self, count: int) -> Distribution:
        """The distribution of the sum of that many independent tries."""
        count = whole_number(count, "The number of tries")
        numbers = self._numbers("total")
        scale = lcm(*(number.denominator for number in numbers))
        sums = weights_of_sum({int(x * scale): weight for x, weight in numbers.items()}, count)
        if scale == 1:
            return Distribution(sums)
        exact = Distribution({Fraction(x, scale): weight for x, weight in sums.items()})
        # Floats stay floats, so that a test such as x <= 0.3 means what it says.
        return exact.map(float) if any(isinstance(x, float) for x in self) else exact

    def __add__(self, other: object) -> NoReturn:
        raise TypeError(
            "Distributions cannot be added with +, since the tries might or might not be "
            "independent. For the sum of two independent tries, write die.total(2). For two "
            "different ones, write a.then(lambda x: b.map(lambda y: x + y)). To add a number to "
            "each outcome, use map."
        )

    __radd__ = __add__

    @property
    def mean(self) -> Fraction:
        """The expected value: each outcome times its chance, added up."""
        numbers = self._numbers("mean")
        return Fraction(sum(x * weight for x, weight in numbers.items()), self._whole)

    @property
    def variance(self) -> Fraction:
        """The mean of the squared distance from the mean."""
        numbers = self._numbers("variance")
        squares = Fraction(sum(x * x * weight for x, weight in numbers.items()), self._whole)
        return squares - self.mean**2

    @property
    def sd(self) -> float:
        """The standard deviation: the square root of the variance."""
        self._numbers("standard deviation")
        return sqrt(self.variance)

    def _from_trials(self, trials: int) -> Distribution:
        self._trials = trials
        return self

    def _key(self, outcome: Any) -> Any:
        return rounding.as_listed(_outcome(outcome), self._weights)

    def _passing(self, test: Callable[[Any], object]) -> dict[Any, int]:
        _require_function(test, "A test")
        return {each: weight for each, weight in self._weights.items() if _result(test, each)}

    def _numbers(self, wanted: str) -> Counter[Fraction | int]:
        numbers: Counter[Fraction | int] = Counter()
        for outcome, weight in self._weights.items():
            if not _is_number(outcome):
                raise TypeError(
                    f"Only numbers have a {wanted}, but one outcome is {outcome!r}. "
                    "First use map to turn each outcome into a number."
                )
            numbers[_exactly(outcome)] += weight
        return numbers

    def _margins(self) -> str:
        """How far off a simulation's shares may be, and its mean if it has one."""
        told = _chances.margin(self, self._trials)
        has_mean = all(_is_number(x) and not isinstance(x, bool) and abs(x) < 1e100 for x in self)
        if has_mean and len(self) > 1 and self._trials >= _ENOUGH_TRIALS:
            told += f". {_chances.margin_of_mean(self.mean, self.sd, self._trials)}"
        return told

    def __repr__(self) -> str:
        table = f"Distribution({_chances.as_text(self)})"
        return f"{table}, {self._margins()}" if self._trials else table

    def _repr_html_(self) -> str:
        margin = f"<p>These are {self._margins()}.</p>" if self._trials else ""
        return _chances.as_html(self) + margin


def exact(experiment: Callable[[Random], Any]) -> Distribution:
    """The distribution of experiment(rng). If it is too big to count, the error says what to do.

    >>> exact(lambda rng: max(rng.randrange(2), rng.randrange(2)))
    Distribution({0: 1/4, 1: 3/4})
    """
    function(experiment, "An experiment", "rng")
    return Distribution(exact_chances(experiment, partial(_outcome_of, experiment)))


def of_hands(
    question: Callable[[Hand], Any], size: int, deck: Iterable[Card] | None = None
) -> Distribution:
    """The distribution of question(hand), for a hand of that size whose order does not matter.

    >>> of_hands(lambda hand: len({card.suit for card in hand}), 2)
    Distribution({1: 4/17, 2: 13/17})
    """
    function(question, "A question", "hand")
    cards = Hand(Deck() if deck is None else deck)
    if whole_number(size, "The size of a hand") > len(cards):
        raise ValueError(f"Cannot deal {size} cards: the deck has {len(cards)}.")
    return Distribution(count_hands(question, int(size), cards, partial(_outcome_of, question)))


def simulate(
    experiment: Callable[[Random], Any], trials: int, *, seed: int | None = None
) -> Distribution:
    """An estimate of experiment(rng)'s distribution: each outcome's share of that many trials."""
    function(experiment, "An experiment", "rng")
    rng = Random(checked_seed(seed))
    trials = whole_number(trials, "The number of trials", least=1)
    seen = Counter(_outcome_of(experiment, experiment(rng)) for _ in range(trials))
    return Distribution(seen)._from_trials(trials)


def _require_function(value: object, what: str) -> None:
    function(value, what, "outcome")


def _result(function: Callable[[Any], Any], argument: Any) -> Any:
    return _returned(function, function(argument))


def _outcome_of(function: Callable[[Any], Any], result: Any) -> Any:
    if isinstance(result, MethodType):
        raise TypeError(f"The outcome is the method {result.__name__}. To call it, add ().")
    if hasattr(result, "payoff") and hasattr(result, "moves"):
        raise TypeError(
            "The outcome is a whole game. Write a function of rng that makes the game, plays it "
            "to its end, and returns game.payoff()."
        )
    return _outcome(_returned(function, result))


def _returned(function: Callable[[Any], Any], result: Any) -> Any:
    if result is None:
        name = getattr(function, "__name__", "The function")
        raise TypeError(f"{name} gave None. Is a return missing, in it or in what it calls?")
    return result


def _distribution_from(step: Callable[[Any], Any], outcome: Any) -> Distribution:
    after = _result(step, outcome)
    if isinstance(after, Distribution):
        return after
    if isinstance(after, Mapping):
        return Distribution(after)
    raise TypeError(
        f"A step must give a Distribution, but for {outcome!r} it gave {after!r}. "
        "For a result that is certain, give Distribution([result])."
    )


def _outcome(value: Any) -> Any:
    """An outcome is a key, so it must not be able to change. A list becomes a tuple."""
    if isinstance(value, list):
        value = tuple(value)
    try:
        hash(value)
    except TypeError:
        raise wrong_type(value, "An outcome", "a number, a string, a card or a tuple") from None
    return value


def _weight(weight: Any, outcome: Any) -> Fraction | int:
    if not _is_number(weight):
        raise wrong_type(weight, f"The weight of {outcome!r}", "a number")
    if weight < 0:
        raise ValueError(f"A weight cannot be negative, but {outcome!r} has {weight}.")
    if isinstance(weight, float):
        # 1 - 0.9 is not the float 0.1: it carries the rounding of a number near 1.
        short = Fraction(weight).limit_denominator(rounding.SHORT_DENOMINATOR)
        if short > 0 and abs(short - Fraction(weight)) <= float_info.epsilon:
            return short
    return _exactly(weight)


def _is_number(value: Any) -> bool:
    if isinstance(value, int | Fraction):
        return not isinstance(value, Suit)
    return isinstance(value, Real) and isfinite(value)


def _exactly(number: Any) -> Fraction | int:
    if isinstance(number, int | Fraction):
        return number
    if isinstance(number, Rational):
        return int(number.numerator)  # one of NumPy's integers, which could overflow
    return simplest_fraction(float(number))


def _in_order(outcomes: Iterable[Any]) -> list[Any]:
    try:
        return sorted(outcomes)
    except TypeError:
        return list(outcomes)
