"""A panel as plain HTML, for a notebook that is read without a kernel."""

from html import escape

import ipywidgets as widgets

from cardlib.panels._front import Felt, Frame

_BESIDE = "display:inline-block;vertical-align:bottom;margin:0 12px 0 0;max-width:100%"


def still(panel: widgets.Widget) -> str:
    """It says so at its top and is greyed, so that nobody tries to play it."""
    plain = _plain(panel).replace("<td>", "<td style='text-align:left'>")
    return (
        "<div class='cardlib-still' style='border:2px dashed #888;border-radius:10px;"
        "background-color:#88888822;max-width:860px;line-height:1.5'>"
        "<div style='background-color:#fff3cd;color:#241a00;border-radius:8px 8px 0 0;"
        "padding:4px 12px'><b>A still picture.</b> <span class='cardlib-advice'>"
        "To play, run the code cells from the top down to this one.</span></div>"
        f"<div style='padding:6px 12px;opacity:0.7'>{plain}</div></div>"
    )


def _plain(widget: widgets.Widget) -> str:
    if widget.layout.display == "none":
        return ""
    match widget:
        case Frame():
            return ""
        case Felt():
            # Inline styles are all that a notebook keeps.
            beside = f"<div style='{_BESIDE};padding-right:20px' class='cardlib-seat"
            cards = widget.cards.replace("<div class='cardlib-seat'", f"{beside}'")
            return cards.replace("<div class='cardlib-seat ", f"{beside} ") + widget.news
        case widgets.HBox():
            parts = filter(None, map(_plain, widget.children))
            return "".join(f"<div style='{_BESIDE}'>{part}</div>" for part in parts)
        case widgets.Box():
            return "".join(f"<div>{part}</div>" for part in map(_plain, widget.children) if part)
        case widgets.HTML():
            return str(widget.value)
        case widgets.Label():
            return escape(widget.value)
        case widgets.Button():
            return f"[{escape(widget.description)}]"
        case widgets.Checkbox():
            return f"{'☑' if widget.value else '☐'} {escape(widget.description)} "
        case widgets.Dropdown():
            return f"{escape(widget.description)}: {escape(widget.label or '…')} "
        case _:
            label, value = getattr(widget, "description", ""), getattr(widget, "value", "")
            shown = escape(str(value)[:200]) or "…"
            return f"{escape(label)}: {shown} " if label else f"{shown} "
