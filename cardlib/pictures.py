"""Cards drawn as SVG, for notebooks and panels."""

from collections.abc import Collection, Iterable

from cardlib._internal import drawing
from cardlib._internal.arguments import is_whole, several, whole_number, wrong_type
from cardlib._internal.hands import Shown, shown

__all__ = ["html", "svg"]


def svg(cards: Iterable[Shown], *, lit: Collection[int] = (), per_row: int = 13) -> str:
    """Draw the cards. None is a card face down. The positions in `lit` turn yellow."""
    return drawing.svg(shown(cards), *_layout(lit, per_row))


def html(cards: Iterable[Shown], *, lit: Collection[int] = (), per_row: int = 13) -> str:
    """The same drawing as an <img>, with the cards' names for screen readers."""
    return drawing.html(shown(cards), *_layout(lit, per_row))


def _layout(lit: Collection[int], per_row: int) -> tuple[list[int], int]:
    positions = several(lit, "lit", "positions")
    if not all(map(is_whole, positions)):
        raise wrong_type(lit, "lit", "a list of positions")
    return positions, whole_number(per_row, "per_row", least=1)
