"""A chart as a notebook shows it."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from io import BytesIO
from typing import TYPE_CHECKING

from cardlib._internal import svg
from cardlib.plots._as_svg import as_svg
from cardlib.plots._plot import Plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Chart:
    """A picture, and what it shows in words for those who cannot see it.

    Our charts are SVG, and make the Matplotlib `figure` only if you ask for it.
    From then on the chart shows that figure, with your edits.
    """

    figure: Figure
    description: str

    def __getattr__(self, name: str) -> Figure:
        if name != "figure":
            raise AttributeError(f"'Chart' object has no attribute {name!r}")
        try:
            from cardlib.plots._as_figure import as_figure
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                "A chart's .figure needs Matplotlib, which is not installed here. "
                "The chart itself shows without it."
            ) from error
        vars(self)["figure"] = as_figure(vars(self)["_plot"])
        return self.figure

    def __repr__(self) -> str:
        return f"[chart: {self.description}]"

    def _repr_html_(self) -> str:
        if "figure" not in vars(self):
            return svg.image(as_svg(vars(self)["_plot"]), self.description)
        # JupyterLab gives a plain PNG output no alt text.
        data = BytesIO()
        self.figure.savefig(data, format="png", dpi=100, metadata={"Software": None})
        source = "data:image/png;base64," + b64encode(data.getvalue()).decode()
        return f'<img alt="{escape(self.description)}" style="max-width:100%" src="{source}">'


def chart_of(plot: Plot, description: str) -> Chart:
    """A Chart that has no figure yet."""
    chart = object.__new__(Chart)
    vars(chart).update(_plot=plot, description=description)
    return chart
