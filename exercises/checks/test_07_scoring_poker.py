from itertools import combinations, groupby, pairwise
from math import comb
from operator import itemgetter
from random import Random

from cardlib import Card, Hand, Rank, poker
from cardlib.cards import RANKS, SUITS
from cardlib.course.checking import (
    call,
    exercise,
    expect,
    expect_prediction,
    expect_test,
    fail,
    sealed,
    show,
)


def build(rng, shape, ranks):
    """A mixed-up hand with so many cards of each of these ranks."""
    groups = zip(shape, ranks, strict=True)
    cards = [Card(rank, suit) for count, rank in groups for suit in rng.sample(SUITS, count)]
    return Hand(rng.sample(cards, len(cards)))


@exercise("kickers", points=1)
def test_kickers(answer):
    rng = Random(7)
    for shape in [(2, 1, 1, 1), (3, 1, 1), (2, 2, 1), (4, 1), (3, 2), (1, 1, 1, 1, 1)] * 5:
        ranks = rng.sample(RANKS, len(shape))
        wanted = sorted(map(int, ranks[len(shape) - shape.count(1) :]), reverse=True)
        hand = build(rng, shape, ranks)
        mistakes = {
            "The ranks are right, but the highest should come first.": wanted[::-1],
            "A rank that appears twice or more is no kicker.": sorted(ranks, reverse=True),
            "Every card is kept. Count how often its rank appears, not the card itself.": sorted(
                (card.rank for card in hand), reverse=True
            ),
            "The result holds cards. Return their ranks.": sorted(
                (card for card in hand if card.rank in wanted), reverse=True
            ),
            "Only pairs are left out. Three or four of a rank are no kickers either.": sorted(
                (card.rank for card in hand if shape[ranks.index(card.rank)] != 2), reverse=True
            ),
        }
        expect(answer, hand, returns=wanted, mistakes=mistakes)


@exercise("two_aces", points=1)
def test_two_aces(answer):
    mistakes = {
        "The other three cards must not be aces, so they come from fewer than 50.": 117_600,
        "The order of the cards does not matter. Use `comb` for both choices.": lambda got: (
            got in (207_552, 622_656, 1_245_312)
        ),
        "That leaves out the choice of which two aces.": comb(48, 3),
        "The other three cards may match each other too.": 84_480,
        "One choice follows the other, so multiply them. Do not add.": 6 + comb(48, 3),
        "That is only the choice of the aces. Three more cards make the hand.": 6,
        "That includes the hands with three or four aces.": 108_336,
        "That is a chance. The question asks how many hands there are.": lambda got: 0 < got < 1,
        "After two aces, the hand has room for three more cards.": lambda got: (
            got in (6 * comb(48, 2), 6 * comb(48, 4), 6 * comb(48, 5))
        ),
    }
    expect_prediction(answer, sealed("geydgnzxgy"), mistakes=mistakes)


@exercise("pair_beats", points=2, forbid=["cardlib.poker.score"])
def test_pair_beats(answer):
    rng = Random(8)
    for shared in [0] * 20 + [1, 2, 3, 4] * 8:
        first = rng.sample(RANKS, 4)
        second = first[:shared] + rng.sample([r for r in RANKS if r not in first], 4 - shared)
        a = b = build(rng, (2, 1, 1, 1), first)
        while set(a) & set(b):
            b = build(rng, (2, 1, 1, 1), second)
        (pair_a, *rest_a), (pair_b, *rest_b) = poker.score(a).ranks, poker.score(b).ranks
        mistakes = {
            "A tie is not a win.": (pair_a, rest_a) >= (pair_b, rest_b),
            "When the pairs are equal, the kickers decide.": pair_a > pair_b,
            "When the highest kickers are equal too, the next ones decide.": (
                (pair_a, rest_a[0]) > (pair_b, rest_b[0])
            ),
            "The kickers are compared lowest first. The highest counts most.": (
                (pair_a, rest_a[::-1]) > (pair_b, rest_b[::-1])
            ),
            "The kickers are added up. Compare them one at a time, highest first.": (
                (pair_a, sum(rest_a)) > (pair_b, sum(rest_b))
            ),
            "The pairs must be compared before any kicker.": (
                sorted([pair_a, pair_a, *rest_a])[::-1] > sorted([pair_b, pair_b, *rest_b])[::-1]
            ),
            "The ranks are added up, but poker compares the pairs first.": (
                2 * pair_a + sum(rest_a) > 2 * pair_b + sum(rest_b)
            ),
            "A lower pair can never win, whatever its kickers.": lambda got: (
                got and pair_a < pair_b
            ),
            "The pairs are right, but not the kickers. Compare ranks, highest first.": (
                lambda _: pair_a == pair_b
            ),
        }
        expect(answer, a, b, returns=poker.score(a) > poker.score(b), mistakes=mistakes)


def strength(hand):
    score = poker.score(hand)
    return int(score.category), score.ranks


def changed(ranks, to):
    """A scorer that is right, except that it calls one set of ranks something else."""
    return lambda hand: to if {card.rank for card in hand} == ranks else strength(hand)


def flush_too_low(hand):
    category, ranks = strength(hand)
    return {4: 5, 5: 4}.get(category, category), ranks


@exercise("test_score", points=3)
def test_test_score(answer):
    wheel = {14, 2, 3, 4, 5}
    expect_test(
        answer,
        right=[strength, lambda hand: poker.score(hand)],
        wrong={
            "puts a straight above a flush": flush_too_low,
            "ignores the kickers": lambda hand: (strength(hand)[0], strength(hand)[1][:1]),
            "lets suits break a tie": lambda hand: (*strength(hand), sorted(hand)),
            "takes A-2-3-4-5 for the highest straight": changed(wheel, to=(4, (15,))),
            "takes Q-K-A-2-3 for a straight": changed({12, 13, 14, 2, 3}, to=(4, (3,))),
        },
    )


def ladder():
    """A hand of every strength, weakest first, with the name of its category."""
    runs = [(14, 2, 3), *((low, low + 1, low + 2) for low in range(2, 13))]
    descending = combinations(range(14, 1, -1), 3)
    loose = [ranks for ranks in descending if set(ranks) not in map(set, runs)][::-1]
    pairs = [(two, two, one) for two in range(2, 15) for one in range(2, 15) if one != two]
    threes = [(rank,) * 3 for rank in range(2, 15)]
    kinds = {
        "high card": loose,
        "pair": pairs,
        "flush": loose,
        "straight": runs,
        "three of a kind": threes,
        "straight flush": runs,
    }
    for name, rows in kinds.items():
        for ranks in rows:
            yield name, ranks


@exercise("score_three", points=4)
def test_score_three(answer):
    rng, scored = Random(9), []
    for name, ranks in ladder():
        for _ in range(2):
            suits = [rng.choice(SUITS)] * 3 if "flush" in name else rng.sample(SUITS, 3)
            hand = Hand(rng.sample(list(map(Card, map(Rank, ranks), suits)), 3))
            scored.append((name, ranks, hand, call(answer, hand)))
    faults = {}  # the first example of each kind
    for (name, ranks, low, below), (next_name, next_ranks, high, above) in pairwise(scored):
        tie = (name, ranks) == (next_name, next_ranks)
        if above == below if tie else above > below:
            continue
        scores = f"but you score them `{show(above)}` and `{show(below)}`."
        if tie:
            faults.setdefault("tie", f"`{high}` and `{low}` should tie, {scores}")
        else:
            kind = name if name == next_name else "category"
            kind = "K-A-2" if {13, 14, 2} in (set(ranks), set(next_ranks)) else kind
            kind = "A-2-3" if {14, 2, 3} in (set(ranks), set(next_ranks)) else kind
            faults.setdefault(
                kind, f"`{high}` ({next_name}) should beat `{low}` ({name}), {scores}"
            )
    # A hand in the wrong category also looks like a fault among its neighbours in the right one.
    ordinary = [row for row in scored if set(row[1]) not in ({13, 14, 2}, {14, 2, 3})]
    groups = [list(group) for _, group in groupby(ordinary, itemgetter(0))]
    for lower, upper in pairwise(groups):
        name, _, low, below = max(lower, key=itemgetter(3))
        next_name, _, high, above = min(upper, key=itemgetter(3))
        if not above > below:
            scores = f"but you score them `{show(above)}` and `{show(below)}`."
            told = f"`{high}` ({next_name}) should beat `{low}` ({name}), {scores}"
            faults.setdefault("category", told)
    if "tie" in faults:
        fail(faults["tie"], "Suits and the order of the cards must not break a tie.")
    if "category" in faults:
        fail(faults["category"], "The categories are in the wrong order, or one is not recognised.")
    if {"high card", "flush"} & set(faults):
        told = faults.get("high card") or faults["flush"]
        fail(told, "Within a category, the highest card decides, then the next, and then the last.")
    if "pair" in faults:
        fail(faults["pair"], "Between two pairs, compare the pair first, and then the other card.")
    if set(faults) == {"A-2-3"}:
        fail(faults["A-2-3"], "A-2-3 is a straight, and it is the lowest one.")
    if set(faults) == {"K-A-2"}:
        fail(faults["K-A-2"], "K-A-2 is no straight. A straight does not turn the corner.")
    for told in faults.values():
        fail(told)
