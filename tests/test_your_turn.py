"""The small tasks inside the chapters."""

import re
from collections import Counter
from fractions import Fraction

import nbformat
import pytest
from chapters import (
    CHAPTERS,
    ROOT,
    as_if_solved,
    cells,
    each_chapter,
    names,
    run,
    shown,
    tagged,
    tasks,
)

from cardlib.chance import Distribution
from cardlib_tools.courses.catalog import flat, read_catalog, read_exercises
from cardlib_tools.courses.course import Course

# A likely slip in each task: a piece of its solution, what replaces it, and words of the feedback.
SLIPS = {
    "cards_left": ("52 - ", "", "were dealt"),
    "label": ("suit, rank =", "rank, suit =", "suit first"),
    "from_friend": ("- 1", "+ 1", "one smaller"),
    "Player": ("self.chips = chips", "chips = chips", "no attribute `chips`"),
    "twice": ("function(function(value))", "function(value)", "result of the first"),
    "names": ("card.name", "card", "each card's `name`"),
    "without_ends": ("-1", "-2", "one card too many"),
    "ace_low": ("card.rank == Rank.ACE", "card.rank == 1", "still counts 14"),
    "count_ranks": ("card.rank", "card", "whole cards"),
    "roll_die": (" + 1", "", "0 to 5"),
    "paths_left_over": ("%", "//", "each order's share"),
    "my_shuffle": ("hat.pop(j)", "hat[j]", "lost"),
    "possible_picks": ("2]", "2, 3]", "never gives `i`"),
    "top_stays": ("==", "!=", "moved"),
    "two_cycles": ("(1, 0, 3, 4, 2)", "(1, 2, 3, 4, 0)", "one big cycle"),
    "count_orders": ("len(fairness.exact(shuffle, n))", "factorial(n)", "all the orders"),
    "my_empty_hands": ("return hands", "return [[]] * players", "share one list"),
    "my_deal": ("pop(0)", "pop()", "from the bottom"),
    "seat_of": ("%", "//", "the round"),
    "has_repeat": ("<", "<=", "should give `False`"),
    "my_take_cards": ("cards.pop(j)", "cards[j]", "still in the list"),
    "up_to_ace": ("i += 1", "i + 1", "loop"),
    "my_next_real_card": ("while", "if", "Only one joker"),
    "my_safe_deal": ("next_real_card(cards)", "cards.pop(0)", "Jokers are dealt"),
    "face_chance": (" <= Rank.KING", "", "not a face"),
    "three_spades": ("51) * Fraction(11, 50", "52) * Fraction(11, 52", "smaller too"),
    "poll_margin": ("2 * ", "", "one standard error"),
    "my_groups": (", reverse=True", "", "Sort the other way"),
    "is_full_house": ("shape(hand) == (3, 2)", "len(shape(hand)) == 2", "Four of a kind"),
    "my_is_flush": ("== 1", "<= 2", "should give `False`"),
    "my_in_a_row": ("< 5", "< 2", "five ranks"),
    "my_ranks": ("(14, 5, 4, 3, 2)", "(5, 4, 3, 2, 14)", "still counts 14"),
    "my_category": ("(ranks(", "(plain_ranks(", "wheel is missed"),
    "my_score": ("ORDER.index(category(hand))", "category(hand)", "alphabet"),
    "by_a_kicker": ("3c", "2s", "ties"),
    "three_queens": ("*", "+", "multiply"),
    "deciding": ("9c", "As", "only the kicker"),
    "short_runs": ("3", "4", "no wheel"),
    "category_chance": ("4 * ranks", "52", "not always have 52"),
    "no_bull": ("2c 2d", "2c 8d", "has a bull"),
    "bull_of_34": ("%", "//", "first digit"),
    "is_five_faces": ("in [Rank.JACK, Rank.QUEEN, Rank.KING]", ">= Rank.JACK", "An ace"),
    "my_points": ("Rank.ACE", "1", "ask about it first"),
    "my_total": ("<= 21", "< 21", "Exactly 21"),
    "is_soft": ("total(hand) > sum(points(card)", "any(points(card) == 1", "must count 11"),
    "my_by_table": (" or dealer_cards == 5", "", "dealer's five cards"),
    "dealer_must_hit": (" and dealer_cards < 5", "", "five cards"),
    "my_dealer_turn": ("while", "if", "one card at most"),
    "move_value": ("0.5", "0.7", "A tie"),
    "add_up": ("numbers[0] + add_up(numbers[1:])", "sum(numbers)", "never calls itself"),
    "my_total_and_cards": ("has_ace and ", "", "no ace"),
    "never_bust": ("situation.soft or ", "", "A soft hand"),
    "heart_draws": (" - 4", "", "already in your hand"),
    "side_bet": ("10 / 20 + 2 / 5", "(10 + 2 + 0) / 3", "not equally likely"),
    "regret": (
        "strategy.best_hold(hand).value - ",
        "-strategy.best_hold(hand).value + ",
        "wrong way",
    ),
    "base_13": ("number * 13 + digit", "(number + digit) * 13", "once too often"),
    "suits_of": ("//", "%", "remainder is the rank"),
    "first_two_match": ("%", "//", "compares the suits"),
    "share_beaten": ("<", "<=", "a tie"),
    "all_different": ("return all(", "return any(", "should give `False`"),
    "other_decks": ("comb(1000, 2)", "1000", "pairs of deals"),
    "clock_seed": ("hours * 60", "hours", "An hour"),
    "ace_given_high": (">= 10", "> 10", "10s are high"),
    "king_then_face": ("11, 51", "12, 52", "not independent"),
    "spade_or_face": (" - Fraction(3, 52)", "", "counted twice"),
    "fair_after_two": ("update(dealers, moves)", "dealers", "one look"),
    "marked_given_beep": ('"clean": 99', '"clean": 1', "base rate"),
    "fair_prize": ("48", "52", "Only 48"),
    "before_first_ace": ("5", "4", "five cards"),
    "sd_of_400": ("sqrt(400)", "400", "do not add"),
    "ahead_after_2500": ("sqrt(2500)", "2500", "square root"),
    "p_of_hearts": (">=", "==", "whole tail"),
    "shuffles_to_accuse": ("** shuffles_to_accuse", "** (shuffles_to_accuse + 1)", "just above"),
    "chi_of_suits": ("/ 10", "/ count", "expected count, and not"),
    "level_for_each": ("0.01", "0.05", "only 1%"),
    "lazy_walk": ("0: 2", "0: 1", "twice as likely"),
    "with_big_bets": ("5, 10", "100, 200", "in twenties"),
    "a_good_month": (" ** 30", "", "one night"),
    "ace_within_13": ("** 13", "** 12", "13th counts too"),
    "more_for_a_heart": (" - 8", "", "full deck"),
    "wait_for_all_ranks": ("range(13)", "range(12)", "last stage"),
    "next_run": ("(suit, 1)", "(suit, 0)", "counts as 1"),
    "two_jackpots": (" - poisson(1, 4000 / 1326)", "", "one or more"),
    "hearts_with_red": ("reds = suits.count(Suit.HEARTS) + ", "reds = ", "include the hearts"),
    "my_winnings": ("sorted", "list", "not always the lower"),
    "my_ask": (".lower()", "", "asks again"),
    "my_evening": ("return chips", "print(chips)", "not returned"),
    "MyScore": ("self.games = 0", "games = 0", "no attribute `games`"),
    "MyDeal": ("self.deck.draw(2)", "self.deck[:2]", "should hold 50"),
    "MyInBetween": ("self.choice = move", "choice = move", "without `self.`"),
    "my_careful": (">=", ">", "the gap is 9"),
    "my_seat": ("widgets.HTML", "widgets.Label", "needs an `HTML` widget"),
    "MyDealer": ("self.button.on_click(self.draw)", "", "handed to `on_click`"),
    "MyTable": ("description not in", "description in", "should be `['bet']`"),
}


def test_each_chapter_after_the_first_has_three_tasks_spread_through_it():
    for path in CHAPTERS[1:]:
        every = cells(path)
        places = [at / len(every) for at, cell in enumerate(every) if tagged(cell, "your-turn")]
        assert len(places) >= 3 and places[0] < 0.4 and places[-1] > 0.55, path.name


def test_each_task_has_a_check_and_an_id_of_its_own():
    course = Course(ROOT)
    ids = Counter(exercise.id for exercise in flat(read_catalog(course)))
    for path in CHAPTERS:
        checks = read_exercises(course.turns / f"{path.stem}.py", graded=False)
        assert [check.id for check in checks] == list(tasks(path))
        ids.update(check.id for check in checks)
    assert max(ids.values()) == 1


@each_chapter
def test_a_blank_task_is_not_started_and_nothing_else_needs_it(path):
    ids = set(tasks(path))
    for cell in cells(path, "code"):
        if tagged(cell, "your-turn-check"):
            assert "not started" in shown(cell)
        elif not tagged(cell, "your-turn"):
            assert ids.isdisjoint(set.union(*names(cell)))


def needed(script):
    """The checks, and only the cells that they depend on. That skips the long simulations."""
    kept, missing = [], set()
    for cell in reversed(script):
        own, borrowed = names(cell)
        if checked := re.fullmatch(r'check\("(\w+)"\)', cell.source):
            borrowed.add(checked[1])
        if checked or own & missing:
            kept.append(cell)
            missing = missing - own | borrowed
    return kept[::-1]


@each_chapter
def test_a_likely_slip_is_named_and_the_folded_solution_passes(path):
    blanks = {blank.id: (id, solution) for id, (blank, solution) in tasks(path).items()}
    script, wanted = [], []
    for cell in cells(path, "code"):
        if cell.id in blanks:
            id, solution = blanks[cell.id]
            old, new, words = SLIPS[id]
            for source in [
                solution.replace(old, new),
                f'check("{id}")',
                solution,
                f'check("{id}")',
            ]:
                script.append(nbformat.v4.new_code_cell(source))
            wanted += [("✗", words), ("✓", id)]
        elif not tagged(cell, "your-turn-check"):
            script.append(cell)
    verdicts = [shown(cell) for cell in run(needed(script)) if cell.source.startswith("check(")]
    for verdict, (mark, words) in zip(verdicts, wanted, strict=True):
        assert verdict.startswith(mark) and words in verdict, verdict


@pytest.mark.parametrize(
    ("id", "answer", "verdict"),
    [
        ("all_different", "lambda tops: all(len(set(top)) == 20 for top in tops)", "✓"),
        ("from_friend", "lambda card: [card[0], card[1] - 1]", "round brackets"),
        ("count_orders", "lambda shuffle, n: 0", "count_orders(off_by_one, "),
        ("with_big_bets", "(1 - Fraction(51, 49) ** 5) / (1 - Fraction(51, 49) ** 200)", "both"),
        ("poll_margin", "1.96 * (0.2 * 0.8 / 400) ** 0.5", "✓"),
        ("fair_after_two", "Distribution({'fair': 9, 'off-by-one': 16})", '`["fair"]`'),
        ("p_of_hearts", "Distribution([0, 0, 0, 1]).total(20)", "`.probability("),
        ("p_of_hearts", "Distribution([0, 0, 0, 1]).total(20)[9]", "is `≈0.027"),
    ],
)
def test_a_check_asks_what_its_task_says_in_the_chapters_words(id, answer, verdict, capsys):
    known = {"Distribution": Distribution, "Fraction": Fraction}
    exec(f"from cardlib.course import check\n{id} = {answer}\ncheck({id!r})", known)
    assert verdict in capsys.readouterr().out


def test_a_chapter_uses_the_readers_version_only_while_it_passes():
    _, solution = tasks(ROOT / "notebooks/19_build_a_game.ipynb")["my_winnings"]
    use = 'used = yours_or_ours("my_winnings")\nused is globals().get("my_winnings")'
    answers = [
        "from cardlib.course import yours_or_ours",
        solution,
        solution.replace("sorted", "list"),
        solution,
        solution + "\n  oops",  # the sound function of the last run is still in the kernel
    ]
    script = []
    for answer in answers:
        cell = nbformat.v4.new_code_cell(answer, metadata={"tags": ["raises-exception"]})
        script += [cell, nbformat.v4.new_code_cell(use)]
    said = [shown(cell).split() for cell in run(script)[1::2]]
    ours, yours = ("our", "False"), ("your", "True")
    assert [(words[3], words[-1]) for words in said] == [ours, yours, ours, yours, ours]


each_building_chapter = pytest.mark.parametrize(
    "path", [CHAPTERS[number] for number in (5, 7, 10)], ids=lambda path: path.stem
)


@each_building_chapter
def test_the_reader_writes_at_least_25_lines(path):
    added = [
        line
        for blank, solution in tasks(path).values()
        for line in solution.splitlines()
        if line.strip() and line not in blank.source.splitlines()
    ]
    assert len(added) >= 25


# Notes which of the reader's functions the chapter calls. Calls made by a check do not count.
WATCH = """
import cardlib.course
called = set()

def watched(id, function):
    def watcher(*arguments, **named):
        if not checking:
            called.add(id)
        return function(*arguments, **named)
    assert function is globals()[id]
    return watcher

def yours_or_ours(id):
    global checking
    checking = True
    function = cardlib.course.yours_or_ours(id)
    checking = False
    return watched(id, function)
"""


@each_building_chapter
def test_the_later_cells_run_the_readers_solutions_and_show_what_was_saved(path):
    solutions = {blank.id: solution for blank, solution in tasks(path).values()}
    saved = [cell for cell in cells(path, "code") if not tagged(cell, "your-turn-check")]
    script = [
        nbformat.v4.new_code_cell(solutions.get(cell.id, cell.source), metadata=cell.metadata)
        for cell in saved
    ]
    script[0].source = script[0].source.replace("import check, yours_or_ours", "import check")
    watch, report = map(nbformat.v4.new_code_cell, [WATCH, "print(*called)"])
    _, *ran, called = run([watch, *script, report])
    for before, now in zip(saved, ran, strict=True):
        assert shown(now) == as_if_solved(shown(before)), before.source
    assert {id for id in tasks(path) if id.startswith("my_")} <= set(shown(called).split())


@pytest.mark.parametrize("id", ["ten_points", "nothing_of_that_name"])
def test_our_version_of_a_graded_answer_is_never_given(id, capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "exercises")
    known = {}
    exec(f"from cardlib.course import yours_or_ours\nused = yours_or_ours({id!r})", known)
    assert known["used"] is None
    assert "There is no version to use" in capsys.readouterr().out
