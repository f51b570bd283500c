"""A trace as a table that a student can read. A long one keeps its start and its end."""

import ast
import inspect
from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from cardlib_tools.tracing import Event, TooLong, Trace

HEADING = "Step by step"
MOST_STEPS = 40
_LAST_STEPS = 15
_DEEPEST_INDENT = 12
_CELL = (
    "text-align:left;vertical-align:top;padding:1px 8px;border:none;white-space:pre-wrap;"
    "word-break:normal;overflow-wrap:normal"  # JupyterLab would break a word or a number anywhere
)


class Step(NamedTuple):
    depth: int  # how many calls are waiting for this one
    line: str  # its number; empty for a call, a return or a remark
    code: str
    effect: str

    def shortened(self) -> "Step":
        depth = max(0, min(self.depth, _DEEPEST_INDENT))
        return Step(depth, self.line[:6], _cut(self.code, 90), _cut(self.effect, 150))


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 2] + " …"


def steps_of(trace: Trace) -> tuple[Step, ...]:
    events, first = trace.events, MOST_STEPS - _LAST_STEPS - 2
    if len(events) < MOST_STEPS:
        steps = list(map(_step, events))
    else:
        gap = Step(0, "", "⋮", f"{len(events) - first - _LAST_STEPS:,} steps are left out")
        steps = [*map(_step, events[:first]), gap, *map(_step, events[-_LAST_STEPS:])]
    if isinstance(trace.error, TooLong):
        steps.append(Step(0, "", "⋮", "it had not ended, and was followed no further"))
    elif trace.error:
        steps.append(Step(0, "", type(trace.error).__name__, str(trace.error)))
    return tuple(step.shortened() for step in steps)


def _step(event: Event) -> Step:
    name = event.code.co_name
    if event.kind == "return":
        return Step(event.depth, "", f"← {name}", f"returns {event.result}")
    if event.kind == "call":
        arguments = inspect.getargs(event.code)
        names = [*arguments.args, arguments.varargs, arguments.varkw]
        given = [f"{n} = {event.before[n].text}" for n in names if n and n in event.before]
        return Step(event.depth, "", f"→ {name}", ", ".join(given))
    effects = [f"{name} = {now.text}" for name, now in event.changed.items()]
    if isinstance(event.statement, ast.For):
        if event.entered is False:
            effects.append("no items are left")
    elif event.entered is not None:
        effects.append("true" if event.entered else "false")
    return Step(event.depth, str(event.number), event.source, ", ".join(effects))


def as_text(steps: Sequence[Step]) -> str:
    codes = ["  " * step.depth + step.code for step in steps]
    width = max(map(len, codes), default=0)
    rows = [f"{s.line:>3}  {c:<{width}}  {s.effect}" for s, c in zip(steps, codes, strict=True)]
    return "\n".join([HEADING, *map(str.rstrip, rows)])


def as_html(steps: Sequence[Step], mark_up: Callable[[str], str], folded: bool) -> str:
    """`mark_up` draws the values in some escaped text."""
    titles = "".join(f'<th style="{_CELL}">{t}</th>' for t in ("line", "code", "what happened"))
    rows = "".join(
        f'<tr><td style="{_CELL}">{escape(step.line)}</td>'
        f'<td style="{_CELL};font-family:monospace;padding-left:{8 + 18 * step.depth}px">'
        f"{escape(step.code)}</td>"
        f'<td style="{_CELL};font-family:monospace">{mark_up(escape(step.effect))}</td></tr>'
        for step in steps
    )
    return (
        f'<details class="tex2jax_ignore mathjax_ignore"{"" if folded else " open"}>'
        f'<summary style="cursor:pointer">{HEADING}</summary>'
        '<div style="overflow-x:auto">'
        '<table style="margin:4px 0;width:auto;table-layout:auto;font-size:inherit">'
        f"<thead><tr>{titles}</tr></thead><tbody>{rows}</tbody></table></div></details>"
    )
