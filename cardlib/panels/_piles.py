"""The HTML of any game's piles and moves. Their names are a student's text, so all are escaped."""

from collections.abc import Collection, Mapping, Sequence
from html import escape

from cardlib import Card
from cardlib._internal.chips import chips
from cardlib._internal.in_text import as_html, with_little_cards
from cardlib._referee.faults import Fault
from cardlib._referee.positions import Position
from cardlib.panels._felt import card, news, seat, seats

_SMALL_PILE = 7  # its cards lie side by side; more overlap
_LARGEST_HAND = 13  # a larger pile that is face down is drawn as a stack
_MOST_CARDS = 54

# For each move's label: the number that a click on it sends, and its digit on the keyboard.
Picks = Mapping[str, tuple[int, int]]


def piles(position: Position, picks: Picks) -> str:
    """What the player may see. A card that is a move can be clicked, even face down."""
    drawn = []
    for name, pile in position.piles.items():
        is_down = name in position.face_down
        if any(is_card_move(position, each) for each in pile):
            shown = [_pickable(each, is_down, position, picks) for each in pile]
            drawn.append(_pile(name, _count(pile), shown, "spread"))
        elif is_down and len(pile) > _LARGEST_HAND:
            drawn.append(_pile(name, _count(pile), [card(None)] * 3, "stack"))
        else:
            shown = [card(None if is_down else each) for each in pile[-_MOST_CARDS:]]
            drawn.append(_pile(name, _count(pile), shown))
    return seats(drawn, "piles")


def open_piles(position: Position, lit: Collection[Card]) -> str:
    """For finding a fault. Small piles are turned over, and the cards in `lit` always show."""
    drawn = []
    for name, pile in position.piles.items():
        is_down = name in position.face_down
        detail = _count(pile) + (", face down" if is_down and pile else "")
        if is_down and len(pile) > _LARGEST_HAND:
            marked = [card(each, lit=True) for each in pile if each in lit][:_SMALL_PILE]
            look = "" if marked else "stack"
            drawn.append(_pile(name, detail, [card(None)] * (1 if marked else 3) + marked, look))
        else:
            shown = [card(each, each in lit) for each in pile[-_MOST_CARDS:]]
            drawn.append(_pile(name, detail, shown))
    return seats(drawn, "piles")


def is_card_move(position: Position, each: Card) -> bool:
    return position.moves.get(str(each)) == each


def buttons(labels: Sequence[str], picks: Picks) -> str:
    drawn = []
    for label in labels:
        pick, key = picks[label]
        drawn.append(
            f"<span class='cardlib-move' data-pick='{pick}' data-key='{key}' "
            f"data-digit='{key if key <= 9 else ''}'>"
            f"<span>{with_little_cards(escape(label))}</span></span>"
        )
    return "<span class='cardlib-colon'> · </span>".join(drawn)


def result(position: Position) -> str:
    """The news of a game that is over."""
    assert position.payoff is not None
    won, detail = position.payoff, said_by(position)
    if won > 0:
        return news(f"★ You win {chips(won)}.", detail, "win")
    if won < 0:
        return news(f"You lose {chips(-won)}.", detail, "loss")
    return news("No chips are won or lost.", detail, "tie")


def said_by(position: Position) -> str:
    return with_little_cards(escape(position.news[:1000])).replace("\n", "<br>")


def fault_news(fault: Fault, headline: str) -> str:
    lines = "".join(f"<div>{as_html(line)}</div>" for line in fault.lines())
    return news(headline, lines, "loss")


def _pickable(each: Card, is_down: bool, position: Position, picks: Picks) -> str:
    shown = None if is_down else each
    if not is_card_move(position, each):
        return card(shown, tag="")
    pick, key = picks[str(each)]
    return card(shown, tag=str(key) if key <= 9 else "", pick=pick, key=key)


def _count(pile: Sequence[Card]) -> str:
    if len(pile) <= 1:
        return "1 card" if pile else "empty"
    return f"{len(pile)} cards"


def _pile(name: str, detail: str, shown: list[str], look: str = "") -> str:
    look = look or ("overlap" if len(shown) > _SMALL_PILE else "spread")
    return seat(escape(name), detail, shown or ["<span class='cardlib-place'></span>"], look)
