"""What a shuffle is, and the two ways in which a function can fail to be one."""

from collections import Counter
from collections.abc import Callable, Collection
from random import Random
from typing import Any

from cardlib._internal.arguments import function

Shuffle = Callable[[list[Any], Random], object]


class NewList(ValueError):
    """The cards were shuffled into a list of their own, and not in place."""


class CardLost(ValueError):
    """The list no longer holds each of its cards once."""


def require_shuffle(shuffle: object) -> None:
    function(shuffle, "A shuffle", "items", "rng")


def require_reordered(before: list[Any], after: list[Any], returned: object) -> None:
    """After a shuffle, the list that it was given must hold the new order of the same cards."""
    intact = _same_cards(before, after)
    if returned is not None and isinstance(returned, Collection) and _same_cards(before, returned):
        if not intact or after == before != list(returned):
            raise NewList(
                "The shuffle returns a new list. It must change the list that it is given: "
                "write items[:] = new_list."
            )
    elif not intact:
        raise CardLost(
            f"A card is lost or doubled. After one shuffle of {len(before)} cards, "
            f"{_difference(before, after)}."
        )


def _same_cards(before: list[Any], after: Collection[Any]) -> bool:
    try:
        return Counter(iter(after)).items() == Counter(before).items()
    except TypeError:  # something that is no card, such as a list, is among them
        return False


def _difference(before: list[Any], after: list[Any]) -> str:
    had, has = Counter(map(repr, before)), Counter(map(repr, after))
    lost = [f"card {card} was missing" for card in had - has]
    extra = [
        f"card {card} was there too often" if card in had else f"the list held {card:.60}"
        for card in has - had
    ]
    return " and ".join(lost[:1] + extra[:1])
