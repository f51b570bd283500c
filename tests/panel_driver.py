"""Panels, driven through their controls without a browser."""

import re
from html import unescape

import ipywidgets as widgets

from cardlib import Card


def controls(widget):
    for child in getattr(widget, "children", ()):
        yield from controls(child)
    if getattr(widget, "description", ""):
        yield widget


def find(panel, label):
    (control,) = [c for c in controls(panel.widget) if c.description == label]
    return control


def pick(panel, number):
    """Send what the browser sends for a click on a card or a seat."""
    table_of(panel)._felt._handle_custom_msg({"pick": number}, [])


def click(panel, *labels):
    """Click controls by their labels, and cards by names such as K♠."""
    for label in labels:
        if card := re.search(f"data-card='{label}'[^>]* data-pick='(.)'", html(panel)):
            pick(panel, int(card[1]))
            continue
        control = find(panel, label)
        assert not control.disabled, label
        if isinstance(control, widgets.Checkbox):
            control.value = not control.value
        else:
            control.click()


def enabled(panel):
    buttons = [c for c in controls(panel.widget) if isinstance(c, widgets.Button)]
    return {button.description for button in buttons if not button.disabled}


def html(panel):
    return panel._repr_mimebundle_()["text/html"]


def words(panel):
    """What the panel says, with each picture as its description."""
    described = re.sub(r'<img alt="([^"]*)"[^"]*"[^"]*" src="[^"]*">', r" \1 ", html(panel))
    return unescape(re.sub("<[^>]*>", "", described.replace("<br>", " "))).replace("\xa0", " ")


def lit(panel):
    """The cards that are marked, as a set of names such as K♠."""
    return {str(Card.parse(name)) for name in re.findall(r'alt="([\w ]*) \(lit\)"', html(panel))}


def mood(panel):
    return re.match("<div class='cardlib-(\\w+)'", table_of(panel)._felt.news)[1]


def table_of(panel):
    """BlackjackTable and Showdown each hold one of two tables."""
    return getattr(panel, "_panel", panel)
