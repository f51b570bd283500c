"""All that we ask of pytest: running checks that use its features, and being run by it."""

import io
import os
from collections.abc import Callable, Generator
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial, wraps
from pathlib import Path
from typing import Any, TypeVar

import pytest

from cardlib_tools.diagnosis.errors import ComparedNone
from cardlib_tools.judge.checks import BrokenCheck, Check, Given, Guard
from cardlib_tools.model.failure import CheckFailed

T = TypeVar("T")
_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml logging pastebin stepwise "
    "threadexception unittest unraisableexception warnings"
)
_OPTIONS = [
    *("-c", str(Path(__file__).with_name("pytest.ini")), "--rootdir=.", "--confcutdir=."),
    *("-s", "--color=no", "--tb=short", "--no-header", "--no-summary"),
    *(f"-pno:{plugin}" for plugin in _UNUSED_PLUGINS.split()),
]


class _Plugin:
    """Runs one exercise's tests when it is asked to, in place of pytest's own loop."""

    __name__ = "cardlib"

    def __init__(self, id: str, use: Callable[[list[Check]], Any]) -> None:
        self._id, self._use, self._home = id, use, Path.cwd()
        self.given = Given(None)
        self.broken = ""  # why the check itself could not run
        self.outcome: list[Any] = []  # what `use` returned or raised
        self._errors: list[BaseException | None] = []
        self._compared_none = False

    @pytest.fixture
    def answer(self) -> object:
        return self.given.answer

    @pytest.fixture
    def dealt(self) -> object:
        return self.given.dealt

    def _run(self, test: pytest.Function, given: Given, guard: Guard) -> BaseException | None:
        function, self.given, self._errors, self._compared_none = test.obj, given, [], False

        @wraps(function)
        def guarded(*arguments: Any, **fixtures: Any) -> None:
            self._errors.append(guard(partial(function, *arguments, **fixtures)))

        test.obj = guarded
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        test.obj = function
        if self.broken or not self._errors or isinstance(self._errors[0], pytest.skip.Exception):
            raise BrokenCheck(self.broken or f"{test.name} did not run.")
        if self._compared_none and isinstance(self._errors[0], AssertionError):
            return ComparedNone(*self._errors[0].args)
        return self._errors[0]

    def pytest_assertrepr_compare(self, left: object) -> None:
        self._compared_none = left is None

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.broken = f"{type(error).__name__}: {error}"

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        if call.excinfo and isinstance(call.excinfo.value, CheckFailed):
            self._errors.append(call.excinfo.value)  # from a fixture
        elif call.excinfo:
            self.broken = getattr(call.excinfo.value, "msg", None) or call.excinfo.exconly()
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        checks = [
            Check(partial(self._run, test), dict(mark.kwargs), test.obj.__doc__)
            for test in session.items
            if isinstance(test, pytest.Function) and (mark := test.get_closest_marker("exercise"))
            if mark.args[0] == self._id
        ]
        try:
            with chdir(self._home):
                self.outcome = [] if self.broken else [self._use(checks)]
        except BaseException as error:
            self.outcome = [error]
        return True


def with_pytest(file: Path, id: str, use: Callable[[list[Check]], T]) -> T:
    plugin, said = _Plugin(id, use), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(said), redirect_stderr(said):
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # the user's settings stay out
        for name in {"PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_CURRENT_TEST"} & set(os.environ):
            patch.delenv(name)
        patch.chdir(file.parent)  # pytest reads [brackets] in a path as a test id
        pytest.main([*_OPTIONS, file.name], [plugin])
    (outcome,) = plugin.outcome or [BrokenCheck(plugin.broken or said.getvalue().strip()[-300:])]
    if isinstance(outcome, BaseException):
        raise outcome
    return outcome  # type: ignore[no-any-return]


def fixtures(judge_saved: Callable[[Path, str], tuple[object, str | None]]) -> dict[str, Any]:
    """judge_saved(check file, id) gives the saved answer and, unless it passed, its feedback.

    Its feedback is None for a quiz that was not started, which is no failure.
    """

    @pytest.fixture
    def dealt(request: pytest.FixtureRequest) -> object:
        """The student's variant of a personal question."""
        plugin = request.config.pluginmanager.get_plugin("cardlib")
        return plugin.given.dealt if isinstance(plugin, _Plugin) else None

    @pytest.fixture
    def answer(request: pytest.FixtureRequest) -> object:
        """The student's answer to the exercise that the test is marked with."""
        if isinstance(plugin := request.config.pluginmanager.get_plugin("cardlib"), _Plugin):
            return plugin.given.answer
        if not (mark := request.node.get_closest_marker("exercise")):
            pytest.fail("A test that asks for `answer` needs an @exercise mark.", pytrace=False)
        value, feedback = judge_saved(request.path, mark.args[0])
        if feedback is None:
            pytest.skip("This quiz has not been started.")
        # Plain pytest reports the judge's verdict, so that the two cannot differ.
        request.node.runtest = lambda: feedback and pytest.fail(feedback, pytrace=False)
        return value

    return {"answer": answer, "dealt": dealt}
