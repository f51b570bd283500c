import tracemalloc
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest
from scipy.stats import chisquare

from cardlib import Card, Deck, fast, parse_cards, poker
from cardlib.fast import _tables

DECK = list(Deck())


def slow(codes):
    return poker.score([DECK[code] for code in codes])


def test_all_five_card_hands_are_ordered_as_poker_orders_them():
    hands = fast.every_hand()
    assert len(np.unique(hands @ 52 ** np.arange(5))) == comb(52, 5)
    assert (hands[:, :-1] < hands[:, 1:]).all()
    scores = fast.score(hands)
    # poker.score sees only the ranks, and whether the suits match. benchmarks/every_hand.py
    # does without that shortcut.
    flush = (hands // 13 == hands[:, :1] // 13).all(axis=1)
    kinds = 2 * (5 ** np.arange(13))[hands % 13].sum(axis=1) + flush
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    assert (scores == scores[first][kind]).all()
    weakest_first = sorted(first, key=lambda row: slow(hands[row]))
    assert scores[weakest_first].tolist() == list(range(7462))
    expected = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert np.bincount(fast.categories(scores)).tolist() == expected
    assert (fast.score(np.random.default_rng(1).permuted(hands, axis=1)) == scores).all()


@pytest.mark.parametrize(
    "codes",
    [range(52), range(26), [code for code in range(52) if code % 13 in (12, 0, 1, 2, 3, 4)]],
    ids=["any cards", "many flushes", "many straights and groups"],
)
def test_seven_cards_score_as_their_best_five(codes):
    hands = np.random.default_rng(1).permuted(np.tile(codes, (70_000, 1)), axis=1)[:, :7]
    scores = fast.score(hands)
    fives = [fast.score(hands[:, five]) for five in combinations(range(7), 5)]
    assert (scores == np.max(fives, axis=0)).all()
    assert fast.categories(scores[:300]).tolist() == [slow(hand).category for hand in hands[:300]]


def test_every_choice_of_seven_ranks_has_its_own_sum():
    assert len(set(_tables.KEYS[np.array(_tables._rank_choices(7))].sum(axis=1))) == 49_205


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.int32, np.uint64, ">i2"])
@pytest.mark.parametrize("size", [5, 7])
def test_any_integer_array_will_do_and_is_left_alone(kind, size):
    hands = fast.shuffle(50, seed=1)[:, :size]
    given = np.asfortranarray(hands.astype(kind))
    assert fast.score(given).tolist() == fast.score(hands.tolist(), check=False).tolist()
    assert (given == hands).all()


@pytest.mark.parametrize("size", [5, 7])
def test_a_bad_hand_is_found_wherever_it_is(size):
    hands = np.tile(np.arange(size), (40_000, 1))
    for first, second in combinations(range(size), 2):
        bad = hands.copy()
        bad[39_999, second] = first
        with pytest.raises(ValueError, match="Hand 39999 holds a card twice"):
            fast.score(bad)
    for code in [-1, 52, 256 + 20]:
        hands[7, 2] = code
        with pytest.raises(ValueError, match=f"0 to 51, but hand 7 is .*{code}"):
            fast.score(hands)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: fast.score([0, 1, 2, 3, 4]), ValueError, r"shape \(5,\)"),
        (lambda: fast.score([range(6)]), ValueError, "5 or 7"),
        (lambda: fast.score(np.zeros((1, 5))), TypeError, "float64"),
        (lambda: fast.score([DECK[:5]]), TypeError, "fast.encode"),
        (lambda: fast.encode([DECK[:5], DECK[:7]]), ValueError, r"\[5, 7\]"),
        (lambda: fast.encode([parse_cards("As 大王")]), ValueError, "no jokers"),
        (lambda: fast.encode([parse_cards("As As")]), ValueError, "more than once"),
        (lambda: fast.encode(DECK[:5]), TypeError, "Put it in a list"),
        (lambda: fast.categories([7462]), ValueError, "7462"),
        (lambda: fast.categories([-1]), ValueError, "-1"),
        (lambda: fast.shuffle(-1, 0), ValueError, "number of decks"),
    ],
)
def test_bad_input(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def test_encode_and_no_hands_at_all():
    hand = parse_cards("As 10h 2c Kd 7s")
    assert tuple(Card.from_code(code) for code in fast.encode([hand])[0].tolist()) == hand
    assert fast.categories(fast.score(fast.encode([]))).shape == (0,)
    assert fast.shuffle(0, seed=1).shape == (0, 52)


def test_shuffle_is_seeded_and_fair():
    decks = fast.shuffle(60_000, seed=1)
    assert (np.sort(decks) == np.arange(52)).all()
    assert (fast.shuffle(9, seed=1) == decks[:9]).all()
    assert (fast.shuffle(9, seed=2) != decks[:9]).any()
    landings = Counter((decks + 52 * np.arange(52)).ravel().tolist())
    assert len(landings) == 52 * 52
    assert chisquare(list(landings.values())).pvalue > 0.001


@pytest.mark.parametrize("size", [5, 7])
def test_working_memory_does_not_grow_with_the_hands(size):
    def extra(count):
        hands = np.tile(np.arange(size, dtype=np.uint8), (count, 1))
        tracemalloc.start()
        output = fast.score(hands).nbytes
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - output

    fast.score([range(size)])  # builds the tables
    assert extra(4_000_000) < 1.1 * extra(100_000)
