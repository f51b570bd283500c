"""Practice for chapter 6."""

from fractions import Fraction
from math import comb

from cardlib import Deck
from cardlib.course.forms import ChanceQuestion, form


@form("At least one", section="")
def at_least_one_of_a_suit(rng):
    held = rng.sample(list(Deck()), rng.randint(2, 5))
    suit, draws = held[0].suit, rng.randint(2, 4)
    left, wanted = 52 - len(held), 13 - sum(card.suit == suit for card in held)
    none = Fraction(comb(left - wanted, draws), comb(left, draws))
    return ChanceQuestion(
        text=f"You hold these cards, and draw {draws} more from the rest of the deck. "
        f"What is the chance that at least one new card is a {suit.symbol}?",
        cards={"Your hand": held},
        answer=1 - none,
        mistakes={
            "That is the chance of drawing none. Take it away from 1.": none,
            "That is the chance if each card is put back before the next is drawn.": (
                1 - Fraction(left - wanted, left) ** draws
            ),
        },
        solution=f"Count the opposite. Of the {left} cards left, {left - wanted} are of other "
        f"suits. So the chance of no {suit.symbol} is {none}, and the answer is 1 minus that.",
        python="from fractions import Fraction\n"
        "from math import comb\n"
        f"1 - Fraction(comb({left - wanted}, {draws}), comb({left}, {draws}))",
    )
