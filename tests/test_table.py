"""A student's game on the table, driven without a browser."""

import re
from random import Random

import ipywidgets as widgets
import pytest
from own_games import SOUND, InBetween, OldMaid, ShoeBlackjack
from panel_driver import click, enabled, html, pick, words
from programs import run_as_cell

from cardlib import Deck, chance, panels
from cardlib._referee import match


def offered(table):
    """The number that a click sends, for each move on the screen."""
    return [
        int(n) for n in re.findall(r"data-pick='(\d+)'", table._felt.cards + table._moves.cards)
    ]


def move(table, label):
    pick(table, int(re.search(rf"data-pick='(\d+)'[^>]*><span>{label}<", table._moves.cards)[1]))


def variant(**methods):
    return type("Variant", (InBetween,), methods)


@pytest.mark.parametrize("game", SOUND)
def test_every_move_of_a_sound_game_can_be_clicked(game):
    table, rng = panels.Table(game, seed=1), Random(0)
    for _ in range(60):
        assert len(set(offered(table))) == len(table._match.position.moves)
        assert ("New game" in enabled(table)) == (not offered(table))
        if offered(table):
            pick(table, rng.choice(offered(table)))
        else:
            click(table, "New game")
        assert "has stopped" not in words(table)


def test_the_score_is_the_sum_of_the_payoffs_and_a_late_click_changes_nothing():
    table, total = panels.Table(InBetween, seed=2), 0
    for games in range(1, 6):
        bet, other = offered(table)
        for number in [bet, bet, other]:
            pick(table, number)
        total += table._match.game.payoff()
        assert re.search(
            rf"Games: {games} · Chips: \+?{total}(?!\d)", words(table).replace("−", "-")
        )
        click(table, "New game")


def test_the_same_seed_gives_the_same_games():
    first, again, other = (html(panels.Table(InBetween, seed=seed)) for seed in [1, 1, 2])
    assert first == again != other


@pytest.mark.parametrize(("game", "pile"), [(OldMaid, "rival"), (InBetween, "deck")])
def test_a_card_that_is_face_down_is_not_sent_to_the_page(game, pile):
    table = panels.Table(game, seed=3)
    sent = table._felt.cards + table._moves.cards + table._felt.news + words(table)
    hidden = table._match.game.piles()[pile]
    assert hidden and not any(str(card) in sent or card.name in sent for card in hidden)


def test_a_card_is_turned_over_when_the_game_says_so():
    table = panels.Table(ShoeBlackjack, seed=2)
    hole = table._match.game.dealer[0]
    assert hole.name not in words(table)
    move(table, "stand")
    assert hole.name in words(table)


def test_an_error_shows_its_line_and_a_new_game_can_begin():
    cell = run_as_cell(
        "from own_games import InBetween\n"
        "class Slip(InBetween):\n"
        "    def play(self, move):\n"
        "        self.over = self.chips > 0\n"
    )
    table = panels.Table(cell["Slip"], seed=1)
    move(table, "bet")
    assert "Line 4 in play: self.over = self.chips > 0" in words(table)
    assert not offered(table) and "Games: 0" in words(table)
    click(table, "New game")
    assert len(offered(table)) == 2


def spin(*arguments):
    while True:
        pass


@pytest.mark.parametrize("method", ["__init__", "piles", "moves", "news"])
def test_an_endless_loop_is_stopped(method, monkeypatch):
    monkeypatch.setattr(match, "_SECONDS", 0.2)
    assert "ran for too long" in words(panels.Table(variant(**{method: spin})))


def test_a_class_that_is_still_blank_says_what_is_missing():
    blank = variant(piles=lambda game: None)
    assert "piles() gave None" in words(panels.Table(blank))


def test_what_the_game_prints_is_shown_beside_it(capsys):
    table = panels.Table(variant(play=lambda game, move: print("playing", move)))
    move(table, "pass")
    assert "playing pass" in words(table) and not capsys.readouterr().out


def test_the_students_text_stays_text():
    text = "<script>"
    game = variant(
        __doc__=text,
        piles=lambda game: {text: game.posts},
        moves=lambda game: print(text) or [text],
        news=lambda game: text,
    )
    page = html(panels.Table(game))
    assert text not in page and page.count("&lt;script&gt;") == 5


def test_the_same_class_gives_an_exact_worth():
    def always_bet(rng):
        game = InBetween(rng)
        game.play("bet")
        return game.payoff()

    assert str(chance.exact(always_bet).mean) == "-718/1275"


def test_a_frame_saves_a_still_of_the_students_widgets():
    box = widgets.VBox([widgets.Label("<b>Chips"), widgets.Button(description="draw")])
    framed = panels.Framed(box, "Mine")
    assert all(text in words(framed) for text in ["<b>Chips", "draw"])
    with pytest.raises(TypeError, match="a widget"):
        panels.Framed(Deck())
