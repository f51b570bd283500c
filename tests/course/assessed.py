"""The tiny course, with a quiz that has a hidden check, a personal question and a written one."""

from random import Random

from course_helpers import Classroom, as_bytes, code, markdown, write_all

from cardlib_tools.marking.desk import Desk
from cardlib_tools.model.personal import seed

MARKER = "quince-7731"  # in every private file, and nowhere else
OPEN = """
from cardlib.course.checking import exercise, expect, expect_prediction, written_answer

@exercise("half", points=4, hidden=True)
def test_half(answer):
    for n in (2, 4, 6):
        expect(answer, n, returns=n // 2, mistakes={"It doubles.": 2 * n})

@exercise("next_up", points=2, deal=lambda rng: rng.randrange(10**6))
def test_next_up(answer, dealt):
    expect_prediction(answer, dealt + 1)

written_answer("why", points=3)
"""
HIDDEN = f"""
from cardlib.course.checking import exercise, expect, written_answer  # {MARKER}

@exercise("half", points=3)
def test_odd(answer):
    "It goes wrong on an odd number."
    expect(answer, 98765, returns=49382)

written_answer("why", rubric={{"Has a reason.": 2, "Has an example.": 1, "Rambles.": -1}})
"""
RIGHT_HALF = "def half(n):\n    return n // 2"
FLOAT_HALF = "def half(n):\n    print('saw', n)\n    return n / 2"
SOLUTIONS = (
    f"# {MARKER}\n# %% half right\n{RIGHT_HALF}\n# %% half wrong: odd number\n{FLOAT_HALF}\n"
    "# %% half wrong: doubles\nhalf = lambda n: 2 * n\n# %% next_up right\nnext_up = mine + 1\n"
)
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGA"
    "hKmMIQAAAABJRU5ErkJggg=="
)
PROMPT = "*Write your answer here.*"


def quiz_cells(id="", half=RIGHT_HALF, next_up="next_up = mine + 1", why="Because."):
    return [
        code(f'from cardlib.course import check, deal_me, hand_in\nstudent_id = "{id}"'),
        markdown("## Halve it"),
        code(half, "answer"),
        code('check("half")'),
        code('mine = deal_me("next_up")'),
        code(next_up, "answer"),
        code('check("next_up")'),
        markdown("## Say why"),
        markdown(why) | {"metadata": {"tags": ["answer"]}},
        code('check("why")'),
        code('hand_in("test")'),
    ]


def quiz(id="", **answers):
    return as_bytes(quiz_cells(id, **answers), "test")


def dealt_to(id, term=""):
    return Random(seed(term, "next_up", id)).randrange(10**6)


class Assessed(Classroom):
    def __init__(self, folder):
        super().__init__(folder)
        blank = quiz(half="def half(n):\n    ...", next_up="next_up = ...", why=PROMPT)
        files = {
            "exercises/test.ipynb": blank,
            "exercises/checks/test_test.py": OPEN,
            "exercises/hidden/test_test.py": HIDDEN,
            "exercises/hidden/test.py": SOLUTIONS,
            "exercises/hidden/test.md": f"## why\nBe kind. {MARKER}\n",
        }
        write_all(self.course.root, files)

    def grade(self, *flags, chapters="test", exit_code=0):
        return super().grade(*flags, chapters=chapters, exit_code=exit_code)

    def command(self, name, *arguments):
        return [name, *map(str, arguments), "--course", str(self.course.root), "--chapters", "test"]

    def desk(self, marker, question="why"):
        desk = Desk(self.out)
        desk.sign_in(marker)
        desk.choose(question)
        return desk


def turn_to(desk, text):
    """Go to the first answer that holds this text, and return its id."""
    desk.move(-1000)
    for _ in range(desk.view()["count"]):
        if text in (paper := desk.view()["paper"])["text"]:
            return paper["id"]
        desk.move(1)
    raise AssertionError(f"no answer holds {text!r}")
