"""From whatever users pass as X or as a row, to a table under the model's column names."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pandas as pd

from nbcore.display.messages import _
from nbcore.model.cells import TOKENS, joined


def as_table(X: Any) -> pd.DataFrame:
    """A DataFrame from a DataFrame, an array, a list of rows, one column of cells, or one row as a mapping."""
    if isinstance(X, str) or hasattr(X, "toarray") or not hasattr(X, "__len__"):
        raise ValueError(_("X must be a DataFrame, a dense 2-D array, a list of rows or a list of texts."))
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
        message = _(
            "X must be a list of rows, as in [[...], [...]], each with one cell for each of {columns}.", columns=names
        )
        raise ValueError(message)
    return names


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
            cells = [joined(cells)]
        row = dict(zip(_names_by_position(len(cells), kinds), cells, strict=True))
    require_known("row", list(row.keys()), list(kinds))
    by_column = {
        name: joined(cell) if name in texts else cell for name, cell in row.items() if kinds[name] != "ignored"
    }
    if any(isinstance(cell, TOKENS | pd.Series) for cell in by_column.values()):
        raise too_many
    return by_column


def require_known(argument: str, names: Sequence[Hashable], columns: Sequence[Hashable]) -> None:
    known = set(columns)
    for name in names:
        if name not in known:
            message = _("{argument} names the unknown column {name!r}.", argument=argument, name=name)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(columns)))
