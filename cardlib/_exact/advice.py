"""What a refusal says: what grew too large, and the way on."""

import re
from collections import defaultdict
from collections.abc import Iterable
from numbers import Number
from types import CellType
from typing import Any

from cardlib._exact.chain import Chain
from cardlib._exact.face_down import is_face_down
from cardlib._exact.holders import HOLDERS, contents
from cardlib._exact.machine import Machine
from cardlib._exact.snapshot import Snapshot
from cardlib._exact.work import NoShortCut
from cardlib._internal.reach import is_users_own
from cardlib.cards import Card, Hand
from cardlib.deck import Deck

_SIMULATE = "For an estimate, use chance.simulate(experiment, 10_000)."
_MANY_KINDS = 4

KEEPS_STATE = (
    "The function does not depend on rng alone: it changes something that was made outside it, "
    "such as a deck or a count, so one call affects the next. Make that inside the function."
)
DISAGREES = (
    "The count disagrees with some real runs of the function, so it is not to be trusted. "
    f"{_SIMULATE}"
)
NEVER_ENDS = (
    "On some paths the function never ends: it reaches a loop that it cannot leave. "
    "Check that each `while` can stop."
)
NOT_THE_HAND_ALONE = (
    "The question does not depend on the hand alone. If it needs chance of its own, deal the "
    "cards in an experiment, and use chance.exact."
)
TOO_MANY_ANSWERS = (
    "The question has too many different answers to list. Return only what you want to know."
)
RUNS_ON = (
    "A loop ran for millions of steps without a random choice. Check that each `while` can stop."
)
ASK_LESS = "Ask less of each, such as only whether it is a winning one, and count those in a loop."
OF_HANDS = (
    "If the order of the cards does not matter, use chance.of_hands(question, size), where "
    "question(hand) is a function of the cards."
)


def too_many_paths(*sentences: str) -> str:
    return " ".join(["There are too many paths to follow them all.", *sentences, _SIMULATE])


def no_short_cut(cause: str) -> str:
    return too_many_paths(f"No short cut could be taken, because {cause}.")


def failure(error: Exception) -> str:
    """Why a short cut stopped, as the end of a sentence."""
    if isinstance(error, NoShortCut):
        return str(error)
    words = [re.sub(r"#\d+", "", part) for part in error.args if type(part) is str]
    message = ": ".join([type(error).__name__, *words[:1]]).rstrip(".")
    return (
        f"one run stopped with {message}. That is a rare mistake of the function's, or something "
        "that a face-down card cannot do"
    )


def new_object(outcome: object) -> str:
    return (
        f"The function returns a new {type(outcome).__name__} each time, and no two are equal. "
        "Return a number, a string, a card or a tuple."
    )


def too_many_hands(hands: int) -> str:
    return (
        f"There are {hands:,} hands, and the question tells too many of them apart. One that looks "
        "only at suits, or only asks whether a card has a certain rank, is far less work. "
        "For an estimate, deal the hand in an experiment, and use chance.simulate."
    )


def order_matters(first: Hand, answer: object, second: Hand, other: object) -> str:
    return (
        f"The question depends on the order of the cards: {first} gives {answer!r}, but {second} "
        f"gives {other!r}. If the order should matter, deal the cards in an experiment, and use "
        "chance.exact."
    )


def too_big(chain: Chain, machine: Machine) -> str:
    kinds = chain.rng.kinds.members if chain.rng.kinds else []
    whole = getattr(machine.chose_most, "__code__", None)
    if chain.is_one_step_too_big and whole in machine.unreadable:
        return too_many_paths(
            f"`{whole.co_name}` runs in one piece, because {machine.unreadable[whole]}."
        )
    if len(kinds) > _MANY_KINDS:
        return too_many_paths(
            f"The function tells at least {len(kinds)} kinds of card apart,",
            "and looks at too many cards.",
            OF_HANDS if type(kinds[0][0]) is Card else ASK_LESS,
        )
    if chain.is_one_step_too_big:
        return too_many_paths(
            "One line makes too many choices, or looks at too many cards. Write it as a loop."
        )
    return too_many_paths(_what_grew(chain.some_states))


def _what_grew(states: list[Snapshot]) -> str:
    name, value = _most_varied(states)
    if not isinstance(value, Number):
        return (
            f"{f'`{name}`' if name else 'A list'} can hold too many different things. Keep only "
            "what the question needs as you go, such as a count or a running total."
        )
    if states[-1].is_in_a_for_loop:
        return (
            f"{f'`{name}`' if name else 'A running total'} takes too many values. For a sum of "
            "independent tries, find one try's distribution, and use its method total, as in "
            "one_try.total(1000)."
        )
    return (
        f"`{name}` keeps growing. If it is a count that has no end, give it a cap, such as "
        f"`{name} < 100` in the test of the `while`."
        if name
        else "A count keeps growing. If it has no end, stop it at a cap."
    )


def _most_varied(states: list[Snapshot]) -> tuple[str, Any]:
    """The name of the variable that differs most among these states, and one of its values."""
    values: defaultdict[tuple[str, str], dict[Any, Any]] = defaultdict(dict)
    for state in states:
        for step, names, _ in state.restore():
            for name in set(step.needed) & set(names):
                for label, value in _labelled(name.partition("#")[0], names[name]):
                    values[label, name][_outline(value)] = value
    most = max(sorted(values), key=lambda variable: len(values[variable]), default=("", ""))
    return most[0], next(iter(values[most].values()), None)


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
