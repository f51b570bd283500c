"""Running a shuffle that may be slow, endless or wrong."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from cardlib._limits import Allowance, AskedForInput, OutOfTime, run_limited
from cardlib._shuffling import CardLost, NewList, Shuffle, require_reordered
from cardlib.fairness import _wording
from cardlib.fairness._finding import Finding
from cardlib.fairness._paths import CannotFollow, Order

T = TypeVar("T")

_ENDLESS_AFTER = 1.5  # seconds, for one shuffle


class Broken(ValueError):
    """The function did not shuffle at all."""

    def __init__(self, name: str, size: int, **facts: Any) -> None:
        self.finding = Finding(name, size, facts)
        super().__init__(_wording.failure(self.finding))


class CheckedShuffle:
    """Calls a shuffle, and makes sure that what comes back is an order of the same cards."""

    def __init__(self, shuffle: Shuffle) -> None:
        self._shuffle = shuffle
        self._allowance = Allowance(_ENDLESS_AFTER)

    def orders(self, size: int, rng: Random, count: int) -> list[Order]:
        return self.limited(size, lambda: [self.order(size, rng) for _ in range(count)])

    def limited(self, size: int, work: Callable[[], T]) -> T:
        """Do work that calls `order`. Hide what it prints, and stop a call that does not return."""
        self._allowance = Allowance(_ENDLESS_AFTER)
        try:
            return run_limited(work, self._allowance)
        except OutOfTime:
            if not self._allowance.spent:
                raise  # the limit of a caller, such as a check that runs an audit
            raise Broken("endless", size, seconds=_ENDLESS_AFTER) from None
        except AskedForInput:
            raise Broken("asks-for-input", size) from None

    def order(self, size: int, rng: Random) -> Order:
        self._allowance.renew()
        fresh = list(range(size))
        items = fresh.copy()
        try:
            returned = self._shuffle(items, rng)
        except CannotFollow:
            raise
        except (Exception, SystemExit) as error:
            raise Broken("crash", size, kind=type(error).__name__, error=str(error)) from error
        try:
            require_reordered(fresh, items, returned)
        except (NewList, CardLost) as error:
            name = "new-list" if isinstance(error, NewList) else "card-lost"
            raise Broken(name, size, error=str(error)) from None
        return tuple(map(int, items))
