"""An answer as a student gives it, and whether it equals a number to the digits given."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple

import numpy as np

COMPUTED = 9  # digits. Nobody types so many: they were computed, perhaps from steps that were rounded


class Answer(NamedTuple):
    value: float
    digits: int | None = None  # the significant digits given; None if it is exact, as a fraction is
    percent: bool = False  # written with a % sign

    def equals(self, number: float) -> bool:
        if math.isnan(number):
            return math.isnan(self.value)
        if isinstance(number, int) and isinstance(self.value, int):
            return self.value == number
        if abs(number) > 1 and float(number).is_integer():  # a count is never rounded
            return math.isclose(self.value, number, rel_tol=1e-12)
        if math.isclose(self.value, number, rel_tol=1e-6):
            return True
        if self.digits is None:
            return False
        if self.digits >= COMPUTED:
            return rounded(self.value, 3) == rounded(number, 3)
        digits = max(self.digits, 2)  # Python makes 0.5 of 0.50
        nudged = [number * (1 - 1e-12), number * (1 + 1e-12)]  # so that 0.125 rounds to both 0.12 and 0.13
        return any(math.isclose(self.value, rounded(each, digits), rel_tol=1e-12) for each in nudged)

    def as_share(self) -> Answer:
        """What a percentage stands for."""
        return Answer(self.value / 100, self.digits)


def rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def read(given: Any) -> Answer | None:
    """A number, or a text such as "0.55", "6/11" or "54.5 %". None if it is neither."""
    try:
        if isinstance(given, str):
            return _read_text(given)
        if isinstance(given, bool | np.bool_):
            return Answer(int(given))
        if isinstance(given, Rational) and not isinstance(given, Integral):
            return Answer(float(given))
        if isinstance(given, Real | Decimal):
            return _read_text(str(given).removesuffix(".0"))
    except ValueError, ArithmeticError:
        pass
    return None


def _read_text(text: str) -> Answer:
    text = text.strip().replace("−", "-")
    percent = text.endswith("%")
    text = text.removesuffix("%")
    if "/" in text:
        above, below = text.split("/")
        return Answer(float(Fraction(above) / Fraction(below)), COMPUTED if "." in text else None, percent)
    decimal = Decimal(text)
    if not decimal.is_finite():
        return Answer(float(decimal))
    if math.isinf(float(decimal)):
        raise OverflowError(text)
    significant = decimal if "." in text else decimal.normalize()  # the zeros of "0.500" count, and those of 500 do not
    value = int(decimal) if text.lstrip("-").isdecimal() else float(decimal)
    return Answer(value, len(significant.as_tuple().digits), percent)
