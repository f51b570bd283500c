"""chance.exact's short cuts: known answers, agreement with plain paths, and refusals."""

import importlib
import operator
import random
import re
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate, cycle
from math import factorial
from random import Random
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, settings
from programs import PRELUDE, SORTS, programs, run_as_cell
from questions import CARDS, QUESTIONS, is_ace, roll, shuffled

from cardlib import Deck, Rank, blackjack, chance, fairness, poker, shuffles
from cardlib._exact import experiments, work
from cardlib._exact.real_runs import RealRuns
from cardlib._exact.safety import counting
from cardlib._exact.states.machine import Machine
from cardlib.fairness import CannotFollow
from cardlib.fairness._paths import follow

SLOW = {"dealer_busts_by_own_total", "seven_heads_by_longest_run", "yahtzee_in_place"}


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(work, "MOST_WORK", 100_000)


@pytest.mark.parametrize(
    "experiment",
    [pytest.param(f, marks=[pytest.mark.slow] if f.__name__ in SLOW else []) for f in QUESTIONS],
    ids=lambda experiment: experiment.__name__,
)
def test_a_textbook_question_gets_its_known_answer(experiment):
    found, known = chance.exact(experiment).mean, QUESTIONS[experiment]
    assert (round(float(found), 6) if isinstance(known, float) else found) == known


def by_short_cuts(experiment):
    """Not through chance.exact, whose own checks and plain paths would hide a mistake."""
    with counting(experiment) as (outside, counter):
        assert Machine(outside, counter).chart_of(experiment) is not None
        return experiments._by_short_cuts(experiment, lambda x: x, outside, counter)


@settings(max_examples=250, deadline=None, suppress_health_check=list(HealthCheck))
@given(programs())
def test_the_short_cuts_agree_with_plain_paths(source):
    experiment = run_as_cell(source)["experiment"]
    try:
        plain = follow(experiment, most_choices=20_000)
    except CannotFollow:
        assume(False)
    assert by_short_cuts(experiment) == plain


# In each, two states look alike and are not. They follow the opening lines in programs.py.
TRAPS = [
    "ys = xs if rng.randrange(2) else []; xs.append(pair(rng)); return len(ys)",
    "ys = []; zs = rng.choice([xs, ys]); a = pair(rng); zs.append(a); return xs > ys",
    "LOG.append(pair(rng)); a = pair(rng); return a + LOG[0]",
    "bump(pair(rng)); Box.made += pair(rng); return pair(rng), TALLY, Box.made",
    "add(pair(rng)); return pair(rng) + add(0)",
    "return box.next * pair(rng) + box.n * box.roll(rng) - box.next",
    "xs = [pair(rng), pair(rng)]; a = pair(rng); return sum(xs), xs[0], a",
    "ys = xs; xs += [pair(rng), pair(rng)]; return pair(rng), sum(xs), ys[0]",
    "zs = {0: xs}; xs.append(pair(rng)); xs.append(pair(rng)); return pair(rng), zs[0][0]",
    "zs = {}; zs[pair(rng)] = 1; zs[pair(rng)] = 1; a = pair(rng); zs = list(zs); return zs[0], a",
    "ys = xs = [0]; xs *= rng.sample([1, 2, 3], 1)[0]; return len(ys)",
    "for TALLY in range(3):\n        if pair(rng): break\n    return bump(0)",
    "zs = {0: 1, 1: 1}\n    for b in zs.values(): zs[1] = pair(rng); a += b\n    return a",
    "key = Key(0); zs = {key}\n"
    "    for _ in range(4): zs.remove(key); key.n += rng.randrange(2); zs.add(key)\n"
    "    return key in zs",
    "extend(xs, rng); return pair(rng), tuple(xs)",
    "card = pile[rng.randrange(2)]; a = pair(rng); return card == pile[0], a",
    "value(pile.pop()); a = pair(rng); return value(pile[0]), a",
    "card = pile.pop(); rng.shuffle(pile); return value(card), value(pile[0])",
    "ys = []; [xs, ys][pile[0].rank % 2].append(1); return len(xs)",
    "xs = [0, 1]; ys = xs if rng.randrange(2) else [0, 1]\n"
    "    for c in xs: a += pair(rng) + c; ys[1] = 5\n"
    "    return a",
]


@pytest.mark.parametrize("lines", TRAPS)
def test_states_that_only_look_alike_are_not_joined(lines):
    cards, value, _ = SORTS[0]
    experiment = run_as_cell(f"{PRELUDE.format(cards=cards, value=value)}    {lines}\n")[
        "experiment"
    ]
    assert by_short_cuts(experiment) == fairness.outcomes(experiment)


@cache
def remembered_value(card):
    return min(card.rank, 10)


def is_first(card, cards):
    return card is cards[0]


def catches_errors(rng):
    try:
        return len("".join(rng.sample("abb", 2)).strip("b"))
    except TypeError:
        return -1


def matches_a_pair(rng):
    match rng.sample([(1, 2), (3, 4), (3, 5)], 1)[0]:
        case (3, _):
            return True
    return False


def keeps_a_float(rng):
    luck = rng.random()
    low = luck < 0.5
    dice = roll(rng)
    return low, dice > 7, luck < 0.25


def keeps_a_generator(rng):
    rolls = (rng.randrange(3) for _ in range(3))
    return next(rolls) + 10 * sum(rolls)


def keeps_an_iterator(rng):
    cards = iter(range(9))
    for _ in range(rng.randrange(3)):
        next(cards)
    return roll(rng) + next(cards)


def plays_one_of_our_games(rng):
    deck = Deck.from_cards(CARDS[7:13])
    deck.shuffle(rng)
    return blackjack.settle(*deck.deal(2, 2))


class ByRank(NamedTuple):
    rank: int
    suit: str

    def __eq__(self, other):
        return self.rank == other.rank

    def __gt__(self, other):
        return self.rank > other.rank

    __hash__ = tuple.__hash__


BY_RANK = [ByRank(rank, suit) for rank in range(3) for suit in "hs"]


def first_of_the_highest(rng):
    trick = [rng.choice(BY_RANK) for _ in range(3)]
    highest = max(trick)
    return highest.suit


@pytest.mark.parametrize(
    "experiment",
    [
        first_of_the_highest,
        lambda rng: operator.eq(*rng.sample(BY_RANK, 2)),
        catches_errors,
        matches_a_pair,
        keeps_a_float,
        keeps_a_generator,
        keeps_an_iterator,
        plays_one_of_our_games,
        lambda rng: type(rng.sample(CARDS[:3], 2)[0]).__name__,
        lambda rng: is_first(rng.sample(CARDS[:3], 2)[0], CARDS),
        lambda rng: remembered_value(rng.choice(CARDS)),
        lambda rng: "".join(rng.sample("MISS", 4)),
        lambda rng: rng.sample(list(Rank), 2)[1] is Rank.ACE,
        lambda rng: rng.sample([1, True, 1.0, "1"], 1)[0].__class__.__name__,
        lambda rng: sum(rng.choice([0.1, 0.7]) for _ in range(4)) >= 1.6,
        lambda rng: int(np.max([roll(rng), roll(rng)])),
        lambda rng: poker.score(rng.sample(CARDS[10:16], 5)),
    ],
)
def test_where_a_short_cut_is_unsafe_the_answer_is_still_that_of_plain_paths(
    experiment, monkeypatch
):
    monkeypatch.setattr(RealRuns, "agree_with", lambda *_: True)  # it would hide a wrong count
    assert chance.exact(experiment) == fairness.outcomes(experiment)


def test_a_shuffle_of_ones_own_is_followed_as_written():
    def top_stays(rng):
        deck = Deck.from_cards(CARDS[:4])
        deck.shuffle(rng, shuffles.sattolo)
        return deck[0] == CARDS[0]

    assert chance.exact(top_stays) == {False: 1}
    with pytest.raises(CannotFollow, match="too many paths"):
        fairness.outcomes(lambda rng: is_ace(shuffled(rng)[0]))


def test_a_file_that_was_edited_since_its_import_is_not_believed(tmp_path, monkeypatch):
    text = "def low(rng):\n    return sum(rng.randrange(200) < 1 for _ in range(2))\n"
    (tmp_path / "edited_dice.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    low = importlib.import_module("edited_dice").low
    (tmp_path / "edited_dice.py").write_text(text.replace("< 1", "< 2"))
    assert chance.exact(low)[2] == Fraction(1, 200**2)


def test_a_comprehensions_variable_does_not_hide_the_global_that_is_searched_for():
    source = "n = 1\nf = lambda rng: n in [n for n in rng.sample(range(4), 2)]"
    assert by_short_cuts(run_as_cell(source)["f"])[True] == Fraction(1, 2)


def test_lambdas_that_share_a_line_are_told_apart():
    source = "f, g = lambda r: sum(r.randrange(2) for _ in range(30)), lambda r: max(r.randrange(2) for _ in range(30))"  # noqa: E501
    names = run_as_cell(source)
    assert chance.exact(names["f"]).mean == 15
    assert chance.exact(names["g"])[0] == Fraction(1, 2**30)


def test_cards_stay_face_down_in_a_function_that_has_no_source():
    experiment = eval("lambda rng: rng.sample(Deck(), 9)[8].rank == Rank.ACE")
    assert chance.exact(experiment)[True] == Fraction(1, 13)


def test_what_was_made_outside_is_left_as_it_was_and_nothing_is_printed(capsys):
    cards, log = list(Deck()), []

    def experiment(rng):
        rng.shuffle(cards)
        log.append(cards[0])
        print("shuffled", f"to {cards}")
        return is_ace(cards[0])

    assert chance.exact(experiment)[True] == Fraction(1, 13)
    assert all(ours is fresh for ours, fresh in zip(cards, Deck(), strict=True))
    assert log == [] and capsys.readouterr().out == ""


def test_a_deck_that_runs_down_from_call_to_call_is_refused_and_kept_whole():
    deck = Deck()

    def experiment(rng):
        deck.shuffle(rng)
        return is_ace(deck.draw(5)[0])

    with pytest.raises(CannotFollow, match="Make that inside the function"):
        chance.exact(experiment)
    assert list(deck) == list(Deck())


def test_a_count_that_disagrees_with_real_runs_gives_way_to_plain_paths_or_is_refused():
    def experiment(rng, dice):
        luck = sum(rng.randrange(2) for _ in range(dice))
        return luck + 100 * hasattr(rng, "deals_face_down")

    assert chance.exact(lambda rng: experiment(rng, 3)).mean == 1.5
    with pytest.raises(CannotFollow, match="disagrees with some real runs"):
        chance.exact(lambda rng: experiment(rng, 40))


OWN, NUMPYS = Random(1), np.random.default_rng(1)


@pytest.mark.parametrize("exact", [chance.exact, fairness.outcomes])
@pytest.mark.parametrize(
    "experiment",
    [
        lambda rng: np.random.random() < 1e-6,  # noqa: NPY002
        lambda rng: np.random.default_rng().random() < 1e-6,
        lambda rng: NUMPYS.random() < 1e-6,
        lambda rng: OWN.random() < 1e-6,
        lambda rng: Random().random() < 1e-6,
        lambda rng: random.SystemRandom().random() < 1e-6,
        lambda rng: random.random() < 1e-6,  # noqa: TID251
        lambda rng: rng.randrange(500) == 499 and Random().random() < 1e-6,
    ],
)
def test_a_rare_event_from_another_generator_is_refused(exact, experiment):
    with pytest.raises(CannotFollow, match="does not depend on rng alone"):
        exact(experiment)


def test_a_generator_that_is_seeded_or_never_used_is_no_other_source():
    def experiment(rng=None):
        rng = rng or Random()
        return Random(5).randrange(1) + sum(roll(rng) for _ in range(5))

    assert chance.exact(experiment).mean == 35


@pytest.mark.parametrize("exact", [chance.exact, fairness.outcomes])
@pytest.mark.parametrize("wanted", "HT")
def test_a_long_wait_is_answered_whichever_side_ends_it(exact, wanted):
    def tosses(rng):
        return next((n for n in range(1, 250) if rng.choice("HT") == wanted), 250)

    assert exact(tosses) == {n: Fraction(1, 2 ** min(n, 249)) for n in range(1, 251)}


@pytest.mark.parametrize("exact", [chance.exact, fairness.outcomes])
def test_a_sample_from_a_long_range_never_lists_the_range(exact):
    assert exact(lambda rng: rng.sample(range(20_000), 1)[0] < 5)[True] == Fraction(1, 4000)
    with pytest.raises(CannotFollow, match="too many paths"):
        exact(lambda rng: rng.sample(range(10**15), 2))


def test_equal_letters_are_one_choice():
    def word(rng):
        letters = list("MISSISSI")
        rng.shuffle(letters)
        return "".join(letters)

    assert chance.exact(word)["MISSISSI"] == Fraction(factorial(4) * factorial(3), factorial(8))


def rolls_until_a_six(rng):
    rolls = 1
    while rng.randint(1, 6) != 6:
        rolls += 1
    return rolls


def st_petersburg(rng):
    pot = 1
    while rng.random() < 0.5:
        pot *= 2
    return pot


def remembers_every_toss(rng):
    tosses = ""
    for _ in range(100):
        tosses += rng.choice("HT")
    return "HHHHHHH" in tosses


def is_sometimes_stuck(rng):
    place = rng.randrange(10_000)
    while place == 1:
        place += 0 * rng.randrange(2)
    return place > 0


def is_stuck_without_chance(rng):
    total = roll(rng)
    while total < 13:
        pass


def collects_every_face(rng):
    seen, rolls = set(), 0
    while len(seen) < 3:
        seen.add(rng.randrange(3))
        rolls += 1
    return rolls


class Tennis:
    def __init__(self):
        self.mine = self.yours = 0

    def play(self, rng):
        while abs(self.mine - self.yours) < 2:
            point = rng.randrange(2)
            self.mine, self.yours = self.mine + point, self.yours + 1 - point
        return self.mine > self.yours


def takes_turns(rng):  # noqa: RET503
    for player in cycle("AB"):
        if rng.randint(1, 6) == 6:
            return player


def counts_by_recursion(rng):
    return 1 if rng.randrange(2) else 1 + counts_by_recursion(rng)


def picks_cards_out(rng):
    cards, aces = list(Deck()), 0
    for _ in range(13):
        aces += is_ace(cards.pop(rng.randrange(len(cards))))
    return aces


def aces_side_by_side(rng):
    deck = shuffled(rng)
    return any(is_ace(deck[i]) and is_ace(deck[i + 1]) for i in range(51))


def rarely_fails(rng):
    return 1 // (sum(rng.randrange(2) for _ in range(40)) - 40)


def imports_within(rng):
    import math

    return math.prod(rng.randint(1, 2) for _ in range(40))


@pytest.mark.parametrize(
    ("experiment", "words"),
    [
        (lambda rng: poker.score(shuffled(rng).draw(5)).category, "52 kinds of card.*of_hands"),
        (lambda rng: len(set(rng.sample(range(49), 6)) & {1, 2}), "49 kinds of card.*Ask less"),
        (is_stuck_without_chance, "without a random choice"),
        (takes_turns, "holds a value of type `cycle`"),
        (counts_by_recursion, "deeper and deeper"),
        (picks_cards_out, "`cards` can hold too many.*deal from the top"),
        (lambda rng: shuffled(rng)[0].rank + rolls_until_a_six(rng), "`rolls` keeps growing"),
        (collects_every_face, "`rolls` keeps growing"),
        (lambda rng: Tennis().play(rng), r"`self\.(mine|yours)` keeps growing"),
        (aces_side_by_side, "`deck` can hold too many"),
        (lambda rng: min(accumulate(rng.sample([1, -1] * 20, 40))), "One line.* as a loop"),
        (lambda rng: Tennis(), "returns a new Tennis each time"),
        (rolls_until_a_six, "`rolls` keeps growing.*a cap, such as `rolls < 100`.*simulate"),
        (st_petersburg, "`pot` keeps growing"),
        (lambda rng: sum(roll(rng) for _ in range(1000)), "too many values.*total"),
        (remembers_every_toss, "`tosses` can hold too many different things"),
        (is_sometimes_stuck, "never ends"),
        (rarely_fails, "one run stopped with ZeroDivisionError"),
        (imports_within, "`imports_within` runs in one piece, because it has `import` on line"),
        (lambda rng: int(np.sum([roll(rng) for _ in range(9)])), "it uses `.*`"),
        (lambda rng: is_first(shuffled(rng)[0], CARDS), "`is`, where `==` would do"),
        (lambda rng: sum(rng.choice([0.95, -1]) for _ in range(50)), "adds up floats.*total"),
        (lambda rng: rng.random(), "the very value of rng.random"),
    ],
)
def test_a_refusal_says_what_grew_and_the_way_on(experiment, words, monkeypatch):
    monkeypatch.setattr(work, "MOST_WORK", 500_000)
    with pytest.raises(CannotFollow, match=words):
        chance.exact(experiment)


def test_a_mistake_is_not_blamed_on_a_deck_that_was_made_outside():
    def experiment(rng):
        rng.shuffle(CARDS)
        return 1 / (CARDS[0].suit - CARDS[1].suit)

    with pytest.raises(ZeroDivisionError):
        chance.exact(experiment)


@pytest.mark.parametrize(
    "turns",
    ["reversed(range(40))", "dict.fromkeys(range(40)).items()", "Rank", "count()", "{*range(40)}"],
)
def test_runs_are_joined_in_each_usual_sort_of_loop(turns):
    source = f"""
def heads(rng, most):
    total = turn = 0
    for _ in {turns}:
        total, turn = total + rng.randrange(2) + rng.randrange(2) + rng.randrange(2), turn + 1
        if turn == most:
            return total
"""
    heads = run_as_cell("from itertools import count\nfrom cardlib import Rank" + source)["heads"]
    assert chance.exact(partial(heads, most=12)).mean == 18


def test_a_common_mistake_is_raised_from_its_own_line():
    def experiment(rng):
        return shuffled(rng).draw().rank

    with pytest.raises(AttributeError, match="'Hand' object has no attribute 'rank'") as raised:
        chance.exact(experiment)
    assert raised.traceback[-1].name == "experiment"


def test_long_work_shows_a_bar_that_is_the_same_each_time(little_work, capsys):
    shown = []
    for _ in range(2):
        chance.exact(lambda rng: sum(roll(rng) for _ in range(4)))
        shown.append(capsys.readouterr().out)
    assert shown[0] == shown[1] and re.search(r"\[#+\.+\] Counting.*\[#+\] Counted", shown[0])
    chance.exact(roll)
    assert capsys.readouterr().out == ""
