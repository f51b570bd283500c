"""chance.exact reads a function's source, which the grader must keep as a notebook does."""

from course_helpers import RIGHT, cells, lost, run, tiny_course

ANSWER = """
from cardlib import Deck, Suit, chance

def hearts(rng):
    deck = Deck()
    deck.shuffle(rng)
    return sum(card.suit == Suit.HEARTS for card in deck.draw(12))

def double(n):
    return chance.exact(lambda rng: sum(rng.randrange(2) for _ in range(40))).mean * n / 10

t = chance.exact(hearts).mean
"""


def test_a_count_that_needs_the_short_cuts_is_made_in_a_cell_and_in_a_check(tmp_path):
    (result,) = run(tiny_course(tmp_path), cells(**RIGHT | {"double": ANSWER, "three": "t = +t"}))
    assert lost(result) == [] and len(result.verdicts) == 3
