"""From a CSV, TSV or xlsx file, as people really save it, to rows of text. `cleaning` makes the table of them."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree

import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cleaning import NUMBER, Report, Row, filled_rows, tabulate

MAX_BYTES = 100_000_000
SAMPLE_ROWS = 200
NO_SEPARATOR = "\x1f"

Source = str | Path | bytes | bytearray | memoryview


def read_table(source: Source, *, encoding: str | None = None) -> pd.DataFrame:
    """`load`, with one warning if spellings were merged, codes were kept apart or sheets were left unread."""
    frame = load(source, encoding)
    if frame.attrs["warnings"]:
        warnings.warn("\n".join(frame.attrs["warnings"]), stacklevel=2)
    return frame


def load(source: Source, encoding: str | None = None) -> pd.DataFrame:
    """The table in a path or in uploaded bytes. `attrs` holds "encoding", "notes", and the "warnings" among them."""
    if isinstance(source, str | Path):
        with Path(source).expanduser().open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    _check_size(memoryview(source).nbytes)
    data, report = bytes(source), Report()
    if data.startswith(b"PK\x03\x04"):
        rows, encoding, separator = _workbook_rows(data, report), None, None
    else:
        text, encoding = _decode(data, encoding)
        rows, separator = _text_rows(text, report)
    frame = tabulate(rows, separator, report)
    frame.attrs.update(encoding=encoding, notes=report.all_notes(), warnings=report.all_warnings())
    return frame


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(_("The file holds more than {limit} MB. Save a sample of it.", limit=MAX_BYTES // 10**6))


def _not_a_table() -> ValueError:
    return ValueError(
        _(
            "This is not a CSV, TSV or xlsx file that can be read. It may be old .xls, compressed, damaged, "
            "password-protected or unmarked UTF-16. Open it and save it as .xlsx or CSV UTF-8."
        )
    )


def _decode(data: bytes, encoding: str | None) -> tuple[str, str | None]:
    from bs4 import UnicodeDammit

    if encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise ValueError(
                _("Cannot decode the file as {name}: {error}. Change or omit encoding=.", name=encoding, error=error)
            ) from None
    else:
        decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp949", "cp1252"])
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding
    if text.count("\0") == 1 and text[:1000].partition("\n")[0].replace("\t", "").strip().isprintable():
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(_("Line {line} holds a NUL character. Remove it, or export the file again.", line=line))
    if "\0" in text or re.match(r"%PDF|\s*(<\?xml|<!doctype|<html|<table|\[?\s*\{\s*\")", text[:1000], re.IGNORECASE):
        raise _not_a_table()
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a"), encoding


def _text_rows(text: str, report: Report) -> tuple[list[Row], str]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    if declared := re.match(r'"?sep=([^"\n])"?[,;\t]*\n', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _find_separator(text)
    # Tab-separated files are mostly written with no quoting, so a quote there may be just a character.
    try:
        rows = list(filled_rows(_records(text, separator)))
        swallowed = separator == "\t" and any("\n" in cell and "\t" in cell for row in rows for cell in row.cells)
        literal = swallowed and len({line.count("\t") for line in text.split("\n")} - {0}) == 1
    except csv.Error as error:
        if separator != "\t":
            raise ValueError(str(error)) from None
        literal = True
    if literal:
        rows = list(filled_rows(enumerate(([*map(_unquote, line.split("\t"))] for line in text.split("\n")), 1)))
        report.note(_("Unpaired quotes were read as ordinary characters, with one row on each line."))
    elif line := next((row.line for row in rows if "\n" in "".join(row.cells)), None):
        report.note(_("Quoted cells run over several lines, first on line {line}.", line=line))
    return rows, separator


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*+"', cell) else cell


def _records(text: str, separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and its cells."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=' "' in text)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise csv.Error(
            _(
                'Line {line} has a quote (") that is not closed at the end of its cell. '
                "Remove it, or quote the whole cell and double the quotes inside.",
                line=line,
            )
        ) from None


def _find_separator(text: str) -> str:
    """The separator that splits the first rows most evenly, or NO_SEPARATOR for a file of one column."""
    candidates = []
    for separator in "\t;,|":
        rows = list(islice(filled_rows(_records(text[:1_000_000], separator, strict=False)), SAMPLE_ROWS))
        if split := [row for row in rows if row.length > 1]:
            even = max(Counter(row.length for row in split).values())
            regular = even > 1 and 2 * even > len(rows) - rows.index(split[0])
            numbers = all(NUMBER.fullmatch(separator.join(row.cells)) for row in split)
            if rows[0].length > 1 or (regular and not numbers):
                candidates.append(((regular, even), separator, rows, split))
    if not candidates:
        return NO_SEPARATOR
    _score, separator, rows, split = max(candidates, key=lambda candidate: candidate[0])
    if rows[0].length > 1 or split[0].after_gap or separator == "\t":
        return separator
    # One cell, then split lines: a title over a table, or a column name over sentences with commas.
    cells = [cell.strip() for row in split[1:] for cell in row.cells]
    prose = separator + " " in text.split("\n", split[0].line)[split[0].line - 1]
    if all(any(NUMBER.fullmatch(cell.strip()) for cell in row.cells) for row in split[1:]):
        return separator
    if prose and len({row.length for row in rows[1:]}) > 1:
        return NO_SEPARATOR
    if not prose and len(set(cells)) < len(cells):
        return separator
    raise ValueError(
        _(
            "Line {line} ({value!r}) may be a title, or the name of a single column of text. "
            "Delete it if it is a title; otherwise put each text in quotes, or save as .xlsx.",
            line=rows[0].line,
            value=rows[0].cells[0][:40],
        )
    )


def _workbook_rows(data: bytes, report: Report) -> list[Row]:
    """The rows of the first visible sheet that holds a table."""
    from openpyxl import load_workbook

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile:
        raise _not_a_table() from None
    _check_size(sum(member.file_size for member in archive.infolist()))
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tops = {sheet: top for sheet in book.worksheets if (top := list(islice(_sheet_rows(sheet), SAMPLE_ROWS)))}
            if not tops:
                return []
            sheet = min(tops, key=lambda s: (s.sheet_state != "visible", sum(row.filled > 1 for row in tops[s]) < 2))
            rows = list(_sheet_rows(sheet))
        with archive.open(sheet._worksheet_path) as xml:
            fault = _sheet_fault(xml, {row.line for row in rows if row.filled > 1})
    except Exception as error:  # openpyxl has no one error type for a damaged workbook.
        raise _not_a_table() from error
    if fault:
        raise ValueError(fault)
    if others := [other.title for other in tops if other is not sheet]:
        report.warn(_("Read sheet {name!r} and left these unread: {others}.", name=sheet.title, others=others))
    else:
        report.note(_("Read sheet {name!r}.", name=sheet.title))
    return rows


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs store a wrong size, which would cut rows off.
    return filled_rows(enumerate(([*map(_cell_text, cells)] for cells in sheet.values), 1))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        # A fourth decimal keeps a stored 1.234 from looking like a thousands group.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)


def _sheet_fault(xml: IO[bytes], table_lines: set[int]) -> str | None:
    """The first merged range or uncalculated formula: openpyxl's streaming reader shows both as blank cells."""
    for _event, node in ElementTree.iterparse(xml):
        tag = node.tag.rpartition("}")[2]
        if tag == "c" and node.find("{*}f") is not None and not node.findtext("{*}v") and node.get("t") != "str":
            return _("The formula in {cell} has no saved result. Open and save the file in Excel.", cell=node.get("r"))
        if tag == "mergeCell" and int(re.findall(r"\d+", node.attrib["ref"])[0]) in table_lines:
            return _("Cells {cells} are merged. Unmerge them and fill in each one.", cells=node.get("ref"))
        if tag == "row":
            node.clear()
    return None
