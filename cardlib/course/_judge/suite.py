"""Finding an exercise's tests in its check file. Only a file that needs pytest waits for it."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Guard = Callable[[Callable[[], object]], BaseException | None]  # returns what the work raised
_NEEDS_PYTEST = re.compile(r"(?m)\bpytest\b|\bassert |^class Test|^def (setup|teardown)_")


class BrokenCheck(Exception):
    """The fault is the check's."""


class Given(NamedTuple):
    """What a test may ask for, by these names."""

    answer: object
    dealt: object = None  # the student's variant of a personal question


class Check(NamedTuple):
    run: Callable[[Given, Guard], BaseException | None]
    options: dict[str, Any]  # of its @exercise
    docstring: str | None


def mark(id: str, options: dict[str, Any]) -> Any:
    """pytest's own mark, or where that is not loaded, a decorator that leaves the same trace."""
    if pytest := sys.modules.get("pytest"):
        return pytest.mark.exercise(id, **options)

    def decorate(test: Any) -> Any:
        test.pytestmark = [SimpleNamespace(args=(id,), kwargs=options)]
        return test

    return decorate


def with_checks(file: Path, id: str, use: Callable[[list[Check]], T]) -> T:
    """Import the file afresh, and call `use` while the exercise's tests can be run."""
    conftest = file.with_name("conftest.py")
    source = file.read_bytes()
    has_fixtures = conftest.is_file() and re.search(
        rb"(?m)^(def|pytest_|from (?!cardlib))", conftest.read_bytes()
    )
    with _imports_undone(file.parent):
        if not has_fixtures and not _needs_pytest(source):
            marked = list(_marked(_imported(file, source), id))
            if all(_parameters(test) in (("answer",), Given._fields) for test, _ in marked):
                return use([Check(partial(_run, t), options, t.__doc__) for t, options in marked])
        from cardlib.course._judge.pytest_adapter import with_pytest

        return with_pytest(file, id, use)


@lru_cache(maxsize=32)
def _needs_pytest(source: bytes) -> bool:
    return bool(_NEEDS_PYTEST.search(source.decode("utf-8", "replace")))


def _parameters(test: Callable[..., object]) -> tuple[str, ...]:
    return tuple(inspect.signature(test).parameters)


def _run(test: Callable[..., object], given: Given, guard: Guard) -> BaseException | None:
    return guard(partial(test, *given[: len(_parameters(test))]))


def _imported(file: Path, source: bytes) -> ModuleType:
    module = sys.modules[file.stem] = ModuleType(file.stem)
    module.__file__ = str(file)
    try:
        exec(_compiled(file, source), vars(module))
    except Exception as error:
        raise BrokenCheck(f"{type(error).__name__}: {error}") from None
    return module


@lru_cache(maxsize=32)  # each exercise imports the file again
def _compiled(file: Path, source: bytes) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


def _marked(module: ModuleType, id: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    for name, test in vars(module).items():
        for found in getattr(test, "pytestmark", []) if name.startswith("test") else []:
            if found.args == (id,):
                yield test, found.kwargs


@contextmanager
def _imports_undone(folder: Path) -> Iterator[None]:
    """A check may import its neighbours, and leaves nothing of them behind."""

    def ours(name: str) -> bool:
        return str(getattr(sys.modules[name], "__file__", "")).startswith(str(folder))

    path, before = sys.path.copy(), set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path[:] = path
        for name in list(filter(ours, set(sys.modules) - before)):
            del sys.modules[name]
