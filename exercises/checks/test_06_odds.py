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
        mistakes = {
            "The count is divided by 52. Divide by the number of unseen cards.": wanted
            * len(unseen)
            / 52,
            "That is a count. Divide it by the number of unseen cards.": wanted * len(unseen),
            "`Fraction` takes two numbers and a comma: `Fraction(1, 3)`.": Fraction(float(wanted)),
            "Cards of an equal rank are counted as higher.": lambda got: (
                wanted < got <= wanted + chance[card.rank] + 1e-9
            ),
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
                "The card with both is not always in the list.": wanted - Fraction(1, len(cards)),
            }
            expect(answer, cards, rank, suit, returns=wanted, mistakes=mistakes)


@exercise("could_be_luck", points=2)
def test_could_be_luck(answer):
    for trials, out_of in [(400, 2), (900, 4), (10_000, 13), (50_000, 52)]:
        usual, spread = trials / out_of, pstdev([1] + [0] * (out_of - 1)) * trials**0.5
        for away in [0, 5, -5, 0.5, 1.7, -1.7, 2.3, -2.3]:
            mistakes = {
                "Too few hits can be as suspicious as too many. Use `abs`.": lambda got: (
                    got is True and away == -5
                ),
                "The margin is two standard errors, and this result is inside it.": lambda got: (
                    got is False and abs(away) == 1.7
                ),
                "Compare the share of hits with `p`. Check the margin's formula.": lambda got: (
                    isinstance(got, bool)
                ),
            }
            hits = round(usual + away * spread)
            expect(answer, hits, trials, 1 / out_of, returns=abs(away) < 2, mistakes=mistakes)
    mistakes = {"The standard error is worked out from the hits. Use `p` in it.": False}
    expect(answer, 0, 20, 0.1, returns=True, mistakes=mistakes)


@exercise("higher_or_lower", points=3)
def test_higher_or_lower(answer):
    cards, worth = sorted(parse_cards("2s 3h 5c 5d 6s Qh Kc")), 0
    for card in cards:
        for left in range(1, 7):
            for unseen in combinations([other for other in cards if other != card], left):
                guess = call(answer, card, list(unseen))
                if guess not in ("higher", "lower"):
                    fail(f"It gave `{show(guess)}`.", 'The result must be `"higher"` or `"lower"`.')
                sign = 1 if guess == "higher" else -1
                right = sum(sign * (other.rank - card.rank) > 0 for other in unseen)
                worth += Fraction(right, left * 7 * comb(6, left))
    mistakes = {
        "Most guesses are wrong. Are they the wrong way round?": lambda worth: worth < 2.8,
        "Some guesses go against the odds. Count the unseen ranks above and below.": lambda _: True,
    }
    expect_worth(
        worth,
        goal=sealed("gm2c6ny"),
        baseline=sealed("gmyc6ny"),
        unit="right guesses",
        mistakes=mistakes,
    )
