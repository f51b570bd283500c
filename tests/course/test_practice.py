"""The practice panel: what it deals, what it says, and what it remembers."""

import json
import shutil
from itertools import pairwise

import pytest
from panel_driver import find, html, words
from practising import HEAD, answer, asked, course_with_forms, doubling, send, start

RECORD = "practice-record.json"
PICKING = f"""{HEAD}
@form("Picking")
def pick(rng):
    return ChoiceQuestion(
        text="Which is <b>?", choices=["K♠", "<i>", "neither"], answer="<i>",
        mistakes={{"That is a card.": "K♠"}}, solution="It is `<i>`.",
    )
"""
FINDING = f"""{HEAD}
@form("Finding")
def line(rng):
    return LineQuestion(text="Which line?", code="a = 1\\nb = a < c", answer=2, solution="No c.")
"""


@pytest.fixture
def course(tmp_path):
    return course_with_forms(tmp_path / "course")


def test_a_classic_mistake_is_named_and_the_solution_comes_only_after_the_answer(course):
    panel = start(course)
    _, right = asked(panel)
    assert "Add it" not in words(panel)
    send(panel, "type", str((right // 2) ** 2))
    told = words(panel)
    assert f"The answer is {right}." in told and "Likely mistake: That is the square." in told
    assert f"Add it to itself.2 * {right // 2}" in told and "0 of 1 right" in told


def test_a_deal_on_which_a_mistake_is_right_is_never_asked(tmp_path):
    few = doubling("a").replace("randint(1, 90)", "randint(2, 3)")
    panel = start(course_with_forms(tmp_path, few), "1")
    for _ in range(20):
        assert asked(panel) == ("a", 6)
        answer(panel, True)


def test_text_that_cannot_be_read_counts_for_nothing_and_stays_text(course):
    panel = start(course)
    send(panel, "type", "<b>ten")
    send(panel, "next")
    assert "cannot read “&lt;b&gt;ten" in html(panel) and panel._felt.number == 1
    assert not (course.root / RECORD).exists()


def test_choices_and_lines_are_picked_by_their_numbers(tmp_path):
    course = course_with_forms(tmp_path, PICKING, FINDING)
    panel = start(course, 1)
    assert "<i>" not in html(panel) and "Which is <b>?" in words(panel)
    send(panel, "pick", "1")
    assert "✗ Not “K♠”. The answer is “<i>”." in words(panel) and "a card." in words(panel)
    panel = start(course, "02_more")
    send(panel, "pick", "2")
    assert "✓ Right. The answer is line 2." in words(panel)


def test_a_second_click_changes_nothing(course):
    panel = start(course)
    send(panel, "give_up")
    send(panel, "type", str(asked(panel)[1]))
    send(panel, "next")
    send(panel, "next", number=1)
    send(panel, "give_up", number=1)
    assert panel._felt.number == 2 and "0 of 1 right" in words(panel)


@pytest.mark.parametrize("seed", range(5))
def test_a_missed_form_returns_until_it_is_right_twice_running(course, seed):
    panel = start(course, seed=seed)
    missed = answer(panel, False)
    for is_right in [True, False, True, True]:
        assert "To work on" in words(panel)
        assert missed not in [answer(panel, True), answer(panel, True)]
        assert answer(panel, is_right) == missed
    assert "To work on" not in words(panel)


def test_chapters_are_mixed_and_a_student_who_misses_all_still_meets_all(course):
    panel = start(course)
    names = [answer(panel, True) for _ in range(12)]
    assert all((first < "d") != (second < "d") for first, second in pairwise(names))
    assert {answer(panel, False) for _ in range(14)} == set("abcdef")


def test_a_topic_is_firm_only_when_each_of_its_forms_is(course):
    panel, rights = start(course, "1"), []
    while min(map(rights.count, "abc")) < 2:
        assert "0 of 1 topics firm" in words(panel)
        rights.append(answer(panel, True))
    assert "1 of 1 topics firm" in words(panel)


def test_the_record_and_the_chosen_chapters_outlast_the_panel(course):
    panel = start(course)
    find(panel, "Chapters").index = 1
    missed = answer(panel, False)
    again = start(course, seed=1)
    assert missed in "def" and asked(again)[0] == missed and find(again, "Chapters").label == "2"
    assert "href='../notebooks/02_more.ipynb#Twice'" in html(again)
    assert asked(start(course, "1"))[0] in "abc"


def test_two_panels_and_a_loaded_copy_lose_nothing_of_each_other(course, tmp_path):
    elsewhere = course_with_forms(tmp_path / "school")
    first, second = start(course, "1"), start(course, "2")
    names = {answer(first, False), answer(second, False), answer(first, False)}
    there = start(elsewhere, "2")
    names |= {answer(there, False) for _ in range(2)}
    shutil.copy(elsewhere.root / RECORD, course.root / "practice-record (loaded).json")
    names.add(answer(first, True))
    assert {id[-1] for id in json.loads((course.root / RECORD).read_text())["forms"]} == names


@pytest.mark.parametrize(
    ("text", "why"), [('{"format": 1, "fo', "is damaged"), ('{"format": 2}', "is from a newer")]
)
def test_a_record_that_cannot_be_read_is_named_and_left_as_it_is(course, text, why):
    (course.root / RECORD).write_text(text)
    panel = start(course)
    assert f"{RECORD} {why}" in words(panel)
    answer(panel, True)
    assert "1 of 1 right" in words(panel) and (course.root / RECORD).read_text() == text


def test_the_first_format_of_the_record_opens(course):
    (course.root / RECORD).write_text(
        '{"format": 1, "chapters": ["01_tiny", "01_tiny"], "forms": {'
        '"01_tiny/b": {"streak": 1, "ever_missed": true, "time": 1798761600.5}}}'
    )
    panel = start(course)
    assert answer(panel, True) == "b" and "To work on" not in words(panel)
    assert find(panel, "to").label == "1"


def test_a_broken_form_is_named_and_can_be_passed_over(tmp_path):
    broken = doubling("a").replace("answer=2 * n", "answer=n / 0")
    panel = start(course_with_forms(tmp_path, broken, doubling("d")))
    if "twice" in words(panel):
        answer(panel, True)
    assert "01_tiny/a is broken" in words(panel) and "ZeroDivisionError" in words(panel)
    send(panel, "next")
    assert asked(panel)[0] == "d"


@pytest.mark.parametrize(
    ("chapters", "advice"),
    [("7", "so far: 1, 2."), ("2-1", "no questions for '2-1'"), (3 - 6, "quotes"), ([1], "quotes")],
)
def test_chapters_that_are_not_there_get_advice(course, capsys, chapters, advice):
    assert start(course, chapters) is None
    assert advice in capsys.readouterr().out
