"""Two blackjack policies, each playing its own copy of the same deals."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from cardlib.blackjack import Game, Rules, Situation


class Play(NamedTuple):
    """A finished round with a bet of 1, and each choice that was made in it."""

    game: Game
    choices: list[tuple[Situation, str]]

    @property
    def won(self) -> Fraction:
        return self.game.history[-1] - self.game.history[0]


def play(policy: Callable[[Situation], str], rules: Rules, seed: int) -> Play:
    """The policy must give only legal moves."""
    game, choices = Game(Random(seed), rules), []
    game.deal(1)
    while game.playing:
        situation = game.situation()
        choices.append((situation, policy(situation)))
        {"hit": game.hit, "stand": game.stand, "double": game.double}[choices[-1][1]]()
    return Play(game, choices)


class Duel:
    """The chips never run out, so each side's history is what it has won so far."""

    def __init__(
        self,
        mine: Callable[[Situation], str],
        best: Callable[[Situation], str],
        rules: Rules,
        rng: Random,
    ) -> None:
        self._policies, self._rng, self.rules = (mine, best), rng, rules
        self.histories = [Fraction(0)], [Fraction(0)]
        self.plays: list[Play] = []  # the last round: mine, then the best
        self.disagreements = 0

    @property
    def rounds(self) -> int:
        return len(self.histories[0]) - 1

    def deal(self) -> None:
        seed = self._rng.getrandbits(64)
        self.plays = [play(policy, self.rules, seed) for policy in self._policies]
        for history, played in zip(self.histories, self.plays, strict=True):
            history.append(history[-1] + played.won)
        self.disagreements += self.disagreement() is not None

    def disagreement(self) -> tuple[Situation, str, str] | None:
        """Where the last round's plays parted: the situation, my move and the best move."""
        both = zip(*(played.choices for played in self.plays), strict=False)
        return next(((seen, mine, best) for (seen, mine), (_, best) in both if mine != best), None)
