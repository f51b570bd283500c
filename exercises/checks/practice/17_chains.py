"""Practice for chapter 17."""

from fractions import Fraction
from itertools import product
from math import prod

from cardlib.course.forms import ChanceQuestion, NumberQuestion, form

CHANCES = [Fraction(text) for text in ["1/4", "3/4", "2/3", "1/5", "2/5", "3/5", "4/5"]]


@form("Steps of a chain", section="States and steps")
def table_after_some_games(rng):
    win, start, games = rng.choice(CHANCES), rng.randint(1, 3), rng.randint(2, 3)
    paths = {}
    for results in product(["win", "lose"], repeat=games):
        table = start
        for result in results:
            table = min(table + 1, 3) if result == "win" else max(table - 1, 1)
        paths.setdefault(table, []).append(results)
    end = rng.choice([table for table in sorted(paths) if len(paths[table]) > 1])
    factors = [[win if result == "win" else 1 - win for result in path] for path in paths[end]]
    answer = sum(map(prod, factors))
    mistakes = {
        "That is the chance if winning and losing are equally likely.": Fraction(
            len(factors), 2**games
        )
    }
    for path, chances in zip(paths[end], factors, strict=True):
        if prod(chances) not in mistakes.values():
            mistakes[f"That is the chance of just the path {'-'.join(path)}."] = prod(chances)
    return ChanceQuestion(
        text="A club has tables 1, 2 and 3. A win moves you to the next higher number, and a "
        "loss to the next lower one. After a win at table 3, or a loss at table 1, you stay. "
        f"You win each game with chance {win}, "
        f"whatever came before. You start at table {start}. What is the chance that you are at "
        f"table {end} after {games} games?",
        answer=answer,
        mistakes=mistakes,
        solution=f"The paths that end at table {end} are "
        f"{' and '.join('-'.join(path) for path in paths[end])}. Multiply along each, and add: "
        f"{' + '.join(' × '.join(map(str, chances)) for chances in factors)}.",
        python="from cardlib import chance\n"
        f"moves = chance.Distribution({{+1: {win.numerator}, "
        f"-1: {win.denominator - win.numerator}}})\n"
        "def step(table):\n    return moves.map(lambda m: max(min(table + m, 3), 1))\n"
        f"tables = chance.Distribution([{start}])\nfor _ in range({games}):\n"
        f"    tables = tables.then(step)\ntables[{end}]",
    )


@form("The long run", section="The long run")
def long_run_of_two_games(rng):
    while True:
        leave, come = rng.sample(CHANCES, 2)
        if leave + come != 1:
            break
    here, there = rng.sample(["poker", "blackjack"], 2)
    return ChanceQuestion(
        text=f"Each evening you play either {here} or {there}. After {here}, you change games the "
        f"next evening with chance {leave}. After {there}, you change with chance {come}. In the "
        f"long run, what is the chance that you play {here} on an evening?",
        answer=come / (leave + come),
        mistakes={
            f"That is the long-run chance of {there}.": leave / (leave + come),
            f"That is the chance one evening after {here}.": 1 - leave,
            f"That is the chance one evening after {there}.": come,
            "That treats both games alike, but your chances of changing differ.": Fraction(1, 2),
        },
        solution=f"Call the chance of {here} `p`, so {there} has chance `1 - p`. In the long run, "
        f"you change from {here} to {there} as often as you change back. So "
        f"`p * {leave}` equals `(1 - p) * {come}`. Solve that for `p`: it is "
        f"`({come}) / ({come} + {leave})`.",
        python="from fractions import Fraction\n"
        f"come, leave = {come!r}, {leave!r}\ncome / (come + leave)",
    )


@form("Gambler's ruin", section="Gambler's ruin")
def reaching_the_goal(rng):
    win = rng.choice([Fraction(1, 2)] * 2 + [Fraction(1, 3), Fraction(2, 5), Fraction(2, 3)])
    is_fair = win == Fraction(1, 2)
    goal = rng.choice([7, 9, 11, 12, 15]) if is_fair else rng.randint(3, 6)
    chips = rng.choice([count for count in range(1, goal) if 2 * count != goal])
    if is_fair:
        answer = Fraction(chips, goal)
        python = (
            "# The chance from each count is the mean of its neighbours' chances.\n"
            f"weights = [0, 1]\nwhile len(weights) <= {goal}:\n"
            "    weights.append(2 * weights[-1] - weights[-2])\n"
            f"Fraction(weights[{chips}], weights[{goal}])"
        )
        mistakes = {"That is the chance of winning one bet.": win}
        solution = (
            f"A fair bet never changes your mean, so it stays {chips}. In the end you have 0 or "
            f"{goal}. Those average {chips} only if {goal} has chance {chips}/{goal}."
        )
    else:
        r = (1 - win) / win
        answer = (1 - r**chips) / (1 - r**goal)
        python = f"r = (1 - {win!r}) / {win!r}\n(1 - r**{chips}) / (1 - r**{goal})"
        mistakes = {
            "That is the chance with fair bets.": Fraction(chips, goal),
            "That is the chance if winning and losing change places.": (
                (1 - r**-chips) / (1 - r**-goal)
            ),
        }
        solution = (
            "The bets are not fair, so find `r`, the chance of losing a bet divided by the chance "
            f"of winning it. Here `r` is {r}. The chance of reaching the goal is "
            f"`(1 - r**{chips}) / (1 - r**{goal})`."
        )
    mistakes["That is the chance of being ruined."] = 1 - answer
    return ChanceQuestion(
        text=f"You have {chips} {'chip' if chips == 1 else 'chips'}, and bet one at a time until "
        f"you have {goal} or none. Each bet wins a chip with chance {win}, whatever came before, "
        f"and otherwise loses one. What is the chance that you reach {goal}?",
        answer=answer,
        mistakes=mistakes,
        solution=solution,
        python=f"from fractions import Fraction\n{python}",
    )


@form("Distance from fair", section="A shuffle is a chain")
def distance_from_fair(rng):
    fair = rng.randint(2, 5)
    while True:
        counts = [fair + rng.randint(-2, 3) for _ in range(6)]
        extras = [count - fair for count in counts if count > fair]
        if sum(counts) == 6 * fair and len(extras) > 1:
            break
    paths = 6 * fair
    return NumberQuestion(
        text=f"A shuffle of three cards has {paths} equally likely paths. Each path ends in one "
        "of the six orders of the cards. The numbers of paths for those orders are "
        f"{', '.join(map(str, counts[:5]))} and {counts[5]}. What is this shuffle's total "
        "variation distance from fair?",
        answer=Fraction(sum(extras), paths),
        mistakes={
            "That also adds the orders that are too rare, which doubles the distance.": Fraction(
                2 * sum(extras), paths
            ),
            "That is only the largest extra chance. Add them all.": Fraction(max(extras), paths),
            f"That is a number of paths. Divide it by {paths}.": sum(extras),
        },
        solution=f"A fair shuffle would give each order {fair} of the {paths} paths. Look only "
        f"at the orders that get more than {fair}. Their extra paths, as chances, add up to the "
        f"distance: {' + '.join(f'{n}/{paths}' for n in extras)}.",
        python=f"from fractions import Fraction\ncounts = {counts}\n"
        f"Fraction(sum(max(n - {fair}, 0) for n in counts), {paths})",
    )
