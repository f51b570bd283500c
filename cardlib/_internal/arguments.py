"""Checks of plain arguments. Each returns its value, or says what is wrong with it."""

from collections.abc import Iterable
from inspect import signature
from random import Random
from typing import Any, SupportsIndex, TypeVar

T = TypeVar("T")


def wrong_type(value: object, what: str, wanted: str) -> TypeError:
    return TypeError(f"{what} must be {wanted}, but got {value!r}.")


def of_type(value: T, kind: Any, what: str, wanted: str) -> T:
    if not isinstance(value, kind):
        raise wrong_type(value, what, wanted)
    return value


def whole_number(value: int, what: str, least: int = 0) -> int:
    """Return value, if it is a whole number that is big enough."""
    if type(value) is not int and not is_whole(value):
        raise wrong_type(value, what, "a whole number")
    if value < least:
        raise ValueError(f"{what} must be {least} or more, but got {value}.")
    return int(value)


def is_whole(value: object) -> bool:
    """NumPy's integers count. Its arrays do not, nor do True and False."""
    is_array = hasattr(value, "__len__") and getattr(value, "ndim", 1) != 0
    return isinstance(value, SupportsIndex) and not isinstance(value, bool) and not is_array


def yes_or_no(value: bool, what: str) -> bool:
    """Text is refused, because Python would take "no" for True."""
    if hasattr(value, "__len__") or value not in (True, False, None):
        raise wrong_type(value, what, "True or False")
    return bool(value)


def several(values: Iterable[T], what: str, wanted: str) -> list[T]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise wrong_type(values, what, f"a list of {wanted}")
    return list(values)


def generator(rng: Random) -> Random:
    """Anything with a generator's methods will do, but not the class Random itself."""
    if isinstance(rng, type) or not hasattr(rng, "randrange"):
        raise wrong_type(rng, "rng", "a generator such as Random(1)")
    return rng


def checked_seed(seed: Any) -> Any:
    """Whatever Random takes as a seed."""
    if is_whole(seed):
        return int(seed)
    return of_type(seed, int | float | str | bytes | bytearray | None, "seed", "a number such as 1")


def function(value: T, what: str, *parameters: str) -> T:
    """Return value, if it can be called with these arguments."""
    wanted = f"a function of ({', '.join(parameters)})"
    if not callable(value) or value is Random:
        raise wrong_type(value, what, f"{wanted}, given by its name with no () after it")
    try:
        signature(value).bind(*parameters)
    except TypeError:
        found = f"{getattr(value, '__name__', 'a function of ')}{signature(value)}"
        raise TypeError(f"{what} must be {wanted}, but got {found}.") from None
    except ValueError:
        pass  # some of Python's own functions do not tell their parameters
    return value
