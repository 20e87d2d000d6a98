"""Anyone's text, made fit for a page, a widget, a terminal or a small space."""

import re
import sys
import unicodedata
from html import escape

_ASCII_SIGNS = str.maketrans({"×": "x", "−": "-", "“": '"', "”": '"', "…": "...", "≠": "!=", "μ": "mean", "σ": "sd"})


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
