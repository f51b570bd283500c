"""What a form says must be true on its rare deals too."""

from random import Random

from second_ways import forms_of, numbers

from cardlib import poker
from cardlib.course._practice.review import value_of_last_line

FORMS = dict(param.values for param in forms_of(0, 99))


def deals(name, count=200):
    return [FORMS[name].deal(Random(seed)) for seed in range(count)]


def test_only_fewer_paths_than_orders_cannot_reach_them_all():
    sentences = {sentence for question in deals("is_it_fair") for sentence in question.mistakes}
    assert {numbers(each)[0] for each in sentences if "cannot reach" in each} == {4}


def test_show_hand_says_that_ranks_differ_only_when_they_do():
    for question in deals("show_hand_winner", 2000):
        a, b = (poker.score(hand).ranks for hand in question.cards.values())
        assert ("do not all tie" in question.solution) == (a != b), question


def test_a_mistake_about_independence_gives_the_true_numbers_of_cards():
    for question in deals("are_they_independent"):
        size, reds, *_ = numbers(question.text)
        for sentence in question.mistakes:
            assert numbers(sentence) == [reds, size - reds]


def test_two_digits_of_the_number_of_seeds_need_no_zero_after_them():
    assert max(question.answer for question in deals("seeds_that_fit_by_luck")) < 100


def test_the_python_of_a_chain_gives_its_answer():
    for question in deals("reaching_the_goal") + deals("long_run_of_two_games"):
        assert value_of_last_line(question.python) == question.answer
