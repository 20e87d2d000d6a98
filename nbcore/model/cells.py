"""From a table's cells, of whatever type, to a Column or to numbers."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.tokens import BREAK
from nbcore.model.values import category

TOKENS = list | set | frozenset | np.ndarray  # a cell like these is a text that has been split already


class Column(NamedTuple):
    """Each distinct value once, so that it is read once: tall, short, blank, tall has the codes [0, 1, -1, 0]."""

    codes: np.ndarray
    values: np.ndarray
    categorical: bool = False  # it was a pandas Categorical
    tokenised: bool = False  # its cells were lists of words


def look_up(table: np.ndarray, positions: np.ndarray, missing: float) -> np.ndarray:
    """table[position] for each position, and `missing` for the position -1."""
    return np.concatenate([table, [missing]]).take(positions)


def as_column(cells: pd.Series) -> Column:
    if cells.dtype.kind == "c":
        raise ValueError(_("Complex data not supported: {name!r} holds complex numbers.", name=cells.name))
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes = cells.array.codes.astype(np.intp)
        used = np.bincount(codes + 1, minlength=len(cells.dtype.categories) + 1)[1:] > 0
        renumbered = look_up(np.cumsum(used) - 1, codes, missing=-1)
        return Column(renumbered, cells.dtype.categories.to_numpy(object)[used], categorical=True)
    if isinstance(cells.dtype, pd.StringDtype) and cells.dtype.storage == "python":
        return Column(*pd.factorize(np.asarray(cells.array)))  # twice as fast as by way of the string array
    try:
        codes, values = cells.array.factorize()
    except TypeError:
        if not any(isinstance(cell, TOKENS) for cell in cells):
            raise ValueError(
                _("The column {name!r} must hold texts, numbers or lists of words.", name=cells.name)
            ) from None
        return as_column(cells.map(joined))._replace(tokenised=True)
    return Column(codes, np.asarray(values, dtype=object if values.dtype.kind in "mM" else None))


def joined(cell: Any) -> Any:
    return BREAK.join(map(str, cell)) if pd.api.types.is_list_like(cell) else cell


def as_numbers(table: pd.DataFrame, names: list[Hashable]) -> np.ndarray:
    """Some columns of measurements, however they are written, by [column, row], with NaN for a blank."""
    table = only(table, names)
    if all(dtype.kind in "iuf" for dtype in table.dtypes.tolist()) and not np.isinf(x := table.to_numpy(float).T).any():
        return x
    columns = zip(names, (as_column(cells) for _name, cells in table.items()), strict=True)
    return np.array([look_up(measurements(column.values, name), column.codes, np.nan) for name, column in columns])


def measurements(cells: np.ndarray, name: Hashable) -> np.ndarray:
    """The cells of the column with that name, as floats."""
    if cells.dtype.kind not in "iuf":
        cells = np.array([category(cell) if isinstance(cell, str) else cell for cell in cells], dtype=object)
    numbers = np.asarray(pd.to_numeric(cells, errors="coerce"), dtype=float)
    bad = ~np.isfinite(numbers) & pd.notna(cells)
    if bad.any():
        message = _("The Gaussian column {name!r} holds {value}.", name=name, value=cells[bad][0])
        raise ValueError(message + " " + _("Make that a finite number or a blank, or choose another kind."))
    return numbers


def only(table: pd.DataFrame, names: list[Hashable]) -> pd.DataFrame:
    places = {name: place for place, name in enumerate(table.columns.tolist())}
    return table if list(places) == names else table.take([places[name] for name in names], axis=1)
