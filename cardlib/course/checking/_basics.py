"""Marking a test, failing it, and making cases for it."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, NoReturn

from cardlib import Card, Deck
from cardlib.course._judge.suite import mark
from cardlib.course._model.failure import Wrong
from cardlib.course._model.verdict import Mistake


def exercise(
    id: str,
    /,
    *,
    points: float | None = None,
    name: str | None = None,
    forbid: Sequence[str] = (),
    starter: str | None = None,
    slow: float | None = None,
) -> Any:
    """Mark a test as a check of this exercise. Later tests of it need only the id.

    name:    what the answer is called in the notebook, if not the id
    forbid:  dotted names of the functions that the answer may not call
    starter: the fingerprint of a repair's given code, if that is not in the blank notebook
    slow:    multiplies the time limit
    """
    forbid = [forbid] if isinstance(forbid, str) else forbid
    options = {"points": points, "name": name, "forbid": forbid, "starter": starter, "slow": slow}
    return mark(id, {key: value for key, value in options.items() if value})


def fail(message: str, mistake: str = "", *, credit: float = 0) -> NoReturn:
    """End the check. The message is about this case; the mistake is a fixed sentence."""
    raise Wrong(message, Mistake.read(mistake), max(0, min(credit, 0.99)))


def piles(
    sizes: Iterable[int], each: int = 3, *, deck: Iterable[Card] | None = None, seed: int = 0
) -> Iterator[list[Card]]:
    """Lists of random cards, `each` of every size, the same on every run."""
    rng, cards = Random(seed), list(Deck() if deck is None else deck)
    for size in sizes:
        for _ in range(each if size else 1):
            yield rng.sample(cards, size)
