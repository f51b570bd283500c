from fractions import Fraction

from cardlib.chance import Distribution
from cardlib.course.checking import exercise, expect, expect_prediction, expect_test, sealed


@exercise("after_bad_start", points=1)
def test_after_bad_start(answer):
    mistakes = {
        "That was your chance at the start. To expect the losses back is the gambler's fallacy.": (
            Fraction(12, 20)
        ),
        "Each bet is fair, but you are nearer to 0 than to 20.": Fraction(1, 2),
        "The five losses have happened, so their chance no longer counts.": Fraction(7, 640),
    }
    expect_prediction(answer, sealed("g4xtema"), mistakes=mistakes)


def betting(chips, bet, losing=19):
    return Distribution([chips + bet] * 18 + [chips - bet] * losing)


@exercise("bold_step", points=2)
def test_bold_step(answer):
    for goal in [4, 5, 10]:
        for chips in [*range(1, goal + 1), 0]:
            bet = min(chips, goal - chips)
            mistakes = {
                "Weights of 18 and 37 make a chance of 18/55. Only 19 of the 37 lose.": (
                    betting(chips, bet, losing=37)
                ),
                "The player bets everything, even when less would reach the goal.": (
                    betting(chips, chips)
                ),
                "The player bets what is needed, even without the chips to pay for it.": (
                    betting(chips, goal - chips)
                ),
            }
            expect(answer, chips, goal, returns=betting(chips, bet), mistakes=mistakes)


def nights(chips, win, factor=3):
    """What the good nights bring on average, and the chance and the cost of the bad one."""
    good, unlucky, lost, bet = 0, 1, 0, 1
    while lost + bet <= chips:
        good += unlucky * win * (bet - lost)
        unlucky, lost, bet = unlucky * (1 - win), lost + bet, factor * bet
    return good, unlucky, lost


@exercise("tripling_mean", points=3)
def test_tripling_mean(answer):
    for chips in [5, 4, 1, 3, 12, 13, 100, 1000]:
        for win in [Fraction(2, 5), Fraction(1, 2), Fraction(18, 37), Fraction(3, 4)]:
            good, unlucky, lost = nights(chips, win)
            doubled_good, doubled_unlucky, doubled_lost = nights(chips, win, factor=2)
            mistakes = {
                "The night on which every bet loses is left out. No win is ever due.": good,
                "The bad night costs only the bets that were made, and not all the chips.": (
                    good - unlucky * chips
                ),
                "The bet is doubled, but this player triples it.": (
                    doubled_good - doubled_unlucky * doubled_lost
                ),
                "That is the mean of the chips at the end. Take away those at the start.": (
                    chips + good - unlucky * lost
                ),
            }
            expect(answer, chips, win, returns=good - unlucky * lost, mistakes=mistakes)


def by_stepping(table, step):
    return table.then(step) == table


def by_inflow(table, step):
    return all(table[to] == sum(table[at] * step(at)[to] for at in table) for to in table)


@exercise("test_is_stationary", points=3)
def test_test_is_stationary(answer):
    expect_test(
        answer,
        right=[by_stepping, by_inflow],
        wrong={
            "compares only which states are possible": lambda table, step: (
                set(table.then(step)) == set(table)
            ),
            "says yes only if nobody moves": lambda table, step: all(
                step(state)[state] == 1 for state in table
            ),
            "says yes only if all the chances are equal": lambda table, step: (
                by_stepping(table, step) and len(set(table.values())) == 1
            ),
            "takes two steps, and not one": lambda table, step: (
                table.then(step).then(step) == table
            ),
            "compares only the means": lambda table, step: table.then(step).mean == table.mean,
        },
    )


def seen_within(pattern, draws, remembered):
    """remembered(colours) is the state that follows from these latest colours."""

    def step(state):
        if state == pattern:
            return Distribution([state])
        return Distribution([remembered(state + colour) for colour in "RB"])

    states = Distribution([""])
    for _ in range(draws):
        states = states.then(step)
    return states[pattern]


@exercise("pattern_chance", points=4)
def test_pattern_chance(answer):
    for draws in [3, 4, 6, 2, 0, 60]:
        for pattern in ["RR", "BR", "RRB", "R", "BRB", "RBRR"]:
            places, each = max(draws - len(pattern) + 1, 0), Fraction(1, 2 ** len(pattern))
            mistakes = {
                "The places where it could start overlap, so they are not independent.": (
                    1 - (1 - each) ** places
                ),
                "The pattern can come up twice, so its places' chances do not add.": places * each,
                "After a wrong colour you start from nothing, but the last cards may count.": (
                    seen_within(pattern, draws, lambda s: s if pattern.startswith(s) else "")
                ),
            }
            wanted = seen_within(pattern, draws, lambda colours: colours[-len(pattern) :])
            expect(answer, pattern, draws, returns=wanted, mistakes=mistakes)
