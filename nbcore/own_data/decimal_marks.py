"""Whether a column's decimal mark is a point or a comma. Where nothing in the file tells, it is refused."""

import re

import numpy as np

from nbcore.display.messages import _
from nbcore.own_data.cells import RawColumn
from nbcore.own_data.numerals import STYLES, Numeral, all_fit, as_python
from nbcore.own_data.report import Report


def marks_that_fit(digits: list[str]) -> str:
    return "".join(mark for mark, style in STYLES.items() if all_fit(style, digits))


def as_floats(column: RawColumn, digits: list[str], mark: str) -> np.ndarray:
    if mark:
        plain = as_python(typed := "\0".join(digits), mark)
        return np.array([float(text or "nan") for text in (digits if plain == typed else plain.split("\0"))])
    for value, text in zip(column.values, digits, strict=True):
        if re.search("[.,]", text) and len(marks_that_fit([text])) == 2:
            raise _ambiguous(column, value)
    return np.array([Numeral(text, "").value if text else np.nan for text in digits])


def settle_mark(column: RawColumn, shown: set[str], separator: str | None, report: Report) -> str:
    """For a column such as 1,234 and 5,678, which fits both. `shown` has the marks of the columns that fit only one."""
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
