"""One playing of a student's game, with a record of it."""

from collections.abc import Callable
from difflib import get_close_matches
from random import Random
from typing import Any, TypeVar

from cardlib._internal.arguments import wrong_type
from cardlib._referee.faults import Fault, from_error
from cardlib._referee.positions import (
    Position,
    read_face_down,
    read_moves,
    read_payoff,
    read_piles,
)
from cardlib_tools import limits

T = TypeVar("T")
MakeGame = Callable[[Random], Any]  # a game's class, or a function that makes a game

_SECONDS, _MEMORY_MB = 3, 500
_ODD_RESULTS = {
    ("moves", type(None)): "`moves()` gave `None`, which ends the game. Is a `return` missing? "
    "If the game is really over, return `[]`.",
    ("payoff", bool): "`payoff()` gave `True` or `False`, which count as 1 and 0. A loss is -1.",
    ("news", tuple): "`news()` gave a tuple. An f-string joins words and values.",
}


def require_game(make_game: object) -> None:
    if not callable(make_game):
        wanted = "your class, given by its name with no () after it"
        raise wrong_type(make_game, "The game", wanted)


def name_of(make_game: object) -> str:
    name = getattr(make_game, "__name__", "")
    return name if name.isidentifier() else "Your game"


def new_allowance() -> limits.Allowance:
    """What one move may use."""
    return limits.Allowance(_SECONDS, _MEMORY_MB)


class Match:
    """Whatever goes wrong in the student's code becomes a Fault."""

    def __init__(self, make_game: MakeGame, seed: int, only_piles: bool = False) -> None:
        self.make_game, self.seed, self._only_piles = make_game, seed, only_piles
        self.game: Any = None
        self.positions: list[Position] = []  # the opening, and then one after each move
        self.played: list[str] = []  # the labels of the moves
        self.last_call = ""
        self.oddities: set[str] = set()  # what a sound game may do, but is more often a slip

    @property
    def position(self) -> Position:
        return self.positions[-1] if self.positions else Position()

    def start(self) -> None:
        call = f"{name_of(self.make_game)}(rng)"
        try:
            self.game = self.attempt(call, lambda: self.make_game(Random(self.seed)))
        except Fault as fault:
            if getattr(self.make_game, "__init__", None) is not object.__init__:
                raise
            raise _missing("__init__", self.make_game) from fault
        self._look()

    def play(self, label: str) -> None:
        """Make one of the moves that are on offer."""
        self.make(label, self.position.moves[label])

    def make(self, label: str, move: object) -> None:
        self.played.append(label)
        self.attempt(f"play({move!r})", lambda: self._method("play")(move))
        self._look()

    def attempt(self, call: str, work: Callable[[], T]) -> T:
        """Do work that runs the student's code. `call` names it in a fault."""
        self.last_call = call
        try:
            return work()
        except Fault:
            raise
        except (Exception, SystemExit) as error:
            raise from_error(call, error) from error

    def _look(self) -> None:
        piles = self.ask("piles", read_piles)
        if self._only_piles:
            self.positions.append(Position(piles))
            return
        face_down = frozenset[str]()
        if hasattr(self.game, "face_down"):
            face_down = self.ask("face_down", read_face_down)
        # The cards go on record first, so that they can be shown beside a fault in the rest.
        self.positions.append(Position(piles, face_down))
        moves = self.ask("moves", read_moves)
        payoff = None if moves else self.ask("payoff", read_payoff)
        news = ""
        if hasattr(self.game, "news"):
            news = self.ask("news", lambda said: "" if said is None else str(said))
        self.positions[-1] = Position(piles, face_down, moves, payoff, news)

    def ask(self, name: str, read: Callable[[object], T]) -> T:
        result = self.attempt(f"{name}()", lambda: self._method(name)())
        if oddity := _ODD_RESULTS.get((name, type(result))):
            self.oddities.add(oddity)
        return self.attempt(f"{name}()", lambda: read(result))

    def _method(self, name: str) -> Any:
        if not hasattr(self.game, name):
            raise _missing(name, type(self.game))
        if not callable(method := getattr(self.game, name)):
            raise Fault(
                f"`{name}` must be a method, but it is a value. Does the code say "
                f"`self.{name} = …`? That replaces the method, so give the value another name.",
            )
        return method


def misspelling(name: str, game_class: object, cutoff: float = 0.66) -> str:
    """A question about a method whose name is close to this one, or else nothing."""
    others = set(vars(game_class)) - {"piles", "moves", "play", "payoff", "__dict__"}
    if similar := get_close_matches(name, others, n=1, cutoff=cutoff):
        told = f"`{name_of(game_class)}` has no method `{name}`."
        return f"{told} It has `{similar[0]}`. Is that a slip?"
    return ""


def _missing(name: str, game_class: object) -> Fault:
    if question := misspelling(name, game_class):
        return Fault(question)
    message = f"`{name_of(game_class)}` has no method `{name}`."
    return Fault(
        f"{message} Every `def` must be lined up in the one `class` block: a second class of the "
        "same name replaces the first. Or should the class inherit, with its parent in brackets?",
    )
