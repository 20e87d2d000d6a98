"""From a workbook (xlsx, xls or ods) to a grid of cells. python-calamine does the parsing.

It sets aside memory for the whole rectangle round the filled cells, and aborts Python if there is not enough. So that
rectangle is measured first. In an xls file it cannot pass our limit.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from nbcore.display.messages import _
from nbcore.own_data.cells import Grid
from nbcore.own_data.report import Report, check_size, no_rows, unreadable

ZIP_START = b"PK\x03\x04"
WORKBOOK_STARTS = (ZIP_START, b"\xd0\xcf\x11\xe0")
XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*><(?!/)')  # one that is filled
UNSAVED_FORMULA = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)(?=[\s/>])([^>]*)>")
ODS_COUNT = re.compile(rb"""number-(\w+-\w+)=["'](\d+)""")

type Range = tuple[tuple[int, int], tuple[int, int]]  # the (row, column) of its first cell and of its last


def unpacked_size(data: bytes) -> int:
    if not data.startswith(ZIP_START):
        return len(data)
    try:
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except zipfile.BadZipFile:
        raise unreadable() from None


def read_workbook(data: bytes, report: Report) -> Grid:
    """The cells of the first visible sheet that holds a table."""
    try:
        sources = _sheet_sources(data)
        ods_merges = _check_ods(sources.pop("content.xml", b""))
        check_size(cells=sum(map(_xlsx_area, sources.values())))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _choose_sheet(book, bool(ods_merges), report)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # the last is for a password
        raise unreadable() from error
    position = book.sheet_names.index(sheet.name)
    if formula := UNSAVED_FORMULA.search(sources.get(f"xl/worksheets/sheet{position + 1}.xml", b"")):
        cell = formula[1].decode()  # calamine shows it as a blank
        raise ValueError(_("The formula in {cell} has no saved result. Open and save the file in Excel.", cell=cell))
    check_size(sheet.width)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    texts = [row if row.count("") == len(row) else list(map(_as_text, row)) for row in rows]
    cells = pd.DataFrame(texts, range(1, len(rows) + 1), dtype=object)
    ranges = ods_merges[position] if ods_merges else sheet.merged_cell_ranges
    merged = {first[0] + 1: f"{_address(*first)}:{_address(*last)}" for first, last in ranges}
    return Grid(cells, pd.Series(cells.shape[1], cells.index), merged=merged)


def _sheet_sources(data: bytes) -> dict[str, bytes]:
    """The XML of the sheets of an xlsx or ods file."""
    if not data.startswith(ZIP_START):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.bin" in archive.namelist():  # xlsb, which cannot be measured
            raise unreadable()
        names = [name for name in archive.namelist() if name.startswith(("xl/worksheets/", "content.xml"))]
        return {name: archive.read(name) for name in names}


def _xlsx_area(xml: bytes) -> int:
    letters, last_row = set(), 0
    for cell in XLSX_CELL.finditer(xml):
        letters.add(cell[1])
        last_row = int(cell[2])
    last_letters = max(letters, key=lambda name: (len(name), name), default=b"")
    return last_row * sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last_letters)))


def _check_ods(xml: bytes) -> list[list[Range]]:
    """Refuses sheets that are too large. Gives each one's merged ranges, which calamine has for the other formats."""
    merges, area = list[list[Range]](), 0
    for sheet in re.split(rb"<table:table[\s>]", xml)[1:]:
        merges.append([])
        height = width = 0
        for top, left, counts in _ods_cells(sheet):
            height = top + counts.get(b"rows-repeated", 1)
            width = max(width, left + counts.get(b"columns-repeated", 1))
            check_size(cells=area + height * width)
            last = top + counts.get(b"rows-spanned", 1) - 1, left + counts.get(b"columns-spanned", 1) - 1
            if last != (top, left):
                merges[-1].append(((top, left), last))
        area += height * width
    return merges


def _ods_cells(sheet: bytes) -> Iterator[tuple[int, int, dict[bytes, int]]]:
    """Each filled cell's row and column, and how far it is repeated or spans."""
    top = left = rows = 0
    for tag in ODS_TAG.finditer(sheet):
        counts = {name: int(count) for name, count in ODS_COUNT.findall(tag[2])}
        if tag[1] == b"-row":
            top, left, rows = top + rows, 0, counts.get(b"rows-repeated", 1)
        else:
            if b"value" in tag[2] or b"formula" in tag[2] or b"spanned" in tag[2]:
                yield top, left, counts | {b"rows-repeated": rows}
            left += counts.get(b"columns-repeated", 1)


def _choose_sheet(book: CalamineWorkbook, is_ods: bool, report: Report) -> CalamineSheet:
    names = [entry.name for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    hidden = [entry.name for entry in book.sheets_metadata if entry.visible != SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in names]
    sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        raise no_rows()
    chosen = min(sheets, key=lambda sheet: (sheet.name in hidden, not _holds_table(sheet)))
    if others := [sheet.name for sheet in sheets if sheet is not chosen]:
        report.warn(_("Read sheet {name!r} and left these unread: {others}.", name=chosen.name, others=others))
    else:
        report.note(_("Read sheet {name!r}.", name=chosen.name))
    return chosen


def _holds_table(sheet: CalamineSheet) -> bool:
    return sum(len(row) - row.count("") > 1 for row in sheet.to_python(nrows=200)) > 1


def _as_text(value: object) -> str:
    """A cell as a CSV file would hold it."""
    match value:
        case str():
            return value.replace("\r\n", "\n")
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}" if abs(value) < 1e15 else f"{value:.0f}"
        case datetime():
            return str(value).removesuffix(" 00:00:00")
        case CellError():
            return value.value
    return str(value)


def _address(row: int, column: int) -> str:
    """A1 for (0, 0)."""
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return f"{letters}{row + 1}"
