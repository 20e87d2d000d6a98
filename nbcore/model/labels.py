"""From whatever users pass as y, to the classes and each row's class."""

from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.cells import as_column
from nbcore.model.column import look_up
from nbcore.model.values import Values, distinct

MAX_CLASSES = 10_000


def as_labels(y: Any, X: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and the number of each row's class. `X` is the rows, as the user gave them."""
    column = as_column(_label_series(y, X, rows))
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


def _label_series(y: Any, X: Any, rows: int) -> pd.Series:
    if np.ndim(y) == 2 and np.shape(y)[1] == 1:
        y = y.iloc[:, 0] if isinstance(y, pd.DataFrame) else pd.DataFrame(y).iloc[:, 0].to_numpy()
    if np.ndim(y) != 1 or len(y) != rows:
        raise ValueError(_("y must be a single column with one label for each row of X."))
    if isinstance(y, pd.Series) and isinstance(X, pd.DataFrame | pd.Series) and not y.index.equals(X.index):
        raise ValueError(
            _("X and y have different indexes. Pass y.loc[X.index] to pair by index, or y.to_numpy() by position.")
        )
    return y if isinstance(y, pd.Series) else pd.Series(y)
