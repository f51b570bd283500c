"""Every change that the tools make to a running Python, each with its undoing.

This is imported before a student's cells run, so it also knows what Python was like before them.
"""

import builtins
import linecache
import random
import site
import sys
import time
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

# A kernel swaps `input` and `open` for its own, and a debugger the other two.
_MAY_CHANGE = {"input", "open", "_", "__import__", "__build_class__", "display", "get_ipython"}
_ORIGINALS = [
    (vars(module), name, value)
    for module in (builtins, random)
    for name, value in vars(module).items()
    if name not in _MAY_CHANGE
]
_GENERATOR: random.Random = vars(random)["_inst"]
_USUAL_DEPTH = sys.getrecursionlimit()
_SAFE_DEPTH = 10_000  # beyond this, endless recursion can crash Python


@contextmanager
def replaced(owner: object, **attributes: object) -> Iterator[None]:
    before = {name: getattr(owner, name) for name in attributes}
    try:
        for name, value in attributes.items():
            setattr(owner, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(owner, name, value)


@contextmanager
def replaced_items(names: MutableMapping[str, Any], items: Mapping[str, Any]) -> Iterator[None]:
    before = {name: names[name] for name in items if name in names}
    try:
        names.update(items)
        yield
    finally:
        for name in items.keys() - before.keys():
            names.pop(name, None)
        names.update(before)


# A time limit can raise at any call or loop. So these undo their work by plain assignments.


def call_printing_to(output: Any, work: Callable[[], T]) -> T:
    before = sys.stdout
    try:
        sys.stdout = output
        return work()
    finally:
        sys.stdout = before


def call_unattended(work: Callable[[], T], stdout: Any, stderr: Any, input: Any, sleep: Any) -> T:
    before = sys.stdout, sys.stderr, builtins.input, time.sleep
    try:
        sys.stdout, sys.stderr, builtins.input, time.sleep = stdout, stderr, input, sleep
        return work()
    finally:
        sys.stdout, sys.stderr, builtins.input, time.sleep = before


def call_traced(tracer: Callable[..., Any], work: Callable[[], T]) -> T:
    before = sys.gettrace()
    try:
        sys.settrace(tracer)
        return work()
    finally:
        sys.settrace(before)


def call_with_random_module_as(
    rng: Callable[[], random.Random], namespaces: list[dict[str, Any]], work: Callable[[], T]
) -> T:
    """Do work in which the random module, and names imported from it, draw from rng()."""

    def relay(name: str) -> Callable[..., Any]:
        return lambda *arguments, **keywords: getattr(rng(), name)(*arguments, **keywords)

    # Its other functions are methods of one generator that come down to these.
    relays = {name: relay(name) for name in ("random", "getrandbits", "_randbelow")}
    direct = {
        id(getattr(random, name)): relay(name)
        for name in ("random", "getrandbits", "seed", "getstate", "setstate")
    }
    imported = [
        (names, name, value)
        for names in (vars(random), *namespaces)
        for name, value in names.items()
        if id(value) in direct
    ]
    state, members = _GENERATOR.getstate(), _GENERATOR.__dict__
    try:
        _GENERATOR.__dict__ = members | relays
        for names, name, value in imported:
            names[name] = direct[id(value)]
        return work()
    finally:
        _GENERATOR.__dict__ = members
        for names, name, value in imported:
            names[name] = value
        _GENERATOR.setstate(state)


def restore_python() -> list[tuple[dict[str, Any], str, Any]]:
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
    """Restore Python for a while, and then give the student their changes back."""
    depth, changed = sys.getrecursionlimit(), restore_python()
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
        restore_python()
        random.Random.seed = seed  # type: ignore[method-assign]
        random.setstate(state)
        namespace.update(exits)


def as_module(module: ModuleType) -> AbstractContextManager[None]:
    """Make `import` find this module under its name."""
    return replaced_items(sys.modules, {module.__name__: module})


@contextmanager
def importing_afresh(file: Path) -> Iterator[None]:
    """This file and its neighbours can be imported, and nothing of them is left behind."""
    folder, path = str(file.parent), sys.path.copy()
    earlier = sys.modules.pop(file.stem, None)
    before = set(sys.modules)
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path[:] = path
        for name in set(sys.modules) - before:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(folder):
                del sys.modules[name]
        if earlier:
            sys.modules[file.stem] = earlier


class _SiteOnDemand:
    """The last place that `import` looks."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if path is not None:
            return None
        from importlib.util import find_spec

        sys.meta_path.remove(self)
        site.main()
        return find_spec(name)


def defer_site() -> None:
    """For `python -S`. The .pth files can take longer than a whole notebook, so they are read
    only once a module is not found without them.
    """
    site.setquit()
    site.sethelper()
    sys.meta_path.append(_SiteOnDemand())


def remember_source(filename: str, source: str) -> None:
    """So that tracebacks and `inspect` can show code that is in no file."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
