"""Practice for chapter 18."""

from fractions import Fraction
from math import exp, factorial

from cardlib import Deck, Rank
from cardlib.course.forms import ChanceQuestion, NumberQuestion, form

PUT_BACK = "You put each card back, and shuffle before the next draw."


@form("Waiting with replacement", section="Waiting with each card put back")
def first_match_on_a_draw(rng):
    kind, count = rng.choice([("heart", 13), ("club", 13), ("face card", 12), ("king", 4)])
    missed, more, p = rng.randint(3, 9), rng.randint(2, 4), Fraction(count, 52)
    if rng.randrange(2):
        asked = f"you need exactly {more} more draws to get one"
        answer = (1 - p) ** (more - 1) * p
        factors = [1 - p] * (more - 1) + [p]
        need = f"You must miss {['once', 'twice', 'three times'][more - 2]}, and then succeed"
        mistakes = {
            "That has one miss too many.": answer * (1 - p),
            "That is the chance for one draw, without the misses before it.": p,
        }
    else:
        asked = f"the next {more} draws bring no {kind} either"
        answer, factors = (1 - p) ** more, [1 - p] * more
        need = f"You must miss {more} more times"
        mistakes = {f"That is the chance of at least one {kind}.": 1 - answer}
    mistakes[f"That includes the chance of the {missed} misses that have already happened."] = (
        answer * (1 - p) ** missed
    )
    return ChanceQuestion(
        text=f"You draw from a deck of 52 until you get one of its {count} {kind}s. {PUT_BACK} "
        f"Your first {missed} draws have brought no {kind}. What is the chance that {asked}?",
        answer=answer,
        mistakes=mistakes,
        solution=f"The deck does not remember, so the {missed} misses change nothing. Each draw "
        f"gives a {kind} with chance {p}. {need}: {' × '.join(map(str, factors))}.",
        python=f"from fractions import Fraction\np = Fraction({count}, 52)\n"
        + (f"(1 - p) ** {more - 1} * p" if factors[-1] == p else f"(1 - p) ** {more}"),
    )


@form("Waiting from one deck", section="Waiting from one deck")
def mean_wait_from_a_deck(rng):
    kind, count = rng.choice([("queen", 4), ("seven", 4), ("red king", 2), ("black ten", 2)])
    gone = rng.randint(5, 35)
    left = 52 - gone
    others = left - count
    return NumberQuestion(
        text="You turn over the cards of a shuffled deck of 52, one by one, and put none back. "
        f"It has {count} {kind}s. You have turned over {gone} cards, and none was a {kind}. On "
        "average, how many more cards do you turn over to get one? Count that card too.",
        answer=1 + Fraction(others, count + 1),
        mistakes={
            f"That is the mean if each of the {left} cards is put back.": Fraction(left, count),
            f"That counts only the cards before the {kind}.": Fraction(others, count + 1),
            "That is the mean from a full deck.": Fraction(53, count + 1),
        },
        solution=f"The {left} cards left are {count} {kind}s and {others} others. Each other card "
        f"comes before all the {kind}s with chance 1/{count + 1}. Means add, so on average "
        f"{others}/{count + 1} cards come first. Add 1 for the {kind} itself.",
        python=f"from fractions import Fraction\n{others} * Fraction(1, {count + 1}) + 1",
    )


@form("Collecting them all", section="All four suits")
def mean_wait_for_the_rest(rng):
    if rng.randrange(2):
        part, kinds, deck, described = "suit", 4, Deck(), "a deck of 52"
    else:
        lowest = Rank(rng.randint(9, 10))
        part, kinds, deck = "rank", 15 - lowest, Deck(lowest=lowest)
        described = f"a short deck, which has the ranks from {lowest.symbol} to ace in every suit"
    wanted = rng.randint(2, 3)
    while True:
        drawn = rng.choices(list(deck), k=kinds - wanted + rng.randint(0, 2))
        missing = kinds - len({getattr(card, part) for card in drawn})
        if missing == wanted:
            break
    waits = range(missing, 0, -1)
    return NumberQuestion(
        text=f"You draw from {described}. {PUT_BACK} So far you have drawn what is shown. On "
        f"average, how many more draws do you need until you have seen all {kinds} {part}s?",
        cards={"Drawn so far": drawn},
        answer=sum(Fraction(kinds, new) for new in waits),
        mistakes={
            f"That waits for each missing {part} in a fixed order, but any new one will do.": (
                missing * kinds
            ),
            f"That is the wait for just the next new {part}.": Fraction(kinds, missing),
            f"That is the number of missing {part}s, but a draw may repeat an old one.": missing,
            f"That is the wait for just the last {part}.": kinds,
            "That is the wait from the very start.": sum(
                Fraction(kinds, new) for new in range(1, kinds + 1)
            ),
        },
        solution=f"{missing} of the {kinds} {part}s are missing, so a draw brings a new one with "
        f"chance {missing}/{kinds}, and the mean wait for that is {kinds}/{missing} draws. Then "
        f"one {part} fewer is missing, and so on. Means add: "
        f"{' + '.join(f'{kinds}/{new}' for new in waits)}.",
        python="from fractions import Fraction\n"
        f"sum(Fraction({kinds}, missing) for missing in {list(waits)})",
    )


@form("Many rare chances", section="Many rare chances")
def poisson_chance(rng):
    one_in, mean = rng.choice([200, 400, 500, 1000]), rng.choice([0.5, 1.5, 2.5, 3])
    deals, count = round(one_in * mean), rng.randint(0, 3)
    answer = exp(-mean) * mean**count / factorial(count)
    calculation = f"exp(-{mean}) * {mean}**{count} / factorial({count})"
    if count == 0:
        asked, calculation = "no jackpot", f"exp(-{mean})"
        mistakes = {"That is the chance of at least one jackpot.": 1 - answer}
    else:
        asked = "exactly 1 jackpot" if count == 1 else f"exactly {count} jackpots"
        mistakes = {"That is the chance of no jackpot.": exp(-mean)}
    if count > 1:
        mistakes[f"That does not divide by {count} factorial."] = answer * factorial(count)
    return ChanceQuestion(
        text=f"A jackpot comes in 1 deal out of {one_in:,}, and the deals are independent. By the "
        f"Poisson distribution, what is the chance of {asked} in {deals:,} deals?",
        answer=answer,
        mistakes=mistakes,
        solution=f"The mean number of jackpots is λ = {deals:,}/{one_in:,} = {mean}. The Poisson "
        "chance of k jackpots is e to the power −λ, times λ to the power k, divided by k "
        f"factorial. Here k is {count}, which gives `{calculation}`. "
        "The exact chance is binomial, and this is close to it because a jackpot is rare.",
        python=f"from math import exp, factorial\n{calculation}",
    )


def signed(number):
    return f"(−{-number})" if number < 0 else str(number)


def distances(rng):
    """Three different distances from a mean."""
    while True:
        gaps = rng.sample(range(-3, 4), 3)
        if sum(gaps) == 0:
            return gaps


@form("Moving together", section="Covariance")
def covariance_of_three_pairs(rng):
    mean_x, mean_y = rng.randint(3, 6), rng.randint(3, 6)
    gaps = sorted(zip(distances(rng), distances(rng), strict=True))
    pairs = [(mean_x + x, mean_y + y) for x, y in gaps]
    total = sum(x * y for x, y in gaps)
    return NumberQuestion(
        text="In a game, you win X chips and your friend wins Y. The pair (X, Y) is "
        f"{pairs[0]}, {pairs[1]} or {pairs[2]}, each with the same chance. "
        "What is the covariance of X and Y?",
        answer=Fraction(total, 3),
        mistakes={
            "That is the mean of X × Y. Multiply the distances from the means.": (
                Fraction(total, 3) + mean_x * mean_y
            ),
            "That is the sum of the products. Take their mean.": total,
            "That has the wrong sign.": Fraction(-total, 3),
        },
        solution=f"The mean of X is {mean_x}, and the mean of Y is {mean_y}. In each pair, "
        "multiply the two distances from those means, with their signs. The products add up to "
        f"{' + '.join(f'{signed(x)} × {signed(y)}' for x, y in gaps)} = "
        f"{signed(total).strip('()')}. Each pair has chance 1/3, so divide by 3.",
        python=f"from cardlib import chance\npairs = chance.Distribution({pairs})\n"
        f"pairs.map(lambda p: (p[0] - {mean_x}) * (p[1] - {mean_y})).mean",
    )


@form("Moving together", section="Covariance")
def variance_of_a_sum(rng):
    first, second = rng.randint(5, 12), rng.randint(5, 12)
    covariance = rng.choice([-4, -3, -2, -1, 1, 2, 3, 4])
    return NumberQuestion(
        text=f"In a game, you win X chips and your partner wins Y. X has variance {first}, Y has "
        f"variance {second}, and their covariance is {signed(covariance).strip('()')}. "
        "What is the variance of X + Y?",
        answer=Fraction(first + second + 2 * covariance),
        mistakes={
            "That is the variance if the covariance is 0.": first + second,
            "That counts the covariance once. It counts twice.": first + second + covariance,
            "That gives the covariance the wrong sign.": first + second - 2 * covariance,
        },
        solution="The rule that always holds is Var(X + Y) = Var(X) + Var(Y) + 2 Cov(X, Y). "
        f"Here that is {first} + {second} + 2 × {signed(covariance)}.",
    )
