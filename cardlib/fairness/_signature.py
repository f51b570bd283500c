"""What can be told of a shuffle without running it."""

import dis
import inspect
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from cardlib._internal.arguments import function


class Second(NamedTuple):
    """The parameter that an rng would be given to."""

    name: str
    is_optional: bool
    is_for_rng: bool  # its name says so, or it must be given and is never read


def second_parameter(shuffle: Callable[..., object]) -> Second | None:
    """None if the cards are all that it takes. It raises TypeError if they are not enough."""
    if not callable(shuffle) or shuffle is Random:
        function(shuffle, "A shuffle", "items")
    try:
        signature = inspect.signature(shuffle)
        *_, second = signature.bind("items", "rng").arguments
    except TypeError:
        function(shuffle, "A shuffle", "items")
        return None
    except ValueError:  # some of Python's own functions do not tell their parameters
        return Second("rng", is_optional=True, is_for_rng=False)
    parameter = signature.parameters[second]
    is_optional = parameter.default is not parameter.empty
    is_for_rng = "rng" in second or parameter.kind is parameter.VAR_POSITIONAL
    return Second(second, is_optional, is_for_rng or not (is_optional or _reads(shuffle, second)))


def _reads(shuffle: Callable[..., object], parameter: str) -> bool:
    shuffle = inspect.unwrap(shuffle)
    if not inspect.isfunction(shuffle):
        return True
    for step in dis.get_instructions(shuffle):
        if parameter in (step.argval if isinstance(step.argval, tuple) else [step.argval]):
            return True
    return False


def name(shuffle: Callable[..., object]) -> str:
    found = getattr(shuffle, "__name__", "")
    return found if found.isidentifier() else "shuffle"


def namespaces(shuffle: object) -> list[dict[str, Any]]:
    """The globals of the shuffle and of the functions that it names, where imports have landed."""
    waiting, found = [shuffle], {}
    for value in waiting:
        value = value.func if isinstance(value, partial) else value
        value = value.__func__ if inspect.ismethod(value) else value
        if inspect.isfunction(value) and value not in found:
            found[value] = value.__globals__
            waiting += map(value.__globals__.get, value.__code__.co_names)
            waiting.append(getattr(value, "__wrapped__", None))
    return list({id(names): names for names in found.values()}.values())
