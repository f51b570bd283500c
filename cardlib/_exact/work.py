"""The limit on work. It is counted and not timed, so every machine gives the same reply."""

from cardlib._internal.progress import Bar

MOST_WORK = 10_000_000  # a unit takes about a microsecond on a laptop
COUNTING = "Counting. It stops if this bar fills."


class NoShortCut(Exception):
    """This short cut might give a wrong answer here, so a plainer way must be tried.

    Its message ends the sentence "No short cut could be taken, because".
    """


class TooBig(Exception):
    """The work has run out, or plainly would."""


class Work:
    """Counts the work done, and shows a bar once there has been about a second of it."""

    def __init__(self) -> None:
        self.done = 0
        self._bar, self._bar_is_shown = Bar(), False

    @property
    def left(self) -> int:
        return MOST_WORK - self.done

    def spend(self, units: int) -> None:
        self.done += units
        if self.done > MOST_WORK // 10:
            self.show(self.done, MOST_WORK, COUNTING)
            if self.done > MOST_WORK:
                raise TooBig

    def show(self, done: int, whole: int, words: str) -> None:
        self._bar_is_shown = True
        self._bar.grow(done, whole, words)

    def finish(self, words: str) -> None:
        if self._bar_is_shown:
            self._bar.finish(words)
