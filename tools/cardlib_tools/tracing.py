"""Recording one call: each line of the student's as it ran, and the values that it changed."""

import ast
import inspect
import linecache
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from cardlib_tools import patching
from cardlib_tools.limits import Stopped

_DEEPEST = 200


class TooLong(Stopped):
    """The run has gone on for longer than is worth recording."""


class Variable(NamedTuple):
    text: str
    value: Any = None  # a copy, for those who need more than the text


Variables = dict[str, Variable]
Look = Callable[[Any, Variable | None], Variable]  # is given a value, and how it last looked


@dataclass
class Event:
    kind: Literal["call", "line", "return"]
    depth: int
    code: CodeType
    number: int
    statement: Any  # None where the source is unknown
    before: Variables
    changed: Variables = field(default_factory=dict)
    entered: bool | None = None  # of an `if` or a loop: did its body run next?
    result: str = ""

    @property
    def source(self) -> str:
        return linecache.getline(self.code.co_filename, self.number).strip()


@dataclass
class Trace:
    events: list[Event] = field(default_factory=list)
    value: Any = None
    error: BaseException | None = None

    def lines(self) -> list[Event]:
        return [event for event in self.events if event.kind == "line"]


def statements(code: CodeType) -> dict[int, Any]:
    """For each line of this code's file, the innermost statement that it belongs to."""
    return _statements("".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=16)
def _statements(source: str) -> dict[int, Any]:
    try:
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    except SyntaxError:
        return {}
    found: dict[int, Any] = {}
    for node in nodes:
        body = getattr(node, "body", None)
        last = max(node.lineno, body[0].lineno - 1) if body else node.end_lineno or node.lineno
        for number in range(node.lineno, last + 1):
            found.setdefault(number, node)
    return found


def is_remark(statement: Any) -> bool:
    """Text that stands alone, like a docstring."""
    match statement:
        case ast.Expr(ast.Constant(str())):
            return True
    return False


def record(
    work: Callable[[], object], namespace: dict[str, Any], most_lines: int, look: Look | None
) -> Trace:
    """Follow the functions of this namespace. Without `look`, no values are kept."""
    recorder = _Recorder(namespace, most_lines, look)
    try:
        recorder.trace.value = patching.call_traced(recorder.enter, work)
    except (Exception, SystemExit, TooLong) as error:
        recorder.trace.error = error
    return recorder.trace


class _Recorder:
    def __init__(self, namespace: dict[str, Any], most_lines: int, look: Look | None) -> None:
        self.trace, self.depth = Trace(), 0
        self.namespace, self.lines_left, self.look = namespace, most_lines, look
        self.statements = lru_cache(statements)

    def enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        is_part_of_a_line = self.depth and frame.f_code.co_name.startswith("<")
        if frame.f_globals is not self.namespace or is_part_of_a_line:
            return None
        if self.depth > _DEEPEST:
            raise TooLong
        return _Call(self, frame).follow


class _Call:
    """One running function."""

    def __init__(self, recorder: _Recorder, frame: FrameType) -> None:
        self.recorder, self.code, self.depth = recorder, frame.f_code, recorder.depth
        self.statements = recorder.statements(self.code)
        self.is_generator = bool(self.code.co_flags & inspect.CO_GENERATOR)
        self.variables: Variables = {}
        self.line: Event | None = None
        self.is_raising = False
        recorder.depth += 1
        self.read(frame)
        if not self.is_generator:
            self.add("call", self.code.co_firstlineno)

    def add(self, kind: Literal["call", "line", "return"], number: int) -> Event:
        statement = self.statements.get(number)
        event = Event(kind, self.depth, self.code, number, statement, self.variables)
        self.recorder.trace.events.append(event)
        return event

    def read(self, frame: FrameType) -> None:
        if look := self.recorder.look:
            old = self.variables
            self.variables = {n: look(v, old.get(n)) for n, v in frame.f_locals.items()}

    def end_line(self, frame: FrameType, following: int) -> None:
        self.read(frame)
        if not (line := self.line):
            return
        for name, now in self.variables.items():
            if name not in line.before or line.before[name].text != now.text:
                line.changed[name] = now
        test = line.statement
        is_test = isinstance(test, ast.If | ast.While | ast.For) and not self.is_raising
        if is_test and test.body[0].lineno > test.lineno:
            line.entered = test.body[0].lineno <= following <= test.body[-1].end_lineno

    def follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception":
            self.is_raising = self.is_raising or argument[0] is not StopIteration
        elif event == "line":
            self.recorder.lines_left -= 1
            if self.recorder.lines_left < 0:
                raise TooLong
            statement = self.statements.get(frame.f_lineno)
            number = statement.lineno if statement else frame.f_lineno
            is_new = not self.line or self.line.number != number
            if is_new and not is_remark(statement):
                self.end_line(frame, number)
                self.line = self.add("line", number)
            self.is_raising = False
        elif event == "return":
            self.end_line(frame, 0)
            self.recorder.depth -= 1
            if self.recorder.look and not (self.is_raising or self.is_generator):
                returned = self.add("return", self.line.number if self.line else 0)
                returned.result = self.recorder.look(argument, None).text
        return self.follow
