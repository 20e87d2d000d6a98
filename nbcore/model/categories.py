"""A column of categories, such as a height of 150, 160, 170 or 180."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.model.estimate import Guess, Smoothing, guess, log, m_estimate
from nbcore.model.feature import Feature
from nbcore.model.inputs import Column
from nbcore.model.scores import pick
from nbcore.model.values import Values, categories_in


class Categories(Feature):
    kind = "category"

    def fit(self, column: Column, labels: np.ndarray, number_of_classes: int) -> np.ndarray:
        tally = column.tally(labels, number_of_classes)  # by [spelling, class]: 170 and "170" are still apart
        self.values = Values(categories_in(column.values[tally.any(axis=1)], keep_order=column.categorical))
        self.number_of_values = len(self.values)
        positions = self.encode(column.values)

        self.counts = np.zeros((len(self.values), number_of_classes), dtype=int)  # rows by [value, class]
        np.add.at(self.counts, positions[positions >= 0], tally[positions >= 0])
        self.totals = self.counts.sum(axis=0)  # each class's rows, less those where this column is blank
        return positions

    def encode(self, values: np.ndarray) -> np.ndarray:
        """Each value's position in the table, or -1 if it was never seen in training."""
        return np.array([self.values.position(value) for value in values], dtype=np.intp)

    def guesses(self, p: Guess) -> np.ndarray:
        """Each value's p, for when it is the value asked about."""
        if isinstance(p, Mapping):
            return self.values.shares(p, f"p[{self.name!r}]")
        if len(self.values) == 1:  # a lone value has no others to leave 1 - p to
            return np.ones(1)
        return np.full(len(self.values), guess(p, self.counts.sum(axis=1), self.totals.sum(), len(self.values)))

    def likelihoods(self, smoothing: Smoothing) -> np.ndarray:
        """P(value | class) by [value, class]."""
        p = self.guesses(smoothing.p)[:, None]  # as a column: a value has the same p in every class
        return m_estimate(self.counts, self.totals, smoothing.m, p)

    def log_likelihood(self, positions: np.ndarray, smoothing: Smoothing) -> np.ndarray:
        return pick(log(self.likelihoods(smoothing)), positions)

    def table(self, smoothing: Smoothing, asked: Any) -> pd.DataFrame:
        if not isinstance(smoothing.p, str | Mapping) and len(self.values) > 1:
            if asked is None:
                raise ValueError(_("A number for p is the prior of one value. Say which: table(column, asked=value)."))
            self.values.require(asked, "asked")
            smoothing = smoothing._replace(p={asked: smoothing.p})  # the other values share 1 - p
        index = pd.Index(list(self.values), name=self.name, tupleize_cols=False)
        return pd.DataFrame(self.likelihoods(smoothing), index=index)
