"""A slider over a few named values."""

from importlib.resources import files

from anywidget import AnyWidget
from traitlets import List, Unicode


class Slider(AnyWidget):
    """Its value is one of its options."""

    _esm = (files("cardlib.panels") / "static" / "slider.js").read_text(encoding="utf-8")
    description = Unicode().tag(sync=True)
    options = List(Unicode()).tag(sync=True)
    value = Unicode().tag(sync=True)
