"""A typed answer is called right or wrong only when it shows which."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib.course._practice.marking import mark_typed
from cardlib.course._practice.typed_numbers import read_number
from cardlib.course.forms import ChanceQuestion, NumberQuestion


def chance(answer, **mistakes):
    return ChanceQuestion(text="", solution="", answer=Fraction(answer), mistakes=mistakes)


def number(answer, **mistakes):
    return NumberQuestion(text="", solution="", answer=answer, mistakes=mistakes)


FACE = chance("3/13", opposite=Fraction(10, 13), near=Fraction(1, 4))


@pytest.mark.parametrize(
    "typed",
    [
        *("3/13", "12/52", "3 / 13", "0.23", ".23", "0.231", "0.2307", "0.230769", "2.3e-1"),
        *(
            "23%",
            "23 %",
            "23.1%",
            "23,1%",
            "0,23",
            "0,231",
            "２３％",
            "３／１３",
            "0。23",
            "= 3/13",
        ),
        *("3÷13", "1 − 10/13", "3 x 4/52", "3×4/52", "1 - 0.77", "Fraction(3, 13)", "≈0.23"),
        *("comb(12,1)/math.comb(52, 1)", "3!/26", "12/(2^2*13)", "12/(2²*13)"),
        *("3 in 13", "12 out of 52", "About 0.23", "23 percent"),
    ],
)
def test_a_right_chance_is_right_however_it_is_typed(typed):
    assert mark_typed(FACE, typed).is_right


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        *[(text, ("opposite",)) for text in ("10/13", "0.77", "77%", "0.769")],
        *[(text, ("near",)) for text in ("1/4", "0.25", "¼")],
        *[(text, ()) for text in ("0.24", "0.22", "23/100", "0.23%", "0.8", "0", "1", "0.2309")],
    ],
)
def test_a_mistake_is_named_only_when_the_answer_shows_it(typed, named):
    attempt = mark_typed(FACE, typed)
    assert (attempt.is_right, attempt.mistakes) == (False, named)


@pytest.mark.parametrize(
    ("question", "typed", "advice"),
    [
        (FACE, "", "Type your answer"),
        (FACE, "0.2", "too rough"),
        (chance("1/221", replaced=Fraction(454, 10**5)), "0.0045", "a common mistake"),
        (chance("999/1000"), "100%", "too rough"),
        (number(Fraction(53, 5)), "11", "too rough"),
        (number(Fraction(3981, 2)), "2000", "too rough"),
        (FACE, "23", "add %"),
        (FACE, "3/0", "divides by 0"),
        (FACE, "three", "cannot read"),
        (FACE, "3 cards", "no words"),
        (number(1140), "1.140", "Do you mean 1140"),
        (FACE, "1½", "cannot read"),
        (FACE, "(-1)**0.5", "cannot read"),
        (FACE, "open('x', 'w')", "cannot read"),
        (FACE, "9**9**9", "too large"),
        (FACE, "99999!", "too large"),
        (FACE, "1" * 200, "too long"),
        (number(Fraction(5, 4)), "1,250", "1250 or 1.250"),
    ],
)
def test_what_shows_nothing_is_not_marked(question, typed, advice):
    with pytest.raises(ValueError, match=advice):
        mark_typed(question, typed)


def test_a_count_must_be_exact():
    hands = number(2_598_960)
    for typed in ["2598960", "2,598,960", "2 598 960", "comb(52,5)", "52!/(5!*47!)", "2598960.0"]:
        assert mark_typed(hands, typed).is_right, typed
    assert not any(mark_typed(hands, typed).is_right for typed in ["2598961", "2.6e6"])


def test_a_mistake_may_be_over_1_and_a_value_may_be_negative_or_a_root():
    assert mark_typed(chance("3/4", added=Fraction(5, 4)), "5/4").mistakes == ("added",)
    assert mark_typed(number(Fraction(-235, 816)), "−0.29").is_right
    assert not mark_typed(number(Fraction(-235, 816)), "0.29").is_right
    assert not mark_typed(number(Fraction(-235, 816)), "0").is_right
    assert all(mark_typed(number(2**0.5), typed).is_right for typed in ["sqrt(2)", "1.41"])


@given(
    st.fractions(Fraction(1, 10**6), Fraction(99, 100), max_denominator=10**7), st.integers(3, 9)
)
def test_any_chance_is_right_as_a_fraction_or_rounded_and_a_tenth_more_is_not(value, digits):
    question = chance(value)
    assert mark_typed(question, str(value)).is_right
    assert mark_typed(question, f"{float(value):.{digits}e}").is_right
    assert mark_typed(question, f"{float(value * 100):.{digits}e}%").is_right
    assert not mark_typed(question, f"{float(value) * 0.9:.{digits}e}").is_right


@given(st.text("0123456789.,/*-+%()e^!x ½²sqrtcomb", max_size=14))
def test_any_text_is_read_or_gets_advice(typed):
    try:
        assert isinstance(read_number(typed).value, Fraction)
    except ValueError as advice:
        assert str(advice).endswith(".")
