"""From a workbook (xlsx, xls or ods) to a grid of cells. python-calamine does the parsing."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from nbcore.display.messages import _
from nbcore.own_data.cells import as_text
from nbcore.own_data.layout import Grid
from nbcore.own_data.report import Report, check_size, no_rows, unreadable

ZIP_START = b"PK\x03\x04"
WORKBOOK_STARTS = (ZIP_START, b"\xd0\xcf\x11\xe0")
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><(?!/)')
UNSAVED_FORMULA = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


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
        is_ods = "content.xml" in sources
        for xml in sources.values():
            _check_extent(xml)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet = _choose_sheet(book, is_ods, report)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # the last is for a password
        raise unreadable() from error
    xml = sources.get(f"xl/worksheets/sheet{book.sheet_names.index(sheet.name) + 1}.xml", b"")
    if formula := UNSAVED_FORMULA.search(xml):  # calamine shows it as a blank
        cell = formula[1].decode()
        raise ValueError(_("The formula in {cell} has no saved result. Open and save the file in Excel.", cell=cell))
    check_size(sheet.width, (sheet.total_width + 1) * sheet.total_height)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    cells = pd.DataFrame([[as_text(cell) for cell in row] for row in rows], range(1, len(rows) + 1), dtype=object)
    ranges = _ods_merges(sources["content.xml"], sheet.name) if is_ods else sheet.merged_cell_ranges
    merged = {first[0] + 1: f"{_address(*first)}:{_address(*last)}" for first, last in ranges}
    return Grid(cells, pd.Series(cells.shape[1], cells.index), merged)


def _sheet_sources(data: bytes) -> dict[str, bytes]:
    """The XML of the sheets of an xlsx or ods file."""
    if not data.startswith(ZIP_START):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if name.startswith(("xl/worksheets/sheet", "content.xml"))]
        return {name: archive.read(name) for name in names}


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


def _ods_merges(xml: bytes, name: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """The first and last cell of each merged range on a sheet, as calamine gives them for the other formats."""
    if b"-spanned" not in xml:
        return
    [sheet] = [sheet for sheet in ElementTree.fromstring(xml).iter(ODS + "table") if sheet.get(ODS + "name") == name]
    top = 0
    for row in sheet.iter(ODS + "table-row"):
        left = 0
        for cell in row:
            height, width = _ods_count(cell, "rows-spanned"), _ods_count(cell, "columns-spanned")
            if height * width > 1:
                yield (top, left), (top + height - 1, left + width - 1)
            left += _ods_count(cell, "columns-repeated")
        top += _ods_count(row, "rows-repeated")


def _ods_count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{ODS}number-{what}", 1))


def _check_extent(xml: bytes) -> None:
    """calamine sets aside memory for the whole rectangle around the filled cells, so measure that first."""
    letters, last_row = set(), 0
    for cell in FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        last_row = int(cell[2])
    last_letters = max(letters, key=lambda name: (len(name), name), default=b"")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last_letters)))
    check_size(cells=width * last_row)


def _holds_table(sheet: CalamineSheet) -> bool:
    return sum(len(row) - row.count("") > 1 for row in sheet.to_python(nrows=200)) > 1


def _address(row: int, column: int) -> str:
    """A1 for (0, 0)."""
    letters = ""
    while column >= 0:
        letters = chr(ord("A") + column % 26) + letters
        column = column // 26 - 1
    return f"{letters}{row + 1}"
