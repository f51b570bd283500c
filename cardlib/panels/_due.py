"""Chapter 18: waiting for an ace, with each card put back and from one deck."""

from fractions import Fraction
from functools import partial
from random import Random

from cardlib import Deck, Rank
from cardlib.panels._base import Panel
from cardlib.panels._controls import offer, row, styled
from cardlib.panels._felt import bar, card, cards, news, note, seat, table
from cardlib.plots._chances import percent

_DECK = list(Deck())
_ACES = [each for each in _DECK if each.rank == Rank.ACE]
_OTHERS = [each for each in _DECK if each.rank != Rank.ACE]
_PUTS_BACK = {"Put back": True, "One deck": False}
_STARTS = {"no cards": 0, "10 misses": 10, "25 misses": 25, "40 misses": 40}
_SHOWN, _MANY = 10, 1000


class _Wait:
    """One dealer's cards, up to the first ace. The first `misses` of them are not aces."""

    def __init__(self, puts_back: bool, misses: int, rng: Random) -> None:
        self._puts_back, self._misses, self._rng = puts_back, misses, rng
        self.is_over = False
        if puts_back:
            self.seen, self.left = rng.choices(_OTHERS, k=misses), list(_DECK)
        else:
            others = rng.sample(_OTHERS, len(_OTHERS))
            self.seen, self.left = others[:misses], others[misses:] + _ACES

    @property
    def further(self) -> int:
        """The cards that were drawn after the misses at the start."""
        return len(self.seen) - self._misses

    def draw(self) -> None:
        place = self._rng.randrange(len(self.left))
        self.seen.append(self.left[place] if self._puts_back else self.left.pop(place))
        self.is_over = self.seen[-1].rank == Rank.ACE


class WaitingForAnAce(Panel):
    """Two dealers have had the same bad start. Is an ace any nearer for either of them?"""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__("Is an ace due?", seed)
        self._start = self._menu("Start after", _STARTS, self._restart, value="10 misses")
        self._one = self._button("Draw a card", self._draw_card)
        self._one.add_class("cardlib-repeats")
        self._rest = self._button("Draw to the ace", self._finish)
        self._again = self._button("New wait", self._new_wait)
        many = self._button(f"Try {_MANY:,} waits", partial(self._repeat, _MANY))
        self._restart()
        moves = self._table(row(self._one, self._rest), row(self._again, many))
        self._lay_out([self._start], styled(moves, "charted"))

    @property
    def _is_over(self) -> bool:
        return all(wait.is_over for wait in self._waits.values())

    def _restart(self) -> None:
        self._finished = 0
        self._totals = dict.fromkeys(_PUTS_BACK, 0)
        self._new_wait()

    def _new_wait(self) -> None:
        misses = _STARTS[self._start.value]
        self._waits = {name: _Wait(back, misses, self._rng) for name, back in _PUTS_BACK.items()}

    def _draw_card(self) -> None:
        for wait in self._waits.values():
            if not wait.is_over:
                wait.draw()
        if self._is_over:
            self._record()

    def _finish(self) -> None:
        for wait in self._waits.values():
            while not wait.is_over:
                wait.draw()
        self._record()

    def _record(self) -> None:
        self._finished += 1
        for name, wait in self._waits.items():
            self._totals[name] += wait.further

    def _repeat(self, times: int) -> None:
        # A wait that has begun must count. To drop the long ones would lower the average.
        for _ in range(times):
            if self._is_over:
                self._new_wait()
            self._finish()

    def _draw(self) -> None:
        offer(self._one, not self._is_over)
        self._rest.disabled = self._is_over
        offer(self._again, self._is_over)
        self._felt.cards = "".join(self._seat(name, wait) for name, wait in self._waits.items())
        self._side.value = self._next_card() + self._averages()
        self._felt.news = self._news()

    def _seat(self, name: str, wait: _Wait) -> str:
        latest = [card(each, lit=each.rank == Rank.ACE) for each in wait.seen[-_SHOWN:]]
        count = len(wait.seen)
        detail = f"ace at card {count}" if wait.is_over else f"misses: {count}"
        return seat(name, detail, latest + cards([None] * (_SHOWN - len(latest))))

    def _next_card(self) -> str:
        lines = []
        for name, wait in self._waits.items():
            if wait.is_over:
                chance, told = Fraction(0), "has its ace"
            else:
                chance = Fraction(len(_ACES), len(wait.left))
                told = f"{len(_ACES)} in {len(wait.left)}, or <b>{percent(chance)}</b>"
            lines.append(f"<div>{name}: {told}{bar(float(chance))}</div>")
        return note("Chance of an ace next", "".join(lines))

    def _averages(self) -> str:
        rows = [
            [name, f"{total / self._finished:.1f}" if self._finished else "not yet known"]
            for name, total in self._totals.items()
        ]
        counted = f"<div>Waits finished: {self._finished:,}</div>"
        return note("More cards, on average", table(rows) + counted)

    def _news(self) -> str:
        if not self._is_over:
            return news(
                "Waiting for an ace.",
                "The first dealer puts each card back, and the second does not. "
                f"You see their last {_SHOWN} cards.",
            )
        put_back, one_deck = (wait.further for wait in self._waits.values())
        return news(
            "Both have an ace.",
            f"More cards needed this time: {put_back} with each card put back, "
            f"and {one_deck} from one deck.",
        )
