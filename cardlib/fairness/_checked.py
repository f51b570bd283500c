"""Running a shuffle as it stands. It may be slow, endless or wrong, and need not take an rng."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from cardlib._internal.shuffling import CardLost, require_reordered
from cardlib.fairness import _signature, _wording
from cardlib.fairness._finding import Finding
from cardlib.fairness._paths import CannotFollow, Order
from cardlib_tools.limits import Allowance, AskedForInput, OutOfTime, run_limited
from cardlib_tools.patching import call_with_random_module_as

T = TypeVar("T")

FULL = 52
_ENDLESS_AFTER = 1.5  # seconds, for one shuffle


class Broken(ValueError):
    """The function did not shuffle at all."""

    def __init__(self, name: str, size: int, **facts: Any) -> None:
        self.finding = Finding(name, size, facts)
        super().__init__(_wording.not_a_shuffle(self.finding))


class Counting(Random):
    """A generator that counts how often it is used."""

    draws = 0

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        return super().getrandbits(k)

    def random(self) -> float:
        self.draws += 1
        return super().random()


Counting.__name__ = "Random"  # which is what a shuffle's own errors should call it


class CheckedShuffle:
    """Calls a shuffle, and makes sure that what comes back is an order of the same cards."""

    def __init__(self, shuffle: Callable[..., object], seed: int = 0) -> None:
        self._shuffle, self._seed = shuffle, seed
        self._second = _signature.second_parameter(shuffle)
        self._namespaces = _signature.namespaces(shuffle)
        self._allowance = Allowance(_ENDLESS_AFTER)
        self._module_rng = Random(seed)
        self.is_read = False
        # How the function was read.
        self.takes_rng = self.returns_order = False
        self.rng_draws = self.module_draws = 0  # in one shuffle of a full deck

    def orders(self, size: int, rng: Random, count: int) -> list[Order]:
        return self.limited(size, lambda: [self.order(size, rng) for _ in range(count)])

    def limited(self, size: int, work: Callable[[], T]) -> T:
        """Do work that calls `order`. Hide what it prints, and stop a call that does not return."""
        self.read()
        return self._limited(size, work)

    def order(self, size: int, rng: Random) -> Order:
        fresh = list(range(size))
        items = fresh.copy()
        returned = self._call(items, rng, rng)
        if self.returns_order and returned is not None:
            items = returned
        try:
            require_reordered(fresh, items, None)
        except CardLost as error:
            raise Broken("card-lost", size, error=str(error)) from None
        return tuple(map(int, items))

    def read(self) -> None:
        """Find out, from one full deck, how to call the function and where it puts the order."""
        if self.is_read:
            return
        second = self._second
        self.takes_rng = second is not None
        if second is None or second.is_for_rng:
            self._watch_one_shuffle()
        else:
            self._try_as_rng(second)
        self.is_read = True

    def _try_as_rng(self, second: _signature.Second) -> None:
        """Whatever its name, a parameter is an rng if random numbers are drawn from it."""
        with suppress(Broken):
            self._watch_one_shuffle()
        if not self.rng_draws:
            if not second.is_optional:
                raise TypeError(_wording.not_an_rng(_signature.name(self._shuffle), second.name))
            self.takes_rng = False
        self._watch_one_shuffle()

    def _watch_one_shuffle(self) -> None:
        rng, module_rng = Counting(self._seed), Counting(f"{self._seed} module")
        fresh = list(range(FULL))
        items = fresh.copy()
        try:
            returned = self._limited(FULL, lambda: self._call(items, rng, module_rng))
        finally:
            self.rng_draws, self.module_draws = rng.draws, module_rng.draws
        moved_in_place = items != fresh and _is_order(items)
        if returned is None or returned == items:
            self.returns_order = returned is not None and not moved_in_place
        elif moved_in_place:
            self.returns_order = not self.takes_rng and returned != fresh and _is_order(returned)
        else:
            self.returns_order = True

    def _call(self, items: list[int], rng: Random, module_rng: Random) -> list[Any] | None:
        """What the shuffle returns, if that can be a row of cards."""
        size, self._module_rng = len(items), module_rng
        self._allowance.renew()
        try:
            returned = self._shuffle(items, rng) if self.takes_rng else self._shuffle(items)
            if returned is None or isinstance(returned, str):
                return None
            return list(returned) if isinstance(returned, Collection | Iterator) else None
        except CannotFollow:
            raise
        except (Exception, SystemExit) as error:
            is_missing = isinstance(error, AttributeError) and error.obj is rng
            if is_missing and _is_numpy_method(getattr(error, "name", "")):
                raise TypeError(_wording.wants_numpy(_signature.name(self._shuffle))) from None
            raise Broken("crash", size, kind=type(error).__name__, error=str(error)) from error

    def _limited(self, size: int, work: Callable[[], T]) -> T:
        self._allowance = Allowance(_ENDLESS_AFTER)
        try:
            return call_with_random_module_as(
                lambda: self._module_rng,
                self._namespaces,
                lambda: run_limited(work, self._allowance),
            )
        except OutOfTime:
            if not self._allowance.spent:
                raise  # the limit of a caller, such as a check that runs an audit
            raise Broken("endless", size, seconds=_ENDLESS_AFTER) from None
        except AskedForInput:
            raise Broken("asks-for-input", size) from None


def _is_numpy_method(name: str) -> bool:
    from numpy.random import Generator  # late, so that a game of cards need not wait for NumPy

    return hasattr(Generator, name)


def _is_order(items: list[Any]) -> bool:
    try:
        require_reordered(list(range(FULL)), items, None)
    except CardLost:
        return False
    return True
