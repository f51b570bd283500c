"""A blackjack policy drawn as a chart."""

from dataclasses import dataclass
from itertools import groupby

from cardlib._internal import svg
from cardlib._internal.arguments import whole_number
from cardlib._internal.blackjack_rules import Tally, checked_rules
from cardlib.blackjack import HOUSE, Rules
from cardlib.strategy._blackjack import Policy, ask, best_policy, checked_policy, decisions, face_up

_COLOURS = {"hit": "#cfe3f7", "stand": "#fbd38d", "double": "#68c792"}
_DEALER = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
_ACROSS, _DOWN, _LEFT, _TOP = 26, 21, 96, 66


@dataclass(frozen=True)
class PolicyChart:
    title: str
    rows: dict[str, list[str]]  # from some totals to the move against each of the dealer's cards

    def __repr__(self) -> str:
        lines = [f"{'dealer shows':12}" + "".join(f"{card:>3}" for card in _DEALER)]
        for label, moves in self.rows.items():
            lines.append(f"{label:12}" + "".join(f"{move[0].upper():>3}" for move in moves))
        return "\n".join([self.title, *lines])

    def _repr_html_(self) -> str:
        said = " ".join(f"{label}: {_in_words(moves)}." for label, moves in self.rows.items())
        return svg.image(self._drawing(), f"{self.title}. {said}")

    def _drawing(self) -> str:
        width, bottom = _LEFT + 10 * _ACROSS + 14, _TOP + len(self.rows) * _DOWN
        parts = [
            _text(width // 2, 20, self.title, "font-weight='bold'"),
            _text(_LEFT + 5 * _ACROSS, 42, "the dealer shows"),
            _text(_LEFT - 8, _TOP - 6, "your total", "text-anchor='end'"),
        ]
        for column, card in enumerate(_DEALER):
            parts.append(_text(_LEFT + column * _ACROSS + 12, _TOP - 6, card))
        for row, (label, moves) in enumerate(self.rows.items()):
            y = _TOP + row * _DOWN
            parts.append(_text(_LEFT - 8, y + 15, label, "text-anchor='end'"))
            parts += [_cell(_LEFT + i * _ACROSS, y, move) for i, move in enumerate(moves)]
        used = [move for move in _COLOURS if any(move in moves for moves in self.rows.values())]
        for place, move in enumerate(used):
            x = _LEFT + place * 3 * _ACROSS
            parts.append(_cell(x, bottom + 10, move))
            parts.append(_text(x + 30, bottom + 25, move, "text-anchor='start'"))
        drawing = f"<g text-anchor='middle'>{''.join(parts)}</g>"
        return svg.on_paper(width, bottom + 40, drawing)


def chart(rules: Rules = HOUSE, policy: Policy | None = None, *, cards: int = 2) -> PolicyChart:
    """A picture of a policy's moves when holding so many cards. With no policy, the best moves."""
    cards = whole_number(cards, "The number of cards")
    hands = [hand for hand in decisions(checked_rules(rules)) if hand.cards == cards]
    if not hands:
        raise ValueError(f"Under these rules a hand of {cards} cards has no move to make.")
    player = best_policy(rules) if policy is None else checked_policy(policy)

    def line(you: Tally) -> tuple[bool, list[str]]:
        return you.soft, [ask(player, you, face_up(card), rules) for card in range(2, 12)]

    rows = {}
    for (soft, moves), alike in groupby(sorted(hands, key=lambda h: (h.soft, h.total)), key=line):
        rows[f"{'soft' if soft else 'hard'} {_span([str(hand.total) for hand in alike])}"] = moves
    whose = "The best move (endless shoe)" if policy is None else "The policy's move"
    return PolicyChart(f"{whose}, holding {cards} cards", rows)


def _span(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"


def _in_words(moves: list[str]) -> str:
    runs = groupby(zip(moves, _DEALER, strict=True), key=lambda pair: pair[0])
    return ", ".join(f"{move} against {_span([card for _, card in run])}" for move, run in runs)


def _text(x: int, y: int, words: str, style: str = "") -> str:
    return f"<text x='{x}' y='{y}' {style}>{words}</text>"


def _cell(x: int, y: int, move: str) -> str:
    box = f"<rect x='{x}' y='{y}' width='25' height='20' rx='2' fill='{_COLOURS[move]}'/>"
    return box + _text(x + 12, y + 15, move[0].upper(), "fill='#1a1a1a'")
