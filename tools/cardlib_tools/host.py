"""All that the tools know of the package whose course they run. It hands this in, once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from types import FunctionType, NoneType
from typing import Any


@dataclass(frozen=True)
class Host:
    version: str
    module: str  # notebooks import `check` from it, and importing it registers this host
    package: Path
    shipped: Path  # where a wheel keeps the course
    quiz_template: Path  # what `cardlib new` writes
    slow_imports: tuple[str, ...]  # modules that a worker imports once, if a check names them
    # Given a file of practice questions and its chapter, returns what is wrong with them.
    review_forms: Callable[[Path, Path], list[str]]

    # Its values.
    immutable_types: frozenset[type]
    copy: Callable[[Any], Any]
    describe: Callable[[Any], str | None]  # None where `repr` will do
    collection_name: Callable[[Any], str]  # such as "list"
    mark_up: Callable[[str], str]  # draws the values in some escaped text
    as_source: Callable[[Any], object]  # a function, in a form that a notebook shows as its code

    # Its usual mistakes.
    error_mistakes: Mapping[str, tuple[str, str]]  # a pattern of an error: an id and a sentence
    confused_attributes: tuple[str, ...]


current: Host
# Values of these types need no copy. `register` adds the host's own.
IMMUTABLE: set[type] = {int, str, bool, float, Fraction, NoneType, FunctionType}


def register(host: Host) -> None:
    global current
    current = host
    IMMUTABLE.update(host.immutable_types)
