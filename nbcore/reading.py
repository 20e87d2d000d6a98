"""From a file, as people really save it, to a table.

Every format becomes one grid of cells: see `delimited`, `workbooks` and `arff` in `own_data`. Then `layout` finds the
table in the grid, and each column is read by `number_columns` or by `categories`. All of them write to a `report`.
"""

import re
import warnings
from pathlib import Path
from typing import IO

import pandas as pd
lazy import chardet

from nbcore.display.messages import _
from nbcore.own_data.arff import ARFF_START, read_arff
from nbcore.own_data.categories import read_categories
from nbcore.own_data.cells import RawColumn
from nbcore.own_data.delimited import read_delimited
from nbcore.own_data.layout import find_table
from nbcore.own_data.number_columns import read_numbers
from nbcore.own_data.report import Report, shortened, unreadable
from nbcore.own_data.workbooks import WORKBOOK_STARTS, read_workbook, unpacked_size

MAX_BYTES = 100_000_000
SURE = 0.1  # chardet's confidence. Below it, a guess may well be wrong
NOT_A_TABLE = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|\[?\s*\{\s*\")", re.IGNORECASE)

Source = str | Path | bytes | bytearray | memoryview | IO[bytes] | IO[str]


def read_table(source: Source, *, encoding: str | None = None) -> pd.DataFrame:
    """`load`, with one warning for the guesses that its owner should check."""
    table = load(source, encoding)
    if table.attrs["warnings"]:
        warnings.warn("\n".join(table.attrs["warnings"]), stacklevel=2)
    return table


def load(source: Source, encoding: str | None = None) -> pd.DataFrame:
    """The table in a path, bytes or an open file. `attrs` holds "encoding", "notes", and the "warnings" among them."""
    data, report = _contents(source), Report()
    if isinstance(data, str):  # a file opened as text is decoded already
        data, encoding = data.encode(), "utf-8"
    _check_bytes(len(data))
    if data.startswith(WORKBOOK_STARTS):
        _check_bytes(unpacked_size(data))
        grid, encoding = read_workbook(data, report), None
    else:
        text, encoding = _decode(data, encoding, report)
        text = _plain_lines(text)
        grid = read_arff(text) if ARFF_START.match(text) else read_delimited(text, report)
    table = _read_values(find_table(grid, report), grid.separator, report)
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


def _decode(data: bytes, encoding: str | None, report: Report) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    confidence = 1.0
    if not encoding:
        era = chardet.EncodingEra.MODERN_WEB
        guess = chardet.detect(data, encoding_era=era, max_bytes=MAX_BYTES, compat_names=False)
        if guess["encoding"] is None:
            raise unreadable()
        encoding = "utf-8" if guess["encoding"] in ("ascii", "utf-8-sig") else guess["encoding"]
        confidence = guess["confidence"]
    remedy = _("Pass the right encoding=, or save it as CSV UTF-8.")
    try:
        text = data.decode(encoding)
    except LookupError, UnicodeError:
        raise ValueError(_("Cannot decode the file as {name}.", name=encoding) + " " + remedy) from None
    if confidence < SURE and (odd := re.search(r"[^\x00-\x7f].{0,30}", text)):
        piece = text[max(0, odd.start() - 10) : odd.end()].rpartition("\n")[2].strip()
        message = _("The encoding is ambiguous. Read as {name}, it gives {text!r}.", name=encoding, text=piece)
        report.warn(message + " " + _("Is that garbled?") + " " + remedy)
    return text, encoding


def _plain_lines(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if NOT_A_TABLE.match(text):
        raise unreadable()
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(_("Line {line} holds a NUL character. Remove it, or export the file again.", line=line))
    return text


def _read_values(cells: dict[str, pd.Series], separator: str | None, report: Report) -> pd.DataFrame:
    columns = [RawColumn.of(name, column) for name, column in cells.items()]
    numbers = read_numbers(columns, separator, report)
    # NA is a region or an answer, unless the file also uses it for a missing number.
    with_blanks = [column for column in columns if column.name in numbers and numbers[column.name].hasnans]
    na_is_missing = any("NA" in map(str.strip, column.values) for column in with_blanks)
    table = {}
    for column in columns:
        if column.name in numbers:
            table[column.name] = numbers[column.name]
        else:
            table[column.name] = read_categories(column, na_is_missing, report)
    return pd.DataFrame(table, copy=False)
