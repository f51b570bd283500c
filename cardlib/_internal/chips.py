"""What the games share: a shuffled deck, a bankroll of play chips, and a bet."""

from fractions import Fraction
from random import Random

from cardlib._internal.arguments import generator, whole_number
from cardlib.deck import Deck

_START = Fraction(100)


class ChipGame:
    """A game played in rounds, for chips. The bankroll changes only when a round ends."""

    def __init__(self, rng: Random, worst_loss: int = 1) -> None:
        self._rng = generator(rng)
        self._worst_loss = worst_loss  # per chip bet
        self.restart()

    def restart(self) -> None:
        """Start a new game with 100 chips."""
        self.history = [_START]  # the bankroll at the start, and after each round
        self.deck = Deck.from_cards([])  # each round brings its own
        self.bet = 0
        self.playing = False
        self._clear_table()

    def _clear_table(self) -> None:
        raise NotImplementedError

    @property
    def bankroll(self) -> Fraction:
        return self.history[-1]

    @property
    def max_bet(self) -> int:
        return self.bankroll // self._worst_loss

    @property
    def is_over(self) -> bool:
        return self.max_bet < 1

    def can_deal(self) -> bool:
        return not self.playing and not self.is_over

    def deal(self, bet: int) -> None:
        raise NotImplementedError

    def _begin(self, bet: int, deck: Deck) -> None:
        """Take the bet and shuffle, or raise an error and change nothing."""
        if self.playing:
            raise ValueError("Cannot deal: finish this round first.")
        if self.is_over:
            raise ValueError("The game is over: too few chips are left. Call restart().")
        if whole_number(bet, "A bet", least=1) > self.max_bet:
            raise ValueError(
                f"Cannot bet {bet}: a bankroll of {chips(self.bankroll)} "
                f"covers a bet of {self.max_bet} at most."
            )
        deck.shuffle(self._rng)
        self._clear_table()
        self.deck, self.bet, self.playing = deck, int(bet), True

    def _need_round(self, move: str) -> None:
        if not self.playing:
            raise ValueError(f"Cannot {move}: no round is being played. Deal first.")

    def _end(self, won: Fraction | int) -> None:
        """Pay out, or take, this much for each chip bet."""
        self.history.append(self.bankroll + won * self.bet)
        self.playing = False


def chips(amount: Fraction | int) -> str:
    """An amount as people write it: 102.5, not 205/2."""
    return f"{float(amount):,.2f}".rstrip("0").rstrip(".")
