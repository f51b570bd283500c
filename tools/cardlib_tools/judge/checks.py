"""One test of an exercise, in the form that both engines give it to the judge."""

import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

Guard = Callable[[Callable[[], object]], BaseException | None]  # returns what the work raised


class BrokenCheck(Exception):
    """The error is in the check, not in the answer."""


class Given(NamedTuple):
    """What a test may ask for, by these names."""

    answer: object
    dealt: object = None  # the student's variant of a personal question


class Check(NamedTuple):
    run: Callable[[Given, Guard], BaseException | None]
    options: dict[str, Any]  # of its @exercise
    docstring: str | None


def mark(id: str, options: dict[str, Any]) -> Any:
    """pytest's own mark, or where that is not loaded, a decorator that leaves the same trace."""
    if pytest := sys.modules.get("pytest"):
        return pytest.mark.exercise(id, **options)

    def decorate(test: Any) -> Any:
        test.pytestmark = [SimpleNamespace(args=(id,), kwargs=options)]
        return test

    return decorate
