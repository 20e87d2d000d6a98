"""How numbers are written, in explanations and in pictures alike."""

import math
from collections.abc import Mapping
from fractions import Fraction

from nbcore.display.messages import _

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(log_value: float, digits: int = 3) -> str:
    """A number given by its log, however small. "0" is only ever a true zero."""
    if math.isinf(log_value):
        return "0"
    if -9.2 < log_value < 6.9:
        return f"{math.exp(log_value):.{digits}g}"
    exponent = math.floor(log_value / math.log(10))
    mantissa = round(math.exp(log_value - exponent * math.log(10)), digits - 2)
    if mantissa >= 10:
        mantissa, exponent = 1.0, exponent + 1
    return f"{mantissa:.{digits - 2}f} × 10{power(exponent)}"


def scores(logs: list[float]) -> list[str]:
    """Every class's number, with enough digits to tell a narrow win from a tie."""
    digits, top = 3, sorted(logs)[-2:]
    while digits < 10 and top[-1] - top[0] > 1e-9 and number(top[0], digits) == number(top[-1], digits):
        digits += 1
    return [number(log_value, digits) for log_value in logs]


def posteriors(log_posterior: list[float]) -> list[str]:
    """Every class's posterior. "1" is only for a class whose rivals all score a true zero."""
    if math.isnan(log_posterior[0]):
        return ["0/0"] * len(log_posterior)
    certain = sum(map(math.isfinite, log_posterior)) == 1
    return [text if text != "1" or certain else "> 0.999" for text in scores(log_posterior)]


def exact(value: float, digits: int = 6) -> str:
    """A number that someone chose, as they would write it: 2.67, 8/3 or 10000."""
    decimal = f"{float(f'{value:.{digits}g}'):.10g}"
    if math.isfinite(value) and not math.isclose(float(decimal), value, rel_tol=1e-12):
        simple = Fraction(value).limit_denominator(100)
        if math.isclose(simple, value, rel_tol=1e-12):
            return str(simple)
    return decimal


def power(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPT)


def as_written(setting: object) -> str:
    """A slider's value, as the pictures write it."""
    if isinstance(setting, float):
        return exact(setting)
    if isinstance(setting, Mapping):
        return _("by class")
    return {"None": "?", "pooled": _("pooled"), "uniform": _("uniform")}.get(str(setting), str(setting))
