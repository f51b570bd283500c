"""In the browser, stop sending a cell's output once the page has more than it will show.

The page could not drop the messages as fast as a loop makes them. A site carries this file as
cardlib_quiet_loops.py, and its Python calls `start` before any cell.
"""

import time
from importlib import import_module
from typing import Any

# A little above the limits in extension/lib/output_cap.js, which tells the student.
_MOST = {"lines": 2100, "characters": 210_000, "displays": 310}
_FRAME_SECONDS = 0.02
_left = dict(_MOST)


def start() -> None:
    display = import_module("pyodide_kernel.display")
    stream, publisher = display.LiteStream, display.LiteDisplayPublisher
    write, publish, clear = stream.write, publisher.publish, publisher.clear_output

    def capped_write(self: object, text: str) -> None:
        if text and _has_room():
            write(self, text[: _MOST["characters"]])
            _left["lines"] -= text.count("\n")
            _left["characters"] -= len(text)

    def capped_publish(self: object, *arguments: Any, **options: Any) -> None:
        if options.get("update"):
            time.sleep(_FRAME_SECONDS)  # it takes no more room, so it is only slowed
        else:
            _left["displays"] -= 1
        if _has_room():
            publish(self, *arguments, **options)

    def slowed_clear(self: object, wait: bool = False) -> None:
        time.sleep(_FRAME_SECONDS)
        _renew()
        clear(self, wait)

    stream.write = capped_write
    publisher.publish, publisher.clear_output = capped_publish, slowed_clear
    for event in ("pre_run_cell", "post_run_cell"):
        import_module("IPython").get_ipython().events.register(event, _renew)


def _has_room() -> bool:
    return min(_left.values()) > 0


def _renew(_: object = None) -> None:
    _left.update(_MOST)
