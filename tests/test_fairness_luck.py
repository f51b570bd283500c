"""The arithmetic behind the audit's promise about false alarms."""

from collections import Counter
from itertools import combinations, pairwise, permutations
from math import comb, factorial

import numpy as np
import pytest
from scipy.stats import binom

from cardlib.fairness import _fair_counts, _faults, _luck, _wording

MEASURES = {
    _fair_counts.by_stays: lambda order: sum(card == at for at, card in enumerate(order)),
    _fair_counts.by_neighbours: lambda order: sum(abs(a - b) == 1 for a, b in pairwise(order)),
    _fair_counts.by_still_above: lambda order: sum(
        order.index(card) < order.index(card + 1) for card in range(len(order) - 1)
    ),
    _fair_counts.by_crossings: lambda order: sum(a > b for a, b in combinations(order, 2)),
}


def fair_orders(seed, trials):
    return np.random.default_rng(seed).permuted(np.tile(np.arange(52), (trials, 1)), axis=1)


@pytest.mark.parametrize("trials", [1, 7, 100, 7_900, 20_000])
@pytest.mark.parametrize("chance", [1 / 52, 1 / 24, 1 / 6, 1 / 2])
def test_the_binomial_tails_are_those_of_scipy(trials, chance):
    counts = np.arange(trials + 1)
    wanted = binom.cdf(counts, trials, chance), binom.sf(counts - 1, trials, chance)
    np.testing.assert_allclose(_luck.binomial_tails(trials, chance), wanted, rtol=1e-7, atol=1e-200)
    alarms = _luck.surprising_counts(counts, trials, chance)
    assert alarms.tolist() == (np.minimum(*wanted) < _luck.COUNT_TAIL).tolist()


@pytest.mark.parametrize("counted", MEASURES)
def test_the_fair_counts_are_those_of_every_order(counted):
    for size in range(2, 8):
        seen = Counter(map(MEASURES[counted], permutations(range(size))))
        assert {value: ways for value, ways in enumerate(counted(size)) if ways} == seen
    assert sum(counted(52)) == factorial(52)


@pytest.mark.parametrize("trials", [1, 30, 200])
def test_an_average_raises_no_more_alarms_than_it_may(trials):
    # Ten coins a trial add up to a binomial count, so the true tails are known.
    ways, totals = [comb(10, heads) for heads in range(11)], np.arange(10 * trials + 1)
    alarms = [_luck.surprising_average(total / trials, trials, ways) for total in totals]
    rate = binom.pmf(totals, 10 * trials, 0.5)[alarms].sum()
    assert rate <= 2 * _luck.AVERAGE_TAIL
    assert trials == 1 or rate > _luck.AVERAGE_TAIL / 100


def test_all_the_tests_together_keep_the_bound(monkeypatch):
    risks = []

    def counts(seen, *_):
        risks.append(2 * np.size(seen) * _luck.COUNT_TAIL)
        return np.zeros(np.shape(seen), dtype=bool)

    monkeypatch.setattr(_faults, "surprising_counts", counts)
    monkeypatch.setattr(
        _faults, "surprising_average", lambda *_: risks.append(2 * _luck.AVERAGE_TAIL)
    )
    _faults.from_full_sample(fair_orders(0, 10))
    for size in (2, 3, 4):
        _faults.from_small_sample([tuple(range(size))], size)
    assert 5e-10 < sum(risks) < 1e-9


@pytest.mark.parametrize("trials", [100, 3_000, 20_000])
def test_the_bias_that_could_be_missed_is_where_the_power_is_99_in_100(trials):
    plausible = _luck.plausible_counts(trials, 1 / 52)
    low, high = _luck.missable_chances(trials, 1 / 52)
    assert binom.sf(plausible.stop - 1, trials, high) == pytest.approx(0.99, abs=0.001)
    if plausible.start:
        assert binom.cdf(plausible.start - 1, trials, low) == pytest.approx(0.99, abs=0.001)
    else:
        assert low == 0


@pytest.mark.parametrize("trials", [1, 2, 100, 5000])
def test_fair_samples_raise_no_alarm(trials):
    for seed in range(10):
        assert _faults.from_full_sample(fair_orders(seed, trials)) == []


def test_every_finding_of_a_biased_sample_can_be_put_in_words():
    orders = fair_orders(0, 500)
    half_sorted = np.hstack([np.sort(orders[:, :26]), orders[:, 26:]])
    apart = orders[(np.abs(np.diff(orders)) != 1).all(axis=1)]
    samples = [half_sorted, half_sorted[:, ::-1].copy(), apart, np.tile(orders[0], (2, 1))]
    findings = [found for sample in samples for found in _faults.from_full_sample(sample)]
    assert {"runs-kept", "runs-reversed", "neighbours-parted", "one-order"} <= {
        f.id for f in findings
    }
    for found in findings:
        assert _wording.unfair([found], ())[1].startswith("Evidence: In ")
