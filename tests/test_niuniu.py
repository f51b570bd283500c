from collections import Counter
from itertools import combinations_with_replacement, pairwise
from math import comb, prod
from random import Random

import pytest
from games import Stacked, two_seats

from cardlib import Card, blackjack, niuniu, parse_cards
from cardlib.cards import RANKS, SUITS
from cardlib.niuniu import Category, Rules


def every_pattern():
    """One hand for each choice of five ranks, and how many hands have those ranks."""
    for ranks in combinations_with_replacement(RANKS, 5):
        if ranks[0] != ranks[4]:
            hand = [Card(rank, SUITS[i % 4]) for i, rank in enumerate(ranks)]
            yield hand, prod(comb(4, count) for count in Counter(ranks).values())


@pytest.mark.parametrize(
    ("rules", "none", "odd", "even", "five", "top"),
    [
        (niuniu.HOUSE, 870_984, 171_288, 168_072, 177_408, [190_976, 768, 608, 776]),
        (Rules(specials=()), 872_128, 171_304, 168_096, 177_424, [191_808, 0, 0, 0]),
    ],
)
def test_counts_of_all_hands(rules, none, odd, even, five, top):
    counts = Counter()
    for hand, alike in every_pattern():
        counts[niuniu.score(hand, rules).category] += alike
    bulls = [odd, even, odd, even, five, even, odd, even, odd]
    assert [counts[category] for category in Category] == [none, *bulls, *top]


def test_every_choice_of_three_leaves_the_bull_that_is_scored():
    plain = Rules(specials=())
    for hand, _ in every_pattern():
        left = {niuniu.points(set(hand) - set(three)) % 10 or 10 for three in niuniu.triples(hand)}
        assert (left or {0}) == {niuniu.score(hand, plain).category}


def test_the_order_of_hands():
    ladder = [
        ("As Ah 2d 4c 6s", "no bull (6♠)"),
        ("Kd As Ah 2d 4c", "no bull (K♦)"),
        ("Kc As Ah 2d 4c", "no bull (K♣)"),
        ("Ks Qs Js 10s As", "bull 1 (K♠)"),
        ("5s 3d 2c 4h 5h", "bull 9 (5♠)"),
        ("Ks Qs Js 10s 10h", "bull-bull (K♠)"),
        ("Qs Qh Qd Js Jh", "five faces (Q♠)"),
        ("As Ah Ac Ad Ks", "bomb (A♠)"),
        ("2s 2h 2c 2d 3s", "bomb (2♠)"),
        ("Js Jh Jc Jd Qs", "bomb (J♠)"),
        ("As Ah Ac Ad 2s", "five small (2♠)"),
    ]
    scores = [niuniu.score(parse_cards(cards)) for cards, _ in ladder]
    assert [str(score) for score in scores] == [name for _, name in ladder]
    assert all(weaker < stronger for weaker, stronger in pairwise(scores))


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("Ks Qs Js 10s As", "5s 3d 2c 4h 5h", "Bull 9 beats bull 1."),
        ("Ks Qs Js 10s As", "Qh Jh Jd 10h Ah", "the highest card decides: K♠ beats Q♥."),
        ("Ks Qs Js 10s As", "Kh Jh Jd 10h Ah", "suit of the highest card decides: K♠ beats K♥."),
        ("As Ah Ac Ad Ks", "2s 2h 2c 2d 3s", "four twos beat four aces."),
        (
            "Ks Qh 2c 3d 4s",
            "Kh Qd 2s 3h 4c",
            "Neither hand has a bull, so the suit of the highest card decides: K♠ beats K♥.",
        ),
    ],
)
def test_explain(first, second, reason):
    assert niuniu.explain(parse_cards(first), parse_cards(second)).endswith(reason)


def test_payouts_are_settings():
    assert list(niuniu.HOUSE.pays.values()) == [1] * 7 + [2, 2, 2, 3, 5, 5, 5]
    tables = [niuniu.HOUSE, Rules(specials=()), Rules(pays={}), Rules(pays={Category.BOMB: 10})]
    assert [niuniu.Game(Random(1), rules).max_bet for rules in tables] == [20, 33, 100, 10]
    small_bomb = parse_cards("As Ah Ac Ad 2s")
    assert niuniu.score(small_bomb, Rules(specials=[Category.BOMB])).category is Category.BOMB


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: Rules(specials=["bomb"]), TypeError, "'bomb'"),
        (lambda: Rules(specials=[Category.BULL_9]), ValueError, "bull 9 is not"),
        (lambda: Rules(pays={Category.BOMB: 0}), ValueError, "payout for bomb"),
        (lambda: niuniu.Game(Random(1), blackjack.HOUSE), TypeError, "niuniu.HOUSE"),
        (lambda: niuniu.score(parse_cards("As Ks Qs Js 小王")), ValueError, "no jokers"),
        (lambda: niuniu.score(parse_cards("As Ks")), ValueError, "needs 5"),
    ],
)
def test_bad_input(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


@pytest.mark.parametrize(
    ("picked", "right"), [("3h 7d Ks", True), ("Ks 9c 8s", False), ("", False)]
)
def test_a_wrong_pick_is_corrected_and_costs_nothing(picked, right):
    game = niuniu.Game(Stacked(two_seats("Ks 7d 3h 9c 8s", "Kh Qs Js 10s As")))
    game.deal(10)
    assert game.pick(parse_cards(picked)) is right
    assert (set(game.triple), game.bankroll) == (set(parse_cards("Ks 7d 3h")), 120)


def test_the_bankers_hand_sets_the_loss_and_can_end_the_game():
    game = niuniu.Game(Stacked(two_seats("As Ah 2d 4c 6s", "9s 9h 9c 9d Ks")))
    game.deal(20)
    assert game.pick([])
    assert (game.bankroll, game.is_over) == (0, True)
