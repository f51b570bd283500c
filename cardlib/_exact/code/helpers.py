"""What the steps call, in place of the parts of Python that hide their state."""

from collections.abc import Callable
from fractions import Fraction
from types import CellType, CodeType, FunctionType
from typing import Any

from cardlib._exact.cards.face_down import answer_for, face_up, is_face_down
from cardlib._exact.cards.kinds import FRESH_CARDS, NotPlain, fingerprint
from cardlib._exact.work import NoShortCut
from cardlib.cards import Card

USES_IS = "it compares with `is`, where `==` would do"


def fold(function: Callable[[Any], Any], so_far: tuple[Any, ...], item: Any) -> tuple[Any]:
    """One turn of sum, max, min, any or all: a tuple that stands for all the items up to here."""
    result = function((*so_far, item))
    is_float_sum = function is sum and type(result) is float
    if is_float_sum and result != sum(map(Fraction, (*so_far, face_up(item)))):
        # It was rounded, and sum itself may round in another way.
        raise NoShortCut("it adds up floats. Use whole numbers, or one try's method total")
    return (result,)


def unpacked(card: Any, *are_read: bool) -> Any:
    """For `rank, suit = card`: a face-down card shows only the parts that will be read."""
    if is_face_down(card) and len(card) == len(are_read):
        return [card[place] if is_read else None for place, is_read in enumerate(are_read)]
    return card


def closure(
    code: CodeType, names: dict[str, Any], defaults: tuple[Any, ...], *cells: CellType
) -> FunctionType:
    """What an inner `def` or `lambda` makes."""
    return FunctionType(code, names, None, defaults or None, cells)


def is_same(first: Any, second: Any) -> bool:
    """`first is second`, where either may be face down."""
    values = (Card, int, float, str, tuple)
    if not isinstance(first, values) or not isinstance(second, values):
        return first is second
    if first is second and is_face_down(first):
        return True
    if first != second:
        return False
    if {id(face_up(first)), id(face_up(second))} <= FRESH_CARDS:
        return True
    # Equal values are joined, so we no longer know whether these were one object.
    raise NoShortCut(USES_IS)


def ask_about(question: Callable[[Any], Any], value: Any) -> Any:
    """question(value). If that is a face-down card, it is all put as a single question."""
    if is_face_down(value):
        try:
            return answer_for(value, question, question)
        except NotPlain:
            pass
    return question(value)


def ask_about_any(question: Callable[..., Any], *values: Any) -> Any:
    """The same, where any one of several values may be the card."""
    for at, card in enumerate(values):
        if is_face_down(card):
            card.in_pile.kinds.questions += len(values)  # this takes longer than a plain look
            before, after = values[:at], values[at + 1 :]
            try:
                name = question, at, *map(fingerprint, before + after)
                return answer_for(card, name, lambda it: question(*before, it, *after))  # noqa: B023
            except NotPlain:
                break
    return question(*values)
