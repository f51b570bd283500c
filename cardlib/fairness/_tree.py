"""Every path of a shuffle on a few cards, drawn as a tree."""

from collections.abc import Callable, Iterable
from html import escape
from random import Random
from typing import Any, cast

from cardlib import pictures
from cardlib._internal import svg
from cardlib._internal.shuffling import Shuffle, require_reordered, require_shuffle
from cardlib.cards import Card, Hand
from cardlib.fairness._paths import outcomes

# A path is the cards at the start, then each number picked with the cards that it led to.
Path = tuple[tuple[str, Hand], ...]

_MOST_PATHS = 30
_ROW, _GAP = 76, 84


class _Spy:
    """Passes each call on to a generator, and notes how the cards lay at that moment."""

    def __init__(self, rng: Random, cards: list[Card]) -> None:
        self._rng, self._cards = rng, cards
        self.picks: list[str] = []
        self.states: list[list[Card]] = []

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **settings: Any) -> Any:
            self.states.append(self._cards.copy())
            picked = getattr(self._rng, name)(*arguments, **settings)
            self.picks.append("" if picked is None else f"picks {picked}")
            return picked

        return call


class Tree:
    """A picture of every path that a shuffle can take with these cards."""

    def __init__(self, shuffle: Shuffle, cards: Iterable[Card]) -> None:
        require_shuffle(shuffle)
        self._start = Hand(cards)

        def experiment(rng: Random) -> Path:
            items = list(self._start)
            spy = _Spy(rng, items)
            require_reordered(list(self._start), items, shuffle(items, cast(Random, spy)))
            steps = zip(spy.picks or [""], map(Hand, [*spy.states[1:], items]), strict=True)
            return (("", self._start), *steps)

        self._paths = outcomes(experiment)
        if len(self._paths) > _MOST_PATHS:
            raise ValueError(f"{len(self._paths):,} paths are too many to draw. Try three cards.")

    def __repr__(self) -> str:
        ends = "; ".join(f"{path[-1][1]} ({chance})" for path, chance in self._paths.items())
        return f"A tree that starts at {self._start}. Its {len(self._paths)} paths end at {ends}."

    def _repr_html_(self) -> str:
        rows: dict[Path, list[int]] = {}
        for row, path in enumerate(self._paths):
            for length in range(1, len(path) + 1):
                rows.setdefault(path[:length], []).append(row)
        wide = 51 * len(self._start)
        spot = {
            node: (10 + (len(node) - 1) * (wide + _GAP), 42 + _ROW * (below[0] + below[-1]) // 2)
            for node, below in rows.items()
        }
        parts = []
        for node, (x, y) in spot.items():
            pick, cards = node[-1]
            parts.append(
                f"<g transform='translate({x} {y - 34})scale(.75)'>{pictures.svg(cards)}</g>"
            )
            if len(node) > 1:
                from_x, from_y = spot[node[:-1]]
                line = f"M{from_x + wide} {from_y}h14V{y}H{x - 3}"
                parts.append(f"<path d='{line}' fill='none' stroke='#888'/>")
                parts.append(f"<text x='{x - _GAP + 22}' y='{y - 6}'>{escape(pick)}</text>")
            if node in self._paths:
                parts.append(f"<text x='{x + wide + 6}' y='{y + 5}'>{self._paths[node]}</text>")
        width, height = max(x for x, _ in spot.values()) + wide + 50, _ROW * len(self._paths) + 8
        return svg.image(svg.on_paper(width, height, "".join(parts)), repr(self))
