"""The panels that show one table to a person, and another to their function."""

from collections.abc import Callable
from typing import Any

from cardlib import Hand, strategy
from cardlib.blackjack import HOUSE, Rules
from cardlib.panels._base import Panel
from cardlib.panels._blackjack import PlayerTable
from cardlib.panels._hunt import ScorerHunt
from cardlib.panels._policy import PolicyTable
from cardlib.panels._showdown import GuessingTable


class _OneOfTwo:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.widget = panel.widget

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self._panel._repr_mimebundle_()


class BlackjackTable(_OneOfTwo):
    """Play blackjack for chips. Tick Coach to see what each move is worth.

    With `policy`, that function plays in your place, beside the best policy.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        rules: Rules = HOUSE,
        policy: strategy.Policy | None = None,
    ) -> None:
        if policy is None:
            super().__init__(PlayerTable(seed, rules))
        else:
            super().__init__(PolicyTable(seed, rules, policy))


class Showdown(_OneOfTwo):
    """Guess which of two poker hands wins, then see why.

    With `score`, it hunts for a deal that this scoring function gets wrong.
    """

    def __init__(
        self, seed: int | None = None, *, score: Callable[[Hand], Any] | None = None
    ) -> None:
        super().__init__(GuessingTable(seed) if score is None else ScorerHunt(seed, score))
