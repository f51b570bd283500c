"""Checks of plain arguments. Each returns its value, or says what is wrong with it."""

from typing import SupportsIndex


def whole_number(value: int, what: str, least: int = 0) -> int:
    """Return value, if it is a whole number that is big enough."""
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{what} must be a whole number, but got {value!r}.")
    if value < least:
        raise ValueError(f"{what} must be {least} or more, but got {value}.")
    return int(value)
