from math import comb

from cardlib import Card
from cardlib.course.checking import exercise, expect, expect_prediction, fail, show


@exercise("deciding")
def test_deciding(answer):
    try:
        card = Card.parse(str(answer))
    except ValueError:
        fail(f'`{show(answer)}` is not a card. Write one in quotes, such as `"Qh"`.')
    mistakes = {
        "A♠": "The ace is only the kicker. Which rank does poker compare first?",
        "9♦": "The rank is right, but diamonds are the lowest suit.",
        "4♠": "The higher pair is compared first.",
    }
    if str(card) != "9♣":
        fail(f"{card} is not the deciding card.", mistakes.get(str(card), ""))


@exercise("short_runs")
def test_short_runs(answer):
    mistakes = {
        "This deck has no wheel: A-8-9-10-J does not count.": 4,
        "One is missing. Both ends count.": 2,
    }
    expect_prediction(answer, 3, mistakes=mistakes)


@exercise("category_chance")
def test_category_chance(answer):
    known = {
        ("pair", 7): 53_760,
        ("flush", 7): 72,
        ("full house", 7): 1008,
        ("flush", 12): 3136,
        ("full house", 12): 3168,
        ("flush", 13): 5108,
        ("pair", 13): 1_098_240,
    }
    for (name, ranks), hands in known.items():
        mistakes = {
            "The deck does not always have 52 cards.": hands / comb(52, 5),
            "A deck has four cards for each rank.": hands / comb(ranks, 5),
        }
        expect(answer, name, ranks, returns=hands / comb(4 * ranks, 5), mistakes=mistakes)
