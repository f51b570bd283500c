"""A frame round widgets that a student made."""

import ipywidgets as widgets

from cardlib._internal.arguments import of_type
from cardlib.panels._base import Panel


class Framed(Panel):
    """Your own widget, which keeps its keys from the notebook and is saved as a still picture."""

    def __init__(self, widget: widgets.Widget, title: str = "Your panel") -> None:
        of_type(widget, widgets.DOMWidget, "What goes in a frame", "a widget, such as a VBox")
        super().__init__(of_type(title, str, "title", "text"), None)
        self._lay_out([], widget)

    def _draw(self) -> None:
        """The widget's own callbacks draw it."""
