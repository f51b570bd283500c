from fractions import Fraction
from itertools import combinations
from math import comb
from statistics import pstdev

from cardlib import Deck, parse_cards
from cardlib.cards import RANKS
from cardlib.course.checking import (
    call,
    exercise,
    expect,
    expect_prediction,
    expect_worth,
    fail,
    piles,
    same,
    sealed,
    show,
)


@exercise("chance_higher", points=1)
def test_chance_higher(answer):
    for card, *unseen in piles([3, 5, 13, 30, 52], each=6):
        chance = {rank: Deck.from_cards(unseen).odds(rank).probability for rank in RANKS}
        wanted = sum(chance[rank] for rank in RANKS[RANKS.index(card.rank) + 1 :])
        count, equal = wanted * len(unseen), chance[card.rank]
        by_suit_too = Fraction(sum(other > card for other in unseen), len(unseen))
        mistakes = {
            "The count is divided by 52. Divide by the number of unseen cards.": count / 52,
            "That is a count. Divide it by the number of unseen cards.": count,
            "Cards of an equal rank are counted as higher.": wanted + equal,
            "Whole cards are compared, so a better suit counts as higher.": by_suit_too,
            "That is the chance of a lower rank.": 1 - wanted - equal,
        }
        expect(answer, card, unseen, returns=wanted, mistakes=mistakes)


@exercise("two_tries", points=2)
def test_two_tries(answer):
    mistakes = {
        "Adding the two chances counts twice the draws where both are hearts.": lambda got: any(
            same(got, Fraction(9, 47) + Fraction(9, left)) for left in (46, 47)
        ),
        "The first card is not put back, so the second has different odds.": sealed(
            "g43dklzsgiyds"
        ),
        "That is the chance of no heart at all.": sealed("g4ydglzrga4dc"),
        "That is the chance that both are hearts.": Fraction(36, 1081),
        "That is the chance for one card, and you get two.": Fraction(9, 47),
        "That is exactly one heart. Two hearts count as well.": Fraction(342, 1081),
        "You have seen five cards, four of them hearts. Count only the unseen ones.": lambda got: (
            any(
                same(got, 1 - Fraction(comb(left - hearts, 2), comb(left, 2)))
                for hearts, left in [(13, 52), (9, 52), (9, 48), (13, 47), (13, 48)]
            )
        ),
        "After a card that is no heart, both the count and the total go down by one.": lambda got: (
            any(
                same(got, 1 - Fraction(38, 47) * second)
                for second in (Fraction(38, 46), Fraction(37, 47))
            )
        ),
    }
    expect_prediction(answer, sealed("gm3tqlzrga4dc"), mistakes=mistakes)


@exercise("chance_either", points=2)
def test_chance_either(answer):
    for cards in piles([2, 3, 5, 13, 40], each=4):
        for rank, suit in [(cards[0].rank, cards[0].suit), (cards[0].rank, cards[1].suit)]:
            deck = Deck.from_cards(cards)
            both = deck.odds(rank, suit).probability
            neither = [card for card in cards if card.rank != rank and card.suit != suit]
            wanted = 1 - Fraction(len(neither), len(cards))
            mistakes = {
                "A card with both the rank and the suit is counted twice.": wanted + both,
                "Only cards with both are counted. Either one is enough.": both,
                "The card with both is not always in the list.": wanted
                + both
                - Fraction(1, len(cards)),
                "The two chances are multiplied, but rank and suit need not be independent.": (
                    wanted + both - deck.odds(rank).probability * deck.odds(suit=suit).probability
                ),
                "A card with both is left out, but it counts too.": wanted - both,
                "The count is divided by 52, but the list may be shorter.": wanted
                * len(cards)
                / 52,
            }
            expect(answer, cards, rank, suit, returns=wanted, mistakes=mistakes)


@exercise("could_be_luck", points=2)
def test_could_be_luck(answer):
    for trials, out_of in [(400, 2), (900, 4), (10_000, 13), (50_000, 52)]:
        usual, spread = trials / out_of, pstdev([1] + [0] * (out_of - 1)) * trials**0.5
        for away in [0, 5, -5, 0.5, 1.7, -1.7, 2.3, -2.3]:
            mistakes = {
                "Too few hits can be as suspicious as too many. Use `abs`.": away < 2,
                "The margin is one standard error, and the question asks for two.": abs(away) < 1,
            }
            hits = round(usual + away * spread)
            expect(answer, hits, trials, 1 / out_of, returns=abs(away) < 2, mistakes=mistakes)
    mistakes = {"The standard error is worked out from the hits. Use `p` in it.": False}
    expect(answer, 0, 20, 0.1, returns=True, mistakes=mistakes)


@exercise("higher_or_lower", points=3)
def test_higher_or_lower(answer):
    cards, worth = sorted(parse_cards("2s 3h 5c 5d 6s Qh Kc")), 0
    guesses = {}
    for card in cards:
        for left in range(1, 7):
            for unseen in combinations([other for other in cards if other != card], left):
                guess = call(answer, card, list(unseen))
                if guess not in ("higher", "lower"):
                    fail(f"It gave `{show(guess)}`.", 'The result must be `"higher"` or `"lower"`.')
                guesses[card, unseen] = guess
                sign = 1 if guess == "higher" else -1
                right = sum(sign * (other.rank - card.rank) > 0 for other in unseen)
                worth += Fraction(right, left * 7 * comb(6, left))
    against_the_odds = [
        (card, unseen)
        for (card, unseen), guess in guesses.items()
        if sum((o.rank > card.rank) - (o.rank < card.rank) for o in unseen)
        * (1 if guess == "higher" else -1)
        < 0
    ]
    mistakes = {
        "Most guesses are wrong. Are they the wrong way round?": lambda worth: worth < 1.5,
        "The guess looks only at `card`. Use the cards that are left, too.": lambda _: (
            len({(card, guess) for (card, _), guess in guesses.items()}) == len(cards)
        ),
        "An equal rank is counted on one side, but it makes both guesses wrong.": lambda _: all(
            any(other.rank == card.rank for other in unseen) for card, unseen in against_the_odds
        ),
        "Some guesses go against the odds. Count the unseen ranks above and below.": lambda _: (
            against_the_odds
        ),
    }
    expect_worth(
        worth,
        goal=sealed("gm2c6ny"),
        baseline=sealed("gmyc6ny"),
        unit="right guesses",
        mistakes=mistakes,
    )
