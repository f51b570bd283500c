"""Small ipywidgets, made the same way in every panel."""

from typing import TypeVar

import ipywidgets as widgets

from cardlib import Hand, parse_cards

W = TypeVar("W", bound=widgets.Widget)


def styled(widget: W, name: str) -> W:
    """Give the widget a class from static/panel.css."""
    widget.add_class(f"cardlib-{name}")
    return widget


def row(*parts: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping when the window is narrow."""
    return styled(widgets.HBox(parts), "row")


def offer(button: widgets.Button, legal: bool) -> None:
    """A move that can be made is gold, and any other is dim and disabled."""
    button.disabled, button.button_style = not legal, "primary" if legal else ""


def checkbox(label: str, ticked: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(ticked, description=label, indent=False, layout={"width": "auto"})


def card_box(label: str, cards: str = "", hint: str = "", width: str = "330px") -> widgets.Text:
    """A place to type cards. It waits for Enter, since half a card would be an error."""
    return widgets.Text(
        cards,
        description=label,
        placeholder=hint,
        continuous_update=False,
        style={"description_width": "initial"},
        layout={"width": width},
    )


def typed_cards(box: widgets.Text) -> Hand:
    """The cards in a box. An error names the box."""
    try:
        return parse_cards(box.value)
    except ValueError as error:
        raise ValueError(f"{box.description}: {error}") from None
