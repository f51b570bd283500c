"""Reading a number as a student types it: 3/13, 0.23, 23%, or 1 - (3/4)**5."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from cardlib.course.forms import Number

_LONGEST_TEXT, _LARGEST_ARGUMENT, _MOST_BITS = 120, 10_000, 200_000
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "。": ".", "^": "**"}
)
_DECIMAL = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?) *(%?)")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*(?!\d)")
_OPERATORS: dict[type, Callable[..., Number]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_COUNTING: dict[str, Callable[..., int]] = {
    "comb": math.comb,
    "perm": math.perm,
    "factorial": math.factorial,
}
_OTHERS: dict[str, Callable[..., Number]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "fraction": Fraction,
}


@dataclass(frozen=True)
class TypedNumber:
    value: Fraction
    last_place: Fraction = Fraction(0)  # 1/100 for 0.23, and 0 for what cannot have been rounded
    digits: int = 0  # significant ones, if it may have been rounded

    def equals(self, number: Number) -> bool:
        return self.value == number or (
            isinstance(number, float) and math.isclose(self.value, number, rel_tol=1e-12)
        )

    def could_mean(self, number: Number) -> bool:
        """Return whether this is the number, or the number rounded or cut short."""
        error = abs(Fraction(number) - self.value)
        is_cut_short = abs(self.value) <= abs(Fraction(number)) and error < self.last_place
        return self.equals(number) or error <= self.last_place / 2 or is_cut_short


def read_number(typed: str, is_whole: bool = False) -> TypedNumber:
    """Return what was typed, or raise a ValueError that says how to type it."""
    if not typed.strip():
        raise ValueError("Type your answer first.")
    if len(typed) > _LONGEST_TEXT:
        raise ValueError(f"That is too long. The box reads {_LONGEST_TEXT} characters.")
    text = _with_plain_commas(_with_plain_signs(typed), is_whole)
    if decimal := _DECIMAL.fullmatch(text):
        # In 2000, the last two zeros may only hold places.
        number = Decimal(re.sub(r"^([-+]?[1-9]\d+?)(0+)$", _zeros_as_exponent, decimal[1]))
        return _rounded(number.scaleb(-2) if decimal[2] else number)
    try:
        value = Fraction(_evaluate(ast.parse(text, mode="eval").body))
    except ZeroDivisionError:
        raise ValueError(f"{typed} divides by 0.") from None
    except OverflowError:
        raise ValueError(f"{typed} is too large to work out.") from None
    except (SyntaxError, TypeError, ValueError, KeyError):
        examples = "12, or 3 * 4" if is_whole else "3/13, 0.23 or 4/52 * 3/51"
        advice = f"Type a number with no words, such as {examples}."
        raise ValueError(f"I cannot read “{typed}”. {advice}") from None
    if re.search(r"\.|sqrt|exp", text):
        # Its parts may have been rounded, so allow 1% either way.
        return TypedNumber(value, last_place=abs(value) / 50, digits=2)
    return TypedNumber(value)


def _with_plain_signs(typed: str) -> str:
    # NFKC alone would turn 5² into 52, and 1½ into 11/2.
    text = re.sub(r"[⁰¹²³⁴-⁹]+", r"**\g<0>", typed)
    text = re.sub(r"[¼-¾⅐-⅞]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).lower().strip("=≈~ \t\n")
    text = re.sub(r"^([\d,.]+) (?:in|out of) ([\d,.]+)$", r"\1/\2", text.removeprefix("about "))
    text = re.sub(r" *per ?cent$", "%", text)
    text = re.sub(r"(\d+)!", r"factorial(\1)", text.replace("math.", ""))
    return re.sub(r"(?<=[\d)]) *x *(?=[\d(])", "*", text)


def _with_plain_commas(text: str, is_whole: bool) -> str:
    """Drop the commas of thousands, and turn a decimal comma into a point."""
    if re.search(r"[a-z]\(", text):
        return text  # its commas part arguments
    if is_whole and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        raise ValueError(f"Do you mean {text.replace('.', '')}? Type a count with no point in it.")
    if not is_whole and re.fullmatch(r"-?[1-9]\d{0,2},\d{3} *%?", text):
        readings = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise ValueError(f"Do you mean {readings}? Type it in one of those ways.")
    return _THOUSANDS.sub(lambda found: found[0].replace(found[1], ""), text).replace(",", ".")


def _zeros_as_exponent(found: re.Match[str]) -> str:
    return f"{found[1]}e{len(found[2])}"


def _rounded(number: Decimal) -> TypedNumber:
    _, digits, exponent = number.as_tuple()
    return TypedNumber(Fraction(number), Fraction(10) ** int(exponent), len(digits))


def _evaluate(node: ast.expr) -> Number:
    match node:
        case ast.Constant(value=int() | float() as value):
            return Fraction(str(value))
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_evaluate(operand))
        case ast.BinOp(left=base, op=ast.Pow(), right=exponent):
            return _power(Fraction(_evaluate(base)), _evaluate(exponent))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            values = [_evaluate(argument) for argument in arguments]
            if name in _COUNTING:
                return Fraction(_COUNTING[name](*map(_small_whole, values)))
            return _OTHERS[name](*values)
    raise TypeError("not arithmetic")


def _power(base: Fraction, exponent: Number) -> Number:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if bits * abs(Fraction(exponent)) > _MOST_BITS:
        raise OverflowError
    return base**exponent


def _small_whole(number: Number) -> int:
    if number > _LARGEST_ARGUMENT:
        raise OverflowError
    if number != int(number):
        raise TypeError("not a whole number")
    return int(number)
