"""A chapter is safe to play with: go back, run a cell again, or make a change that it suggests."""

import re
from collections import Counter

import pytest
from chapters import cells, each_chapter, names, prose, run, shown, tagged, tasks

# By chapter: the words that suggest a change, the code that it replaces, and the new code.
SUGGESTED = {
    0: [
        ("make it `6 * 52`", "4 * 13", "6 * 52"),
        ("type `52 - 5`", "6 * 52", "6 * 52\n52 - 5"),
        ("change `hnad` to `hand`", "hnad", "hand"),
    ],
    1: [("Put that in the loop's cell", "ACE = 1\n", 'ACE = VALUE_NAMES.index("Ace")\n')],
    2: [
        ("`<` in place of `<=`", "i <= 10", "i < 10"),
        (
            "try `Hand(sorted(hand, key=ace_low))`",
            'check("ace_low")',
            "Hand(sorted(hand, key=ace_low))",
        ),
    ],
    3: [
        ("put `my_shuffle` in place", "ShuffleLab(shuffles.swap_with_any", "ShuffleLab(my_shuffle")
    ],
    4: [("such as `(0, 2, 3, 1)`", "draw_cycles((1, 0, 3, 2))", "draw_cycles((0, 2, 3, 1))")],
    6: [('such as `"2s 7s 9s Ks 4c"`', "2h 7h 9h Kh 4c", "2s 7s 9s Ks 4c")],
    7: [("put `score=score`", "score=hasty_score", "score=score")],
    10: [
        ("HOUSE, cards=4)`", "chart(blackjack.HOUSE)", "chart(blackjack.HOUSE, cards=4)"),
        ("put `policy=never_bust`", "policy=copy_the_dealer", "policy=never_bust"),
        (
            "try `float(strategy.policy_value(never_bust))`",
            'check("never_bust")',
            "float(strategy.policy_value(never_bust))",
        ),
        ("Change the 17", "situation.total < 17", "situation.total < 15"),
    ],
    12: [
        (
            "try `share_beaten(everything, 4000)`",
            'check("share_beaten")',
            "share_beaten(everything, 4000)",
        )
    ],
    13: [("try `all_different(tops)`", 'check("all_different")', "assert all_different(tops)")],
    14: [("with `is_face(card)`", "sum(card.suit == Suit.HEARTS", "sum(is_face(card)")],
}


@each_chapter
def test_each_cell_run_again_from_the_last_to_the_first_shows_what_was_saved(path):
    saved = cells(path, "code")
    there_and_back = saved + saved[::-1]
    for before, now in zip(there_and_back, run(there_and_back), strict=True):
        if not tagged(before, "nbval-ignore-output"):
            assert shown(now) == shown(before), before.source


@each_chapter
def test_a_name_that_passes_between_cells_is_set_in_only_one(path):
    """Otherwise what a cell shows would depend on which of the others ran last."""
    setters, borrowed = Counter(), set()
    for cell in cells(path, "code"):
        own, others = names(cell)
        borrowed |= others
        setters.update(own)
    assert {name for name in borrowed if setters[name] > 1} == set()


@each_chapter
@pytest.mark.slow
def test_run_all_survives_the_suggested_changes_and_other_seeds(path):
    code = cells(path, "code")
    solutions = {blank.id: solution for blank, solution in tasks(path).values()}
    for cell in code:
        source = solutions.get(cell.id, cell.source)
        cell.source = re.sub(r"(Random\(|seed=)(\d+)", r"\g<1>7\2", source)
    for words, old, new in SUGGESTED.get(int(path.name[:2]), []):
        assert words in prose(path)
        (cell,) = [cell for cell in code if old in cell.source]
        cell.source = cell.source.replace(old, new)
    for cell in run(code):  # an error in any cell that does not expect one is raised here
        if cell.source.startswith("check("):
            assert shown(cell).startswith("✓"), shown(cell)
