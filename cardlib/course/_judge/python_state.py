"""Keeping what a student's cells did to Python itself away from the checks.

This is imported with cardlib.course, before those cells run.
"""

import builtins
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# A kernel swaps `input` and `open` for its own, and a debugger the other two.
_MAY_CHANGE = {"input", "open", "_", "__import__", "__build_class__", "display", "get_ipython"}
_ORIGINALS = [
    (vars(module), name, value)
    for module in (builtins, random)
    for name, value in vars(module).items()
    if name not in _MAY_CHANGE
]
_USUAL_DEPTH = sys.getrecursionlimit()
_SAFE_DEPTH = 10_000  # beyond this, endless recursion can crash Python


def put_right() -> list[tuple[dict[str, Any], str, Any]]:
    """Bring back builtins, the random module and a workable recursion limit. It calls none."""
    depth = sys.getrecursionlimit()
    if not _USUAL_DEPTH <= depth <= _SAFE_DEPTH:
        sys.setrecursionlimit(_USUAL_DEPTH if depth < _USUAL_DEPTH else _SAFE_DEPTH)
    changed = []
    for names, name, original in _ORIGINALS:
        if names.get(name) is not original:
            changed.append((names, name, names.get(name, original)))
            names[name] = original
    return changed


@contextmanager
def as_installed() -> Iterator[None]:
    """Put Python right for a while, and then give the student their changes back."""
    depth, changed = sys.getrecursionlimit(), put_right()
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)
        for names, name, theirs in changed:
            names[name] = theirs


@contextmanager
def repeatable(namespace: dict[str, Any]) -> Iterator[None]:
    """Seed the random module, and give each `Random()` the next of a fixed run of seeds."""
    state, seed, seeds = random.getstate(), random.Random.seed, iter(range(10**6, 10**9))
    # IPython's exit() would end the kernel.
    exits = {n: namespace[n] for n in ("exit", "quit") if hasattr(namespace.get(n), "rewrite")}

    def fixed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, next(seeds) if a is None else a, version)

    try:
        random.setstate(random.Random(0).getstate())
        random.Random.seed = fixed  # type: ignore[method-assign]
        namespace.update(dict.fromkeys(exits, sys.exit))
        yield
    finally:
        put_right()
        random.Random.seed = seed  # type: ignore[method-assign]
        random.setstate(state)
        namespace.update(exits)
