"""The audit: which decks to try, for how long, and what the findings add up to."""

import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from cardlib._internal.arguments import checked_seed, yes_or_no
from cardlib._internal.progress import Bar
from cardlib.fairness import _faults, _wording
from cardlib.fairness._checked import FULL, Broken, CheckedShuffle, Counting
from cardlib.fairness._finding import Finding
from cardlib.fairness._luck import missable_chances
from cardlib.fairness._matrix import Matrix
from cardlib.fairness._paths import MOST_CHOICES, CannotFollow, Order, cannot_follow, follow
from cardlib.fairness._report import MUST_COUNT, Report

# Three cards come first, because they give the clearest example of a fault.
_SMALL, _LARGER = (3, 2, 4), (5, 6)
_FEW_CHOICES = 140_000
# When each stage must be over, in seconds from the start.
_COUNTED_BY, _SAMPLED_BY, _DONE_BY = 3.4, 4.1, 4.5
# A browser needs longer for the same evidence, and its only clock is the one on the wall.
_SLOWNESS = 3 if sys.platform == "emscripten" else 1


class _Stopwatch:
    """CPU time, so that a busy machine changes no verdict; clock time for code that waits."""

    def __init__(self) -> None:
        self._cpu, self._clock = time.process_time(), time.monotonic()

    def clock(self) -> float:
        return time.monotonic() - self._clock

    def seconds(self) -> float:
        cpu, clock = time.process_time() - self._cpu, self.clock()
        return (cpu if cpu > clock / 10 or clock < 1 else clock) / _SLOWNESS

    def past(self, seconds: float) -> bool:
        return self.clock() > seconds and self.seconds() > seconds


class _Audit:
    def __init__(self, shuffle: CheckedShuffle, seed: int, bar: Bar) -> None:
        self.shuffle, self.seed, self.bar = shuffle, seed, bar
        self.stopwatch, self.one_shuffle = _Stopwatch(), 0.0
        self.findings: list[Finding] = []
        self.notes: list[Finding] = []
        self.counted: set[int] = set()
        self.uncounted: dict[int, str] = {}  # for each size, the reason
        self.samples: dict[int, int] = {}

    def run(self) -> Report:
        draws = self.check_source()
        small_decks_work = self.try_small_decks()
        if small_decks_work:
            self.count_small_decks()
        orders = np.array(self.sample(FULL, 3_000_000 // draws, _SAMPLED_BY), dtype=np.intp)
        self.findings += _faults.from_full_sample(orders)
        if small_decks_work:
            self.sample_small_decks()
            for size in _LARGER:
                self.count(size, _FEW_CHOICES, _DONE_BY)
        return self.report(Matrix(_faults.landings(orders) / len(orders)))

    def too_late(self, until: float) -> bool:
        self.bar.grow(self.stopwatch.clock(), _DONE_BY * _SLOWNESS, "auditing")
        return self.stopwatch.past(until - self.one_shuffle)

    def trial_run(self, size: int) -> tuple[Order, int]:
        """One order, and how many draws it took."""
        rng = Counting(self.seed)
        return self.shuffle.orders(size, rng, 1)[0], rng.draws

    def check_source(self) -> int:
        """Note whether chance comes from rng, and return the draws that a full deck takes."""
        self.shuffle.read()
        self.one_shuffle = self.stopwatch.seconds()
        order, draws = self.trial_run(FULL)
        if self.shuffle.takes_rng and not self.shuffle.rng_draws:
            self.notes.append(Finding("ignores-rng", FULL))
        elif self.shuffle.takes_rng and (
            self.shuffle.module_draws or (not self.too_late(2) and self.trial_run(FULL)[0] != order)
        ):
            self.notes.append(Finding("partly-ignores-rng", FULL))
        return max(draws, 1)

    def try_small_decks(self) -> bool:
        """Failing on every small deck means "written for 52 cards", which is not unfair."""
        breaks: list[Broken] = []
        for size in _SMALL + _LARGER:
            try:
                self.trial_run(size)
            except Broken as broken:
                breaks.append(broken)
                if self.too_late(1.5):
                    break
            else:
                if breaks:
                    raise breaks[0]
                return True
        self.uncounted = dict.fromkeys(_SMALL, "full-deck-only")
        return False

    def count_small_decks(self) -> None:
        """First whatever is quick. Then as far as `exact` goes, where the answer matters."""
        for size in _SMALL:
            self.count(size, _FEW_CHOICES, _COUNTED_BY)
        for size in _SMALL:
            if self.uncounted.get(size) == "many-paths" and (size == 3 or not self.findings):
                self.count(size, MOST_CHOICES, _COUNTED_BY)

    def count(self, size: int, most_choices: int, until: float) -> None:
        def experiment(rng: Random) -> Order:
            if self.too_late(until):
                raise cannot_follow("out-of-time")
            return self.shuffle.order(size, rng)

        try:
            chances = self.shuffle.limited(size, partial(follow, experiment, most_choices))
            if _faults.is_rounding(chances, size):
                raise cannot_follow("floats")
        except CannotFollow as refusal:
            self.uncounted.setdefault(size, refusal.reason)
        else:
            self.uncounted.pop(size, None)
            self.counted.add(size)
            self.findings += _faults.from_exact(chances, size)

    def sample_small_decks(self) -> None:
        for size in _SMALL:
            if self.findings or self.too_late(_DONE_BY - self.one_shuffle):
                break
            if size not in self.counted:
                orders = self.sample(size, 200_000 // max(self.trial_run(size)[1], 1), _DONE_BY)
                self.findings += _faults.from_small_sample(orders, size)

    def sample(self, size: int, affordable: int, until: float) -> list[Order]:
        """Shuffle many times. The count follows from the draws, so that an audit repeats."""
        wanted = min(20_000, max(100, round(affordable, -2)))
        rng, orders = Random(f"{self.seed} {size}"), list[Order]()

        def shuffle_many() -> None:
            while not orders or (len(orders) < wanted and not self.too_late(until)):
                orders.append(self.shuffle.order(size, rng))

        self.shuffle.limited(size, shuffle_many)
        self.samples[size] = len(orders)
        return orders

    def report(self, matrix: Matrix) -> Report:
        counted, trials = tuple(sorted(self.counted)), self.samples[FULL]
        findings = sorted(self.findings, key=lambda found: found.size != 3 or found.trials > 0)
        missing = sorted(MUST_COUNT - self.counted)
        notes = _reading(self.shuffle) + self.notes
        notes += [Finding(self.uncounted[size], size) for size in missing]
        if findings:
            lines = _wording.unfair(findings, counted)
        elif missing:
            lines = _wording.unsettled(notes, trials, missable_chances(trials, 1 / FULL))
        else:
            lines = _wording.fair(counted)
        return Report(
            fair=not findings,
            proved=any(not found.trials for found in findings),
            diagnosis="\n".join(lines + _wording.remarks(notes)),
            exact_sizes=counted,
            samples=dict(sorted(self.samples.items())),
            matrix=matrix,
            findings=tuple(findings),
            notes=tuple(notes),
        )


def _reading(shuffle: CheckedShuffle) -> list[Finding]:
    """How the function was read, unless it is the usual f(items, rng) that works in place."""
    ids = []
    if not shuffle.takes_rng:
        ids.append("one-argument")
    if shuffle.module_draws:
        ids.append("random-module")
    if shuffle.returns_order:
        ids.append("returns-order")
    elif ids and shuffle.is_read:
        ids.append("in-place")
    return [Finding(id, FULL) for id in ids]


def audit(shuffle: Callable[..., object], *, seed: int = 0, progress: bool = False) -> Report:
    """Judge shuffle(items, rng) or shuffle(items) by what it does: "fair", "unfair" or "unsettled".

    It may work in place or return a new list, and it may use the random module.
    Small decks are counted exactly where that is possible, and 52 cards are sampled.
    """
    checked = CheckedShuffle(shuffle, checked_seed(seed))
    bar = Bar(yes_or_no(progress, "progress"))
    try:
        report = _Audit(checked, checked_seed(seed), bar).run()
    except Broken as broken:
        notes = _reading(checked)
        diagnosis = "\n".join([str(broken), *_wording.remarks(notes)])
        report = Report(False, True, diagnosis, (), {}, None, (broken.finding,), tuple(notes))
    bar.finish("audit done")
    return report
