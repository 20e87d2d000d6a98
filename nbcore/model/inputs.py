"""From what users pass in to columns of codes. All later work is done once per distinct value, not per cell."""

import re
import unicodedata
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.messages import _

_NUMBER = re.compile(r"[+-]?(0|[1-9][0-9]*)(\.[0-9]+)?")  # a code such as 007 is no number


class Column(NamedTuple):
    """Row t holds values[codes[t]]; the code of a missing cell is -1."""

    codes: np.ndarray
    values: np.ndarray
    categorical: bool = False


def factorize(cells: pd.Series) -> Column:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return Column(cells.array.codes.astype(np.intp), cells.dtype.categories.to_numpy(object), categorical=True)
    if (
        isinstance(cells.dtype, pd.StringDtype) and cells.dtype.storage == "python"
    ):  # twice as fast as by way of the string array
        return Column(*pd.factorize(np.asarray(cells.array)))
    codes, values = cells.array.factorize()
    return Column(codes, np.asarray(values, dtype=object if values.dtype.kind in "mM" else None))


def category(value: Any) -> Hashable:
    """One spelling for each value: 170, 170.0 and "170" are all 170, and a blank is None."""
    if isinstance(value, str):
        value = unicodedata.normalize("NFC", value.strip())
        if not _NUMBER.fullmatch(value):
            return value or None
        value = float(value) if "." in value else int(value)
    if isinstance(value, float | np.floating):
        if value.is_integer():
            return int(value)
        single = np.float32(value)  # 1.6 stays 1.6 if it has been through a float32
        return float(str(single)) if float(single) == float(value) else float(value)
    return value.item() if isinstance(value, np.generic) else value


def as_table(X: Any) -> pd.DataFrame:
    """A DataFrame from a DataFrame, an array, a list of rows, one column of cells, or one row as a mapping."""
    if isinstance(X, str) or hasattr(X, "toarray") or not hasattr(X, "__len__"):
        raise ValueError(_("X must be a DataFrame, a dense 2-D array, a list of rows or a list of texts."))
    if isinstance(X, Mapping) and not any(map(pd.api.types.is_list_like, X.values())):
        X = [X]
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
    if not table.columns.is_unique:
        name = table.columns[table.columns.duplicated()][0]
        raise ValueError(_("X has two columns named {name!r}. Rename one.", name=name))
    return table


def as_labels(y: Any, X: Any) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the number of each row's class. `X` is the rows, as the user gave them."""
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if np.ndim(y) != 1 or len(y) != len(as_table(X)):
        raise ValueError(_("y must be a single column with one label for each row of X."))
    if isinstance(y, pd.Series) and isinstance(X, pd.DataFrame | pd.Series) and not y.index.equals(X.index):
        raise ValueError(
            _("X and y have different indexes. Pass y.loc[X.index] to pair by index, or y.to_numpy() by position.")
        )
    codes, values, _categorical = factorize(y if isinstance(y, pd.Series) else pd.Series(y))
    if unlabelled := int(np.array([*(category(value) is None for value in values), True])[codes].sum()):
        raise ValueError(_("y has no label for {count} of the rows. Label them or drop them.", count=unlabelled))
    if values.dtype.kind == "f" and len(values) > 10 and (values % 1).any():
        raise ValueError(_("The labels look like measurements, not classes. Group them into a few ranges first."))
    used = np.flatnonzero(np.bincount(codes))
    try:
        order = used[np.argsort(values[used])]
    except TypeError:
        raise ValueError(_("y mixes numbers and text. Make its labels all one or the other.")) from None
    rank = np.zeros(len(values), dtype=np.intp)
    rank[order] = np.arange(len(order))
    return pd.Series(values[order]).infer_objects().to_numpy(), rank[codes]
