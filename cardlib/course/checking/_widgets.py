"""Looking at a student's widgets, and pressing their buttons, as a player would."""

import re
from collections.abc import Iterator
from html import unescape
from inspect import signature
from typing import Any, NoReturn

from cardlib import Card
from cardlib_tools.checking.basics import fail
from cardlib_tools.model.mistakes import CALLBACK_CALLED
from cardlib_tools.model.values import show

_TAG = re.compile(r'<(?:"[^"]*"|[^">])*>')  # a picture's address holds tags of its own


class Screen:
    """What a box of ipywidgets shows. It may be given an object whose `widget` is that box."""

    def __init__(self, panel: object) -> None:
        from ipywidgets import DOMWidget  # slow to import, and few checks need it

        self._box, self._pressed = getattr(panel, "widget", panel), list[str]()
        if not isinstance(self._box, DOMWidget):
            fail(
                f"`{show(self._box)}` is not a widget. A function should return its box of "
                "widgets, and a class should keep it in `self.widget`, with no frame round it."
            )

    def text(self) -> str:
        """The words of its labels and its HTML."""
        html = " ".join(part.value for part in self._parts("HTML"))
        labels = " ".join(part.value for part in self._parts("Label"))
        return " ".join(f"{labels} {unescape(_TAG.sub(' ', html))}".split())

    def cards(self) -> list[Card | None]:
        """The cards that are drawn by `pictures.html`. None is one that lies face down."""
        pictures = [part.value for part in self._parts("HTML")]
        names = ", ".join(re.findall(r'<img alt="([^"]*)"', "".join(pictures)))
        names = names.replace(" (lit)", "")
        return [
            None if name == "a card face down" else Card.parse(name)
            for name in filter(None, names.split(", "))
        ]

    def moves(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        return [button.description for button in self._parts("Button") if not button.disabled]

    def press(self, label: str) -> None:
        for button in self._parts("Button"):
            if button.description == label and not button.disabled:
                self._pressed.append(label)
                # Button.click would only log an error in a callback.
                for callback in list(button._click_handlers.callbacks):
                    self._require_one_parameter(callback)
                    callback(button)
                return
        self.fail(f"there is no button `{label}` to press. There is only `{self.moves()}`.")

    def expect_text(self, wanted: str, mistakes: dict[str, str] | None = None) -> None:
        """These words must show. `mistakes` maps a sentence to the words that it would show."""
        if not self._shows(wanted):
            fitting = [sentence for sentence, text in (mistakes or {}).items() if self._shows(text)]
            told = (
                f"the panel should say `{wanted}`, but it says `{self.text()[:200] or 'nothing'}`."
            )
            self.fail(told, *fitting[:1])

    def expect_moves(self, wanted: list[str]) -> None:
        if sorted(self.moves()) != sorted(wanted):
            told = f"the buttons that can be pressed should be `{wanted}`"
            self.fail(f"{told}, but they are `{self.moves()}`.")

    def fail(self, message: str, mistake: str = "") -> NoReturn:
        """End the check. The message goes on from "At the start," or "After pressing …,"."""
        last = ", ".join(f"`{label}`" for label in self._pressed[-6:])
        if len(self._pressed) > 6:
            last = f"{len(self._pressed)} buttons, ending with {last}"
        fail(f"After pressing {last}, {message}" if last else f"At the start, {message}", mistake)

    def _require_one_parameter(self, callback: Any) -> None:
        if not callable(callback):
            mistake = CALLBACK_CALLED.text
            self.fail(f"the button has `{show(callback)}` where a function should be.", mistake)
        try:
            signature(callback).bind(None)
        except TypeError as error:
            mistake = "A callback is given the button, so it needs one parameter, besides `self`."
            self.fail(f"the callback could not be called: {error}.", mistake)

    def _shows(self, words: str) -> bool:
        return bool(re.search(rf"(?<![\w-]){re.escape(words)}(?!\w)", self.text()))

    def _parts(self, kind: str) -> list[Any]:
        import ipywidgets

        return [part for part in _visible(self._box) if isinstance(part, getattr(ipywidgets, kind))]


def _visible(widget: Any) -> Iterator[Any]:
    if widget.layout.display != "none" and widget.layout.visibility != "hidden":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from _visible(child)
