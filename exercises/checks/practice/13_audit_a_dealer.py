"""Practice for chapter 13."""

from fractions import Fraction
from math import comb, perm, sqrt

from cardlib.course.forms import NumberQuestion, form


@form("What luck can do", section="Collect the evidence")
def margin_of_a_count(rng):
    games, seen = 52 * rng.choice([10, 20, 25, 40, 50, 100]), rng.choice([8, 10, 13, 16, 26])
    share = Fraction(seen, 52)
    error = sqrt(share * (1 - share) / games)
    return NumberQuestion(
        text=f"A fair dealer shuffles 52 cards for each game, and shows {seen} of them. In "
        f"{games:,} games, you expect to see Q♥ about {games * seen // 52:,} times. What is the "
        "margin of that count (two standard errors), as a number of games?",
        answer=2 * error * games,
        mistakes={
            "That is one standard error. The margin is two.": error * games,
            "That is the margin of the share. Multiply it by the number of games.": 2 * error,
        },
        solution=f"In one game you see the card with chance {seen}/52. The standard error of its "
        f"share of the games is `sqrt({seen}/52 * {52 - seen}/52 / {games})`, which is about "
        f"{error:.3g}. Double that for the margin, and multiply by {games:,} to make it a count.",
        python=f"from math import sqrt\np, games = {seen} / 52, {games}\n"
        "games * 2 * sqrt(p * (1 - p) / games)",
    )


@form("Repeated deals", section="Does a deal ever repeat?")
def decks_from_repeats(rng):
    deals, matches = rng.choice([200, 300, 400, 500, 600, 800]), rng.choice([10, 20, 30, 40, 50])
    pairs = comb(deals, 2)
    return NumberQuestion(
        text="A faulty dealer knows only some orders of the deck, and picks one at random for each "
        f"deal. You record {deals} deals, and find {matches} pairs of identical deals. Estimate "
        "from those pairs how many orders the dealer knows. Type the exact calculation, or its "
        "result to the nearest whole number.",
        answer=Fraction(pairs, matches),
        mistakes={
            "That divides the number of deals. Divide the number of pairs of deals.": Fraction(
                deals, matches
            ),
            "That counts each pair of deals twice.": Fraction(2 * pairs, matches),
            "That is the share of the pairs that match. Turn it over.": Fraction(matches, pairs),
        },
        solution=f"The {deals} deals make `comb({deals}, 2)` = {pairs:,} pairs. If the dealer "
        f"knows `d` orders, about 1 pair in `d` matches. So `{pairs} / d` is about {matches}, and "
        f"`d` is about {pairs:,} divided by {matches}.",
        python="from fractions import Fraction\nfrom math import comb\n"
        f"Fraction(comb({deals}, 2), {matches})",
    )


@form("Searching for a seed", section="Five cards give the game away")
def seeds_that_fit_by_luck(rng):
    size, seen = rng.choice([20, 28, 32, 52]), rng.randint(2, 3)
    ways = perm(size, seen)
    # The answer stays under 100, because a typed 230 is not read as a rounded 227.
    seeds = rng.choice(
        [n for n in [600, 1200, 3600, 7200, 18_000, 43_200, 86_400] if n < 100 * ways]
    )
    factors = " × ".join(str(size - gone) for gone in range(seen))
    return NumberQuestion(
        text=f"You test your own dealer, whose deck has {size} cards. You know the first {seen} "
        f"cards of a deal, in order, and you try {seeds:,} wrong seeds. Treat the deck of each "
        "seed as a fair shuffle. On average, how many of those seeds fit your cards by luck?",
        answer=Fraction(seeds, ways),
        mistakes={
            "That is the number if the order of the cards is not known.": Fraction(
                seeds, comb(size, seen)
            ),
            "That is the number if a card can come twice.": Fraction(seeds, size**seen),
            "That is the chance for one seed.": Fraction(1, ways),
        },
        solution=f"The first {seen} cards can come in {factors} = {ways:,} ways, all equally "
        f"likely. So a wrong seed fits 1 time in {ways:,}. Multiply that chance by the "
        f"{seeds:,} seeds.",
        python="from fractions import Fraction\nfrom math import perm\n"
        f"Fraction({seeds}, perm({size}, {seen}))",
    )
