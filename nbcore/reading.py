"""From a file, as people really save it, to a table: bytes, text, a grid of cells, named columns, values."""

import io
import re
import warnings
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO

import pandas as pd
from charset_normalizer import from_bytes

from nbcore.display.messages import _
from nbcore.own_data import delimited, formats
from nbcore.own_data.cleaning import Column, Report, read_categories
from nbcore.own_data.layout import find_table
from nbcore.own_data.numerals import read_numbers

MAX_BYTES = 100_000_000
# In order of preference. euc_kr is the everyday part of cp949; the rest of cp949 overlaps cp1252's it’s and °C.
ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16le", "euc_kr": "cp949", "cp1252": "cp1252", "cp949": "cp949"}
NOT_A_TABLE = re.compile(r"%PDF|\s*(<\?xml|<!doctype|<html|<table|\[?\s*\{\s*\")", re.IGNORECASE)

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
    if data.startswith(formats.WORKBOOK_STARTS):
        _check_bytes(formats.unpacked_size(data))
        cells, encoding = find_table(formats.read_workbook(data, report), report), None
    else:
        encoding = encoding or _guess_encoding(data, report)
        text = _decode(data, encoding)
        if formats.ARFF_START.match(text):
            cells = formats.read_arff(text)
        else:
            grid, separator = delimited.read_grid(text, report)
            cells = find_table(grid, report)
    table = _read_values(cells, separator, report)
    table.attrs.update(encoding=encoding, notes=report.all_notes(), warnings=report.all_warnings())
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


def _guess_encoding(data: bytes, report: Report) -> str:
    """Of the encodings that charset-normalizer finds possible: UTF-8, or else the one that gives the least mess."""
    if data.isascii():
        return "utf-8"
    telling_lines = islice(filterfalse(bytes.isascii, io.BytesIO(data)), 200)
    sample = data if b"\0" in data else b"".join(telling_lines)  # UTF-16 cannot be cut into lines as bytes
    matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False)
    mess = {name: match.chaos for match in matches for name in match.could_be_from_charset}
    possible = [name for name in ENCODINGS if name in mess]
    best = min(possible, key=lambda name: (name != "utf_8", mess[name]), default="utf_8")
    encoding = "utf-16be" if data.startswith(b"\xfe\xff") else ENCODINGS[best]
    if not encoding.startswith("utf"):
        text = sample[:10_000].decode(encoding, "ignore")
        examples = re.findall(r".{0,10}[^\x00-\x7f].{0,30}", text)
        message = _(
            "Guessed the encoding {name}, which gives {text!r}. If that is garbled, pass encoding= or save as UTF-8.",
            name=encoding,
            text="".join(examples[:1]).strip(),
        )
        is_plain_korean = best == "euc_kr" and re.sub("[가-힣ㄱ-ㅣ]", "", text).isascii()
        tell = report.note if is_plain_korean else report.warn
        tell(message)
    return encoding


def _decode(data: bytes, encoding: str) -> str:
    if data.count(b"\0", 0, 1000) > 1 and not re.search("16|32", encoding):
        raise formats.unreadable()
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeError) as error:
        message = _(
            "Cannot decode the file as {name}: {error}. Pass the right encoding=, or save it as CSV UTF-8.",
            name=encoding,
            error=error,
        )
        raise ValueError(message) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if NOT_A_TABLE.match(text):
        raise formats.unreadable()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(_("Line {line} holds a NUL character. Remove it, or export the file again.", line=line))
    return text


def _read_values(cells: pd.DataFrame, separator: str | None, report: Report) -> pd.DataFrame:
    columns = [Column.of(cells[name]) for name in cells]
    numbers = read_numbers(columns, separator, report)
    # NA is a region or an answer, unless the file also uses it for a missing number.
    na_is_missing = any("NA" in column.values for column in columns if column.name in numbers)
    table = {}
    for column in columns:
        if column.name in numbers:
            table[column.name] = numbers[column.name]
        else:
            table[column.name] = read_categories(column, na_is_missing, report)
    return pd.DataFrame(table, copy=False)
