"""Exact values in blackjack, in chips won for each chip bet.

The shoe is endless here: a card that is dealt does not change the odds of the next. The game
deals from one deck or six, so its true values differ a little. `simulate` can measure those.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache

from cardlib._internal.arguments import function, whole_number, yes_or_no
from cardlib._internal.blackjack_rules import Tally, checked_rules, rule_table
from cardlib.blackjack import HOUSE, Rules, Situation

Policy = Callable[[Situation], str]  # answers "hit", "stand" or "double"

POINTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)  # of the thirteen ranks
_NATURAL = Tally(21, True, 2)


def dealer_outcomes(rules: Rules = HOUSE, showing: int | None = None) -> dict[str, Fraction]:
    """The chance of each way that the dealer's hand ends, before any check for a two-card 21.

    `showing` is the face-up card: 2 to 10, or 11 for an ace. None means before the deal.
    """
    names = ["17", "18", "19", "20", "21", "two-card 21", "five cards", "bust"]
    chances = dict.fromkeys(names, Fraction(0))
    start = Tally() if showing is None else face_up(showing)
    for end, chance in _dealer_ends(start, checked_rules(rules)).items():
        if end.total > 21:
            chances["bust"] += chance
        elif end.is_natural(rules):
            chances["two-card 21"] += chance
        else:
            chances["five cards" if end.is_five(rules) else str(end.total)] += chance
    return {name: chance for name, chance in chances.items() if chance}


def move_values(situation: Situation, rules: Rules = HOUSE) -> dict[str, Fraction]:
    """The value of each legal move, best first, if every later move is the best one."""
    _check_situation(situation)
    you, dealer = Tally(situation.total, situation.soft, situation.cards), situation.dealer
    if you not in decisions(checked_rules(rules)):
        raise ValueError(f"Under these rules there is never a move to make in {situation}.")
    if situation.can_double and not _may_double(you, rules):
        raise ValueError(f"These rules do not allow doubling in {situation}.")
    up = face_up(dealer)
    values = {
        move: _value(move, you, up, rules, then=lambda after: _best(after, up, rules))
        for move in _moves(situation.can_double)
    }
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def best_policy(rules: Rules = HOUSE) -> Policy:
    """The policy that always makes the move of highest value."""
    checked_rules(rules)

    known: dict[Situation, str] = {}

    def best(situation: Situation) -> str:
        try:
            return known[situation]
        except (KeyError, TypeError):
            pass  # it is new, or of a wrong type, which move_values explains
        move = known[situation] = next(iter(move_values(situation, rules)))
        return move

    return best


def policy_value(policy: Policy, rules: Rules = HOUSE) -> Fraction:
    """What a policy wins in an average round. It must give one answer for each situation.

    >>> round(float(policy_value(lambda seen: "hit" if seen.total < 17 else "stand")), 2)
    -0.06
    """
    checked_policy(policy)
    checked_rules(rules)

    @cache
    def play(you: Tally, up: Tally) -> Fraction:
        move = "stand" if you.stops(21, rules) else ask(policy, you, up, rules)
        return _value(move, you, up, rules, then=lambda after: play(after, up))

    return _whole_round(play, rules)


def house_edge(rules: Rules = HOUSE) -> Fraction:
    """What the house wins in an average round, against the best play."""
    return -_whole_round(lambda you, up: _best(you, up, rules), checked_rules(rules))


def checked_policy(policy: Policy) -> Policy:
    return function(policy, "A policy", "situation")


def _check_situation(situation: Situation) -> None:
    if not isinstance(situation, Situation):
        raise TypeError(f"Expected Situation(total=16, dealer=10) or so, but got {situation!r}.")
    for name in ("total", "dealer", "cards"):
        whole_number(getattr(situation, name), f"A situation's {name}")
    for name in ("soft", "can_double"):
        yes_or_no(getattr(situation, name), f"A situation's {name}")


def face_up(showing: int) -> Tally:
    if whole_number(showing, "The dealer's card (an ace is 11)", least=2) > 11:
        raise ValueError(f"The dealer's card is 2 to 10, or 11 for an ace, but got {showing}.")
    return Tally(int(showing), showing == 11, 1)


def _may_double(you: Tally, rules: Rules) -> bool:
    return rules.doubling and you.cards == 2


def _moves(can_double: bool) -> tuple[str, ...]:
    return ("stand", "hit", "double") if can_double else ("stand", "hit")


def ask(policy: Policy, you: Tally, up: Tally, rules: Rules) -> str:
    """The policy's move, if it is a legal one."""
    situation = Situation(you.total, up.total, you.soft, you.cards, _may_double(you, rules))
    move, legal = policy(situation), _moves(situation.can_double)
    if not isinstance(move, str) or move not in legal:
        wanted = " or ".join(map(repr, legal))
        raise ValueError(f"The policy returned {move!r} in {situation}. It must return {wanted}.")
    return move


def _average(value: Callable[[Tally], Fraction], hand: Tally) -> Fraction:
    """The mean value of the hand after one more card."""
    return (
        sum(value(hand.plus(points)) for points in range(1, 10)) + 4 * value(hand.plus(10))
    ) / 13


@cache
def decisions(rules: Rules) -> set[Tally]:
    """Every hand in which the player has a move to make."""
    found, hands = set(), {Tally().plus(points) for points in POINTS}
    while hands:
        hands = {hand.plus(points) for hand in hands for points in POINTS}
        hands = {hand for hand in hands if not hand.stops(21, rules)}
        found |= hands
    return found


def _ending(hand: Tally) -> Tally:
    """A finished hand, without what the rule table ignores. Fewer cases are quicker to add up."""
    return Tally(min(hand.total, 22), False, 5 if hand.cards >= 5 else min(hand.cards, 3))


@cache
def _dealer_ends(dealer: Tally, rules: Rules) -> dict[Tally, Fraction]:
    """The chance of each hand that the dealer can finish with, from this one."""
    if dealer.stops(17, rules):
        return {_ending(dealer): Fraction(1)}
    ends: dict[Tally, Fraction] = defaultdict(Fraction)
    for points in set(POINTS):
        drawn = Fraction(POINTS.count(points), 13)
        for end, chance in _dealer_ends(dealer.plus(points), rules).items():
            ends[end] += drawn * chance
    return ends


@cache
def _stand(you: Tally, up: Tally, rules: Rules) -> Fraction:
    """The value of standing. You only get to play if the dealer's check found no two-card 21."""
    ends = {end: p for end, p in _dealer_ends(up, rules).items() if not end.is_natural(rules)}
    won = sum(chance * rule_table(you, end, rules).won for end, chance in ends.items())
    return Fraction(won, sum(ends.values()))


def _value(
    move: str, you: Tally, up: Tally, rules: Rules, then: Callable[[Tally], Fraction]
) -> Fraction:
    """The value of a move. `then` gives the value of the hand that a hit leads to."""
    if move == "hit":
        return _average(then, you)
    if move == "double":
        return 2 * _average(lambda after: _stand(_ending(after), up, rules), you)
    return _stand(_ending(you), up, rules)


@cache
def _best(you: Tally, up: Tally, rules: Rules) -> Fraction:
    moves = ("stand",) if you.stops(21, rules) else _moves(_may_double(you, rules))
    return max(_value(m, you, up, rules, lambda after: _best(after, up, rules)) for m in moves)


def _whole_round(play: Callable[[Tally, Tally], Fraction], rules: Rules) -> Fraction:
    """Average over every deal. play(you, up) is a deal's value once the dealer has checked."""

    def against(up: Tally) -> Fraction:
        natural = _average(lambda dealer: Fraction(dealer.is_natural(rules)), up)

        def dealt(you: Tally) -> Fraction:
            return natural * rule_table(you, _NATURAL, rules).won + (1 - natural) * play(you, up)

        return _average(lambda first: _average(dealt, first), Tally())

    return _average(against, Tally())
