"""What every panel shares: controls, a table that is redrawn from the state, and error display."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from random import Random
from typing import Any

import ipywidgets as widgets

from cardlib.panels._controls import W, row, styled
from cardlib.panels._front import Felt, Frame
from cardlib.panels._still import still


class Panel:
    """A box of controls and pictures. Show it by making it the last line of a cell.

    A subclass builds its controls, calls `_lay_out`, and draws its whole state in `_draw`.
    Nothing else writes to the screen, so the screen cannot disagree with the game.
    """

    def __init__(self, title: str, seed: int | None) -> None:
        self._title = title
        self._rng = Random(seed)
        self._frame = Frame(title=title)
        self._error = styled(widgets.HTML(), "error")
        self._felt = styled(self._new_felt(), "felt")
        self._side = styled(widgets.HTML(), "side")
        self._busy = False

    def _new_felt(self) -> Felt:
        felt = Felt()
        felt.on_msg(lambda _, sent, __: self._act(lambda: self._pick(sent["pick"])))
        return felt

    def _draw(self) -> None:
        raise NotImplementedError

    def _pick(self, number: int) -> None:
        """A card or a seat was clicked. It may arrive late, when there is nothing to pick."""

    def _table(self, *moves: widgets.Widget) -> widgets.VBox:
        """The felt, with these controls on its rail."""
        return styled(widgets.VBox([self._felt, styled(row(*moves), "rail"), self._side]), "table")

    def _lay_out(self, settings: Sequence[widgets.Widget], *parts: widgets.Widget) -> None:
        top = row(styled(widgets.HTML(f"<b>{escape(self._title)}</b>"), "title"), *settings)
        # Errors go last, unless the panel has a better place for them.
        last = [] if self._error in parts else [self._error]
        self.widget = styled(widgets.VBox([self._frame, top, *parts, *last]), "panel")
        self._act(lambda: None)

    def _act(self, action: Callable[[], object]) -> None:
        """Do the action and redraw. Errors show in the panel, where the student is looking."""
        if self._busy:
            return  # redrawing moves controls, and that is not a click
        self._busy = True
        problem = ""
        try:
            for step in (action, self._draw):
                try:
                    step()
                except Exception as error:
                    problem = problem or _explain(error)
            self._error.value = problem
        finally:
            self._busy = False

    def _button(
        self, label: str, action: Callable[[], object], primary: bool = False
    ) -> widgets.Button:
        button = widgets.Button(
            description=label,
            button_style="primary" if primary else "",
            layout={"width": "auto", "min_width": "44px"},
        )
        # A second click can be on its way before the browser hears that the button is disabled.
        button.on_click(lambda _: None if button.disabled else self._act(action))
        return button

    def _watch(self, control: W, action: Callable[[], object] = lambda: None) -> W:
        """Do the action, and redraw, whenever the control's value changes."""
        control.observe(lambda _: self._act(action), "value")
        return control

    def _menu(
        self, label: str, options: Iterable[Any], action: Callable[[], object] = lambda: None,
        **settings: Any,
    ) -> widgets.Dropdown:  # fmt: skip
        menu = widgets.Dropdown(
            description=label,
            options=list(options),
            style={"description_width": "initial"},
            layout={"width": "max-content"},
            **settings,
        )
        return self._watch(menu, action)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """The live widget, and a still picture for readers who have no kernel."""
        return {
            **self.widget._repr_mimebundle_(),
            "text/plain": f"[panel: {self._title}]",
            "text/html": still(self.widget),
        }


def _explain(error: Exception) -> str:
    message = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return f"<div role='alert'>{escape(message)}</div>"
