"""A progress bar. It shows no times, so a saved notebook is the same on every run."""

import sys

STEPS = 20


class Bar:
    """One line, drawn over itself each time that the bar grows."""

    def __init__(self, shown: bool = True) -> None:
        self._shown, self._steps, self._width = shown, -1, 0
        self._screen = sys.stdout  # kept, as an audit hides what is printed while it runs

    def grow(self, done: float, whole: float, words: str) -> None:
        """`words` may hold {done} and {whole}. Only `finish` fills the bar."""
        if (steps := min(int(STEPS * done // whole), STEPS - 1)) > self._steps:
            self._draw(steps, words.format(done=done, whole=whole), end="")

    def finish(self, words: str) -> None:
        self._draw(STEPS, words, end="\n")

    def _draw(self, steps: int, words: str, end: str) -> None:
        line = f"[{'#' * steps:.<{STEPS}}] {words}".ljust(self._width)
        self._steps, self._width = steps, len(line)
        if self._shown:
            print("\r" + line, end=end, file=self._screen, flush=True)
