"""A card that stands in for whichever one lies at its place in a shuffled pile."""

import operator
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from typing import Any

from cardlib._exact.cards.kinds import Kinds, NotPlain, fingerprint
from cardlib.cards import Card, Hand

_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_OPERATORS = (*_ARITHMETIC, "lt", "le", "gt", "ge", "getitem", "contains")
_CONVERSIONS = ("hash", "repr", "str", "format", "index", "len", "neg", "abs")


class Pile:
    """Cards in a random order. A card's kind is drawn only when somebody looks at it."""

    __slots__ = ("all_differ", "draw", "kinds", "left", "seen", "size")

    def __init__(
        self, kinds: Kinds, counts: list[int], draw: Callable[[Any], int], all_differ: bool
    ) -> None:
        self.kinds, self.draw, self.all_differ = kinds, draw, all_differ
        self.size = sum(counts)
        self.left = tuple(counts)  # how many of each kind have not been looked at
        self.seen: dict[int, int] = {}  # the kind at each place that has been

    def look(self, place: int) -> int:
        """The kind of the card at this place."""
        if place not in self.seen:
            kind, left = self.draw(self.left), list(self.left)
            left[kind] -= 1
            # New objects, so that a snapshot can keep the old ones.
            self.left, self.seen = tuple(left), {**self.seen, place: kind}
        return self.seen[place]


class FaceDown:
    """Passes every use on to the cards of its kind. `stand_in_for` adds most of the methods."""

    __slots__ = ("at_place", "in_pile")

    def __init__(self, pile: Pile, place: int) -> None:
        self.in_pile, self.at_place = pile, place

    def __eq__(self, other: object) -> Any:
        pile = self.in_pile
        if isinstance(other, FaceDown) and other.in_pile is pile and pile.all_differ:
            return other is self
        return ask(self, operator.eq, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __bool__(self) -> Any:
        return ask(self, bool)

    def __copy__(self) -> "FaceDown":
        return self

    def __deepcopy__(self, memo: object) -> Any:
        return deepcopy(face_up(self))


def is_face_down(value: object) -> bool:
    return type(value).__base__ is FaceDown


def face_up(card: Any) -> Any:
    """The very card that this one stands for. Any other value is returned as it is."""
    return ask(card, _itself) if is_face_down(card) else card


def with_faces_up(result: Any, outside: dict[int, Any]) -> Any:
    """The result, with real cards in place of any that are face down."""
    kind = type(result)
    if kind in (bool, int, str, float, Card) or id(result) in outside:
        return result
    if kind in (list, tuple, Hand, frozenset):
        return kind([with_faces_up(item, outside) for item in result])
    return face_up(result) if is_face_down(result) else deepcopy(result, outside.copy())


def ask(card: FaceDown, question: Callable[..., Any], *others: Any) -> Any:
    """What question(card, *others) gives, deciding no more about the card than that needs."""
    others = tuple(map(face_up, others))
    card.in_pile.kinds.questions += 2  # this takes longer than a plain look
    try:
        return answer_for(card, (question, fingerprint(others)), lambda it: question(it, *others))
    except NotPlain:
        return question(face_up(card), *others)


def answer_for(card: FaceDown, name: Any, question: Callable[[Any], Any]) -> Any:
    """What question(card) gives. The answer is remembered under this name."""
    kinds, kind = card.in_pile.kinds, card.in_pile.look(card.at_place)
    kinds.questions += 1
    if (answer := kinds.answers.get((name, kind))) is not None:
        return answer
    answer = kinds.answers[name, kind] = kinds.answer(kind, question)
    return answer


@cache
def stand_in_for(real: type) -> type[FaceDown]:
    """The class of face-down cards whose real type is this: Card, str, int or a tuple."""
    parts: dict[str, Any] = {"__slots__": (), "__class__": real}  # isinstance believes __class__
    parts |= {"__int__": _method(int), "__float__": _method(float)}
    for name in {*dir(real), *getattr(real, "__dataclass_fields__", ())}:
        bare = name.strip("_")
        if not name.startswith("__"):
            is_method = callable(getattr(real, name, None))
            parts[name] = _method(getattr(real, name)) if is_method else _attribute(name)
        elif bare in _OPERATORS:
            parts[name] = _method(getattr(operator, name))
        elif bare in _CONVERSIONS:
            parts[name] = _method(getattr(real, name))
        elif bare == "iter":
            parts[name] = lambda card: iter(ask(card, tuple))
        if bare in _ARITHMETIC:
            parts[f"__r{bare}__"] = _from_the_right(getattr(operator, name))
    return type(real.__name__, (FaceDown,), parts)


def _itself(card: Any) -> Any:
    return card


def _from_the_right(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def swapped(card: Any, other: Any) -> Any:
        return operation(other, card)

    # A list sees to `items *= card` itself, in place.
    return lambda card, other: NotImplemented if type(other) is list else ask(card, swapped, other)


def _method(question: Callable[..., Any]) -> Callable[..., Any]:
    return lambda card, *others: ask(card, question, *others)


def _attribute(name: str) -> property:
    question = operator.attrgetter(name)
    return property(lambda card: answer_for(card, name, question))
