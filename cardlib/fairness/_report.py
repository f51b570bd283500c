"""What an audit found, as text and as HTML."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from cardlib.fairness._finding import Finding
from cardlib.fairness._matrix import Matrix

MUST_COUNT = frozenset({2, 3, 4})  # the decks whose every path is followed before we say "fair"
_LOOKS = {"fair": ("✓", "#43a047"), "unfair": ("✗", "#e53935"), "unsettled": ("?", "#f9a825")}


@dataclass(frozen=True)
class Report:
    """The verdict on a shuffle."""

    fair: bool  # no bias was found, which is less than a proof that there is none
    proved: bool  # a fault was found, and it is certain
    diagnosis: str
    exact_sizes: tuple[int, ...]  # the decks for which every path was followed
    samples: dict[int, int]  # for each sampled deck, how many shuffles
    matrix: Matrix | None  # for 52 cards; None if the function is too broken to sample
    findings: tuple[Finding, ...] = ()  # the faults
    notes: tuple[Finding, ...] = ()  # what is no fault, such as why a deck was not counted

    @property
    def verdict(self) -> Literal["fair", "unfair", "unsettled"]:
        if not self.fair:
            return "unfair"
        return "fair" if MUST_COUNT.issubset(self.exact_sizes) else "unsettled"

    def _coverage(self) -> list[str]:
        counted = ", ".join(map(str, self.exact_sizes))
        sampled = ", ".join(f"{size} cards ({n:,} times)" for size, n in self.samples.items())
        parts = {"Counted exactly: {} cards.": counted, "Sampled: {}.": sampled}
        return [line.format(decks) for line, decks in parts.items() if decks]

    def __repr__(self) -> str:
        return "\n".join([f"Verdict: {self.verdict}.", self.diagnosis, *self._coverage()])

    def _repr_html_(self) -> str:
        heading, *details = map(escape, self.diagnosis.splitlines())
        mark, colour = _LOOKS[self.verdict]
        return (
            f"<div style='border-left:4px solid {colour};padding:2px 10px;margin:6px 0;"
            f"line-height:1.5;max-width:700px'><b>{mark} {self.verdict.capitalize()}. {heading}</b>"
            + "".join(f"<div>{detail}</div>" for detail in details)
            + f"<div><small>{' '.join(self._coverage())}</small></div></div>"
            + (self.matrix._repr_html_() if self.matrix else "")
        )
