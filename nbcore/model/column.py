"""A column of rows, held so that the work for a value is done once, however many rows have it."""

from typing import Any, NamedTuple

import numpy as np


class Column(NamedTuple):
    """Row t holds values[codes[t]]: tall, short, blank, tall is values [tall, short] and codes [0, 1, -1, 0]."""

    codes: np.ndarray
    values: np.ndarray
    categorical: bool = False  # it was a pandas Categorical
    tokenised: bool = False  # its cells were lists of words


class Encoded(NamedTuple):
    """A Column whose distinct values a feature has put into its own form: table positions, bags or numbers."""

    codes: np.ndarray
    encoded: Any


def tally(column: Column, labels: np.ndarray, number_of_classes: int) -> np.ndarray:
    """How many rows hold each value, by [value, class]: a quick form of `table[code, label] += 1` for each row."""
    places = (column.codes + 1) * number_of_classes + labels  # in a flat table whose first line takes the blanks
    table = np.bincount(places, minlength=(len(column.values) + 1) * number_of_classes)
    return table.reshape(-1, number_of_classes)[1:]


def look_up(table: np.ndarray, positions: np.ndarray, missing: float = 0) -> np.ndarray:
    """table[position] for each position, and `missing` for the position -1.

    In a table of logs that leaves a factor out, since log 1 = 0.
    """
    last_line = np.full((1, *table.shape[1:]), missing)  # which is where -1 points
    return np.concatenate([table, last_line]).take(positions, axis=0)
