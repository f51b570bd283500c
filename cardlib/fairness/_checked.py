"""Running a shuffle that may be slow, endless or wrong."""

import ctypes
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from random import Random
from typing import Any

from cardlib.fairness._paths import CannotFollow, Order, Shuffle

_ENDLESS_AFTER = 1.5  # seconds, for one shuffle


class Broken(ValueError):
    """The function did not shuffle at all. The message is the diagnosis."""


class Crashed(Broken):
    """The function raised an error."""


class Endless(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot swallow it."""


class Stopwatch:
    """CPU time, so that a busy machine changes no verdict; clock time for code that sleeps."""

    def __init__(self) -> None:
        self._cpu, self._clock = time.process_time(), time.monotonic()

    def seconds(self) -> float:
        cpu, clock = time.process_time() - self._cpu, time.monotonic() - self._clock
        return cpu if cpu > clock / 10 else clock


class CheckedShuffle:
    """Calls a shuffle, and makes sure that what comes back is an order of the same cards."""

    def __init__(self, shuffle: Shuffle) -> None:
        self._shuffle = shuffle
        self._calls = 0

    def order(self, size: int, rng: Random) -> Order:
        self._calls += 1
        fresh = list(range(size))
        items = fresh.copy()
        try:
            returned = self._shuffle(items, rng)
        except CannotFollow:
            raise
        except (Exception, SystemExit) as error:
            raise Crashed(
                f"The shuffle raised an error on {size} cards. {type(error).__name__}: {error}"
            ) from error
        if returned is not None and items == fresh and _is_another_order(returned, fresh):
            raise Broken(
                "The shuffle returns a new list and leaves the one it was given as it was. "
                "To change that list in place, write items[:] = new_list."
            )
        try:
            if sorted(items) == fresh:
                return tuple(map(int, items))
        except (TypeError, ValueError):
            pass  # something other than our numbers is in the list
        raise Broken(_lost_or_doubled(items, size))

    def orders(self, size: int, rng: Random, count: int) -> list[Order]:
        with self.guarded():
            return [self.order(size, rng) for _ in range(count)]

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Hide what the shuffle prints, and raise Endless inside a call that does not return."""
        caller, finished = ctypes.c_ulong(threading.get_ident()), threading.Event()

        def watch() -> None:
            calls, since = self._calls, Stopwatch()
            while not finished.wait(0.1):
                if calls != self._calls:
                    calls, since = self._calls, Stopwatch()
                elif since.seconds() > _ENDLESS_AFTER:
                    # Windows has no alarm signal, and tracing each line would be too slow.
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(Endless))
                    since = Stopwatch()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            with redirect_stdout(None):
                yield
        except Endless:
            raise Broken(
                f"One shuffle was still running after {_ENDLESS_AFTER} seconds, so it was stopped. "
                "Look for a loop that never ends."
            ) from None
        finally:
            finished.set()
            watcher.join()


def _is_another_order(returned: object, fresh: list[int]) -> bool:
    return isinstance(returned, list | tuple) and list(returned) != fresh


def _lost_or_doubled(items: list[Any], size: int) -> str:
    held = Counter(map(str, items))
    lost = [card for card in range(size) if not held[str(card)]]
    doubled = [card for card in range(size) if held[str(card)] > 1]
    faults = [f"card {cards[0]} {what}" for cards, what in
              [(lost, "was missing"), (doubled, "was there more than once")] if cards]  # fmt: skip
    found = " and ".join(faults) or f"the list held {len(items)} items"
    return f"A card is lost or doubled. After one shuffle of {size} cards, {found}."
