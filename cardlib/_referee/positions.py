"""Turning what a game's methods return into plain values, or saying what is wrong with it."""

import math
import reprlib
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Number, Real
from typing import Any, TypeGuard

from cardlib import Card, Rank, Suit
from cardlib._referee.faults import Fault

Piles = dict[str, tuple[Card, ...]]


@dataclass(frozen=True)
class Position:
    """A copy of all that a game shows at one moment."""

    piles: Piles = field(default_factory=dict)
    face_down: frozenset[str] = frozenset()
    moves: dict[str, object] = field(default_factory=dict)  # by their labels
    payoff: Fraction | None = None  # once the game is over
    news: str = ""

    @property
    def cards(self) -> Counter[Card]:
        return Counter(card for pile in self.piles.values() for card in pile)

    def without_moves(self) -> "Position":
        return Position(self.piles, self.face_down)


def read_piles(piles: object) -> Piles:
    if not isinstance(piles, Mapping):
        wanted = 'a dictionary, such as `{"deck": self.deck, "you": self.hand}`'
        raise _wrong("piles", piles, wanted)
    return {str(name): _read_pile(name, pile) for name, pile in piles.items()}


def _read_pile(name: object, pile: object) -> tuple[Card, ...]:
    if pile is None:
        return ()
    cards: tuple[Any, ...] = tuple(pile) if _is_several(pile) else (pile,)
    if set(map(type, cards)) <= {Card}:  # the quick way, as this runs after every move
        return cards
    for card in cards:
        if not isinstance(card, Card):
            raise Fault(f"The pile `{name}` holds {_not_a_card(card)}")
    return cards


def _not_a_card(item: object) -> str:
    if _is_several(item):
        return (
            f"a whole `{type(item).__name__}` where one card should be. `deck.draw(1)` gives a "
            "`Hand`, so add it to a list with `+=`, and not with `append`."
        )
    return f"`{_short(item)}`, which is not a `Card`. Piles hold only cards."


def read_face_down(names: object) -> frozenset[str]:
    found = list(names) if _is_several(names) else [names]
    if any(isinstance(name, Card) or _is_several(name) for name in found):
        raise _wrong("face_down", names, 'the names of piles, such as `["deck"]`')
    return frozenset(str(name) for name in found if name is not None)


def read_moves(moves: object) -> dict[str, object]:
    if moves is None:
        return {}
    if not _is_several(moves):
        raise _wrong("moves", moves, 'a list, such as `["hit", "stand"]`, or `[]` at the end')
    labelled = {label(move): move for move in moves}
    # A set of words has another order each time that Python starts.
    return dict(sorted(labelled.items())) if isinstance(moves, Set) else labelled


def label(move: object) -> str:
    """A move as a player reads it."""
    match move:
        case str() | Card():
            return str(move)
        case Suit():
            return f"{move.symbol} {move.name.lower()}"
        case Rank():
            return move.word
        case Enum():
            return move.name.lower()
        case Number():
            return str(move)
        case tuple() | list() if move:
            return " ".join(map(label, move))
        case tuple() | list():
            return "none"
    raise Fault(f"`moves()` offers `{_short(move)}`. A move must be words or a card.")


def read_payoff(payoff: object) -> Fraction:
    if not isinstance(payoff, Real | Decimal) or not math.isfinite(payoff):
        wanted = (
            "a number, since `moves()` says that the game is over. If it should go on, `moves()` "
            'must offer a move here, such as `"pass"`'
        )
        raise _wrong("payoff", payoff, wanted)
    return Fraction(payoff if isinstance(payoff, int | Fraction) else float(payoff))


def _is_several(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _short(value: object) -> str:
    return reprlib.repr(value)


def _wrong(method: str, value: object, wanted: str) -> Fault:
    return Fault(f"`{method}()` gave `{_short(value)}`. It must return {wanted}.")
