"""Open checks that see only an answer's form. Its value is for a hidden check."""

from fractions import Fraction
from numbers import Integral, Rational

from cardlib import Card, Deck, Hand
from cardlib.course.checking import fail, show


def some_cards(fewest, most):
    """A `deal` that gives a pile from one deck."""
    return lambda rng: Hand(rng.sample(list(Deck()), rng.randint(fewest, most)))


def expect_whole(answer):
    if not isinstance(answer, Integral):
        fail(f"The answer should be a whole number, but it is `{show(answer)}`.")


def expect_fraction(answer):
    if not isinstance(answer, Rational):
        fail(f"The answer should be exact, like `Fraction(1, 3)`, but it is `{show(answer)}`.")


def expect_chance(answer):
    expect_fraction(answer)
    if not 0 <= answer <= 1:
        fail(f"A chance is from 0 to 1, but yours is {Fraction(answer)}.")


def as_cards(answer):
    is_collection = isinstance(answer, list | tuple | set | frozenset | Deck)
    if not is_collection or not all(isinstance(card, Card) for card in answer):
        fail(f"The answer should be a list of cards, but it is `{show(answer)}`.")
    if len(set(answer)) < len(answer):
        fail(f"`{show(answer)}` holds a card twice.")
    return list(answer)
