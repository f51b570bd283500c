import copy
import random
import re
import time
from functools import partial

import numpy as np
import pytest
from without_threads import run_without_threads

from cardlib import fairness, shuffles
from cardlib.fairness import _wording
from cardlib_tools.limits import Allowance, OutOfTime, run_limited


def sort_by_random_keys(items, rng):
    items.sort(key=lambda _: rng.random())


def pick_and_retry(items, rng):
    taken = []
    while len(taken) < len(items):
        place = rng.randrange(len(items))
        if place not in taken:
            taken.append(place)
    items[:] = [items[place] for place in taken]


def insert_anywhere(items, rng):
    pile = []
    for item in items:
        pile.insert(rng.randint(0, len(pile)), item)
    items[:] = pile
    return items


def through_numpy(items, rng):
    items[:] = np.random.default_rng(rng.getrandbits(128)).permutation(items)


def forward_off_by_one(items, rng):
    for i in range(len(items) - 1):
        j = rng.randrange(i + 1, len(items))
        items[i], items[j] = items[j], items[i]


def off_by_one_with_floats(items, rng):
    for i in range(len(items) - 1, 0, -1):
        j = int(rng.random() * i)
        items[i], items[j] = items[j], items[i]


def stops_early(items, rng):
    for i in range(len(items) - 1, 1, -1):
        j = rng.randrange(i + 1)
        items[i], items[j] = items[j], items[i]


def one_byte_modulo(items, rng):
    for i in range(len(items) - 1, 0, -1):
        j = rng.getrandbits(8) % (i + 1)
        items[i], items[j] = items[j], items[i]


def cut(items, rng):
    place = rng.randrange(len(items))
    items[:] = items[place:] + items[:place]


def in_pairs(items, rng):
    pairs = [items[i : i + 2] for i in range(0, len(items), 2)]
    rng.shuffle(pairs)
    items[:] = [item for pair in pairs for item in pair]


def even_swaps(items, rng):
    for _ in range(300):
        i, j = rng.sample(range(len(items)), 2)
        items[i], items[j] = items[j], items[i]


def small_seed(items, rng):
    random.Random(rng.randrange(86_400_000) // 1000).shuffle(items)


def half_a_swap(items, rng):
    for i in range(len(items)):
        items[i] = items[rng.randrange(len(items))]


def rebinds(items, rng):
    items = rng.sample(items, len(items))


def past_the_end(items, rng):
    j = rng.randint(0, len(items))
    items[0], items[j] = items[j], items[0]


def endless(items, rng):
    give_up = time.monotonic() + 30
    while time.monotonic() < give_up:
        pass


def repeated(shuffle, times):
    def again(items, rng):
        for _ in range(times):
            shuffle(items, rng)

    return again


@pytest.mark.parametrize(
    ("shuffle", "verdict"),
    [
        (shuffles.fisher_yates, "fair"),
        (repeated(shuffles.fisher_yates, 3), "fair"),
        (insert_anywhere, "fair"),
        (sort_by_random_keys, "unsettled"),
        (through_numpy, "unsettled"),
    ],
)
def test_fair_designs_pass(shuffle, verdict):
    report = fairness.audit(shuffle)
    assert (report.verdict, report.fair, report.findings) == (verdict, True, ()), report
    assert ("✓" in report._repr_html_()) == (verdict == "fair")
    assert "ignores" not in report.diagnosis


@pytest.mark.parametrize(
    ("shuffle", "fault", "proved"),
    [
        (shuffles.sattolo, "No card ever stays", True),
        (forward_off_by_one, "No card ever stays", True),
        (off_by_one_with_floats, "No card ever stays", True),
        (shuffles.swap_with_any, "Uneven orders", True),
        (stops_early, "Uneven orders", True),
        (one_byte_modulo, "Uneven orders", True),
        (even_swaps, "Uneven orders", False),
        (small_seed, "Uneven orders", False),
        (shuffles.random_swaps, "Too little mixing", False),
        (partial(shuffles.random_swaps, swaps=10), "Too little mixing", False),
        (partial(shuffles.random_swaps, swaps=150), "Too little mixing", False),
        (lambda items, rng: input(), "The shuffle calls input", True),
        (lambda items, rng: time.sleep(60), "One shuffle was still running", True),
        (shuffles.riffle, "Too little mixing", True),
        (cut, "Neighbours stay together", True),
        (in_pairs, "Neighbours stay together", True),
        (half_a_swap, "A card is lost or doubled", True),
        (lambda items, rng: items.pop(), "A card is lost or doubled", True),
        (lambda items, rng: rng.choices(items, k=len(items)), "A card is lost or doubled", True),
        (rebinds, "The order is always the same", True),
        (past_the_end, "The shuffle raised an error", True),
        (endless, "One shuffle was still running", True),
    ],
)
def test_the_fault_is_named(shuffle, fault, proved):
    report = fairness.audit(lambda items, rng: shuffle(items, rng))  # no name to go by
    assert (report.verdict, report.fair) == ("unfair", False)
    assert report.diagnosis.startswith(fault), report
    assert report.proved == proved


def test_the_report_gives_sizes_bias_and_matrix():
    report = fairness.audit(shuffles.sattolo)
    assert "Proof: With 3 cards, only 2 of the 6 orders" in report.diagnosis
    assert "Evidence: In 20,000 shuffles of 52 cards" in report.diagnosis
    assert (report.exact_sizes, report.samples) == ((2, 3, 4, 5, 6), {52: 20_000})
    assert not report.matrix.chances.diagonal().any()
    assert np.allclose(report.matrix.chances.sum(axis=0), 1)
    assert "diagonal averages 0.0" in report._repr_html_()


def test_an_ignored_rng_is_reported_and_prints_are_hidden(capsys):
    own = random.Random(5)

    def shuffle(items, rng):
        print("shuffling")
        own.shuffle(items)

    report = fairness.audit(shuffle)
    assert report.fair and not report.exact_sizes
    assert "ignores the rng" in report.diagnosis
    assert capsys.readouterr().out == ""


def indexes_52(items, rng):
    items[:] = [items[place] for place in rng.sample(range(52), 52)]


def deals_52_codes(items, rng):
    items[:] = rng.sample(range(52), 52)


def waits_for_52(items, rng):
    rng.shuffle(items)
    if len(items) < 52:
        endless(items, rng)


@pytest.mark.parametrize("shuffle", [indexes_52, deals_52_codes, waits_for_52])
def test_a_shuffle_for_52_cards_only_gets_one_verdict(shuffle):
    report = fairness.audit(shuffle)
    assert (report.verdict, list(report.samples)) == ("unsettled", [52])
    assert {note.id for note in report.notes} == {"full-deck-only"}
    assert "Error" not in repr(report) and "✓" not in report._repr_html_()


def test_failing_on_one_small_deck_is_a_fault():
    def shuffle(items, rng):
        rng.shuffle(items)
        items[0], items[2] = items[2], items[0]

    [found] = fairness.audit(shuffle).findings
    assert (found.id, found.size) == ("crash", 2)


def test_three_cards_are_counted_as_far_as_exact_goes():
    report = fairness.audit(repeated(shuffles.swap_with_any, 3))
    assert (report.verdict, report.proved) == ("unfair", True)
    assert "from 3280/19683 to 3281/19683" in report.diagnosis


def test_two_fair_cards_prove_nothing():
    report = fairness.audit(repeated(shuffles.swap_with_any, 5))
    assert (report.verdict, report.fair, report.exact_sizes) == ("unsettled", True, (2,))
    assert [(note.id, note.size) for note in report.notes] == [("many-paths", 3), ("many-paths", 4)]
    assert "Proof" not in report.diagnosis and "✓" not in report._repr_html_()
    assert "paths for 3 and 4 cards could not be counted" in report.diagnosis
    assert re.search(r"from \d\.\d% to \d\.\d% of the time", report.diagnosis)


def copies_the_rng(items, rng):
    copy.deepcopy(rng).shuffle(items)
    rng.getrandbits(9999)  # so that the next copy differs


@pytest.mark.parametrize(
    ("shuffle", "reason"),
    [
        (lambda items, rng: items.sort(key=lambda _: rng.gauss(0, 1)), "floats"),
        (lambda items, rng: random.SystemRandom().shuffle(items), "other-source"),
        (pick_and_retry, "long-path"),
        (copies_the_rng, "reseeds"),
    ],
)
def test_an_unsettled_verdict_says_why(shuffle, reason):
    report = fairness.audit(shuffle)
    assert report.verdict == "unsettled"
    assert report.notes[-1].id == reason
    assert _wording.UNCOUNTED[reason] in report.diagnosis


def test_the_audit_needs_neither_threads_nor_scipy():
    script = """
sys.modules["scipy"] = None
from cardlib import fairness, shuffles
def endless(items, rng):
    while True: pass
print(fairness.audit(shuffles.fisher_yates).verdict, fairness.audit(endless).findings[0].id)
"""
    assert run_without_threads(script) == "fair endless\n"


def test_the_limit_of_a_caller_is_not_blamed_on_the_shuffle():
    reports = []
    with pytest.raises(OutOfTime):
        run_limited(lambda: reports.append(fairness.audit(endless)), Allowance(0.2))
    assert reports == []


@pytest.mark.parametrize("wrong", [None, lambda: None, lambda items, rng, more: None])
def test_something_that_is_no_shuffle_is_refused(wrong):
    with pytest.raises(TypeError, match="shuffle"):
        fairness.audit(wrong)


@pytest.mark.parametrize("table", [[], [[0.5, 0.5]], [[3, 1], [1, 3]]])
def test_a_matrix_needs_a_square_of_chances(table):
    with pytest.raises(ValueError, match="square|Divide counts"):
        fairness.Matrix(table)


@pytest.mark.parametrize("shuffle", [shuffles.sattolo, lambda items, rng: print(items.pop())])
def test_a_bar_is_drawn_when_asked_and_ends_the_same_way(shuffle, capsys):
    quiet = fairness.audit(shuffle)
    assert capsys.readouterr().out == ""
    assert fairness.audit(shuffle, progress=True).diagnosis == quiet.diagnosis
    _, *growing, last = capsys.readouterr().out.split("\r")
    assert all(state.endswith("] auditing") for state in growing)
    assert bool(growing) == (shuffle is shuffles.sattolo)
    assert last == "[####################] audit done\n"
