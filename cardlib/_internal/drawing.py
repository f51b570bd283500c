"""The artwork of the cards. Cards use it to show themselves, so it cannot import them."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from cardlib._internal.svg import frame, image

_WIDTH, _HEIGHT, _RED, _BLACK = 64, 90, "#c62828", "#1a1a1a"
# Shapes, not letters, because some systems would draw ♥ as an emoji. Each is 20 units across.
_SHAPES = {
    "SPADES": "M0-10C3-5 9-2 9 3A4.3 4.3 0 0 1 1 5L3 10H-3L-1 5A4.3 4.3 0 0 1-9 3C-9-2-3-5 0-10",
    "HEARTS": "M0 10C-3 5-9 1-9-4A4.6 4.9 0 0 1 0-5A4.6 4.9 0 0 1 9-4C9 1 3 5 0 10",
    "CLUBS": "M-2.5-2A4.5 4.5 0 1 1 2.5-2A4.5 4.5 0 1 1 1 4L3 10H-3L-1 4A4.5 4.5 0 1 1-2.5-2",
    "DIAMONDS": "M0-10L8 0L0 10L-8 0",
    "NONE": "M0-10L2.4-3H10L4 1.5L6 9L0 4.5L-6 9L-4 1.5L-10-3H-2.4",
}
# For each number card: how high its pairs of pips sit, and how high its single pips sit.
_PIPS = {
    2: ((), (24, 66)),
    3: ((), (24, 45, 66)),
    4: ((24, 66), ()),
    5: ((24, 66), (45,)),
    6: ((24, 45, 66), ()),
    7: ((24, 45, 66), (34,)),
    8: ((24, 45, 66), (34, 56)),
    9: ((18, 36, 54, 72), (45,)),
    10: ((18, 36, 54, 72), (27, 63)),
}
_HATS = {
    "J": "M20 39V36H24L26 28H38L40 36H44V39M37 28Q38 21 44 21Q44 27 39 30",
    "Q": "M23 39L20 28L26 33L28 25L32 31L36 25L38 33L44 28L41 39",
    "K": "M22 39V26L27 32L31 27V25H29V23H31V21H33V23H35V25H33V27L37 32L42 26V39",
}
_BLANK = "<rect x='.5' y='.5' width='63' height='89' rx='6' fill='{}' stroke='#888'/>"
_BACK = _BLANK.format("#fff") + (
    "<rect x='5' y='5' width='54' height='80' rx='3' fill='#28528f'/>"
    "<path d='M32 14L52 45L32 76L12 45ZM32 30L42 45L32 60L22 45Z' fill='none' stroke='#fff'/>"
)


class Drawable(Protocol):
    """What the artwork reads from a card."""

    @property
    def rank(self) -> Any: ...
    @property
    def suit(self) -> Any: ...
    @property
    def name(self) -> str: ...
    @property
    def is_joker(self) -> bool: ...


def _face(card: Drawable, paper: str) -> str:
    def pip(x: float, y: float, size: float) -> str:
        return f"<use href='#{card.suit.name}' transform='translate({x} {y})scale({size})'/>"

    symbol = card.rank.symbol
    corner = f"<text x='9.5' y='15' letter-spacing='-1.3'>{symbol}</text>" + pip(9.5, 22, 0.42)
    if card.is_joker:
        corner = "".join(
            f"<text x='9' y='{13 + 9 * row}' font-size='9'>{letter}</text>"
            for row, letter in enumerate("JOKER")
        )
        middle = pip(32, 45, 1.5 if card.rank.name == "BIG_JOKER" else 1)
    elif card.rank in _PIPS:
        pairs, singles = _PIPS[card.rank]
        spots = [(x, y) for y in pairs for x in (23.5, 40.5)] + [(32, y) for y in singles]
        middle = "".join(pip(x, y, 0.56) for x, y in spots)
    elif symbol in _HATS:
        panel = "<rect x='18' y='15' width='28' height='60' rx='2' fill='#fdf0c8'/>"
        middle = f"{panel}<path d='{_HATS[symbol]}' fill='#c8920a'/>{pip(32, 55, 1)}"
    else:
        middle = pip(32, 45, 1.5)
    red = card.suit.name in ("HEARTS", "DIAMONDS") or card.rank.name == "BIG_JOKER"
    return (
        f"{_BLANK.format(paper)}<g fill='{_RED if red else _BLACK}'>{corner}{middle}"
        f"<g transform='rotate(180 32 45)'>{corner}</g></g>"
    )


def svg(cards: Sequence[Drawable | None], lit: Collection[int] = (), per_row: int = 13) -> str:
    # Many cards overlap, as they would in your hand.
    across = _WIDTH + 4 if len(cards) <= 7 else 46 if len(cards) <= 13 else 34
    down = _HEIGHT + 4 if len(cards) <= 26 else 56
    drawn = []
    for position, card in enumerate(cards):
        row, column = divmod(position, per_row)
        face = _BACK if card is None else _face(card, "#ffe25a" if position in lit else "#fff")
        drawn.append(f"<g transform='translate({column * across} {row * down})'>{face}</g>")
    suits = sorted({card.suit.name for card in cards if card})
    shapes = "".join(f"<path id='{suit}' d='{_SHAPES[suit]}'/>" for suit in suits)
    last = max(len(cards) - 1, 0)
    width, height = min(last, per_row - 1) * across + _WIDTH, last // per_row * down + _HEIGHT
    style = "font-weight='bold' text-anchor='middle'"
    return frame(width, height, f"<defs>{shapes}</defs><g {style}>{''.join(drawn)}</g>")


def html(cards: Sequence[Drawable | None], lit: Collection[int] = (), per_row: int = 13) -> str:
    if not cards:
        return "<em>no cards</em>"
    names = ", ".join(
        (card.name if card else "a card face down") + (" (lit)" if position in lit else "")
        for position, card in enumerate(cards)
    )
    return image(svg(cards, lit=lit, per_row=per_row), names)
