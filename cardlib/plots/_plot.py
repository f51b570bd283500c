"""What a chart shows, before anything draws it."""

from dataclasses import dataclass
from typing import Any

MOST_DOTS = 15  # a line with more points than this is drawn bare


@dataclass(frozen=True)
class Bars:
    title: str
    x: str
    y: str
    labels: list[str]
    values: list[float]
    fair: float | None
    log: bool

    @property
    def labelled(self) -> range:
        """The bars that have room for a label."""
        count = len(self.labels)
        return range(0, count, 1 if count <= 26 else -(-count // 13))

    @property
    def crowded(self) -> bool:
        """Must the labels slant?"""
        return len(self.labelled) * max(map(len, self.labels)) > 56


@dataclass(frozen=True)
class Lines:
    title: str
    x: str
    y: str
    across: list[Any]
    series: dict[str, list[float]]
    log_x: bool
    log_y: bool

    @property
    def whole(self) -> bool:
        """Are the places across counts, with nothing between them?"""
        return all(isinstance(value, int) for value in self.across)


@dataclass(frozen=True)
class Histogram:
    title: str
    x: str
    y: str
    places: list[float]
    values: list[float]
    width: float  # of a bar, in the units of the places
    lit: list[bool]
    notes: list[str]  # above the bars, or none if there is no room
    curve: list[tuple[float, float]]
    mark: float | None


Plot = Bars | Lines | Histogram


def sentence(title: str) -> str:
    return title if title.endswith(("?", ".")) else title + "."


def spoken(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
