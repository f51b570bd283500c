from itertools import combinations, pairwise
from math import comb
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
        mistakes = {
            "The ranks are right, but the highest should come first.": lambda got: (
                sorted(got) == wanted[::-1]
            ),
            "A rank that appears twice or more is no kicker.": lambda got: set(got) == set(ranks),
            "The result holds cards. Return their ranks.": lambda got: isinstance(got[0], Card),
        }
        expect(answer, build(rng, shape, ranks), returns=wanted, mistakes=mistakes)


@exercise("two_aces", points=1)
def test_two_aces(answer):
    mistakes = {
        "The other three cards must not be aces, so they come from fewer than 50.": 117_600,
        "The order of the cards does not matter. Use `comb` for both choices.": lambda got: (
            got in (207_552, 622_656, 1_245_312)
        ),
        "That leaves out the choice of which two aces.": comb(48, 3),
        "The other three cards may match each other too.": 84_480,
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
        mistakes = {
            "A tie is not a win, and suits never break a tie.": lambda _: shared == 4,
            "The pairs must be compared before any kicker.": lambda _: shared == 0,
            "When the pairs are equal, the kickers decide, highest first.": lambda _: True,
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
    for (name, ranks, low, below), (next_name, next_ranks, high, above) in pairwise(scored):
        if (name, ranks) == (next_name, next_ranks):
            if above != below:
                fail(
                    f"`{high}` and `{low}` should tie.",
                    "Suits and the order of the cards must not break a tie.",
                )
        elif not above > below:
            mistake = "Within a category, compare the pair first, and then the highest cards."
            if {14, 2, 3} in (set(ranks), set(next_ranks)):
                mistake = "A-2-3 is a straight, and it is the lowest one."
            elif name != next_name:
                mistake = "The categories are in the wrong order, or one is not recognised."
            fail(
                f"`{high}` ({next_name}) should beat `{low}` ({name}), "
                f"but you score them `{show(above)}` and `{show(below)}`.",
                mistake,
            )
