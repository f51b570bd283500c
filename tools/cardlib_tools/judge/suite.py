"""Finding an exercise's tests in its check file. Only a file that needs pytest waits for it."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeVar

from cardlib_tools import host, patching
from cardlib_tools.judge.checks import BrokenCheck, Check, Given, Guard

T = TypeVar("T")


def with_checks(file: Path, id: str, use: Callable[[list[Check]], T]) -> T:
    """Import the file afresh, and call `use` while the exercise's tests can be run."""
    if not needs_pytest(file):
        module = ModuleType(file.stem)
        with patching.importing_afresh(file), patching.as_module(module):
            _execute(file, module)
            marked = list(_marked(module, id))
            if all(_parameters(test) in (("answer",), Given._fields) for test, _ in marked):
                return use([Check(partial(_run, t), options, t.__doc__) for t, options in marked])
    from cardlib_tools.judge.pytest_adapter import with_pytest

    with patching.importing_afresh(file):
        return with_pytest(file, id, use)


def our_version(file: Path, name: str) -> object:
    """What a check file itself has under an answer's name."""
    module = ModuleType(file.stem)
    with patching.importing_afresh(file), patching.as_module(module):
        _execute(file, module)
    if not hasattr(module, name):
        raise BrokenCheck(f"{file.name} has no version of `{name}`.")
    return getattr(module, name)


def needs_pytest(file: Path) -> bool:
    conftest = file.with_name("conftest.py")
    if conftest.is_file() and _configures_pytest(conftest.read_bytes()):
        return True
    return _uses_pytest(file.read_bytes())


@lru_cache(maxsize=32)  # each exercise asks again
def _uses_pytest(source: bytes) -> bool:
    if not re.search(rb"assert|pytest|Test|setup_|teardown_", source):
        return False  # without parsing the file, which every student's worker would repeat
    for node in ast.walk(_parsed(source)):
        match node:
            case ast.Assert():  # pytest shows both its sides
                return True
            case ast.ImportFrom(module=str(name)) | ast.alias(name=name):
                if name.partition(".")[0] == "pytest":
                    return True
            case ast.ClassDef(name=name) if name.startswith("Test"):
                return True
            case ast.FunctionDef(name=name) if name.startswith(("setup_", "teardown_")):
                return True
    return False


@lru_cache(maxsize=8)
def _configures_pytest(conftest: bytes) -> bool:
    """Does it hold more than docstrings, and the import of our own fixtures?"""
    for statement in _parsed(conftest).body:
        match statement:
            case ast.Expr(ast.Constant()):
                continue
            case ast.ImportFrom(module=str(name)) if name.startswith(host.current.module):
                continue
        return True
    return False


def _parsed(source: bytes) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise BrokenCheck(f"{type(error).__name__}: {error}") from None


def _parameters(test: Callable[..., object]) -> tuple[str, ...]:
    return tuple(inspect.signature(test).parameters)


def _run(test: Callable[..., object], given: Given, guard: Guard) -> BaseException | None:
    return guard(partial(test, *given[: len(_parameters(test))]))


def _execute(file: Path, module: ModuleType) -> None:
    module.__file__ = str(file)
    try:
        exec(_compiled(file, file.read_bytes()), vars(module))
    except Exception as error:
        raise BrokenCheck(f"{type(error).__name__}: {error}") from None


@lru_cache(maxsize=32)  # each exercise imports the file again
def _compiled(file: Path, source: bytes) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


def _marked(module: ModuleType, id: str) -> Iterator[tuple[Any, dict[str, Any]]]:
    for name, test in vars(module).items():
        for found in getattr(test, "pytestmark", []) if name.startswith("test") else []:
            if found.args == (id,):
                yield test, found.kwargs
