"""The faults that show in a shuffle's results.

Every test of a sample measures something whose chances under a fair shuffle are known exactly.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.fairness import _fair_counts
from cardlib.fairness._finding import Finding
from cardlib.fairness._luck import surprising_average, surprising_counts
from cardlib.fairness._paths import Order

# intp is the type that bincount takes. In a browser it has 32 bits, which our counts fit in.
Orders = NDArray[np.intp]
Seen = tuple[str, dict[str, Any]]  # the id of a finding, and its facts


def from_exact(chances: dict[Order, Fraction], size: int) -> list[Finding]:
    """What the exact probabilities of a small deck prove."""
    possible, low, high = factorial(size), min(chances.values()), max(chances.values())
    if len(chances) < possible:
        stays = any(card == place for order in chances for place, card in enumerate(order))
        facts = {"orders": len(chances), "possible": possible}
        return [Finding("orders-missing" if stays else "cannot-stay", size, facts)]
    if low != high:
        return [Finding("chances-differ", size, {"low": low, "high": high, "possible": possible})]
    return []


def is_rounding(chances: dict[Order, Fraction], size: int) -> bool:
    """Are the chances uneven only as a float such as 1 - 1 / 3 is, in its last digit?"""
    return 0 < max(abs(chance * factorial(size) - 1) for chance in chances.values()) < 1e-12


def from_small_sample(orders: list[Order], size: int) -> list[Finding]:
    """What many shuffles of a small deck show."""
    seen, trials = Counter(orders), len(orders)
    counts = [seen[order] for order in permutations(range(size))]
    if not surprising_counts(counts, trials, 1 / len(counts)).any():
        return []
    facts = {"low": min(counts), "high": max(counts), "fair": trials / len(counts)}
    return [Finding("counts-differ", size, facts, trials)]


def from_full_sample(orders: Orders) -> list[Finding]:
    """What many shuffles of a full deck show, the most telling first."""
    trials, size = orders.shape
    different = len({order.tobytes() for order in orders})
    if different == 1 < trials:
        moved = (orders[0] != np.arange(size)).any()
        return [Finding("one-order" if moved else "never-moves", size, {}, trials)]
    places = np.ascontiguousarray(np.argsort(orders, axis=1).T, dtype=np.int8)  # [card, trial]
    crossings = np.zeros(trials, dtype=np.intp)
    for card in range(size):
        crossings += (places[card] > places[card:]).sum(axis=0, dtype=np.intp)
    seen = [*_poor_mixing(orders, places, crossings), *_unevenness(orders, places, crossings)]
    if different < trials:  # for a fair shuffle, the chance of this is below 1 in 10**59
        seen.append(("repeats", {"orders": different}))
    return [Finding(name, size, facts, trials) for name, facts in seen]


def landings(orders: Orders) -> NDArray[np.intp]:
    """landings[card, place]: how often that card ended in that place."""
    size = orders.shape[1]
    return _count_pairs(orders, np.arange(size, dtype=np.intp), size)


def _count_pairs(firsts: Orders, seconds: Orders, size: int) -> NDArray[np.intp]:
    cells = (firsts * size + seconds).ravel()
    return np.bincount(cells, minlength=size * size).reshape(size, size)


def _poor_mixing(orders: Orders, places: NDArray[np.int8], crossings: Orders) -> list[Seen]:
    """Four averages over the whole deck. They see a bias that is spread too thinly for a count."""
    trials, size = orders.shape
    stays = (orders == np.arange(size)).sum(axis=1).mean()
    together = (np.abs(np.diff(orders, axis=1)) == 1).sum(axis=1).mean()
    above = (places[:-1] < places[1:]).sum(axis=0).mean()
    pairs, fair_together = size * (size - 1) // 2, 2 * (size - 1) / size
    kept = 1 - crossings.mean() / pairs
    seen: list[Seen] = []
    if surprising_average(stays, trials, _fair_counts.by_stays(size)):
        name = "stays-often" if stays > 1 else "stays-seldom" if stays else "never-stays"
        seen.append((name, {"share": float(stays / size), "fair": 1 / size}))
    if surprising_average(above, trials, _fair_counts.by_still_above(size)):
        share = float(above / (size - 1))
        seen.append(("runs-kept" if share > 0.5 else "runs-reversed", {"share": share}))
    if surprising_average(crossings.mean(), trials, _fair_counts.by_crossings(size)):
        seen.append(("pairs-kept" if kept > 0.5 else "pairs-reversed", {"share": float(kept)}))
    if surprising_average(together, trials, _fair_counts.by_neighbours(size)):
        name = "neighbours-kept" if together > fair_together else "neighbours-parted"
        # Cards that hardly move keep their neighbours too, so this leads only if it stands out.
        leads = together > 2 * fair_together and together > stays > 0
        facts = {"pairs": float(together), "fair": fair_together}
        seen.insert(0 if leads else len(seen), (name, facts))
    return seen


def _unevenness(orders: Orders, places: NDArray[np.int8], crossings: Orders) -> Iterator[Seen]:
    """Counts for each card and position, and for each pair of cards: the worst of each table."""
    trials, size = orders.shape
    above = np.array([(card < places).sum(axis=1) for card in places], dtype=np.intp)
    other = ~np.eye(size, dtype=bool)
    for name, counts, fair, cells in [
        ("position", landings(orders), 1 / size, np.ones_like(other)),
        ("above", above, 1 / 2, other),
        ("directly-above", _count_pairs(orders[:, :-1], orders[:, 1:], size), 1 / size, other),
    ]:
        surprising = surprising_counts(counts, trials, fair) & cells
        gaps = np.where(surprising, np.abs(counts - trials * fair), 0)
        if gaps.any():
            card, second = divmod(int(gaps.argmax()), size)
            share = int(counts[card, second]) / trials
            yield name, {"card": card, "second": second, "share": share, "fair": fair}
    odd = int(np.sum(crossings % 2))
    if surprising_counts(odd, trials, 1 / 2):
        yield "parity", {"share": odd / trials}
