"""A column of categories, such as a height of 150, 160, 170 or 180."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.column import Column, look_up, tally
from nbcore.model.estimate import Guess, Smoothing, log, m_estimate, p_as_number
from nbcore.model.feature import Counted
from nbcore.model.values import Values, categories_in


class Categories(Counted):
    kind = "category"

    def fit(self, column: Column, labels: np.ndarray, number_of_classes: int) -> np.ndarray:
        self.values = Values(categories_in(column.values, keep_order=column.categorical))  # the table's lines
        self.number_of_values = len(self.values)
        positions = self.encode(column.values)

        self.counts = np.zeros((len(self.values), number_of_classes), dtype=int)  # rows by [value, class]
        for position, rows in zip(positions, tally(column, labels, number_of_classes), strict=True):
            if position >= 0:  # not a blank. Two spellings, such as 170 and "170", add up on one line
                self.counts[position] += rows
        self.totals = self.counts.sum(axis=0)  # each class's rows, less those where this column is blank
        return positions

    def encode(self, values: np.ndarray) -> np.ndarray:
        """Each value's position in the table, or -1 if it was never seen in training."""
        return self.values.positions(values)

    def guesses(self, p: Guess) -> np.ndarray:
        """Each value's p, for when it is the value asked about."""
        if isinstance(p, Mapping):
            return self.values.shares(p, f"p[{self.name!r}]")
        if len(self.values) == 1:  # a lone value has no others to leave 1 - p to
            return np.ones(1)
        return np.full(len(self.values), p_as_number(p, self.counts.sum(axis=1), self.totals.sum(), len(self.values)))

    def likelihoods(self, smoothing: Smoothing) -> np.ndarray:
        """P(value | class) by [value, class]."""
        p = self.guesses(smoothing.p)[:, None]  # as a column: a value has the same p in every class
        return m_estimate(self.counts, self.totals, smoothing.m, p)

    def log_likelihood(self, positions: np.ndarray, smoothing: Smoothing) -> np.ndarray:
        return look_up(log(self.likelihoods(smoothing)), positions)

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        if not isinstance(smoothing.p, str | Mapping) and len(self.values) > 1:
            if asked is None:
                raise ValueError(_("A number for p is the prior of one value. Say which: table(column, asked=value)."))
            self.values.require(asked, "asked")
            smoothing = smoothing._replace(p={asked: smoothing.p})  # the other values share 1 - p
        index = pd.Index(list(self.values), name=self.name, tupleize_cols=False)
        return pd.DataFrame(self.likelihoods(smoothing), index=index)
