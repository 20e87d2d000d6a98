"""Which kind a column is, when nobody says."""

from collections.abc import Hashable
from itertools import compress
from numbers import Real

import numpy as np
import pandas as pd

from nbcore.model.cells import Column, only
from nbcore.model.tokens import STARTS_A_WORD, UNSPACED
from nbcore.model.values import category

FEW = 10  # distinct values
SAMPLE = 500  # cells whose words are counted


def plainly_measurements(table: pd.DataFrame) -> set[Hashable]:
    """The columns that `guess_kind` would call Gaussian, where a sample of the rows leaves no doubt. This is quick."""
    numeric = [
        name for name, dtype in zip(table.columns.tolist(), table.dtypes.tolist(), strict=True) if dtype.kind in "iuf"
    ]
    if not numeric or len(table) <= FEW:
        return set()
    rows = np.random.default_rng(0).choice(len(table), min(len(table), 100), replace=False)
    sample, fifth = np.sort(only(table, numeric).to_numpy(float)[rows].T), len(rows) // 5
    many_values = (sample[:, 1:] > sample[:, :-1]).sum(axis=1) >= FEW
    no_spike = (sample[:, fifth:] > sample[:, :-fifth]).all(axis=1)  # and no blank
    return set(compress(numeric, many_values & no_spike))


def guess_kind(column: Column) -> str:
    if column.tokenised:
        return "words"
    if column.categorical or not len(column.values):
        return "category"
    rows_with = np.bincount(column.codes[column.codes >= 0])  # for each value
    if column.values.dtype.kind in "iuf":
        return _kind_of_numbers(column.values, rows_with)
    if all(isinstance(category(value), Real | None) for value in column.values):  # numbers, typed or as Decimals
        numbers = np.array([category(value) for value in column.values], dtype=float)
        merged = pd.Series(rows_with).groupby(numbers).sum()
        return _kind_of_numbers(merged.index.to_numpy(), merged.to_numpy())
    return "words" if _are_texts(column.values, int(rows_with.sum())) else "category"


def _kind_of_numbers(numbers: np.ndarray, rows_with: np.ndarray) -> str:
    rows, most = int(rows_with.sum()), int(rows_with.max(initial=0))
    if most <= rows / 2:
        return "gaussian" if _are_measurements(numbers, rows, FEW) else "category"
    others = np.delete(numbers, rows_with.argmax())  # one value fills most rows, as 0 does in a rainfall
    return "spike" if _are_measurements(others, rows - most, 2 * FEW) else "category"


def _are_measurements(numbers: np.ndarray, rows: int, few: int) -> bool:
    if len(numbers) < 3:
        return False
    if len(numbers) > few:
        return True
    whole = (numbers == np.round(numbers)).all()
    ratings = whole and numbers.min() >= 0 and numbers.max() <= 10
    years = whole and numbers.min() >= 1900 and numbers.max() <= 2100
    return len(numbers) > rows * 2 / 3 and not ratings and not years


def _are_texts(values: np.ndarray, rows: int) -> bool:
    """Free text has several words to a cell, and seldom repeats itself."""
    seldom_repeats = len(values) / rows > (0.5 if len(values) > FEW else 0.7)  # a few rows differ by chance
    if not seldom_repeats and len(values) <= 3 * FEW:
        return False
    sample = values[:: len(values) // SAMPLE + 1]
    lengths = np.array([_rough_length(value) if isinstance(value, str) else 1 for value in sample])
    mostly_single_words, sentences = (lengths > 1).mean() < 0.5, lengths.mean() >= 4
    return bool(not mostly_single_words and (sentences or seldom_repeats))


def _rough_length(text: str) -> int:
    """In words, up to about nine. Where a script has no spaces, two characters or four letters make a word."""
    unspaced = len(UNSPACED.findall(text[:18])) + len(STARTS_A_WORD.findall(text[:36])) // 2
    return max(len(text.split(maxsplit=8)), unspaced // 2)
