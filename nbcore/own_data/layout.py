"""Where the table is in a grid of cells.

1. The foreign rows at the top are the header. The fullest gives the names, and the others are reported.
2. A title above them, and totals and remarks below the data, are reported too.
3. A foreign row among the data starts a second table, and the file is refused.
"""

import re
from collections import Counter
from itertools import groupby

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.own_data.cells import Grid, tidy
from nbcore.own_data.header import header_names, header_rows, title_length
from nbcore.own_data.likeness import Row, as_rows, compare
from nbcore.own_data.numerals import MISSING, is_number, is_number_or_missing
from nbcore.own_data.report import Report, no_rows

SAMPLE_ROWS = 100
TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|합계|총계|평균):?", re.IGNORECASE)
REMARK = re.compile(r"#|```|※|(source|notes?|출처|자료) ?:", re.IGNORECASE)


def find_table(grid: Grid, report: Report) -> dict[str, pd.Series]:
    """Each column's name and its cells, still as text and indexed by line number."""
    blank = _lines_like(grid.cells, [""] * grid.cells.shape[1])
    body = _without(grid.cells, list(blank))
    if len(body) < 2:
        raise no_rows()
    top = as_rows(body.head(SAMPLE_ROWS), blank)
    start = 0 if grid.named else title_length(top)
    block = top[:1] if grid.named else header_rows(top[start], top[start + 1 :], report)
    header = max(block, key=lambda row: len(set(row.filled.values())), default=top[start])
    names, used = header_names(header, block, grid, report) if block else ([""] * len(header.cells), [])
    skipped = top[:start] + [row for row in block if row not in used]
    body = body.iloc[start + len(block) :]
    if len(header.filled) > 1 and not grid.named:
        repeated = as_rows(body.loc[_lines_like(body, header.cells)], blank) if block else []
        body = _without(body, [row.line for row in repeated])
        footer = _footer(as_rows(body.tail(SAMPLE_ROWS), blank), report)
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
        *above, row = as_rows(body.iloc[max(0, position - SAMPLE_ROWS) : position + 1], blank)
        found = compare(row, above)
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
