"""A mistake is named only on evidence."""

import pytest
from course_helpers import judged, told

from cardlib_tools.diagnosis.functions import student_functions
from cardlib_tools.diagnosis.repair import search
from cardlib_tools.diagnosis.repair.rules import RULES

EVENS = """
for row in [[2], [1], [2, 4], [1, 2, 3, 4], [6, 5, 4, 4, 3, 8, 0], []]:
    expect(answer, row, returns=[n for n in row if n % 2 == 0])"""
TOTAL = """
for row in [[3], [1, 2], [5, 9, 4], [7, 7, 2, 8, 1], [10, 3, 6]]:
    expect(answer, row, returns=sum(row))"""
TWO = "for a in range(1, 14):\n for b in range(1, 14):\n  expect(answer, a, b, returns={})"
ROW = "for x in [[3, 1, 2], [5, 9, 4, 4], [7, 8], [6, 2, 2, 9, 1]]:\n expect(answer, x, {})"
GRID = "import numpy\nx = numpy.arange(6).reshape(2, 3)\nexpect(answer, x, returns={})"
TEST = "expect_test(answer, right=[abs], wrong={'a': lambda x: x})"
LOOP = "def f(x):\n r = []\n for n in x:\n  if n % 2 == 0:\n   {}\n return r"

# One answer for each mistake in the table: its check, its code, and the line that is to blame.
EXAMPLES = {
    "return-in-loop": (TOTAL, "def f(x):\n t = 0\n for n in x:\n  t += n\n  return t", 5),
    "reset-in-loop": (TOTAL, "def f(x):\n for n in x:\n  t = 0\n  t += n\n return t", 3),
    "kept-between-turns": (
        ROW.format("returns=[n + 1 for n in x]"),
        "def f(x):\n k = 1\n r = []\n for n in x:\n  k = k + n\n  r.append(k)\n return r",
        5,
    ),
    "kept-between-calls": (
        EVENS,
        "r = []\n" + LOOP.format("r.append(n)").replace("r = []", "1"),
        1,
    ),
    "changed-while-looping": (
        ROW.format("leaves=[n for n in x if n % 2]"),
        "def f(x):\n for n in x:\n  if n % 2 == 0:\n   x.remove(n)",
        2,
    ),
    "overwriting-swap": (
        ROW.format("leaves=x[1::-1] + x[2:]"),
        "def f(x):\n x[0] = x[1]\n x[1] = x[0]",
        2,
    ),
    "result-thrown-away": (ROW.format("returns=sorted(x)"), "def f(x):\n sorted(x)\n return x", 2),
    "method-gives-none": (ROW.format("returns=sorted(x)"), "def f(x):\n return x[:].sort()", 2),
    "no-return": (
        "assert answer(2, 1)\nassert answer(1, 2) == False",
        "def f(a, b):\n if a > b:\n  return True",
        2,
    ),
    "alias-for-copy": (ROW.format("returns=x[:-1]"), "def f(x):\n y = x\n y.pop()\n return y", 2),
    "rebinds-name": (ROW.format("leaves=x[1:]"), "def f(x):\n x = x[1:]", 2),
    "item-for-list": (
        ROW.format("returns=x + x"),
        "def f(x):\n y = x[:]\n y.append(x)\n return y",
        3,
    ),
    "compared-once": (TWO.format("a in (b, 7)"), "def f(a, b):\n return a == b or 7", 2),
    "brackets": (TWO.format("(a + b) % 10"), "def f(a, b):\n return a + b % 10", 2),
    "brackets-in-test": (
        TWO.format("a > 5 and (b > 9 or b < 3)"),
        "def f(a, b):\n return a > 5 and b > 9 or b < 3",
        2,
    ),
    "assert-tuple": (TEST, "def f(g):\n assert (g(-1) == 1, 'no')", 2),
    "no-assert": (TEST, "def f(g):\n assert g(1)\n g(-1) == 1", 3),
    "division": (TWO.format("a / b"), "def f(a, b):\n return a // b", 2),
    "caret": (TWO.format("a * a"), "def f(a, b):\n return a ^ 2", 2),
    "fraction-of-float": (
        TWO.format("Fraction(a, b)"),
        "from fractions import Fraction\ndef f(a, b):\n return Fraction(a / b)",
        3,
    ),
    "not-called": (ROW.format("returns=x"), "def f(x):\n return x.copy", 2),
    "if-for-while": (TWO.format("a % b"), "def f(a, b):\n if a >= b:\n  a -= b\n return a", 2),
    "boundary": (TWO.format("a > b"), "def f(a, b):\n return a >= b", 2),
    "range-off-by-one": (TOTAL, "def f(x):\n return sum(x[i] for i in range(len(x) + 1))", 2),
    "randint-off-by-one": (
        "expect_chances(chances(answer), dict.fromkeys(range(4), Fraction(1, 4)))",
        "def f(rng):\n return rng.randint(0, 4)",
        2,
    ),
    "position-off-by-one": (ROW.format("returns=x[-1]"), "def f(x):\n return x[len(x)]", 2),
    "wrong-end": (ROW.format("leaves=x[1:]"), "def f(x):\n x.pop()", 2),
    "direction": (ROW.format("returns=max(x)"), "def f(x):\n return min(x)", 2),
    "comparison": (EVENS, LOOP.format("r.append(n)").replace("==", "!="), 4),
    "is-for-equals": (ROW.format("returns=True"), "def f(x):\n return x is x[:]", 2),
    "and-for-or": (TWO.format("a > 5 or b > 5"), "def f(a, b):\n return a > 5 and b > 5", 2),
    "array-and": (GRID.format("(x > 1) & (x < 4)"), "def f(x):\n return x > 1 and x < 4", 2),
    "axis": (GRID.format("[3, 12]"), "def f(x):\n return x.sum(axis=0)", 2),
    "overwrites-total": (TOTAL, "def f(x):\n t = 0\n for n in x:\n  t = +n\n return t", 4),
    "operator": (TWO.format("a * b"), "def f(a, b):\n return a + b", 2),
    "sign-ignored": (TWO.format("abs(a - b)"), "def f(a, b):\n return a - b", 2),
    "swapped": (TWO.format("b - a"), "def f(a, b):\n return a - b", 2),
    "part-for-whole": (
        "for card in Deck():\n expect(answer, card, returns=card.rank == 14)",
        "def f(card):\n return card == 14",
        2,
    ),
    "text-for-value": (TWO.format("'hit'"), "def f(a, b):\n return 'Hit'", 2),
    "fixed-size": (ROW.format("returns=sum(x) / len(x)"), "def f(x):\n return sum(x) / 52", 2),
    "number": (TWO.format("13 * a + b"), "def f(a, b):\n return 12 * a + b", 2),
    "true-for-false": (
        TWO.format("a > 9"),
        "def f(a, b):\n if a > 9:\n  return True\n return True",
        4,
    ),
    "indentation": (EVENS, LOOP.format("m = n\n  r.append(n)"), 6),
    "elif-for-if": (
        TWO.format("(a > 5) + (b > 5)"),
        "def f(a, b):\n t = 0\n if a > 5:\n  t += 1\n elif b > 5:\n  t += 1\n return t",
        5,
    ),
    "missing-else": (
        TWO.format("max(a, b)"),
        "def f(a, b):\n if a > b:\n  t = a\n t = b\n return t",
        4,
    ),
    "leaves-loop": (
        EVENS,
        "def f(x):\n r = []\n for n in x:\n  if n % 2: break\n  r += [n]\n return r",
        4,
    ),
    "wrong-variable": (TWO.format("a * b + b"), "def f(a, b):\n return a * b + a", 2),
    "unsorted": (ROW.format("returns=sorted(x)"), "def f(x):\n return list(x)", 2),
    "kind-of-value": (TWO.format("a + b"), "def f(a, b):\n return str(a + b)", 2),
    "order-of-lines": (
        TWO.format("(a + b) * 2"),
        "def f(a, b):\n a *= 2\n a += b\n return a",
        2,
    ),
    "too-much": (TWO.format("a > b"), "def f(a, b):\n return a > b and a % 2 == b % 2", 2),
    "unequal-chain": (TWO.format("len({a, b, 3}) == 3"), "def f(a, b):\n return a != b != 3", 2),
    "best-not-updated": (
        ROW.format("returns=x.index(max(x))"),
        "def f(x):\n at = m = 0\n for i in range(len(x)):\n  if x[i] > m:\n   at = i\n return at",
        4,
    ),
    "brackets-of-call": (TWO.format("abs(a - b)"), "def f(a, b):\n return abs(a) - b", 2),
    "minus-zero": (
        "for n in range(4):\n expect(answer, [7, 8, 9], n, returns=[7, 8, 9][3 - n :])",
        "def f(x, n):\n return x[-n:]",
        2,
    ),
    "emoji": (TWO.format("True"), "def f(a, b):\n return chr(9824) == '♠\ufe0f'", 2),
    "backwards-loop": (
        ROW.format("leaves=[n for n in x if n % 2]"),
        "def f(x):\n for i in range(len(x)):\n  if x[i] % 2 == 0:\n   del x[i]",
        2,
    ),
    "value-off-by-one": (ROW.format("returns=len(x) - 1"), "def f(x):\n return len(x)", 2),
}


@pytest.mark.parametrize("id", [mistake.id for mistake, _ in RULES])
def test_each_mistake_is_found_on_its_line(tmp_path, id):
    check, answer, line = EXAMPLES[id]
    verdict = judged(tmp_path, check, answer)
    assert verdict.mistake.id == id
    assert verdict.line == f"Line {line}: `{answer.splitlines()[line - 1].strip()}`"


# Right code that holds something for every rule to change.
INNOCENT = """def tempting(a, b):
 from fractions import Fraction
 from random import Random
 import numpy
 x = sorted([a, b, 3, 14])
 y = x
 t = 0
 for i in range(len(x)):
  n = x[i] // 2 + a % 3 * 2
  t += n
  if n > t or n == a and b != n != 3:
   break
 for n in x:
  if n is None:
   return -a
 for n in x:
  if n < 0:
   continue
  else:
   t = abs(t) - 1
 for i in range(1):
  x.pop()
  y.append(min(a, b) ^ 1)
 x.sort()
 print(t)
 assert (t is not None) == True
 print(x[-b:], Fraction(a / 1), Random(1).randint(0, 4), numpy.ones((2, 2)).sum(axis=0), "♠\ufe0f")
 if a == b or x:
  assert (a, "always")
 for n in x:
  return t, len(x), LIMIT
"""
# Its caller has the one real mistake, which no small change can repair.
CALLER = "def f(a, b):\n return tempting(a, b)[0], 0"


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule[0].id)
def test_each_rule_stays_silent_on_code_that_is_right(tmp_path, monkeypatch, rule):
    monkeypatch.setattr("cardlib_tools.diagnosis.repair.rules.plausible", lambda doubts: [rule])
    right = "LIMIT = 21\n" + INNOCENT.replace("t = 0", "t = 0; a = a")
    check = f"exec({right!r}, ours := {{}})\nfor a, b in [(1, 2), (5, 3), (8, 8), (9, 4)]:\n"
    check += " expect(answer, a, b, returns=(ours['tempting'](a, b)[0], a**3 + b))"
    namespace = {}
    verdict = judged(tmp_path, check, right + CALLER, namespace=namespace)
    assert list(search._mutated(student_functions(namespace["tempting"], namespace), [rule]))
    assert (verdict.status, verdict.mistake) == ("failed", None)


DOUBLE = "for n in range(2, 9):\n expect(answer, n, returns=2 * n, mistakes={})"


@pytest.mark.parametrize(
    ("mistakes", "answer", "named"),
    [
        ("{'Squares.': n * n}", "n * n", "Squares."),
        ("{'Squares.': n * n}", "[0, 0, 4, 9, 1, 1, 1, 1, 1][n]", None),
        ("{'Squares.': n * n}", "9 if n == 3 else 2 * n", None),
        ("{'Cubes.': n**3 - 18, 'Squares.': n * n}", "n * n", "Squares."),
        ("{'Odd.': lambda got: got % 2 if type(got) is int else 0}", "ord(chr(4 * n + 3))", "Odd."),
        ("{'Anything.': lambda got: True}", "ord('a')", None),
    ],
)
def test_a_known_mistake_must_hold_on_all_the_cases(tmp_path, mistakes, answer, named):
    verdict = judged(tmp_path, DOUBLE.format(mistakes), f"f = lambda n: {answer}")
    assert (verdict.mistake and verdict.mistake.text) == named


def test_the_planted_bug_is_left_for_the_student(tmp_path):
    given = "def f(a, b):\n c = a\n return c >= b"
    verdict = judged(tmp_path, TWO.format("a > b"), given.replace("= a", "= +a"), starter=given)
    assert (verdict.mistake.id, verdict.line) == ("given-bug", "")
    verdict = judged(tmp_path, TWO.format("a > b"), given.replace(">=", "<"), starter=given)
    assert verdict.line == "Line 3: `return c < b`"


def test_the_search_leaves_the_students_code_and_values_alone(tmp_path):
    answer = "seen = [1]\ndef f(a, b):\n while a > 99:\n  seen.append(a)\n  a -= 1\n return 77"
    namespace = {}
    first = judged(tmp_path, TWO.format("a * b"), answer, namespace=namespace)
    assert first.mistake is None and first == judged(tmp_path, TWO.format("a * b"), answer)
    assert (namespace["seen"], namespace["f"](1, 2)) == ([1], 77)
    assert set(namespace) == {"__builtins__", "seen", "f"}


def test_the_checks_own_work_counts_against_the_search(tmp_path):
    check = "for n in range({}): (lambda: n)()\nassert answer(3, 3) is False"
    answer = "def f(a, b):\n return a >= b"
    lines = [judged(tmp_path, check.format(turns), answer).line for turns in (10, 700_000)]
    assert lines == ["Line 2: `return a >= b`", ""]


def test_code_that_touches_files_is_not_changed(tmp_path):
    answer = "import os\ndef f(a, b):\n return os and a >= b"
    assert judged(tmp_path, TWO.format("a > b"), answer).line == ""


def test_the_smallest_failing_case_is_shown_with_what_it_printed(tmp_path):
    check = "for x in [[], [1, 2, 3], [4], [5, 6]]:\n expect(answer, x, returns=7)"
    said = told(judged(tmp_path, check, "f = lambda x: print('got', x) or 0.5"))
    assert "`f([4])` should give `7`" in said and said.endswith("printed:\n    `got [4]`")


def test_a_long_result_is_shown_only_where_it_differs(tmp_path):
    check = "expect(answer, 90, returns=list(range(90)))"
    said = told(judged(tmp_path, check, "f = lambda n: [i % 77 for i in range(n)]"))
    assert "position 77 should be `77`, but yours is `0`" in said and len(said) < 200


def test_a_test_that_rejects_right_code_is_shown_both_sides(tmp_path):
    said = told(judged(tmp_path, TEST, "def f(g):\n x = [-2]\n assert g(x.pop()) == 5 * 5"))
    assert "On the left is `2` (int), and on the right `25` (int)." in said


@pytest.mark.parametrize(
    ("body", "id"),
    [("assert g(0) == 0", "too-weak"), ("g(-1)", "no-assert"), ("print(g(-1))", "test-prints")],
)
def test_a_test_that_catches_nothing_is_told_why(tmp_path, body, id):
    assert judged(tmp_path, TEST, f"def f(g):\n {body}").mistake.id == id


def test_a_float_that_is_nearly_equal_is_named_as_such(tmp_path):
    answer = "def f(g):\n assert g(-0.3) == 0.1 + 0.2"
    assert judged(tmp_path, TEST, answer).mistake.id == "inexact-float"


def test_an_error_with_many_causes_is_given_none(tmp_path):
    assert judged(tmp_path, TOTAL, "def f(x):\n raise ValueError('odd')").mistake is None


def test_a_fresh_variable_that_passes_a_few_yes_or_no_cases_by_luck_is_not_named(tmp_path):
    check = """
for x, wanted in [([1, 1], True), ([2, 1], True), ([2, 3], False), ([3, 3, 1, 1], True)]:
 expect(answer, x, returns=wanted)"""
    answer = "def f(x):\n ones = 0\n for n in x:\n  if n == 1:\n   ones += 1\n return ones == 1"
    assert judged(tmp_path, check, answer).mistake.id == "comparison"


FIRST_CARDS = "def f(cards, count):\n return cards[:count]"
LAST = "for x in [[1, 2, 3], [4, 5, 6, 7], [8, 9, 1, 2, 3]]:\n for n in {}:\n  expect({})"
LAST_CARDS = "answer, x, n, returns=x[len(x) - n :]"


@pytest.mark.parametrize(
    ("check", "answer", "id"),
    [
        ("expect(answer, [1, 2, 3], 2, returns=[2, 3])", FIRST_CARDS, None),
        ("assert answer([1, 2, 3], 2) == [2, 3]", FIRST_CARDS, None),
        ("expect(answer, 2, 2, returns=4)", "def f(a, b):\n return a - b", None),
        (LAST.format("[len(x) - 1]", LAST_CARDS), FIRST_CARDS, "wrong-end"),
        (LAST.format("[0, len(x) - 1]", LAST_CARDS), FIRST_CARDS, "wrong-end"),
        (LAST.format("range(len(x))", LAST_CARDS), FIRST_CARDS, "wrong-end"),
        (ROW.format("returns=x[-1]"), "def f(x):\n return x[0]", "wrong-end"),
    ],
)
def test_a_repair_that_passes_by_luck_is_not_named(tmp_path, check, answer, id):
    verdict = judged(tmp_path, check, answer)
    assert (verdict.status, verdict.mistake and verdict.mistake.id) == ("failed", id)
