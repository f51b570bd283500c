"""Practice for chapter 6."""

from fractions import Fraction
from math import perm, sqrt

from cardlib import Deck, Rank
from cardlib.course.forms import ChanceQuestion, NumberQuestion, form

DECK = list(Deck())


def hand_and_wish(rng):
    """Some cards, a kind of card that is among them, and how many of it a deck and they hold."""
    held = rng.sample(DECK, rng.randint(4, 7))
    if rng.randrange(3) == 0 and any(Rank.JACK <= card.rank <= Rank.KING for card in held):
        return held, "face card", 12, sum(Rank.JACK <= card.rank <= Rank.KING for card in held)
    suit = rng.choice(held).suit
    return held, suit.name.lower()[:-1], 13, sum(card.suit == suit for card in held)


def explained(kind):
    return " The face cards are the jacks, queens and kings." if kind == "face card" else ""


def falling(top, bottom, draws):
    return " × ".join(f"{top - gone}/{bottom - gone}" for gone in range(draws))


def multiplying(name, top, bottom, draws):
    return (
        f"from fractions import Fraction\n{name} = 1\nfor dealt in range({draws}):\n"
        f"    {name} *= Fraction({top} - dealt, {bottom} - dealt)\n"
    )


@form("The next card", section="The cards in your hand")
def next_card(rng):
    held, kind, in_deck, in_hand = hand_and_wish(rng)
    left, wanted, lost = 52 - len(held), in_deck - in_hand, rng.choice([0, 3, 4, 5])
    mistakes = {
        "That divides by 52, but your own cards cannot come.": Fraction(wanted, 52),
        f"That counts all {in_deck} {kind}s, but you hold {in_hand}.": Fraction(in_deck, left),
    }
    cards, throwing, no_news = {"Your hand": held}, "", ""
    if lost:
        cards["Thrown away"] = [None] * lost
        throwing = f" The dealer then throws away {lost} cards from the top, face down."
        no_news = " The face-down cards tell you nothing, so they still count as unseen."
        mistakes[f"That is the chance if you know that no {kind} was thrown away."] = Fraction(
            wanted, left - lost
        )
    return ChanceQuestion(
        text=f"You are dealt these cards from a shuffled deck of 52.{throwing} What is the chance "
        f"that the next card is a {kind}?{explained(kind)}",
        cards=cards,
        answer=Fraction(wanted, left),
        mistakes=mistakes,
        solution=f"There are {left} cards that you have not seen, and each is equally likely to "
        f"come next.{no_news} You hold {in_hand} of the {in_deck} {kind}s, so {wanted} of the "
        f"{left} match.",
        python=f"from fractions import Fraction\nFraction({in_deck} - {in_hand}, 52 - {len(held)})",
    )


@form("Multiplying chances", section="Two cards")
def all_of_a_kind(rng):
    size = rng.randint(8, 20)
    wanted, draws = rng.randint(4, min(size - 3, 13)), rng.randint(2, 3)
    kind = rng.choice(["hearts", "clubs", "red"])
    every = "both" if draws == 2 else "all of them"
    return ChanceQuestion(
        text=f"A shuffled pile has {size} cards, and {wanted} of them are {kind}. You take the "
        f"top {draws} cards. What is the chance that {every} are {kind}?",
        answer=Fraction(perm(wanted, draws), perm(size, draws)),
        mistakes={
            "That is the chance if each card is put back.": Fraction(wanted, size) ** draws,
            f"That divides by {size} each time, but the pile gets smaller too.": Fraction(
                perm(wanted, draws), size**draws
            ),
        },
        solution=f"The first card matches with chance {wanted}/{size}. After each match, the pile "
        "has one matching card fewer, and one card fewer in all. "
        f"Multiply: {falling(wanted, size, draws)}.",
        python=multiplying("all_match", wanted, size, draws) + "all_match",
    )


@form("At least one", section="The whole deck")
def at_least_one(rng):
    held, kind, in_deck, in_hand = hand_and_wish(rng)
    left, wanted, draws = 52 - len(held), in_deck - in_hand, rng.randint(3, 4)
    others = left - wanted
    none = Fraction(perm(others, draws), perm(left, draws))
    return ChanceQuestion(
        text=f"You hold these cards from a deck of 52, and draw {draws} more from the rest. What "
        f"is the chance that at least one new card is a {kind}?{explained(kind)}",
        cards={"Your hand": held},
        answer=1 - none,
        mistakes={
            f"That is the chance of no new {kind}. Take it away from 1.": none,
            "That is the chance if each card is put back.": 1 - Fraction(others, left) ** draws,
            f"That adds up {draws} chances, which counts a draw with two {kind}s twice.": Fraction(
                draws * wanted, left
            ),
        },
        solution=f"Of the {left} cards left, {wanted} are {kind}s and {others} are not. "
        f"So the chance of no new {kind} is {falling(others, left, draws)}. Take that away from 1.",
        python=multiplying("no_match", others, left, draws) + "1 - no_match",
    )


@form("Margin of error", section="How many trials are enough?")
def margin_of_an_estimate(rng):
    trials, percent = rng.choice([100, 200, 500, 900, 1600]), rng.randrange(10, 95, 5)
    hits, share = trials * percent // 100, percent / 100
    error = sqrt(share * (1 - share) / trials)
    return NumberQuestion(
        text=f"In a simulation of {trials:,} games, you win {hits:,}. What is the margin of error "
        "(two standard errors) of the estimate of your chance to win? Give it as a decimal, or as "
        "a percentage with %.",
        answer=2 * error,
        mistakes={
            "That is one standard error. The margin is two.": error,
            "That leaves out the square root.": 2 * error**2,
            "That is the estimate itself. The margin says how far off it may be.": share,
        },
        solution=f"The estimate is {hits:,}/{trials:,} = {share}. Its standard error is "
        f"`sqrt({share} * (1 - {share}) / {trials})`, which is about {error:.4f}. "
        "The margin is twice that.",
        python=f"from math import sqrt\nestimate = {hits} / {trials}\n"
        f"2 * sqrt(estimate * (1 - estimate) / {trials})",
    )
