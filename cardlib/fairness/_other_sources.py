"""Noticing chance that does not come from rng, however rarely it changes the result."""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random, SystemRandom, getstate  # noqa: TID251
from types import FrameType, ModuleType
from typing import Any

from cardlib._internal.reach import Reach, package_of
from cardlib.fairness._scripted import Scripted, cannot_follow

_NUMPY_GENERATORS = {"Generator", "RandomState"}
_MAY_SEED_THEMSELVES = {"random", "numpy", "secrets", "uuid", "os", "posix", "nt"}


@contextmanager
def only_rng(reach: Reach, message: str = "") -> Iterator[None]:
    """Refuse if another generator is drawn from, or a new one is seeded by the computer."""
    generators = [value for value in reach.values.values() if _is_generator(value)]
    before, seedings = _states(generators), []

    def watch(frame: FrameType, event: str, function: Any) -> None:
        seeds_itself = (
            event == "call"
            and frame.f_code is Random.seed.__code__
            and frame.f_locals["a"] is None
            and package_of(frame.f_locals["self"]) != "cardlib"
        )
        if seeds_itself or (event == "c_call" and function is os.urandom):
            seedings.append(event)

    # Watching every call is slow, so it is kept for code that mentions such a module.
    watching = sys.getprofile() is None and any(map(_may_seed_itself, reach.values.values()))
    if watching:
        sys.setprofile(watch)
    try:
        yield
    finally:
        if watching:
            sys.setprofile(None)
    if seedings or _states(generators) != before:
        raise cannot_follow("other-source", message)


def _may_seed_itself(value: Any) -> bool:
    if isinstance(value, ModuleType) or callable(value) or isinstance(value, SystemRandom):
        module = str(getattr(value, "__module__", "")).partition(".")[0]
        return bool({package_of(value), module} & _MAY_SEED_THEMSELVES)
    return False


def _is_generator(value: Any) -> bool:
    if isinstance(value, Random):
        return not isinstance(value, SystemRandom | Scripted)
    return type(value).__name__ in _NUMPY_GENERATORS and package_of(value) == "numpy"


def _states(generators: list[Any]) -> list[Any]:
    """The state of each generator, and of those that the random module and NumPy share."""
    states: list[Any] = [getstate()]
    states += [
        each.getstate() if isinstance(each, Random) else pickle.dumps(each) for each in generators
    ]
    if shared := sys.modules.get("numpy.random"):
        states.append(pickle.dumps(shared.get_state()))
    return states
