"""The game panels, driven through their controls without a browser."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree

import ipywidgets as widgets
import pytest
from games import Stacked, two_seats
from panel_driver import click, controls, enabled, find, html, lit, mood, pick, words

from cardlib import Rank, Suit, blackjack, niuniu, strategy
from cardlib.panels import (
    BlackjackTable,
    FiveCardDraw,
    NiuNiuTable,
    OddsCalculator,
    Showdown,
    ShowHandTable,
    WinningChances,
    _base,
)
from cardlib.panels._bankroll import bankroll_plot

PANELS = [
    OddsCalculator,
    Showdown,
    ShowHandTable,
    NiuNiuTable,
    BlackjackTable,
    FiveCardDraw,
    WinningChances,
]


@pytest.fixture
def stack(monkeypatch):
    """Stack the decks of the next panel that is made."""
    return lambda *rounds, **deck: monkeypatch.setattr(
        _base, "Random", lambda seed: Stacked(*rounds, **deck)
    )


@pytest.mark.parametrize("kind", PANELS)
def test_the_still_shows_cards_and_is_the_same_each_time(kind):
    panel = kind(seed=1)
    assert html(panel) == html(kind(seed=1))
    assert re.search("of (Spades|Hearts|Clubs|Diamonds)", words(panel))
    assert "image/png" not in html(panel)
    assert "role='alert'" not in html(panel)


@pytest.mark.parametrize("kind", PANELS[1:])
def test_no_enabled_control_leads_to_an_error(kind):
    panel, rng = kind(seed=1), Random(1)
    for _ in range(15 if kind is WinningChances else 400):
        live = [c for c in controls(panel.widget) if not c.disabled]
        control = rng.choice([c for c in live if not isinstance(c, widgets.Text)])
        if isinstance(control, widgets.Dropdown):
            control.index = rng.randrange(min(4, len(control.options)))
        else:
            click(panel, control.description)
        pick(panel, rng.randrange(2))
        assert "role='alert'" not in html(panel)


@pytest.mark.parametrize("kind", PANELS)
def test_a_click_that_arrives_after_its_button_is_disabled_does_nothing(kind):
    panel, rng = kind(seed=1), Random(2)
    for _ in range(40):
        for button in controls(panel.widget):
            if isinstance(button, widgets.Button) and button.disabled:
                before = html(panel)
                button.click()
                assert html(panel) == before
        click(
            panel,
            rng.choice(
                sorted(enabled(panel) - {"Clear the board", "Random hands"}) or ["Random hands"]
            ),
        )


def test_the_still_says_so_first_and_has_nothing_to_press():
    panel = FiveCardDraw(seed=1)
    assert words(panel).startswith("A still picture.")
    assert not re.search("<(button|kbd|input|select)|role='button'", html(panel))


def test_odds_follow_the_cards_seen():
    panel = OddsCalculator(seed=1)
    assert "4 in 52 = 1/13" in words(panel)
    find(panel, "Cards seen").value = "As 黑桃K"
    assert "3 in 50" in words(panel)
    assert (words(panel).count("(lit)"), words(panel).count("a card face down")) == (3, 2)
    find(panel, "Suit").value = Suit.SPADES
    assert "0 in 50" in words(panel)
    find(panel, "Rank").value = "any"
    assert "11 in 50" in words(panel)
    find(panel, "Deck").value = "a shoe of 6 decks"
    assert "76 in 310" in words(panel)
    assert "5 × A♠" in words(panel)
    find(panel, "Suit").value = "any"
    click(panel, "Draw a card")
    assert "309 in 309" in words(panel)
    click(panel, "Put all back")
    find(panel, "Deck").value = "54 cards, with jokers"
    find(panel, "Rank").value = Rank.BIG_JOKER
    assert "1 in 54" in words(panel)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("As Zz", "Cannot read"),
        ("As As", "A♠ is there 2 times, but this deck has only 1"),
        ("大王", "has no big joker"),
    ],
)
def test_odds_keep_a_mistake_to_be_mended_and_give_no_answer(typed, said):
    panel = OddsCalculator()
    find(panel, "Cards seen").value = typed
    assert said in words(panel)
    assert "next card matches" not in words(panel)
    assert find(panel, "Cards seen").value == typed


def test_odds_show_the_card_just_drawn(stack):
    stack("7h")
    panel = OddsCalculator()
    click(panel, "Draw a card")
    assert "Last seen: Seven of Hearts Seven of Hearts" in words(panel)


def test_odds_of_an_empty_deck():
    panel = OddsCalculator(seed=1)
    find(panel, "Deck").value = "28 cards, eight and up"
    click(panel, *["Draw a card"] * 28)
    assert "The deck is empty" in words(panel)
    assert enabled(panel) == {"Put all back"}


def test_show_hand_names_the_winner_and_the_suit(stack):
    stack("", two_seats("8h 8c 5s 4s 2s", "8s 8d 5d 4d 2d"))
    panel = ShowHandTable()
    find(panel, "Players").value = 2
    click(panel, *["Next card"] * 3)
    assert "Eight of Spades" not in words(panel)
    assert "Eight of Hearts" in words(panel)  # your own hidden card
    pick(panel, 0)
    pick(panel, 1)
    click(panel, "Show hands")
    assert "Score: 1 of 1 calls" in words(panel)
    assert (mood(panel), lit(panel)) == ("win", {"8♠", "8♥"})
    assert "You, seat 0: pair, eights" in words(panel)
    assert "Seat 1 wins. Every rank ties, so the suit decides: 8♠ beats 8♥." in words(panel)


def test_show_hand_scores_only_the_calls_that_were_made_in_time(stack):
    stack("", *[two_seats("8h 8c 5s 4s 2s", "9s 9d 5d 4d 2d")] * 2)
    panel = ShowHandTable()
    find(panel, "Players").value = 2
    click(panel, *["Next card"] * 3, "Show hands")
    pick(panel, 1)
    assert "You made no call." in words(panel) and "0 of 0" in words(panel)
    click(panel, "New deal", *["Next card"] * 3)
    pick(panel, 0)
    click(panel, "Show hands")
    assert "You called seat 0." in words(panel) and "0 of 1" in words(panel)


def test_show_hand_refuses_too_many_players_and_keeps_the_deal():
    panel = ShowHandTable(seed=1)
    find(panel, "Players").value = 6
    before = re.findall('alt="[^"]*"', html(panel))
    find(panel, "Deck").value = 28
    assert "28 cards serve 5 players at most, not 6." in words(panel)
    assert (find(panel, "Deck").value, re.findall('alt="[^"]*"', html(panel))) == (52, before)


@pytest.mark.parametrize(
    ("clicks", "verdict"),
    [
        (["K♠", "7♦", "3♥", "Play these three"], "✓ Right."),
        (["K♠", "7♦", "9♣", "Play these three"], "✗ K♠ 7♦ 9♣ make 26"),
        (["No bull"], "✗ There is a bull"),
        (["Show me"], "Bull 7 beats bull 1."),
    ],
)
def test_niu_niu_pays_the_same_however_you_pick(stack, clicks, verdict):
    stack(two_seats("Ks 7d 3h 9c 8s", "Kh Qs Js 10s As"))
    panel = NiuNiuTable()
    assert "King of Hearts" not in words(panel)
    assert enabled(panel) == {"No bull", "Show me"}
    click(panel, *clicks)
    for said in [
        verdict,
        "Bankroll: 110",
        "You win 10.",
        "Bet 5 × 2 for bull 7 = 10.",
        "K♠ 7♦ 3♥ make 20, and 9♣ 8♠ make 17.",
    ]:
        assert said in words(panel)


def test_panels_take_your_own_rules():
    rules = niuniu.Rules(specials=[niuniu.Category.BOMB], pays={niuniu.Category.BOMB: 50})
    shown = words(NiuNiuTable(seed=1, rules=rules))
    assert "no bull to bull-bull×1bomb×50" in shown
    assert "You may bet up to 2, since your bankroll must cover the worst loss: 50 times" in shown
    assert "Bet: 2" in shown
    assert "Double" in enabled(
        BlackjackTable(seed=1, rules=replace(blackjack.HOUSE, doubling=True))
    )
    assert "flush 77" in words(FiveCardDraw(seed=1, pays={"flush": 77}))


def test_blackjack_from_the_first_card_to_game_over(stack):
    stack(two_seats("Ks 6s", "10h 9h"), two_seats("Ks 6s", "10h 9h", "Qd"))
    panel = BlackjackTable()
    assert "Nine of Hearts" not in words(panel)
    assert "best move" not in words(panel)
    assert enabled(panel) == {"Hit", "Stand"}
    click(panel, "Coach")
    assert "the best move is to hit." in words(panel) and "endless shoe" in words(panel)
    click(panel, "Stand")
    for said in ["Dealer: 19", "Nine of Hearts", "Bankroll: 95", "You lose 5. The dealer's total"]:
        assert said in words(panel)
    click(panel, "Bet −")
    assert "Bet: 1" in words(panel)
    assert enabled(panel) == {"Deal", "Bet +", "New game"}
    find(panel, "Step").value = 25
    click(panel, *["Bet +"] * 4)
    assert "Bet: 95" in words(panel)
    click(panel, "Deal", "Hit")
    assert "You lose 95. You are over 21." in words(panel) and "Game over" in words(panel)
    assert (mood(panel), lit(panel)) == ("loss", {"Q♦"})
    assert "100 at the start, 0 after round 2" in words(panel)
    assert enabled(panel) == {"New game"}
    click(panel, "New game")
    assert "Bankroll: 100" in words(panel) and "Bet: 5" in words(panel)


def test_a_bet_stays_round_and_stays_at_its_table(stack):
    stack(two_seats("Ks Qs", "10h 9h"))
    panel = BlackjackTable()
    click(panel, "Stand")
    assert (mood(panel), lit(panel)) == ("win", {"K♠", "Q♠"})
    click(panel, "Bet −", "Bet +")
    assert "Bet: 5" in words(panel)
    click(panel, "Bet +", "Bet +")
    find(panel, "Rules").value = "classic"
    assert "Bet: 5" in words(panel)
    find(panel, "Rules").value = "house"
    assert "Bet: 15" in words(panel)


def test_a_double_is_named_in_the_result(stack):
    stack(two_seats("5s 6s", "10h 9h", "2c"), decks=6)
    panel = BlackjackTable(rules=blackjack.CLASSIC)
    click(panel, "Double")
    assert "You lose 10." in words(panel) and "bet of 5, doubled to 10," in words(panel)


def test_each_rule_set_keeps_its_own_round_and_half_chips(stack):
    stack(two_seats("As Ks", "10h 9h"), decks=6)
    panel = BlackjackTable(rules=blackjack.CLASSIC)
    before = words(panel)
    assert "Bankroll: 107.5" in before and "is paid 3 to 2" in before
    find(panel, "Rules").value = "house"
    assert "Bankroll: 100" in words(panel)
    find(panel, "Rules").value = "classic"
    assert words(panel) == before


def test_the_coach_says_what_a_hold_cost(stack):
    stack("As Ks Qs Js 9s 2d")
    panel = FiveCardDraw()
    click(panel, "Coach")
    assert "would cost 62.13 chips on average, at a bet of 5" in words(panel)  # 5 × (866/47 − 6)
    click(panel, "9♠")
    assert "1 (yours)9♠18.4255" in words(panel)
    assert "data-card='9♠' data-tag='Replace'" in html(panel)
    click(panel, "Draw")
    assert "You lose 5. High card pays 0" in words(panel)
    assert "no choice is better than yours" in words(panel)
    click(panel, "Deal")
    assert "☑ Coach" in words(panel)
    assert html(panel).count("data-tag='Hold'") == 5


@pytest.mark.parametrize(
    ("hand", "said", "marked"),
    [
        ("As Ks Qs Js 10s", "You: royal flush", 5),
        ("9s 9h 4c 4d 2s", "2 × 5 = 10 comes back, less your bet of 5.", 4),
    ],
)
def test_a_draw_that_pays_is_named_marked_and_added_up(stack, hand, said, marked):
    stack(hand)
    panel = FiveCardDraw()
    click(panel, "Draw")
    assert said in words(panel)
    assert (mood(panel), len(lit(panel))) == ("win", marked)


def test_a_large_cost_is_written_in_full(stack):
    stack("As Ks Qs Js 10s")
    panel = FiveCardDraw()
    click(panel, "Coach", "A♠")
    assert re.search(r"would cost 3,9\d\d(\.\d+)? chips", words(panel))


def test_the_second_hand_is_hidden_until_the_draw(stack):
    stack("", two_seats("9s 9h As 7s 5s", "9c 9d Kd 8d 6d", "2c 3c 4c"))
    panel = FiveCardDraw()
    find(panel, "Play against").value = "a second hand"
    click(panel, "Deal")
    assert "Nine of Clubs" not in words(panel)
    click(panel, "Draw")
    assert "Second hand: pair, nines" in words(panel)
    assert "You win 5." in words(panel)


def test_winning_chances():
    panel = WinningChances(seed=1)
    find(panel, "Board").value = "Qs 7s 2d 3h"  # seven spades win without pairing the board
    assert f"Hand 1 wins {7 / 44:.2%}" in words(panel)
    find(panel, "Hand 4").value = "As 2c"
    assert "Hand 1 and Hand 4: A♠ is on the table twice" in words(panel)
    assert "wins" not in words(panel)
    click(panel, "Random hands", *["Deal a board card"] * 5)
    assert "Hand 4" in panel._felt.cards and "Hand 3" not in panel._felt.cards
    assert "Deal a board card" not in enabled(panel)


def test_a_full_board_names_the_hands():
    panel = WinningChances()
    find(panel, "Board").value = "Qs 7s 2s 3h 9d"
    assert "Hand 1 wins: flush, ace high." in words(panel)
    assert "three of a kind, queens" in words(panel)
    assert lit(panel) == {"A♠", "K♠", "Q♠", "7♠", "2♠"}


@pytest.mark.parametrize(
    ("box", "typed"),
    [
        ("Hand 3", "Zz"),
        ("Hand 3", "2c"),
        ("Hand 2", ""),
        ("Board", "2c 3c 4c 5c 6c 7c"),
        ("Board", "大王"),
    ],
)
def test_an_error_names_its_box(box, typed):
    panel = WinningChances()
    find(panel, box).value = typed
    assert f"role='alert'>{box}" in html(panel)


def test_the_bankroll_plot_has_a_point_a_round_and_labelled_axes():
    picture = bankroll_plot({"bankroll": [Fraction(100), Fraction(140), Fraction(60)]})
    drawing = ElementTree.fromstring(unquote(picture.split("svg+xml,")[1].removesuffix('">')))
    points = drawing.find(".//{*}polyline").get("points").split()
    start, best, worst = (float(point.split(",")[1]) for point in points)
    assert start - best == pytest.approx(worst - start) and start > best
    assert {"rounds played", "bankroll", "60", "2"} <= set(drawing.itertext())


def test_niu_niu_asks_for_a_fourth_card_back():
    panel = NiuNiuTable(seed=1)
    for place in range(4):
        pick(panel, place)
    assert "You have picked 4 cards. Click one to put it back." in words(panel)
    pick(panel, 0)
    assert "put it back" not in words(panel) and "Play these three" in enabled(panel)


def test_a_disagreement_says_how_many_cards_the_hand_had():
    def stands_on_four_cards(seen):
        return "stand" if seen.cards == 4 else strategy.best_policy()(seen)

    panel = BlackjackTable(seed=1, policy=stands_on_four_cards)
    click(panel, "Next disagreement")
    assert " in 4 cards against " in words(panel)
