"""What an audit finds, as plain values. _wording.py turns them into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Finding:
    """One thing that was seen with a deck of `size` cards."""

    id: str
    size: int
    facts: Mapping[str, Any] = field(default_factory=dict, hash=False)
    trials: int = 0  # the size of the sample that it was seen in; 0 if it is certain
