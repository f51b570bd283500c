"""Everything outside a function that a call of it can get at."""

import dis
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

_LIBRARIES = sys.stdlib_module_names | {"cardlib"}


def package_of(value: Any) -> str:
    """The top-level package that defines this module, class or function, or this object's class."""
    if isinstance(value, ModuleType):
        name = value.__name__
    elif isinstance(value, FunctionType):
        name = value.__globals__.get("__name__", "")
    else:
        name = (value if isinstance(value, type) else type(value)).__module__
    return str(name).partition(".")[0]


def is_users_own(value: Any) -> bool:
    """Does it come from a notebook or a file of the user's, and not from a library?"""
    package = package_of(value)
    if package in _LIBRARIES:
        return False
    if package == "__main__":
        return True
    return "-packages" not in str(getattr(sys.modules.get(package), "__file__", ""))


def codes_within(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function that is written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_within(constant)


class Reach:
    """The values that a function names, those that they hold or name, and so on."""

    def __init__(self, start: object) -> None:
        self.values: dict[int, Any] = {}  # by id
        self.instructions: dict[CodeType, list[dis.Instruction]] = {}  # of the user's own code
        self.names: set[str] = set()  # every global and attribute that this code mentions
        self.namespaces: list[Any] = []  # modules, and the classes of the user's own
        self.is_met_again = False  # might the start be called from within itself?
        waiting = [start]
        while waiting:
            while waiting:
                value = waiting.pop()
                if id(value) not in self.values:
                    self.values[id(value)] = value
                    waiting += self._parts(value)
                elif value is start:
                    self.is_met_again = True
            waiting = [value for value in self._attributes() if id(value) not in self.values]

    def _attributes(self) -> Iterator[Any]:
        """What the modules and classes hold under a mentioned name, and their special methods."""
        for namespace in self.namespaces:
            for name, value in vars(namespace).items():
                is_special = name.startswith("__") and isinstance(value, FunctionType)
                if name.startswith("__annotate"):  # Python 3.14 keeps annotations as a function
                    continue
                if name in self.names or (is_special and isinstance(namespace, type)):
                    yield value

    def _parts(self, value: Any) -> Iterator[Any]:
        match value:
            case FunctionType():
                yield from self._parts_of_function(value)
            case ModuleType():
                self.namespaces.append(value)
            case type():
                if is_users_own(value):
                    self.namespaces.append(value)
                    yield from value.__bases__
            case CellType():
                with suppress(ValueError):  # the variable has no value yet
                    yield value.cell_contents
            case BuiltinFunctionType():
                yield value.__self__
            case MethodType():
                yield from (value.__func__, value.__self__)
            case staticmethod() | classmethod():
                yield value.__func__
            case property():
                yield from (value.fget, value.fset)
            case partial():
                yield from (value.func, value.args, value.keywords)
            case dict():
                yield from (*value, *value.values(), getattr(value, "default_factory", None))
            case list() | tuple() | set() | frozenset() | deque():
                yield from value
        if is_users_own(type(value)):
            yield from (type(value), getattr(value, "__dict__", None))
        elif package_of(type(value)) == "cardlib" and not _is_frozen(value):
            yield getattr(value, "__dict__", None)
        elif package_of(type(value)) == "functools":
            yield getattr(value, "__wrapped__", None)

    def _parts_of_function(self, function: FunctionType) -> Iterator[Any]:
        yield from function.__closure__ or ()
        is_made_by_dataclass = "__create_fn__" in function.__code__.co_qualname
        if is_made_by_dataclass or not is_users_own(function):
            return
        yield from (function.__defaults__, function.__kwdefaults__, function.__dict__ or None)
        known = function.__builtins__  # type: ignore[attr-defined, unused-ignore]
        for code in codes_within(function.__code__):
            self.names.update(code.co_names, (text for text in code.co_consts if type(text) is str))
            self.instructions[code] = list(dis.get_instructions(code))
            for instruction in self.instructions[code]:
                name = instruction.argval
                if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    yield function.__globals__.get(name, known.get(name))
                elif instruction.opname == "IMPORT_NAME":
                    yield from (sys.modules.get(name), sys.modules.get(name.partition(".")[0]))


def _is_frozen(value: Any) -> bool:
    """Is it a value that never changes, such as a card or a rank?"""
    settings = getattr(value, "__dataclass_params__", None)
    return isinstance(value, int) or getattr(settings, "frozen", False)
