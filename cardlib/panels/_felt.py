"""The HTML of what lies on a table. It also reads well with no CSS, as a still picture must."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from cardlib import Card, pictures

Mood = Literal["plain", "win", "loss", "tie"]


def _classes(*names: str) -> str:
    return "class='" + " ".join(f"cardlib-{name}" for name in names if name) + "'"


def card(
    shown: Card | None,
    lit: bool = False,
    *,
    tag: str | None = None,
    pick: int | None = None,
    key: int | None = None,
    picked: bool = False,
) -> str:
    """One card, with a word under it. With `pick`, a click sends that number to the panel."""
    marks = f"data-card='{shown or 'down'}'"
    if tag is not None:
        marks += f" data-tag='{tag}'"
    if pick is not None:
        marks += f" data-pick='{pick}' data-key='{key or pick + 1}'"
    if picked:
        marks += f" {_classes('picked')}"
    return f"<span {marks}>{pictures.html([shown], lit=[0] if lit else [])}</span>"


def cards(shown: Iterable[Card | None], lit: Collection[Card] = ()) -> list[str]:
    """Cards to look at. None is a card face down, and those in `lit` are yellow."""
    return [card(each, each in lit) for each in shown]


def seat(
    name: str,
    detail: object,
    drawn: Iterable[str],
    *looks: str,
    won: bool = False,
    pick: int | None = None,
    key: int | None = None,
    tag: str = "",
    under: str = "",
) -> str:
    """A player's name and cards. With `pick` a click or the `key` picks it; a `tag` marks it."""
    marks = _classes("seat", *looks, "winner" if won else "", "picked" if tag else "")
    if pick is not None:
        marks += f" data-pick='{pick}'"
    if key is not None:
        marks += f" data-key='{key}'"
    if tag:
        marks += f" data-tag='{tag}'"
    caption = f"<b>{name}</b>" + (f"<span {_classes('colon')}>: </span>{detail}" if detail else "")
    if under:
        caption += f"<div>{under}</div>"
    return (
        f"<div {marks}><div {_classes('caption')}>{caption}</div>"
        f"<div {_classes('cards')}>{' '.join(drawn)}</div></div>"
    )


def seats(each: Sequence[str], *looks: str) -> str:
    """Seats side by side. Many seats get smaller cards, so that all fit the screen."""
    marks = _classes("seats", *looks, "crowded" if len(each) > 6 else "")
    return f"<div {marks}>{''.join(each)}</div>"


def news(headline: str, detail: str = "", mood: Mood = "plain") -> str:
    """What has just happened, or what to do next."""
    return f"<div {_classes(mood)}><b {_classes('headline')}>{headline}</b> {detail}</div>"


def note(heading: str, body: str) -> str:
    """A card of advice or of rules, lying on the felt."""
    return f"<div {_classes('note')}><b>{heading}</b> {body}</div>"


def bar(share: float) -> str:
    """A bar that is filled to this share of its length."""
    return f"<div class='cardlib-bar'><div style='width:{share:.1%}'></div></div>"


def table(
    rows: Iterable[Iterable[object]], header: Iterable[str] = (), marked: int | None = None
) -> str:
    """A plain table, with one row marked. The cells are HTML."""
    head = "".join(f"<th>{cell}</th>" for cell in header)
    lines = [f"<tr>{head}</tr>"] if head else []
    for place, cells in enumerate(rows):
        start = f"<tr {_classes('marked')}>" if place == marked else "<tr>"
        lines.append(start + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
    return f"<table>{''.join(lines)}</table>"
