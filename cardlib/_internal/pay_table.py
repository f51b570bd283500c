"""The pay table of five-card draw, which the game and its analysis share."""

from collections.abc import Mapping
from types import MappingProxyType

from cardlib._internal.arguments import whole_number

# What comes back for each chip bet, that chip included.
PAY_TABLE: Mapping[str, int] = MappingProxyType(
    {
        "royal flush": 800,
        "straight flush": 50,
        "four of a kind": 25,
        "full house": 9,
        "flush": 6,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
        "jacks or better": 1,
        "low pair": 0,
        "high card": 0,
    }
)


def complete_pays(pays: Mapping[str, int]) -> dict[str, int]:
    """Check a pay table. A line that is left out pays nothing."""
    if pays is PAY_TABLE:  # payout asks for every hand, and this one needs no check
        return dict(pays)
    if not isinstance(pays, Mapping):
        raise TypeError(f"A pay table is a dict such as {{'flush': 6}}, but got {pays!r}.")
    for line in pays:
        if line not in PAY_TABLE:
            raise ValueError(f"A pay table has no line {line!r}. Use: {', '.join(PAY_TABLE)}.")
    return {line: whole_number(pays.get(line, 0), f"The payout for {line}") for line in PAY_TABLE}
