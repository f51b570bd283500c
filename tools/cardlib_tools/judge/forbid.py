"""Making sure that calling the library's own answer earns nothing.

For the length of a check, the code of a forbidden function and of its private helpers is swapped
for a trap. That catches them under any name and through any wrapper. The check itself may still
call them, and so may an allowed function that shares a helper.
"""

import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from types import CodeType, FrameType, FunctionType
from typing import Any

from cardlib_tools import patching
from cardlib_tools.judge.checks import BrokenCheck
from cardlib_tools.model.failure import CheckFailed, Failure
from cardlib_tools.model.values import Namespace, names_in
from cardlib_tools.model.verdict import Mistake

BORROWED = Mistake(
    "borrowed", "The answer calls a ready-made function that does the exercise's work."
)


@contextmanager
def forbidding(names: Iterable[str], namespace: Namespace) -> Iterator[Callable[[object], None]]:
    """Names are dotted paths. This gives a function that refuses an answer such as `f = score`."""
    forbidden = {_resolved(name): f"`{'.'.join(name.split('.')[-2:])}`" for name in names}
    helpers: dict[FunctionType, str] = {}
    judging = sys._getframe(2)

    def refuse_alias(answer: object) -> None:
        if isinstance(function := _function(answer), FunctionType) and function in trapped:
            message = f"Your answer uses {trapped[function]}. Here you must write it yourself."
            raise CheckFailed(Failure(message, BORROWED))

    def reached_by_student(frame: FrameType | None, by_any_way: bool) -> bool:
        """A helper is theirs only if no public function lies between it and their code."""
        # Above `judging` lies the check cell, which is the student's too.
        while frame and frame is not judging:
            if frame.f_globals is namespace:
                return True
            if not by_any_way and not _is_in_private(frame.f_code.co_qualname):
                break
            frame = frame.f_back
        return False

    def sprung(function: FunctionType, original: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if reached_by_student(sys._getframe(2), function in forbidden):
            refuse_alias(function)
        return original(*arguments, **keywords)

    with ExitStack() as undo:
        caches = set()
        for function, name in forbidden.items():
            for owner, key, helper in _helpers(function, set(forbidden)):
                helpers[_function(helper)] = f"`{key}`, a part of {name}"
                if hasattr(helper, "cache_clear") and owner.get(key) is helper:
                    # The cache moves behind the trap.
                    undo.enter_context(patching.replaced_items(owner, {key: _function(helper)}))
                    caches.add(owner[key])
        trapped = helpers | forbidden
        for function in trapped:
            original = cache(_copy(function)) if function in caches else _copy(function)
            trap = _trap(partial(sprung, function, original), function.__code__)
            undo.enter_context(patching.replaced(function, __code__=trap))
        yield refuse_alias


def _resolved(name: str) -> FunctionType:
    try:
        function = _function(pkgutil.resolve_name(name))
    except (ImportError, AttributeError, ValueError) as error:
        raise BrokenCheck(f"{name} cannot be forbidden: {error}") from None
    if not isinstance(function, FunctionType):
        raise BrokenCheck(f"Only functions written in Python can be forbidden, not {name}.")
    return function


def _function(value: Any) -> Any:
    if hasattr(value, "cache_clear"):
        value.cache_clear()  # a cached result would never reach the trap
    value = value.func if isinstance(value, partial) else value
    value = value.fget if isinstance(value, property) else getattr(value, "__func__", value)
    return inspect.unwrap(value) if callable(value) else value


def _helpers(function: FunctionType, seen: set[Any]) -> Iterator[tuple[Namespace, str, Any]]:
    """The functions that this one names and that no user should, and those that they name."""
    for name in names_in(function.__code__):
        value = function.__globals__.get(name)
        helper = inspect.unwrap(value) if callable(value) else None
        if isinstance(helper, FunctionType) and helper not in seen and not _is_public(helper):
            seen.add(helper)
            yield function.__globals__, name, value
            yield from _helpers(helper, seen)


def _is_public(function: FunctionType) -> bool:
    """One in a private module is public only if the package above that exports it."""
    package, private, _ = function.__module__.partition("._")
    if private:
        return function.__name__ in getattr(sys.modules.get(package), "__all__", ())
    return not _is_private(function.__name__)


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


@cache
def _is_in_private(qualified_name: str) -> bool:
    return any(map(_is_private, qualified_name.split(".")))


def _copy(function: FunctionType) -> FunctionType:
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _trap(sprung: Callable[..., Any], old: CodeType) -> CodeType:
    trap = _blank_trap(old.co_freevars)
    return trap.replace(co_consts=tuple(sprung if c is ... else c for c in trap.co_consts))


@cache
def _blank_trap(free_variables: tuple[str, ...]) -> CodeType:
    """Python accepts new code for a function only if it has as many free variables."""
    cells = "".join(f"{name}, " for name in free_variables)
    source = f"def make({cells}):\n def trap(*a, **k): ({cells}); return ....__call__(*a, **k)"
    (make,) = (c for c in compile(source, "", "exec").co_consts if isinstance(c, CodeType))
    (trap,) = (c for c in make.co_consts if isinstance(c, CodeType))
    return trap
