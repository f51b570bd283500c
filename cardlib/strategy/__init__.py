"""The best play, and what any play is worth: blackjack, five-card draw and winning chances."""

from typing import TYPE_CHECKING

from cardlib._internal.lazy import on_first_use
from cardlib.strategy._blackjack import (
    Policy,
    best_policy,
    dealer_outcomes,
    house_edge,
    move_values,
    policy_value,
)
from cardlib.strategy._chart import chart
from cardlib.strategy._simulation import Estimate, simulate

if TYPE_CHECKING:
    from cardlib.strategy._chances import Chances, winning_chances
    from cardlib.strategy._holds import Hold, best_hold, best_return, holds
else:
    __getattr__ = on_first_use(
        __name__, _chances="Chances winning_chances", _holds="Hold best_hold best_return holds"
    )

__all__ = [
    "Chances",
    "Estimate",
    "Hold",
    "Policy",
    "best_hold",
    "best_policy",
    "best_return",
    "chart",
    "dealer_outcomes",
    "holds",
    "house_edge",
    "move_values",
    "policy_value",
    "simulate",
    "winning_chances",
]
