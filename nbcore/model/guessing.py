"""Which kind a column is, when nobody says."""

from collections.abc import Hashable
from itertools import compress
from numbers import Real

import numpy as np
import pandas as pd

from nbcore.model.cells import only
from nbcore.model.column import Column
from nbcore.model.tokens import STARTS_A_WORD, UNSPACED
from nbcore.model.values import category

FEW = 10  # distinct values
SAMPLE = 500  # cells whose words are counted


def plainly_measurements(table: pd.DataFrame) -> set[Hashable]:
    """The columns that `guess_kind` would call Gaussian, where a sample of the rows leaves no doubt. This is quick."""
    numeric = [name for name, dtype in zip(table, table.dtypes, strict=True) if dtype.kind in "iuf"]
    if not numeric or len(table) <= FEW:
        return set()
    if len(table) > 100:
        table = table.take(np.random.default_rng(0).choice(len(table), 100, replace=False))
    sample, fifth = np.sort(only(table, numeric).to_numpy(float).T), len(table) // 5
    many_values = (sample[:, 1:] > sample[:, :-1]).sum(axis=1) >= FEW
    no_spike = (sample[:, fifth:] > sample[:, :-fifth]).all(axis=1)  # and no blank
    return set(compress(numeric, many_values & no_spike))


def guess_kind(column: Column, texts_as: str = "words") -> str:
    if column.tokenised:
        return texts_as
    if column.categorical or not len(column.values):
        return "category"
    rows_with = np.bincount(column.codes[column.codes >= 0])  # for each value
    if column.values.dtype.kind in "iuf":
        return "gaussian" if _are_measurements(column.values, rows_with) else "category"
    if all(isinstance(category(value), Real | None) for value in column.values):  # numbers, typed or as Decimals
        numbers = np.array([category(value) for value in column.values], dtype=float)
        merged = pd.Series(rows_with).groupby(numbers).sum()
        return "gaussian" if _are_measurements(merged.index.to_numpy(), merged.to_numpy()) else "category"
    return texts_as if _are_texts(column.values, int(rows_with.sum())) else "category"


def _are_measurements(numbers: np.ndarray, rows_with: np.ndarray) -> bool:
    rows = int(rows_with.sum())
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
    return bool(not mostly_single_words and (many_sentences or seldom_repeats))


def _rough_length(text: str) -> int:
    """In words, up to about nine. Where a script has no spaces, two characters or four letters make a word."""
    unspaced = len(UNSPACED.findall(text[:18])) + len(STARTS_A_WORD.findall(text[:36])) // 2
    return max(len(text.split(maxsplit=8)), unspaced // 2)
