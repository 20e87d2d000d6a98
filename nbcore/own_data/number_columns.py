"""A column is numbers if nine cells in ten are, with or without one unit. The rest are reported, and left blank."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import NARROW, RawColumn, tidy
from nbcore.own_data.decimal_marks import as_floats, marks_that_fit, settle_mark
from nbcore.own_data.numerals import BOUND, MISSING, STYLES, UNITS, Numeral, all_fit, in_scale, numeral
from nbcore.own_data.report import Report

NEARLY_ALL = 0.9
FEW = 10  # distinct numbers. So few may be a question's options, beside others such as None and 5+
CODE = re.compile(r"0\d+|[-+]?\d{16,}")  # a postcode or a card number, which a number would spoil
TICKS = re.compile(r"(?:[1-9],)?(?:[1-9]|1[0-2])")
PLAIN = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")


class Digits(NamedTuple):
    column: RawColumn
    texts: list[str]  # the bare number for each of the column's values, or "" for a blank
    marks: str  # the decimal marks that fit every one: ".", ",", both, or neither if the column mixes them


def read_numbers(columns: list[RawColumn], separator: str | None, report: Report) -> dict[str, pd.Series]:
    """The columns that hold numbers, by name."""
    found = [each for column in columns if (each := _digits(column, report))]
    found = [each for each in found if not _are_ticks(each.column, separator, report)]
    shown = {each.marks for each in found if len(each.marks) == 1}
    numbers = {}
    for column, digits, marks in found:
        values = as_floats(column, digits, marks if len(marks) < 2 else settle_mark(column, shown, separator, report))
        if not marks:
            report.note(_("{name!r}: read both points and commas as decimal marks.", name=column.name))
        known, cells = values[~np.isnan(values)], pd.Series(values[column.codes])
        is_whole = np.all((known == known.round()) & (abs(known) < 2**53))
        numbers[column.name] = cells.astype("Int64" if cells.hasnans else "int64") if is_whole else cells
    return numbers


def _digits(column: RawColumn, report: Report) -> Digits | None:
    """None for a column of text."""
    if all_fit(PLAIN, column.values):
        if (section := _section_number(column.values)) or not any(column.values):
            _say_why_text(column, section, report)
            return None
        return Digits(column, column.values, ".," if all_fit(STYLES[","], column.values) else ".")
    first_cells = [column.values[code].strip() for code in column.codes[:200]]
    starts = [bool(re.match(r"\W*\d", cell)) for cell in first_cells if cell.casefold() not in MISSING]
    if 2 * sum(starts) < len(starts):
        return None

    rows_with = dict(zip(column.values, np.bincount(column.codes).tolist(), strict=True))
    filled = [value for value in column.values if tidy(value).translate(NARROW).casefold() not in MISSING]
    numerals, unit = _with_one_unit(filled, rows_with, column.name)
    strays = [value for value in filled if value not in numerals]
    is_few = len({found.digits for found in numerals.values()}) <= FEW
    odd = [value for value, found in numerals.items() if CODE.fullmatch(found.digits)]
    odd += [value for value in strays if is_few and (rows_with[value] > 1 or BOUND.fullmatch(value.strip()))]
    if sum(map(rows_with.__getitem__, numerals)) < NEARLY_ALL * sum(map(rows_with.__getitem__, filled)):
        odd += strays
    if all(value.strip().startswith("(") for value in filled):  # (1), (2), (3) are labels
        odd += filled
    if odd or not numerals or _section_number(filled):
        _say_why_text(column, odd[0] if odd else _section_number(filled), report)
        return None

    name = column.name
    if markers := {value.strip() for value in rows_with.keys() - set(filled)} - {""}:
        report.note(_("{name!r}: read {markers} as missing.", name=name, markers=sorted(markers)))
    if unit:
        report.note(_("{name!r}: read as numbers, without the unit {unit!r}.", name=name, unit=unit))
    if negative := next((value for value in numerals if value.strip().endswith((")", "-"))), None):
        report.note(_("{name!r}: read values such as {value!r} as negative.", name=name, value=negative))
    for value in strays[:20]:
        where = {"value": value[:40], "line": column.first_line(value)}
        report.warn(_("{name!r}: {value!r} on line {line} is no such number, and was left blank.", name=name, **where))
    texts = [numerals[value].digits if value in numerals else "" for value in column.values]
    return Digits(column, texts, marks_that_fit(texts))


def _with_one_unit(values: list[str], rows_with: dict[str, int], name: str) -> tuple[dict[str, Numeral], str]:
    """The values that are bare or have the commonest unit: a usual one, or beside bare ones, a word of the name."""
    numerals = {value: found for value in values if (found := numeral(value))}
    rows: Counter[str] = Counter()
    for value, found in numerals.items():
        rows[found.unit] += rows_with[value]
    words = {word.removesuffix("s") for word in re.findall(r"\w{3,}|[가-힣]+", name.casefold())} if rows[""] else set()
    unit = next((unit for unit, _rows in rows.most_common() if unit in UNITS or unit.removesuffix("s") in words), "")
    usual, rarer = sorted(["", unit], key=lambda way: -rows[way])
    sizes = np.abs([found.value for found in numerals.values() if found.unit == usual])
    kept = {
        value: found
        for value, found in numerals.items()
        if found.unit == usual or (found.unit == rarer and in_scale(found.value, sizes))
    }
    return kept, unit if any(found.unit for found in kept.values()) else ""


def _section_number(texts: list[str]) -> str:
    """A 3.10 that stands beside a 3.1, in a column with too few values to be measurements."""
    return next((text for text in texts if text.endswith(".10") and text[:-1] in texts), "") if len(texts) < 100 else ""


def _say_why_text(column: RawColumn, value: str, report: Report) -> None:
    if value:
        where = {"value": value[:40], "line": column.first_line(value)}
        report.note(_("{name!r} is text, because of {value!r} on line {line}.", name=column.name, **where))


def _are_ticks(column: RawColumn, separator: str | None, report: Report) -> bool:
    """1,2 and 2,3 may be ticked options, in rising order. Halves are taken for decimals, but not in a comma file."""
    typed = [value.strip() for value in column.values[:100] if value.strip().casefold() not in MISSING]
    pairs = [text.split(",") for text in typed if "," in text]
    if not (pairs and all_fit(TICKS, typed) and all(int(first) < int(second) for first, second in pairs)):
        return False
    are_halves = separator != "," and all(second == "5" for _first, second in pairs)
    value = next(value for value in column.values if "," in value)
    where = {"name": column.name, "value": value, "line": column.first_line(value)}
    message = _("{name!r}: {value!r} on line {line} may be ticked options or a decimal.", **where)
    if are_halves:
        tell = report.warn if len(typed) > 1 else report.note  # nobody asks a question with one answer
        tell(message + " " + _("It was read as a decimal. For options, put a space after one comma."))
    else:
        tell = report.note if separator == "," else report.warn
        tell(message + " " + _("It was kept as typed. For numbers, add a 0 to one decimal."))
    return not are_halves
