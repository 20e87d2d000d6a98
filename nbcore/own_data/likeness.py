"""Is a row like the rows of data? That one test tells a header, and a second table, from them.

A cell is *alike* if it is a number, recurs in its column, or has the shape of its neighbours, as a date does.
It is *foreign* if it is a word among numbers.
"""

import re
from collections import Counter
from typing import NamedTuple

import pandas as pd

from nbcore.own_data.numerals import BOUND, MISSING, is_number

# Qualtrics, SurveyMonkey and Orange put these under the names.
TYPE_MARK = re.compile(r'\{"ImportId".*|(Open-Ended )?Response|continuous|discrete|class|meta')


class Row(NamedTuple):
    line: int
    cells: list[str]
    filled: dict[int, str]  # by position
    after_gap: bool

    @property
    def excerpt(self) -> str:
        return " ".join(self.filled.values())[:40]


def as_rows(cells: pd.DataFrame, blank: pd.Index) -> list[Row]:
    rows = []
    for line, typed in zip(cells.index, cells.to_numpy(), strict=True):
        texts = [cell.strip() for cell in typed]
        rows.append(Row(line, texts, {at: text for at, text in enumerate(texts) if text}, line - 1 in blank))
    return rows


def compare(row: Row, others: list[Row]) -> Counter[str]:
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
