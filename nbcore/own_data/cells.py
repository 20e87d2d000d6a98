"""A column as it was typed, before it is read as numbers or as categories."""

import unicodedata
from datetime import datetime
from typing import NamedTuple

import numpy as np
import pandas as pd
from python_calamine import CellError

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Full-width forms, from East Asian keyboards.
SHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}


class RawColumn(NamedTuple):
    """Each distinct cell once, so that it is cleaned once: row i holds `values[codes[i]]` and is on `lines[i]`."""

    name: str
    values: list[str]
    codes: np.ndarray
    lines: pd.Index

    @classmethod
    def of(cls, cells: pd.Series) -> RawColumn:
        if isinstance(cells.dtype, pd.CategoricalDtype):
            codes = cells.array.codes
            categories = cells.array.categories.to_numpy(object)
            in_use = np.bincount(codes, minlength=len(categories)) > 0  # the header's cell is a category too
            values = np.where(in_use, categories, "")
        else:
            codes, values = pd.factorize(cells.to_numpy())
        return cls(str(cells.name), values.tolist(), codes, cells.index)

    def first_line(self, value: str) -> int:
        return int(self.lines[self.codes == self.values.index(value)][0])


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", "")).strip()


def as_text(value: object) -> str:
    """A value from a workbook or an ARFF file, as a CSV file would hold it."""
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
        case bytes():
            return value.decode()
    return str(value)
