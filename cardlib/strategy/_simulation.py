"""Let a policy play many rounds of blackjack, and say how sure the result is."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import sqrt
from random import Random

from cardlib._internal.arguments import checked_seed, whole_number, yes_or_no
from cardlib._internal.blackjack_rules import Tally, checked_rules, rule_table
from cardlib._internal.progress import STEPS, Bar
from cardlib.blackjack import HOUSE, Rules
from cardlib.strategy._blackjack import POINTS, Policy, ask, checked_policy

# A long run meets the same few hands again and again.
_plus = cache(Tally.plus)


@dataclass(frozen=True)
class Estimate:
    """The mean won in a round, for each chip bet. low to high is a 95% confidence interval."""

    mean: float
    margin: float
    rounds: int

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin

    def __repr__(self) -> str:
        return f"{self.mean:+.4f} ± {self.margin:.4f} a round (95%, {self.rounds:,} rounds)"


def simulate(
    policy: Policy,
    rules: Rules = HOUSE,
    *,
    seed: int,
    rounds: int = 100_000,
    endless: bool = False,
    progress: bool = True,
) -> Estimate:
    """Play with a bet of 1 and chips that never run out, from a fresh shoe each round.

    The shoe has rules.decks decks, as in the game. endless=True uses the endless shoe of the
    exact values instead.
    """
    rounds = whole_number(rounds, "The number of rounds", least=2)
    checked_policy(policy)
    endless, bar = yes_or_no(endless, "endless"), Bar(yes_or_no(progress, "progress"))
    rng, full = Random(checked_seed(seed)), list(POINTS) * 4 * checked_rules(rules).decks
    shoe: list[int] = []

    def draw() -> int:
        # Taking cards at random is the same as shuffling first, and a round needs only a few.
        place = rng.randrange(len(shoe))
        return shoe[place] if endless else shoe.pop(place)

    endings: Counter[tuple[Tally, Tally, int]] = Counter()
    for step in range(1, STEPS + 1):
        bar.grow(endings.total(), rounds, "{done:,} of {whole:,} rounds")
        for _ in range(rounds * step // STEPS - endings.total()):
            shoe[:] = full
            endings[_play(policy, rules, draw)] += 1
    bar.finish(f"{rounds:,} of {rounds:,} rounds")

    results: Counter[Fraction] = Counter()
    for (you, dealer, bet), times in endings.items():
        results[bet * rule_table(you, dealer, rules).won] += times
    mean = sum(won * times for won, times in results.items()) / rounds
    variance = sum((won - mean) ** 2 * times for won, times in results.items()) / (rounds - 1)
    return Estimate(float(mean), 1.96 * sqrt(variance / rounds), rounds)


def _play(policy: Policy, rules: Rules, draw: Callable[[], int]) -> tuple[Tally, Tally, int]:
    """Play one round, and return both hands and the bet."""
    you, up = _plus(Tally(), draw()), _plus(Tally(), draw())
    you, dealer = _plus(you, draw()), _plus(up, draw())
    move = "stand" if dealer.is_natural(rules) else "hit"
    while move == "hit" and not you.stops(21, rules):
        move = ask(policy, you, up, rules)
        if move != "stand":
            you = _plus(you, draw())
    while not dealer.stops(17, rules):
        dealer = _plus(dealer, draw())
    return you, dealer, 2 if move == "double" else 1
