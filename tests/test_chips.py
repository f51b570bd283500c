"""Bets and bankrolls, and random play that must neither make nor lose a chip or a card."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from games import Stacked, snapshot, two_seats
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Deck, blackjack, fivecard, niuniu, poker
from cardlib._internal.chips import chips

GAMES = {
    "house": blackjack.Game,
    "classic": lambda rng: blackjack.Game(rng, blackjack.CLASSIC),
    "niuniu": niuniu.Game,
    "pay table": fivecard.Game,
    "second hand": lambda rng: fivecard.Game(rng, second_hand=True),
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    ("bet", "error", "words"),
    [
        (0, ValueError, "1 or more, but got 0"),
        (-5, ValueError, "-5"),
        (2.5, TypeError, "whole number, but got 2.5"),
        ("5", TypeError, "'5'"),
        (True, TypeError, "True"),
        (101, ValueError, "Cannot bet 101: a bankroll of 100"),
    ],
)
def test_a_bad_bet_changes_nothing(name, bet, error, words):
    game = GAMES[name](Random(1))
    before = snapshot(game)
    with pytest.raises(error, match=words):
        game.deal(bet)
    assert snapshot(game) == before


def test_game_over_and_restart():
    game = blackjack.Game(Stacked(two_seats("Ks 8s", "Kh 9h")))
    game.deal(100)
    assert not game.is_over
    game.stand()
    assert (game.history, game.is_over, game.can_deal()) == ([100, 0], True, False)
    with pytest.raises(ValueError, match="game is over"):
        game.deal(1)
    game.restart()
    assert (game.history, game.player, game.result, game.can_deal()) == ([100], (), None, True)


def test_amounts_read_as_people_write_them():
    assert [chips(n) for n in (0, 100, Fraction(205, 2), 4000)] == ["0", "100", "102.5", "4,000"]


def won_per_chip(game):
    if isinstance(game, blackjack.Game):
        return blackjack.settle(game.player, game.dealer, game.rules)
    if isinstance(game, niuniu.Game):
        yours, bankers = niuniu.score(game.player), niuniu.score(game.banker)
        pays = niuniu.HOUSE.pays
        return pays[yours.category] if yours > bankers else -pays[bankers.category]
    if game.second_hand:
        yours, theirs = poker.score(game.player), poker.score(game.opponent)
        return 0 if yours == theirs else 1 if yours > theirs else -1
    return fivecard.payout(game.player) - 1


@pytest.mark.parametrize("name", GAMES)
@given(seed=st.integers(0, 2**32), chooser=st.randoms(use_true_random=True))
def test_random_moves_make_and_lose_nothing(name, seed, chooser):
    game = GAMES[name](Random(seed))
    moves = [m for m in ["hit", "stand", "double", "pick", "show", "draw"] if hasattr(game, m)]
    full, bankroll = Counter(Deck(decks=6 if name == "classic" else 1)), 100
    for _ in range(16):
        move, before = chooser.choice(["deal", *moves]), snapshot(game)
        allowed = getattr(game, f"can_{move}", lambda: game.playing)()
        arguments = []
        if move == "deal":
            arguments = [bet := chooser.choice([0, 2.5, 1, 7, 20, game.max_bet, game.max_bet + 1])]
            allowed = allowed and bet in range(1, game.max_bet + 1)
        elif move in ("pick", "draw"):
            pool = [*game.player, *game.player[:1], *game.deck[:1]]
            arguments = [cards := chooser.sample(pool, min(len(pool), chooser.randrange(5)))]
            allowed = allowed and Counter(cards) <= Counter(game.player)
            allowed = allowed and (move == "draw" or len(cards) in (0, 3))
        if not allowed:
            with pytest.raises((ValueError, TypeError)):
                getattr(game, move)(*arguments)
            assert snapshot(game) == before
            continue
        getattr(game, move)(*arguments)
        if not game.playing:
            bankroll += game.bet * won_per_chip(game)
        assert game.bankroll == bankroll >= 0
        places = ["deck", "player", "dealer", "banker", "opponent", "discards"]
        assert Counter(card for place in places for card in getattr(game, place, ())) == full
        if game.is_over:
            game.restart()
            bankroll = 100
