"""What a refusal says: what grew too large, and the way on."""

import re
from collections import defaultdict
from collections.abc import Hashable
from numbers import Number
from typing import Any

from cardlib._exact.chain import Chain
from cardlib._exact.code.helpers import Cursor
from cardlib._exact.kinds import NotPlain, fingerprint
from cardlib._exact.work import NoShortCut
from cardlib._internal.reach import is_users_own
from cardlib.cards import Hand

_SIMULATE = "For an estimate, use chance.simulate(experiment, 10_000)."
_MANY_KINDS = 4

KEEPS_STATE = (
    "The function does not depend on rng alone: it changes something that was made outside it, "
    "such as a deck or a count, so one call affects the next. Make that inside the function."
)
DISAGREES = (
    "The count disagrees with some real runs of the function, so it is not to be trusted. "
    f"The function must depend on rng alone. {_SIMULATE}"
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
OF_HANDS = (
    "If the order of the cards does not matter, use chance.of_hands(question, size), where "
    "question(hand) is a function of the cards."
)


def too_many_paths(*sentences: str) -> str:
    return " ".join(["There are too many paths to follow them all.", *sentences, _SIMULATE])


def no_short_cut(cause: str) -> str:
    return too_many_paths(f"They could not be joined, because {cause}.")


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


def too_big(chain: Chain, chose_most: Any) -> str:
    """`chose_most` is the function that made the most choices while it ran in one piece."""
    kinds = len(chain.rng.kinds.members) if chain.rng.kinds else 0
    if kinds > _MANY_KINDS:
        return too_many_paths(
            f"The function tells {kinds} kinds of card apart, and looks at too many cards.",
            OF_HANDS,
        )
    if chain.is_one_step_too_big and chose_most and is_users_own(chose_most):
        return no_short_cut(
            f"`{getattr(chose_most, '__name__', chose_most)}` could not be read line by line. "
            "Write it in a cell or a file, with plain loops, and with no `try`, `with`, `match`, "
            "`yield` or `import`"
        )
    if chain.is_one_step_too_big:
        return too_many_paths("One line makes too many choices at once: make them in a loop.")
    return too_many_paths(_what_grew(chain))


def _what_grew(chain: Chain) -> str:
    name, value = _most_varied(chain)
    variable = f"`{name}`" if name else "A running total"
    if len(chain.latest) == 1:
        return "A loop runs on and on without a random choice. Check that each `while` can stop."
    if not isinstance(value, Number):
        return (
            f"{variable if name else 'A list'} can hold too many different things. Keep only what "
            "the question needs as you go, such as a count or a running total."
        )
    if chain.latest[-1].is_in_a_for_loop:
        return (
            f"{variable} takes too many values. For a sum of independent tries, find one try's "
            "distribution, and use its method total, as in one_try.total(1000)."
        )
    return (
        f"{variable} keeps growing. If it is a count that has no end, give it a cap, such as "
        f"`{name or 'count'} < 100` in the test of the `while`."
    )


def _most_varied(chain: Chain) -> tuple[str, Any]:
    """The name of the variable that differs most among the latest states, and one of its values."""
    values: defaultdict[str, dict[Hashable, Any]] = defaultdict(dict)
    for state in chain.latest:
        for step, names, _ in state.restore():
            for name in set(step.needed) & set(names):
                value = names[name]
                if name.startswith("#") and type(value) is tuple and len(value) == 1:
                    (value,) = value  # a sum that is under way
                if type(value) is not Cursor:
                    try:
                        values[name][fingerprint(value)] = value
                    except NotPlain:
                        continue
    name = max(sorted(values), key=lambda name: len(values[name]), default="")
    return name.partition("#")[0], next(iter(values[name].values()), None)
