"""Quizzes with one source, and a graded folder that holds two assignments.

sources/NAME/       course/ with the source, handed-in/ with work on its release, and the grades
two-assignments/    graded/, whose earlier-quiz_1/ has an override and a mark given by hand
"""

import io
import re
import shutil
import tempfile
from contextlib import chdir, redirect_stdout
from importlib import import_module
from pathlib import Path

import nbformat
from freezing import cardlib, filled, notebook_of, save
from nbclient import NotebookClient

RIGHT = {
    "hearts_in": "def hearts_in(cards):\n    return sum(c.suit == Suit.HEARTS for c in cards)",
    "bottom_of": "def bottom_of(cards, count):\n    return cards[len(cards) - count :]",
    "why_unchanged": "The same cards are there.",
}
WRONG = {
    "hearts_in": "def hearts_in(cards):\n    return len(cards)",
    "bottom_of": "def bottom_of(cards, count):\n    return cards[-count:]",
    "my_rank_total": "my_rank_total = len(my_cards)",
    "why_unchanged": "It is luck.",
}
WORK_ON_SLOPPY = {
    "right": {
        "last_of": "def last_of(cards, count):\n    return cards[len(cards) - count :]",
        "half_of": "def half_of(cards):\n    return len(cards) // 2",
        "turned": "def turned(cards):\n    return cards[::-1]",
    },
    "nearly": {  # each of these fails only the test that was meant to be hidden
        "last_of": "def last_of(cards, count):\n    return cards[-count:]",
        "half_of": "def half_of(cards):\n    return (len(cards) + 1) // 2",
        "turned": "def turned(cards):\n    return [cards[1], cards[0]]",
    },
    "wrong": {
        "last_of": "def last_of(cards, count):\n    return cards[:count]",
        "half_of": "def half_of(cards):\n    return len(cards)",
        "turned": "def turned(cards):\n    return cards",
    },
    "blank": {},
}


def new_course(course):
    """An instructor's course that has only the term's word."""
    save(course / "exercises/checks/term.txt", "spring\n")
    return course


def freeze_new_quiz():
    home = Path("sources/quiz_1")
    course = new_course(home / "course")
    cardlib("new", "quiz_1", "--course", course)
    with tempfile.TemporaryDirectory() as week:
        cardlib("release", week, "--course", course, "--chapters", "quiz_1")
        blank = Path(week, "exercises/quiz_1.ipynb")
        work = {
            "ann": right_work(blank, "ann"),
            "bo": run(filled(blank, "bo", WRONG), blank.parent),
            "cy": edited(right_work(blank, "cy0"), '"cy0"', '"cy"'),  # shows another id's deal
            "di": edited(right_work(blank, "di"), "Suit.HEARTS", "Suit.CLUBS"),  # shows a pass
            "ed": filled(blank, "ed", {}),
        }
    hand_in_and_grade(home, work)


def freeze_sloppy_quiz():
    home = Path("sources/sloppy")
    course = new_course(home / "course")
    text = Path(__file__).with_name("sloppy_quiz.txt").read_text(encoding="utf-8")
    cells = re.findall(r"(?ms)^%% (\w+)\n(.*?)(?=^%%|\Z)", text)
    save(course / "exercises/hidden/sloppy.ipynb", notebook_of(*cells))
    with tempfile.TemporaryDirectory() as week:
        cardlib("release", week, "--course", course, "--chapters", "sloppy")
        blank = Path(week, "exercises/sloppy.ipynb")
        work = {name: filled(blank, name, answers) for name, answers in WORK_ON_SLOPPY.items()}
    hand_in_and_grade(home, work)


def right_work(blank, student):
    """quiz_1, answered and run. The total is typed as a number, so it fits only this deal."""
    names = {"student_id": student}
    with chdir(blank.parent), redirect_stdout(io.StringIO()):
        exec("from cardlib.course import deal_me\ncards = deal_me('my_rank_total')", names)
    total = {"my_rank_total": f"my_rank_total = {sum(card.rank for card in names['cards'])}"}
    return run(filled(blank, student, RIGHT | total), blank.parent)


def run(notebook, folder):
    """The notebook with its outputs. The last cell is not run, since it needs the saved file."""
    notebook = nbformat.from_dict(notebook)
    hand_in = notebook.cells.pop()
    NotebookClient(
        notebook, record_timing=False, resources={"metadata": {"path": folder}}
    ).execute()
    notebook.cells.append(hand_in)
    return notebook


def edited(notebook, old, new):
    """The notebook after a change that was saved and never run."""
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace(old, new)
    return notebook


def grade(home, out):
    course = ["--course", home / "course", "--chapters", home.name]
    cardlib("grade", home / "handed-in", "--out", out, *course)


def hand_in_and_grade(home, work):
    for student, notebook in work.items():
        save(home / f"handed-in/{student}/{home.name}.ipynb", notebook)
    with tempfile.TemporaryDirectory() as out:
        grade(home, out)
        shutil.copy(Path(out, "grades.csv"), home)
        shutil.copy(Path(out, "students.csv"), home)


def freeze_two_assignments():
    """Grade quiz_1 and then chapter 14 into one folder. Their work must be frozen already."""
    quiz, graded = Path("sources/quiz_1"), Path("two-assignments/graded")
    grade(quiz, graded)
    with (graded / "overrides.csv").open("a", encoding="utf-8") as file:
        file.write("bo,hearts_in,0.5,Close enough,\n")
    mark_by_hand(graded)
    grade(quiz, graded)
    cardlib("grade", "electives/class", "--out", graded, "--chapters", "14")


def mark_by_hand(graded):
    desk = import_module("cardlib_tools.marking.desk").Desk(graded)
    desk.sign_in("Kim")
    desk.choose("why_unchanged")
    desk.move(-99)
    while WRONG["why_unchanged"] not in desk.view()["paper"]["text"]:
        desk.move(1)
    answer = desk.view()["paper"]["id"]
    desk.toggle(answer, "The cards stay the same.")
    desk.comment(answer, "And the order?")
