from math import factorial
from random import Random

from cardlib import shuffles
from cardlib.course.checking import exercise, expect, expect_prediction, fail, show


@exercise("possible_picks")
def test_possible_picks(answer):
    mistakes = {
        "`randrange(i)` never gives `i` itself.": [0, 1, 2, 3],
        "`randrange` starts at 0.": [1, 2],
    }
    expect_prediction(answer, [0, 1, 2], mistakes=mistakes)


@exercise("top_stays")
def test_top_stays(answer):
    rng = Random(1)
    for count in [1, 1, 2, 2, 3, 3, 4, 5, 6, 8]:
        decks = [rng.sample(range(3), 3) for _ in range(count)]
        tops = [deck[0] for deck in decks]
        mistakes = {"That counts the decks in which the card moved.": count - tops.count(0)}
        expect(answer, decks, returns=tops.count(0), mistakes=mistakes)


@exercise("two_cycles")
def test_two_cycles(answer):
    if (
        not isinstance(answer, tuple | list)
        or len(answer) != 5
        or any(card not in answer for card in range(5))
    ):
        fail(f"An order holds each of 0, 1, 2, 3 and 4 once, but yours is `{show(answer)}`.")
    for position, card in enumerate(answer):
        if card == position:
            fail(f"In `{show(answer)}`, card {card} stays at position {position}.")
    # With no card alone, five cards make either one ring, or a ring of two and a ring of three.
    if not any(answer[card] == position for position, card in enumerate(answer)):
        fail(f"`{show(answer)}` is one big cycle. To see it, try `draw_cycles(two_cycles)`.")


def off_by_one(items, rng):
    """Feedback names the shuffle, and so far the chapter has called it this."""
    shuffles.sattolo(items, rng)


@exercise("count_orders")
def test_count_orders(answer):
    for n in [3, 2, 4]:
        for shuffle, wanted in [
            (off_by_one, factorial(n - 1)),
            (shuffles.fisher_yates, factorial(n)),
        ]:
            mistakes = {"That is all the orders. Ask which this `shuffle` can give.": factorial(n)}
            expect(answer, shuffle, n, returns=wanted, mistakes=mistakes)
