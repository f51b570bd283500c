"""Python's iterators hide their place, so a `for` loop gets a cursor instead.

Where there can be none, it gets the usual iterator, and then the loop cannot be paused.
"""

import sys
from collections.abc import Iterable
from enum import EnumType
from itertools import count
from typing import Any

from cardlib._exact.states.holders import DICTS
from cardlib.cards import Hand
from cardlib.deck import Deck

_FIXED = (tuple, Hand, range, str)


class Cursor:
    """A place in one row of items, or in several that are zipped.

    With a `table`, the last row holds keys, and gives the values that they have by then.
    """

    __slots__ = ("is_zipped", "place", "rows", "table")

    def __init__(self, *rows: Any, is_zipped: bool = False, table: Any = None) -> None:
        self.rows, self.is_zipped, self.table, self.place = rows, is_zipped, table, 0

    def __next__(self) -> Any:
        place, self.place = self.place, self.place + 1
        try:
            if self.table is None and not self.is_zipped:
                return self.rows[0][place]
            items = [row[place] for row in self.rows]
        except IndexError:
            raise StopIteration from None
        if self.table is not None:
            items[-1] = self.table[items[-1]]
        return tuple(items) if self.is_zipped else items[0]


def over(items: Iterable[Any]) -> Any:
    row = _row(items)
    return iter(items) if row is None else Cursor(row)


def zipped(*columns: Iterable[Any]) -> Any:
    rows = list(map(_row, columns))
    if not rows or any(row is None for row in rows):
        return zip(*columns, strict=False)
    return Cursor(*rows, is_zipped=True)


def numbered(iterable: Iterable[Any], start: int = 0) -> Any:
    return zipped(range(start, sys.maxsize // 2), iterable)


def counting(start: Any = 0) -> Any:
    return Cursor(range(start, sys.maxsize // 2)) if type(start) is int else count(start)


def backwards(items: Any) -> Any:
    return Cursor(items[::-1]) if type(items) in _FIXED else reversed(items)


def over_table(table: Any, view: str) -> Any:
    """For table.items() and table.values()."""
    if type(table) not in DICTS:
        return iter(getattr(table, view)())
    keys = tuple(table)
    if view == "items":
        return Cursor(keys, keys, is_zipped=True, table=table)
    return Cursor(keys, table=table)


def _row(items: Any) -> Any:
    if type(items) in (list, *_FIXED):
        return items
    if type(items) in (set, frozenset, EnumType, *DICTS):  # these may not grow during a loop
        return tuple(items)
    return items._cards if type(items) is Deck else None
