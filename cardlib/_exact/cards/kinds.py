"""Cards fall into kinds: those that no question has told apart yet are of one kind."""

from collections import defaultdict, namedtuple
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from fractions import Fraction
from types import FunctionType, NoneType
from typing import Any

from cardlib.cards import Card, Hand
from cardlib.deck import Deck

FRESH_CARDS = {id(card) for card in Deck(jokers=True)}  # every Deck holds these very objects
_PLAIN_TYPES = {bool, int, str, NoneType, range, Fraction}
_NAMED_TUPLE_METHODS = {*vars(namedtuple("Empty", [])), "__str__", "__annotate_func__"}


class NotPlain(Exception):
    """The value may hold more than its fingerprint could say."""


class Split(Exception):
    """A kind has been split, so the count must start again."""


def fingerprint(value: Any) -> Any:
    """A key that two plain values share only if no code could tell them apart."""
    kind = type(value)
    if kind in _PLAIN_TYPES:
        return kind, value
    if id(value) in FRESH_CARDS or issubclass(kind, Enum):
        return id(value)
    if kind is Card:
        return kind, value.code
    if kind is float:
        return kind, value.hex()
    if kind in (list, set, frozenset, tuple, Hand) or _is_plain_named_tuple(kind):
        return kind, *map(fingerprint, value)
    if kind is dict:
        return kind, *map(fingerprint, value.items())
    raise NotPlain


def can_change(value: Any) -> bool:
    """Is it a list, a set or a dictionary, or a tuple that holds one?"""
    if issubclass(type(value), tuple):
        return any(map(can_change, value))
    return type(value) in (list, set, dict)


def _is_plain_named_tuple(kind: type) -> bool:
    """A method of the user's own might compare in its own way, or do more than answer."""
    if kind.__bases__ != (tuple,) or "_fields" not in vars(kind):
        return False
    methods = {
        name for name, part in vars(kind).items() if isinstance(part, FunctionType | property)
    }
    return methods <= _NAMED_TUPLE_METHODS


class Kinds:
    """Every card that has been face down, by kind. A kind is known by its number."""

    def __init__(self) -> None:
        self.members: list[list[Any]] = []
        self.answers: dict[Hashable, Any] = {}  # to the questions that have been asked of a kind
        self._numbers: dict[Hashable, int] = {}  # each card's kind, by its fingerprint
        self.questions = 0  # asked since `take_questions`, as a measure of work

    def take_questions(self) -> int:
        asked, self.questions = self.questions, 0
        return asked

    def of(self, cards: Sequence[Any]) -> list[int]:
        """The kind of each card. Those that are new make one more kind."""
        prints = list(map(fingerprint, cards))
        if not all(map(self._numbers.__contains__, prints)):
            pairs = zip(prints, cards, strict=True)
            new = {each: card for each, card in pairs if each not in self._numbers}
            self._add(list(new.values()))
        return [self._numbers[each] for each in prints]

    def answer(self, kind: int, question: Callable[[Any], Any]) -> Any:
        """What question(card) gives for this kind. If its cards differ, the kind is split."""
        by_answer = defaultdict(list)
        for card in self.members[kind]:
            answer = question(card)
            if can_change(answer):  # then equal answers need not be one and the same
                raise NotPlain
            by_answer[fingerprint(answer)].append(card)
        first, *others = by_answer.values()
        if not others:
            return answer
        self.members[kind] = first
        for cards in others:
            self._add(cards)
        raise Split

    def _add(self, cards: list[Any]) -> None:
        """Make these cards a new kind."""
        self._numbers.update(dict.fromkeys(map(fingerprint, cards), len(self.members)))
        self.members.append(cards)
