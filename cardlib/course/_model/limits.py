"""How much a student's code may use."""

import sys
from dataclasses import dataclass

_SLOWNESS = 2 if sys.platform == "emscripten" else 1  # a browser gets the same work done


@dataclass(frozen=True)
class Limits:
    check_seconds: float = 3 * _SLOWNESS  # of CPU time
    cell_seconds: float = 10 * _SLOWNESS
    memory_mb: float = 1024
    output_mb: float = 5  # for one cell

    @property
    def process_mb(self) -> float:
        """The memory limit, with room for Python and us."""
        return self.memory_mb + 256
