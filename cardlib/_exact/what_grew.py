"""When a count must stop: what grew too large, and the way on."""

from collections import defaultdict
from collections.abc import Iterable
from numbers import Number
from types import CellType
from typing import Any

from cardlib._exact.cards.face_down import is_face_down
from cardlib._exact.states.chain import Chain
from cardlib._exact.states.holders import HOLDERS, contents
from cardlib._exact.states.machine import Machine
from cardlib._exact.states.snapshot import Snapshot
from cardlib._internal.reach import is_users_own
from cardlib.cards import Card, Hand
from cardlib.deck import Deck

_MANY_KINDS, _DEEP, _SMALLEST_DECK = 4, 100, 24


def what_grew(chain: Chain, machine: Machine) -> str:
    kinds = chain.rng.kinds.members if chain.rng.kinds else []
    states = chain.some_states
    if chain.is_one_step_too_big:
        return _one_step(machine, kinds)
    if len(states[-1].frames) > _DEEP:
        return "A function calls itself deeper and deeper. Pass it a count, and stop that at a cap."
    name, values = _most_varied(states)
    # What is known of the cards may differ more than any variable does.
    is_cards = len({state.cards_left for state in states}) * 2 > len(values)
    if len(kinds) > _MANY_KINDS and is_cards:
        return _too_many_cards(kinds)
    if values and isinstance(values[-1], Number):
        return _number(name, states[-1])
    return _collection(name, values)


def _one_step(machine: Machine, kinds: list[list[Any]]) -> str:
    whole = getattr(machine.chose_most, "__code__", None)
    if whole in machine.unreadable:
        return f"`{whole.co_name}` runs in one piece, because {machine.unreadable[whole]}."
    if machine.cannot_pause_with:
        return (
            f"A run cannot be paused while it holds a value of type `{machine.cannot_pause_with}`. "
            "Loop over a list or a range instead."
        )
    if len(kinds) > _MANY_KINDS:
        return _too_many_cards(kinds)
    return (
        "One line, with what it calls, makes too many choices or looks at too many cards. "
        "Write it as a loop in a plain function."
    )


def _too_many_cards(kinds: list[list[Any]]) -> str:
    words = (
        f"The function tells at least {len(kinds)} kinds of card apart, and looks at too many "
        "cards. Ask less of each if you can, such as only whether it is a winning one."
    )
    if type(kinds[0][0]) is not Card:
        return words
    return (
        f"{words} Or, if the order of the cards does not matter, use "
        "chance.of_hands(question, size), where question(hand) is a function of the cards."
    )


def _number(name: str, state: Snapshot) -> str:
    if any(step.is_in_a_while for step, _, _ in state.frames):
        return (
            f"{f'`{name}`' if name else 'A count'} keeps growing. If it has no end, give it a cap, "
            f"such as `{name or 'count'} < 100` in the test of the `while`."
        )
    return (
        f"{f'`{name}`' if name else 'A running total'} takes too many values. If it has no end, "
        "stop it at a cap. If it is a sum of independent tries, find one try's distribution, and "
        "use its method total, as in one_try.total(1000)."
    )


def _collection(name: str, values: list[Any]) -> str:
    words = f"{f'`{name}`' if name else 'What it collects'} can hold too many different things."
    items = values[-1] if values and type(values[-1]) in (list, Deck) else []
    if len(items) > _SMALLEST_DECK and type(items[0]) in (Card, tuple, str):
        return f"{words} Shuffle it and deal from the top, in place of picking things out."
    return f"{words} Keep only what the question needs as you go, such as a count."


def _most_varied(states: list[Snapshot]) -> tuple[str, list[Any]]:
    """The name of the variable that differs most among these states, and its values."""
    values: defaultdict[tuple[str, str], dict[Any, Any]] = defaultdict(dict)
    for state in states:
        for step, names, _ in state.restore():
            for name in set(step.needed) & set(names):
                for label, value in _labelled(name.partition("#")[0], names[name]):
                    values[label, name][_outline(value)] = value
    most = max(sorted(values), key=lambda variable: len(values[variable]), default=("", ""))
    return most[0], list(values[most].values())


def _labelled(name: str, value: Any) -> Iterable[tuple[str, Any]]:
    if type(value) is CellType:
        return _labelled(name, *contents(value))
    if not name and type(value) is tuple and len(value) == 1:  # a sum that is under way
        return [(name, value[0])]
    if is_users_own(type(value)) and hasattr(value, "__dict__"):
        return [(f"{name}.{attribute}", part) for attribute, part in vars(value).items()]
    return [(name, value)]


def _outline(value: Any, depth: int = 3) -> Any:
    """Enough of a value to tell it from others, without turning up a card."""
    if is_face_down(value):
        return value.in_pile.seen.get(value.at_place)
    if depth and type(value) in (*HOLDERS, tuple, frozenset, Hand, Deck):
        return tuple(_outline(part, depth - 1) for part in contents(value))
    return value if isinstance(value, Number | str | Card) else None
