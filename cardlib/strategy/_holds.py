"""The exact value of each of the 32 ways to hold cards in five-card draw.

No draw is dealt. A table says how many hands on each pay line contain any given cards. The draws
to a hold are the hands that contain the held cards, less those that contain a discarded one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import comb

import numpy as np

from cardlib import fast
from cardlib._internal.arguments import yes_or_no
from cardlib._internal.hands import scorable
from cardlib._internal.pay_table import PAY_TABLE, complete_pays
from cardlib._internal.progress import Bar
from cardlib.cards import Card, Hand
from cardlib.fast._tables import Array, choices, strengths
from cardlib.fivecard import pay_line

_LINES = list(PAY_TABLE)
# Hold number n keeps the positions whose bits are set in n.
_KEPT = [[position for position in range(5) if hold >> position & 1] for hold in range(32)]
_DRAWS = [comb(47, 5 - len(kept)) for kept in _KEPT]
_COMB = np.array([[comb(code, size) for code in range(52)] for size in range(6)], dtype=np.int32)


@dataclass(frozen=True)
class Hold:
    """Cards to keep, and the mean payout for each chip bet, that chip included."""

    cards: Hand
    value: Fraction
    draws: Mapping[str, int] = field(compare=False)  # how many draws end on each pay line

    def __repr__(self) -> str:
        return f"hold {self.cards or 'nothing'}: worth {float(self.value):.4f}"


def holds(cards: Iterable[Card], pays: Mapping[str, int] = PAY_TABLE) -> list[Hold]:
    """All 32 holds, best first. Of equal holds, the one that keeps more cards comes first."""
    hand, table = scorable(cards, "Five-card draw"), complete_pays(pays)
    in_order = sorted(hand, key=lambda card: card.code)
    counts = _count_draws(fast.encode([in_order]))[:, 0].tolist()
    found = []
    for kept, row, every_draw in zip(_KEPT, counts, _DRAWS, strict=True):
        draws = dict(zip(_LINES, row, strict=True))
        value = Fraction(sum(table[line] * draws[line] for line in table), every_draw)
        found.append(Hold(Hand(c for c in hand if in_order.index(c) in kept), value, draws))
    return sorted(found, key=lambda hold: (-hold.value, -len(hold.cards)))


def best_hold(cards: Iterable[Card], pays: Mapping[str, int] = PAY_TABLE) -> Hold:
    """The hold of highest value.

    >>> from cardlib import parse_cards
    >>> best_hold(parse_cards("As Ks Qs Js 9s"))
    hold A♠ K♠ Q♠ J♠: worth 18.4255
    """
    return holds(cards, pays)[0]


def best_return(pays: Mapping[str, int] = PAY_TABLE, *, progress: bool = False) -> Fraction:
    """The mean payout for each chip bet, over every deal, if each gets its best hold."""
    payouts, bar = list(complete_pays(pays).values()), Bar(yes_or_no(progress, "progress"))
    bar.grow(0, 1, "listing the deals")
    hands, alike = _different_deals()
    paid = Fraction(0)
    for start in range(0, len(hands), 2048):
        bar.grow(start, len(hands), "{done:,} of {whole:,} kinds of deal")
        counts, weights = _count_draws(hands[start : start + 2048]), alike[start : start + 2048]
        best = ((counts @ np.array(payouts, dtype=float)).T / _DRAWS).argmax(axis=1)
        for hold, every_draw in enumerate(_DRAWS):
            draws = (weights[best == hold] @ counts[hold, best == hold]).tolist()
            paid += Fraction(sum(p * n for p, n in zip(payouts, draws, strict=True)), every_draw)
    bar.finish(f"{len(hands):,} of {len(hands):,} kinds of deal")
    return paid / comb(52, 5)


@cache
def _different_deals() -> tuple[Array, Array]:
    """One hand for all that differ only in the names of their suits, and how many those are."""
    hands = fast.every_hand()
    bits = sum(1 << column.astype(np.int64) for column in hands.T)
    suits = np.stack([np.uint16(bits >> shift & 0x1FFF) for shift in (0, 13, 26, 39)], axis=1)
    suits.sort()
    _, first, alike = np.unique(suits.view(np.uint64), return_index=True, return_counts=True)
    return hands[first], alike.astype(np.int64)  # 32 bits would overflow in best_return


def _place(rows: Array, kept: list[int]) -> Array:
    """Where these columns of each sorted row come in the order that `choices` gives."""
    place = np.zeros(len(rows), dtype=np.intp)
    for size, position in enumerate(kept, start=1):
        place += _COMB[size].take(rows[:, position])
    return place


@cache
def _lines() -> Array:
    """The pay line of every hand."""
    by_score = [_LINES.index(pay_line(strength.cards)) for strength in strengths()]
    return np.array(by_score, dtype=np.uint8)[fast.score(fast.every_hand(), check=False)]


@cache
def _containing(size: int) -> Array:
    """For each choice of up to four cards: how many hands on each pay line contain them."""
    bigger = choices(52, size + 1)
    counts = np.zeros((comb(52, size), len(_LINES)), dtype=np.int32)
    for left_out in range(size + 1):
        place = _place(bigger, [i for i in range(size + 1) if i != left_out])
        if size == 4:
            cells = np.bincount(place * len(_LINES) + _lines(), minlength=counts.size)
            counts += cells.reshape(counts.shape)
        else:
            for line, hands in enumerate(_containing(size + 1).T):
                counts[:, line] += np.bincount(place, hands, len(counts)).astype(np.int32)
    return counts // (5 - size)  # a hand was counted once for each of its other cards


def _count_draws(hands: Array) -> Array:
    """counts[hold, hand, line]: how many draws end on that line. Each hand must be sorted."""
    counts = np.empty((32, len(hands), len(_LINES)), dtype=np.int32)
    for hold, kept in enumerate(_KEPT[:-1]):
        counts[hold] = _containing(len(kept))[_place(hands, kept)]
    counts[-1] = _lines()[_place(hands, _KEPT[-1]), np.newaxis] == np.arange(len(_LINES))
    for position in range(5):
        for hold, kept in enumerate(_KEPT):
            if position not in kept:
                counts[hold] -= counts[hold | 1 << position]
    return counts
