from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import mean, stdev
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest

from cardlib import Deck, Rank, blackjack, fast, fivecard, parse_cards, poker, strategy
from cardlib._internal.blackjack_rules import rule_table
from cardlib.blackjack import CLASSIC, HOUSE, Situation
from cardlib.strategy._simulation import _play


def like_the_dealer(seen):
    return "hit" if seen.total < 17 else "stand"


@pytest.mark.parametrize(
    ("rules", "showing", "bust"),
    [
        (HOUSE, None, 0.278993),
        (CLASSIC, None, 0.281593),
        (CLASSIC, 2, 0.353608),
        (CLASSIC, 6, 0.423150),
        (CLASSIC, 10, 0.212109),
        (CLASSIC, 11, 0.115286),
    ],
)
def test_how_the_dealer_ends(rules, showing, bust):
    outcomes = strategy.dealer_outcomes(rules, showing)
    assert round(float(outcomes["bust"]), 6) == bust
    assert sum(outcomes.values()) == 1
    assert ("five cards" in outcomes) == (rules is HOUSE)


@pytest.mark.parametrize(
    ("rules", "edge"),
    [(HOUSE, 0.022629), (CLASSIC, 0.010867), (replace(CLASSIC, doubling=False), 0.024208)],
)
def test_the_house_edge_is_what_the_best_policy_loses(rules, edge):
    assert round(float(strategy.house_edge(rules)), 6) == edge
    assert strategy.policy_value(strategy.best_policy(rules), rules) == -strategy.house_edge(rules)
    assert strategy.policy_value(like_the_dealer, rules) < -strategy.house_edge(rules)


def test_move_values():
    # A fifth card wins unless it busts, and on 16 five ranks are safe.
    assert strategy.move_values(Situation(16, 10, cards=4))["hit"] == Fraction(5 - 8, 13)
    bust = strategy.dealer_outcomes(CLASSIC, 6)["bust"]
    values = strategy.move_values(Situation(11, 6, can_double=True), CLASSIC)
    assert list(values) == ["double", "hit", "stand"]
    assert values["stand"] == bust - (1 - bust)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: strategy.move_values(Situation(21, 10)), ValueError, "never a move"),
        (lambda: strategy.move_values(Situation(12, 1)), ValueError, "an ace is 11"),
        (lambda: strategy.move_values(Situation(9, 5, can_double=True)), ValueError, "doubling"),
        (lambda: strategy.move_values(16), TypeError, "Situation"),
        (lambda: strategy.dealer_outcomes(HOUSE, 12), ValueError, "got 12"),
        (lambda: strategy.policy_value(lambda seen: None), ValueError, "None in Situation"),
        (lambda: strategy.policy_value(lambda seen: "double"), ValueError, "'stand' or 'hit'"),
        (lambda: strategy.simulate("hit", seed=1), TypeError, "must be a function"),
        (lambda: strategy.simulate(like_the_dealer, seed=1, rounds=1), ValueError, "2 or more"),
        (lambda: strategy.chart(cards=5), ValueError, "no move"),
        (lambda: strategy.best_hold(parse_cards("As Ks Qs Js 大王")), ValueError, "no jokers"),
        (lambda: strategy.best_hold(Deck()[:5], {"pair": 1}), ValueError, "no line 'pair'"),
    ],
)
def test_bad_input(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


@pytest.mark.parametrize("rules", [HOUSE, CLASSIC], ids=["house", "classic"])
def test_simulation_agrees_with_the_exact_values(rules):
    best = strategy.best_policy(rules)
    for policy in (best, like_the_dealer):
        run = strategy.simulate(policy, rules, seed=1, endless=True, progress=False)
        # One 95% interval in twenty misses, so this takes the 99.9% one.
        assert abs(run.mean - strategy.policy_value(policy, rules)) < run.margin * 3.29 / 1.96
        assert 0.005 < run.margin < 0.008
    # A real shoe differs from an endless one by up to about half a percent.
    run = strategy.simulate(best, rules, seed=1, progress=False)
    assert run.low - 0.005 < -strategy.house_edge(rules) < run.high + 0.005


@pytest.mark.parametrize("rules", [HOUSE, replace(CLASSIC, decks=1)], ids=["house", "classic"])
def test_a_simulated_round_is_a_round_of_the_game(rules):
    policy = strategy.best_policy(rules)
    for seed in range(2000):
        game, deck = blackjack.Game(Random(seed), rules), Deck()
        game.deal(1)
        while game.playing:
            getattr(game, policy(game.situation()))()
        deck.shuffle(Random(seed))
        points = (1 if card.rank is Rank.ACE else min(card.rank, 10) for card in deck)
        you, dealer, bet = _play(policy, rules, points.__next__)
        assert bet * rule_table(you, dealer, rules).won == game.bankroll - 100


def test_the_margin_matches_the_spread_of_many_runs():
    runs = [
        strategy.simulate(like_the_dealer, seed=seed, rounds=200, progress=False)
        for seed in range(200)
    ]
    spread = 1.96 * stdev(run.mean for run in runs)
    assert mean(run.margin for run in runs) == pytest.approx(spread, rel=0.12)


def test_the_best_return_shows_a_bar_when_asked(capsys):
    quiet = strategy.best_return()
    assert capsys.readouterr().out == ""
    assert strategy.best_return(progress=True) == quiet
    states = capsys.readouterr().out.split("\r")[1:]
    assert [state.count("#") for state in states] == list(range(21))
    assert states[-1].endswith("134,459 of 134,459 kinds of deal\n")


def test_the_progress_bar_is_the_same_every_time(capsys):
    def printed(**options):
        return strategy.simulate(
            like_the_dealer, seed=1, rounds=1003, **options
        ), capsys.readouterr()

    run, output = printed()
    assert printed() == (run, output)
    assert output.out.endswith("\r[####################] 1,003 of 1,003 rounds\n")
    assert printed(progress=False) == (run, ("", ""))


def test_the_chart_draws_and_describes_the_moves():
    html = strategy.chart(CLASSIC)._repr_html_()
    assert "hard 12: hit against 2–3, stand against 4–6, hit against 7–A." in html
    assert "hard 11: double against 2–10, hit against A." in html
    drawing = ElementTree.fromstring(unquote(html.split("svg+xml,")[1].removesuffix('">')))
    assert "hard 12HHSSSHHHHH" in "".join(drawing.itertext())
    assert "hard 4–16     H  H" in repr(strategy.chart(policy=like_the_dealer))
    assert repr(strategy.chart(cards=4)).split("\n")[2:] != repr(strategy.chart()).split("\n")[2:]


ODD_TABLE = {"high card": 3, "low pair": 1, "straight": 40, "royal flush": 10**15}


@pytest.mark.parametrize("cards", ["10s Js Qs 9s Ah", "2c 2d 7h Kd 5d", "3d 8c 4h Js 6s"])
def test_all_32_holds_agree_with_dealing_every_draw(cards):
    hand, every = parse_cards(cards), fast.every_hand()
    # Each hand that can be ended with comes from just one hold: the cards it shares with ours.
    shared = sum((every == card.code).any(axis=1) << place for place, card in enumerate(hand))
    scores, deck = fast.score(every), list(Deck())
    examples = every[np.unique(scores, return_index=True)[1]]
    lines = [fivecard.pay_line([deck[code] for code in row]) for row in examples]
    for pays in (fivecard.PAY_TABLE, ODD_TABLE):
        holds = strategy.holds(hand, pays)
        assert len({hold.cards for hold in holds}) == 32
        for hold in holds:
            ends = scores[shared == sum(1 << hand.index(card) for card in hold.cards)]
            counts = enumerate(np.bincount(ends).tolist())
            assert hold.value == Fraction(
                sum(pays.get(lines[s], 0) * n for s, n in counts), len(ends)
            )
        assert strategy.best_hold(hand, pays).value == max(hold.value for hold in holds)


def test_short_draws_agree_with_the_readable_scorer():
    hand, unseen = parse_cards("10s Js Qs 9s Qh"), Deck()
    unseen.remove(hand)
    for hold in strategy.holds(hand):
        if len(hold.cards) >= 3:
            draws = combinations(unseen, 5 - len(hold.cards))
            assert Counter(fivecard.pay_line(hold.cards + d) for d in draws) == Counter(hold.draws)


def test_of_equal_holds_the_longer_is_taken():
    quads = parse_cards("7s 7h 2d 7c 7d")
    first, second, *_ = strategy.holds(quads)
    assert (first.cards, first.value, len(second.cards), second.value) == (quads, 25, 4, 25)


def test_the_return_of_best_play():
    assert f"{float(strategy.best_return()):.4%}" == "99.5439%"
    assert strategy.best_return(dict.fromkeys(fivecard.PAY_TABLE, 2)) == 2


def test_winning_chances_agree_with_the_readable_scorer():
    hands, board = [parse_cards(h) for h in ("As Ks", "Ah Kd", "9c 9d")], parse_cards("Qs 7s 2d")
    unseen, wins, ties = Deck(), Counter(), Counter()
    unseen.remove(sum(hands, board))
    for rest in combinations(unseen, 2):
        scores = [poker.score(hand + board + rest) for hand in hands]
        best = [seat for seat, score in enumerate(scores) if score == max(scores)]
        (wins if len(best) == 1 else ties).update(best)
    assert ties
    assert strategy.winning_chances(hands, board) == [
        strategy.Chances(Fraction(wins[seat], 903), Fraction(ties[seat], 903), 903)
        for seat in range(3)
    ]


def test_winning_chances_with_no_board_and_a_full_one():
    hands = [parse_cards("As Kh"), parse_cards("Ad Kc")]
    first, second = strategy.winning_chances(hands)
    assert first == second
    assert (2 * first.win + first.tie, first.boards) == (1, 1_712_304)
    done = strategy.winning_chances(hands, parse_cards("2s 5s 9s Js 3d"))
    assert done == [strategy.Chances(1, 0, 1), strategy.Chances(0, 0, 1)]


@pytest.mark.parametrize(
    ("hands", "board", "words"),
    [
        (["As Ks"], "", "2 to 23 hands"),
        (["As Ks", "Qh"], "", "needs 2 cards"),
        (["As Ks", "Qh Qd"], "As", "A♠ is on the table twice"),
        (["As Ks", "Qh Qd"], "2c 3c 4c 5c 6c 7c", "0 to 5 cards"),
    ],
)
def test_impossible_tables(hands, board, words):
    with pytest.raises(ValueError, match=words):
        strategy.winning_chances(map(parse_cards, hands), parse_cards(board))
