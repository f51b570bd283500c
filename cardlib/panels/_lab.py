"""A bench for testing shuffles."""

from collections import Counter
from itertools import permutations

import ipywidgets as widgets

from cardlib import fairness, shuffles
from cardlib.fairness._checked import CheckedShuffle
from cardlib.fairness._paths import Order, Shuffle, require_shuffle
from cardlib.panels._base import Panel
from cardlib.panels._controls import row, styled
from cardlib.panels._felt import table

_BATCH = 600
_BUILT_IN: dict[str, Shuffle] = {
    "Fisher–Yates": shuffles.fisher_yates,
    "swap with any": shuffles.swap_with_any,
    "100 random swaps": shuffles.random_swaps,
    "7 riffles": shuffles.riffle,
    "the off-by-one": shuffles.sattolo,
}


class ShuffleLab(Panel):
    """Count the orders that a shuffle gives, and see its matrix and its verdict."""

    def __init__(self, shuffle: Shuffle = shuffles.fisher_yates, seed: int | None = None) -> None:
        super().__init__("Shuffle lab", seed)
        require_shuffle(shuffle)
        self._shuffles = dict(_BUILT_IN)
        name = next((name for name, known in _BUILT_IN.items() if known is shuffle), "")
        if not name:
            name = f"yours: {getattr(shuffle, '__name__', 'shuffle')}"
            self._shuffles[name] = shuffle
        self._reports: dict[str, fairness.Report] = {}
        self._counts: Counter[Order] = Counter()
        self._name = self._menu("Shuffle", self._shuffles, self._restart, value=name)
        self._size = self._menu("Cards to count", [3, 4], self._restart)
        self._more = self._button(f"Shuffle {_BATCH} more times", self._count, primary=True)
        self._verdict, self._bars = widgets.HTML(), widgets.HTML()
        counting = widgets.VBox([row(self._size, self._more), self._bars])
        self._lay_out([self._name], styled(widgets.HBox([self._verdict, counting]), "bench"))
        self._act(self._restart)

    def _restart(self) -> None:
        self._counts.clear()
        name = self._name.value
        if name not in self._reports:
            self._draw()  # the audit takes a moment, so first say that it has begun
            self._reports[name] = fairness.audit(self._shuffles[name])
        if self._reports[name].matrix:
            self._count()

    def _count(self) -> None:
        shuffle = CheckedShuffle(self._shuffles[self._name.value])
        self._counts.update(shuffle.orders(self._size.value, self._rng, _BATCH))

    def _draw(self) -> None:
        report = self._reports.get(self._name.value)
        self._verdict.value = report._repr_html_() if report else "Testing the shuffle…"
        self._more.disabled = not (report and report.matrix)
        self._bars.value = self._draw_counts() if self._counts else ""

    def _draw_counts(self) -> str:
        orders, total = list(permutations(range(self._size.value))), self._counts.total()
        longest, tallest = 140 if len(orders) == 6 else 36, max(self._counts.values())
        rows = [
            (
                " ".join(map(str, order)),
                "<span style='display:inline-block;height:10px;background-color:#3b82c4;"
                f"width:{round(longest * self._counts[order] / tallest)}px'></span> "
                f"{self._counts[order]:,}",
            )
            for order in orders
        ]
        heading = f"Orders in {total:,} shuffles (fair: about {total // len(orders):,} each)"
        tables = "".join(table(rows[start : start + 12]) for start in range(0, len(rows), 12))
        return f"<p role='status'>{heading}</p><div class='cardlib-counts'>{tables}</div>"
