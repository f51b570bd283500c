"""Running an exercise's pytest tests against the answer in a namespace."""

import io
import os
import random
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Any

import pytest

from cardlib.course._catalog import Exercise
from cardlib.course._engine import attempt, blank, forbid
from cardlib.course._engine.attempt import Attempt, Namespace, Wrong
from cardlib.course._engine.explain import explain, is_runaway
from cardlib.course._engine.limits import Limits, run_limited
from cardlib.course._verdict import ERROR, FAILED, NOT_STARTED, PASSED, Verdict

_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml logging pastebin stepwise "
    "threadexception unittest unraisableexception warnings"
)
_OPTIONS = [
    *("-c", str(Path(__file__).with_name("pytest.ini"))),
    *("-s", "--color=no", "--tb=short", "--no-header", "--no-summary"),
    *(f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS.split()),
]


class Judge:
    """A pytest plugin that runs tests when it is asked to, in place of pytest's own loop."""

    def __init__(self, use: Callable[["Judge"], None], limits: Limits) -> None:
        self._use, self._limits = use, limits
        self._tests: dict[str, list[pytest.Item]] = {}
        self._options: dict[str, dict[str, Any]] = {}
        self._running = ""
        self._failure: Wrong | None = None
        self._passes = 0
        self._fault = ""  # of the checks themselves
        self.home = Path.cwd()
        self.used = False
        self.raised: BaseException | None = None
        self.ran_away = False  # once it is True, this process may be left short of memory

    def seconds(self, exercise: str) -> float:
        """The CPU time that one test of this exercise may take."""
        return float(self._limits.check_seconds * self._options.get(exercise, {}).get("slow", 1))

    def verdict(self, exercise: Exercise, namespace: Namespace, others: list[str]) -> Verdict:
        """Judge an answer as it stands now. `others` are the names of the other answers."""
        id, tests = exercise.id, self._tests.get(exercise.id)
        if not tests:
            return _grader_error(id, self._fault or "No test belongs to this exercise.")
        attempt.current = Attempt(namespace, exercise.name)
        if verdict := blank.why_not_check(exercise, attempt.current, others):
            return verdict
        self._running, self._failure, self._passes, self._fault = id, None, 0, ""
        for count, test in enumerate(tests, start=1):
            test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
            if self.raised:
                raise self.raised
            if self._failure:
                return self._failed(exercise, self._failure, last=count == len(tests))
            if self._fault or self._passes != count:
                return _grader_error(id, self._fault or f"{test.name} did not run.")
        return Verdict(id, PASSED, credit=1)

    def _failed(self, exercise: Exercise, wrong: Wrong, last: bool) -> Verdict:
        starter = self._options[exercise.id].get("starter")
        if starter and starter == blank.fingerprint(attempt.current.namespace.get(exercise.name)):
            message = blank.untouched_message(exercise.name, wrong.message)
            return Verdict(exercise.id, NOT_STARTED, message)
        credit = wrong.credit if last else 0
        return Verdict(exercise.id, FAILED, wrong.message, wrong.mistake, credit)

    def _guarded(self, test: Callable[..., object]) -> Callable[..., None]:
        @wraps(test)
        def guarded(*arguments: Any, **fixtures: Any) -> None:
            now = attempt.current
            forbidden = self._options[self._running].get("forbid", ())

            def work() -> None:
                forbid.refuse_alias(now.namespace.get(now.name), forbidden)
                test(*arguments, **fixtures)

            with forbid.forbidding(forbidden), _repeatable(now.namespace):
                seconds = self.seconds(self._running)
                error = run_limited(work, seconds, self._limits.memory_mb, now.output)
            if isinstance(error, KeyboardInterrupt) and "ipykernel" in sys.modules:
                self.raised = error  # the student pressed the stop button
            elif isinstance(error, pytest.skip.Exception):
                raise error
            elif error:
                self.ran_away |= is_runaway(error)
                self._failure = explain(error, now)
            else:
                self._passes += 1

        return guarded

    @pytest.fixture
    def answer(self) -> Any:
        return attempt.current.namespace[attempt.current.name]

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._fault = str(report.longrepr).splitlines()[-1].removeprefix("E ").strip()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        if call.excinfo and isinstance(call.excinfo.value, Wrong):
            self._failure = call.excinfo.value  # from a fixture
        elif call.excinfo:
            self._fault = getattr(call.excinfo.value, "msg", None) or call.excinfo.exconly()
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for test in session.items:
            mark = test.get_closest_marker("exercise")
            if mark and isinstance(test, pytest.Function):
                test.obj = self._guarded(test.obj)
                self._tests.setdefault(mark.args[0], []).append(test)
                self._options.setdefault(mark.args[0], {}).update(mark.kwargs)
        self.used = True
        os.chdir(self.home)
        try:
            self._use(self)
        except BaseException as error:
            self.raised = error
        return True


def with_judge(checks: Path, limits: Limits, use: Callable[[Judge], None]) -> None:
    """Collect the tests in one check file, and call `use` while they can be run."""
    judge = Judge(use, limits)
    folder = checks.parent
    said = io.StringIO()
    with _own_session(folder), redirect_stdout(said), redirect_stderr(said):
        # pytest reads [brackets] in a path as a test id, so it is given the file's bare name.
        os.chdir(folder)
        try:
            pytest.main([*_OPTIONS, "--rootdir=.", "--confcutdir=.", checks.name], [judge])
        finally:
            os.chdir(judge.home)
    if judge.raised:
        raise judge.raised
    if not judge.used:
        judge._fault = said.getvalue().strip()[-300:]
        use(judge)


def _grader_error(exercise: str, cause: str) -> Verdict:
    message = f"The check itself failed, which is not your fault. Tell your instructor: {cause}"
    return Verdict(exercise, ERROR, message)


@contextmanager
def _own_session(folder: Path) -> Iterator[None]:
    """Keep the user's pytest settings out, and leave nothing of the checks imported."""
    path, modules = sys.path.copy(), set(sys.modules)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
            patch.delenv(name, raising=False)
        try:
            yield
        finally:
            sys.path[:] = path
            for name in set(sys.modules) - modules:
                if str(getattr(sys.modules[name], "__file__", "")).startswith(str(folder)):
                    del sys.modules[name]


@contextmanager
def _repeatable(namespace: Namespace) -> Iterator[None]:
    """The same answer gets the same verdict, whatever generator it uses."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        patch = undo.enter_context(pytest.MonkeyPatch.context())
        seed_everything(patch)
        for name in ("exit", "quit"):
            if type(namespace.get(name)).__module__.startswith("IPython"):
                patch.setitem(namespace, name, sys.exit)  # IPython's would end the kernel
        yield


def seed_everything(patch: pytest.MonkeyPatch) -> None:
    """Seed the random module, and give each `Random()` the next of a fixed run of seeds."""
    seed, seeds = random.Random.seed, iter(range(10**6, 10**15))

    def fixed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, next(seeds) if a is None else a, version)

    random.setstate(random.Random(0).getstate())
    patch.setattr(random.Random, "seed", fixed)
