import random
from fractions import Fraction
from functools import partial
from itertools import permutations
from math import ceil, factorial

import pytest

from cardlib import Deck, fairness, shuffles


def by_sample(items, rng):
    items[:] = rng.sample(items, len(items))


def by_choice(items, rng):
    left = items.copy()
    for place in range(len(items)):
        items[place] = rng.choice(left)
        left.remove(items[place])


def retries(items, rng):
    while rng.randrange(4) == 3:
        pass


def hides_the_refusal(items, rng):
    try:
        float(rng.random())
    except ValueError:
        items.reverse()


@pytest.mark.parametrize("size", range(6))
@pytest.mark.parametrize(
    "shuffle", [shuffles.fisher_yates, by_sample, by_choice, lambda items, rng: rng.shuffle(items)]
)
def test_fair_shuffles_are_exactly_even(shuffle, size):
    even = dict.fromkeys(permutations(range(size)), Fraction(1, factorial(size)))
    assert fairness.exact(shuffle, size) == even


def test_the_off_by_one_reaches_only_single_cycles():
    assert fairness.exact(shuffles.sattolo, 3) == dict.fromkeys([(1, 2, 0), (2, 0, 1)], 0.5)
    assert len(fairness.exact(shuffles.sattolo, 4)) == 6


def test_swap_with_any_gives_four_or_five_in_27():
    chances = sorted(fairness.exact(shuffles.swap_with_any, 3).values())
    assert chances == [Fraction(4, 27)] * 3 + [Fraction(5, 27)] * 3


def test_one_riffle_follows_the_gilbert_shannon_reeds_model():
    chances = fairness.exact(partial(shuffles.riffle, times=1), 4)
    assert chances.pop((0, 1, 2, 3)) == Fraction(5, 16)
    assert list(chances.values()) == [Fraction(1, 16)] * 11
    assert (2, 0, 3, 1) in chances and (1, 3, 0, 2) not in chances


def test_paths_of_different_lengths_are_weighed():
    def tosses_until_heads(rng):
        return next((toss for toss in range(30) if rng.choice("TH") == "H"), 30)

    chances = fairness.outcomes(tosses_until_heads)
    assert (chances[2], sum(chances.values())) == (Fraction(1, 8), 1)


def test_sampling_a_long_list_and_choosing_with_replacement():
    aces = fairness.outcomes(lambda rng: max(rng.sample(range(52), 2)) < 4)
    assert aces[True] == Fraction(1, 221)
    assert fairness.outcomes(lambda rng: rng.choices("ab", k=2))["a", "b"] == Fraction(1, 4)


@pytest.mark.parametrize(
    ("shuffle", "size", "reason"),
    [
        (lambda items, rng: items.sort(key=lambda _: rng.random()), 3, r"rng\.random\(\)"),
        (hides_the_refusal, 3, r"rng\.random\(\)"),
        (shuffles.fisher_yates, 52, "too many paths"),
        (shuffles.random_swaps, 3, "too many paths"),
        (retries, 3, "retries"),
        (lambda items, rng: random.shuffle(items), 3, "rng alone"),  # noqa: TID251
        (lambda items, rng: random.Random().shuffle(items), 4, "rng alone"),
        (lambda items, rng: rng.seed(1), 3, "seed"),
    ],
)
def test_what_cannot_be_followed_says_why(shuffle, size, reason):
    with pytest.raises(fairness.CannotFollow, match=reason):
        fairness.exact(shuffle, size)


@pytest.mark.parametrize(
    ("experiment", "weights"),
    [
        (lambda rng: int(rng.random() * 3), {0: 1, 1: 1, 2: 1}),
        (lambda rng: round(2 * rng.random()), {0: 1, 1: 2, 2: 1}),
        (lambda rng: int(rng.uniform(-2, 2)), {-1: 1, 0: 2, 1: 1}),
        (lambda rng: ceil(3 - rng.random() * 1.5), {2: 1, 3: 2}),
        (lambda rng: rng.random() < 1 / 3, {False: 2, True: 1}),
        (lambda rng: 0.2 <= rng.uniform(0.1, 0.6) < 0.3, {False: 4, True: 1}),
        (lambda rng: abs(rng.random() - 0.5) > 0.1, {False: 1, True: 4}),
        (lambda rng: rng.random() * 5 % 2 // 1, {0: 3, 1: 2}),
        (lambda rng: round(rng.random() / 5, 1), {0: 1, 0.1: 2, 0.2: 1}),
        (lambda rng: rng.choices("abc", [0.1, 0.2, 0.7])[0], {"a": 1, "b": 2, "c": 7}),
        (lambda rng: rng.random() < 0.1 and rng.randrange(2), {0: 19, 1: 1}),
    ],
)
def test_a_float_is_followed_exactly(experiment, weights):
    whole = sum(weights.values())
    assert fairness.outcomes(experiment) == {k: Fraction(n, whole) for k, n in weights.items()}


@pytest.mark.parametrize(
    "use", [lambda x: x, str, Fraction, lambda x: x * x, lambda x: x**0.5, lambda x: x.hex()]
)
def test_the_very_value_of_a_float_is_never_guessed(use):
    with pytest.raises(fairness.CannotFollow, match="very value"):
        fairness.outcomes(lambda rng: use(rng.random()))


def test_bad_arguments():
    with pytest.raises(ValueError, match="-1"):
        fairness.exact(shuffles.sattolo, -1)
    with pytest.raises(ValueError, match="new list"):
        fairness.exact(lambda items, rng: rng.sample(items, 3), 3)


def test_the_tree_draws_each_path_with_its_picks():
    tree = fairness.Tree(shuffles.sattolo, Deck()[:3])
    assert "2 paths end at 3♠ 4♠ 2♠ (1/2); 4♠ 2♠ 3♠ (1/2)" in repr(tree)
    assert (tree._repr_html_().count("picks 0"), tree._repr_html_().count("picks 1")) == (3, 1)
    with pytest.raises(ValueError, match="120 paths are too many"):
        fairness.Tree(shuffles.fisher_yates, Deck()[:5])


def half_a_swap(items, rng):
    for i in range(len(items) - 1, 0, -1):
        j = rng.randrange(i + 1)
        items[i] = items[j]
        items[j] = items[i]


def pops_into_a_new_list(items, rng):
    return [items.pop(rng.randrange(len(items))) for _ in range(len(items))]


@pytest.mark.parametrize(
    "use",
    [
        lambda shuffle: fairness.exact(shuffle, 3),
        lambda shuffle: fairness.Tree(shuffle, Deck()[:3]),
        lambda shuffle: Deck().shuffle(random.Random(1), shuffle),
    ],
    ids=["exact", "Tree", "Deck"],
)
@pytest.mark.parametrize(
    ("shuffle", "fault"),
    [
        (half_a_swap, r"lost or doubled.* was missing and card \S+ was there too often"),
        (lambda items, rng: items.pop(), "lost or doubled.* was missing"),
        (lambda items, rng: items.append([]), r"lost or doubled.* held \[\]"),
        (pops_into_a_new_list, "returns a new list"),
        (lambda items, rng: rng.sample(items, len(items)), "returns a new list"),
        (lambda items, rng: tuple(reversed(items)), "returns a new list"),
    ],
)
def test_what_is_no_shuffle_is_named_the_same_everywhere(use, shuffle, fault):
    with pytest.raises(ValueError, match=fault):
        use(shuffle)
