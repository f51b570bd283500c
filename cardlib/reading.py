"""What helps in reading a chapter: some code, its steps, a progress bar, a drawing of cycles."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from inspect import getsource, signature, unwrap
from math import atan2, cos, degrees, hypot, pi, sin
from textwrap import dedent
from typing import Any, TypeVar

from cardlib._internal import svg
from cardlib._internal.arguments import several, whole_number, wrong_type
from cardlib._internal.in_text import describe, with_little_cards
from cardlib._internal.progress import Bar
from cardlib_tools import step_table, tracing

__all__ = ["draw_cycles", "progress", "source", "steps"]

T = TypeVar("T")
_MOST_LINES = 50_000  # that `steps` follows
_DOT = 14  # the radius of a position in a drawing


class _Code(str):
    def __repr__(self) -> str:
        return self.rstrip()

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}```"


def source(*things: Callable[..., object]) -> str:
    """The code of some functions or classes. A notebook shows it in colour."""
    return _Code("\n\n".join(map(_code_of, things)))


def _code_of(thing: Callable[..., object]) -> str:
    try:
        return dedent(getsource(thing))
    except TypeError:
        raise wrong_type(
            thing, "What source shows", "a function or class written in Python"
        ) from None


@dataclass(frozen=True, repr=False)
class _Run:
    steps: tuple[step_table.Step, ...]

    def __repr__(self) -> str:
        return step_table.as_text(self.steps)

    def _repr_html_(self) -> str:
        return step_table.as_html(self.steps, with_little_cards, folded=False)


def steps(function: Callable[..., object], *arguments: Any) -> _Run:
    """Call the function, and show each line as it ran, with the values that it changed."""
    namespace = getattr(unwrap(function), "__globals__", None)
    if namespace is None:
        wanted = "a function written in Python, with its arguments after it: steps(total, hand)"
        raise wrong_type(function, "What steps follows", wanted)
    try:
        signature(function).bind(*arguments)
    except TypeError as error:
        raise TypeError(f"Give steps the function, and then its arguments: {error}.") from None
    trace = tracing.record(lambda: function(*arguments), namespace, _MOST_LINES, _look)
    return _Run(step_table.steps_of(trace))


def _look(value: Any, before: object) -> tracing.Variable:
    try:
        text = describe(value) or repr(value[:100] if type(value) is list else value)
    except Exception:  # such as an object that is still being built
        text = type(value).__name__
    return tracing.Variable(re.sub(r" at 0x\w+(?=>)", "", text[:600]))


def progress(items: Collection[T]) -> Iterator[T]:
    """Give out the items, and draw a bar of how far the loop has got."""
    if not isinstance(items, Collection):
        raise wrong_type(items, "What progress counts", "a list or a range")
    return _with_bar(items)


def _with_bar(items: Collection[T]) -> Iterator[T]:
    size, bar = len(items), Bar()
    for done, item in enumerate(items):
        bar.grow(done, size, "{done:,} of {whole:,}")
        yield item
    bar.finish(f"{size:,} of {size:,}")


@dataclass(frozen=True, repr=False)
class _Drawing:
    svg: str
    words: str

    def __repr__(self) -> str:
        return self.words

    def _repr_html_(self) -> str:
        return svg.image(self.svg, self.words)


def draw_cycles(order: Sequence[int], marked: Iterable[int] = ()) -> _Drawing:
    """Rings of arrows, from each position to the number of its card. Marked positions are blue."""
    if not isinstance(order, Sequence) or not all(isinstance(card, int) for card in order):
        raise wrong_type(order, "An order", "a tuple or list of whole numbers, such as (1, 0, 2)")
    if not order or sorted(order) != list(range(len(order))):
        raise ValueError(f"An order holds each number from 0 up once, but this is {order}.")
    rings = list(_rings(order))
    blue = {whole_number(at, "A marked position") for at in several(marked, "marked", "positions")}
    radii = [0 if len(ring) == 1 else max(28, 27 / sin(pi / len(ring))) for ring in rings]
    tall = [radius if len(ring) > 2 else 0 for ring, radius in zip(rings, radii, strict=True)]
    height, name = max(2 * max(tall) + 40, 76), str(tuple(order))
    parts, left = [f"<text x='10' y='{height / 2 + 5:.0f}'>{name}</text>"], 30.0 + 6 * len(name)
    for ring, radius in zip(rings, radii, strict=True):
        centre = complex(left + radius + _DOT, height / 2)
        turns = [2 * pi * place / len(ring) for place in range(len(ring))]
        spots = [centre - radius * complex(cos(turn), sin(turn)) for turn in turns]
        parts += map(_arrow, spots, spots[1:] + spots[:1])
        parts += (_dot(at, spot, at in blue) for at, spot in zip(ring, spots, strict=True))
        left += 2 * (radius + _DOT) + 26
    trips = "; ".join(" → ".join(map(str, [*ring, ring[0]])) for ring in rings)
    words = f"The cycles of {name}: {trips}."
    if blue:
        words += f" Blue: {sorted(blue)}."
    return _Drawing(svg.on_paper(round(left), round(height), "".join(parts)), words)


def _rings(order: Sequence[int]) -> Iterator[list[int]]:
    for start in range(len(order)):
        ring = [start]
        while order[ring[-1]] != start:
            ring.append(order[ring[-1]])
        if start == min(ring):
            yield ring


def _dot(number: int, at: complex, is_blue: bool) -> str:
    paper, ink = ("#1f62b8", "#fff") if is_blue else ("#fff", "#111")
    return (
        f"<circle cx='{at.real:.1f}' cy='{at.imag:.1f}' r='{_DOT}' fill='{paper}' stroke='#888'/>"
        f"<text x='{at.real:.1f}' y='{at.imag + 5:.1f}' fill='{ink}' text-anchor='middle' "
        f"font-weight='bold'>{number}</text>"
    )


def _arrow(start: complex, end: complex) -> str:
    """It is drawn pointing right and then turned. It bends, so that two arrows never overlap."""
    step = end - start
    if step:
        tip = round(hypot(step.real, step.imag)) - _DOT
        line, head = f"M12 -7Q{tip // 2 + 7} -15 {tip - 3} -9", f"M{tip + 2} -7l-10 1l3 -8z"
    else:
        line, head = "M-7 -12C-20 -38 20 -38 10 -19", "M7 -12l-1 -10l8 3z"
    angle = round(degrees(atan2(step.imag, step.real)))
    return (
        f"<g transform='translate({start.real:.1f} {start.imag:.1f})rotate({angle})'>"
        f"<path d='{line}' fill='none' stroke='#888' stroke-width='2'/>"
        f"<path d='{head}' fill='#888'/></g>"
    )
