import re
import subprocess
import sys
from base64 import b64decode
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from cardlib import plots

LABELS = {"title": "Orders", "x": "order", "y": "chance"}


def drawing(chart):
    source = chart._repr_html_().split("svg+xml,")[1].removesuffix('">')
    return ElementTree.fromstring(unquote(source))


def bar_heights(chart):
    return [float(bar.get("height")) for bar in drawing(chart).findall(".//{*}g/{*}rect")]


def points(chart):
    lines = drawing(chart).findall(".//{*}polyline")
    return [[tuple(map(float, p.split(","))) for p in line.get("points").split()] for line in lines]


def test_bars_are_drawn_to_scale_labelled_and_described():
    chart = plots.bars({(0, 1): 0.25, (1, 0): 0.75, "<&>": -0.5}, fair=0.5, **LABELS)
    small, large, negative = bar_heights(chart)
    assert (large / small, negative / small) == pytest.approx((3, 2), rel=0.01)
    assert {"Orders", "order", "chance", "fair", "01", "<&>", "0.5"} <= set(
        drawing(chart).itertext()
    )
    assert "from -0.5 at <&> to 0.75 at 10" in chart.description


def test_a_log_scale_gives_each_factor_the_same_length_and_zero_none():
    a, b, c, none = bar_heights(plots.bars({1: 3, 2: 30, 3: 300, 4: 0}, log=True, **LABELS))
    assert b - a == pytest.approx(c - b, abs=0.2) and b > a > none == 0
    ((first, middle, last),) = points(
        plots.lines([1, 10, 100], {"a": [1, 2, 3]}, log="x", **LABELS)
    )
    assert middle == pytest.approx([(p + q) / 2 for p, q in zip(first, last, strict=True)], abs=0.1)


def test_a_missing_value_leaves_a_gap_and_names_may_run_across():
    chart = plots.lines("abcde", {"a": [1, 2, float("nan"), 4, 5]}, **LABELS)
    assert [len(line) for line in points(chart)] == [2, 2]


NUMBERS = st.floats(-1e15, 1e15).map(lambda value: round(value, 12))


@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1), st.sampled_from(["", "x", "y", "xy"]))
def test_every_point_lies_on_the_paper(pairs, log):
    across, values = zip(*pairs, strict=True)
    chart = plots.lines(across, {"a": values}, log=log, **LABELS)
    width, height = (float(drawing(chart).get(side)) for side in ["width", "height"])
    assert all(0 < x < width and 0 < y < height for line in points(chart) for x, y in line)
    assert max(bar_heights(plots.bars(dict(enumerate(values)), log=bool(log), **LABELS))) < height


def test_showing_a_chart_loads_no_matplotlib_and_is_the_same_each_time():
    code = f"""
import sys
from cardlib import fairness, panels, plots
print(plots.bars({{1: 2}}, **{LABELS})._repr_html_())
print(plots.lines([1], {{"a": [2]}}, **{LABELS})._repr_html_())
assert "matplotlib" not in sys.modules
"""
    first, second = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(2))
    assert first == second and first.count(b"image/svg+xml") == 2


def test_the_figure_is_made_on_request_and_edits_to_it_show():
    chart = plots.bars({(0, 1): 0.25, (1, 0): 0.75}, fair=0.5, **LABELS)
    (axes,) = chart.figure.axes
    assert [bar.get_height() for bar in axes.patches] == [0.25, 0.75]
    before = chart._repr_html_()
    axes.set_title("Mine")
    assert chart._repr_html_() != before
    assert replace(chart, description="Other words").figure is chart.figure
    (axes,) = plots.lines([1, 10], {"a": [1, 2], "b": [3, 4]}, log="x", **LABELS).figure.axes
    assert (len(axes.lines), axes.get_xscale(), axes.get_yscale()) == (2, "log", "linear")


def test_a_chart_of_your_own_figure():
    alt, picture = plots.Chart(Figure(), "Nothing yet")._repr_html_().split("base64,")
    assert "Nothing yet" in alt and b64decode(picture).startswith(b"\x89PNG")


def test_without_matplotlib_only_the_figure_is_missing(monkeypatch):
    monkeypatch.delitem(sys.modules, "cardlib.plots._as_figure", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    chart = plots.bars({1: 2}, **LABELS)
    with pytest.raises(ModuleNotFoundError, match=re.escape(".figure needs Matplotlib")):
        _ = chart.figure
    assert len(bar_heights(chart)) == 1


def test_nothing_to_plot_and_uneven_series_are_errors():
    with pytest.raises(ValueError, match="nothing to plot"):
        plots.bars({}, **LABELS)
    with pytest.raises(ValueError, match="'a' has 1 values for 2"):
        plots.lines([1, 2], {"a": [1]}, **LABELS)
