"""The objects that can change, and how to save what one holds and put it back."""

from abc import ABC
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from types import CellType
from typing import Any, Generic

from cardlib._internal.reach import is_users_own, package_of

MISSING = object()  # in place of a variable that has no value
DICTS = (dict, Counter, defaultdict)
HOLDERS = {list, deque, set, CellType, *DICTS}


@dataclass
class Variable:
    """A global, if its owner is a dictionary, and otherwise an attribute of a class or function."""

    owner: Any
    name: str

    def get(self) -> Any:
        names = self.owner if type(self.owner) is dict else vars(self.owner)
        return names.get(self.name, MISSING)

    def set(self, value: Any) -> None:
        if type(self.owner) is dict:
            self.owner[self.name] = value
            if value is MISSING:
                del self.owner[self.name]
        else:
            setattr(self.owner, self.name, value)
            if value is MISSING:
                delattr(self.owner, self.name)


def contents(holder: Any) -> list[Any]:
    """What it holds now. A dictionary gives its keys, and then its values."""
    kind = type(holder)
    if kind in DICTS:
        return [*holder, *holder.values()]
    if kind is Variable:
        return [holder.get()]
    if kind is CellType:
        try:
            return [holder.cell_contents]
        except ValueError:
            return [MISSING]
    return list(holder)


def refill(holder: Any, held: list[Any]) -> None:
    """Make it hold again what `contents` gave."""
    kind = type(holder)
    if kind is list:
        holder[:] = held
    elif kind is Variable:
        holder.set(held[0])
    elif kind is CellType:
        holder.cell_contents = held[0]
        if held[0] is MISSING:
            del holder.cell_contents
    else:
        holder.clear()
        if kind in DICTS:
            dict.update(holder, zip(held, held[len(held) // 2 :], strict=False))
        elif kind is set:
            holder.update(held)
        else:
            holder.extend(held)


def is_hashed(saved: tuple[Any, list[Any]]) -> bool:
    """Will `refill` hash objects? Then it must come last, when they are themselves ready."""
    holder, held = saved
    keys = held if type(holder) is set else held[: len(held) // 2] if type(holder) in DICTS else []
    return any(type(key) is not str for key in keys)


def is_only_attributes(kind: type) -> bool:
    """Is all that an object of this class holds in its __dict__?"""
    ours = [base for base in kind.__mro__ if base not in (object, ABC, Generic)]
    return bool(kind.__dictoffset__) and all(
        (is_users_own(base) or package_of(base) in ("cardlib", "collections"))
        and base.__module__ != "collections"  # its abc module is harmless
        and not vars(base).get("__slots__")
        for base in ours
    )
