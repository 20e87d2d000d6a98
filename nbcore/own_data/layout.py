"""Where the table is in a grid of cells: the title above it, its header, and the totals and remarks below it."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import tidy
from nbcore.own_data.numerals import MISSING, is_number, is_number_or_missing
from nbcore.own_data.report import Report, no_rows

SAMPLE_ROWS = 100
DIGITS = re.compile(r"\d+")
TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|합계|총계|평균):?", re.IGNORECASE)
REMARK = re.compile(r"#|```|※|(source|notes?|출처|자료) ?:", re.IGNORECASE)
USUAL_NAME = re.compile(r"text|message|label|class|name|id|내용|(19|20)\d\d", re.IGNORECASE)


class Grid(NamedTuple):
    cells: pd.DataFrame  # text, indexed by line number
    widths: pd.Series  # how many cells each line was saved with
    merged: dict[int, str]  # ranges of merged cells, by their first line


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def excerpt(self) -> str:
        return " ".join(self.filled)[:40]


def find_table(grid: Grid, report: Report) -> pd.DataFrame:
    """The data rows under their column names, still as text and indexed by line number."""
    blank = _lines_like(grid.cells, [""] * grid.cells.shape[1])
    cells = _without(grid.cells, blank)
    if len(cells) < 2:
        raise no_rows()
    top = _rows(cells.head(SAMPLE_ROWS), blank)
    start = _header_position(top)
    header, below, skipped = top[start], top[start + 1 :], top[:start]
    body = cells.iloc[start:]
    if _is_data(header, below):
        names = [""] * len(header.cells)
        report.warn(_("Line {line} looks like data, so the columns were given numbers as names.", line=header.line))
    else:
        names, body = header.cells, body.iloc[1:]
        if len(header.filled) > 1:
            skipped += _rows(body.loc[_lines_like(body, names)], blank)
        if len(below) > 1 and _continues_header(header, below[0], below[1:]):
            names, body = _two_row_names(header, below[0], report), body.iloc[1:]
        elif 2 * _clues(header, below)["data"] >= len(header.filled) > 1:
            report.note(_("Line {line} gave the column names, though some look like data.", line=header.line))
    body = _without(body, [row.line for row in skipped])
    if len(header.filled) > 1:
        footer = _footer(_rows(body.tail(SAMPLE_ROWS), blank), report)
        body, skipped = body.iloc[: len(body) - len(footer)], skipped + footer
    if body.empty:
        raise no_rows()
    for row in skipped:
        tell = report.warn if len(row.filled) > 1 and row.cells != header.cells else report.note
        tell(_("Skipped line {line}, which is not a data row: {text!r}.", line=row.line, text=row.excerpt))
    _check_one_table(body, blank)
    _check_cells(grid, header, body, report)
    return _named(body, names, report)


def _without(cells: pd.DataFrame, lines: pd.Index | list[int]) -> pd.DataFrame:
    return cells.drop(lines, errors="ignore") if len(lines) else cells


def _positions(row: Row) -> list[tuple[int, str]]:
    return [(position, cell) for position, cell in enumerate(row.cells) if cell]


def _lines_like(cells: pd.DataFrame, wanted: list[str]) -> pd.Index:
    """The lines that hold just these cells."""
    rows = np.arange(len(cells))
    for position, text in enumerate(wanted):
        column = cells[position].iloc[rows]
        rows = rows[column.isin([value for value in column.unique() if value.strip() == text])]
        if not len(rows):
            break
    return cells.index[rows]


def _rows(cells: pd.DataFrame, blank: pd.Index) -> list[Row]:
    if cells.empty:
        return []
    lines_and_cells = zip(cells.index, cells.to_numpy(), strict=True)
    return [Row(line, [cell.strip() for cell in row], line - 1 in blank) for line, row in lines_and_cells]


def _reach(row: Row) -> int:
    return _positions(row)[-1][0] + 1


def _header_position(rows: list[Row]) -> int:
    wide = [position for position, row in enumerate(rows) if len(row.filled) > 1]
    if len(wide) < 2:
        return 0
    start = wide[0]
    if start and _reach(rows[start - 1]) == _reach(rows[start]) == 2 and not rows[start].after_gap:
        return start - 1  # the header of one column beside an unnamed index
    # A title block with several cells on a line is narrower than the header, and an empty line sets it off.
    for position in wide[1:10]:
        if rows[position].after_gap:
            block = [row for row in rows[:position] if len(row.filled) > 1]
            is_narrow = max(map(_reach, block)) < len(rows[position].filled)
            is_title = len(block) < 3 or all(row.filled[0].endswith(":") for row in block)
            has_rows = position + 1 < len(rows) and not rows[position + 1].after_gap
            return position if is_narrow and is_title and has_rows else start
    return start


def _clues(row: Row, others: list[Row]) -> Counter[str]:
    """How many of a row's cells look like data, like a name over numbers, or like a name over categories."""
    clues: Counter[str] = Counter()
    fewest = 2 if len(row.filled) > 1 else 1  # a lone cell among rows of several is a title or a remark
    others = [other for other in others if other.cells != row.cells and len(other.filled) >= fewest]
    for position, cell in _positions(row):
        column = [other.cells[position] for other in others if other.cells[position].casefold() not in MISSING]
        if cell.casefold() in MISSING:
            clues["missing"] += 1
        elif cell in column or is_number(cell) or _has_shape_of(cell, column):
            clues["data"] += 1
        elif column and all(map(is_number, set(column))):
            clues["data" if re.match(r"\W*\d", cell) else "over numbers"] += 1  # 5+ and >1000 are data
        elif column and 2 * len(set(column)) <= len(column):
            clues["over categories"] += 1
    return clues


def _has_shape_of(cell: str, column: list[str]) -> bool:
    """Whether a cell differs from all of a column only in its digits, as dates and serial numbers do."""
    return bool(column) and len({DIGITS.sub("0", text) for text in [cell, *column]}) == 1


def _is_data(first: Row, below: list[Row]) -> bool:
    """Whether the file has no header."""
    numbered = [str(number) for number in range(len(first.filled))]
    if len(numbered) > 2 and first.filled == numbered:  # as pandas saves columns that have no names
        return False
    if len(first.filled) == 1:
        return is_number(first.filled[0]) and not USUAL_NAME.fullmatch(first.filled[0])
    clues = _clues(first, below)
    values = {*row.cells for row in below}
    usual = sum(bool(USUAL_NAME.fullmatch(cell)) and cell not in values for cell in first.filled)
    return not clues["over numbers"] and clues["data"] > clues["over categories"] + usual


def _continues_header(header: Row, row: Row, below: list[Row]) -> bool:
    """Whether the row under the header holds units, or the second half of the names."""
    if len(header.filled) == 1 or row.cells == header.cells:
        return False
    if set(row.filled) == {"-"}:
        return len(row.filled) < len(header.filled)
    clues = _clues(row, below)
    if clues["data"] or clues["missing"] > row.cells.count("-"):
        return False
    names = clues["over numbers"] + clues["over categories"]
    if names and any(not header.cells[position] for position, _cell in _positions(row) if position):
        return True
    return clues["over numbers"] > 1 or (clues["over numbers"] == 1 and names + clues["missing"] == len(row.filled))


def _two_row_names(header: Row, second: Row, report: Report) -> list[str]:
    all_named = all(header.cells[position] for position, _cell in _positions(second))
    if all_named and len(set(header.filled)) == len(header.filled):
        report.warn(_("Skipped line {line}, which is not a data row: {text!r}.", line=second.line, text=second.excerpt))
        return header.cells
    names, group = [], ""
    for upper, lower in zip(header.cells, second.cells, strict=True):
        group = upper or group  # a name that spans several columns is saved in the first of them
        names.append(f"{group} {lower}" if lower else upper)
    report.warn(_("Lines {first} and {second} were joined into column names.", first=header.line, second=second.line))
    return names


def _footer(rows: list[Row], report: Report) -> list[Row]:
    """The closing rows that are not data: totals, then lone texts that are no values of their column."""
    end = max((position + 1 for position, row in enumerate(rows) if len(row.filled) > 1), default=len(rows))
    seen = Counter(row.cells[0].casefold() for row in rows[:end])
    start = len(rows)
    for position in reversed(range(end, len(rows))):
        text = rows[position].cells[0]
        if text.casefold() in seen or is_number_or_missing(text):
            break
        set_off = rows[position].after_gap and not rows[end - 1].after_gap
        if set_off or REMARK.match(text) or is_number(rows[end - 1].cells[0]):
            start = position
    while start > 1 and _is_total(rows[start - 1], seen):
        start -= 1
    if start and len(rows[start - 1].filled) == 1:
        report.note(_("The last line has only {text!r}. It was kept as a row.", text=rows[start - 1].excerpt))
    return rows[start:]


def _is_total(row: Row, seen: Counter[str]) -> bool:
    word, *figures = row.cells
    if word.casefold() == "average" and seen.keys() & {"good", "poor", "bad", "high", "low"}:  # a step of a scale
        return False
    figures = [figure for figure in figures if figure not in ("", "-")]
    return bool(TOTAL.fullmatch(word) and figures) and seen[word.casefold()] == 1 and all(map(is_number, figures))


def _check_one_table(body: pd.DataFrame, blank: pd.Index) -> None:
    """Refuse a second header: after a gap (and perhaps a title), where numbers stop, or where all values change."""
    after_gap = np.flatnonzero(body.index.isin(blank + 1))
    after_gap = after_gap[~np.isin(after_gap + 1, after_gap)][:20]  # some files have a gap after every line
    turns = _turning_points(body)
    suspects = {*after_gap, *(after_gap + 1), *turns}
    numeric = next((position for position in body if is_number(body[position].iloc[0])), None)
    if numeric is not None:
        words = [cell for cell in body[numeric].unique() if cell[:1].isalpha() and cell.casefold() not in MISSING]
        suspects.update(np.flatnonzero(body[numeric].isin(words[:1]))[:1])
    for position in sorted(position for position in suspects if 0 < position < len(body) - 1):
        *above, row = _rows(body.iloc[max(0, position - SAMPLE_ROWS) : position + 1], blank)
        clues = _clues(row, above)
        if len(row.filled) < 2 or clues["data"] or clues["missing"]:
            continue
        set_off = position in turns or row.after_gap or (above[-1].after_gap and len(above[-1].filled) == 1)
        if clues["over numbers"] > 1 or (set_off and (clues["over numbers"] or _starts_afresh(body, position))):
            message = _(
                "Line {line} ({text!r}) looks like the header of a second table. Keep one table in the file.",
                line=row.line,
                text=row.excerpt,
            )
            raise ValueError(message)


def _turning_points(body: pd.DataFrame) -> list[int]:
    """The rows that no value crosses, though values recur above and below them in a way that sorting would not give."""
    rows = np.arange(1, len(body) - 1)
    is_mixed_above, repeats_below = np.zeros(len(body), bool), np.zeros(len(body), bool)
    for position in body.columns[(body.iloc[0] != "") & (body.iloc[-1] != "")]:
        codes = pd.factorize(body[position])[0]  # numbered in the order in which the values first appear
        highest_so_far = np.maximum.accumulate(codes)
        lowest_to_come = np.minimum.accumulate(codes[::-1])[::-1]
        rows = rows[(highest_so_far[rows - 1] < codes[rows]) & (codes[rows] < lowest_to_come[rows + 1])]
        if not len(rows):
            break
        is_mixed_above |= np.logical_or.accumulate(codes < highest_so_far)
        repeats_below |= codes.max() - codes < np.arange(len(body))[::-1]
    return rows[is_mixed_above[rows] & repeats_below[rows]][:1].tolist()


def _starts_afresh(body: pd.DataFrame, position: int) -> bool:
    """Whether no cell of a row is anywhere else in its column, though some column repeats its values."""
    counts = [body[column].value_counts()[cell] for column, cell in body.iloc[position].items() if cell]
    return max(counts) == 1 and any(body[column][body[column] != ""].duplicated().any() for column in body)


def _check_cells(grid: Grid, header: Row, body: pd.DataFrame, report: Report) -> None:
    """Each row must fit under the header."""
    if merged := next((cells for line, cells in grid.merged.items() if line in body.index), None):
        raise ValueError(_("Cells {cells} are merged. Unmerge them and fill in each one.", cells=merged))
    widths, header_width = grid.widths.loc[body.index], grid.widths[header.line]
    for line, *cells in body[widths > header_width].iloc[:, header_width:].itertuples():
        if extra := "".join(cells).strip():
            message = _(
                "Line {line} has more cells than the header on line {header}: {value!r} has no column. Name the "
                "column, put quotes around a cell that holds the separator, or delete what is above the real header.",
                line=line,
                header=header.line,
                value=extra[:40],
            )
            raise ValueError(message)
    if short := widths.index[widths < _reach(header)].tolist():
        report.note(_("Lines with too few cells were padded with missing values: {lines}.", lines=short[:10]))


def _named(body: pd.DataFrame, names: list[str], report: Report) -> pd.DataFrame:
    """The columns that have a name or a value, each under a name of its own."""
    columns: dict[str, pd.Series] = {}
    for position, typed in enumerate(names):
        name = " ".join(tidy(typed).split())
        if not name:
            if not any(cell.strip() for cell in body[position].unique()):
                continue
            name = _("column {number}", number=position + 1)
            if any(names):
                report.note(_("A column with no name was called {name!r}.", name=name))
        distinct, copies = name, 1
        while distinct in columns:
            copies += 1
            distinct = f"{name} ({copies})"
        if copies > 1:
            report.note(_("Another column named {name!r} was called {new!r}.", name=name, new=distinct))
        columns[distinct] = body[position]
    if len(columns) == 1:
        report.note(_("Read as one column, named {name!r}.", name=next(iter(columns))))
    return pd.DataFrame(columns, copy=False)
