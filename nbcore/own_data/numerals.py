"""Which columns hold numbers, and what those are, however they were typed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import NARROW, SHEET_ERRORS, RawColumn, tidy
from nbcore.own_data.report import Report

MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "unknown", "missing", "?", ".", "-", "--", "–", "—"}
MISSING |= {error.casefold() for error in SHEET_ERRORS}
SPACES = " '’\u00a0\u202f"  # between groups of digits, as in 1 234
UNIT = re.compile(
    r"^[-+−(]?([$€£₩¥]) ?| ?([$€£₩¥%]|°[CF]?|[kcm]?m|[km]?g|m[lL]|lbs?|min|years?|[천만]?원|세|살|명|개|점|분|시간)\)?$"
)
NEGATIVE = re.compile(r"\((\d[\d.,]*)\)|(\d[\d.,]*[.,]\d+)-")  # an accountant's (3.5) or 3.5-, but not the grade 2-
DIGIT_CODE = re.compile(r"0\d+|[-+]?\d{16,}")
PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")


def _style(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d*|[1-9]\d{{0,2}}(?:[{thousands}{SPACES}]\d{{3}})+"
    return re.compile(rf"[-+−]?(?=[{mark}]?\d)(?:{whole})(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?", re.ASCII)


STYLES = {".": _style(".", ","), ",": _style(",", ".")}
NUMBER = re.compile("|".join(style.pattern for style in STYLES.values()), re.ASCII)


class Numerals(NamedTuple):
    column: RawColumn
    texts: list[str]  # for each of the column's values, the bare number, or "" if it is missing
    marks: str  # the decimal marks that fit every one: ".", ",", both, or neither if the column mixes them
    notes: list[str]


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(_signed(_without_unit(tidy(cell).translate(NARROW)))))


def is_number_or_missing(cell: str) -> bool:
    return cell.casefold() in MISSING or is_number(cell)


def read_numbers(columns: list[RawColumn], separator: str | None, report: Report) -> dict[str, pd.Series]:
    """The columns that hold numbers, by name. `separator` is None for a file that stores numbers as numbers."""
    found = [numerals for column in columns if (numerals := _numerals(column, separator, report))]
    shown = {numerals.marks for numerals in found if len(numerals.marks) == 1}
    numbers = {}
    for numerals in found:
        for note in numerals.notes:
            report.note(note)
        texts = _with_points(numerals, shown, separator, report)
        values = np.array([float(text) if text else np.nan for text in texts])
        known = values[~np.isnan(values)]
        column = pd.Series(values[numerals.column.codes])
        if np.all((known == known.round()) & (abs(known) < 2**53)):
            column = column.astype("Int64" if column.hasnans else "int64")
        numbers[numerals.column.name] = column
    return numbers


def _all_fit(pattern: re.Pattern[str], texts: Iterable[str]) -> bool:
    """Whether each text is blank or fits the pattern. One match for them all is much faster than one for each."""
    return bool(re.fullmatch(f"(?:(?:{pattern.pattern})\0|\0)*+", "\0".join(texts) + "\0", re.ASCII))


def _without_unit(text: str) -> str:
    return UNIT.sub(lambda match: re.sub(r"[^-+−()]", "", match[0]), text)


def _signed(text: str) -> str:
    negative = NEGATIVE.fullmatch(text)
    return "-" + (negative[1] or negative[2]) if negative else text


def _numerals(column: RawColumn, separator: str | None, report: Report) -> Numerals | None:
    """The column's bare numbers, or None if it is text. A note says why a column that is mostly numbers is text."""
    texts, notes = column.values, list[str]()
    if is_plain := _all_fit(PLAIN, texts):
        odd = _section_number(texts)
    else:
        sample = [text for text in texts[:200] if text.strip().casefold() not in MISSING]
        if 2 * sum(bool(re.match(r"\W*\d", text)) for text in sample) < len(sample):
            return None
        texts, notes = _bare(column)
        odd = next((text for text in texts if text and (DIGIT_CODE.fullmatch(text) or not NUMBER.fullmatch(text))), "")
        odd = odd or _section_number(texts) or (_ticked_options(texts) if separator == "," else "")
    if odd:
        value = column.values[texts.index(odd)]
        line = column.first_line(value)
        message = _(
            "{name!r} is text, because of {value!r} on line {line}.", name=column.name, value=value[:40], line=line
        )
        report.note(message)
    if odd or not any(texts):
        return None
    marks = "".join(mark for mark, style in STYLES.items() if (is_plain and mark == ".") or _all_fit(style, texts))
    return Numerals(column, texts, marks, notes)


def _bare(column: RawColumn) -> tuple[list[str], list[str]]:
    """The values without missing-value markers, a shared unit and accountants' signs; and a note on each of those."""
    notes = []
    texts = [tidy(value).translate(NARROW) for value in column.values]
    if markers := {text for text in texts if text and text.casefold() in MISSING}:
        notes.append(_("{name!r}: read {markers} as missing.", name=column.name, markers=sorted(markers)))
        texts = ["" if text in markers else text for text in texts]
    filled = [text for text in texts if text]
    units = {match and (match[1] or match[2]) for match in map(UNIT.search, filled)}
    if len(units) == 1 and None not in units:
        notes.append(_("{name!r}: read as numbers, without the unit {unit!r}.", name=column.name, unit=units.pop()))
        texts = [_without_unit(text) for text in texts]
    negative = next(filter(NEGATIVE.fullmatch, texts), None)
    if negative and not all(text.startswith("(") for text in filled):  # (1), (2), (3) are labels
        notes.append(_("{name!r}: read values such as {value!r} as negative.", name=column.name, value=negative))
        texts = [_signed(text) for text in texts]
    return texts, notes


def _section_number(texts: list[str]) -> str:
    """A 3.10 that stands beside a 3.1, in a column with too few values to be measurements."""
    if len(texts) > 100:
        return ""
    return next((text for text in texts if text.endswith(".10") and text[:-1] in texts), "")


def _ticked_options(texts: list[str]) -> str:
    """A value such as 1,2 from a column in which all could be lists of ticked options, in rising order."""
    if not _all_fit(re.compile(r"(?:[1-9],)?(?:[1-9]|1[0-2])"), texts):
        return ""
    pairs = [text.split(",") for text in texts if "," in text]
    return ",".join(pairs[0]) if pairs and all(int(first) < int(second) for first, second in pairs) else ""


def _with_points(numerals: Numerals, shown: set[str], separator: str | None, report: Report) -> list[str]:
    """The numbers as Python writes them. `shown` holds the decimal marks that the file's columns leave no doubt of."""
    column, texts, marks, _notes = numerals
    if not marks:
        for value, text in zip(column.values, texts, strict=True):
            if re.search("[.,]", text) and all(style.fullmatch(text) for style in STYLES.values()):
                raise _ambiguous(column, value)
        report.note(_("{name!r}: read both points and commas as decimal marks.", name=column.name))
        return [_plain(text, "." if STYLES["."].fullmatch(text) else ",") for text in texts]
    mark = marks if len(marks) == 1 else _settle_mark(column, shown, separator, report)
    typed = "\0".join(texts)
    plain = _plain(typed, mark)
    return texts if plain == typed else plain.split("\0")


def _plain(text: str, mark: str) -> str:
    thousands = "," if mark == "." else "."
    return text.translate(str.maketrans(mark + "−", ".-", SPACES + thousands))


def _settle_mark(column: RawColumn, shown: set[str], separator: str | None, report: Report) -> str:
    """The decimal mark of a column such as 1,234 and 5,678, which fits both."""
    value = next(filter(re.compile(r"\d[.,．，]\d").search, column.values), "")
    has_point = bool(re.search(r"\d[.．]\d", value))
    if not value or (has_point and separator is None):
        return "."
    is_decimal = has_point and separator != ";" and not _looks_grouped(column.values)
    if is_decimal and separator == "," and "," not in shown:
        return "."
    if not shown and (is_decimal or re.search("[가-힣$£₩¥]", column.name + value)):  # none goes with a decimal comma
        shown = {"."}
    if len(shown) != 1:
        raise _ambiguous(column, value)
    [mark] = shown
    report.note(
        _("{name!r}: read {value!r} with {mark!r} as the decimal mark.", name=column.name, value=value, mark=mark)
    )
    return mark


def _looks_grouped(values: list[str]) -> bool:
    """Whether the points may mark thousands: as decimals, 950 and 1.200 would be 950.000 and 1.200, or 950 and 1.2."""
    typed = "\n".join(values)
    return bool(re.search(r"(?m)^\D*\d{3}\D*$", typed) and re.search(r"\.\d\d0", typed))


def _ambiguous(column: RawColumn, value: str) -> ValueError:
    message = _(
        "Line {line}, column {name!r}: {value!r} may be a decimal or a number of thousands. "
        "Remove the thousands separators, add a 0 to one decimal, or save as .xlsx with number cells.",
        line=column.first_line(value),
        name=column.name[:40],
        value=value,
    )
    return ValueError(message)
