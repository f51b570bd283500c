"""The playtest passes every sound game, and shows a short game for each kind of fault."""

import re
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_games import SOUND, HigherLower, InBetween, Shedding
from panel_driver import click, enabled, lit, words
from programs import run_as_cell

from cardlib import Card, Deck, chance, playtest
from cardlib._referee import match, search
from cardlib_tools import limits

CALLS = count()  # stands for chance that does not come from the game's rng
UNSHUFFLED = "Note: every game began with the same cards."
TRUE_NOTES = rf"{UNSHUFFLED}|Note: `moves\(\)` gave `None`"


class Drawing:
    """Draw up to ten cards, or stop."""

    def __init__(self, rng):
        self.deck, self.hand, self.stopped = Deck(), [], False
        self.deck.shuffle(rng)

    def piles(self):
        return {"deck": self.deck, "hand": self.hand}

    def moves(self):
        return [] if self.stopped or len(self.hand) == 10 else ["draw", "stop"]

    def play(self, move):
        self.stopped = move == "stop"
        if move == "draw":
            self.hand += self.deck.draw()
            if len(self.hand) == 3:
                self.on_third_card()

    def on_third_card(self):
        pass

    def payoff(self):
        return len(self.hand)


def variant(**methods):
    return type("Variant", (Drawing,), methods)


def moves_shown(report):
    return re.findall(r"(?m)^\d+\. (.*) →", repr(report))


@pytest.fixture
def quick_stops(monkeypatch):
    monkeypatch.setattr(match, "_SECONDS", 0.2)
    monkeypatch.setattr(match, "_MEMORY_MB", 50)


@pytest.mark.slow
@pytest.mark.parametrize("game", SOUND)
def test_a_sound_game_passes(game):
    report = playtest.run(game)
    assert report.ok and report and "Note:" not in re.sub(TRUE_NOTES, "", repr(report)), report


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sampled_from(SOUND), st.integers())
def test_no_seed_accuses_a_sound_game(game, seed):
    assert search.search(game, None, seed, games=4).fault is None


def test_a_pass_says_how_many_games_and_that_it_is_no_proof():
    report = playtest.run(InBetween)
    assert report.games == 3000
    assert "3,000 random games" in repr(report) and "evidence, not proof" in repr(report)


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (lambda game: game.deck.draw(), "A card was lost"),
        (lambda game: game.deck.draw(2), "2 cards were lost"),
        (lambda game: game.hand.append(game.deck[0]), "A card was doubled"),
        (lambda game: game.hand.append(Card.parse("big joker")), "in no pile at the start"),
        (lambda game: game.hand.append(game.deck.draw()), "add it to a list with `+=`"),
        (lambda game: game.hand.append("As"), "not a `Card`"),
        (lambda game: 1 / 0, "`play('draw')` raised ZeroDivisionError"),
        (lambda game: exit(), "SystemExit"),
        (lambda game: game.on_third_card(), "RecursionError"),
        (lambda game: input(), "A game never asks"),
        (lambda game: game.deck.shuffle(Random(next(CALLS))), "two different games"),
    ],
)
def test_a_fault_is_shown_in_the_shortest_game_that_has_it(slip, told):
    report = playtest.run(variant(on_third_card=slip))
    assert not report.ok and not report and told in repr(report), report
    assert moves_shown(report) == ["draw"] * 3


def test_one_card_swapped_for_another_is_found_though_the_count_holds():
    def swap(game):
        game.hand[0] = game.hand[1]

    assert "doubled" in repr(playtest.run(variant(on_third_card=swap)))


def test_a_fault_at_the_bottom_of_the_deck_is_reached():
    class ToTheEnd(Drawing):
        def moves(self):
            return [] if self.stopped else ["draw", "stop"]

    report = playtest.run(ToTheEnd)
    assert "53. draw" in repr(report) and "moves are left out" in repr(report)


@pytest.mark.parametrize(
    ("methods", "told"),
    [
        ({"payoff": lambda game: None}, "`payoff()` gave `None`"),
        ({"payoff": lambda game: "you win"}, "It must return a number"),
        ({"payoff": lambda game: float("nan")}, "It must return a number"),
        ({"payoff": lambda game: next(CALLS)}, "the payoff was not the same"),
        ({"moves": lambda game: "draw"}, "It must return a list"),
        ({"moves": lambda game: [object()]}, "words or a card"),
        ({"moves": lambda game: ["stop"]}, "not over after 10,000 moves"),
        ({"moves": ["draw"]}, "must be a method"),
        ({"piles": lambda game: [game.deck]}, "It must return a dictionary"),
        ({"face_down": lambda game: [game.deck]}, "the names of piles"),
    ],
)
def test_a_method_that_gives_the_wrong_thing_is_named(methods, told):
    assert told in repr(playtest.run(variant(**methods)))


@pytest.mark.parametrize(("name", "slip"), [("payoff", "pay_off"), ("__init__", "_init_")])
def test_a_misspelt_method_is_named(name, slip):
    methods = {key: vars(Drawing)[key] for key in ["__init__", "piles", "moves", "play", "payoff"]}
    methods[slip] = methods.pop(name)
    report = playtest.run(type("Game", (), methods | {"on_third_card": lambda game: None}))
    assert f"no method `{name}`. It has `{slip}`" in repr(report)


def test_a_list_that_games_share_is_found():
    class Shared(Drawing):
        hand = []  # noqa: RUF012

        def __init__(self, rng):
            self.deck, self.stopped = Deck(), False

    assert "left over from an earlier game" in repr(playtest.run(Shared))


def test_a_crash_shows_the_students_own_line_and_not_the_librarys():
    cell = run_as_cell(
        "from own_games import InBetween\n"
        "class Greedy(InBetween):\n"
        "    def play(self, move):\n"
        "        self.deck.draw(99)\n"
    )
    assert "Line 4 in play: `self.deck.draw(99)`" in repr(playtest.run(cell["Greedy"]))


def test_an_endless_loop_is_stopped(quick_stops):
    def spin(game):
        while True:
            pass

    report = playtest.run(variant(on_third_card=spin))
    assert "`play('draw')` ran for too long" in repr(report)


def test_a_checks_own_time_limit_is_not_blamed_on_a_move():
    with pytest.raises(limits.OutOfTime):
        limits.run_limited(lambda: playtest.run(Shedding), limits.Allowance(0.1, 200))


def test_a_rule_is_tried_after_every_move():
    def is_small(game):
        return len(game.hand) != 4

    report = playtest.run(Drawing, rule=is_small)
    assert "`is_small(game)` gave `False`" in repr(report) and moves_shown(report) == ["draw"] * 4
    assert "Your rule held" in repr(playtest.run(InBetween, rule=lambda game: game.over))
    assert "must return `True` or `False`" in repr(playtest.run(Drawing, rule=lambda game: None))


def test_the_game_cannot_steer_the_moves_and_the_seed_can():
    def first_moves(seed, draws):
        made = []

        class Recording(InBetween):
            def __init__(self, rng):
                super().__init__(rng)
                rng.seed(draws)

            def play(self, move):
                made.append(move)
                super().play(move)

        search.search(Recording, None, seed, games=20)
        return made

    assert first_moves(0, draws=1) == first_moves(0, draws=2) != first_moves(1, draws=1)


@pytest.mark.parametrize(
    ("methods", "note"),
    [
        ({"piles": lambda game: {}}, "showed no cards"),
        ({"moves": lambda game: []}, "before the player could make a move"),
        ({"face_down": lambda game: ["Deck"]}, "names `Deck`, but no pile"),
        ({"__init__": lambda game, rng: Drawing.__init__(game, Random(0))}, UNSHUFFLED),
        ({"moves": lambda game: None if game.hand else ["draw"]}, "Is a `return` missing?"),
        ({"payoff": lambda game: len(game.hand) > 2}, "count as 1 and 0"),
        ({"news": lambda game: ("You hold", len(game.hand))}, "gave a tuple"),
        ({"facedown": lambda game: ["deck"]}, "It has `facedown`"),
    ],
)
def test_what_is_odd_but_allowed_gets_a_note(methods, note):
    report = playtest.run(variant(**methods))
    assert report.ok and note in repr(report)


def test_the_replay_steps_to_the_fault_and_lights_the_card():
    report = playtest.run(variant(on_third_card=lambda game: game.hand.append(game.deck[0])))
    replay = report.replay()
    assert enabled(replay) == {"Next move", "To the end"} and "The start." in words(replay)
    click(replay, "Next move", "Next move", "Back", "To the end")
    assert "Move 3 of 3" in words(replay) and "doubled" in words(replay)
    (card,) = lit(replay)
    assert f"2 of {card}" in repr(report) and enabled(replay) == {"Back", "To the start"}


@pytest.mark.parametrize("game", [HigherLower, variant(__init__=lambda game, rng: 1 / 0)])
def test_there_is_a_replay_of_a_pass_and_of_a_game_that_never_began(game):
    report = playtest.run(game)
    replay = report.replay()
    if report.ok:
        click(replay, "To the end")
    assert re.search("You (win|lose)|No chips" if report.ok else "ZeroDivision", words(replay))


def test_the_students_text_stays_text():
    def fail(game, move):
        raise ValueError("<script>")

    piles, moves = lambda game: {"<script>": game.deck}, lambda game: ["<script>"]
    page = playtest.run(variant(piles=piles, moves=moves, play=fail))._repr_html_()
    assert "<script>" not in page and "&lt;script&gt;" in page


def test_a_game_in_place_of_its_class_is_explained():
    with pytest.raises(TypeError, match=r"with no \(\) after it"):
        playtest.run(Drawing(Random(0)))


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda game: game.deck.draw().suit, "with `[0]`"),
        (lambda game: Random(0).shuffle(game.deck), "`deck.shuffle(rng)`"),
        (lambda game: Deck(game.hand), "`Deck.from_cards(cards)`"),
    ],
)
def test_a_usual_slip_with_cards_comes_with_its_cure(slip, advice):
    assert advice in repr(playtest.run(variant(on_third_card=slip)))


def test_an_endless_loop_is_traced_to_its_method(quick_stops):
    def refill(game):
        while game.hand:
            pass

    assert " in refill: `" in repr(playtest.run(variant(on_third_card=refill)))


@pytest.mark.parametrize(
    ("experiment", "advice"),
    [
        (Drawing, "returns game.payoff"),
        (lambda rng: Drawing(rng), "returns game.payoff"),
        (lambda rng: Drawing(rng).payoff, "the method payoff"),
    ],
)
def test_a_game_that_is_not_played_is_no_experiment(experiment, advice):
    for ask in [chance.exact, lambda experiment: chance.simulate(experiment, 10)]:
        with pytest.raises(TypeError, match=advice):
            ask(experiment)
