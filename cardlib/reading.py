"""Reading cardlib's own code in a notebook."""

from collections.abc import Callable
from inspect import getsource
from textwrap import dedent

from cardlib._arguments import wrong_type

__all__ = ["source"]


class _Code(str):
    def __repr__(self) -> str:
        return self.rstrip()

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}```"


def source(*things: Callable[..., object]) -> str:
    """The code of some functions or classes. A notebook shows it in colour."""
    return _Code("\n\n".join(map(_code_of, things)))


def _code_of(thing: Callable[..., object]) -> str:
    try:
        return dedent(getsource(thing))
    except TypeError:
        raise wrong_type(
            thing, "What source shows", "a function or class written in Python"
        ) from None
