"""What the classifier asks of a column, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd

from nbcore.model.estimate import Setting
from nbcore.model.inputs import Column


@dataclass(eq=False)
class Factor:
    """One line of an explanation. The arrays go by class."""

    column: Hashable
    value: Any
    kind: Literal["category", "present", "absent", "other absent", "density"]
    log: np.ndarray
    fraction: tuple[np.ndarray, np.ndarray, float, float] | None = None  # counts, totals, m, p
    bell: tuple[np.ndarray, np.ndarray] | None = None  # means, standard deviations


class Feature(ABC):
    """One column, counted by class."""

    kind: ClassVar[str]

    def __init__(self, name: Hashable, sizes: np.ndarray) -> None:
        self.name = name
        self.sizes = sizes  # rows in each class

    @abstractmethod
    def count(self, column: Column, labels: np.ndarray) -> Any:
        """Learn from the training rows, and return `encode(column.values)`, which that yields for free."""

    @abstractmethod
    def encode(self, values: np.ndarray) -> Any:
        """Values in the form that `log_likelihood` takes. This does not depend on m or p."""

    @abstractmethod
    def log_likelihood(self, encoded: Any, settings: Sequence[Setting], own: np.ndarray | None = None) -> np.ndarray:
        """log P(value | class) by [value, class, setting]; 0 where the value is left out.

        With `own`, value i comes from a training row of class own[i], and is scored as if that row were not there.
        """

    @abstractmethod
    def explain(self, value: Any, setting: Setting) -> tuple[list[Factor], list[str]]:
        """The factors for one value, and a sentence on whatever was left out."""

    @abstractmethod
    def table(self, setting: Setting, asked: Any) -> pd.DataFrame:
        """The conditional-probability table, with a column for each class."""

    def tally(self, column: Column, labels: np.ndarray) -> np.ndarray:
        """How many rows hold each of the column's values, by [value, class]."""
        classes = len(self.sizes)
        cells = np.bincount((column.codes + 1) * classes + labels, minlength=(len(column.values) + 1) * classes)
        return cells.reshape(-1, classes)[1:]

    def taken_out(self, own: np.ndarray | int | None) -> np.ndarray:
        """The rows to subtract from each class: one from class `own`, and none from the others."""
        return np.zeros_like(self.sizes) if own is None else np.eye(len(self.sizes), dtype=int)[own]
