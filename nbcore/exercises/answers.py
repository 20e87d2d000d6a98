"""An answer as a student types it, and which typed answers stand for a number."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple

import numpy as np

EXACT = 0  # as a number of digits: a quotient of whole numbers has not been rounded
COMPUTED = 9  # digits. Nobody types so many: they were computed, perhaps from steps that were rounded

# A web page is handed these patterns, so each must mean the same in JavaScript.
BEFORE_A_POWER = "(?<![⁻⁰¹²³⁴-⁹])(?=[⁻⁰¹²³⁴-⁹])"
THOUSANDS = r"(?<=[0-9])(?<!\b0)[, ](?=[0-9]{3}(?![0-9]))"
SPELLINGS = [
    (r"\s+(?![0-9.\s])|(?<![0-9.\s])\s+", ""),  # a space between two numbers stays, and is refused
    ("^[=≈]", ""),
    ("[−–]", "-"),
    ("[×·⋅xX]", "*"),
    ("÷", "/"),
    (",", "."),
    (r"\*\*", "^"),
    (r"^(-?[0-9.]+)\*10\^(-?[0-9]+%?)$", r"\1e\2"),
    ("(?<![0-9.])0+(?=[0-9])", ""),
]
ARITHMETIC = "^[-+*/^().0-9eE]{1,300}$"
ONE_NUMBER = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"

_OPERATIONS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


class Answer(NamedTuple):
    value: float
    digits: int = EXACT  # the significant digits given, up to COMPUTED
    percent: bool = False  # written with a % sign

    @property
    def number(self) -> float:
        return self.value / 100 if self.percent else self.value


class Span(NamedTuple):
    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high or (math.isnan(self.low) and math.isnan(value))

    def meets(self, other: Span) -> bool:
        return self.holds(other.low) or other.holds(self.low)


def span(number: float, digits: int = EXACT) -> Span:
    """The answers with so many digits that stand for the number."""
    if not math.isfinite(number) or abs(number) > 2**53 and isinstance(number, int):
        return Span(number, number)
    if is_count(number):  # never rounded
        slack = min(abs(number) * 1e-12, 0.25)
        return Span(number - slack, number + slack)
    ends = [number * (1 - 1e-6), number * (1 + 1e-6)]
    if digits == COMPUTED and number:  # within half a unit of the third digit, before or after rounding to it
        half = 0.005 * 10.0 ** math.floor(math.log10(abs(number)))
        ends += [middle + gap for middle in (number, rounded(number, 3)) for gap in (-half, half)]
    elif digits != EXACT:
        for nudge in (1 - 1e-12, 1 + 1e-12):  # so that 0.125 rounds to both 0.12 and 0.13
            ends.append(rounded(number * nudge, max(digits, 2)))  # Python makes 0.5 of 0.50
    return Span(min(ends), max(ends))


def is_count(number: float) -> bool:
    return abs(number) > 1 and float(number).is_integer()


def rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def read(given: Any, thousands: bool = True) -> Answer | None:
    """A number, or a text such as "0,55", "54.5 %" or "(1 + 0.6) / 9". None if it is neither.

    `thousands` says whether 1,874 is a whole number, or has a decimal comma.
    """
    if isinstance(given, tuple) and all(type(part) is int for part in given) and all(given[1:]):
        given = ",".join(map(str, given))  # what Python makes of 0,55
    try:
        if isinstance(given, str):
            return _read_text(given, thousands)
        if isinstance(given, bool | np.bool_):
            return Answer(int(given))
        if isinstance(given, Rational) and not isinstance(given, Integral):
            return Answer(float(given))
        if isinstance(given, Real | Decimal) and not math.isfinite(given):
            return Answer(float(given))
        if isinstance(given, Real | Decimal):
            return _read_text(str(given).removesuffix(".0"), thousands)
    except SyntaxError, ValueError, ArithmeticError:
        pass
    return None


def _read_text(text: str, thousands: bool) -> Answer | None:
    text = unicodedata.normalize("NFKC", re.sub(BEFORE_A_POWER, "^", text))
    for pattern, replacement in [(THOUSANDS, "")] * thousands + SPELLINGS:
        text = re.sub(pattern, replacement, text)
    percent, text = text.endswith("%"), text.removesuffix("%")
    if not re.match(ARITHMETIC, text):
        return None
    value = _calculate(ast.parse(text.replace("^", "**"), mode="eval").body)
    if number := re.match(ONE_NUMBER, text):
        digits = (
            number[1].replace(".", "").lstrip("0") if "." in text else number[1].strip("0")
        )  # 0.500 has 3, 500 has 1
        whole = text.lstrip("+-").isdecimal()
        return Answer(int(text) if whole else value, min(len(digits) or 1, COMPUTED), percent)
    return Answer(value, COMPUTED if "." in text else EXACT, percent)


def _calculate(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            value = float(number)
        case ast.UnaryOp(sign, operand):
            value = _OPERATIONS[type(sign)](_calculate(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            value = _OPERATIONS[type(sign)](_calculate(left), _calculate(right))
        case _:
            raise ValueError("no arithmetic")
    if not math.isfinite(value):
        raise OverflowError
    return value
