"""Each mistake that a run shows by itself is named, and a look-alike that is right is not."""

import pytest
from course_helpers import judged

from cardlib_tools.diagnosis import signs
from cardlib_tools.model.verdict import Mistake

CHECK = """for x in [[], [2, 5, 2], [3, 1, 2], [5, 9, 5, 4], [8, 7, 7, 7, 6]]:
 expect(answer, x, returns=list(dict.fromkeys(x)), may_change=True)"""
# Every answer is wrong in more than one way, so that no repair can name the mistake instead.
WRONG = "return [0, len(x)]"

# The mistake, a body that has it, and one that only looks as if it had.
SIGNS = [
    ("returns-none", "if x == 0:\n  return 1", "if x != 0: return x.clear() and 1"),
    (
        "list-or-tuple",
        f"if x[:0] == ():\n  pass\n {WRONG}",
        f"if x[:0] in ([], ()):\n  pass\n {WRONG}",
    ),
    (
        "never-true",
        f"for n in x:\n  if n not in x:\n   pass\n {WRONG}",
        f"for n in x:\n  if n == 6:\n   pass\n {WRONG}",
    ),
    ("no-turns", f"while len(x) < 0:\n  pass\n {WRONG}", f"while x[4:]:\n  x = x[1:]\n {WRONG}"),
    (
        "one-turn",
        f"for n in x:\n  {WRONG}\n return []",
        f"for n in x:\n  return f(x[1:])\n {WRONG}",
    ),
    ("overwrites-input", f"x = []\n {WRONG}", f"x = x[1:]\n {WRONG}"),
    ("overwrites-input", f"for x in 'a':\n  pass\n {WRONG}", f"for x in [x]:\n  pass\n {WRONG}"),
    (
        "shrinks-under-range",
        f"for i in range(len(x)):\n  x.pop(i)\n {WRONG}",
        "for i in range(len(x)):\n  x.pop()\n return x[0]",
    ),
    (
        "removes-first",
        "if x:\n  x.remove(x[0])\n return x",
        "if x[1:]:\n  x.remove(x[1])\n return x",
    ),
    (
        "empty-loop",
        "for n in x[:0]:\n  pass\n return n",
        "for n in x[:0]:\n  pass\n if x == 0:\n  m = 1\n return m",
    ),
    ("returns-early", f"{WRONG}\n x.sort()", f"{WRONG}\n pass"),
    ("set-order", "return list(set(x))", "return list(set(x)) + [0, 0]"),
    ("sorts", "return sorted(set(x))", "return sorted(x)"),
    (
        "changed-while-looping",
        f"for n in x:\n  x.pop()\n {WRONG}",
        "x.reverse()\n for n in x:\n  while x.count(n) > 1:\n   x.remove(n)\n return x + []",
    ),
    ("method-gives-none", "x = x.sort()\n return x[5]", "x.sort()\n return {}.get(1)"),
    ("not-called", f"x.sort\n {WRONG}", f"x.sort()\n {WRONG}"),
    ("result-thrown-away", f"sorted(x)\n {WRONG}", f"y = sorted(x)\n {WRONG}"),
]


def named(tmp_path, body):
    verdict = judged(tmp_path, CHECK, f"def f(x):\n {body}")
    assert verdict.status == "failed"
    return verdict.mistake.id if verdict.line else None


@pytest.mark.parametrize(("id", "guilty", "innocent"), SIGNS, ids=[row[0] for row in SIGNS])
def test_it_is_named_only_where_it_is(tmp_path, id, guilty, innocent):
    assert named(tmp_path, guilty) == id
    assert named(tmp_path, innocent) != id


def test_every_sign_is_tried():
    ids = {value.id for value in vars(signs).values() if isinstance(value, Mistake)}
    assert ids <= {row[0] for row in SIGNS}


def test_a_none_is_followed_into_the_helper_that_made_it(tmp_path):
    verdict = judged(tmp_path, CHECK, "def g(x):\n y = 1\ndef f(x):\n return g(x)")
    assert (verdict.mistake.id, verdict.line) == ("returns-none", "Line 2: `y = 1`")
