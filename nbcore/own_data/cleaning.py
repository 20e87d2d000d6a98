"""Columns of text as categories, with one spelling for each; and the limits and notes that all of the reader shares."""

import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.messages import _

MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_NOTES = 20
MAX_NOTE_LENGTH = 300

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # Full-width forms, from East Asian keyboards.
SHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}


class Column(NamedTuple):
    """Each distinct cell once, so that it is cleaned once: row i holds `values[codes[i]]` and is on `lines[i]`."""

    name: str
    values: list[str]
    codes: np.ndarray
    lines: pd.Index

    @classmethod
    def of(cls, cells: pd.Series) -> "Column":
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


class Report:
    """What was done to a file, for the person who gave it."""

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._warnings: list[str] = []
        self.note, self.warn = self._notes.append, self._warnings.append

    def all_notes(self) -> list[str]:
        return _bounded(self._warnings + self._notes)

    def all_warnings(self) -> list[str]:
        return _bounded(self._warnings)


def _bounded(notes: list[str]) -> list[str]:
    if len(notes) > MAX_NOTES:
        notes = [*notes[: MAX_NOTES - 1], _("{count} more notes are not shown.", count=len(notes) - MAX_NOTES + 1)]
    return [note if len(note) <= MAX_NOTE_LENGTH else note[: MAX_NOTE_LENGTH - 1] + "…" for note in notes]


def check_size(columns: int = 0, cells: int = 0) -> None:
    if columns > MAX_COLUMNS or cells > MAX_CELLS:
        message = _(
            "The table has more than {columns:,} columns or {cells:,} cells. Save a part of it.",
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )
        raise ValueError(message)


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.replace("\u200b", "").replace("\ufeff", "")).strip()


def read_categories(column: Column, na_is_missing: bool, report: Report) -> pd.Series:
    values = [tidy(value) for value in column.values]
    filled = [value for value in values if value]
    is_free_text = sum(len(value.split()) for value in filled[:1000]) > 3 * len(filled[:1000])
    is_identifier = len(filled) > max(50, len(column.codes) / 2)
    missing = set()
    if not is_free_text:
        missing = {"?", *SHEET_ERRORS}.intersection(values)
        if na_is_missing and "NA" in values:
            missing.add("NA")
    if missing:
        tell = report.warn if "NA" in missing else report.note
        tell(_("{name!r}: read {markers} as missing.", name=column.name, markers=sorted(missing)))
    if not (is_free_text or is_identifier):
        values = _unify(column, values, report)
    categories = pd.Series([value if value and value not in missing else None for value in values], dtype="str")
    return pd.Series(categories.values.take(column.codes), dtype=categories.dtype, copy=False)


def _unify(column: Column, values: list[str], report: Report) -> list[str]:
    """For each value, the commonest of the spellings that differ only in case, spacing, width or Unicode form."""
    keys = [" ".join(value.translate(NARROW).casefold().split()) for value in values]
    if all(count == 1 for key, count in Counter(keys).items() if key):
        return values
    counts = np.bincount(column.codes)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for code in pd.unique(column.codes):  # in the file's order, so that the first spelling wins a tie
        spellings[keys[code]][values[code]] += counts[code]
    codes = {key: list(group) for key, group in spellings.items() if len(group) > 1 and any(map(_is_code, group))}
    unified = []
    typed_as = defaultdict(list)
    for key, value, typed in zip(keys, values, column.values, strict=True):
        category = value if key in codes or not key else spellings[key].most_common(1)[0][0]
        unified.append(category)
        typed_as[category].append(typed)
    if merges := [f"{typed} → {category!r}" for category, typed in typed_as.items() if category and len(typed) > 1]:
        report.warn(_("{name!r}: merged the spellings {merges}.", name=column.name, merges="; ".join(merges)))
    if codes:
        apart = "; ".join(map(str, codes.values()))
        report.warn(_("{name!r}: kept apart codes that differ only in case: {codes}.", name=column.name, codes=apart))
    return unified


def _is_code(value: str) -> bool:
    """Whether case may carry meaning, as in the genotypes Aa and AaBb."""
    if len(value) <= 2:
        return value.casefold() not in ("no", "ok")
    return len(value) <= 4 and value not in (value.lower(), value.upper(), value.title())
