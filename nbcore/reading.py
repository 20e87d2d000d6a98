"""From a file, as people really save it, to a table: bytes, text, a grid of cells, named columns, values.

The steps are in `own_data`: `decoding`; `delimited` (with `spaced`), `workbooks` or `arff`; `layout`; and for each
column `numerals` or `categories`. All of them write to a `report`.
"""

import warnings
from pathlib import Path
from typing import IO

import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.arff import ARFF_START, read_arff
from nbcore.own_data.categories import read_categories
from nbcore.own_data.cells import RawColumn
from nbcore.own_data.decoding import decode, guess_encoding
from nbcore.own_data.delimited import read_delimited
from nbcore.own_data.layout import find_table
from nbcore.own_data.numerals import read_numbers
from nbcore.own_data.report import Report, shortened
from nbcore.own_data.workbooks import WORKBOOK_STARTS, read_workbook, unpacked_size

MAX_BYTES = 100_000_000

Source = str | Path | bytes | bytearray | memoryview | IO[bytes] | IO[str]


def read_table(source: Source, *, encoding: str | None = None) -> pd.DataFrame:
    """`load`, with one warning for the guesses that its owner should check."""
    table = load(source, encoding)
    if table.attrs["warnings"]:
        warnings.warn("\n".join(table.attrs["warnings"]), stacklevel=2)
    return table


def load(source: Source, encoding: str | None = None) -> pd.DataFrame:
    """The table in a path, bytes or an open file. `attrs` holds "encoding", "notes", and the "warnings" among them."""
    data, report, separator = _contents(source), Report(), None
    if isinstance(data, str):  # a file opened as text is decoded already
        data, encoding = data.encode(), "utf-8"
    _check_bytes(len(data))
    if data.startswith(WORKBOOK_STARTS):
        _check_bytes(unpacked_size(data))
        cells, encoding = find_table(read_workbook(data, report), report), None
    else:
        encoding = encoding or guess_encoding(data, report)
        text = decode(data, encoding)
        if ARFF_START.match(text):
            cells = read_arff(text)
        else:
            grid, separator = read_delimited(text, report)
            cells = find_table(grid, report)
    table = _read_values(cells, separator, report)
    notes = shortened(report.warnings + report.notes)
    table.attrs.update(encoding=encoding, notes=notes, warnings=shortened(report.warnings))
    return table


def _contents(source: Source) -> bytes | str:
    if isinstance(source, str | Path):
        with Path(source).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not hasattr(source, "read"):
        raise TypeError(_("Give a path, bytes or an open file, not {kind}.", kind=type(source).__name__))
    return source.read(MAX_BYTES + 1)


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(_("The file holds more than {limit} MB. Save a sample of it.", limit=MAX_BYTES // 10**6))


def _read_values(cells: pd.DataFrame, separator: str | None, report: Report) -> pd.DataFrame:
    columns = [RawColumn.of(cells[name]) for name in cells]
    numbers = read_numbers(columns, separator, report)
    # NA is a region or an answer, unless the file also uses it for a missing number.
    na_is_missing = any("NA" in map(str.strip, column.values) for column in columns if column.name in numbers)
    table = {}
    for column in columns:
        if column.name in numbers:
            table[column.name] = numbers[column.name]
        else:
            table[column.name] = read_categories(column, na_is_missing, report)
    return pd.DataFrame(table, copy=False)
