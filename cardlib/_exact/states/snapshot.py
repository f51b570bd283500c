"""A paused run. Two runs with the same key have the same future."""

from collections import defaultdict, deque
from contextlib import suppress
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any

from cardlib._exact.cards.face_down import FaceDown, Pile, is_face_down
from cardlib._exact.cards.generator import FaceDownRandom
from cardlib._exact.cards.kinds import NotPlain, can_change, fingerprint
from cardlib._exact.code.cursors import Cursor
from cardlib._exact.code.flowchart import Order, Step
from cardlib._exact.states.holders import (
    DICTS,
    HOLDERS,
    MISSING,
    contents,
    is_hashed,
    is_only_attributes,
    refill,
)
from cardlib._exact.states.outside import Outside
from cardlib._internal.reach import is_users_own
from cardlib.cards import Hand, Rank, Suit

_SIMPLE = {int, str, bool, NoneType, Rank, Suit}

# A call that is under way: its next step, its variables, and the one that waits for a result.
Frame = tuple[Step, dict[str, Any], str]


class Snapshot:
    """Nothing is copied. It notes what each object holds, and `restore` puts that back.

    It raises NotPlain if the run holds something whose state cannot be read, such as a generator.
    """

    __slots__ = ("_cursors", "_held", "_numbers", "_outside", "_piles", "frames", "key")

    def __init__(self, frames: list[Frame], outside: Outside) -> None:
        self.key: list[Any] = []
        self.frames: list[Frame] = []
        self._outside = outside
        self._numbers: dict[int, int] = {}  # each object met, so that an alias shows in the key
        self._held: list[tuple[Any, list[Any]]] = []
        self._piles: list[tuple[Pile, Any, Any]] = []
        self._cursors: list[tuple[Cursor, int]] = []
        for holder, _ in outside.changes():
            self.key += "changed", id(holder)
            self._add_contents(holder)
        self._add_frames(frames)
        self._numbers.clear()
        if len(self._held) > 1:
            self._held.sort(key=is_hashed)

    @property
    def is_in_a_for_loop(self) -> bool:
        return bool(self._cursors)

    @property
    def cards_left(self) -> tuple[Any, ...]:
        return tuple(left for _, left, _ in self._piles)

    def restore(self) -> list[Frame]:
        for pile, left, seen in self._piles:
            pile.left, pile.seen = left, seen
        for cursor, place in self._cursors:
            cursor.place = place
        self._outside.restore()
        for holder, held in self._held:
            refill(holder, held)
        return [(step, names.copy(), result) for step, names, result in self.frames]

    def _add_frames(self, frames: list[Frame]) -> None:
        unordered, perhaps_shared = [], []
        for step, names, result in frames:
            chart = step.chart
            kept = chart.constants.copy()
            self.key += step, result
            for name in step.needed:
                value = names.get(name, MISSING)
                if value is not MISSING:
                    kept[name] = value
                if name in chart.orders and (items := _sorted(value, chart.orders[name])):
                    self.key.append(Order)
                    unordered.append((value, items))
                else:
                    self._add(value)
            for name in chart.cells:
                kept[name] = names[name]
                perhaps_shared.append((names[name], 0))
            self.frames.append((step, kept, result))
        # A loop needs only the items to come, unless something else holds its list.
        for cursor, place in self._cursors:
            for row in cursor.rows:
                self._add_items(row[place:])
                if type(row) is list:
                    self._held.append((row, row.copy()))
                    perhaps_shared.append((row, place))
        for value, items in unordered:  # last, in case one is also held where its order matters
            self._add_in_any_order(value, items)
        for value, place in perhaps_shared:
            if id(value) in self._numbers or id(value) in self._outside.reach.values:
                self._add(value)
                self.key.append(place)
            else:
                self.key.append(None)

    def _add(self, value: Any) -> None:
        kind, key = type(value), self.key
        if kind in _SIMPLE:
            key += kind, value
        elif kind is Cursor:
            key += kind, value.is_zipped, len(value.rows)
            self._cursors.append((value, value.place))
            if value.table is not None:
                self._add(value.table)
        elif kind is FaceDownRandom or value is MISSING or id(value) in self._outside.reach.values:
            key += id, id(value)
        elif id(value) in self._numbers:
            key += "alias", self._numbers[id(value)]
        elif kind.__base__ is FaceDown:
            self._add_card(value)
        elif kind in HOLDERS:
            self._start(value)
            self._add_contents(value)
        elif kind is frozenset or (issubclass(kind, tuple) and not kind.__dictoffset__):
            key.append(kind)
            self._add_items(value)
        else:
            self._add_other(value)

    def _add_other(self, value: Any) -> None:
        with suppress(NotPlain):
            self.key.append((fingerprint(value),))
            return
        self._start(value)
        if type(value) is FunctionType:
            self.key += value.__code__, id(value.__globals__)
            self._add((value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)))
        elif type(value) is MethodType:
            self._add((value.__func__, value.__self__))
        elif type(value) is BuiltinFunctionType:
            self._add((value.__name__, value.__self__))
        elif isinstance(value, type | ModuleType) and not is_users_own(value):
            self.key.append(value)
        elif is_only_attributes(type(value)) and self._is_known_class(type(value)):
            self._add(vars(value))
        else:
            raise NotPlain(type(value).__name__)

    def _is_known_class(self, kind: type) -> bool:
        return id(kind) in self._outside.reach.values or not is_users_own(kind)

    def _start(self, value: Any) -> None:
        self._numbers[id(value)] = len(self._numbers)
        self.key.append(type(value))
        if type(value) is defaultdict:
            self._add(value.default_factory)
        elif type(value) is deque:
            self._add(value.maxlen)

    def _add_contents(self, holder: Any) -> None:
        held = contents(holder)
        self._held.append((holder, held))
        self._add_items(held)

    def _add_items(self, items: Any) -> None:
        if type(items) in (range, str):
            self.key.append((items,))
            return
        self.key.append(len(items))
        for item in items:
            self._add(item)

    def _add_card(self, card: FaceDown) -> None:
        pile, numbers = card.in_pile, self._numbers
        if id(pile) not in numbers:
            numbers[id(pile)] = len(numbers)
            self._piles.append((pile, pile.left, pile.seen))
            self.key += Pile, pile.left, pile.all_differ
        numbers[id(card)] = len(numbers)
        self.key += type(card), numbers[id(pile)], pile.seen.get(card.at_place)

    def _add_in_any_order(self, value: Any, items: list[Any]) -> None:
        if id(value) in self._numbers or id(value) in self._outside.reach.values:
            self._add(value)
            return
        if type(value) in HOLDERS:
            self._start(value)
            self._held.append((value, contents(value)))
        else:
            self.key.append(type(value))
        self._add_items(items)


def _sorted(value: Any, order: Order) -> list[Any]:
    """The contents in some fixed order, or nothing if they must stay in their own."""
    if type(value) in DICTS:
        keys = _sorted(list(value), Order.IGNORED)
        values = [value[key] for key in keys]
        return keys + values if set(map(type, values)) <= _SIMPLE else []
    if order is not Order.IGNORED or type(value) not in (list, set, tuple, Hand):
        return []
    kinds = set(map(type, value))
    if len(kinds) != 1 or float in kinds:  # floats add up differently in another order
        return []
    if kinds <= _SIMPLE - {NoneType}:
        return sorted(value)
    if all(map(is_face_down, value)):
        return sorted(value, key=lambda card: card.in_pile.seen.get(card.at_place, -1))
    with suppress(NotPlain):
        if not any(map(can_change, value)):
            return sorted(value, key=lambda item: hash(fingerprint(item)))
    return []
