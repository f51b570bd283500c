"""A toy poker dealer for chapter 13. It has faults on purpose: find them before you read on."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from cardlib import pictures, shuffles
from cardlib._internal.arguments import checked_seed, function, of_type
from cardlib.cards import Hand
from cardlib.deck import Deck

__all__ = ["Deal", "Dealer", "house_method"]

_FRESH = tuple(Deck())
_DAY = 24 * 60 * 60


def house_method(clock: int) -> list[Hand]:
    """Deal four hands of five. `clock` is the seconds since midnight, by the dealer's clock."""
    of_type(clock, int | float, "clock", "a number of seconds")
    codes = list(range(51))
    shuffles.sattolo(codes, Random(clock))
    top = Deck.from_cards(_FRESH[code] for code in codes[:20])
    return top.deal(players=4, each=5)


@dataclass(frozen=True)
class Deal:
    """The hands of one game, and when it was played: seconds since midnight, by your watch."""

    hands: tuple[Hand, ...]
    time: int

    def _when(self) -> str:
        return f"{self.time // 3600:02}:{self.time // 60 % 60:02}:{self.time % 60:02}"

    def __repr__(self) -> str:
        return f"Dealt at {self._when()}: " + " | ".join(map(str, self.hands))

    def _repr_html_(self) -> str:
        seats = (f"<div>Seat {n}</div>{pictures.html(hand)}" for n, hand in enumerate(self.hands))
        return f"<div><b>Dealt at {self._when()}</b></div>" + "".join(seats)


class Dealer:
    """Runs a table by a pretend clock. A few pretend minutes pass between deals."""

    def __init__(
        self, seed: int | None = None, method: Callable[[int], list[Hand]] = house_method
    ) -> None:
        self._method, self._rng = function(method, "method", "clock"), Random(checked_seed(seed))
        self._time = self._rng.randrange(_DAY)
        self._clock_error = self._rng.randint(-300, 300)

    def deal(self) -> Deal:
        self._time = (self._time + self._rng.randint(1, 600)) % _DAY
        hands = self._method((self._time + self._clock_error) % _DAY)
        if not isinstance(hands, list | tuple):
            raise TypeError(f"The method must return a list of hands, but it returned {hands!r}.")
        return Deal(tuple(map(Hand, hands)), self._time)
