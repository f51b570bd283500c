"""Practice for chapter 15."""

from fractions import Fraction
from math import comb

from cardlib.course.forms import ChanceQuestion, NumberQuestion, form


@form("Expected value", section="What a bet is worth")
def value_of_a_bet(rng):
    highest, loss = rng.randint(3, 7), rng.randint(2, 4)
    prize, winners = rng.randint(loss + 1, 12), 4 * (highest - 1)
    win = Fraction(winners, 52)
    return NumberQuestion(
        text=f"You draw one card from a shuffled deck of 52. A rank from 2 to {highest} wins "
        f"{prize} chips, and any other card, aces included, loses {loss} chips. What is the "
        "expected value of this bet? A loss is a negative number.",
        answer=prize * win - loss * (1 - win),
        mistakes={
            "That counts the wins, and leaves out the losses.": prize * win,
            "That is the prize minus the loss. Multiply each by its chance first.": prize - loss,
            "That is the mean if winning and losing are equally likely.": Fraction(prize - loss, 2),
            f"That takes away {loss} chips every time, even when you win.": prize * win - loss,
        },
        solution=f"There are {highest - 1} winning ranks, so {winners} cards win and "
        f"{52 - winners} lose. Multiply each value by its chance, and add: "
        f"{prize} × {winners}/52 − {loss} × {52 - winners}/52.",
        python="from cardlib import chance\n"
        f"chance.Distribution({{{prize}: {winners}, -{loss}: {52 - winners}}}).mean",
    )


@form("Means always add", section="Means always add")
def players_with_two_reds(rng):
    players = rng.randint(3, 5)
    size = 2 * players + rng.randint(0, 3)
    reds = rng.randint(3, size - 2)
    one = Fraction(reds, size) * Fraction(reds - 1, size - 1)
    return NumberQuestion(
        text=f"A shuffled pile has {size} cards, and {reds} of them are red. Each of {players} "
        "players is dealt two cards from it. On average, how many players get two red cards?",
        answer=players * one,
        mistakes={
            "That is the chance for one player.": one,
            "That is the mean if each card is put back.": players * Fraction(reds, size) ** 2,
        },
        solution="Give each player an indicator, which is 1 if both cards are red. Its mean is "
        f"its chance, {reds}/{size} × {reds - 1}/{size - 1} = {one}. The hands depend on each "
        f"other, but means always add, so multiply by {players}.",
        python="from fractions import Fraction\n"
        f"{players} * Fraction({reds}, {size}) * Fraction({reds - 1}, {size - 1})",
    )


@form("Counting hearts", section="Counting hearts")
def exactly_so_many_hearts(rng):
    size, draws = rng.choice([8, 9, 10, 12]), rng.randint(3, 4)
    hearts, wanted = rng.randint(3, size - 4), rng.randint(1, draws - 1)
    others, rest, p = size - hearts, draws - wanted, Fraction(hearts, size)
    put_back = comb(draws, wanted) * p**wanted * (1 - p) ** rest
    dealt = Fraction(comb(hearts, wanted) * comb(others, rest), comb(size, draws))
    if rng.randrange(2):
        how, answer = "putting each back and shuffling before the next", put_back
        mistakes = {"That is the chance without replacement.": dealt}
        solution = (
            f"Each draw is a heart with chance {p}. The draws are independent, so this is "
            f"binomial. There are `comb({draws}, {wanted})` "
            f"= {comb(draws, wanted)} ways to choose which draws are hearts. Each way has chance "
            f"`({p})**{wanted} * ({1 - p})**{rest}`, so multiply that by {comb(draws, wanted)}."
        )
        python = (
            f"from cardlib import chance\nheart = chance.Distribution({{1: {hearts}, 0: {others}}})"
            f"\nheart.total({draws})[{wanted}]"
        )
    else:
        how, answer = "without putting any back", dealt
        mistakes = {"That is the chance with replacement.": put_back}
        ways = f"comb({hearts}, {wanted}) * comb({others}, {rest})"
        solution = (
            f"Without replacement, count hands. Choose {wanted} of the {hearts} hearts and {rest} "
            f"of the {others} other cards, in `{ways}` = {dealt * comb(size, draws)} ways. Divide "
            f"by all `comb({size}, {draws})` = {comb(size, draws)} hands."
        )
        python = (
            f"from fractions import Fraction\nfrom math import comb\nhands = {ways}\n"
            f"Fraction(hands, comb({size}, {draws}))"
        )
    mistakes["That is the chance of just one order of hearts and other cards."] = answer / comb(
        draws, wanted
    )
    return ChanceQuestion(
        text=f"A shuffled pile has {size} cards, and {hearts} of them are hearts. You draw {draws} "
        f"cards, {how}. What is the chance of exactly {wanted} "
        f"{'heart' if wanted == 1 else 'hearts'}?",
        answer=answer,
        mistakes=mistakes,
        solution=solution,
        python=python,
    )


@form("Variance and SD", section="Spread")
def variance_of_a_prize(rng):
    cards, mean = rng.randint(3, 6), rng.randint(3, 7)
    gap = rng.randint(1, mean - 2)
    small, big = mean - gap, mean + (cards - 1) * gap
    variance = Fraction((big - mean) ** 2 + (cards - 1) * gap**2, cards)
    return NumberQuestion(
        text=f"You pick one of {cards} face-down cards at random. One of them wins {big} chips, "
        f"and each of the others wins {small}. What is the variance of what you win?",
        answer=variance,
        mistakes={
            "That is the standard deviation. The variance is its square.": float(variance) ** 0.5,
            "That is the mean of the squared prizes. Square their distances from the mean.": (
                variance + mean**2
            ),
            "That gives the two squared distances equal chances.": Fraction(
                (big - mean) ** 2 + gap**2, 2
            ),
            "That is the variance if the two prizes are equally likely.": Fraction(
                (big - small) ** 2, 4
            ),
        },
        solution=f"The mean is ({big} + {cards - 1} × {small})/{cards} = {mean}. The two prizes "
        f"are {big - mean} and {gap} away from it. Square each distance, multiply by its chance, "
        f"and add: {(big - mean) ** 2} × 1/{cards} + {gap**2} × {cards - 1}/{cards}.",
        python="from cardlib import chance\n"
        f"chance.Distribution({{{big}: 1, {small}: {cards - 1}}}).variance",
    )


@form("Variance and SD", section="Spread")
def sd_of_many_rounds(rng):
    sd, root = rng.choice([2, 4, 5, 6, 7]), rng.choice([3, 4, 5, 6, 8, 10, 12])
    rounds = root**2
    solution = (
        f"One round has variance {sd} × {sd} = {sd**2}. Variances add, so the total has variance "
        f"{rounds} × {sd**2} = {rounds * sd**2:,}. Its SD is the square root of that, {sd * root}."
    )
    if rng.randrange(2):
        asked, answer = "your total", float(sd * root)
        mistakes = {
            "That adds the SDs. It is the variances that add.": sd * rounds,
            "That is the variance. Take its square root.": rounds * sd**2,
            "That is the SD of the average.": Fraction(sd, root),
        }
    else:
        asked, answer = "your average win per round", sd / root
        mistakes = {
            "That is the SD of the total.": sd * root,
            f"That divides one round's SD by {rounds}, and not by its square root.": Fraction(
                sd, rounds
            ),
        }
        solution += (
            f" The average is the total divided by {rounds}, so divide that SD by {rounds} too."
        )
    return NumberQuestion(
        text=f"One round of a bet has a standard deviation (SD) of {sd} chips. You play {rounds} "
        f"independent rounds. What is the SD of {asked}?",
        answer=answer,
        mistakes=mistakes,
        solution=solution,
    )
