"""What a refusal says."""

import re

from cardlib._exact.work import NoShortCut
from cardlib.cards import Hand

_SIMULATE = "For an estimate, use chance.simulate(experiment, 10_000)."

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


def keeps_state(error: Exception) -> str:
    return f"{KEEPS_STATE} After some calls in a row, it stopped with {type(error).__name__}."


def too_many_hands(hands: int, cause: str) -> str:
    why = (
        f"No short cut could be taken, because {cause}."
        if cause
        else "The question tells too many of them apart. Ask as little of each card as you can, in "
        "one expression, such as `card.rank >= 10` in a comprehension."
    )
    return (
        f"There are {hands:,} hands, which is too many to try. {why} "
        "For an estimate, deal the hand in an experiment, and use chance.simulate."
    )


def order_matters(first: Hand, answer: object, second: Hand, other: object) -> str:
    return (
        f"The question depends on the order of the cards: {first} gives {answer!r}, but {second} "
        f"gives {other!r}. If the order should matter, deal the cards in an experiment, and use "
        "chance.exact."
    )
