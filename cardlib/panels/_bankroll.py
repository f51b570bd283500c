"""A small chart of chips by round, in the colours of the felt."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from cardlib._internal import svg
from cardlib._internal.chips import chips

_LEFT, _RIGHT, _HIGH, _LOW = 44, 256, 24, 76
_PENS = ("stroke='#ffd95a'", "stroke='#9fdcff' stroke-dasharray='5 2'")
_MOST_POINTS = 400


def bankroll_plot(histories: Mapping[str, Sequence[Fraction]]) -> str:
    """One line for each of one or two named histories, which are equally long."""
    lines = [[float(value) for value in history] for history in histories.values()]
    rounds = len(lines[0]) - 1
    bottom = 10 * int(min(map(min, lines)) // 10)
    top = 10 * int(max(map(max, lines)) // 10 + 1)

    def y(value: float) -> float:
        return round(_LOW - (_LOW - _HIGH) * (value - bottom) / (top - bottom), 1)

    drawing = (
        "<rect width='270' height='96' fill='#0f472a'/><g font-size='12' fill='#fff'>"
        f"<path d='M{_LEFT} {_HIGH}V{_LOW}H{_RIGHT}' fill='none' stroke='#9db8a8'/>"
        f"<path d='M{_LEFT} {y(lines[0][0])}H{_RIGHT}' stroke='#9db8a8' stroke-dasharray='2 3'/>"
        f"<g text-anchor='end'><text x='{_LEFT - 5}' y='{_HIGH + 6}'>{top}</text>"
        f"<text x='{_LEFT - 5}' y='{_LOW + 2}'>{bottom}</text>"
        f"<text x='{_RIGHT}' y='90'>{rounds:,}</text></g>"
        "<text x='145' y='90' text-anchor='middle'>rounds played</text>"
    )
    shown = [*range(0, rounds, rounds // _MOST_POINTS + 1), rounds]
    for place, (name, line) in enumerate(zip(histories, lines, strict=True)):
        pen, key = f"fill='none' stroke-width='2' {_PENS[place]}", _LEFT + 105 * place
        points = " ".join(
            f"{_LEFT + (_RIGHT - _LEFT) * n / rounds:.1f},{y(line[n])}" for n in shown
        )
        drawing += (
            f"<polyline points='{points}' {pen}/>"
            f"<path d='M{key} 11h16' {pen}/><text x='{key + 20}' y='15'>{name}</text>"
        )
    said = "; ".join(
        f"{name}, {chips(history[0])} at the start, {chips(history[-1])} after round {rounds}, "
        f"and {chips(max(history))} at its highest"
        for name, history in histories.items()
    )
    return svg.image(svg.frame(270, 96, drawing + "</g>"), f"Line chart of chips: {said}.")
