"""Test a game of your own, by playing it thousands of times at random."""

from collections import Counter
from html import escape
from typing import Any

from cardlib._internal.arguments import checked_seed, function
from cardlib._internal.in_text import as_html, with_little_cards
from cardlib._referee import story
from cardlib._referee.match import MakeGame, misspelling, name_of, require_game
from cardlib._referee.search import LONGEST_GAME, Findings, Rule, search

__all__ = ["Report", "run"]


def run(game: MakeGame, rule: Rule | None = None, seed: int | None = 0) -> "Report":
    """Play random games of this class, and report the shortest one that goes wrong.

    `rule(game)` is a test of your own. It must be true after every move.
    """
    require_game(game)
    if rule is not None:
        function(rule, "rule", "game")
    return Report(search(game, rule, checked_seed(seed)), has_rule=rule is not None)


class Report:
    """What a playtest found. `ok` is True if it found no fault, in that many `games`."""

    def __init__(self, findings: Findings, has_rule: bool) -> None:
        self._found, self._has_rule = findings, has_rule
        self.ok = findings.fault is None
        self.games = findings.games

    def __bool__(self) -> bool:
        return self.ok

    def replay(self) -> Any:
        """A table that steps through the game that went wrong, or else the first that was tried."""
        from cardlib.panels._replay import Replay  # widgets are slow to import

        return Replay(self._found.match, self._found.fault)

    def _heading(self) -> str:
        name = name_of(self._found.match.make_game)
        if self.ok:
            return f"✓ {name}: no fault in {_counted(self.games, 'random game')}"
        return f"✗ {name}: a game went wrong"

    def _paragraphs(self) -> list[str]:
        found = self._found
        if found.fault:
            tried = f"This is the shortest such game that was found, in {self.games:,} tried:"
            return [*found.fault.lines(), *([tried] if self._story() else [])]
        cards = found.match.positions[0].cards
        return [
            f"Each game kept its cards, ended within {LONGEST_GAME:,} moves with a payoff, and "
            "went the same way when it was played again. "
            + ("Your rule held after every move." if self._has_rule else "No `rule` was given."),
            "This is evidence, not proof: a rare fault may not have come up.",
            *_oddities(found, cards),
        ]

    def _story(self) -> list[story.Line]:
        fault = self._found.fault
        return story.story(self._found.match, fault.cards) if fault else []

    def __repr__(self) -> str:
        lines = [self._heading(), *self._paragraphs(), story.as_text(self._story())]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        cell = "<td style='text-align:left;vertical-align:top;font-size:14px;line-height:1.7'>"
        rows = "".join(
            f"<tr>{cell}<b>{with_little_cards(escape(line.move))}</b></td>"
            f"{cell}{'<br>'.join(with_little_cards(escape(c)) for c in line.changes)}</td></tr>"
            for line in self._story()
        )
        return (
            "<div class='tex2jax_ignore mathjax_ignore' "  # a $ in the game is no mathematics
            f"style='border-left:4px solid {'#43a047' if self.ok else '#e53935'};"
            "padding:2px 10px;margin:6px 0;line-height:1.6;max-width:700px'>"
            f"<b>{escape(self._heading())}</b>"
            + "".join(f"<div>{as_html(text)}</div>" for text in self._paragraphs())
            + (f"<table style='margin:6px 0;table-layout:auto'>{rows}</table>" if rows else "")
            + "</div>"
        )


def _oddities(found: Findings, cards: Counter[Any]) -> list[str]:
    """What a sound game may do, but is more often a slip."""
    notes = []
    if not cards:
        notes.append("Note: `piles()` showed no cards at the start.")
    elif len(found.openings) == 1 < found.games:
        notes.append("Note: every game began with the same cards. Is the deck shuffled with `rng`?")
    if len(set(cards.values())) > 1:
        ((card, count),) = cards.most_common(1)
        notes.append(
            f"Note: the first game began with {count} of {card}, and fewer of some other cards. "
            "If that is not meant, was a card dealt and also left in the deck?"
        )
    if not found.moves:
        notes.append("Note: every game was over before the player could make a move.")
    for name in sorted(found.face_down_names - found.pile_names):
        notes.append(f"Note: `face_down()` names `{name}`, but no pile was ever called that.")
    game = found.match.game
    if not hasattr(game, "face_down") and (question := misspelling("face_down", type(game), 0.8)):
        notes.append(f"Note: {question}")
    return notes + [f"Note: {note}" for note in sorted(found.oddities)]


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
