"""The panels of chapters 14 to 18, driven through their controls."""

import re
from fractions import Fraction
from urllib.parse import unquote

import pytest
from panel_driver import click, enabled, find, mood, words
from scipy import stats

from cardlib import Rank, panels


def test_the_belief_follows_bayes_rule_and_a_card_that_stays_clears_the_off_by_one():
    top_chances = {  # of each card, in 48ths
        "fair": [12, 12, 12, 12],
        "off-by-one": [0, 16, 16, 16],
        "one riffle": [27, 9, 9, 3],
    }
    panel, cleared = panels.WhichDealer(1), 0
    find(panel, "Dealers").value = "8 in 10 are fair"
    for _ in range(12):
        click(panel, "Watch a deal", "Watch a deal")
        first, second = panel._seen
        weights = {name: row[first] * row[second] for name, row in top_chances.items()}
        weights["fair"] *= 8
        assert f"fair: {weights['fair'] / sum(weights.values()):.0%}" in words(panel)
        assert ("off-by-one: 0%" in words(panel)) == (0 in panel._seen)
        cleared += 0 in panel._seen
        click(panel, "Bet: fair", "Next dealer")
    assert 0 < cleared < 12


def test_a_dealer_takes_six_deals_and_one_bet():
    panel = panels.WhichDealer(2)
    click(panel, "Show the right belief", *["Watch a deal"] * 6)
    assert enabled(panel) == {"Bet: fair", "Bet: off-by-one", "Bet: one riffle"}
    assert "hidden until you bet" in words(panel)
    click(panel, f"Bet: {panel._dealer}")
    assert enabled(panel) == {"Next dealer"} and mood(panel) == "win"
    assert "Your chips: 10." in words(panel) and "hidden" not in words(panel)


def test_many_rounds_shows_exact_chances_and_forgets_tries_of_another_game():
    panel = panels.ManyRounds(1)
    find(panel, "Rounds").value = "100"
    click(panel, "Normal curve", "Play these rounds", "Play these rounds")
    ahead = stats.binom(100, 3 / 13).sf(25)
    assert f"end ahead{ahead:.1%}32.4%" in words(panel) and " of 2." in words(panel)
    find(panel, "Bet").value = "a red card wins 1"
    assert "(SD)10.00" in words(panel) and "Tries" not in words(panel)


def test_a_panel_does_not_round_the_possible_to_nothing():
    panel = panels.ManyRounds(1)
    find(panel, "Bet").value = "two cards: both black aces win 1,325"
    assert "end aheadunder 0.1%within 2 SDover 99.9%" in words(panel)
    assert "ruined0.0%still playing100.0%" in words(panels.FlowingChances(1))


def test_every_bet_can_be_drawn_for_every_number_of_rounds():
    panel = panels.ManyRounds(1)
    click(panel, "Normal curve")
    for bet in find(panel, "Bet").options:
        find(panel, "Bet").value = bet
        for rounds in ["1", "3", "200"]:
            find(panel, "Rounds").value = rounds
            click(panel, "Play these rounds")
            assert not panel._error.value and "A line marks" in words(panel)


def test_an_inspection_shows_the_p_value_and_charges_for_each_look():
    panel = panels.Inspection(1)
    click(panel, *["Look at 10 more (1 chip)"] * 19)
    reds = int(re.search(r"(\d+) of 200 are red", words(panel))[1])
    assert enabled(panel) == {"Accuse", "Clear"} and "Your chips: -19" in words(panel)
    tail = stats.binom(200, 0.5).sf(reds - 1)
    assert (f"is {tail:.3f}" if tail >= 0.001 else "under 0.001") in words(panel)
    click(panel, "Accuse")
    assert f"Your chips: {-4 if panel._is_cheat else -64}" in words(panel)
    assert enabled(panel) == {"Next dealer"}


def test_another_kind_of_cheat_brings_a_new_dealer_and_keeps_the_chips():
    panel = panels.Inspection(1)
    click(panel, "Look at 10 more (1 chip)")
    find(panel, "A cheat deals").value = "60% red"
    assert "Your chips: -1" in words(panel) and " of 10 are red" in words(panel)


def test_a_narrow_curve_does_not_stretch_the_axis_of_chance_past_one():
    panel = panels.ManyRounds(1)
    find(panel, "Bet").value = "two cards: both black aces win 1,325"
    plain = tallest_bar(panel)
    click(panel, "Normal curve")
    assert tallest_bar(panel) == pytest.approx(plain, rel=0.01)


def tallest_bar(panel):
    picture = re.search(r"data:image/svg\+xml[^,]*,([^\"]*)", panel._felt.cards)[1]
    return max(map(float, re.findall(r"<rect x=[^>]* height='([\d.]+)'", unquote(picture))))


def test_the_inspected_dealers_deal_as_the_menu_says():
    panel, reds = panels.Inspection(1), {True: [], False: []}
    for _ in range(150):
        reds[panel._is_cheat].append(int(re.search(r"(\d+) of 10 are", panel._felt.news)[1]))
        click(panel, "Clear", "Next dealer")
    assert [sum(r) / len(r) for r in reds.values()] == pytest.approx([7, 5], abs=0.5)


@pytest.mark.parametrize(
    ("chain", "end"),
    [
        ("chips: fair bets", "reached 1030.0%mean chips3.00"),
        ("chips: bad bets", f"reached 10{(1.5**3 - 1) / (1.5**10 - 1):.1%}"),
        ("chips: bad bets, made boldly", "still playingunder 0.1%"),
        ("cards: the off-by-one", "3 of 6distance from fair0.5"),
        ("cards: the top card goes anywhere", "6 of 6"),
    ],
)
def test_where_each_chain_ends_up(chain, end):
    panel = panels.FlowingChances(1)
    find(panel, "Chain").value = chain
    click(panel, "One step", *["Ten steps"] * 20)
    assert end in words(panel) and "Steps: 200." in words(panel)
    assert enabled(panel) == {"Start again"} and panel._chances[panel._path[-1]] > 0
    click(panel, "Start again")
    assert list(panel._chances.values()) == [Fraction(1)]


def test_a_miss_brings_an_ace_nearer_only_from_one_deck():
    panel = panels.WaitingForAnAce(1)
    for start, left in [("no cards", 52), ("25 misses", 27), ("40 misses", 12), ("10 misses", 42)]:
        find(panel, "Start after").value = start
        assert f"Put back: 4 in 52, or 7.7%One deck: 4 in {left}, or {4 / left:.1%}" in words(panel)
    for _ in range(20):
        while "Draw a card" in enabled(panel):
            put_back, one_deck = panel._waits.values()
            assert ("Put back: 4 in 52" in words(panel)) != put_back.is_over
            assert (f"One deck: 4 in {52 - len(one_deck.seen)}" in words(panel)) != one_deck.is_over
            click(panel, "Draw a card")
        assert len(set(one_deck.seen)) == len(one_deck.seen)
        click(panel, "New wait")


def test_a_wait_ends_at_its_first_ace_and_is_counted_once():
    panel, further = panels.WaitingForAnAce(2), []
    for finished in range(1, 11):
        assert enabled(panel) == {"Draw a card", "Draw to the ace", "Try 1,000 waits"}
        click(panel, "Draw to the ace")
        assert enabled(panel) == {"New wait", "Try 1,000 waits"}
        for name, wait in panel._waits.items():
            assert [card.rank for card in wait.seen].index(Rank.ACE) == len(wait.seen) - 1
            assert f"{name}: ace at card {len(wait.seen)}" in words(panel)
        further.append(len(panel._waits["One deck"].seen) - 10)
        assert f"One deck{sum(further) / finished:.1f}Waits finished: {finished}" in words(panel)
        click(panel, "New wait")
    find(panel, "Start after").value = "no cards"
    assert "not yet knownWaits finished: 0" in words(panel)


@pytest.mark.parametrize(("start", "misses"), [("no cards", 0), ("40 misses", 40)])
def test_many_waits_come_near_the_exact_means(start, misses):
    panel = panels.WaitingForAnAce(3)
    find(panel, "Start after").value = start
    click(panel, *["Try 1,000 waits"] * 3)
    shown = re.search(r"Put back([\d.]+)One deck([\d.]+)Waits finished: 3,000", words(panel))
    assert list(map(float, shown.groups())) == pytest.approx([13, (53 - misses) / 5], rel=0.06)
