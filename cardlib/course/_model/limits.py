"""How much a student's code may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    check_seconds: float = 3  # of CPU time
    cell_seconds: float = 10
    memory_mb: float = 1024
    output_mb: float = 5  # for one cell

    @property
    def process_mb(self) -> float:
        """The memory limit, with room for Python and us."""
        return self.memory_mb + 256
