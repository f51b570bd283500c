"""Practice for chapter 11."""

from fractions import Fraction
from math import comb, perm

from cardlib import Card, Deck, Rank
from cardlib.cards import RANKS, SUITS
from cardlib.course.forms import ChanceQuestion, NumberQuestion, form

DECK = list(Deck())


@form("Expected payout", section="The value of one hold")
def expected_payout(rng):
    big, small = rng.choice([9, 25, 50]), rng.choice([2, 3, 4])
    rare, common = rng.randint(1, 3), rng.randint(5, 12)
    paid = big * rare + small * common
    return NumberQuestion(
        text=f"In five-card draw, you keep four cards and draw one of the 47 that you have not "
        f"seen. The payout is {big} chips for {rare} of those cards, {small} chips for {common} of "
        "them, and nothing for the rest. What is the expected (average) payout?",
        answer=Fraction(paid, 47),
        mistakes={
            "That is the average of only the draws that pay.": Fraction(paid, rare + common),
            "That is the chance of a payout.": Fraction(rare + common, 47),
            f"That counts each payout once, but {common} cards pay {small} each.": Fraction(
                big + small, 47
            ),
            "That is the total for all the draws. Divide it by 47.": paid,
        },
        solution="Multiply each payout by its probability, and add up. That is "
        f"{big} × {rare}/47 + {small} × {common}/47. The other {47 - rare - common} draws add "
        "nothing.",
        python="from fractions import Fraction\n"
        f"{big} * Fraction({rare}, 47) + {small} * Fraction({common}, 47)",
    )


@form("Drawing to a flush", section="The value of one hold")
def chance_of_one_suit(rng):
    suit, kept = rng.choice(SUITS), rng.randint(2, 4)
    wasted = rng.randint(0, min(2, 5 - kept))
    suited = rng.sample([card for card in DECK if card.suit == suit], kept + wasted)
    others = rng.sample([card for card in DECK if card.suit != suit], 5 - kept - wasted)
    left, draws, name = 13 - kept - wasted, 5 - kept, suit.name.lower()
    mistakes = {
        "That is the chance if the cards that you throw away can come back.": Fraction(
            comb(13 - kept, draws), comb(52 - kept, draws)
        )
    }
    if wasted:
        mistakes[f"That counts {13 - kept} {name} to draw, but only {left} are unseen."] = Fraction(
            comb(13 - kept, draws), comb(47, draws)
        )
    if draws > 1:
        mistakes["That is the chance if each new card is put back."] = Fraction(left, 47) ** draws
    factors = " × ".join(f"{left - gone}/{47 - gone}" for gone in range(draws))
    return ChanceQuestion(
        text=f"In five-card draw with a deck of 52, you hold {kept} cards and replace the rest. "
        f"A card that you throw away cannot come back. What is the chance that you end with five "
        f"{name}?",
        cards={"You hold": suited[:kept], "You throw away": suited[kept:] + others},
        answer=Fraction(perm(left, draws), perm(47, draws)),
        mistakes=mistakes,
        solution=f"You have seen {kept + wasted} of the 13 {name}, so {left} are among the 47 "
        f"unseen cards. Every new card must be one of them, and you draw {draws}. "
        f"The chance is {factors}.",
        python="from fractions import Fraction\nfrom math import comb\n"
        f"Fraction(comb({left}, {draws}), comb(47, {draws}))",
    )


def could_make_a_straight(ranks):
    aces_low = [1 if rank == Rank.ACE else rank for rank in ranks]
    return any(max(each) - min(each) <= 4 for each in (ranks, aces_low))


@form("Drawing to a flush", section="The value of one hold")
def value_of_four_suited(rng):
    while True:
        ranks = sorted(rng.sample(RANKS, 4))
        if ranks[-1] >= Rank.JACK and not could_make_a_straight(ranks):
            break
    suit, other_suit = rng.sample(SUITS, 2)
    thrown = Card(rng.choice([rng.choice(ranks), rng.choice(RANKS)]), other_suit)
    pays = rng.randint(5, 7)
    high = [rank for rank in ranks if rank >= Rank.JACK]
    pairs = 3 * len(high) - (thrown.rank in high)
    plurals = ", ".join(rank.plural for rank in high)
    mistakes = {
        "That counts the flushes, and leaves out the high pairs.": Fraction(9 * pays, 47),
        "That is the chance of a payout.": Fraction(9 + pairs, 47),
    }
    if thrown.rank in high:
        mistakes[f"That counts {thrown}, but a card that you throw away cannot come back."] = (
            Fraction(9 * pays + pairs + 1, 47)
        )
    if len(high) < 4:
        mistakes["That pays for every pair, but the low pairs pay nothing."] = Fraction(
            9 * pays + 12 - (thrown.rank in ranks), 47
        )
    return NumberQuestion(
        text="In five-card draw, you hold four cards and draw one of the 47 that you have not "
        f"seen. A flush pays {pays}, and a pair of jacks, queens, kings or aces pays 1. Any "
        "other result pays nothing. What is the expected (average) payout? Give a fraction, or "
        "three digits or more.",
        cards={"You hold": [Card(rank, suit) for rank in ranks], "You throw away": [thrown]},
        answer=Fraction(9 * pays + pairs, 47),
        mistakes=mistakes,
        solution=f"The 9 unseen {suit.name.lower()} each make a flush. The {pairs} unseen "
        f"{' and '.join(plurals.rsplit(', ', 1))} each make a pair that pays. "
        f"So the value is {pays} × 9/47 + 1 × {pairs}/47.",
        python="from fractions import Fraction\n"
        f"{pays} * Fraction(9, 47) + 1 * Fraction({pairs}, 47)",
    )
