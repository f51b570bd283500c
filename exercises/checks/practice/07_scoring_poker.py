"""Practice for chapter 7."""

from math import comb, factorial, perm, prod

from cardlib import Card, Rank, poker
from cardlib.cards import RANKS, SUITS
from cardlib.course.forms import ChoiceQuestion, NumberQuestion, form

A, B, TIE = "Hand A wins", "Hand B wins", "They tie"
WHEEL = [14, 2, 3, 4, 5]


def repeated(ranks, shape):
    return [rank for rank, count in zip(ranks, shape, strict=True) for _ in range(count)]


def close_call(rng):
    """The ranks of two hands, and whether the first is a flush."""
    kind = rng.choice(["tie", "tie", "kicker", "kicker", "groups", "groups", "ace", "flush"])
    ranks, low = rng.sample(RANKS, 8), rng.randint(2, 10)
    straight = list(range(low, low + 5))
    if kind in ("tie", "kicker"):
        shape = rng.choice([(2, 1, 1, 1), (2, 2, 1), (1, 1, 1, 1, 1)])
        first = repeated(ranks[: len(shape)], shape)
        return first, first if kind == "tie" else [*first[:4], ranks[-1]], False
    if kind == "groups":
        shape = rng.choice([(2, 1, 1, 1), (2, 2, 1), (3, 1, 1), (3, 2)])
        return repeated(ranks[: len(shape)], shape), repeated(ranks[-len(shape) :], shape), False
    if kind == "flush":
        return ranks[:5], rng.choice([straight, repeated(ranks[:2], (3, 2))]), True
    return *rng.choice(
        [
            (WHEEL, straight),
            (WHEEL, repeated(ranks[:3], (3, 1, 1))),
            ([12, 13, 14, 2, 3], repeated(ranks[:4], (2, 1, 1, 1))),
        ]
    ), False


def two_hands(rng):
    first_ranks, second_ranks, flush = close_call(rng)
    suits = {rank: rng.sample(SUITS, 4) for rank in RANKS}
    if flush:
        one_suit = rng.choice(SUITS)
        for left in suits.values():
            left.sort(key=lambda suit: suit == one_suit)
    hands = [
        [Card(Rank(rank), suits[rank].pop()) for rank in ranks]
        for ranks in [first_ranks, second_ranks]
    ]
    return [sorted(hand, reverse=True) for hand in rng.sample(hands, 2)]


def winner(a, b, score):
    if score(a) == score(b):
        return TIE
    return A if score(a) > score(b) else B


@form("Which poker hand wins", section="Breaking ties")
def poker_winner(rng):
    a, b = two_hands(rng)
    first, second = poker.score(a), poker.score(b)
    answer = winner(a, b, poker.score)
    wrong = {}
    if answer == TIE:
        wrong[
            "That hand's highest card has the better suit, but suits never break a poker tie."
        ] = winner(a, b, max)
    elif first.category == second.category:
        wrong["That is the result if only the category and its first rank count."] = winner(
            a, b, lambda hand: poker.score(hand).ranks[0]
        )
        if a[0].rank != b[0].rank:
            wrong["That hand has the highest card, but here that card does not decide."] = winner(
                a, b, max
            )
    else:
        low, high = sorted([first.category, second.category])
        wrong[f"That hand's category is {low}, which loses to {high}."] = B if answer == A else A
    held, note = [{card.rank for card in hand} for hand in (a, b)], ""
    if set(WHEEL) in held:
        note = " In A-2-3-4-5 the ace counts as 1."
    elif {12, 13, 14, 2, 3} in held:
        note = " Q-K-A-2-3 is not a straight."
    return ChoiceQuestion(
        text="Which poker hand wins?",
        cards={"Hand A": a, "Hand B": b},
        choices=[A, B, TIE],
        answer=answer,
        mistakes={sentence: choice for sentence, choice in wrong.items() if choice != answer},
        solution=f'Hand A is "{first}", and hand B is "{second}".{note} {poker.explain(a, b)}',
    )


@form("Counting hands", section="Every hand there is")
def count_the_hands(rng):
    size, each = rng.choice([*range(8, 14), 16, 20, 24, 32]), rng.randint(3, 5)
    choices = " × ".join(str(size - taken) for taken in range(each))
    return NumberQuestion(
        text=f"A small deck has {size} different cards. How many different hands of {each} cards "
        "can be dealt from it? The order of the cards in a hand does not matter.",
        answer=comb(size, each),
        mistakes={
            "That counts each hand once for each of its orders.": perm(size, each),
            "That counts orders, and lets one card come several times.": size**each,
            f"That divides by {each}, and not by {factorial(each)}.": perm(size, each) // each,
        },
        solution=f"One card after another can be dealt in {choices} ways. That counts each hand "
        f"once for each of its {each}! = {factorial(each)} orders, so divide by "
        f"{factorial(each)}. This is `comb({size}, {each})`.",
        python=f"from math import comb\ncomb({size}, {each})",
    )


@form("Counting hands", section="Every hand there is")
def weight_of_some_ranks(rng):
    shape = rng.choice(
        [(2, 1, 1, 1), (3, 2), (2, 2, 1), (2, 2, 2), (3, 2, 1), (3, 2, 2), (2, 2, 1, 1)]
    )
    ranks = rng.sample(RANKS, len(shape))
    ways = [comb(4, count) for count in shape]
    calculation = " * ".join(f"comb(4, {count})" for count in shape)
    return NumberQuestion(
        text=f"How many different hands of {sum(shape)} cards, from a deck of 52, have exactly the "
        f"ranks {' '.join(rank.symbol for rank in repeated(ranks, shape))}? "
        "The order of the cards does not matter.",
        answer=prod(ways),
        mistakes={
            "That adds the ways for each rank. Multiply them.": sum(ways),
            "That counts the cards of one rank in every order.": prod(perm(4, n) for n in shape),
            "That gives every card 4 suits, but two cards of one rank cannot share a suit.": (
                4 ** sum(shape)
            ),
        },
        solution=f"Only the suits are left to choose. For the {ranks[0].plural}, choose {shape[0]} "
        f"of the 4 suits, in `comb(4, {shape[0]})` = {ways[0]} ways. Do the same for each rank, "
        f"and multiply: {' × '.join(map(str, ways))}.",
        python=f"from math import comb\n{calculation}",
    )
