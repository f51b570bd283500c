"""Practice for chapter 12."""

from fractions import Fraction

from cardlib.course.forms import NumberQuestion, form


@form("Measuring speed", section="Measure first")
def gain_from_one_part(rng):
    checking, scoring = rng.sample([12, 24, 36, 48, 60], 2)
    times = rng.choice([2, 3, 4, 6, 12])
    before, after = checking + scoring, checking + scoring // times
    return NumberQuestion(
        text=f"A program spends {checking} seconds checking hands and {scoring} seconds scoring "
        f"them, and does nothing else. You make the scoring {times} times as fast. How many times "
        "as fast is the whole program now?",
        answer=Fraction(before, after),
        mistakes={
            "That is the gain of the scoring alone. The checking is no faster.": times,
            "That divides the new time by the old one. Turn it over.": Fraction(after, before),
            "That is the gain if the scoring takes no time at all.": Fraction(before, checking),
        },
        solution=f"The program took {checking} + {scoring} = {before} seconds. Now it takes "
        f"{checking} + {scoring}/{times} = {after} seconds. Divide the old time by the new one.",
    )


@form("Base 13", section="Step 2: only arithmetic")
def place_in_the_table(rng):
    a, b, c = rng.sample(range(1, 10), 3)
    return NumberQuestion(
        text="A lookup table treats the ranks of a hand as the digits of one number in base 13. "
        f"The first digit is worth the most. Which number do the digits {a}, {b}, {c} make?",
        answer=169 * a + 13 * b + c,
        mistakes={
            "That is the number in base 10.": 100 * a + 10 * b + c,
            "That reads the digits from the wrong end.": 169 * c + 13 * b + a,
            "That multiplies by 13 once too often, after the last digit.": (
                13 * (169 * a + 13 * b + c)
            ),
        },
        solution="Start with the first digit. For each digit after it, multiply by 13 and add "
        f"that digit. So {a} × 13 + {b} = {13 * a + b}, and the number is "
        f"{13 * a + b} × 13 + {c}.",
    )


@form("NumPy arrays", section="Step 3: all the hands at once")
def count_in_an_array(rng):
    codes = rng.sample(range(52), 7)
    first = rng.randint(0, 2)
    low, high = sorted(codes)[first], sorted(codes)[rng.randint(first + 2, 6)]
    inside = [code for code in codes if low <= code < high]
    return NumberQuestion(
        text="`np` is NumPy. What does this code print?",
        code=f"codes = np.array({codes})\n"
        f"wanted = (codes >= {low}) & (codes < {high})\nprint(wanted.sum())",
        answer=len(inside),
        mistakes={
            "That adds up the codes, but `wanted` holds only `True` and `False`.": sum(inside),
            f"That is one too many. {high} is not less than {high}.": len(inside) + 1,
            f"That is one too few. `>=` lets {low} itself pass.": len(inside) - 1,
        },
        solution="Each comparison gives `True` or `False` for every code, and `&` gives `True` "
        f"where both do. That happens for {', '.join(map(str, inside))}. "
        "`sum()` counts each `True` as 1.",
    )


@form("NumPy arrays", section="Step 3: all the hands at once")
def look_up_in_an_array(rng):
    table = rng.sample(range(10, 100, 10), 5)
    twice, *once = rng.sample(range(5), 3)
    places = rng.sample([twice, twice, *once], 4)
    found = [table[place] for place in places]
    return NumberQuestion(
        text="`np` is NumPy. What does this code print?",
        code=f"pays = np.array({table})\nplaces = np.array({places})\nprint(pays[places].sum())",
        answer=sum(found),
        mistakes={
            f"That looks up index {twice} once, but it is in `places` twice.": (
                sum(found) - table[twice]
            ),
            "That adds up the indexes, and not what they look up.": sum(places),
        },
        solution="An array that is used as an index looks up each of its numbers, counting from 0. "
        f"So `pays[places]` holds {', '.join(map(str, found))}, and `sum()` adds them up.",
    )
