"""The top of a table: a title, then the foreign rows, which are its header, and the names that they give."""

import re
from collections import Counter
from itertools import takewhile

from nbcore.display.messages import _
from nbcore.own_data.cells import Grid
from nbcore.own_data.likeness import Row, compare
from nbcore.own_data.numerals import is_number
from nbcore.own_data.report import Report

USUAL_NAME = re.compile(r"text|message|label|class|name|id|내용|(19|20)\d\d", re.IGNORECASE)


def title_length(rows: list[Row]) -> int:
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


def header_rows(first: Row, below: list[Row], report: Report) -> list[Row]:
    """The first row, and the foreign ones under it; or none, if the first is data."""
    if len(first.filled) > 1 and (more := _foreign_rows(first, below)):
        return [first, *more]
    found, cells = compare(first, below), list(first.filled.values())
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
    compared = (compare(row, rows[position + 1 :]) for position, row in enumerate(rows[:-1][:10]))
    unlike = list(takewhile(lambda found: 4 * found["alike"] <= found["foreign"], compared))
    last = max((position for position, found in enumerate(unlike, 1) if found["foreign"]), default=0)
    total = sum(unlike[:last], Counter[str]())
    # One word among the numbers may be somebody's answer, so it takes more than that.
    if last and (total["foreign"] > 1 or total["new"] > 1 or unlike[0].total() == len(rows[0].filled)):
        return rows[:last]
    fills_gaps = rows[0].filled.keys() - header.filled.keys() - {0}
    return rows[:1] if unlike and fills_gaps and (unlike[0]["foreign"] or unlike[0]["new"]) else []


def header_names(header: Row, block: list[Row], grid: Grid, report: Report) -> tuple[list[str], list[Row]]:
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
