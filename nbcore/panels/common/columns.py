"""What the pictures make of a lecturer's column: categories, a measurement, or an ID that says nothing."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from nbcore.display.notation import exact
from nbcore.drawing.axes import round_ticks
from nbcore.model.cells import as_column
from nbcore.own_data import guesses
from nbcore.own_data.cells import RawColumn
from nbcore.own_data.number_columns import read_numbers
from nbcore.own_data.report import Report

MOST_VALUES = 8  # of a column of categories
FEW_NUMBERS = 5


def as_measurement(cells: pd.Series) -> pd.Series | None:
    """The numbers, even from texts such as 125K, if they are too many to count or mostly differ. Otherwise None."""
    if cells.dtype == "category" or len(as_column(cells).values) <= FEW_NUMBERS:
        return None
    if cells.dtype.kind not in "iuf":
        typed = RawColumn.of(str(cells.name), cells.map(str, na_action="ignore").fillna("").reset_index(drop=True))
        found = read_numbers([typed], None, report := Report())
        if not found or report.warnings:  # no cell may be lost
            return None
        cells = found[typed.name].set_axis(cells.index)
    column = as_column(cells)
    return cells if len(column.values) > MOST_VALUES or guesses.kind_of(column) == "gaussian" else None


def is_identifier(name: Hashable, cells: pd.Series) -> bool:
    """In a tiny table, categories that happen to differ in every row stay."""
    numbers = as_measurement(cells)
    column = as_column(cells if numbers is None else numbers)
    kind = guesses.kind_of(column) if len(column.values) > MOST_VALUES else ""
    are_amounts = 2 * cells.astype(str).str.match(r"\W*\d+ ?[^\W\d]").sum() > len(cells)  # in several units
    return not (column.categorical or are_amounts) and guesses.is_identifier(str(name), column, kind)


def can_be_shown(name: Hashable, cells: pd.Series) -> bool:
    is_countable = 1 <= len(as_column(cells).values) <= MOST_VALUES
    return (is_countable or as_measurement(cells) is not None) and not is_identifier(name, cells)


class Ranges:
    """A few round ranges, each with some rows in it, for a picture that counts a measurement."""

    def __init__(self, numbers: np.ndarray) -> None:
        *starts, end = round_ticks(np.nanmin(numbers), np.nanmax(numbers))
        places = np.digitize(numbers[~np.isnan(numbers)], starts[1:])
        self.starts = [starts[place] for place in np.unique(places)]
        edges = [exact(edge).replace("-", "−") for edge in [*self.starts, end]]
        self.names = [f"{low}–{high}" for low, high in zip(edges, edges[1:], strict=False)]

    def of(self, numbers: np.ndarray) -> pd.Categorical:
        """A range holds its lower end. The first and the last also hold all that lies beyond them."""
        return pd.Categorical.from_codes(
            np.where(np.isnan(numbers), -1, np.digitize(numbers, self.starts[1:])), self.names
        )
