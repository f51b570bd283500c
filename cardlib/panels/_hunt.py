"""Showdown(score=mine): a hunt for a deal that the student's scorer gets wrong."""

from collections.abc import Callable
from html import escape
from itertools import islice
from typing import Any

from cardlib import Hand, poker
from cardlib.panels import _showdowns
from cardlib.panels._base import Panel
from cardlib.panels._deciding import deciding_cards
from cardlib.panels._felt import cards, news, seat, seats
from cardlib.panels._guest import GuestError, name_of, require_function, run_guest
from cardlib.panels._showdown import ANSWERS, answer

_BATCHES, _BATCH = 20, 100  # each batch has its own time limit, so a slow scorer still passes
_LONGEST_SCORE = 80


class ScorerHunt(Panel):
    """score(hand) may return anything that is bigger for a better hand."""

    def __init__(self, seed: int | None, score: Callable[[Hand], Any]) -> None:
        super().__init__("Showdown", seed)
        require_function(score, "score")
        self._scorer, self._tour = score, _showdowns.tour(self._rng)
        self._tried = self._wrong = 0
        self._hands, self._scores = (Hand(), Hand()), ["", ""]
        self._lay_out([], self._table(self._button("Hunt again", self._hunt, primary=True)))
        self._act(self._hunt)

    def _hunt(self) -> None:
        for _ in range(_BATCHES):
            deals = list(islice(self._tour, _BATCH))
            if run_guest(self._scorer, lambda: any(map(self._is_misjudged, deals))):  # noqa: B023
                self._wrong += 1
                return

    def _is_misjudged(self, hands: tuple[Hand, Hand]) -> bool:
        # The deal is noted first, so that it lies on the felt if the scorer fails.
        self._hands, self._scores = hands, ["", ""]
        self._said: int | None = None
        scores = []
        for place, hand in enumerate(hands):
            self._scores[place] = "no score"
            scores.append(self._scorer(hand))
            self._scores[place] = repr(scores[-1])
        try:
            self._said = answer(*scores)
        except (TypeError, ValueError):
            hint = " Is a return missing?" if any(score is None for score in scores) else ""
            raise GuestError(
                f"{name_of(self._scorer)} gave scores that > cannot compare: "
                f"{' and '.join(map(_shortened, self._scores))}.{hint}"
            ) from None
        self._tried += 1
        return self._said != answer(*map(poker.score, hands))

    def _draw(self) -> None:
        if not self._hands[0]:
            return
        right = answer(*map(poker.score, self._hands))
        drawn = []
        for place, hand in enumerate(self._hands):
            yours = escape(_shortened(self._scores[place])) or "not asked"
            detail = f"{poker.score(hand)}<br>Yours: <code>{yours}</code>"
            lit = cards(hand, deciding_cards(hand, self._hands[1 - place]))
            drawn.append(seat(f"Hand {'AB'[place]}", detail, lit, won=place == right))
        self._felt.cards = seats(drawn, "large")
        if self._said is None:
            self._felt.news = news(
                "Your scorer failed on this deal.", "The error is below.", "loss"
            )
        elif self._said != right:
            self._felt.news = news(
                "✗ Your scorer gets this deal wrong.",
                f"It says: {ANSWERS[self._said]}. The rules say: {ANSWERS[right]}."
                f"<br>{poker.explain(*self._hands)}",
                "loss",
            )
        elif self._wrong:
            earlier = f"But it got {self._wrong:,} of all {self._tried:,} deals wrong."
            self._felt.news = news("No mistake in this hunt.", earlier)
        else:
            self._felt.news = news(
                f"✓ No mistake in {self._tried:,} deals.",
                "They include kickers, ties, the wheel and every category. "
                "That is evidence, and not a proof. This was the last deal.",
                "win",
            )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SCORE else text[:_LONGEST_SCORE] + "…"
