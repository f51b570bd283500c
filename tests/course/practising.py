"""A small course with forms of practice question, and its panel driven without a browser."""

import re

from course_helpers import as_bytes, markdown, tiny_course, write_all
from panel_driver import words

from cardlib.course._practice.panel import open_practice
from cardlib_tools.courses.course import Course

HEAD = """from fractions import Fraction
from cardlib.course.forms import ChanceQuestion, ChoiceQuestion, LineQuestion, NumberQuestion, form
"""
DOUBLING = """
@form("Doubling", section="Twice")
def {name}(rng):
    n = rng.randint(1, 90)
    return NumberQuestion(
        text=f"{name}: what is twice {{n}}?",
        answer=2 * n,
        mistakes={{"That is the square.": n * n}},
        solution="Add it to itself.",
        python=f"2 * {{n}}",
    )
"""


def doubling(*names):
    return HEAD + "".join(DOUBLING.format(name=name) for name in names)


def course_with_forms(folder, first=None, second=None):
    course = tiny_course(folder)
    chapter = as_bytes([markdown("# Tiny\n\n## Twice")], None)
    files = {
        "notebooks/01_tiny.ipynb": chapter,
        "notebooks/02_more.ipynb": chapter,
        "exercises/practice.ipynb": (Course.installed().exercises / "practice.ipynb").read_bytes(),
        "exercises/checks/practice/01_tiny.py": first or doubling("a", "b", "c"),
        "exercises/checks/practice/02_more.py": second or doubling("d", "e", "f"),
    }
    write_all(folder, files)
    return course


def start(course, chapters=None, seed=0):
    return open_practice(chapters, course.exercises, seed)


def send(panel, action, value="", number=None):
    """Send what the browser sends."""
    sent = {"action": action, "value": value, "number": number or panel._felt.number}
    panel._felt._handle_custom_msg(sent, [])


def asked(panel):
    """The name of the form that is on the table, and its right answer."""
    name, n = re.search(r"(\w): what is twice (\d+)", words(panel)).groups()
    return name, 2 * int(n)


def answer(panel, is_right):
    """Answer the question, move on, and return the name of its form."""
    name, right = asked(panel)
    send(panel, "type", str(right if is_right else right + 1))
    send(panel, "next")
    return name
