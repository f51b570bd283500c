"""The stages of a project that share one class: each slip is named, and costs only its own."""

import nbformat
import pytest

from cardlib_tools import display
from cardlib_tools.courses.catalog import read_catalog
from cardlib_tools.courses.course import Course
from cardlib_tools.judge.judge import Judge
from cardlib_tools.rewriting.solutions import read_solutions

COURSE = Course.installed()
CATALOG = read_catalog(COURSE)
TEN, EIGHTS, OWN = "project_ten_and_a_half", "project_crazy_eights", "project_your_own_game"
STAGES = {
    TEN: ["ten_points", "ten_outcome", "ten_payoff"],
    EIGHTS: ["eights_moves", "simple_player", "eights_ending"],
    OWN: ["own_playtest"],
}


def solved(project):
    """The project's first cell, and the answers that make the whole game."""
    cells = nbformat.read(COURSE.exercises / f"{project}.ipynb", 4).cells
    setup = next(cell.source for cell in cells if cell.cell_type == "code")
    right = [solution for solution in read_solutions(COURSE, project) if not solution.feedback]
    answers = [next(s.source for s in right if s.exercise == id) for id in STAGES[project]]
    return "\n".join([setup, *answers])


def failures(project, source, *stages):
    """What each of these stages says, if it fails."""
    namespace, told = {"__name__": "__main__"}, {}
    exec(source, namespace)
    for exercise in CATALOG[project]:
        if exercise.id in stages:
            verdict = Judge(namespace, diagnosing=False).verdict(exercise)
            if verdict.status != "passed":
                told[exercise.id] = display.as_text(verdict, exercise.points)
    return told


def changed(project, old, new):
    assert old in solved(project)
    return solved(project).replace(old, new)


TEN_STAGES = ["ten_points", "ten_outcome", "ten_deal", "ten_hit", "ten_stand", "ten_payoff"]


@pytest.mark.parametrize(
    ("old", "new", "stage", "told"),
    [
        ("total += 0.5", "total += 1", "ten_points", "should give"),
        ("return 2", "return 1", "ten_outcome", "should give"),
        ("self.you) > 10.5 or", "self.you) >= 10.5 or", "ten_hit", "Exactly 10½ is not bust"),
        (" or len(self.you) == 5", "", "ten_hit", "after the fifth card"),
        ("while ten_points", "if ten_points", "ten_stand", "needs a loop"),
        ("< 7:", "<= 7:", "ten_stand", "stops at 7"),
        ('["deck"] if self.over else ', "", "ten_stand", "`face_down()` should give `['deck']`"),
        ("(self.you, self.dealer)", "(self.dealer, self.you)", "ten_payoff", "`payoff()` should"),
        ("return ten_outcome(", "ten_outcome(", "ten_payoff", "`payoff()` gave `None`"),
    ],
)
def test_a_slip_in_ten_and_a_half_costs_only_its_own_stage(old, new, stage, told):
    found = failures(TEN, changed(TEN, old, new), *TEN_STAGES)
    assert list(found) == [stage] and told in found[stage], found


def test_a_crash_on_a_hit_spares_the_stand_and_quotes_no_line_of_ours():
    source = changed(TEN, "self.you += self.deck.draw(1)", "self.you.append(self.deck.draw(1))")
    found = failures(TEN, source, *TEN_STAGES)
    assert list(found) == ["ten_hit", "ten_payoff"]
    assert " in play" in found["ten_hit"] and "values.get" not in found["ten_hit"]
    assert "not with `append`" in found["ten_hit"]


@pytest.mark.parametrize(
    ("project", "old", "new", "stage", "told"),
    [
        (TEN, "self.deck.shuffle(rng)", "", "ten_deal", "not shuffled before the deal"),
        (TEN, '"you": self', '"player": self', "ten_deal", "no pile called `'you'`"),
        (TEN, "you += self.deck.draw(1)", "you += self.deck[:1]", "ten_hit", "doubled"),
        (TEN, "you += self.deck.draw(1)", "you.append(self.deck.draw(1))", "ten_hit", "raised"),
        (EIGHTS, "draw(7)", "draw(5)", "eights_deal", "should hold 7"),
        (EIGHTS, '["deck", "computer"]', '["deck"]', "eights_deal", "`face_down()` should"),
        (EIGHTS, "    self.suit = suit_of(move)", "    pass", "eights_turns", "should"),
        (EIGHTS, 'list(self.hands["computer"])', 'self.hands["you"]', "eights_turns", "`hand`"),
        (EIGHTS, "self.suit = move", "pass", "eights_wild", "should"),
        (EIGHTS, "while self.turn", "if self.turn", "eights_wild", "name a suit after its eight"),
        (EIGHTS, "self.discards = self.discards[-1:]", "", "eights_ending", "doubled"),
        (EIGHTS, "self.deck.shuffle(self.rng)", "", "eights_ending", "were not shuffled"),
        (EIGHTS, " and not self.shuffled_back", "", "eights_ending", "By the rules"),
        (OWN, "self.hand.remove(move)", "", "own_playtest", "doubled"),
        (OWN, "return 1 if len", "return 1 if 4 or len", "own_choices", "always 1"),
        (OWN, "return self.hand\n", "return self.hand[:1]\n", "own_choices", "more than one move"),
        (OWN, "self.deck.shuffle(rng)", "", "own_choices", "With other seeds"),
    ],
)
def test_a_slip_in_a_games_class_is_shown(project, old, new, stage, told):
    assert told in failures(project, changed(project, old, new), stage)[stage]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("card.rank == top.rank or ", "", ["eights_moves"]),
        ("self.suit = move", "pass", ["eights_wild", "eights_ending"]),
        ("self.deck.shuffle(self.rng)", "", ["eights_ending"]),
    ],
)
def test_a_slip_in_crazy_eights_spares_the_stages_that_do_not_need_it(old, new, lost):
    stages = [exercise.id for exercise in CATALOG[EIGHTS][:-1]]
    assert list(failures(EIGHTS, changed(EIGHTS, old, new), *stages)) == lost


OTHER_TEN = """
class TenAndAHalf:
    def __init__(self, rng):
        self.rng, self.stood = rng, False
        self.places = {"deck": set(Deck()), "you": (), "dealer": ()}
        self.give("dealer")
        self.give("you")

    def give(self, name):
        card = self.rng.choice(sorted(self.places["deck"]))
        self.places["deck"].remove(card)
        self.places[name] = (card, *self.places[name])

    def piles(self):
        return self.places

    def face_down(self):
        return {"deck", "dealer"} if self.moves() else "deck"

    def moves(self):
        if not self.stood and ten_points(self.places["you"]) <= 10.5:
            return {"stand", "hit"} if len(self.places["you"]) < 5 else ()

    def play(self, move):
        self.stood = move == "stand"
        if not self.stood:
            self.give("you")
        while self.stood and ten_points(self.places["dealer"]) < 7:
            self.give("dealer")

    def payoff(self):
        return float(ten_outcome(self.places["you"], self.places["dealer"]))
"""
OTHER_EIGHTS = """
class CrazyEights:
    def __init__(self, rng, computer=simple_player):
        cards = rng.sample(Deck(), 52)
        self.you, self.rival, self.pile, self.deck = cards[:7], cards[7:14], [cards[14]], cards[15:]
        self.rng, self.computer, self.named, self.log, self.refills = rng, computer, None, [], 1

    def piles(self):
        return {"you": self.you, "computer": self.rival, "discards": self.pile, "deck": self.deck}

    def face_down(self):
        return "computer", "deck"

    def suit(self):
        return self.named or suit_of(self.pile[-1])

    def is_naming(self):
        return self.log and isinstance(self.log[-1], Card) and self.log[-1].rank == 8

    def options(self, hand):
        if not self.you or not self.rival or self.log[-2:] == ["pass", "pass"]:
            return ()
        if self.is_naming():
            return sorted(SUIT_WORDS)
        return eights_moves(hand, self.pile[-1], self.suit(), bool(self.deck))[::-1]

    def moves(self):
        return self.options(self.you)

    def do(self, hand, move):
        self.log.append(move)
        if move == "draw":
            hand.insert(0, self.deck.pop())
            if not self.deck and self.refills:
                self.deck = self.rng.sample(self.pile[:-1], len(self.pile) - 1)
                self.pile, self.refills = self.pile[-1:], 0
        elif move in SUIT_WORDS:
            self.named = move
        elif move != "pass":
            self.pile.append(hand.pop(hand.index(move)))
            self.named = None

    def reply(self):
        if moves := self.options(self.rival):
            self.do(self.rival, self.computer(self.rival, self.pile[-1], self.suit(), moves))
            if self.is_naming():
                self.reply()

    def play(self, move):
        self.do(self.you, move)
        if not self.is_naming():
            self.reply()

    def payoff(self):
        return (not self.you) - (not self.rival)
"""


@pytest.mark.parametrize(("project", "design"), [(TEN, OTHER_TEN), (EIGHTS, OTHER_EIGHTS)])
def test_another_sound_design_passes(project, design):
    stages = [exercise.id for exercise in CATALOG[project][:-1]]
    assert failures(project, solved(project) + design, *stages) == {}
