"""Practice for chapter 3."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import factorial

from cardlib.course.forms import ChanceQuestion, ChoiceQuestion, NumberQuestion, form

FAIR = "Fair"
MISSING = "Unfair: some order never comes up"
UNEVEN = "Unfair: every order comes up, but not equally often"


@form("Random swaps", section="First try: many random swaps")
def never_picked(rng):
    size, swaps = rng.randint(4, 13), rng.randint(2, 3)
    miss = Fraction(size - 1, size)
    return ChanceQuestion(
        text=f"A pile of {size} cards is shuffled with {swaps} swaps. Each swap picks two "
        "positions at random, and they may be the same position. What is the chance that the "
        f"{rng.choice(['top', 'bottom'])} card is never picked?",
        answer=miss ** (2 * swaps),
        mistakes={
            "That is the chance with one pick for each swap. A swap makes two.": miss**swaps,
            "That is the chance that it is picked at least once.": 1 - miss ** (2 * swaps),
            "That is the chance that a single pick misses it.": miss,
        },
        solution=f"One pick misses the card with chance {miss}. The {swaps} swaps make "
        f"{2 * swaps} picks, and no pick affects another. So multiply {2 * swaps} "
        f"of those chances: `({miss}) ** {2 * swaps}`.",
        python=f"from fractions import Fraction\nFraction({size - 1}, {size}) ** {2 * swaps}",
    )


@form("Following every path", section="Second try: swap every card")
def count_the_paths(rng):
    size, swaps, picks_each = rng.randint(3, 7), rng.choice([2, 3, 5]), rng.randint(1, 2)
    picks = swaps * picks_each
    lines = [
        "def shuffle(pile, rng):",
        f"    for _ in range({swaps}):",
        f"        a = rng.randrange({size})",
        f"        b = rng.randrange({size})" if picks_each == 2 else "        b = 0",
        "        pile[a], pile[b] = pile[b], pile[a]",
    ]
    mistakes = {
        "That adds up the options of the picks. Multiply them.": size * picks,
        "That is the number of orders, and not of paths.": factorial(size),
    }
    if picks_each == 2:
        mistakes["That counts one pick in each turn of the loop. There are two."] = size**swaps
    return NumberQuestion(
        text=f"This shuffle is for {size} cards. A path is one way for all its random picks to "
        "come out. How many paths does it have?",
        code="\n".join(lines),
        answer=size**picks,
        mistakes=mistakes,
        solution=f"The loop runs {swaps} times, and makes {picks} picks in all. Each pick has "
        f"{size} options. When one choice follows another, multiply: `{size} ** {picks}`.",
    )


def paths_to_each_order(swaps):
    """Each swap is a position and the options for its partner."""
    ends = Counter()
    for picks in product(*[options for _, options in swaps]):
        pile = list("ABC")
        for (position, _), pick in zip(swaps, picks, strict=True):
            pile[position], pile[pick] = pile[pick], pile[position]
        ends["".join(pile)] += 1
    return ends


def verdict_on(ends):
    if len(ends) < 6:
        return MISSING
    return FAIR if len(set(ends.values())) == 1 else UNEVEN


@form("Following every path", section="Second try: swap every card")
def is_it_fair(rng):
    wanted = rng.choice([FAIR, FAIR, MISSING, MISSING, UNEVEN])
    while True:
        swaps = [
            (rng.randrange(3), sorted(rng.sample(range(3), rng.choice([2, 3, 3]))))
            for _ in range(2)
        ]
        ends = paths_to_each_order(swaps)
        if verdict_on(ends) == wanted:
            break
    lines = ["def shuffle(pile, rng):"]
    for position, options in swaps:
        lines.append(f"    j = rng.choice({options})")
        lines.append(f"    pile[{position}], pile[j] = pile[j], pile[{position}]")
    mistakes = {}
    if wanted == UNEVEN:
        mistakes[f"{ends.total()} paths cannot be shared equally among 6 orders."] = FAIR
    elif wanted == MISSING and ends.total() < 6:
        mistakes[f"{ends.total()} paths cannot reach all 6 orders."] = UNEVEN
    elif wanted == MISSING:
        mistakes[f"There are {ends.total()} paths, but they do not end in 6 different orders."] = (
            FAIR if ends.total() == 6 else UNEVEN
        )
    conclusion = {
        FAIR: "Each of the 6 orders has exactly one path.",
        MISSING: f"That is only {len(ends)} of the 6 orders.",
        UNEVEN: "All 6 orders are there, but some have more paths than others.",
    }
    return ChoiceQuestion(
        text="This shuffle is for three cards. Follow every path on paper. Is it fair?",
        code="\n".join(lines),
        choices=[FAIR, MISSING, UNEVEN],
        answer=wanted,
        mistakes=mistakes,
        solution=f"There are {len(swaps[0][1])} × {len(swaps[1][1])} = {ends.total()} paths, "
        "all equally likely. If the pile starts as ABC, they end in "
        f"{', '.join(sorted(ends.elements()))}. {conclusion[wanted]}",
    )


@form("Bias from remainders", section="A fair shuffle needs fair numbers")
def chance_of_a_remainder(rng):
    divisor = rng.randint(5, 13)
    rounds, left_over = rng.randint(2, 4), rng.randint(2, divisor - 2)
    size, remainder = rounds * divisor + left_over, rng.randrange(divisor)
    giving = range(remainder, size, divisor)
    mistakes = {"That is the chance if all remainders are equally likely.": Fraction(1, divisor)}
    if remainder < left_over:
        mistakes[f"That counts one number too few. {giving[0]} and {giving[-1]} both count."] = (
            Fraction(rounds, size)
        )
    else:
        mistakes[f"That counts one number too many. The largest number is {size - 1}."] = Fraction(
            rounds + 1, size
        )
    return ChanceQuestion(
        text=f"What is the chance that this code prints {remainder}?",
        code=f"number = rng.randrange({size})\nprint(number % {divisor})",
        answer=Fraction(len(giving), size),
        mistakes=mistakes,
        solution=f"The {size} numbers from 0 to {size - 1} are equally likely. Those with the "
        f"remainder {remainder} are {', '.join(map(str, giving))}. "
        f"That is {len(giving)} of the {size}.",
        python="from collections import Counter\nfrom fractions import Fraction\n"
        f"remainders = Counter(n % {divisor} for n in range({size}))\n"
        f"Fraction(remainders[{remainder}], {size})",
    )
