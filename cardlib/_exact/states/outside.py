"""What a function can reach outside itself, and so which short cuts are safe for it."""

import operator
from collections.abc import Iterator, Mapping
from dis import Instruction
from enum import Enum, EnumType
from functools import partial
from itertools import pairwise
from numbers import Number
from random import Random
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    NoneType,
)
from typing import Any

from cardlib._exact.states.holders import (
    HOLDERS,
    Variable,
    contents,
    is_hashed,
    is_only_attributes,
    refill,
)
from cardlib._internal.reach import Reach, is_users_own, package_of
from cardlib.cards import Rank, Suit

# These remember nothing from one call to the next. `only_rng` watches over random.
_SAFE_PACKAGES = {
    "abc", "bisect", "builtins", "cardlib", "collections", "copy", "dataclasses", "enum",
    "fractions", "functools", "heapq", "itertools", "math", "operator", "random", "reprlib",
    "statistics", "string", "typing",
}  # fmt: skip
# These would see through a face-down card, or get at variables behind our back.
_PRYING = (
    type, id, dir, vars, globals, locals, getattr, setattr, delattr, eval, exec, open,
    operator.is_, operator.is_not,
)  # fmt: skip
_UNCHANGING = (
    Number, str, bytes, range, tuple, frozenset, NoneType, Enum,
    BuiltinFunctionType, MethodType, MethodDescriptorType, staticmethod, classmethod, property,
    partial, operator.itemgetter, operator.attrgetter,
)  # fmt: skip


class Outside:
    """The state that was there before the function was called."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.assigned_globals = self.arguments_of("STORE_GLOBAL", "DELETE_GLOBAL")
        self.assigned_attributes = self.arguments_of("STORE_ATTR", "DELETE_ATTR")
        self.methods = set(self._names_of_methods())
        self.enum_names = {*Rank.__members__, *Suit.__members__}.union(
            *(each.__members__ for each in reach.values.values() if isinstance(each, EnumType)),
        )
        self._at_first = sorted(((each, contents(each)) for each in self._holders()), key=is_hashed)
        self.size = sum(len(held) + 10 for _, held in self._at_first)

    def changes(self) -> list[tuple[Any, list[Any]]]:
        """Each object that has changed, with what it held at first."""
        changed = []
        for holder, held in self._at_first:
            now = contents(holder)
            if len(now) != len(held) or not all(map(operator.is_, now, held)):
                changed.append((holder, held))
        return changed

    def restore(self) -> None:
        for holder, held in self.changes():
            refill(holder, held)

    def obstacle(self) -> str:
        """The name of something that no short cut can cope with, or "" if there is none."""
        for value in self.reach.values.values():
            if not _is_understood(value):
                return str(getattr(value, "__name__", type(value).__name__))
        return ""

    def is_only_rngs(self, method: str) -> bool:
        """Must a method of this name, such as `choice`, be that of the generator we pass in?"""
        return method not in self.methods and id(Random) not in self.reach.values

    def compares_identity(self) -> set[CodeType]:
        """The code that uses `is` on things that might be cards."""
        return {
            code
            for code, instructions in self.reach.instructions.items()
            for before, each in pairwise(instructions)
            if each.opname == "IS_OP" and (each.is_jump_target or not self._is_one_off(before))
        }

    def _is_one_off(self, load: Instruction) -> bool:
        """Does it load something like None or Rank.ACE, of which there is only ever one?"""
        if load.opname == "LOAD_ATTR":
            return load.argval in self.enum_names
        if load.opname == "LOAD_CONST":
            return type(load.argval) in (bool, NoneType)
        return load.opname == "LOAD_COMMON_CONSTANT"

    def arguments_of(self, *opnames: str) -> set[Any]:
        """What the user's code gives to the instructions of these names."""
        code = self.reach.instructions.values()
        return {each.argval for listing in code for each in listing if each.opname in opnames}

    def _names_of_methods(self) -> Iterator[str]:
        for owner in filter(is_users_own, self.reach.namespaces):
            for name, value in vars(owner).items():
                if isinstance(value, FunctionType | staticmethod | classmethod | property):
                    yield name

    def _holders(self) -> Iterator[Any]:
        for value in self.reach.values.values():
            if type(value) in HOLDERS:
                yield value
            elif isinstance(value, FunctionType | ModuleType | type) and is_users_own(value):
                yield from (Variable(value, name) for name in sorted(self.assigned_attributes))
                if isinstance(value, FunctionType):
                    names = sorted(self.assigned_globals)
                    yield from (Variable(value.__globals__, name) for name in names)


def _is_understood(value: Any) -> bool:
    if any(value is prying for prying in _PRYING):
        return False
    if isinstance(value, FunctionType | ModuleType | type):
        return is_users_own(value) or package_of(value).lstrip("_") in _SAFE_PACKAGES
    if type(value) in HOLDERS or type(value) is object or isinstance(value, _UNCHANGING):
        return True
    is_distribution = package_of(value) == "cardlib" and isinstance(value, Mapping)
    is_machinery = package_of(value) == "dataclasses" or type(value).__name__ == "_tuplegetter"
    return is_distribution or is_machinery or is_only_attributes(type(value))
