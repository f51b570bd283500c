"""The marking panel. It shows a Desk, and calls the Desk's methods for the browser."""

import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Dict

from cardlib_tools.files import CourseError
from cardlib_tools.grading.marks.questions import NOTEBOOK, read_questions
from cardlib_tools.marking.desk import Desk

_STATIC = files(__package__) / "static"
_MOVES = (
    *(Desk.sign_in, Desk.choose, Desk.show_names, Desk.step, Desk.next_to_do, Desk.refresh),
    *(Desk.toggle, Desk.give, Desk.type_points, Desk.comment, Desk.overrule, Desk.give_to_group),
)
_STILL = '<p class="cardlib-still">Run this cell to open the marking panel.</p>'


class MarkingPanel(AnyWidget):
    _esm = (_STATIC / "marking.js").read_text(encoding="utf-8")
    _css = (_STATIC / "marking.css").read_text(encoding="utf-8")
    view: Any = Dict().tag(sync=True)

    def __init__(self, desk: Desk) -> None:
        super().__init__(view=desk.view() | {"heard": 0, "error": ""})
        self._desk = desk
        self.on_msg(self._on_message)

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        moves: dict[str, Any] = {move.__name__: move for move in _MOVES}
        try:
            moves[message["move"]](self._desk, *message["arguments"])
            self.view = self._desk.view() | {"heard": message["number"], "error": ""}
        except CourseError as error:
            self.view = self.view | {"heard": message["number"], "error": str(error)}


def show_panel(out: str | Path) -> None:
    try:
        panel = MarkingPanel(Desk(Path(out)))
    except CourseError as error:
        print(error, file=sys.stderr)
        return
    data, metadata = panel._repr_mimebundle_() or ({}, {})
    still = {"text/html": _STILL, "text/plain": "The marking panel needs JupyterLab."}
    display(data | still, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]


def open_in_jupyterlab(out: Path) -> int:
    read_questions(out)
    print(f"Opening {out / NOTEBOOK}. Run its cell. Ctrl-C here closes JupyterLab.", flush=True)
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", NOTEBOOK, "-y"], cwd=out) as lab:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab has had it too
            lab.wait()
            return 0
