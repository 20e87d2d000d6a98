"""From whatever users pass as X, y or a row, to plain columns."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.column import Column, look_up
from nbcore.model.tokens import BREAK
from nbcore.model.values import Values, distinct

MAX_CLASSES = 10_000
_TOKENS = list | set | frozenset | np.ndarray  # a cell like these is a text that has been split already


def as_column(cells: pd.Series) -> Column:
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes = cells.array.codes.astype(np.intp)
        used = np.bincount(codes + 1, minlength=len(cells.dtype.categories) + 1)[1:] > 0
        renumbered = look_up(np.cumsum(used) - 1, codes, missing=-1)
        return Column(renumbered, cells.dtype.categories.to_numpy(object)[used], categorical=True)
    if isinstance(cells.dtype, pd.StringDtype) and cells.dtype.storage == "python":
        return Column(*pd.factorize(np.asarray(cells.array)))  # twice as fast as by way of the string array
    if cells.dtype == float and len(cells) > 1000:
        numbers = cells.to_numpy()
        sample = numbers[:: len(numbers) // 200]
        if len(np.unique(sample)) == len(sample) and not np.isnan(numbers).any():
            return Column(np.arange(len(numbers)), numbers)  # they hardly repeat, so it would not pay to look
    try:
        codes, values = cells.array.factorize()
    except TypeError:
        if not any(isinstance(cell, _TOKENS) for cell in cells):
            raise ValueError(
                _("The column {name!r} must hold texts, numbers or lists of words.", name=cells.name)
            ) from None
        return as_column(cells.map(_joined))._replace(tokenised=True)
    return Column(codes, np.asarray(values, dtype=object if values.dtype.kind in "mM" else None))


def _joined(cell: Any) -> Any:
    return BREAK.join(map(str, cell)) if pd.api.types.is_list_like(cell) else cell


def as_table(X: Any) -> pd.DataFrame:
    """A DataFrame from a DataFrame, an array, a list of rows, one column of cells, or one row as a mapping."""
    if isinstance(X, str) or hasattr(X, "toarray") or not hasattr(X, "__len__"):
        raise ValueError(_("X must be a DataFrame, a dense 2-D array, a list of rows or a list of texts."))
    if isinstance(X, Mapping) and not any(map(pd.api.types.is_list_like, X.values())):
        X = [X]
    if isinstance(X, list) and len({len(row) for row in X if isinstance(row, list | tuple)}) > 1:
        raise ValueError(_("The rows of X differ in length. If each is a text's list of words, pass pd.Series(X)."))
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
    if not table.columns.is_unique:
        name = table.columns[table.columns.duplicated()][0]
        raise ValueError(_("X has two columns named {name!r}. Rename one.", name=name))
    return table


def matching_columns(X: Any, kinds: Mapping[Hashable, str]) -> list[Column]:
    """X's columns in the model's order. It may lack those that are ignored."""
    table, columns = _named(X, kinds), []
    for name, kind in kinds.items():
        if kind == "ignored":
            columns.append(blank_column(len(table)))
        elif name in table:
            columns.append(as_column(table[name]))
        else:
            raise ValueError(_("X lacks the column {name!r}. Add it; its cells may be blank.", name=name))
    return columns


def blank_column(rows: int) -> Column:
    return Column(np.full(rows, -1), np.zeros(0))


def _named(X: Any, kinds: Mapping[Hashable, str]) -> pd.DataFrame:
    """Columns match by name; where either side has no names, they match by position."""
    table, columns = as_table(X), list(kinds)
    numbers = list(range(len(columns)))
    x_is_unnamed = not isinstance(X, pd.DataFrame) and list(table) == list(range(table.shape[1]))
    model_is_unnamed = columns == numbers and not set(table) <= set(numbers)
    if not (x_is_unnamed or model_is_unnamed):
        require_known("X", list(table), columns)
        return table
    if table.shape[1] != len(columns):
        columns = [name for name in columns if kinds[name] != "ignored"]
    if table.shape[1] != len(columns):
        message = _(
            "X must be a list of rows, as in [[...], [...]], each with one cell for each of {columns}.", columns=columns
        )
        raise ValueError(message)
    return table.set_axis(columns, axis="columns")


def one_row(row: Any, kinds: Mapping[Hashable, str]) -> dict[Hashable, Any]:
    """A row's cells by column, from a mapping, a Series, a one-row table, a list of cells or a lone text."""
    too_many = ValueError(_("explain takes one row. Pick one, as in X.iloc[0]."))
    texts = [name for name, kind in kinds.items() if kind in ("words", "counts", "options")]
    if isinstance(row, pd.DataFrame):
        if len(row) != 1:
            raise too_many
        row = row.astype(object).iloc[0]
    if not isinstance(row, Mapping | pd.Series):
        cells = list(row) if pd.api.types.is_list_like(row) else [row]
        if len(kinds) == len(texts) == 1 and len(cells) != 1:  # a lone text, as its list of words
            cells = [_joined(cells)]
        row = _named([cells], kinds).astype(object).iloc[0]
    require_known("row", list(row.keys()), list(kinds))
    by_column = {
        name: _joined(cell) if name in texts else cell for name, cell in row.items() if kinds[name] != "ignored"
    }
    if any(isinstance(cell, _TOKENS | pd.Series) for cell in by_column.values()):
        raise too_many
    return by_column


def require_known(argument: str, names: Sequence[Hashable], columns: Sequence[Hashable]) -> None:
    known = set(columns)
    for name in names:
        if name not in known:
            message = _("{argument} names the unknown column {name!r}.", argument=argument, name=name)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(columns)))


def as_labels(y: Any, X: Any) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the number of each row's class. `X` is the rows, as the user gave them."""
    column = as_column(_label_series(y, X))
    if column.values.dtype.kind == "f" and len(column.values) > 10 and (column.values % 1).any():
        raise ValueError(_("The labels look like measurements, not classes. Group them into a few ranges first."))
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


def _label_series(y: Any, X: Any) -> pd.Series:
    if np.ndim(y) == 2 and np.shape(y)[1] == 1:
        y = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else pd.DataFrame(y).iloc[:, 0].to_numpy()
    if np.ndim(y) != 1 or len(y) != len(as_table(X)):
        raise ValueError(_("y must be a single column with one label for each row of X."))
    if isinstance(y, pd.Series) and isinstance(X, pd.DataFrame | pd.Series) and not y.index.equals(X.index):
        raise ValueError(
            _("X and y have different indexes. Pass y.loc[X.index] to pair by index, or y.to_numpy() by position.")
        )
    return y if isinstance(y, pd.Series) else pd.Series(y)
