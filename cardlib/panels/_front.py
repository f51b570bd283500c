"""The two widgets that ipywidgets lacks. Their JavaScript and CSS are in static/."""

from importlib.resources import files

from anywidget import AnyWidget
from traitlets import Bool, Unicode


def _static(name: str) -> str:
    # Given a path, anywidget may start a thread to watch it, and a browser has no threads.
    return (files("cardlib.panels") / "static" / name).read_text(encoding="utf-8")


class Frame(AnyWidget):
    """Looks after its panel's keys, focus and style, and says when the kernel has gone."""

    _esm, _css = _static("frame.js"), _static("panel.css")
    title = Unicode().tag(sync=True)
    in_play = Bool().tag(sync=True)  # a reload would lose a game, so the browser asks first


class Felt(AnyWidget):
    """Cards, and the news under them, as HTML. A pick comes back as {"pick": number}."""

    _esm = _static("felt.js")
    cards = Unicode().tag(sync=True)
    news = Unicode().tag(sync=True)
