"""How numbers and other texts are written, in explanations and in pictures alike."""

import math
import re
import sys
import unicodedata
from fractions import Fraction
from html import escape

from nbcore.display.messages import _

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_ASCII_SIGNS = str.maketrans({"×": "x", "−": "-", "“": '"', "”": '"', "…": "...", "μ": "mean", "σ": "sd"})
# After Okabe and Ito's colour-blind-safe set, darkened to read as text on white.
ZERO, GOLD, INDIGO = "#d0021b", "#9a7400", "#4b3b9f"
CLASS_COLOURS = ("#c8500a", "#0072b2", "#00805d", "#7d2a68", GOLD, INDIGO)
SPAM_COLOURS = list(CLASS_COLOURS[2:4])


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


def as_html(text: str) -> str:
    """Text that stays text. MathJax pairs up dollar signs and backslashes only within one element."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def inert(text: str) -> str:
    """Text for a widget's label, where ipywidgets would read these signs as HTML or TeX. Their wide twins stand in."""
    return text.translate(str.maketrans("<&$\\", "＜＆＄＼"))


def printable(text: str) -> str:
    """Text for `print`: our signs in ASCII, and an escape for any other character that the output cannot take."""
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda exponent: "^" + unicodedata.normalize("NFKC", exponent[0]), text)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.translate(_ASCII_SIGNS).encode(encoding, "backslashreplace").decode(encoding)


def shorten(label: object, length: int) -> str:
    """Cut from the middle: long labels, such as a survey's questions, often differ only at the end."""
    text, tail = " ".join(str(label).split()), length // 3
    return text if len(text) <= length else text[: length - 1 - tail] + "…" + text[len(text) - tail :]


def term(setting: object) -> str:
    """A value of m or p, as the pictures write it."""
    if isinstance(setting, float):
        return exact(setting)
    return {"pooled": _("pooled"), "uniform": _("uniform")}.get(str(setting), str(setting))
