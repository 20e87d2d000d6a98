"""From whatever users pass as X, y or a row, to a table under the model's column names, and to numbered classes."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.cells import TOKENS, as_column, joined, look_up
from nbcore.model.values import Values, distinct

TEXTS = ("words", "counts", "options")  # the kinds of column that hold texts
MAX_CLASSES = 10_000


def as_table(X: Any) -> pd.DataFrame:
    """A DataFrame from a DataFrame, an array, a list of rows, one column of cells, or one row as a mapping."""
    X = np.asarray(X) if hasattr(X, "__array__") and not hasattr(X, "__len__") else X
    if isinstance(X, str) or hasattr(X, "toarray") or not hasattr(X, "__len__"):
        raise ValueError(_("X must be a DataFrame, a 2-D array that is not sparse, a list of rows or a list of texts."))
    if isinstance(X, Mapping) and not any(map(pd.api.types.is_list_like, X.values())):
        X = [X]
    if isinstance(X, list) and len({len(row) for row in X if isinstance(row, list | tuple)}) > 1:
        raise ValueError(_("The rows of X differ in length. If each is a text's list of words, pass pd.Series(X)."))
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X, copy=False)
    if table.columns.dtype.kind == "f":  # a name that is NaN equals no copy of itself
        table = table.set_axis(table.columns.astype(object), axis="columns")
    if not table.columns.is_unique:
        name = table.columns[table.columns.duplicated()][0]
        raise ValueError(_("X has two columns named {name!r}. Rename one.", name=name))
    return table


def matching_columns(X: Any, kinds: Mapping[Hashable, str]) -> pd.DataFrame:
    """X under the model's names: by name, or by position where either side has none. It may lack ignored columns."""
    table, ours = as_table(X), list(kinds)
    theirs = table.columns.tolist()
    if theirs == ours:
        return table
    x_is_unnamed = not isinstance(X, pd.DataFrame) and theirs == list(range(len(theirs)))
    model_is_unnamed = ours == list(range(len(ours))) and not set(theirs) <= set(ours)
    if x_is_unnamed or model_is_unnamed:
        names = pd.Index(_names_by_position(len(theirs), kinds), dtype=object, tupleize_cols=False)
        return table.set_axis(names, axis="columns")
    require_known("X", theirs, ours)
    for name, kind in kinds.items():
        if kind != "ignored" and name not in table:
            raise ValueError(_("X lacks the column {name!r}. Add it; its cells may be blank.", name=name))
    return table


def _names_by_position(cells: int, kinds: Mapping[Hashable, str]) -> list[Hashable]:
    names = [name for name, kind in kinds.items() if cells == len(kinds) or kind != "ignored"]
    if cells != len(names):
        found = _(
            "X has {found} features, but NaiveBayes is expecting {n} features as input.", found=cells, n=len(names)
        )
        advice = _(
            "Reshape your data as a list of rows, [[...], [...]], with one cell for each of {names}.", names=names
        )
        raise ValueError(f"{found} {advice}")
    return names


def one_row(row: Any, kinds: Mapping[Hashable, str]) -> dict[Hashable, Any]:
    """A row's cells by column, from a mapping, a Series, a one-row table, a list of cells or a lone text."""
    too_many = ValueError(_("explain takes one row. Pick one, as in X.iloc[0]."))
    texts = [name for name, kind in kinds.items() if kind in TEXTS]
    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise too_many
        row = row.astype(object).iloc[0]
    if not isinstance(row, Mapping | pd.Series):
        cells = list(row) if pd.api.types.is_list_like(row) else [row]
        if len(kinds) == len(texts) == 1 and len(cells) != 1:  # a lone text, as its list of words
            cells = [joined(cells)]
        row = dict(zip(_names_by_position(len(cells), kinds), cells, strict=True))
    require_known("row", list(row.keys()), list(kinds))
    by_column = {
        name: joined(cell) if name in texts else cell for name, cell in row.items() if kinds[name] != "ignored"
    }
    if any(isinstance(cell, TOKENS | pd.Series) for cell in by_column.values()):
        raise too_many
    return by_column


def as_labels(y: Any, X: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the number of each row's class. `X` is the rows, as the user gave them."""
    column = as_column(_label_series(y, X, rows))
    numbers = column.values if column.values.dtype.kind == "f" else np.zeros(0)
    if np.isinf(numbers).any():
        raise ValueError(_("Input y contains infinity. Label those rows or drop them."))
    if len(numbers) > 10 and (numbers % 1).any():
        raise ValueError(_("The labels look like continuous measurements, not classes. Group them into ranges first."))
    if len(column.values) > MAX_CLASSES:
        message = _("y has {count:,} classes, and the limit is {most:,}.", count=len(column.values), most=MAX_CLASSES)
        raise ValueError(message + " " + _("Check that it is the label, and not an identifier."))
    try:
        classes = Values(sorted(distinct(column.values)))
    except TypeError:
        raise ValueError(_("y mixes numbers and text. Make its labels all one or the other.")) from None
    labels = look_up(classes.positions(column.values), column.codes, missing=-1)
    if unlabelled := int((labels < 0).sum()):
        raise ValueError(_("y has no label for {count} of the rows. Label them or drop them.", count=unlabelled))
    return pd.Series(classes.values).to_numpy(), labels


def _label_series(y: Any, X: Any, rows: int) -> pd.Series:
    y = np.asarray(y) if hasattr(y, "__array__") and not hasattr(y, "__len__") else y
    if np.ndim(y) == 2 and np.shape(y)[1] == 1:
        y = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else pd.DataFrame(y).iloc[:, 0].to_numpy()
    if np.ndim(y) != 1 or len(y) != rows:
        raise ValueError(_("y should be a 1d array or a single column, with one label for each row of X."))
    if isinstance(y, pd.Series) and isinstance(X, pd.DataFrame | pd.Series) and not y.index.equals(X.index):
        raise ValueError(
            _("X and y have different indexes. Pass y.loc[X.index] to pair by index, or y.to_numpy() by position.")
        )
    return y if isinstance(y, pd.Series) else pd.Series(y)


def by_column(argument: str, given: Any, columns: Collection[Hashable], default: Any) -> dict[Hashable, Any]:
    """One value for each column, from a single value or from a mapping that names some of them."""
    if not isinstance(given, Mapping | pd.Series):
        return dict.fromkeys(columns, given)
    require_known(argument, dict(given), columns)
    return dict.fromkeys(columns, default) | dict(given)


def require_known(argument: str, names: Collection[Hashable], columns: Collection[Hashable]) -> None:
    known = set(columns)
    for name in names:
        if name not in known:
            message = _("{argument} names the unknown column {name!r}.", argument=argument, name=name)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(columns)))
