"""Finding every state that an experiment can pause in, and the chance of going to each next."""

from collections import deque
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from cardlib._exact.cards.face_down import with_faces_up
from cardlib._exact.cards.generator import FaceDownRandom
from cardlib._exact.cards.kinds import Kinds, Split
from cardlib._exact.states.machine import Machine, RanTooFar
from cardlib._exact.states.snapshot import Snapshot
from cardlib._exact.states.solving import Moves, chances_of_ends
from cardlib._exact.work import NoShortCut, TooBig, Work
from cardlib.fairness._scripted import cannot_follow

_LONGEST_RUN = 5000  # pauses, where no `for` loop promises an end
_PATHS_BEFORE_JUDGING = 1000
_STATES_PER_SAMPLE = 53
_WORK_PER_PATH, _WORK_PER_STATE, _WORK_PER_FLOAT = 7, 24, 5

_fraction = lru_cache(maxsize=4096)(Fraction)


class Chain:
    """States are numbered from 0, in the order that they are found, and outcomes from -1 down."""

    def __init__(
        self,
        machine: Machine,
        kinds: Kinds | None,
        work: Work,
        as_outcome: Callable[[Any], Hashable],
    ) -> None:
        self._machine, self._work, self._as_outcome = machine, work, as_outcome
        self.rng = FaceDownRandom(kinds)
        self.waiting: deque[tuple[Snapshot, int]] = deque()  # each with the pauses before it
        # These say what grew, if the count must stop.
        self.some_states: list[Snapshot] = []
        self.paths_from_one_state = 0

    @property
    def is_one_step_too_big(self) -> bool:
        is_long = self.rng.refusal == "long-path"
        return is_long or self.paths_from_one_state >= _PATHS_BEFORE_JUDGING

    def chances(self, experiment: Callable[[Any], Any]) -> dict[Any, Fraction]:
        attributes = set(vars(self.rng))
        while True:
            try:
                moves = self._explore(experiment)
                break
            except Split:
                continue
        if set(vars(self.rng)) != attributes:
            raise NoShortCut("it keeps notes on rng itself")
        self._states.clear()
        ends = chances_of_ends(moves, self._work)
        return {
            outcome: ends[number] for outcome, number in self._outcomes.items() if number in ends
        }

    def _explore(self, experiment: Callable[[Any], Any]) -> Moves:
        outside = self._machine.outside
        outside.restore()
        self._states: dict[Hashable, int] = {(): 0}
        self._outcomes: dict[Hashable, int] = {}
        self.waiting = deque([(Snapshot(self._machine.calling(experiment, self.rng), outside), 0)])
        self.some_states.clear()
        moves: Moves = []
        while self.waiting:
            state, pauses = self.waiting.popleft()
            if len(moves) % _STATES_PER_SAMPLE == 0:
                self.some_states.append(state)
            if pauses > _LONGEST_RUN and not state.is_in_a_for_loop:
                raise TooBig
            moves.append(self._moves_from(state, pauses))
        return moves

    def _moves_from(self, state: Snapshot, pauses: int) -> dict[int, Fraction]:
        rng, self.paths_from_one_state = self.rng, 0
        ways: dict[tuple[int, int], int] = {}
        rng.script, work_before = [], self._work.done
        while True:
            number = self._number(self._run(state), pauses)
            numerator, denominator = rng.chance()
            ways[number, denominator] = ways.get((number, denominator), 0) + numerator
            self.paths_from_one_state += 1
            if self.paths_from_one_state == _PATHS_BEFORE_JUDGING:
                self._require_few_paths(
                    state, (self._work.done - work_before) // _PATHS_BEFORE_JUDGING
                )
            if not rng.advance():
                break
        moves: dict[int, Fraction] = {}
        for (number, denominator), numerator in ways.items():
            chance = _fraction(numerator, denominator)
            moves[number] = moves[number] + chance if number in moves else chance
        return moves

    def _run(self, state: Snapshot) -> Any:
        """Take the path in the generator's script, to an outcome or to the next state."""
        pause_after = 0
        while True:
            try:
                return self._run_until(state, pause_after)
            except RanTooFar as too_far:
                pause_after = too_far.steps

    def _run_until(self, state: Snapshot, pause_after: int) -> Any:
        rng = self.rng
        rng.rewind()
        rng.cards_handled = 0
        try:
            end = self._machine.run(state.restore(), rng, pause_after)
            if type(end) is not Snapshot:
                end = self._as_outcome(with_faces_up(end, self._machine.outside.reach.values))
        finally:
            if rng.refusal:
                raise cannot_follow(rng.refusal) from None
            self._work.spend(
                _WORK_PER_PATH
                + 2 * len(rng.options)
                + _WORK_PER_FLOAT * len(rng.draws)
                + rng.cards_handled
                + self._machine.outside.size // 10
                + (rng.kinds.take_questions() if rng.kinds else 0)
            )
        return end

    def _number(self, end: Any, pauses: int) -> int:
        if type(end) is not Snapshot:
            return self._outcomes.setdefault(end, -1 - len(self._outcomes))
        known = len(self._states)
        number = self._states.setdefault(tuple(end.key), known)
        if number == known:
            self._work.spend(_WORK_PER_STATE)
            end.key = []
            self.waiting.append((end, pauses + 1))
        return number

    def _require_few_paths(self, state: Snapshot, work_per_path: int) -> None:
        if work_per_path * self.rng.typical_paths(lambda: self._run(state)) > 3 * self._work.left:
            raise TooBig
