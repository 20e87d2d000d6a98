"""What the classifier asks of a column, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.column import Column
from nbcore.model.estimate import Smoothing


class Feature(ABC):
    """What the model has learnt of one column."""

    kind: ClassVar[str]
    number_of_values = 0  # V, for the kinds that are smoothed

    def __init__(self, name: Hashable) -> None:
        self.name = name

    @abstractmethod
    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        """The conditional-probability table, with a column for each class."""


class Counted(Feature):
    """Categories or texts. It works on the column's distinct values, so a repeated one costs nothing."""

    counts: np.ndarray  # by [value or word, class]
    totals: np.ndarray  # by class

    @abstractmethod
    def fit(self, column: Column, labels: np.ndarray, number_of_classes: int) -> Any:
        """Count the rows by class. Returns `encode(column.values)`, which it has had to work out anyway."""

    @abstractmethod
    def encode(self, values: np.ndarray) -> Any:
        """Values in the form that `log_likelihood` takes. This does not depend on m or p."""

    @abstractmethod
    def log_likelihood(self, encoded: Any, smoothing: Smoothing) -> np.ndarray:
        """log P(value | class) by [value, class]. A factor that is left out is 1, so its log is 0."""


class Ignored(Feature):
    """A column that X may have, and that gives no factor."""

    kind = "ignored"

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        raise ValueError(_("The column {name!r} is ignored, so it has no table.", name=self.name))
