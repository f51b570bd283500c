"""The helpers that checks are written with, and the mistakes that are named everywhere."""

from fractions import Fraction
from functools import partial
from random import Random

import numpy as np
import pytest
from course_helpers import HASTY, PATIENT, judged, told
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Deck, Hand, parse_cards, poker, shuffles
from cardlib.course.checking import piles, same, sealed, show
from cardlib_tools.judge.suite import needs_pytest
from cardlib_tools.limits import Limits
from cardlib_tools.model.values import seal


@pytest.fixture
def judge(tmp_path):
    return partial(judged, tmp_path)


TOP = "expect(answer, [1, 2, 3], returns=[1, 2])"
DEAL = "expect(answer, Deck.from_cards(parse_cards('As Kd')), returns=parse_cards('As'), "
DEAL += "leaves=parse_cards('Kd'))"


@pytest.mark.parametrize(
    ("check", "answer", "id"),
    [
        (TOP, "def f(x): print(x[:2])", "prints"),
        (TOP, "f = lambda x: x.copy().sort()", "returns-none"),
        (TOP, "def f(): return 1", "parameters"),
        (TOP, "f = lambda x: str(x[:2])", "text"),
        (TOP, "def f(x): return [x[:2]]", "wrapped"),
        (TOP, "f = lambda x: [2, 1]", "reversed"),
        (TOP, "def f(x): return helper(x)", "undefined"),
        (TOP, "def f(x): return f(x)", "recursion"),
        (TOP, "def f(x): return input()", "input"),
        (TOP, "def f(x): raise SystemExit", "exit"),
        (TOP, "def f(x):\n return {[1]: 2}", "unhashable"),
        (TOP, "import numpy\ndef f(x):\n return 0 < numpy.ones(2) < 2", "array"),
        (TOP, "from cardlib import Hand\ndef f(x):\n Hand().append(x)", "hand"),
        (
            "expect(answer, 1, raises=ValueError)",
            "def f(x):\n return ValueError()",
            "returns-error",
        ),
        (TOP, "def f(x):\n while True: pass", "endless"),
        (TOP, "def f(x):\n while True: print(x)", "endless"),
        (TOP, "import time\ndef f(x):\n while True: time.sleep(1)", "endless"),
        (TOP, "def f(x):\n while True:\n  try: x[9]\n  except Exception: pass", "endless"),
        ("expect(answer, [[1]], returns=1)", "def f(x): return x[0].pop()", "changes-input"),
        ("assert answer(1) == 2", "f = lambda x: print(end='')", "returns-none"),
        ("assert answer(1) == 2", "def f(x): print(2)", "prints"),
        ("len(call(answer, 1))", "f = lambda x: 5", "kind"),
        (
            "expect_prediction(answer, 0.5)",
            "from cardlib.chance import Distribution\nf = Distribution([1, 2])",
            "whole-table",
        ),
        ("expect_prediction(answer, Fraction(1, 4))", "f = 25", "percentage"),
        ("expect_prediction(answer, Fraction(1, 3))", "f = 0.333", "rounded"),
    ],
)
def test_mistakes_are_named(judge, check, answer, id):
    verdict = judge(check, answer, limits=HASTY if id == "endless" else PATIENT)
    assert (verdict.status, verdict.credit, verdict.mistake.id) == ("failed", 0, id)
    assert verdict.mistake.text in told(verdict)


@pytest.mark.parametrize(
    ("check", "answer", "words"),
    [
        (TOP, "def f(x): x.pop(); return x", "changed its input from `[1, 2, 3]` to `[1, 2]`"),
        (TOP, "def F(x): return x[:2]", "seems to be called `F`"),
        (TOP, "f = 3", "should be a function"),
        (TOP, "import pytest\ndef f(x): pytest.fail('no')", "not right yet"),
        (
            TOP,
            "class E:\n def __eq__(s, o): return True\ndef f(x): return [E(), E()]",
            "should give",
        ),
        ("expect(answer, 1, raises=ValueError)", "def f(x): return 0", "should raise ValueError"),
        (DEAL, "def f(deck): return deck[:1]", "the deck should hold `K♦`"),
        ("assert answer(1) == 2", "def f(x): return 5", "assert 5 == 2"),
        ("assert(answer == 4)", "f = 5", "assert 5 == 4"),
        ("expect_prediction(answer, 7)", "f = '7'", "without quotes"),
        ("expect_prediction(answer, 7000)", "f = 7,000", "without quotes, commas"),
        ("expect_prediction(answer, 7)", "f = {1: 7}.get", "takes round brackets"),
        ("expect_prediction(answer, 7)", "f = float('nan')", "not the right value"),
    ],
)
def test_a_failure_is_told_with_its_facts(judge, check, answer, words):
    verdict = judge(check, answer)
    assert (verdict.status, verdict.credit) == ("failed", 0)
    assert words in told(verdict)


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        (TOP, "def f(x): return tuple(x[:2])"),
        (TOP, "import numpy\ndef f(x): return numpy.array(x)[:2]"),
        (TOP, "def f(x): yield from x[:2]"),
        (TOP, "def f(x):\n print('debugging')\n return x[:2]"),
        (DEAL, "def f(deck): return list(deck.draw(1))"),
        ("expect(answer, 1, raises=ValueError)", "def f(x): raise ValueError"),
        ("expect(answer, object(), returns=1)", "def f(x): return 1"),
        ("expect_prediction(answer, Fraction(1, 3), within=0.001)", "f = 0.333"),
        ("with pytest.raises(KeyError):\n    answer()", "def f(): raise KeyError"),
    ],
)
def test_right_answers_of_any_shape_pass(judge, check, answer):
    assert told(judge(check, answer)).startswith("✓")


@pytest.mark.parametrize(
    "answer",
    ["", "f = ...", "f = [..., ...]", "def f(x):\n 'Doc.'\n ...", "class f:\n def m(s): pass"],
)
def test_blanks_are_not_started(judge, answer):
    assert judge(TOP, answer).status == "not started"


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("# we assert nothing, and need no pytest\nname = 'pytest'", False),
        ("def test(answer):\n    assert(answer)", True),
        ("from pytest import raises", True),
        ("class TestIt: pass", True),
    ],
)
def test_the_engine_is_chosen_by_the_code_and_not_its_comments(tmp_path, source, wanted):
    (tmp_path / "test_it.py").write_text(source)
    assert needs_pytest(tmp_path / "test_it.py") == wanted


def test_a_check_may_catch_what_the_answer_raises(judge):
    check = "with pytest.raises(KeyError):\n    call(answer, 1)\n"
    check += "try:\n    expect(answer, 1, returns=1)\nexcept KeyError:\n    fail('Mine.')"
    assert judge(check, "def f(x): raise KeyError").message == "Mine."


def test_a_traceback_holds_the_students_lines_and_none_of_ours(judge):
    answer = "from cardlib import Deck\ndef g():\n    Deck().draw(99)\ndef f(x):\n    g()"
    assert judge(TOP, answer).message.splitlines() == [
        "`f([1, 2, 3])` stopped with ValueError: Cannot draw 99: the deck has 52 left.",
        "Line 5 in f: `g()`",
        "Line 3 in g: `Deck().draw(99)`",
    ]


@pytest.mark.parametrize("check", ["pytest.skip('later')", "1 +", "pass\nreturn\n" + "@"])
def test_a_broken_check_is_not_the_students_fault(judge, check):
    verdict = judge(check, "f = 1")
    assert (verdict.status, verdict.credit) == ("grader error", 0)


@pytest.mark.parametrize(
    "answer",
    [
        "from cardlib.shuffles import fisher_yates as f",
        "from cardlib.shuffles import fisher_yates as g\ndef f(x, rng): g(x, rng)",
        "from cardlib import Deck\ndef f(x, rng): Deck.from_cards(x).shuffle(rng)",
    ],
)
def test_the_librarys_own_answer_earns_nothing(judge, answer):
    check = "expect_fair_shuffle(answer)"
    assert "ready-made" in told(judge(check, answer, "forbid=['cardlib.shuffles.fisher_yates']"))
    assert shuffles.fisher_yates.__code__.co_name == "fisher_yates"


@pytest.mark.parametrize(
    ("body", "passes"),
    [
        ("poker._strength(hand)[0]", False),
        ("max(map(poker._strength, [hand]))[0]", False),
        ("cached(tuple(sorted(card.rank for card in hand)), False)[0]", False),
        ("blackjack.tally(hand) and 1", False),
        ("blackjack.is_soft(hand) and niuniu.score(hand) and 1", True),
    ],
)
def test_private_helpers_are_forbidden_too_but_not_what_shares_them(judge, body, passes):
    check = "hand = parse_cards('As Ah 2d 3c 4c')\n"
    check += "expect(answer, hand, returns=poker.score(hand).category)"
    answer = "from cardlib import blackjack, niuniu, poker\ncached = poker._strength_of_ranks\n"
    options = "forbid=['cardlib.poker.score', 'cardlib.blackjack.total']"
    verdict = judge(check, f"{answer}def f(hand): return {body}", options)
    assert verdict.mistake.id == "borrowed" if not passes else verdict.status == "passed"
    assert poker._strength_of_ranks.cache_info()


def test_fixtures_and_parameters_work_and_only_the_last_test_shares_points(judge):
    check = """pass
@exercise('f')
@pytest.mark.parametrize('n', [1, 2])
def test_more(answer, n, request):
    assert request.node.name.startswith('test_more')
    answer == 3 or answer == n == 1 or fail('No.', credit=0.5)"""
    assert [judge(check, f"f = {n}").credit for n in (0, 1, 3)] == [0, 0.5, 1]


def test_the_check_itself_may_call_what_is_forbidden(judge):
    check = "card = Card.parse('As'); expect(answer, card, returns=card.name)"
    options = "forbid=['cardlib.Card.name']"
    assert judge(check, "def f(card): return 'Ace of Spades'", options).status == "passed"
    assert judge(check, "def f(card): return card.name", options).status == "failed"


@pytest.mark.parametrize(
    ("pick", "words"),
    [
        ("rng.randint(0, i)", "passed"),
        ("int(rng.random() * (i + 1))", "passed"),
        ("rng.randrange(i)", "no card can stay where it was"),
        ("int(rng.random() * i)", "no card can stay where it was"),
        ("round(rng.random() * i)", "likelier than others"),
        ("rng.randrange(min(i + 1, 5))", "not for 52"),
        ("Random().randrange(i + 1)", "besides `rng`"),
        ("Random(1).randrange(i + 1)", "same every time"),
    ],
)
def test_shuffles_are_judged_exactly_or_with_seeds(judge, pick, words):
    answer = (
        "from random import Random\ndef f(x, rng):\n for i in range(len(x) - 1, 0, -1):\n"
        f"  j = {pick}\n  x[i], x[j] = x[j], x[i]"
    )
    assert words in told(judge("expect_fair_shuffle(answer)", answer, limits=Limits()))


def test_a_bias_too_small_to_sample_is_still_found(judge):
    check = "expect_chances(chances(answer), {0: Fraction(1, 2), 1: Fraction(1, 2)})"
    assert "chance 501/1001" in told(judge(check, "def f(rng): return rng.randrange(1001) % 2"))


@pytest.mark.parametrize(
    ("body", "credit"),
    [
        ("assert g(-2) == 2 and g(3) == 3", 1),
        ("return g(-2) == 2", 0.5),
        ("assert False", 0),
        ("g(1)", 0),
        ("assert g.__name__ != '<lambda>'", 0),
    ],
)
def test_a_test_earns_a_share_for_each_catch(judge, body, credit):
    check = "expect_test(answer, right=[abs], wrong={'a': lambda x: x, 'b': lambda x: -x})"
    assert judge(check, f"def f(g): {body}").credit == credit


@pytest.mark.parametrize(("worth", "credit"), [(0, 0), (2, 0), (3, 0.5), (3.999, 0.9), (4, 1)])
def test_a_strategy_earns_a_share_of_its_way_to_the_goal(judge, worth, credit):
    assert judge("expect_worth(answer, goal=4, baseline=2)", f"f = {worth}").credit == credit


def test_a_prediction_never_shows_the_right_value(judge):
    assert "4321" not in told(judge("expect_prediction(answer, 4321)", "f = 4320"))


def test_values_are_compared_as_values():
    cards = parse_cards("As Kd")
    assert same(np.True_, True) and same(np.int64(4), 4) and same(0.1 + 0.2, Fraction(3, 10))
    assert same(list(cards), cards) and same(Deck.from_cards(cards), cards)
    assert same({"a": (1,)}, {"a": [1]}) and same([2, 1], {1, 2})
    assert not same("12", [1, 2]) and not same([1, 1], {1, 2}) and not same("1", 1)
    assert not same(Hand(cards[::-1]), cards) and not same(np.array([1, 1]), 1)


@given(st.fractions() | st.integers() | st.lists(st.integers()))
def test_a_sealed_value_comes_back(value):
    assert sealed(seal(str(value))) == value


def test_cases_are_the_same_every_time_and_are_shown_briefly():
    assert list(piles([0, 2], each=2)) == list(piles([0, 2], each=2))
    assert [len(cards) for cards in piles([0, 2], each=2)] == [0, 2, 2]
    assert show((Fraction(1, 6), Random(), np.int64(3))) == "(1/6, rng, 3)"
    assert len(show(list(range(10**5)))) < 300


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(4165, 133_784_561), "4165/133784561"),
        (Fraction(63, 64) ** 30, "≈0.623472444913"),
        ([-(Fraction(63, 64) ** 30)], "[≈-0.623472444913]"),
        (Fraction(1, 3 * 10**5000), "≈3.33333333333e-5001"),
        (Fraction(10**400, 3), "≈3.33333333333e+399"),
        (Fraction(10**15), "1000000000000000"),
    ],
    ids=["short", "long", "in a list", "tiny", "huge", "whole"],
)
def test_a_long_fraction_is_shown_as_a_decimal(value, text):
    assert show(value) == text
