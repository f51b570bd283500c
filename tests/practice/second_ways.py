"""Tools to answer a practice question again, from only what the student is shown."""

import io
import re
import runpy
from contextlib import redirect_stdout
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from cardlib import Rank, Suit
from cardlib.course.forms import Form, LineQuestion

FOLDER = Path(__file__).resolve().parents[2] / "exercises" / "checks" / "practice"
DEALS = 100
RED = (Suit.HEARTS, Suit.DIAMONDS)


def forms_of(first, last):
    """Each form of these chapters, as the arguments `name` and `form` of a test."""
    return [
        pytest.param(name, value, id=f"{path.stem[:2]}-{name}")
        for path in sorted(FOLDER.glob("[0-9]*.py"))
        if first <= int(path.stem[:2]) <= last
        for name, value in runpy.run_path(str(path)).items()
        if isinstance(value, Form)
    ]


def compare(name, form, ways):
    """`ways[name](question)` gives the answer. For a faulty line, it says if the code works."""
    assert name in ways, f"The form {name} has no second way."
    for seed in range(DEALS):
        question = form.deal(Random(seed))
        if isinstance(question, LineQuestion):
            assert not works(ways[name], question, question.code), question
            assert works(ways[name], question, mended(question)), question
        elif isinstance(question.answer, float):
            assert ways[name](question) == pytest.approx(question.answer, rel=1e-5), question
        else:
            assert ways[name](question) == question.answer, question


def works(way, question, code):
    try:
        return way(question, code)
    except (AttributeError, IndexError, NameError, TypeError):
        return False


def mended(question):
    """The code, with the blamed line changed as the solution says."""
    number, repair = re.search(r"Line (\d) should be `(.+)`", question.solution).groups()
    assert int(number) == question.answer
    lines = question.code.splitlines()
    faulty = lines[question.answer - 1]
    lines[question.answer - 1] = faulty.replace(faulty.strip(), repair)
    return "\n".join(lines)


def numbers(text):
    """The whole numbers and fractions in a text, in order."""
    found = re.findall(r"\d+(?:,\d{3})*(?:/\d+)?", text)
    return [Fraction(word) if "/" in word else int(word.replace(",", "")) for word in found]


def run(code, **names):
    """The names that the code leaves."""
    exec(code, names)
    return names


def printed(code, **names):
    with redirect_stdout(io.StringIO()) as output:
        run(code, **names)
    return output.getvalue().strip()


def share(outcomes, event):
    """The share of equally likely outcomes for which the event is true."""
    results = [bool(event(outcome)) for outcome in outcomes]
    return Fraction(sum(results), len(results))


def is_a(kind, card):
    if kind == "face card":
        return card.rank in (Rank.JACK, Rank.QUEEN, Rank.KING)
    if kind in ("red", "black"):
        return (card.suit in RED) == (kind == "red")
    return kind in card.name.lower()


def only(items):
    [item] = items
    return item
