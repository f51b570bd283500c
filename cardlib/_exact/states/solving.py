"""The chance of each end of a chain, found by taking out one state at a time."""

from collections import deque
from fractions import Fraction

from cardlib._exact.work import Work

# For each state, the chance of each place that it can go next. An end has a negative number.
Moves = list[dict[int, Fraction]]


class NeverEnds(Exception):
    """There is a state from which no end can be reached."""


def chances_of_ends(moves: Moves, work: Work) -> dict[int, Fraction]:
    """Starting from state 0, to which no move leads. `moves` is used up.

    >>> half = Fraction(1, 2)
    >>> chances_of_ends([{1: half, -1: half}, {1: half, -2: half}], Work())
    {-1: Fraction(1, 2), -2: Fraction(1, 2)}
    """
    # The states that lead to each, other than the start.
    sources: list[set[int]] = [set() for _ in moves]
    for state in range(1, len(moves)):
        for after in moves[state]:
            if after > 0 and after != state:
                sources[after].add(state)
    # It is cheapest to take out a state that only the start leads to. In a loop there is none.
    cheap = deque(state for state in range(1, len(moves)) if not sources[state])
    for oldest in range(1, len(moves)):
        while moves[oldest]:
            state = cheap.popleft() if cheap else oldest
            if moves[state]:
                cheap += _take_out(state, moves, sources, work)
    return moves[0]


def _take_out(state: int, moves: Moves, sources: list[set[int]], work: Work) -> list[int]:
    """Send all that went to this state straight on. Return the states that have become cheap."""
    onward, moves[state] = moves[state], {}
    if stays := onward.pop(state, 0):
        if stays == 1:
            raise NeverEnds
        onward = {after: chance / (1 - stays) for after, chance in onward.items()}
    for source in [0, *sources[state]]:
        row = moves[source]
        if (arrives := row.pop(state, None)) is None:
            continue
        words = arrives.denominator.bit_length() // 64
        work.spend(len(onward) * (3 + words // 2 + words**2 // 100))
        for after, chance in onward.items():
            row[after] = row[after] + arrives * chance if after in row else arrives * chance
            if source and after > 0 and after != source:
                sources[after].add(source)
    sources[state].clear()
    following = [after for after in onward if after > 0]
    for after in following:
        sources[after].discard(state)
    return [after for after in following if not sources[after]]
