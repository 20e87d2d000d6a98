"""One row's classification, factor by factor."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from nbcore.model import board
from nbcore.model.estimate import log
from nbcore.model.feature import Factor
from nbcore.model.scores import leaders, log_posterior


@dataclass(repr=False, eq=False)
class Explanation:
    """Displays as the calculation that a teacher would write on the board."""

    classes: np.ndarray
    sizes: np.ndarray
    factors: list[Factor]
    left_out: list[str]

    @cached_property
    def log_scores(self) -> pd.Series:
        """log(prior * likelihood) for each class; -inf for a true zero."""
        logs = sum((factor.log for factor in self.factors), log(self.sizes / self.sizes.sum()))
        return pd.Series(logs, index=self.classes, name="log score")

    @cached_property
    def log_posterior(self) -> np.ndarray:
        return log_posterior(self.log_scores.to_numpy()[None])[0]

    @property
    def scores(self) -> pd.Series:
        """prior * likelihood. A long text's score is too small for a float: use `log_scores` there."""
        return np.exp(self.log_scores).rename("score")

    @property
    def posterior(self) -> pd.Series:
        return pd.Series(np.exp(self.log_posterior), index=self.classes, name="posterior")

    @cached_property
    def winners(self) -> list[Any]:
        """The leading class; several in a tie, and none when every class scores 0."""
        return self.classes[leaders(self.log_scores.to_numpy()[None])[0]].tolist()

    def __repr__(self) -> str:
        return board.write(self).text()

    def _repr_html_(self) -> str:
        return board.write(self).html()
