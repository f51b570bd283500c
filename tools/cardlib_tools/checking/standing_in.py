"""Standing in for what an answer relies on: the keyboard, or an earlier stage of a project."""

import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from io import StringIO
from typing import Any

from cardlib_tools import patching
from cardlib_tools.checking.basics import fail
from cardlib_tools.judge.blank import first_function
from cardlib_tools.model.failure import ANSWER, attempt

Test = Callable[[Any], None]


@contextmanager
def typed(*lines: str) -> Iterator[list[str]]:
    """Within this, `input()` gives these lines in turn. The answer must ask for just so many.

    Yields a list that gets what the player saw before each line, and then after the last.
    """
    waiting, seen, screen = list(lines), list[str](), StringIO()
    script = f"The player types {', and then '.join(f'`{line!r}`' for line in lines)}."

    def keyboard(prompt: object = "") -> str:
        if not waiting:
            fail(
                f"{script} That should be enough, but `{ANSWER}` asks again. "
                "Does it accept that line, and then leave its loop with `return`?"
            )
        seen.append(f"{screen.getvalue()}{prompt}")
        screen.seek(0)
        screen.truncate()
        return waiting.pop(0)

    with patching.replaced(builtins, input=keyboard), patching.replaced(sys, stdout=screen):
        yield seen
    seen.append(screen.getvalue())
    if waiting:
        fail(f"{script} But `{ANSWER}` stops without asking for `{waiting[0]!r}`.")


def stand_ins(**right: object) -> Callable[[Test], Test]:
    """If the test fails, try it with these in place of the student's own of the same names."""

    def decorate(test: Test) -> Test:
        @wraps(test)
        def forgiving(answer: Any) -> None:
            if not (function := first_function(answer)):
                test(answer)
            elif attempt(lambda: test(answer)):
                with patching.replaced_items(function.__globals__, right):
                    test(answer)

        return forgiving

    return decorate
