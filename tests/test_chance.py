"""Distributions: their laws, their numbers against SciPy and known figures, and their errors."""

import re
from fractions import Fraction
from itertools import pairwise
from math import comb, factorial, nextafter
from random import Random
from statistics import NormalDist
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from cardlib import Deck, Rank, chance, fairness, parse_cards, plots, shuffles
from cardlib.chance import Distribution
from cardlib.fairness._simplest import simplest_fraction
from cardlib.plots._as_svg import as_svg

numbers = st.integers(-9, 9) | st.fractions(-3, 3, max_denominator=4) | st.just(10**6)
tables = st.dictionaries(numbers, st.integers(1, 30), min_size=1, max_size=5).map(Distribution)
COIN = Distribution([0, 1])


def added(first, second):
    return first.then(lambda x: second.map(lambda y: x + y))


@given(tables)
def test_chances_are_positive_fractions_that_add_up_to_one(table):
    assert sum(table.values()) == 1
    assert all(type(p) is Fraction and p > 0 for p in table.values())
    assert table == Distribution(table) == dict(table) and list(table) == sorted(table)


@given(tables, tables, tables)
def test_then_is_associative_and_a_certain_step_is_a_map(a, b, c):
    assert added(added(a, b), c) == added(a, added(b, c))
    assert a.then(lambda x: Distribution([abs(x)])) == a.map(abs)


@given(tables, numbers, numbers)
def test_bayes_rule_and_total_probability(table, low, high):
    def a(x):
        return x >= low

    def b(x):
        return x <= high

    assume(0 < table.probability(a) < 1 and table.probability(b))
    both = table.probability(a) * table.given(a).probability(b)
    assert table.given(b).probability(a) == both / table.probability(b)
    otherwise = (1 - table.probability(a)) * table.given(lambda x: not a(x)).probability(b)
    assert table.probability(b) == both + otherwise


@given(tables, st.integers(0, 6))
def test_a_total_is_the_tries_added_one_by_one(table, count):
    slowly = Distribution([0])
    for _ in range(count):
        slowly = added(slowly, table)
    total = table.total(count)
    assert total == slowly
    assert (total.mean, total.variance) == (count * table.mean, count * table.variance)


@given(tables)
def test_the_variance_is_the_mean_squared_distance(table):
    assert table.variance == table.map(lambda x: (x - table.mean) ** 2).mean
    assert table.sd**2 == pytest.approx(table.variance)


@pytest.mark.parametrize(("count", "p"), [(1000, 18 / 37), (100, 0.5), (500, 1 / 1326)])
def test_a_total_of_indicators_is_scipys_binomial(count, p):
    ours, theirs = (
        Distribution({1: p, 0: 1 - simplest_fraction(p)}).total(count),
        stats.binom(count, p),
    )
    assert [float(x) for x in ours.values()] == pytest.approx(theirs.pmf(range(count + 1)))
    assert (ours.mean, ours.sd) == pytest.approx((theirs.mean(), theirs.std()))


def test_a_hundred_rounds_of_six_outcomes_agree_with_numpy():
    weights = {-1: 500, 0: 210, 1: 130, 2: 70, 8: 11, 49: 1}
    one, expected = np.array([weights.get(x, 0) for x in range(-1, 50)]) / 922, np.ones(1)
    for _ in range(100):
        expected = np.convolve(expected, one)
    total = Distribution(weights).total(100)
    assert [float(total[x]) for x in range(-100, 400)] == pytest.approx(expected[:500])


def test_known_figures_of_conditioning():
    deck, ace = list(Deck()), parse_cards("As")[0]
    two = chance.exact(lambda rng: rng.sample(deck, 2))

    def aces(hand):
        return sum(card.rank == Rank.ACE for card in hand)

    assert two.given(aces).map(aces)[2] == Fraction(1, 33)
    assert two.given(lambda hand: ace in hand).map(aces)[2] == Fraction(1, 17)
    bridge = Distribution({k: comb(4, k) * comb(48, 13 - k) for k in range(5)})
    assert bridge.given(lambda k: k >= 1).probability(lambda k: k >= 2) == Fraction(5359, 14498)


def test_known_figures_of_means_and_variances():
    orders = Distribution(fairness.exact(shuffles.fisher_yates, 5))
    stays = orders.map(lambda order: sum(order[i] == i for i in range(5)))
    assert (stays.mean, stays.variance, stays[0]) == (1, 1, Fraction(11, 30))
    assert Distribution({at: comb(52 - at, 3) for at in range(1, 53)}).mean == Fraction(53, 5)
    hearts = Distribution({k: comb(13, k) * comb(39, 5 - k) for k in range(6)})
    assert hearts.variance == Fraction(235, 272) == pytest.approx(stats.hypergeom(52, 13, 5).var())
    assert round(float(COIN.total(100).probability(lambda k: k >= 60)), 6) == 0.028444


def test_the_chi_square_lines_that_chapter_16_quotes():
    assert [round(stats.chi2(free).isf(0.05), 2) for free in (5, 51)] == [11.07, 68.67]


def test_a_simulation_is_seeded_and_near_the_exact_answer():
    def dice(rng):
        return [rng.randrange(3), rng.randrange(2)]

    tried = chance.simulate(dice, 6000, seed=1)
    assert tried == chance.simulate(dice, 6000, seed=1) != chance.simulate(dice, 6000, seed=2)
    assert dict(tried) == pytest.approx(dict(chance.exact(dice)), abs=0.02)


@given(st.fractions(-50, 50, max_denominator=10**6))
def test_a_float_is_read_as_the_fraction_that_was_meant(meant):
    assert simplest_fraction(float(meant)) == meant


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_the_simplest_fraction_rounds_back_to_its_float(number):
    assert float(simplest_fraction(number)) == number


def test_floats_and_numpy_numbers_are_exact_weights_and_outcomes():
    assert Distribution({"a": 1 / 3, "b": 2 / 3})["a"] == Fraction(1, 3)
    assert simplest_fraction(nextafter(1 / 3, 1)) != Fraction(1, 3)
    assert Distribution([0.1, 0.2]).total(3).mean == Fraction(9, 20)
    big = Distribution({np.int64(2**62): np.int64(3), 0: np.float64(0.5)})
    assert big.total(4).mean == Fraction(6, 7) * 2**64


def test_a_total_of_floats_is_looked_up_and_tested_as_it_is_written():
    two = Distribution({0.95: 1, -1: 1}).total(2)
    assert two[1.9] == two[Fraction(19, 10)] == two[0.95 - 1] / 2 == Fraction(1, 4)
    assert 1.9 in two and 1.9000001 not in two
    tenths = Distribution([0.1, 0.2]).total(2)
    assert tenths.probability(lambda x: x <= 0.3) == Fraction(3, 4)
    assert Distribution([Fraction(1, 10)]).total(3)[0.3] == 1


@pytest.mark.parametrize(
    "same",
    [
        [0.1 + 0.2, 0.3],
        [0.1 + 0.2, Fraction(3, 10)],
        [1 - 2 / 3, 1 / 3],
        [sum([0.1] * 10), 1],
        [0.1 + 0.2 - 0.3, 0],
        [100.1 - 100, 0.1],
        [2**0.5 * 3**0.5, 6**0.5],
        [("a", 0.1 + 0.2), ("a", 0.3)],
    ],
)
def test_floats_that_differ_only_by_rounding_are_one_outcome(same):
    assert same[0] != same[1]
    for table in Distribution(same), chance.exact(lambda rng: rng.choice(same)):
        assert len(table) == 1 and table[same[0]] == table[same[1]] == 1


@pytest.mark.parametrize(
    "different",
    [
        [1e-20, 2e-20, 0],
        [0.3, 0.3 + 1e-11],
        [2.0**53, 2.0**53 - 1],
        [0.5**n for n in range(99)],
        [1.0, 0.5**50],
    ],
)
def test_floats_that_really_differ_stay_apart(different):
    table = Distribution(different)
    assert list(table) == sorted(different) and table[different[1]] == Fraction(1, len(different))


def test_an_estimate_shows_its_margin_of_error_and_a_count_shows_none():
    tosses = chance.simulate(lambda rng: rng.choice("HT"), 10_000, seed=1)
    for shown in repr(tosses), tosses._repr_html_(), repr(tosses.map(str.lower)):
        assert "estimates from 10,000 trials, with a margin of error of up to 0.01" in shown
    heads = tosses.given(lambda toss: toss == "H")
    assert f"from {int(tosses['H'] * 10_000):,} trials" in repr(heads) and "up to 0.00059" in repr(
        heads
    )
    assert "margin" not in repr(COIN) + COIN._repr_html_()
    assert "mean" not in repr(tosses)


def test_a_simulated_mean_is_within_its_own_margin_about_19_times_in_20():
    hits = 0
    for seed in range(200):
        rolls = chance.simulate(lambda rng: 10 * rng.randint(1, 6), 200, seed=seed)
        mean, margin = map(float, repr(rolls).rpartition("The mean is ")[2].split(" ± "))
        hits += abs(mean - 35) <= margin
    assert 180 <= hits < 200
    assert "mean" not in repr(chance.simulate(lambda rng: rng.randint(1, 6) * 10**400, 200))


@given(st.fractions(0, 1, max_denominator=10_000))
def test_one_minus_a_float_is_an_exact_weight(p):
    assert Distribution({1: float(p), 0: 1 - float(p)})[1] == p


@pytest.mark.parametrize("weight", [1e-20, 0.1 + 1e-12, 1 / 123_457])
def test_a_weight_that_is_no_short_fraction_keeps_its_value(weight):
    table = Distribution({"a": weight, "b": 1})
    assert float(table["a"] / table["b"]) == weight


def test_it_is_a_mapping_that_cannot_change():
    weights = {1: 1, 2: 0, 3: 3}
    table = Distribution(weights)
    weights[1] = 9
    assert (table[1], table[2], 2 in table, table.get(2), len(table)) == (0.25, 0, False, None, 2)
    with pytest.raises(TypeError):
        table[1] = 1
    with pytest.raises(AttributeError):
        table.mean = 1


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda: COIN.given(lambda x: x > 1), "condition is impossible"),
        (lambda: Distribution({"a": -1, "b": 2}), "cannot be negative, but 'a' has -1"),
        (lambda: Distribution({"a": 0}), "a weight above 0"),
        (lambda: Distribution([]), "a weight above 0"),
        (lambda: Distribution({"a": float("nan")}), "weight of 'a' must be a number"),
        (lambda: Distribution("HT"), "a list of outcomes"),
        (lambda: Distribution(Deck()).mean, "Only numbers have a mean, but one outcome is 2♦"),
        (lambda: Distribution(Deck()).map(lambda card: card.suit).sd, "a standard deviation"),
        (lambda: Distribution(["a"]).total(2), "Only numbers have a total"),
        (lambda: COIN + COIN, r"cannot be added with \+.*total\(2\)"),
        (lambda: sum([COIN, COIN]), r"cannot be added with \+"),
        (lambda: COIN.total(-1), "0 or more"),
        (lambda: COIN.total(10**12), "too big a job"),
        (lambda: Distribution(range(1000)).total(1000), "too big a job"),
        (lambda: Distribution(range(1001)).then(WIDE.get), "too big a job"),
        (lambda: COIN.then(lambda x: x + 1), "must give a Distribution, but for 0 it gave 1"),
        (lambda: COIN.map(lambda x: {x}), "An outcome must be"),
        (lambda: COIN.probability(1), "A test must be a function"),
        (lambda: COIN.probability(lambda x: None), "Is a return missing"),
        (lambda: chance.exact(lambda rng: None), "Is a return missing"),
        (lambda: chance.exact(lambda rng: rng.sample(range(52), 9)), "too many paths"),
        (lambda: chance.simulate(Random.random, 0), "1 or more"),
    ],
)
def test_an_error_names_its_cause(job, words):
    with pytest.raises((TypeError, ValueError), match=words):
        job()


WIDE = dict.fromkeys(range(1001), Distribution(range(1001)))


def bars(chart):
    drawing = ElementTree.fromstring(as_svg(chart._plot))
    return [rect.attrib for rect in drawing.iterfind(".//{*}rect") if "x" in rect.attrib]


def test_a_histogram_puts_each_bar_at_its_own_number():
    chart = plots.histogram({0: 0.5, 1: 0.25, 4: 0.25}, title="T", x="x", lit=lambda x: x > 1)
    first, second, third = bars(chart)
    across = [float(bar["x"]) - float(first["x"]) for bar in (second, third)]
    assert across[1] == pytest.approx(4 * across[0], abs=0.5)
    assert float(first["height"]) == pytest.approx(2 * float(third["height"]), abs=0.2)
    assert first["fill"] == second["fill"] != third["fill"]
    assert "The orange bars add up to 0.25." in chart.description


def test_a_histograms_curve_has_the_area_of_its_bars_and_says_what_it_leaves_off():
    total = Distribution([-2, 2]).total(400)
    chart = plots.histogram(total, title="T", x="x", curve=NormalDist(0, total.sd), mark=7)
    assert max(y for _, y in chart._plot.curve) == pytest.approx(float(total[0]), rel=0.01)
    assert len(bars(chart)) < 100 and "left off" in chart._plot.x
    assert len(chart.figure.axes[0].patches) == len(bars(chart))


@given(tables, st.integers(1, 4))
def test_any_table_of_numbers_can_be_drawn(table, count):
    chart = plots.histogram(table.total(count), title="T", x="x")
    assert bars(chart) and all(0 <= float(bar["x"]) <= 600 for bar in bars(chart))


def notes(table):
    """Where each bar's label is drawn, and its text."""
    drawing = ElementTree.fromstring(as_svg(plots.histogram(table, title="T", x="x")._plot))
    small = drawing.iterfind(".//{*}text[@font-size='11']")
    return [(float(text.attrib["x"]), text.text) for text in small]


@pytest.mark.parametrize("weights", [{3: 3, -1: 10}, {1: 1, -1: 1}, {1325: 1, -1: 1325}])
@pytest.mark.parametrize("rounds", range(1, 11))
def test_bar_labels_are_plain_and_do_not_overlap(weights, rounds):
    labels = notes(Distribution(weights).total(rounds))
    assert len(labels) == rounds + 1 and not any("e" in text for _, text in labels)
    digit = 6.2  # pixels, in 11-pixel Arial
    for (left, first), (right, second) in pairwise(labels):
        assert right - left > digit * (len(first) + len(second)) / 2


def test_bar_labels_are_all_fractions_or_all_decimals():
    assert [text for _, text in notes(COIN.total(2))] == ["1/4", "1/2", "1/4"]
    rare = Distribution({0: 10**6, 1: 1})
    assert [text for _, text in notes(rare)] == [">0.999", "<0.001"]
    assert repr(rare) == "Distribution({0: ≈1, 1: ≈0.000001})"


def test_cards_show_as_cards_and_text_stays_text():
    assert Distribution(Deck())._repr_html_().count("<img alt=") == 52
    assert 'alt="Ace of Spades"' in Distribution([(parse_cards("As")[0], 1)])._repr_html_()
    assert "&lt;b&gt;" in Distribution(["<b>"])._repr_html_()
    assert "Histogram" in COIN._repr_html_()


def test_a_long_table_is_cut_short_and_says_so():
    orders = Distribution(fairness.exact(shuffles.fisher_yates, 5))
    assert f"Not shown: {factorial(5) - 12} more outcomes" in orders._repr_html_()
    assert re.fullmatch(r"Distribution\(\{0: ≈0, .* and 1,989 more\}\)", repr(COIN.total(2000)))
