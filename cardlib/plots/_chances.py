"""How a distribution shows itself: numbers as a histogram, cards as cards, the rest as a table."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from heapq import nlargest
from html import escape
from itertools import islice
from math import sqrt
from typing import Any

from cardlib import Card, Rank, Suit, pictures
from cardlib.plots._histogram import histogram, is_plain_number, written

_MOST_WRITTEN, _MOST_ROWS, _MOST_CARDS = 12, 24, 72
_BAR = "display:inline-block;background-color:#3b82c4"


def as_text(chances: Mapping[Any, Fraction]) -> str:
    shown = [f"{each!r}: {written(chances[each])}" for each in islice(chances, _MOST_WRITTEN)]
    if len(chances) > len(shown):
        shown.append(f"and {len(chances) - len(shown):,} more")
    return "{" + ", ".join(shown) + "}"


def as_html(chances: Mapping[Any, Fraction]) -> str:
    if all(map(is_plain_number, chances)):
        return histogram(chances, title="The chance of each outcome", x="outcome")._repr_html_()
    if all(map(_cards_in, chances)):
        widest = max(len(_cards_in(outcome)) for outcome in chances)
        shown = _likeliest(chances, max(_MOST_CARDS // widest, 1))
        return _tiles(shown) + _rest(chances, shown)
    shown = _likeliest(chances, _MOST_ROWS)
    return _table(shown) + _rest(chances, shown)


def margin(shares: Mapping[Any, Fraction], trials: int) -> str:
    """The widest margin of error of these shares: two standard errors.

    It is never under 3 / trials, since what has not come up at all could still be that likely.
    """
    widest = max(2 * sqrt(share * (1 - share) / trials) for share in shares.values())
    size = Decimal(f"{min(max(widest, 3 / trials), 1):.2g}")
    plural = "s" * (trials != 1)
    return f"estimates from {trials:,} trial{plural}, with a margin of error of up to {size:f} each"


def margin_of_mean(mean: Fraction, sd: float, trials: int) -> str:
    """A simulated mean, with its margin of error: two standard errors."""
    size = Decimal(f"{2 * sd / sqrt(trials):.2g}")
    return f"The mean is {float(mean):.{max(0, 1 - size.adjusted())}f} ± {size:f}"


def _cards_in(outcome: Any) -> tuple[Card, ...]:
    """The cards that an outcome is made of, or none if it holds anything else."""
    parts = outcome if isinstance(outcome, tuple) else (outcome,)
    if all(isinstance(part, Card) for part in parts):
        return parts
    return ()


def _likeliest(chances: Mapping[Any, Fraction], most: int) -> dict[Any, Fraction]:
    if len(chances) <= most:
        return dict(chances)
    return dict(nlargest(-(-most // 2), chances.items(), key=lambda pair: pair[1]))


def _rest(chances: Mapping[Any, Fraction], shown: Mapping[Any, Fraction]) -> str:
    if len(shown) == len(chances):
        return ""
    return (
        f"<p>Not shown: {len(chances) - len(shown):,} more outcomes, none likelier than these. "
        f"Together they have chance {written(1 - sum(shown.values(), Fraction(0)))}.</p>"
    )


def _tiles(chances: Mapping[Any, Fraction]) -> str:
    tallest, tiles = max(chances.values()), []
    for outcome, chance in chances.items():
        gap = 12 if len(_cards_in(outcome)) == 1 else 32
        height = max(round(36 * chance / tallest), 1)
        tiles.append(
            "<div style='display:inline-block;vertical-align:bottom;text-align:center;"
            f"margin:0 {gap}px 8px 0'><div>{written(chance)}</div>"
            f"<div><span style='{_BAR};width:28px;height:{height}px'></span></div>"
            f"{_picture(outcome)}</div>"
        )
    return f"<div>{''.join(tiles)}</div>"


def _picture(outcome: Any) -> str:
    cards = _cards_in(outcome)
    width = 44 * min(len(cards), 8)
    return f"<span style='display:inline-block;width:{width}px'>{pictures.html(cards)}</span>"


def _table(chances: Mapping[Any, Fraction]) -> str:
    tallest = max(chances.values())
    rows = ["<tr><th>outcome</th><th>chance</th><th style='text-align:left'>in percent</th></tr>"]
    for outcome, chance in chances.items():
        width = max(round(220 * chance / tallest), 1)
        rows.append(
            f"<tr><td>{_label(outcome)}</td><td>{written(chance)}</td><td style='text-align:left'>"
            f"<span style='{_BAR};height:10px;width:{width}px'></span> {percent(chance)}</td></tr>"
        )
    return f"<table>{''.join(rows)}</table>"


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Only what is impossible shows as 0%, and only what is certain as 100%."""
    least = 0.01 / 10**places
    if 0 < chance < least:
        return f"under {least:.{places}%}"
    if 1 - least < chance < 1:
        return f"over {1 - least:.{places}%}"
    return f"{float(chance):.{places}%}"


def _label(outcome: Any) -> str:
    if _cards_in(outcome):
        return _picture(outcome)
    if isinstance(outcome, tuple):
        return f"({', '.join(map(_label, outcome))})"
    if isinstance(outcome, Rank):
        return outcome.word
    if isinstance(outcome, Suit):
        return f"{outcome.symbol} {outcome.name.lower()}"
    return escape(str(outcome))
