"""Showdown's cases, and the panels where a student's function plays."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from panel_driver import click, enabled, find, html, lit, mood, pick, words

from cardlib import Rank, blackjack, parse_cards, poker, strategy
from cardlib.panels import BlackjackTable, Showdown, _showdowns
from cardlib.panels._deciding import deciding_cards
from cardlib.panels._duel import Duel
from cardlib.poker import Category

WHEEL = {Rank.ACE, Rank.TWO, Rank.THREE, Rank.FOUR, Rank.FIVE}
SHOWS = {
    "flush against straight": lambda a, b: {a.category, b.category} == {4, 5},
    "kickers": lambda a, b: a != b and (a.category, a.ranks[0]) == (b.category, b.ranks[0]),
    "the wheel": lambda a, b: WHEEL in [{card.rank for card in s.cards} for s in (a, b)],
    "ties": lambda a, b: a == b,
}


@pytest.mark.parametrize("case", SHOWS)
def test_each_case_shows_its_lesson_from_one_deck(case):
    rng, first_wins = Random(1), 0
    for _ in range(300):
        a, b = _showdowns.deal(case, rng)
        assert len({*a, *b}) == 10 and SHOWS[case](poker.score(a), poker.score(b))
        first_wins += poker.score(a) > poker.score(b)
    assert case == "ties" or 110 < first_wins < 190


@pytest.mark.parametrize("seed", range(5))
def test_every_lesson_comes_in_the_first_five_deals(seed):
    deals = [list(map(poker.score, pair)) for pair in islice(_showdowns.tour(Random(seed)), 5)]
    assert all(any(shows(*pair) for pair in deals) for shows in SHOWS.values())


@pytest.mark.parametrize(
    ("hand", "other", "deciding"),
    [
        ("Ks Kh 9c 4d 2s", "Kc Kd 9s 3d 2h", "4♦"),
        ("Ks Kh 9c 4d 2s", "Qc Qd As 3d 2h", "K♠ K♥"),
        ("Ks Kh 4c 4d 2s", "Ac Ad 9s 3d 2h", "K♠ K♥ 4♣ 4♦"),
        ("As 2h 3c 4d 5s", "2c 3d 4s 5d 6h", "5♠"),
        ("As 2h 3c 4d 5s", "Ac 2d 3s 4h 5h", "(no cards)"),
    ],
)
def test_the_cards_that_decide(hand, other, deciding):
    assert str(deciding_cards(parse_cards(hand), parse_cards(other))) == deciding


def test_showdown_counts_one_guess_a_deal():
    panel = Showdown(seed=1)
    find(panel, "Deal").value = "kickers"
    assert lit(panel) == set()
    winner = int(poker.score(panel._panel._hands[1]) > poker.score(panel._panel._hands[0]))
    pick(panel, winner)
    pick(panel, 1 - winner)
    assert (mood(panel), len(lit(panel))) == ("win", 2) and "Score: 1 of 1" in words(panel)
    click(panel, "Close calls only")
    for _ in range(20):
        assert len({poker.score(hand).category for hand in panel._panel._hands}) == 1
        click(panel, "Next hands")


def high_first(hand):
    return sorted((card.rank for card in hand), reverse=True)


def category(hand):
    return poker.score(hand).category


WRONG_SCORERS = {
    "no kickers": lambda hand: (category(hand), poker.score(hand).ranks[0]),
    "no last kicker": lambda hand: (category(hand), poker.score(hand).ranks[:4]),
    "ranks not grouped": lambda hand: (category(hand), high_first(hand)),
    "suits break ties": lambda hand: (poker.score(hand), max(hand).suit),
    "straight over flush": lambda hand: (
        {4: 5, 5: 4}.get(category(hand), category(hand)),
        poker.score(hand).ranks,
    ),
    "ace high in a suited wheel": lambda hand: (
        category(hand),
        high_first(hand) if category(hand) is Category.STRAIGHT_FLUSH else poker.score(hand).ranks,
    ),
}


@pytest.mark.parametrize("bug", WRONG_SCORERS)
def test_the_hunt_lays_out_a_deal_that_the_scorer_gets_wrong(bug):
    scorer = WRONG_SCORERS[bug]
    panel = Showdown(1, score=scorer)
    a, b = panel._panel._hands
    assert isinstance(panel, Showdown) and "gets this deal wrong" in words(panel)
    assert all(card.name in words(panel) for card in a + b)
    orders = [(f(a) > f(b), f(a) < f(b)) for f in (scorer, poker.score)]
    assert orders[0] != orders[1]


def test_a_right_scorer_gets_evidence_and_not_a_proof():
    panel = Showdown(1, score=poker.score)
    click(panel, "Hunt again")
    assert "No mistake in 4,000 deals" in words(panel) and "not a proof" in words(panel)


def divides(_):
    return 1 / 0


def spins(_):
    while True:
        pass


@pytest.mark.parametrize(("kind", "name"), [(Showdown, "score"), (BlackjackTable, "policy")])
@pytest.mark.parametrize(
    ("function", "said"),
    [
        (divides, "divides raised ZeroDivisionError: division by zero. The line was: return 1 / 0"),
        (spins, "spins ran for too long"),
        (lambda _: input(), "called input()"),
        (lambda _: None, "None"),
    ],
)
def test_an_error_in_the_function_is_shown_in_the_panel(kind, name, function, said):
    panel = kind(1, **{name: function})
    assert "role='alert'" in html(panel) and said in words(panel)
    assert "No mistake" not in words(panel)


def test_what_is_no_function_is_refused():
    with pytest.raises(TypeError, match="policy must be a function"):
        BlackjackTable(policy="hit")
    with pytest.raises(TypeError, match="score must be a function"):
        Showdown(score=3)


def copy_the_dealer(seen):
    return "hit" if seen.total < 17 else "stand"


def test_a_policy_plays_beside_the_best():
    panel = BlackjackTable(1, policy=copy_the_dealer)
    assert "−5.93" in words(panel) and "−2.26" in words(panel)
    click(panel, "Play 100 rounds")
    assert "of 101 rounds" in words(panel)
    click(panel, "Next disagreement")
    seen, mine, best = panel._panel._duel.disagreement()
    assert (mine, best) == (copy_the_dealer(seen), strategy.best_policy()(seen))
    assert f"yours chose to {mine}. The best move is to {best}" in words(panel)
    find(panel, "Rules").value = blackjack.CLASSIC
    assert "of 1 round" in words(panel) and "−1.09" in words(panel)


def test_a_random_policy_is_said_to_be_one():
    rng, warning = Random(1), "two different moves in one situation"
    assert warning in words(BlackjackTable(1, policy=lambda _: rng.choice(["hit", "stand"])))
    assert warning not in words(BlackjackTable(1, policy=copy_the_dealer))


def test_the_best_policy_has_no_disagreement_to_find():
    rules = replace(blackjack.HOUSE, doubling=True)
    panel = BlackjackTable(1, rules=rules, policy=strategy.best_policy(rules))
    click(panel, "Play 100 rounds")
    assert "in 0 of 101" in words(panel) and "Next disagreement" not in enabled(panel)


def test_an_illegal_move_names_its_situation():
    panel = BlackjackTable(1, policy=lambda seen: "double" if seen.total == 11 else "stand")
    assert "In Situation(total=11" in words(panel) and "returned 'double'" in words(panel)
    find(panel, "Rules").value = blackjack.CLASSIC
    assert "role='alert'" not in html(panel)


def test_both_sides_of_a_duel_get_the_same_cards():
    duel = Duel(lambda _: "stand", lambda _: "hit", blackjack.HOUSE, Random(1))
    for _ in range(30):
        duel.deal()
        mine, best = (played.game for played in duel.plays)
        assert (mine.player, mine.dealer[:2]) == (best.player[:2], best.dealer[:2])
