"""The audit: which decks to try, for how long, and what the findings add up to."""

from collections.abc import Callable
from random import Random

import numpy as np

from cardlib.fairness import _findings
from cardlib.fairness._checked import Broken, CheckedShuffle, Crashed, Stopwatch
from cardlib.fairness._findings import NEVER_STAYS, UNEVEN, Finding
from cardlib.fairness._matrix import Matrix
from cardlib.fairness._paths import CannotFollow, Order, Shuffle, follow, require_shuffle
from cardlib.fairness._report import Report

_FULL = 52
# Three cards come first, because they give the clearest example of a fault.
_SMALL = (3, 2, 4, 5, 6)
_LARGEST_SMALL_SAMPLE = 4


class _Counting(Random):
    """A generator that counts how often it is used."""

    draws = 0

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        return super().getrandbits(k)

    def random(self) -> float:
        self.draws += 1
        return super().random()


class _Audit:
    def __init__(self, runner: CheckedShuffle, seed: int) -> None:
        self.runner, self.seed = runner, seed
        self.stopwatch = Stopwatch()
        self.findings: list[Finding] = []
        self.exact_sizes: list[int] = []
        self.samples: dict[int, int] = {}
        self.notes: list[str] = []

    def sample(self, size: int, most: int, draws: int, until: float) -> list[Order]:
        """Shuffle many times. The count follows from the draws, so that an audit repeats."""
        counting = _Counting(self.seed)
        self.runner.order(size, counting)
        wanted = min(most, max(100, round(draws // max(counting.draws, 1), -2)))
        rng, orders = Random(f"{self.seed} {size}"), []
        for trial in range(wanted):
            orders.append(self.runner.order(size, rng))
            if (trial < 50 or trial % 10 == 0) and self.stopwatch.seconds() > until:
                break
        self.samples[size] = len(orders)
        return orders

    def check_source(self) -> None:
        first, second = _Counting(self.seed), _Counting(self.seed)
        repeats = self.runner.order(_FULL, first) == self.runner.order(_FULL, second)
        if not first.draws:
            self.notes.append("It ignores the rng that it is given, so a seed has no effect.")
        elif not repeats:
            self.notes.append("It partly ignores the rng: the same seed gave two different orders.")

    def judge_full_deck(self) -> Matrix:
        orders = np.array(self.sample(_FULL, most=20_000, draws=2_000_000, until=2.6))
        self.findings += _findings.from_full_sample(orders)
        if len(orders) < 1000:
            self.notes.append("The shuffle is slow, so the sample is small and can miss a bias.")
        return Matrix(_findings.landings(orders) / len(orders))

    def judge_small_deck(self, size: int) -> None:
        try:
            chances = follow(self.in_time(size), most_choices=140_000)
        except CannotFollow:
            if size <= _LARGEST_SMALL_SAMPLE and self.stopwatch.seconds() < 4:
                orders = self.sample(size, most=20_000, draws=200_000, until=4)
                self.findings += _findings.from_small_sample(orders, size)
        else:
            self.exact_sizes.append(size)
            self.findings += _findings.from_exact(chances, size)

    def in_time(self, size: int) -> Callable[[Random], Order]:
        def experiment(rng: Random) -> Order:
            if self.stopwatch.seconds() > 4:
                raise CannotFollow("Out of time.")
            return self.runner.order(size, rng)

        return experiment

    def judge_small_decks(self) -> None:
        crashes = []
        for size in _SMALL:
            try:
                self.judge_small_deck(size)
            except Crashed as crash:
                crashes.append(crash)
        if len(crashes) == len(_SMALL):  # written for 52 cards only, which is not unfair
            self.notes.append(f"Small decks could not be judged. {crashes[0]}")
        elif crashes:
            raise crashes[0]

    def report(self, matrix: Matrix) -> Report:
        proofs = [finding for finding in self.findings if finding.proved]
        evidence = [finding for finding in self.findings if not finding.proved]
        # Small decks can only say "uneven" or "never stays"; the full deck knows more.
        fault = evidence[0].fault if evidence else UNEVEN
        if not evidence and len(proofs) == len(self.exact_sizes) > 1:
            fault = NEVER_STAYS if all(proof.fault == NEVER_STAYS for proof in proofs) else UNEVEN
        lines = [f"Proof: {proof.detail}" for proof in proofs[:1]]
        lines += [f"Evidence: {found.detail}" for found in evidence if found.fault == fault][:2]
        if not self.findings:
            fault = "No bias was found"
            if self.exact_sizes:
                lines.append("Proof: On the decks counted exactly, every order is equally likely.")
            lines.append("Evidence: The samples look fair, but a sample can miss a small bias.")
        return Report(
            fair=not self.findings,
            proved=bool(proofs),
            diagnosis="\n".join([fault + ".", *lines, *self.notes]),
            exact_sizes=tuple(sorted(self.exact_sizes)),
            samples=dict(sorted(self.samples.items())),
            matrix=matrix,
        )


def audit(shuffle: Shuffle, *, seed: int = 0) -> Report:
    """Judge shuffle(items, rng) by what it does, in a few seconds.

    Small decks are counted exactly where that is possible, and 52 cards are sampled.
    """
    require_shuffle(shuffle)
    runner = CheckedShuffle(shuffle)
    inquiry = _Audit(runner, seed)
    try:
        with runner.guarded():
            inquiry.check_source()
            matrix = inquiry.judge_full_deck()
            inquiry.judge_small_decks()
    except Broken as fault:
        return Report(False, True, str(fault), (), {}, None)
    return inquiry.report(matrix)
