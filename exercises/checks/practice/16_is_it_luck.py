"""Practice for chapter 16."""

from fractions import Fraction
from math import comb

from cardlib.course.forms import ChanceQuestion, NumberQuestion, form


@form("Finding a p-value", section="How surprising is it?")
def p_value_of_a_colour(rng):
    draws, colour = rng.randint(6, 10), rng.choice(["red", "black"])
    seen, sides = draws - rng.randint(1, 2), rng.randint(1, 2)
    ways = [comb(draws, count) for count in range(seen, draws + 1)]
    tail = Fraction(sum(ways), 2**draws)
    exactly = Fraction(ways[0], 2**draws)
    mistakes = {
        f"That is the chance of exactly {seen}. More extreme counts belong in it too.": exactly,
        f"That is the share of {colour} cards in your draws. A p-value is the chance of a count "
        "this extreme.": Fraction(seen, draws),
        f"That leaves out counts just as extreme as the {seen} that you saw.": (
            sides * (tail - exactly)
        ),
    }
    if sides == 1:
        worry, test, other_tail = f"Only too many {colour} cards", f"n >= {seen}", ""
        mistakes["That is the two-sided p-value."] = 2 * tail
    else:
        worry, test = f"Too many or too few {colour} cards", f"n >= {seen} or n <= {draws - seen}"
        other_tail = f" The other tail, {draws - seen} or fewer, is as big, so double that."
        mistakes["That is the one-sided p-value. Add the other tail."] = tail
    return ChanceQuestion(
        text="Your null hypothesis is that each card comes from a full deck, freshly and fairly "
        f"shuffled. {worry} would worry you. In {draws} draws you see {seen} {colour} cards. "
        f"What is the {'one' if sides == 1 else 'two'}-sided p-value?",
        answer=sides * tail,
        mistakes=mistakes,
        solution="The p-value is the chance of a count at least this extreme, if the null "
        f"hypothesis is true. Then all {2**draws:,} sequences of colours are "
        f"equally likely. Of these, `comb({draws}, k)` have k {colour} cards. So {seen} or more "
        f"has chance ({' + '.join(map(str, ways))})/{2**draws:,}.{other_tail}",
        python=f"from cardlib import chance\nnull = chance.Distribution([0, 1]).total({draws})\n"
        f"null.probability(lambda n: {test})",
    )


@form("Power and misses", section="Two ways to be wrong")
def power_of_a_test(rng):
    draws, percent = rng.randint(4, 6), rng.choice([60, 70, 75, 80, 90])
    p = Fraction(percent, 100)
    power = p**draws + draws * p ** (draws - 1) * (1 - p)
    alarm = Fraction(draws + 1, 2**draws)
    if rng.randrange(2):
        asked, answer, test, ending = "catches", power, f"n >= {draws - 1}", "Add the two."
        mistakes = {
            "That is the chance of a miss.": 1 - power,
            "That is the chance of accusing an honest dealer, with 50% red.": alarm,
            f"That is the chance of exactly {draws - 1} reds.": power - p**draws,
            f"That is the chance that the first {draws - 1} cards are red, but the black card "
            "may come anywhere.": p ** (draws - 1),
        }
    else:
        asked, answer, test = "misses", 1 - power, f"n < {draws - 1}"
        ending = "Their sum is the power, so take it away from 1."
        mistakes = {
            "That is the power, the chance of catching the cheat.": power,
            "That is the chance of not accusing an honest dealer, with 50% red.": 1 - alarm,
        }
    return ChanceQuestion(
        text=f"Your test looks at {draws} cards, and accuses the dealer if {draws - 1} or more are "
        f"red. A cheat makes each card red with chance {percent}%, independently of the others. "
        f"What is the chance that the test {asked} this cheat?",
        answer=answer,
        mistakes=mistakes,
        solution=f"The cheat is accused with {draws} reds or with {draws - 1}. The chance of "
        f"{draws} reds is `{float(p)}**{draws}`. The chance of exactly {draws - 1} is "
        f"`{draws} * {float(p)}**{draws - 1} * {float(1 - p)}`, because any of the {draws} cards "
        f"can be the black one. {ending}",
        python="from cardlib import chance\n"
        f"red = chance.Distribution({{1: {percent}, 0: {100 - percent}}})\n"
        f"red.total({draws}).probability(lambda n: {test})",
    )


@form("The chi-square statistic", section="Build an audit")
def chi_square_of_suits(rng):
    expected = rng.choice([8, 12, 15, 20, 25])
    while True:
        gaps = [rng.randint(-5, 5) for _ in range(4)]
        if sum(gaps) == 0 and max(gaps) >= 2:
            break
    counts, squares = [expected + gap for gap in gaps], [gap**2 for gap in gaps]
    return NumberQuestion(
        text=f"{4 * expected} draws give {counts[0]} spades, {counts[1]} hearts, {counts[2]} clubs "
        f"and {counts[3]} diamonds. All four suits should be equally likely. What is the "
        "chi-square statistic, χ²?",
        answer=Fraction(sum(squares), expected),
        mistakes={
            "That is the sum of the squares. Divide by the expected count.": sum(squares),
            "That divides by the number of draws, and not by the expected count.": Fraction(
                sum(squares), 4 * expected
            ),
            "That does not square the distances.": Fraction(sum(map(abs, gaps)), expected),
        },
        solution=f"Each suit is expected {4 * expected}/4 = {expected} times. The distances from "
        f"that are {', '.join(str(abs(gap)) for gap in gaps)}. Square each, divide by {expected}, "
        f"and add: ({' + '.join(map(str, squares))})/{expected}.",
        python=f"from fractions import Fraction\ngaps = [n - {expected} for n in {counts}]\n"
        f"Fraction(sum(gap**2 for gap in gaps), {expected})",
    )


@form("Many tests", section="Looking in many places")
def any_false_alarm(rng):
    tests, percent = rng.randint(3, 6), rng.choice([4, 5, 8, 10, 15, 20, 25])
    quiet = 1 - Fraction(percent, 100)
    return ChanceQuestion(
        text=f"An inspector makes {tests} independent tests of an honest dealer. Each test gives a "
        f"false alarm with chance {percent}%. What is the chance of at least one false alarm?",
        answer=1 - quiet**tests,
        mistakes={
            "That is the chance of no false alarm. Take it away from 1.": quiet**tests,
            "That adds the chances, which gives only an upper limit.": tests * (1 - quiet),
            "That is the chance for one test.": 1 - quiet,
        },
        solution=f"One test gives no false alarm with chance {float(quiet)}. The tests are "
        f"independent, so all {tests} give none with chance `{float(quiet)}**{tests}`. "
        "Take that away from 1.",
        python=f"from fractions import Fraction\n1 - Fraction({100 - percent}, 100) ** {tests}",
    )
