"""Which kind a column is, when nobody says."""

from numbers import Real

import numpy as np
import pandas as pd

from nbcore.model.column import Column
from nbcore.model.tokens import UNSPACED
from nbcore.model.values import category

FEW = 10  # distinct values
SAMPLE = 500  # cells whose words are counted


def guess_kind(column: Column) -> str:
    if column.tokenised:
        return "words"
    if column.categorical or not len(column.values):
        return "category"
    rows_with = np.bincount(column.codes[column.codes >= 0])  # for each value
    if column.values.dtype.kind in "iuf":
        return "gaussian" if _are_measurements(column.values, rows_with) else "category"
    if all(isinstance(category(value), Real | None) for value in column.values):  # numbers, typed or as Decimals
        numbers = np.array([category(value) for value in column.values], dtype=float)
        merged = pd.Series(rows_with).groupby(numbers).sum()
        return "gaussian" if _are_measurements(merged.index.to_numpy(), merged.to_numpy()) else "category"
    return "words" if _are_texts(column.values, rows_with.sum()) else "category"


def _are_measurements(numbers: np.ndarray, rows_with: np.ndarray) -> bool:
    rows = rows_with.sum()
    if len(numbers) < 3 or rows_with.max() > rows / 2:  # a spike is no bell
        return False
    if len(numbers) > FEW:
        return True
    whole = (numbers == np.round(numbers)).all()
    ratings = whole and numbers.min() >= 0 and numbers.max() <= 10
    years = whole and numbers.min() >= 1900 and numbers.max() <= 2100
    return len(numbers) > rows * 2 / 3 and not ratings and not years


def _are_texts(values: np.ndarray, rows: int) -> bool:
    """Free text has several words to a cell, and seldom repeats itself."""
    sample = values[:: len(values) // SAMPLE + 1]
    lengths = np.array([_rough_length(value) if isinstance(value, str) else 1 for value in sample])
    mostly_single_words = (lengths > 1).mean() < 0.5
    many_sentences = len(values) > 3 * FEW and lengths.mean() >= 4
    seldom_repeats = len(values) / rows > (0.5 if len(values) > FEW else 0.7)  # a few rows differ by chance
    return not mostly_single_words and (many_sentences or seldom_repeats)


def _rough_length(text: str) -> int:
    """In words, up to about nine. Where a script has no spaces, two characters make a word."""
    return max(len(text.split(maxsplit=8)), len(UNSPACED.findall(text[:18])) // 2)
