"""The generator that an experiment is given. Its shuffles leave the cards face down."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cardlib._exact.cards.face_down import FaceDown, Pile, face_up, is_face_down, stand_in_for
from cardlib._exact.cards.kinds import Kinds, NotPlain, can_change, fingerprint
from cardlib.cards import Card
from cardlib.fairness._scripted import Scripted

_BIGGEST_PILE = 1000


class FaceDownRandom(Scripted):
    """With no `kinds`, it deals face up, but still counts equal items as one choice."""

    deals_face_down = True  # Deck.shuffle looks for this

    def __init__(self, kinds: Kinds | None) -> None:
        super().__init__()
        self.kinds = kinds
        self.has_dealt = False
        self.cards_handled = 0  # as a measure of work

    def randint(self, a: int, b: int) -> int:
        if type(a) is int and type(b) is int and a <= b:  # the usual case, without the checks
            return a + self._randbelow(b - a + 1)
        return super().randint(a, b)

    def shuffle(self, x: Any) -> None:
        if type(x) is list:
            x[:] = self.sample(x, len(x))
        else:
            super().shuffle(x)

    def choice(self, seq: Any) -> Any:
        if self.kinds is not None and len(seq) > 1 and type(seq[0]) is Card:
            return self.sample(seq, 1)[0]
        return super().choice(seq)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        is_usual = counts is None and isinstance(population, Sequence)
        if not is_usual or not 0 < k <= len(population) <= _BIGGEST_PILE:
            return super().sample(population, k, counts=counts)
        items = list(population)
        self.has_dealt = True
        self.cards_handled += len(items)
        types = {item.__class__ for item in items}
        if self.kinds is None or len(types) > 1 or not _can_lie_face_down(items):
            return self._face_up(items, k)
        pile, stand_in = self.pile_of(items, self.kinds), stand_in_for(types.pop())
        return [stand_in(pile, place) for place in range(k)]

    def pile_of(self, cards: list[Any], kinds: Kinds) -> Pile:
        """A new pile of these cards, some of which may be face down in an old one."""
        real = [card for card in cards if not is_face_down(card)]
        counts = Counter(kinds.of(real))
        if len(real) < len(cards):
            counts += _count_kinds([card for card in cards if is_face_down(card)])
            all_differ = False
        else:
            all_differ = len(set(real)) == len(real)
        in_order = [counts[kind] for kind in range(len(kinds.members))]
        return Pile(kinds, in_order, self.pick_by_weight, all_differ)

    def _face_up(self, items: list[Any], count: int) -> list[Any]:
        heaps: dict[int, list[Any]] = {}
        for item in map(face_up, items):
            heaps.setdefault(id(item), []).append(item)
        left = list(heaps.values())
        return [left[self.pick_by_weight(list(map(len, left)))].pop() for _ in range(count)]


def _can_lie_face_down(items: list[Any]) -> bool:
    """Only a value that never changes can. A rank cannot, since `is` must work on it."""
    real = items[0].__class__
    if not issubclass(real, tuple):
        return real in (Card, str, int)
    cards = tuple(item for item in items if not is_face_down(item))
    try:
        fingerprint(cards)
    except NotPlain:
        return False
    return not can_change(cards)


def _count_kinds(cards: list[FaceDown]) -> Counter[int]:
    """How many of these are of each kind. To look at the rest of a pile may be less work."""
    counts: Counter[int] = Counter()
    for pile in dict.fromkeys(card.in_pile for card in cards):
        places = [card.at_place for card in cards if card.in_pile is pile]
        unseen = [place for place in places if place not in pile.seen]
        others = sorted(set(range(pile.size)) - set(places) - set(pile.seen))
        if len(others) < len(unseen) == len(set(unseen)):
            counts.update(pile.seen[place] for place in places if place in pile.seen)
            for place in others:
                pile.look(place)
            counts.update(dict(enumerate(pile.left)))
        else:
            counts.update(map(pile.look, places))
    return counts
