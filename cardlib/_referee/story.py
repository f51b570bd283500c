"""A match in words: each move, and the piles that it changed."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cardlib import Card, Hand
from cardlib._internal.chips import chips
from cardlib._referee.match import Match
from cardlib._referee.positions import Piles

_LARGEST_HAND = 13
_LAST_MOVES = 8


class Line(NamedTuple):
    move: str
    changes: list[str]


def story(match: Match, about: Collection[Card] = ()) -> list[Line]:
    """The opening and the last few moves. In a large pile, only the cards `about` are named."""
    moves = [f"{number}. {label}" for number, label in enumerate(match.played, start=1)]
    lines, before = [], Piles()
    # A move that crashed has no position after it.
    for move, position in zip(["start", *moves], match.positions, strict=False):
        changes = list(_changes(before, position.piles, about))
        if position.payoff is not None:
            changes.append(f"payoff: {chips(position.payoff)}")
        lines.append(Line(move, changes or ["no card moved"]))
        before = position.piles
    if len(match.positions) == len(moves) > 0:
        lines.append(Line(moves[-1], ["it stops here"]))
    if (skipped := len(lines) - 1 - _LAST_MOVES) > 1:
        return [lines[0], Line("…", [f"{skipped:,} moves are left out"]), *lines[-_LAST_MOVES:]]
    return lines


def as_text(lines: Sequence[Line]) -> str:
    return "\n".join(f"{line.move} → {'; '.join(line.changes)}" for line in lines)


def _changes(before: Piles, after: Piles, about: Collection[Card]) -> Iterator[str]:
    for name, pile in after.items():
        if pile == before.get(name):
            continue
        if len(pile) <= _LARGEST_HAND:
            yield f"{name}: {Hand(pile) or 'empty'}"
        elif named := Hand([card for card in pile if card in about][:_LARGEST_HAND]):
            yield f"{name}: {len(pile)} cards, with {named}"
        else:
            yield f"{name}: {len(pile)} cards"
    yield from (f"{name}: gone" for name in before if name not in after)
