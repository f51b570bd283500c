"""A failing case is shown step by step, with what its run shows and no more."""

import sys

import pytest
from course_helpers import HASTY, cells, judged, run, tiny_course, told

from cardlib import parse_cards, reading
from cardlib_tools import display
from cardlib_tools.diagnosis import rerun
from cardlib_tools.model.verdict import Verdict

ROWS = "for x in [[], [4], [3, 1, 2], [5, 9, 4, 4], [7, 8]]:\n expect(answer, x, returns={})"
LOOSE = ROWS.format("{}, may_change=True")
FIRST = "for k in range(4):\n expect(answer, [7, 8, 9], k, returns=[7, 8, 9][:k])"
SEARCH = """for row in [[], [2, 5], [1, 4, 6]]:
 for x in [1, 4, 5, 9]:
  expect(answer, x, row, returns=sum(n < x for n in row))"""
LOOP = "def f(x, row):\n for i, n in enumerate(row):\n  if x <= n:\n   return i\n"

# The check, the answer, and words that it must be told.
CASES = [
    (ROWS.format("x"), "def f(x):\n out = [x[0]]\n return out + x[1:]", "when the list is empty"),
    (
        FIRST,
        "def f(x, k):\n r = []\n for n in x:\n  r += [n]\n  if len(r) == k:\n   break\n return r",
        "only when `k` is 0",
    ),
    (SEARCH, "def f(x, row):\n return 77", "`f(1, [2, 5])`"),
    (LOOSE.format("x"), "def f(x):\n x.pop(max(x))", "position 4, but `x` has 1 item."),
    (
        LOOSE.format("[]"),
        "def f(x):\n for i in range(len(x)):\n  x.pop(i)\n return x",
        "position 1",
    ),
    (
        LOOSE.format("[]"),
        "def f(x):\n while x:\n  if x[0] > 5:\n   x.remove(x[0])\n return x",
        "`x` never changes: it stays `[4]`",
    ),
    (ROWS.format("1"), "def f(x):\n return f(x) + f(x)", "`x` never changes"),
    (ROWS.format("sorted(x)"), "def f(x):\n r = ()\n r.append(x)\n return r", "A tuple or a"),
    (ROWS.format("sorted({*x})"), "def f(x):\n return set(x)", "is a set, but it should be a list"),
    (LOOSE.format("sorted(x)"), "def f(x):\n return x.reverse()", "`reverse` gives `None`"),
    (ROWS.format("1"), "def f(x):\n return {0}.remove(x[0])", "the set does not have"),
    (ROWS.format("'♠'"), "def f(x):\n return '♠\ufe0f'", "emoji keyboard"),
    (ROWS.format("x"), "def f(x):\n x.append(0)\n return 1", "Line 2: `x.append(0)` makes `x`"),
    (SEARCH, LOOP, "was reached.\n    The last time that line 3 ran: `x = 9`, `n = 5`."),
    (SEARCH, LOOP.replace("<=", "<") + " return len(row) % 3", "were both `1`"),
    (
        ROWS.format("len(x)"),
        "def f(x):\n if x == ():\n  return 0\n return len(x) or x[0]",
        "a list with a tuple",
    ),
    (
        LOOSE.format("list(dict.fromkeys(x))").replace("9, 4, 4", "4, 9, 4"),
        "def f(x):\n for n in x[:]:\n  if x.count(n) > 1:\n   x.remove(n)\n return x",
        "takes out the first item",
    ),
    (ROWS.format("1"), "def f(x):\n if x == 0:\n  n = 1\n return n", "a value in line 3, but"),
    (ROWS.format("x"), "def f(x):\n out == []\n return out + x", "Does any line give it one?"),
    (ROWS.format("x"), "def f(x):\n out = x[:]\n return Out", "almost the same: `out`"),
    (ROWS.format("1"), "def f(x):\n for n in len(x):\n  pass", "`len` gives one number"),
    (ROWS.format("x"), "def f(x):\n r = []\n for n in x:\n  r += n", "`+=` on a list needs"),
    (ROWS.format("x"), "def f(x):\n return [0] + len(x)", "joins a list only to a list"),
    (ROWS.format("x"), "def f(x):\n r = len(x)\n return 3 in r", "`r = len(x)` made `r` into `1`"),
    (ROWS.format("x"), "def f(x):\n r = x.copy\n r.pop()", "named but not called"),
    (ROWS.format("len(x)"), "def f(x):\n return len(x).real()", "a plain value has none"),
    (ROWS.format("77"), "def f(x):\n return x", "is a list, but it should be a number"),
    (SEARCH, "def f(x, row):\n return min(len(row), 1)", "never uses `x`"),
    (FIRST, "def f(x, k):\n while k > 2:\n  k = 0\n return x[k:]", "ended before its first turn"),
    (
        ROWS.format("7"),
        "def f(x):\n from collections import Counter\n c = Counter('aa')\n k = 'a'\n return c[k]",
        "`c = Counter({'a': 2})`, `k = 'a'`",
    ),
    (
        "expect(answer, parse_cards('Js')[0], returns={})",
        "def f(card):\n return {card.rank: {card.suit}}",
        "{Rank.JACK: {Suit.SPADES}}",
    ),
    (
        ROWS.format("[n for n in x if n > 3]"),
        "def f(x):\n r = []\n for n in x:\n  if n % 3:\n   r.append(n)\n return r",
        "the last test before that, and it was true.\n    The values there: `n = 1`",
    ),
]


@pytest.mark.parametrize(("check", "answer", "words"), CASES, ids=[case[2] for case in CASES])
def test_it_is_told_what_the_run_shows(tmp_path, check, answer, words):
    verdict = judged(tmp_path, check, answer, **({"limits": HASTY} if "while" in answer else {}))
    assert words in told(verdict) and verdict.steps


@pytest.mark.parametrize(
    ("check", "answer", "id"),
    [
        (SEARCH, LOOP, "return-in-loop"),
        (SEARCH, LOOP + "  elif x is None:\n   return 0\n", "return-in-loop"),
        (SEARCH, LOOP + "  elif x >= row[-1] - 1:\n   return len(row)\n", "return-in-loop"),
        (
            SEARCH,
            "def f(x, row):\n for i, n in enumerate(row):\n  at = len(row)\n  if x <= n:\n"
            "   at = i\n   break\n return at",
            "reset-in-loop",
        ),
        (FIRST, CASES[1][1], "wrong-variable"),
        (LOOSE.format("x[:]"), "def f(x):\n x.sort()\n return x", "not-called"),
        (
            "expect(answer, [], returns=0)",
            "def f(x):\n if x == () or x == []:\n  return 'none'",
            "list-or-tuple",
        ),
    ],
)
def test_it_is_not_blamed_for_what_is_right(tmp_path, check, answer, id):
    verdict = judged(tmp_path, check, answer)
    assert verdict.status == "failed" and (verdict.mistake and verdict.mistake.id) != id


@pytest.mark.parametrize("ending", ["r[::-1]", "r + [77]"])
def test_a_test_from_the_last_turn_of_a_loop_is_not_blamed_for_the_result(tmp_path, ending):
    answer = f"def f(x):\n r = []\n for n in x:\n  if n > 3:\n   r.append(n)\n return {ending}"
    verdict = judged(tmp_path, ROWS.format("[n for n in x if n > 3]"), answer)
    assert verdict.status == "failed" and "last test" not in told(verdict)


def test_an_answer_may_be_allowed_to_change_its_arguments(tmp_path):
    answer = "def f(x):\n return [x.pop(x.index(min(x))) for _ in x[:]]"
    assert judged(tmp_path, LOOSE.format("sorted(x)"), answer).status == "passed"
    assert judged(tmp_path, ROWS.format("sorted(x)"), answer).mistake.id == "changes-input"


def test_steps_are_folded_escaped_and_stored(tmp_path):
    check = "expect(answer, parse_cards('As'), returns=1)"
    verdict = judged(tmp_path, check, "def f(x):\n t = '<b>'\n return x[0]")
    assert verdict.steps[1:] == ((0, "2", "t = '<b>'", "t = '<b>'"), *verdict.steps[2:])
    html = display.as_html(verdict, 1).partition("<details")[2]
    assert "Step by step" in html and ">A♠</span>" in html and "<b>" not in html
    assert not html.partition(">")[0].endswith("open")
    assert Verdict.from_json(verdict.to_json()).steps == verdict.steps


def test_a_secret_version_is_not_stepped_through(tmp_path):
    check = "expect_test(answer, right=[abs], wrong={'a': lambda x: x})"
    assert judged(tmp_path, check, "def f(g):\n assert g(1) == 2").steps == ()


def test_grading_keeps_the_steps_and_names_odd_cells(tmp_path):
    wrong = cells(double="def shout(text):\n    return 1", three="t =\xa03")
    wrong[5]["source"] = "def last(row):\n    return row[0]"
    verdicts = run(tiny_course(tmp_path), wrong)[0].verdicts
    assert verdicts["double"].status == "not started"
    assert verdicts["three"].mistake.id == "odd-space"
    assert verdicts["last"].steps[-1] == (0, "", "← last", "returns 1")


def count_down(n):
    return count_down(n - 1) if n else "done"


def add_up(numbers):
    total = 0
    for number in numbers:
        total += number
    return total


def test_reading_steps_shows_calls_ends_and_errors():
    tracer = sys.gettrace()
    assert [step.depth for step in reading.steps(count_down, 1).steps] == [0, 0, 1, 1, 1, 0]
    long = repr(reading.steps(add_up, range(1000))).splitlines()
    assert len(long) <= 41 and "left out" in long[24] and long[-1].endswith("returns 499500")
    assert "TypeError" in repr(reading.steps(add_up, parse_cards("As"))).splitlines()[-1]
    assert "followed no further" in repr(reading.steps(count_down, -1))
    assert sys.gettrace() is tracer
    for wrong in ([add_up([1])], [add_up], [len, []]):
        with pytest.raises(TypeError, match="steps"):
            reading.steps(*wrong)


@pytest.mark.parametrize(
    ("old", "new", "is_read_again"),
    [
        ([[1, 2], [3]], [[1, 2], [3]], False),
        ({"a": [1]}, {"a": [1]}, False),
        ([[1, 2], [3]], [[1, 2], [4]], True),
        ([1, 2], [1.0, 2], True),
        ({"a": 1, "b": 1}, {"b": 1, "a": 1}, True),
    ],
)
def test_a_trace_reads_a_value_again_only_when_it_has_changed(old, new, is_read_again):
    before = rerun._read_variable(old, None)
    assert (rerun._read_variable(new, before) is not before) == is_read_again
