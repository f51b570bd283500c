"""Comparing, copying and showing the values that pass between a check and an answer."""

import ast
import base64
import math
import re
from collections.abc import Iterator, KeysView, Mapping, Sequence, Set, ValuesView
from decimal import Context, Decimal
from fractions import Fraction
from numbers import Real
from random import Random
from types import CodeType, FunctionType
from typing import Any

from cardlib_tools import host
from cardlib_tools.files import CourseError
from cardlib_tools.host import IMMUTABLE

Namespace = dict[str, Any]


def plain(value: Any) -> Any:
    """Convert NumPy values to Python values, Decimals to floats, and iterators to lists."""
    kind = type(value)
    if kind in IMMUTABLE or kind is list or kind is tuple:
        return value
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        return value.tolist()
    if kind is Decimal:
        return float(value)
    return list(value) if isinstance(value, Iterator | KeysView | ValuesView) else value


def same(got: Any, wanted: Any) -> bool:
    """Compare loosely: a tuple can equal a list, and floats need only be close."""
    if got is wanted:
        return True
    got, wanted = plain(got), plain(wanted)
    if isinstance(wanted, Real):
        if not isinstance(got, Real):
            return False
        if isinstance(got, float) or isinstance(wanted, float):
            return math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-15)
        return bool(got == wanted)
    if is_row(wanted):
        return is_row(got) and len(got) == len(wanted) and all(map(same, got, wanted))
    if isinstance(wanted, Mapping):
        if not isinstance(got, Mapping) or set(got) != set(wanted):
            return False
        return all(same(got[key], wanted[key]) for key in wanted)
    if isinstance(wanted, Set) and is_row(got):
        return len(got) == len(wanted) and {frozen(item) for item in got} == wanted
    # The second test refuses an object that says it equals everything.
    return (wanted == got) is True and (got == object()) is not True


def is_row(value: object) -> bool:
    return isinstance(value, (list, tuple, Sequence)) and not isinstance(value, (str, bytes))


def frozen(value: Any) -> Any:
    """Return a hashable form of the value."""
    if type(value) in IMMUTABLE:
        return value
    value = plain(value)
    if type(value) is list or is_row(value):
        return tuple([item if type(item) in IMMUTABLE else frozen(item) for item in value])
    if isinstance(value, Mapping):
        return frozenset((key, frozen(item)) for key, item in value.items())
    return frozenset(value) if isinstance(value, Set) else value


def copied(value: Any) -> Any:
    """Return a deep copy, faster than deepcopy. A Random or a callable is not copied."""
    if type(value) is list:
        return [item if type(item) in IMMUTABLE else copied(item) for item in value]
    if type(value) in IMMUTABLE or isinstance(value, Random) or callable(value):
        return value
    if type(value) is tuple:
        return tuple(map(copied, value))
    return host.current.copy(value)


def show(value: Any) -> str:
    """Format a value for a student to read, cut short if it is long."""
    text = re.sub(r" at 0x\w+(?=>)", "", _as_text(value)).replace("`", "'").replace("\n", " ")
    text = re.sub(r"<(\w+\.\w+): [^<>]+>", r"\1", text)  # <Rank.JACK: 11>, however deep it is
    return text if len(text) <= 280 else text[:280] + " …"


def _as_text(value: Any, depth: int = 0) -> str:
    if type(value).__module__ == "numpy":
        value = plain(value)
    if isinstance(value, Random):
        return "rng"
    if isinstance(value, Fraction):
        return _fraction_as_text(value)
    if type(value) is float:  # enough digits to show any difference that `same` finds
        return repr(float(f"{value:.12g}"))
    if isinstance(value, FunctionType):
        return value.__name__
    if type(value) in (list, tuple) and depth < 4:
        inside = ", ".join(_as_text(item, depth + 1) for item in value[:100])
        if type(value) is list:
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return host.current.describe(value) or repr(value)


def _fraction_as_text(value: Fraction) -> str:
    """Format a fraction, as a rounded decimal if it is too long to read."""
    if value.denominator == 1 or max(abs(value.numerator), value.denominator) < 10**9:
        return str(value)
    # Not a float, which would turn a tiny fraction into 0 and fail on a huge one.
    return f"≈{Context(prec=12).divide(value.numerator, value.denominator):g}"


def names_in(code: CodeType) -> list[str]:
    """Return the global names and attributes that code uses, in its inner functions too."""
    inner = [
        name for part in code.co_consts if isinstance(part, CodeType) for name in names_in(part)
    ]
    return list(dict.fromkeys([*code.co_names, *inner]))


def seal(text: str) -> str:
    """Disguise a value, written as 1/6 or as a Python literal, so that it is not seen by chance."""
    try:
        _parse_literal(text)
    except (ValueError, SyntaxError, ZeroDivisionError):
        raise CourseError(
            f"Cannot seal {text!r}. Write a number, a fraction such as 1/6, or a Python literal."
        ) from None
    return base64.b32encode(text.encode()).decode().rstrip("=").lower()


def sealed(code: str) -> Any:
    """Decode a value that `cardlib seal` disguised."""
    return _parse_literal(base64.b32decode(code + "=" * (-len(code) % 8), casefold=True).decode())


def _parse_literal(text: str) -> Any:
    text = text.strip()
    return Fraction(text) if re.fullmatch(r"-?\d+/\d+", text) else ast.literal_eval(text)
