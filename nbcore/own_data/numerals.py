"""How one number may be typed: its marks, its sign and its unit."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nbcore.own_data.cells import NARROW, SHEET_ERRORS, tidy

MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "unknown", "missing", "?", ".", "-", "--", "–", "—"}
MISSING |= {error.casefold() for error in SHEET_ERRORS}
SYNONYMS = ["h hr hrs hour hours 시간", "min mins minute minutes 분", "years year yr yrs 세 살", "lb lbs", "K k"]
UNITS = {spelling: spellings.split()[0] for spellings in SYNONYMS for spelling in spellings.split()}
UNITS |= {unit: unit for unit in re.split(" ", "$ € £ ₩ ¥ % ° °c °f km m cm mm kg g mg ml 원 천원 만원 명 개 점")}

SPACES = " '’\u00a0\u202f"  # between groups of digits, as in 1 234
BOUND = re.compile(r"[<>≤≥]=? ?[\d.,]+|[\d.,]+\+")


def _style(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d*|[1-9]\d{{0,2}}(?:[{thousands}{SPACES}]\d{{3}})+"
    return re.compile(rf"[-+−]?(?=[{mark}]?\d)(?:{whole})(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?", re.ASCII)


STYLES = {".": _style(".", ","), ",": _style(",", ".")}  # by the decimal mark
NUMBER = re.compile("|".join(style.pattern for style in STYLES.values()), re.ASCII)


class Numeral(NamedTuple):
    digits: str  # with the sign and the marks
    unit: str

    @property
    def value(self) -> float:
        """With a decimal point, if that fits."""
        return float(as_python(self.digits, "." if STYLES["."].fullmatch(self.digits) else ","))


def numeral(cell: str) -> Numeral | None:
    """The parts of -$3.50, of an accountant's (3.5) or 3.5-, or of 170 cm. Any one word may be the unit here."""
    text = re.sub(r"^\((.*)\)$|^(.*[.,]\d+)-$", r"-\1\2", tidy(cell).translate(NARROW))
    parts = re.fullmatch(r"([-+−]?)([$€£₩¥]?) ?(.*\d[.,]?) ?([^\W\d]*|[$€£₩¥%]|°[CF]?)", text)
    if not parts or not NUMBER.fullmatch(parts[1] + parts[3]):
        return None
    unit = parts[2] + parts[4]
    unit = unit.casefold() if len(unit) > 1 else unit
    return Numeral(parts[1] + parts[3], UNITS.get(unit, unit))


def is_number(cell: str) -> bool:
    return (found := numeral(cell)) is not None and (not found.unit or found.unit in UNITS)


def is_number_or_missing(cell: str) -> bool:
    return cell.casefold() in MISSING or is_number(cell)


def typed_number(text: str, others: np.ndarray) -> float | str:
    """What somebody means by an answer such as 170 cm, given the column's numbers; or else the text as it is."""
    found = numeral(text)
    is_clear = found and is_number(text) and (not found.unit or in_scale(found.value, np.abs(others)))
    return found.value if found and is_clear else text


def in_scale(value: float, sizes: np.ndarray) -> bool:
    """Among heights such as 165 and 180, 171 cm is, and 1.71 m is not."""
    return not value or bool(np.nanmin(sizes) / 3 <= abs(value) <= np.nanmax(sizes) * 3)


def all_fit(pattern: re.Pattern[str], texts: Iterable[str]) -> bool:
    """Whether each text is blank or fits the pattern. One match for them all is much faster than one for each."""
    return bool(re.fullmatch(f"(?:(?:{pattern.pattern})\0|\0)*+", "\0".join(texts) + "\0", re.ASCII))


def as_python(text: str, mark: str) -> str:
    thousands = "," if mark == "." else "."
    return text.translate(str.maketrans(mark + "−", ".-", SPACES + thousands))
