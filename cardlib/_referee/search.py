"""Playing random games, in search of the shortest one that goes wrong."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import Any

from cardlib import Card, Hand
from cardlib._referee.faults import Fault, from_error
from cardlib._referee.match import MakeGame, Match, new_allowance
from cardlib._referee.positions import Position
from cardlib_tools import limits

Rule = Callable[[Any], object]

GAMES = 3_000
LONGEST_GAME = 10_000  # moves
SECONDS = 0.8 * limits.Limits().cell_seconds  # so that a playtest's cell is not stopped at grading
_MOVES_IN_ALL = 60_000
_STUBBORN_MOVES = 200


class _TimeIsUp(Exception): ...


@dataclass
class Findings:
    match: Match  # the shortest that went wrong, or else the first
    fault: Fault | None = None
    games: int = 0  # that were played to the end, or to a fault
    moves: int = 0
    openings: set[tuple[Card, ...]] = field(default_factory=set)
    pile_names: set[str] = field(default_factory=set)
    face_down_names: set[str] = field(default_factory=set)
    oddities: set[str] = field(default_factory=set)


def search(
    make_game: MakeGame, rule: Rule | None, seed: Any, games: int = GAMES, seconds: float = SECONDS
) -> Findings:
    """Play that many games, or fewer if they are long or slow."""
    return _Search(make_game, rule, seed, seconds).run(games)


class _Search:
    def __init__(self, make_game: MakeGame, rule: Rule | None, seed: Any, seconds: float) -> None:
        self._make_game, self._rule = make_game, rule
        self._rng = Random(seed)  # picks the moves, and each game's own seed
        self._allowance = new_allowance()
        self._deadline = time.process_time() + seconds
        self._next_look = 0.0
        self._running = Match(make_game, 0)
        self._found = Findings(self._running)

    def run(self, games: int) -> Findings:
        found = self._found
        try:
            limits.run_limited(lambda: self._play_many(games), self._allowance)
        except limits.Stopped as stop:
            if not (self._allowance.spent or isinstance(stop, limits.AskedForInput)):
                raise  # it is the limit of a check or of grading, and no one move is to blame
            if not found.fault:
                found.match, found.fault = self._running, from_error(self._running.last_call, stop)
                found.games += 1
        except _TimeIsUp:
            if not found.games:
                told = f"Not one game was finished in {SECONDS:g} seconds, so none is tested."
                found.match, found.fault = self._running, Fault(told)
        return found

    def _play_many(self, games: int) -> None:
        found = self._found
        while found.games < games and found.moves < _MOVES_IN_ALL:
            if found.fault and not found.match.played:
                return  # no game is shorter
            match = Match(self._make_game, self._rng.getrandbits(64))
            try:
                self._play_at_random(match, is_stubborn=found.games % 2 == 1)
                if not found.fault:
                    self._play_again(match)
            except Fault as fault:
                found.match, found.fault = match, fault
            self._count(match)

    def _count(self, match: Match) -> None:
        found = self._found
        if not found.games:
            found.match = match
        found.games += 1
        found.moves += len(match.played)
        found.oddities |= match.oddities
        found.openings.update(tuple(chain(*first.piles.values())) for first in match.positions[:1])
        for position in match.positions:
            found.pile_names.update(position.piles)
            found.face_down_names.update(position.face_down)

    def _play_at_random(self, match: Match, is_stubborn: bool) -> None:
        """A stubborn player tends to repeat a move, and so gets to the end of a deck."""
        found = self._found
        most_moves = len(found.match.played) - 1 if found.fault else LONGEST_GAME
        self._start(match)
        opening, identities = match.position, _identities(match.position)
        while (moves := match.position.moves) and len(match.played) < most_moves:
            may_repeat = is_stubborn and 0 < len(match.played) < _STUBBORN_MOVES
            if may_repeat and match.played[-1] in moves and self._rng.random() < 0.95:
                match.play(match.played[-1])
            else:
                match.play(self._rng.choice(list(moves)))
            if _identities(match.position) != identities:
                require_same_cards(opening, match.position)
            self._after_move(match)
        if moves and not found.fault:
            told = f"The game is not over after {LONGEST_GAME:,} moves. Can it go on for ever?"
            raise Fault(told)

    def _play_again(self, first: Match) -> None:
        second = Match(self._make_game, first.seed)
        try:
            self._start(second)
            _require_same_position(first.positions[0], second.position)
            for label, position in zip(first.played, first.positions[1:], strict=True):
                second.play(label)
                self._after_move(second)
                _require_same_position(position, second.position)
        except Fault as fault:
            del first.played[len(second.played) :], first.positions[len(second.played) + 1 :]
            raise Fault(
                "The same seed and the same moves gave two different games. "
                f"The second time: {fault}\n"
                "Does all chance come from `rng`? Is a list or a deck left over from an earlier "
                "game? Make each one in `__init__`.",
            ) from None

    def _start(self, match: Match) -> None:
        self._running = match
        self._mind_the_clock()
        match.start()

    def _after_move(self, match: Match) -> None:
        if rule := self._rule:
            _require_rule(rule, match)
        self._mind_the_clock()

    def _mind_the_clock(self) -> None:
        if self._allowance.spent:  # the game caught its stop, and carried on
            raise self._allowance.spent
        if time.monotonic() > self._next_look:  # the CPU's clock takes longer to read than a move
            self._next_look = time.monotonic() + 0.05
            self._allowance.renew()
            if time.process_time() > self._deadline:
                raise _TimeIsUp


def _identities(position: Position) -> list[int]:
    """Mostly the very same objects move about, and those are quicker to compare than cards."""
    return sorted(map(id, chain(*position.piles.values())))


def require_same_cards(opening: Position, now: Position) -> None:
    before, after = opening.cards, now.cards
    if extra := after - before:
        card = min(extra)
        places = " and ".join(f"`{name}`" for name, pile in now.piles.items() if card in pile)
        if card not in before:
            told = f"{card} is in {places}, but it was in no pile at the start."
            raise Fault(f"{told} Does `piles()` show the deck too?", [card])
        told = f"A card was doubled. There are {after[card]} of {card} now, in {places}"
        raise Fault(f"{told}, and there was {before[card]} at the start.", [card])
    if lost := Hand((before - after).elements()):
        which = f"{len(lost)} cards were" if len(lost) > 1 else "A card was"
        raise Fault(
            f"{which} lost: {lost[:5]}{' …' if len(lost) > 5 else ''}. "
            f"The piles held {before.total()} cards at the start, and now they hold "
            f"{after.total()}. Every card must be in a pile, even one that is thrown away.",
            lost,
        )


def _require_same_position(first: Position, second: Position) -> None:
    if first.piles != second.piles:
        names = [*first.piles, *second.piles]
        name = next(name for name in names if first.piles.get(name) != second.piles.get(name))
        raise Fault(f"the pile `{name}` was not the same.")
    if first.moves.keys() != second.moves.keys():
        raise Fault("the moves on offer were not the same.")
    if first.payoff != second.payoff:
        raise Fault("the payoff was not the same.")


def _require_rule(rule: Rule, match: Match) -> None:
    name = getattr(rule, "__name__", "")
    call = f"{name if name.isidentifier() else 'rule'}(game)"
    result = match.attempt(call, lambda: rule(match.game))
    if result is None:
        raise Fault(f"`{call}` gave `None`. A rule must return `True` or `False`.")
    if not match.attempt(call, lambda: bool(result)):
        raise Fault(f"Your rule was broken: `{call}` gave `{result!r}`.")
