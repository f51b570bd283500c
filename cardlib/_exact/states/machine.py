"""Running a function's steps, and those of the functions that it calls."""

from collections.abc import Callable
from functools import partial
from inspect import CO_VARARGS, CO_VARKEYWORDS, signature
from itertools import count
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from cardlib._exact.cards.generator import FaceDownRandom
from cardlib._exact.cards.kinds import NotPlain
from cardlib._exact.code.flowchart import Flowchart, Step, load
from cardlib._exact.code.source import Unreadable
from cardlib._exact.code.statements import flowchart_of
from cardlib._exact.states.holders import MISSING
from cardlib._exact.states.outside import Outside
from cardlib._exact.states.snapshot import Frame, Snapshot
from cardlib._exact.work import Work
from cardlib._internal.reach import is_users_own
from cardlib.shuffles import fisher_yates

_STEPS_PER_PAYMENT, _WORK_OF_FAILING = 1000, 20


class RanTooFar(Exception):
    """A second step made a choice. The run must be made again, to pause after this many steps."""

    def __init__(self, steps: int) -> None:
        self.steps = steps


class Machine:
    def __init__(self, outside: Outside, work: Work) -> None:
        self.outside, self._work = outside, work
        self._charts: dict[tuple[CodeType, int], Flowchart | None] = {}
        self.chose_most: Any = None  # of the functions that had to run in one piece
        self._most_choices = 0
        self.unreadable: dict[CodeType, str] = {}  # each with the reason
        self.cannot_pause_with = ""  # the name of a type
        self.longest_run = 0  # in steps
        self._start = Flowchart(flowchart_of.__code__, {})
        self._start.steps += [Step("call", load("#call"), result="#"), Step("return", load("#"))]
        self._start.finish([])

    def calling(self, function: Callable[[Any], Any], argument: Any) -> list[Frame]:
        """The frames of a run that is about to call function(argument)."""
        return [(self._start.steps[0], {"#call": (function, (argument,), {})}, "")]

    def run(self, frames: list[Frame], rng: FaceDownRandom, pause_after: int = 0) -> Any:
        """Go on to the function's result, or to a Snapshot just before a second choosing step."""
        step, names, _ = frames.pop()
        choices, script = rng.options, rng.script
        for steps in count():
            chosen = len(choices)
            may_pause = chosen and chosen == len(script) and steps >= pause_after
            if may_pause and (step.always_chooses or steps == pause_after):
                if paused := self._snapshot([*frames, (step, names, "")], steps):
                    return paused
                may_pause = False
            if steps % _STEPS_PER_PAYMENT == _STEPS_PER_PAYMENT - 1:
                self.longest_run = max(self.longest_run, steps)
                self._work.spend(_STEPS_PER_PAYMENT)

            value, following = eval(step.code, step.chart.globals, names), step.next
            match step.action:
                case "do":
                    pass
                case "test":
                    following = step.next if value else step.otherwise
                case "next" if value is MISSING:
                    following = step.otherwise
                case "next":
                    names[step.result] = value
                case "call" if called := self._enter(*value):
                    if not _returns(step.next, step.result):  # else this call is finished with
                        names.pop(step.result, None)
                        frames.append((step.next, names, step.result))
                    following, names, _ = called
                case "call":
                    names[step.result] = self._call_whole(rng, *value)
                case "return" if frames:
                    following, names, result = frames.pop()
                    names[result] = value

            if len(choices) == chosen:
                step.always_chooses = False
            elif step.always_chooses is None:
                step.always_chooses = True
            if may_pause and len(choices) > chosen:
                del script[chosen:]
                self._work.spend(steps % _STEPS_PER_PAYMENT)
                raise RanTooFar(steps)
            if following is None:
                break
            step = following
        self._work.spend(steps % _STEPS_PER_PAYMENT)
        return value

    def _snapshot(self, frames: list[Frame], steps: int) -> Snapshot | None:
        try:
            paused = Snapshot(frames, self.outside)
        except NotPlain as error:
            self.cannot_pause_with = str(error)
            self._work.spend(_WORK_OF_FAILING)
            return None
        self._work.spend(steps % _STEPS_PER_PAYMENT + len(paused.key) // 3)
        return paused

    def chart_of(self, function: Any) -> Flowchart | None:
        """The function's flowchart, or None if it must run in one piece."""
        if type(function) is not FunctionType:
            return None
        name = function.__code__, id(function.__globals__)
        if name not in self._charts:
            self._charts[name] = None
            try:
                if is_users_own(function):
                    self._charts[name] = flowchart_of(function, self.outside)
            except Unreadable as reason:
                self.unreadable[function.__code__] = str(reason)
        return self._charts[name]

    def _call_whole(
        self,
        rng: FaceDownRandom,
        function: Any,
        arguments: tuple[Any, ...],
        keywords: dict[str, Any],
    ) -> Any:
        if function is fisher_yates and list(map(type, arguments)) == [list, FaceDownRandom]:
            return rng.shuffle(arguments[0])  # the same chances, but face down
        chosen = len(rng.options)
        try:
            return function(*arguments, **keywords)
        finally:
            if len(rng.options) - chosen > self._most_choices:
                self._most_choices = len(rng.options) - chosen
                self.chose_most = getattr(function, "__func__", function)

    def _enter(
        self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Frame | None:
        if type(function) is partial:
            arguments, keywords = (*function.args, *arguments), function.keywords | keywords
            function = function.func
        if type(function) is MethodType:
            function, arguments = function.__func__, (function.__self__, *arguments)
        chart = self.chart_of(function)
        if chart is None:
            return None
        names = chart.constants.copy()
        for name in chart.cells:
            names[name] = CellType()
        for at, name in enumerate(chart.function.co_freevars):
            names[chart.variables[name]] = function.__closure__[at]
        for name, value in _parameters(function, arguments, keywords):
            if (new := chart.variables[name]) in chart.cells:
                names[new].cell_contents = value
            else:
                names[new] = value
        return chart.steps[0], names, ""


def _returns(step: Step, name: str) -> bool:
    return step.action == "return" and getattr(step.tree, "id", None) == name


def _parameters(
    function: FunctionType, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> Any:
    """Each parameter's name, with its value."""
    code = function.__code__
    is_fancy = keywords or code.co_kwonlyargcount or code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)
    if len(arguments) == code.co_argcount and not is_fancy:
        return zip(code.co_varnames, arguments, strict=False)
    bound = signature(function, follow_wrapped=False).bind(*arguments, **keywords)
    bound.apply_defaults()
    return bound.arguments.items()
