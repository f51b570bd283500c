"""Checks of a student's game, which see it only through its methods."""

import math
from collections.abc import Callable, Collection
from typing import NoReturn, TypeVar

from cardlib import Card
from cardlib._referee import story
from cardlib._referee.faults import Fault
from cardlib._referee.match import MakeGame, Match
from cardlib._referee.positions import label, read_face_down, read_moves, read_payoff
from cardlib._referee.search import GAMES, Rule, require_same_cards, search
from cardlib_tools.checking.calls import require_function
from cardlib_tools.diagnosis.error_mistakes import usual_mistake
from cardlib_tools.model.failure import CheckFailed, Failure
from cardlib_tools.model.values import show
from cardlib_tools.model.verdict import Mistake

T = TypeVar("T")


def expect_sound_game(answer: MakeGame, rule: Rule | None = None, games: int = GAMES) -> None:
    """The class must pass the playtest, in up to that many games."""
    require_function(answer)
    found = search(answer, rule, 0, games, math.inf)  # a mark may not depend on the machine
    if found.fault:
        _fail_with(found.match, found.fault)


def passes_playtest(answer: MakeGame, rule: Rule | None = None) -> bool:
    """Does the class pass the playtest? The result does not depend on the machine's speed."""
    require_function(answer)
    return search(answer, rule, 0, GAMES, math.inf).fault is None


class Playing:
    """One game of a student's class. A method is called only when the check asks for its result.

    So a stage can be checked before the later methods are written. A lost card, an error or a
    result of the wrong kind ends the check, and the feedback shows the game so far.
    """

    def __init__(self, answer: MakeGame, seed: int) -> None:
        require_function(answer)
        self._match = Match(answer, seed, only_piles=True)
        self._or_fail(self._match.start)

    def piles(self) -> dict[str, list[Card]]:
        return {name: list(pile) for name, pile in self._match.position.piles.items()}

    def pile(self, name: str) -> list[Card]:
        if name not in self._match.position.piles:
            self.fail(f"`piles()` has no pile called `{name!r}`. It has `{list(self.piles())}`.")
        return list(self._match.position.piles[name])

    def face_down(self) -> frozenset[str]:
        return self._or_fail(lambda: self._match.ask("face_down", read_face_down))

    def moves(self) -> list[object]:
        return list(self._or_fail(lambda: self._match.ask("moves", read_moves)).values())

    def payoff(self) -> float:
        return float(self._or_fail(lambda: self._match.ask("payoff", read_payoff)))

    def play(self, move: object) -> None:
        before = self._match.position
        self._or_fail(lambda: self._match.make(label(move), move))
        self._or_fail(lambda: require_same_cards(before, self._match.position))

    def expect_moves(self, wanted: Collection[object], mistake: str = "") -> None:
        """These moves must be on offer and no others, in any order."""
        got = self.moves()
        if len(got) != len(wanted) or any(move not in got for move in wanted):
            told = f"`moves()` should give `{show(list(wanted))}` here"
            self.fail(f"{told}, but yours gave `{show(got)}`.", mistake)

    def fail(self, message: str, mistake: str = "") -> NoReturn:
        """End the check, and show the game so far under the message."""
        _fail(self._match, message, Mistake.of(mistake) if mistake else None)

    def _or_fail(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Fault as fault:
            _fail_with(self._match, fault)


def _fail_with(match: Match, fault: Fault) -> NoReturn:
    error = fault.error
    mistake = usual_mistake(type(error).__name__, str(error)) if error else None
    _fail(match, str(fault), mistake, fault.cards)


def _fail(
    match: Match, message: str, mistake: Mistake | None, about: Collection[Card] = ()
) -> NoReturn:
    if game := story.as_text(story.story(match, about)):
        message += f"\nThe game so far:\n{game}"
    raise CheckFailed(Failure(message, mistake))
