"""The slips that beginners make in chapters 19 and 20 are named, and sound answers are not."""

import ast
import linecache

import pytest
from chapters import ROOT, cells, tagged, tasks

from cardlib_tools import display
from cardlib_tools.courses.catalog import read_exercises
from cardlib_tools.diagnosis.classes import slips_in_class
from cardlib_tools.judge.judge import Judge

CHAPTERS = [ROOT / "notebooks/19_build_a_game.ipynb", ROOT / "notebooks/20_build_a_table.ipynb"]
SOLUTIONS = {id: solution for path in CHAPTERS for id, (_, solution) in tasks(path).items()}
CHECKS = {
    task.id: task
    for path in CHAPTERS
    for task in read_exercises(path.parent / "checks" / f"{path.stem}.py", graded=False)
}
# The chapters leave variables behind, so a missing `self.` often raises no error.
SETUP = f"""
from random import Random
import ipywidgets as widgets
from cardlib import Deck, panels, pictures
{SOLUTIONS["my_winnings"]}
{SOLUTIONS["my_ask"]}
{SOLUTIONS["MyDeal"]}
winnings, ask, Deal = my_winnings, my_ask, MyDeal
deck = Deck()
first, second, third = deck.draw(3)
label, picture = widgets.Label(), widgets.HTML()
"""


def run_cell(source, namespace):
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), namespace)


def feedback(id, old, new):
    assert old in SOLUTIONS[id]
    namespace = {"__name__": "__main__"}
    run_cell(SETUP, namespace)
    run_cell(SOLUTIONS[id].replace(old, new), namespace)
    return display.as_text(Judge(namespace).verdict(CHECKS[id]), 0)


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("MyScore", "self.games = 0", "games = 0"),
        ("MyScore", "self.chips += won", "chips += won"),
        ("MyScore", "self.chips += won", "chips = chips + won"),
        ("MyDeal", '"deck": self.deck', '"deck": deck'),
        ("MyDeal", "self.deck.draw(2)", "deck.draw(2)"),
        ("MyDeal", "self.deck = Deck()", "deck = Deck()"),
        ("MyInBetween", "self.deck.draw(1)", "deck.draw(1)"),
        ("MyInBetween", "self.choice = move", "choice = move"),
        ("MyInBetween", "self.third[0])", "third)"),
        ("MyDealer", "self.label.value = ", "label.value = "),
        ("MyTable", "self.picture.value = ", "picture.value = "),
        ("MyTable", "self.redraw()", "redraw()"),
    ],
)
def test_a_missing_self_is_named_with_its_line(id, old, new):
    told = feedback(id, old, new)
    assert "without `self.`" in told
    assert new in told.partition("without `self.`")[2]


@pytest.mark.parametrize(
    ("id", "old", "new", "told"),
    [
        ("MyScore", "__init__", "_init_", "two underscores"),
        ("MyScore", "__init__", "__int__", "two underscores"),
        ("MyScore", "(self, won)", "(won)", "first parameter"),
        ("MyScore", "    def record(self, won):", "def record(self, won):", "4 spaces"),
        (
            "MyScore",
            "def record(self, won):\n        self.games += 1\n",
            "    def record(self, won):\n            self.games += 1\n    ",
            "4 spaces",
        ),
        ("MyDeal", "face_down(self)", "face_down()", "first parameter"),
        ("MyInBetween", "(Deal)", "", "should the class inherit"),
        ("my_ask", "return move", "print(move)", "with `return`"),
        ("my_evening", 'first, "and", second', "first.name, second.name", "✓"),
        ("my_evening", 'first, "and", second', "", "Before it asks in round 1"),
        ("my_evening", 'is", third,', 'is",', "After the bet in round 1"),
        ("my_evening", '"and", second)', "second, deck[0])", "before the player has chosen"),
        ("my_evening", "shuffle(rng)", "shuffle(Random(9))", "shuffled once with `rng`"),
        ("my_seat", "widgets.HTML(pictures.html(cards))", "pictures.html(cards)", "holds a list"),
        ("my_seat", "Label(name)", "Label('name')", "but it says `name`."),
        ("my_seat", "widgets.VBox(", "panels.Framed(*[widgets.Label(name)]) or (", "no frame"),
        ("MyDealer", "on_click(self.draw)", "on_click(self.draw())", "Leave out its brackets"),
        ("MyDealer", "widgets.VBox(", "panels.Framed(self.label) or (", "no frame"),
    ],
)
def test_other_slips_are_named(id, old, new, told):
    assert told in feedback(id, old, new)


def test_no_class_in_the_chapters_is_accused():
    namespace, accused = {"__name__": "__main__"}, []
    run_cell(SETUP + "InBetween = Deal", namespace)
    sources = [c.source for p in CHAPTERS for c in cells(p, "code") if not tagged(c, "your-turn")]
    sources += [*SOLUTIONS.values(), (ROOT / "tests/own_games.py").read_text(encoding="utf-8")]
    run_cell(sources[-1], namespace)
    tried = 0
    for source in sources:
        for tree in ast.parse(source).body:
            if isinstance(tree, ast.ClassDef):
                run_cell(ast.unparse(tree), namespace)
                accused += slips_in_class(namespace[tree.name], namespace)
                tried += 1
    assert tried > 20 and accused == []


def test_a_variable_that_only_shares_an_attributes_name_is_no_slip():
    namespace = {}
    source = """
limit = 21
def points(cards): ...
class Game:
    def __init__(self):
        self.limit, self.points, self.total, self.round = 0, 0, 0, 0
        self.limit = limit
    def play(self, move):
        total = round(points([]) + limit)
        self.total += total
        def later(self): ...
        return later
"""
    run_cell(source, namespace)
    assert slips_in_class(namespace["Game"], namespace) == []
