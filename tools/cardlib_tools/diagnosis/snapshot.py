"""Saving and restoring every object that an answer can reach, to undo a trial run.

Objects are put back in place, so all that shares one still shares it.
"""

import inspect
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView
from contextlib import contextmanager, suppress
from decimal import Decimal
from enum import Enum
from functools import partial
from gc import get_referents
from operator import is_
from random import Random
from re import Pattern
from types import CellType, FunctionType, MappingProxyType, MemberDescriptorType, ModuleType
from typing import Any

from cardlib_tools.host import IMMUTABLE
from cardlib_tools.model.values import Namespace, names_in

_MOST_OBJECTS = 2000  # mutable ones; each is restored after every trial run
_MOST_ITEMS = 200_000
_REACH_ANYTHING = {"globals", "vars", "eval", "exec", "__globals__"}
_NEVER_SAVED = ModuleType, Enum, Pattern, Decimal, bytes, complex, range, slice, type(...)
_WRAPPERS = property, staticmethod, classmethod, partial, MappingView, MappingProxyType
_KNOWN_BASES = {object, int, float, str, tuple, frozenset, list, set, dict, deque, bytearray}
_DEFINED_IN_C = 1 << 8  # Py_TPFLAGS_IMMUTABLETYPE


class CannotRestore(Exception):
    """The answer can reach something that cannot be put back, such as a generator."""


class Snapshot:
    def __init__(self, answer: object, namespace: Namespace, names: Iterable[str] = ()) -> None:
        """`names` are further globals that a changed answer may use."""
        self._namespace = namespace
        self._undo: list[Callable[[], object]] = []
        self._save_items(namespace)
        queue, seen = [answer, *map(namespace.get, names)], {id(namespace)}
        for value in queue:
            if id(value) not in seen and not _needs_no_saving(value):
                seen.add(id(value))
                queue += self._save(value)
            if len(self._undo) > _MOST_OBJECTS or len(queue) > _MOST_ITEMS:
                raise CannotRestore

    def restore(self) -> None:
        for undo in self._undo:
            undo()

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Restore the snapshot both before and after the block."""
        self.restore()
        try:
            yield
        finally:
            self.restore()

    def _save(self, value: Any) -> list[Any]:
        """Record how to restore this object, and return the objects that it refers to."""
        if isinstance(value, FunctionType):
            return self._save_function(value)
        if isinstance(value, type):
            return self._save_class(value)
        if isinstance(value, CellType):
            return self._save_attributes(value, ["cell_contents"])
        if isinstance(value, Random):
            self._undo.append(partial(value.setstate, value.getstate()))
            return []
        if type(value).__module__ == "numpy" and hasattr(value, "flags"):
            return self._save_array(value)
        if hasattr(value, "cache_clear"):  # a cache must not keep a trial's results
            if self._is_students(inspect.unwrap(value)):
                self._undo.append(value.cache_clear)
            return [inspect.unwrap(value)]
        if isinstance(value, _WRAPPERS):
            return get_referents(value)
        if inspect.isroutine(value) or inspect.isdatadescriptor(value) or _is_c_function(value):
            return [getattr(value, name, None) for name in ("__self__", "__func__", "func")]
        return self._save_instance(value)

    def _is_students(self, function: object) -> bool:
        return isinstance(function, FunctionType) and function.__globals__ is self._namespace

    def _save_function(self, function: FunctionType) -> list[Any]:
        if not self._is_students(function):
            return [getattr(function, "__wrapped__", None)]
        names = names_in(function.__code__)
        if _REACH_ANYTHING.intersection(names):
            raise CannotRestore
        used = [self._namespace.get(name) for name in names]
        modules = [value for value in used if isinstance(value, ModuleType)]
        used += [vars(module).get(name) for module in modules for name in names]
        self._save_attributes(function, ["__code__"])
        defaults = function.__defaults__, function.__kwdefaults__
        return [*used, *defaults, vars(function), function.__closure__]

    def _save_class(self, cls: type) -> list[Any]:
        members = vars(cls).values()
        is_students = cls.__module__ == self._namespace.get("__name__")
        if not is_students and not any(map(self._is_students, members)):
            return []
        # Python's own bookkeeping starts with an underscore, and so do special methods.
        names = [
            name
            for name, member in vars(cls).items()
            if isinstance(member, FunctionType) or not name.startswith(("__", "_abc_"))
        ]
        self._undo.append(partial(_restore_class, cls, dict(vars(cls))))
        return [*(vars(cls)[name] for name in names), *cls.__bases__]

    def _save_array(self, array: Any) -> list[Any]:
        if array.dtype.hasobject or array.size > _MOST_ITEMS:
            raise CannotRestore
        if array.flags.writeable and array.ndim:
            self._undo.append(partial(array.__setitem__, ..., array.copy()))
        return []

    def _save_instance(self, value: Any) -> list[Any]:
        bases = type(value).__mro__
        is_container = isinstance(value, dict | list | set | deque | bytearray)
        c_bases = {cls for cls in bases if cls.__flags__ & _DEFINED_IN_C} - _KNOWN_BASES
        if c_bases and not is_container:
            raise CannotRestore
        slots = [
            name
            for cls in bases
            if "__slots__" in vars(cls)
            for name, member in vars(cls).items()
            if isinstance(member, MemberDescriptorType)
        ]
        parts = [type(value), getattr(value, "__dict__", None)]
        parts += self._save_attributes(value, slots)
        if is_container:
            parts += self._save_items(value)
        elif isinstance(value, tuple | frozenset):
            parts += value
        return parts

    def _save_attributes(self, owner: object, names: Iterable[str]) -> list[Any]:
        values = []
        for name in names:
            with suppress(AttributeError, ValueError):  # it has no value yet
                values.append(getattr(owner, name))
                self._undo.append(partial(object.__setattr__, owner, name, values[-1]))
        return values

    def _save_items(self, container: Any) -> list[Any]:
        items = _items(container)
        self._undo.append(partial(_restore_items, container, items))
        return items


def _needs_no_saving(value: object) -> bool:
    is_value = type(value) in IMMUTABLE and not isinstance(value, FunctionType)
    return is_value or isinstance(value, _NEVER_SAVED)


def _is_c_function(value: object) -> bool:
    return callable(value) and bool(type(value).__flags__ & _DEFINED_IN_C)


def _items(container: Any) -> list[Any]:
    """Return a container's items. For a dict, return its keys and then its values."""
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _restore_items(container: Any, items: list[Any]) -> None:
    now = _items(container)
    if len(now) == len(items) and all(map(is_, now, items)):
        return
    container.clear()
    if isinstance(container, dict):
        half = len(items) // 2
        for key, value in zip(items[:half], items[half:], strict=True):
            container[key] = value  # a Counter's `update` would add
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def _restore_class(cls: type, members: Mapping[str, Any]) -> None:
    for name in vars(cls).keys() - members.keys():
        delattr(cls, name)
    for name, member in members.items():
        if vars(cls).get(name) is not member:
            setattr(cls, name, member)
