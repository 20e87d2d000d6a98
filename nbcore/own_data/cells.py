"""A file's cells as they were typed, before they are read as numbers or as categories."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Full-width forms, from East Asian keyboards.
SHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}


class Grid(NamedTuple):
    """What every format becomes."""

    cells: pd.DataFrame  # texts, by line number and position
    widths: pd.Series  # how many cells each line was saved with
    separator: str | None = None  # None where the format says how a number is written
    merged: Mapping[int, str] = {}  # ranges of merged cells, by their first line
    named: bool = False  # the format says that the first row holds the names, and the rest the data


class RawColumn(NamedTuple):
    """Each distinct cell once, so that it is cleaned once: row i holds `values[codes[i]]` and is on `lines[i]`."""

    name: str
    values: list[str]
    codes: np.ndarray
    lines: pd.Index

    @classmethod
    def of(cls, name: str, cells: pd.Series) -> RawColumn:
        codes, values = pd.factorize(cells.to_numpy())
        return cls(name, values.tolist(), codes, cells.index)

    def first_line(self, value: str) -> int:
        return int(self.lines[self.codes == self.values.index(value)][0])


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", "")).strip()
