"""Cards inside a line of text: how they are written there, and how they are drawn."""

import re
from html import escape
from typing import Any

from cardlib.cards import Rank, Suit
from cardlib.deck import Deck

_CARD = re.compile(r"(?<![\w♠♥♣♦])(?:10|[2-9JQKA])([♠♥♣♦])")


def describe(value: Any) -> str | None:
    """None where `repr` will do."""
    if isinstance(value, Rank | Suit):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, Deck) and len(value) <= 12:
        return f"Deck of {value[:]}"
    return None


def as_html(text: str) -> str:
    """`Backticks` mark code, and the cards outside them are drawn."""
    parts = re.split(r"`([^`\n]+)`", escape(text))
    return "".join(
        f"<code>{part}</code>" if place % 2 else with_little_cards(part)
        for place, part in enumerate(parts)
    )


def with_little_cards(html: str) -> str:
    return _CARD.sub(_little_card, html)


def _little_card(card: re.Match[str]) -> str:
    ink = "#c01818" if card[1] in "♥♦" else "#111"
    return (
        f'<span style="background:#fff;color:{ink};border:1px solid #999;border-radius:3px;'
        f'padding:0 2px;font-family:sans-serif;white-space:nowrap">{card[0]}</span>'
    )
