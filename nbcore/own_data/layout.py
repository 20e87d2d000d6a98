"""Where the table is in a grid of cells. One test does most of the work: is a row like the rows of data?

A cell is *alike* if it is a number, recurs in its column, or has the shape of its neighbours, as a date does.
It is *foreign* if it is a word above numbers. Then:

1. The foreign rows at the top are the header. The fullest gives the names, and the others are reported.
2. A title above them, and totals and remarks below the data, are reported too.
3. A foreign row among the data starts a second table, and the file is refused.
"""

import re
from collections import Counter
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import Grid, tidy
from nbcore.own_data.numerals import BOUND, MISSING, is_number, is_number_or_missing
from nbcore.own_data.report import Report, no_rows

SAMPLE_ROWS = 100
# Qualtrics, SurveyMonkey and Orange put these under the names.
TYPE_MARK = re.compile(r'\{"ImportId".*|(Open-Ended )?Response|continuous|discrete|class|meta')
USUAL_NAME = re.compile(r"text|message|label|class|name|id|내용|(19|20)\d\d", re.IGNORECASE)
TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|합계|총계|평균):?", re.IGNORECASE)
REMARK = re.compile(r"#|```|※|(source|notes?|출처|자료) ?:", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]
    filled: dict[int, str]  # by position
    after_gap: bool

    @property
    def excerpt(self) -> str:
        return " ".join(self.filled.values())[:40]


def find_table(grid: Grid, report: Report) -> dict[str, pd.Series]:
    """Each column's name and its cells, still as text and indexed by line number."""
    blank = _lines_like(grid.cells, [""] * grid.cells.shape[1])
    body = _without(grid.cells, list(blank))
    if len(body) < 2:
        raise no_rows()
    top = _rows(body.head(SAMPLE_ROWS), blank)
    start = 0 if grid.named else _title_length(top)
    block = top[:1] if grid.named else _header_rows(top[start], top[start + 1 :], report)
    header = max(block, key=lambda row: len(set(row.filled.values())), default=top[start])
    names, used = _names(header, block, grid, report) if block else ([""] * len(header.cells), [])
    skipped = top[:start] + [row for row in block if row not in used]
    body = body.iloc[start + len(block) :]
    if len(header.filled) > 1 and not grid.named:
        repeated = _rows(body.loc[_lines_like(body, header.cells)], blank) if block else []
        body = _without(body, [row.line for row in repeated])
        footer = _footer(_rows(body.tail(SAMPLE_ROWS), blank), report)
        body, skipped = body.iloc[: len(body) - len(footer)], skipped + repeated + footer
        _check_one_table(body, blank)
    if body.empty:
        raise no_rows()
    for row in skipped:
        tell = report.warn if len(row.filled) > 1 and row.cells != header.cells else report.note
        tell(_("Skipped line {line}, which is not a data row: {text!r}.", line=row.line, text=row.excerpt))
    _check_cells(grid, header, body, report)
    return _named(body, names, report)


def _without(cells: pd.DataFrame, lines: list[int]) -> pd.DataFrame:
    return cells.drop(lines) if lines else cells


def _lines_like(cells: pd.DataFrame, wanted: list[str]) -> pd.Index:
    """The lines that hold just these cells."""
    rows = np.arange(len(cells))
    for position, text in enumerate(wanted):
        codes, values = pd.factorize(cells[position].to_numpy()[rows])
        rows = rows[np.array([value.strip() == text for value in values], dtype=bool)[codes]]
        if not len(rows):
            break
    return cells.index[rows]


def _rows(cells: pd.DataFrame, blank: pd.Index) -> list[Row]:
    rows = []
    for line, typed in zip(cells.index, cells.to_numpy(), strict=True):
        texts = [cell.strip() for cell in typed]
        rows.append(Row(line, texts, {at: text for at, text in enumerate(texts) if text}, line - 1 in blank))
    return rows


def _compare(row: Row, others: list[Row]) -> Counter[str]:
    """How many of the row's cells are "alike", "foreign", "missing", or "new" to a column of categories."""
    found: Counter[str] = Counter()
    fewest = min(len(row.filled), 2)  # a lone cell among rows of several is a title or a remark
    others = [other for other in others if other.cells != row.cells and len(other.filled) >= fewest]
    for position, cell in row.filled.items():
        column = [other.cells[position] for other in others if other.cells[position].casefold() not in MISSING]
        if cell.casefold() in MISSING:
            found["missing"] += 1
        elif cell in column or is_number(cell) or BOUND.fullmatch(cell) or _has_shape_of(cell, column):
            found["alike"] += 1
        elif 2 * sum(map(is_number, column[:20])) > len(column[:20]) or TYPE_MARK.fullmatch(cell):
            found["foreign"] += 1
        elif column and 2 * len(set(column)) <= len(column):
            found["new"] += 1
    return found


def _has_shape_of(cell: str, column: list[str]) -> bool:
    """Whether a cell differs from all of a column only in its digits."""
    shape = re.sub(r"\d+", "0", cell)
    return bool(column) and all(re.sub(r"\d+", "0", other) == shape for other in column)


def _title_length(rows: list[Row]) -> int:
    """A title has one cell on a line; or a few, if it is narrower than the table and an empty line sets it off."""
    wide = [position for position, row in enumerate(rows) if len(row.filled) > 1]
    if len(wide) < 2:
        return 0
    start = wide[0]
    if start and list(rows[start - 1].filled) == [1] == [max(rows[start].filled)] and not rows[start].after_gap:
        return start - 1  # the name of one column, beside an index that has none
    end = next((position for position in wide[1:10] if rows[position].after_gap), 0)
    title = [row for row in rows[:end] if len(row.filled) > 1]
    is_narrow = all(max(row.filled) + 1 < len(rows[end].filled) for row in title)
    is_short = len(title) < 3 or all(map(_is_key_and_value, title))
    has_rows = end + 1 < len(rows) and not rows[end + 1].after_gap
    return end if end and is_narrow and is_short and has_rows else start


def _is_key_and_value(row: Row) -> bool:
    return row.filled[min(row.filled)].endswith(":")


def _header_rows(first: Row, below: list[Row], report: Report) -> list[Row]:
    """The first row, and the foreign ones under it; or none, if the first is data."""
    if len(first.filled) > 1 and (more := _foreign_rows(first, below)):
        return [first, *more]
    found, cells = _compare(first, below), list(first.filled.values())
    values = {*row.cells for row in below}
    usual = sum(bool(USUAL_NAME.fullmatch(cell)) and cell not in values for cell in cells)
    is_numbered = len(cells) > 2 and cells == list(map(str, range(len(cells))))  # as pandas saves nameless columns
    is_data = not (found["foreign"] or is_numbered) and found["alike"] > found["new"] + usual
    if is_data and (len(cells) > 1 or is_number(cells[0])):
        report.warn(_("Line {line} looks like data, so the columns were given numbers as names.", line=first.line))
        return []
    if 2 * found["alike"] >= len(cells) > 1:
        report.note(_("Line {line} gave the column names, though some look like data.", line=first.line))
    return [first]


def _foreign_rows(header: Row, rows: list[Row]) -> list[Row]:
    """Those that the rows start with: units, questions, types, the other half of the names, or a line of dashes."""
    if len(rows) > 1 and all(re.fullmatch("[-:]+", cell) for cell in rows[0].filled.values()):
        return rows[:1]
    compared = (_compare(row, rows[position + 1 :]) for position, row in enumerate(rows[:-1][:10]))
    unlike = list(takewhile(lambda found: 4 * found["alike"] <= found["foreign"], compared))
    last = max((position for position, found in enumerate(unlike, 1) if found["foreign"]), default=0)
    total = sum(unlike[:last], Counter[str]())
    # One word among the numbers may be somebody's answer, so it takes more than that.
    if last and (total["foreign"] > 1 or total["new"] > 1 or unlike[0].total() == len(rows[0].filled)):
        return rows[:last]
    fills_gaps = rows[0].filled.keys() - header.filled.keys() - {0}
    return rows[:1] if unlike and fills_gaps and (unlike[0]["foreign"] or unlike[0]["new"]) else []


def _names(header: Row, block: list[Row], grid: Grid, report: Report) -> tuple[list[str], list[Row]]:
    """The names, and the rows that gave them: two, if the upper one's names span several columns."""
    near = [row for row in block if abs(block.index(row) - block.index(header)) == 1 and len(row.filled) > 0]
    near = [row for row in near if grid.widths[row.line] >= grid.widths[header.line] and not _is_key_and_value(row)]
    if near:
        upper, lower = sorted([near[0], header])
        if lower.filled.keys() - upper.filled.keys() or len(set(upper.filled.values())) < len(upper.filled):
            names, group = [], ""
            for above, below in zip(upper.cells, lower.cells, strict=True):
                group = above or group  # a name that spans several columns is saved in the first of them
                names.append(f"{group} {below}" if below else above)
            lines = {"first": upper.line, "second": lower.line}
            report.warn(_("Lines {first} and {second} were joined into column names.", **lines))
            return names, [upper, lower]
    return header.cells, [header]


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
    """A second header has a value of its own in the column that repeats most, or a word in a column of numbers."""
    top = body.head(SAMPLE_ROWS).to_numpy().T
    steadiest = min(body, key=lambda position: (list(top[position]).count(""), len(set(top[position]))))
    suspects = set(np.flatnonzero(~body[steadiest].duplicated(keep=False))[:20].tolist())
    for position in [position for position in body if len(body) and is_number(top[position][0])][:1]:
        words = [cell for cell in body[position].unique() if cell[:1].isalpha() and cell.casefold() not in MISSING]
        suspects.update(np.flatnonzero(body[position].isin(words))[:20].tolist())
    for position in sorted(suspects - {0, len(body) - 1}):
        *above, row = _rows(body.iloc[max(0, position - SAMPLE_ROWS) : position + 1], blank)
        found = _compare(row, above)
        if len(row.filled) < 2 or found["alike"] or found["missing"]:
            continue
        set_off = row.after_gap or (above[-1].after_gap and len(above[-1].filled) == 1)  # a title may come between
        if found["foreign"] + set_off > 1 or _values_change(body, position, set_off):
            message = _(
                "Line {line} ({text!r}) looks like the header of a second table. Keep one table in the file.",
                line=row.line,
                text=row.excerpt,
            )
            raise ValueError(message)


def _values_change(body: pd.DataFrame, position: int, set_off: bool) -> bool:
    """Whether values recur, but none on both sides of a row. Sorting does that too, but leaves them in runs."""
    columns = [(cells[:position], cells[position + 1 :]) for cells in (body[name].to_numpy() for name in body)]
    if any(set(above) & set(below) - {""} for above, below in columns):
        return False
    recur = [[len(set(side) - {""}) < np.sum(side != "") for side in sides] for sides in zip(*columns, strict=True)]
    is_mixed = any(len(list(groupby(above))) > len(set(above)) for above, _below in columns)
    return any(recur[0] + recur[1]) if set_off else is_mixed and any(recur[1])


def _check_cells(grid: Grid, header: Row, body: pd.DataFrame, report: Report) -> None:
    """Each row must fit under the header."""
    if merged := next((cells for line, cells in grid.merged.items() if line in body.index), None):
        raise ValueError(_("Cells {cells} are merged. Unmerge them and fill in each one.", cells=merged))
    widths, header_width = grid.widths.loc[body.index], grid.widths[header.line]
    for line, *cells in body.iloc[:, header_width:].itertuples() if header_width < body.shape[1] else ():
        if extra := "".join(cells).strip():
            message = _(
                "Line {line} has more cells than the header on line {header}: {value!r} has no column. Name the "
                "column, put quotes around a cell that holds the separator, or delete what is above the real header.",
                line=line,
                header=header.line,
                value=extra[:40],
            )
            raise ValueError(message)
    if short := widths.index[widths <= max(header.filled)].tolist():
        report.note(_("Lines with too few cells were padded with missing values: {lines}.", lines=short[:10]))


def _named(body: pd.DataFrame, names: list[str], report: Report) -> dict[str, pd.Series]:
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
    return columns
